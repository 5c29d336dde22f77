"""Bonds and keys: what a character cares about, and earns XP by."""

from collections.abc import Iterator
from typing import Annotated, Any, Self

from msgspec.structs import replace

from ledger.domain import fields, ids, names, policy
from ledger.domain.advice import Played, adviser
from ledger.domain.commands import Play, Step
from ledger.domain.decide import Draft, decides, settles
from ledger.domain.errors import Notice, Refusal, remedy
from ledger.domain.fields import MenuLine
from ledger.domain.ids import CharacterId, IdOrWords
from ledger.domain.marks import SETTLED
from ledger.domain.objections import objection
from ledger.domain.parts import Detail
from ledger.domain.state import Character, Feature
from ledger.mechanics import features
from ledger.mechanics.moves.scope import MoveScope, does
from ledger.mechanics.sheets import tally
from ledger.mechanics.sheets.events import FeatureAmended, FeatureWritten, Removed
from ledger.rulesets.checking import Context, Fault, Faults, Sheets, checks, checks_effect, needs_module
from ledger.rulesets.model import Ruleset
from ledger.rulesets.move import Effect

COUNTED = "bonds"
"""The family of fields that counts each character's bonds, in a game that has it."""

_BOND_EXISTS = objection("bond-exists", "{who} already has a bond with {line}.")
_LIKE_A_KEY = objection("like-a-key", "No playbook has a key called '{name}'.")
_KEY_TAKEN = objection("key-taken", "{who} already has the key {line}.")


class AddBond(Step, frozen=True, tag="bond.v1"):
    """Write a bond. A subject `in_words` stays so, though someone unknown to its writer has that name."""

    who: CharacterId
    subject: IdOrWords
    text: str
    in_words: Annotated[bool, SETTLED] = False

    may_be_sent_by = policy.own_player
    counts_in_a_merge = policy.once
    is_prep = policy.if_describing_prep

    def as_a_player_meant(self) -> Self:
        return replace(self, in_words=not ids.is_id(self.subject))

    def follows_from(self, changes: dict[str, Any]) -> dict[str, Any]:
        return {"in_words": False} if "subject" in changes and self.in_words else {}


class AddKey(Step, frozen=True, tag="key.v1"):
    """Take a key: one of a playbook's, or the table's own with its `text`."""

    who: CharacterId
    name: str
    text: str = ""

    may_be_sent_by = policy.own_player
    counts_in_a_merge = policy.once
    is_prep = policy.if_describing_prep


def _plain_name(typed: str, what: str) -> str:
    """The name of a bond's subject or a key. Picks such as `key:OLD=NEW` end it at the first `=`."""
    name = names.checked_name(typed, what)
    if "=" in name:
        raise Refusal("bad-name", "A {what} can't have = in its name.", "Type it again without.", what=what)
    return name


def _subject(draft: Draft, typed: str) -> str:
    """The id of the character with this very name, or else the words themselves."""
    if ids.is_id(typed):
        return draft.sheet(typed).id
    words = _plain_name(typed, "bond's subject")
    return draft.state.find(words).id if draft.state.called(words) else words


@decides(AddBond)
def _add_bond(draft: Draft, command: AddBond) -> AddBond:
    draft.require("bonds")
    who = draft.in_play(command.who)
    subject = (
        _plain_name(command.subject, "bond's subject")
        if command.in_words
        else _subject(draft, command.subject)
    )
    if subject == who:
        template = "{who} can't have a bond with themself."
        raise Refusal("themself", template, "Name someone or something else.", who=draft.name(who))
    if not command.text.strip():
        raise Refusal("empty", "The bond needs its text.", 'Say what it is, such as "I owe her my life".')
    if ids.is_id(subject):
        bond = FeatureWritten(
            who, ids.keyed_line("bond", subject), "bond", text=command.text, subject=subject
        )
    else:
        bond = FeatureWritten(who, ids.named_line("bond", subject), "bond", subject, command.text)
    called = names.fold(draft.state.feature_name(bond.kept_as(Feature)))
    is_counted = bool(_counter(draft, who, subject))
    for other in draft.sheet(who).features_of("bond"):
        if names.fold(draft.state.feature_name(other)) == called and not (
            is_counted and other.text != bond.text
        ):
            draft.object(_BOND_EXISTS(who, line=other.id), "Rewrite it at the end of the session.")
            if other.id != bond.id:
                draft.emit(Removed(who, other.id))
    if is_counted:
        bond = replace(bond, id=ids.another_line(bond.id, draft.sheet(who).features))
    draft.emit(bond)
    written = sum(line.subject == subject for line in draft.sheet(who).features_of("bond"))
    if is_counted and draft.value(who, field := _counter(draft, who, subject)) < written:
        tally.nudge(draft, who, field, 1)  # otherwise these are the words of one that was only a number
    return AddBond(who, subject, command.text, command.in_words)


def _counter(draft: Draft, who: str, subject: str) -> str:
    """The field that counts bonds with someone, in a game where one may have several."""
    field = draft.rules.fields.get(draft.sheet(who).kind, {}).get(COUNTED)
    is_counted = field and field.per == "character" and ids.is_id(subject)
    return ids.member_field(COUNTED, subject) if is_counted else ""


@settles.first
def _count_those_removed(draft: Draft, command: Play) -> None:
    for event in [event for event in draft.events if type(event) is Removed]:
        sheet = draft.before.characters.get(event.who)
        line = sheet.features.get(event.id) if sheet else None
        if line and line.kind == "bond" and (field := _counter(draft, event.who, line.subject)):
            tally.lose(draft, event.who, field, 1)


def printed_keys(rules: Ruleset) -> dict[str, str]:
    """Return the text of each key that a playbook has, by name."""
    return {name: text for book in rules.playbooks.values() for name, text in book.keys.items()}


@decides(AddKey)
def _add_key(draft: Draft, command: AddKey) -> AddKey:
    draft.require("bonds")
    who = draft.in_play(command.who)
    printed = printed_keys(draft.rules)
    found = [] if command.text else names.matching_ids(command.name, printed)
    name = found[0] if len(found) == 1 else _plain_name(command.name, "key")
    if not (command.text or name in printed):
        like = names.either(found) if found else names.close_to(name, printed)
        if like:
            draft.object(_LIKE_A_KEY(name=name), f"Did you mean {like}?")
    line = ids.named_line("key", name)
    for other in draft.state.active("pc"):
        if line in other.features:
            draft.object(_KEY_TAKEN(other.id, line=line), "Choose one that nobody in play has.")
    draft.emit(FeatureWritten(who, line, "key", name, command.text or printed.get(name, "")))
    return AddKey(who, name, command.text)


@fields.menus("keys")
def _keys(character: Character) -> Iterator[MenuLine]:
    return (MenuLine(key.name, key.id) for key in character.features_of("key"))


@adviser
def _unprinted_key(played: Played) -> Iterator[Notice]:
    for event in played.events:
        if isinstance(event, FeatureWritten) and event.kind == "key" and not event.text:
            look_up = remedy("look-up", topic="playbooks")
            yield Notice(
                "unprinted-key", "{name} is the table's own key, and has no text.", look_up, name=event.name
            )


# The end of a session


def _find(scope: MoveScope, kind: str, typed: str) -> str:
    """The id of one of the mover's bonds or keys. Today's names go before former ones."""
    draft = scope.draft
    written = draft.sheet(scope.who).features_of(kind)
    if typed in (feature.id for feature in written):
        return typed
    named = [(draft.state.feature_name(feature), feature.id) for feature in written]
    if not names.matches(typed, named):
        named += [
            (name, feature.id) for feature in written for name in features.spellings(draft.state, feature)
        ]
    if not names.matches(typed, named):
        named += [(typed, line.id) for line in written if names.fold(typed) in names.fold(line.text)]
    if len(found := names.matches(typed, named)) > 1:
        said = (f'"{line.text or line.name}"' for line in written if line.id in found)
        raise names.ambiguous(typed, said, "Name it by some of its words.")
    return names.match(
        typed, named, f"{kind} of {draft.name(scope.who)}'s called", draft.see_sheet(scope.who)
    )


def _two_parts(scope: MoveScope, first: str, second: str) -> tuple[str, str]:
    left, _, right = scope.take_detail(f"{first}={second}").partition("=")
    if not (left.strip() and right.strip()):
        advice = f'Write: "{scope.option}:{first}={second}"'
        raise Refusal(
            "needs-detail", "That needs the {first} and the {second}.", advice, first=first, second=second
        )
    return left.strip(), right.strip()


@does("act-on-bond", signed=False, aimed=False, lasting=False, field="one")
def _act_on_bond(scope: MoveScope, effect: Effect) -> None:
    scope.detail = _find(scope, "bond", scope.take_detail("subject"))
    scope.named = Detail(line=scope.detail)
    tally.gain(scope.draft, scope.who, effect.field, scope.amount(effect))


@does("rewrite-bond", signed=False, aimed=False, lasting=False)
def _rewrite_bond(scope: MoveScope, effect: Effect) -> None:
    subject, text = _two_parts(scope, "subject", "text")
    line = _find(scope, "bond", subject)
    scope.draft.emit(FeatureAmended(scope.who, line, text=text))
    scope.detail = f"{line}={text}"
    scope.named = Detail(line=line, words=text)


@does("resolve-bond", signed=False, aimed=False, lasting=False)
def _resolve_bond(scope: MoveScope, effect: Effect) -> None:
    """It ends, or with `=TEXT` has new words. One that is not named is left to the table."""
    if "=" in scope.detail:
        _rewrite_bond(scope, effect)
    elif scope.detail:
        scope.detail = _find(scope, "bond", scope.take_detail("subject"))
        scope.named = Detail(line=scope.detail)
        scope.draft.emit(Removed(scope.who, scope.detail))


@does("new-bond", signed=False, aimed=False, lasting=False)
def _new_bond(scope: MoveScope, effect: Effect) -> None:
    if effect.field:
        tally.spend(scope.draft, scope.who, effect.field, scope.amount(effect))
    bond = scope.draft.do(AddBond(scope.who, *_two_parts(scope, "subject", "text"), scope.in_words))
    scope.detail = f"{bond.subject}={bond.text}"
    if ids.is_id(bond.subject):
        scope.named = Detail(subject=bond.subject, words=bond.text)


@does("swap-key", signed=False, aimed=False, lasting=False)
def _swap_key(scope: MoveScope, effect: Effect) -> None:
    old, new = _two_parts(scope, "old", "new")
    line = _find(scope, "key", old)
    name = scope.draft.do(AddKey(scope.who, new)).name
    scope.draft.emit(Removed(scope.who, line))
    scope.detail = f"{line}={name}"
    scope.named = Detail(line=line, words=name)


@checks_effect("act-on-bond", "rewrite-bond", "resolve-bond", "new-bond", "swap-key")
def _check_effect(key: str, effect: Effect, context: Context) -> Faults:
    yield from needs_module(key, "bonds", context.rules)
    if effect.do == "act-on-bond" and not any(effect in option.effects for option in context.move.options):
        yield Fault(key, "only an option can name a bond", "Move it into the move's options.")


@checks
def _playbook_keys(sheets: Sheets) -> Faults:
    for name, playbook in sheets.rules.playbooks.items():
        if playbook.keys:
            yield from needs_module(f"playbooks.{name}.keys", "bonds", sheets.rules)
