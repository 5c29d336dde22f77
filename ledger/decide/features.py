"""The written lines of a sheet: traits, learned moves, forms, bonds and keys."""

from msgspec.structs import replace

from ledger import fields, limits, names
from ledger.commands import AddBond, AddKey, AddTrait, Learn, Remove
from ledger.decide import tally
from ledger.decide.draft import Draft
from ledger.errors import Refusal
from ledger.events import FeatureWritten, Removed, TraitAdded
from ledger.rules.model import Move, Trait


def write(draft: Draft, who: str, kind: str, name: str, text: str = "") -> None:
    draft.emit(FeatureWritten(who, f"{kind}:{names.fold(name)}", kind, name, text))


def find(draft: Draft, who: str, kind: str, typed: str) -> FeatureWritten:
    named = [
        (name, feature)
        for feature in draft.sheet(who).features_of(kind)
        for name in (draft.state.feature_name(feature), feature.name)
    ]
    return names.match(typed, named, f"{kind} of {draft.name(who)}'s called", _see_sheet(draft, who))


def _see_sheet(draft: Draft, who: str) -> str:
    return f"See the sheet: pbta sheet {draft.word(who)}"


def _plain_name(typed: str, what: str) -> str:
    """The name of a bond's subject or a key. Picks such as `key:OLD=NEW` end it at the first `=`."""
    name = names.checked_name(typed, what)
    if "=" in name:
        raise Refusal(f"A {what} can't have = in its name.", "Type it again without.")
    return name


def holds(draft: Draft, who: str, kind: str, name: str) -> bool:
    return f"{kind}:{names.fold(name)}" in draft.sheet(who).features


def add_trait(draft: Draft, command: AddTrait) -> AddTrait:
    """Add a trait, or add qualities and questions to one. Zero boxes means "as many as before"."""
    draft.require("traits")
    who, given = draft.find(command.who), command.trait
    name = names.checked_name(given.name, "trait")
    key, sheet = names.fold(name), draft.sheet(who)
    taken = fields.declared(draft.state, sheet)
    was = sheet.traits.get(
        key, Trait(name=name, boxes=taken[key].boxes) if key in taken else Trait(name=name)
    )
    known = {names.fold(quality) for quality in was.qualities}
    added = {
        names.fold(q): names.checked_name(q, "quality") for q in given.qualities if names.fold(q) not in known
    }
    for new in (key, *added):
        clash = new in taken and not (new == key and taken[new].group == "trait")
        if clash or "." in new or ":" in new or key in added:
            raise Refusal(f"'{new}' can't name a new box on {sheet.name}'s sheet.", "Use another plain word.")
    trait = Trait(
        name=name if key not in taken else taken[key].name or name,
        boxes=given.boxes or was.boxes,
        qualities=(*was.qualities, *added.values()),
        questions=tuple(dict.fromkeys((*was.questions, *filter(str.strip, given.questions)))),
    )
    if not 1 <= trait.boxes <= limits.BOXES:
        raise Refusal(f"A trait can't have {trait.boxes} boxes.", f"Give 1 to {limits.BOXES}.")
    if (marks := draft.value(who, key)) > trait.boxes:
        draft.object(
            f"{sheet.name} has {marks} marks of {trait.name}.",
            f"Clear some: pbta clear {draft.word(who)} {key} 1",
        )
    draft.emit(TraitAdded(who, key, trait))
    return replace(command, who=who)


def learn(draft: Draft, command: Learn) -> Learn:
    who = draft.find(command.who)
    learnable = [name for name, move in draft.rules.moves.items() if move.learned]
    name = names.match_id(command.move, learnable, "move to learn called", "The others need no learning.")
    move = draft.rules.moves[name]
    family = form_family(move)
    if command.form and not family:
        raise Refusal(f"{move.name} has no forms.", "Leave out --form.")
    if not knows(draft, who, name):
        draft.emit(FeatureWritten(who, f"move:{name}", "move", move.name))
        if family and not command.form:
            draft.warn(
                f"{move.name} comes with one mastered form: pbta learn {draft.word(who)} {name} --form NAME"
            )
    elif not command.form or holds(draft, who, family, command.form):
        raise Refusal(f"{draft.name(who)} already knows that.", _see_sheet(draft, who))
    if command.form:
        write(draft, who, family, names.checked_name(command.form, "form"))
    return Learn(who, name, command.form)


def form_family(move: Move) -> str:
    """The family of holds that the move's forms belong to, if it has forms."""
    return next((effect.field for effect in move.effects() if effect.do == "take-form"), "")


def form_named(draft: Draft, who: str, family: str, typed: str) -> str:
    """The mastered form that `typed` means, the only one if nothing is typed, or else a new name."""
    mastered = [form.name for form in draft.sheet(who).features_of(family)]
    if not typed.strip():
        if len(mastered) == 1:
            return mastered[0]
        raise Refusal(
            "Which form?", f"Name it: --about {names.either(map(names.word, mastered or ['wolf']))}"
        )
    if names.matches(typed, ((name, name) for name in mastered)):
        return names.match_id(typed, mastered, "form")
    return names.checked_name(typed, "form")


def knows(draft: Draft, who: str, move: str) -> bool:
    return f"move:{move}" in draft.sheet(who).features


def add_bond(draft: Draft, command: AddBond) -> AddBond:
    draft.require("bonds")
    who, subject = draft.find(command.who), _plain_name(command.subject, "bond's subject")
    if names.fold(subject) == draft.sheet(who).key:
        raise Refusal(
            f"{draft.name(who)} can't have a bond with themself.", "Name someone or something else."
        )
    if not command.text.strip():
        raise Refusal("The bond needs its text.", 'Say what it is, such as "I owe her my life".')
    same = next((c for c in draft.state.active() if c.key == names.fold(subject)), None)
    key = f"bond:{names.fold(subject)}"
    if same and key not in draft.sheet(who).features:
        key = f"bond:{same.id}"
    subjects = (names.fold(draft.state.feature_name(bond)) for bond in draft.sheet(who).features_of("bond"))
    if names.fold(subject) in subjects:
        draft.object(
            f"{draft.name(who)} already has a bond with {subject}.", "Rewrite it at the end of the session."
        )
    draft.emit(FeatureWritten(who, key, "bond", same.name if same else subject, command.text))
    return AddBond(who, subject, command.text)


def add_key(draft: Draft, command: AddKey) -> AddKey:
    draft.require("bonds")
    who = draft.find(command.who)
    printed = {name: text for book in draft.rules.playbooks.values() for name, text in book.keys.items()}
    found = [] if command.text else names.matches(command.name, ((name, name) for name in printed))
    name = found[0] if len(found) == 1 else _plain_name(command.name, "key")
    if not (command.text or name in printed):
        draft.warn(f"No playbook has a key called {name}. See them: pbta rules playbooks")
    for other in draft.state.active("pc"):
        if holds(draft, other.id, "key", name):
            draft.object(f"{other.name} already has the key {name}.", "Choose one that nobody in play has.")
    write(draft, who, "key", name, command.text or printed.get(name, ""))
    return AddKey(who, name, command.text)


def remove(draft: Draft, command: Remove) -> Remove:
    who = draft.find(command.who)
    sheet = draft.sheet(who)
    shown = {key: f.name for key, f in sheet.features.items()} | {
        key: t.name for key, t in sheet.traits.items()
    }
    named = [*((name, key) for key, name in shown.items()), *((key, key) for key in shown)]
    if command.name in shown:
        key = command.name
    elif len(found := names.matches(command.name, named)) > 1:
        raise Refusal(
            f"'{command.name}' could be several lines on {sheet.name}'s sheet.",
            *(f"{shown[key]}: pbta remove {draft.word(who)} {names.word(key)}" for key in found),
        )
    else:
        key = names.match(command.name, named, f"line on {sheet.name}'s sheet called", _see_sheet(draft, who))
    if trait := sheet.traits.get(key):
        for name in (key, *map(names.fold, trait.qualities)):
            tally.lose(draft, who, name)
    line = sheet.features.get(key)
    hold = line.hold if line else ""
    draft.secret = draft.secret or bool(line and line.secret)
    if not (hold and tally.lose(draft, who, hold)):  # losing the hold ends its line
        draft.emit(Removed(who, key, shown[key]))
    return Remove(who, key)
