"""Features: moves that are learned, what a move leaves in force, and taking any line off a sheet."""

from collections.abc import Iterator

from ledger.advice import Played, adviser
from ledger.decide import moves, tally
from ledger.decide.draft import Draft, decides
from ledger.decide.playbooks import end_swaps, knows, swap_stats
from ledger.decide.scope import MoveScope, does
from ledger.decide.stats import chosen_stat
from ledger.domain import ids, lines, names
from ledger.domain.commands import Improve, Learn, Remove
from ledger.domain.errors import Notice, Refusal, leave_out, remedy
from ledger.domain.events import FeatureAmended, FeatureWritten, Removed
from ledger.domain.state import State
from ledger.procedures import forms
from ledger.rulesets.move import Effect, Move
from ledger.rulesets.naming import Faults, Sheets, checks, known


def _swap(draft: Draft, command: Learn) -> Learn:
    """Learn to roll a move with another stat."""
    who, name = command.who, moves.find_move(draft.rules, command.move)
    move, stat = draft.rules.move(name), chosen_stat(draft, who, command.stat)
    if not (name and move.roll) or command.form:
        raise Refusal("no-roll", "{move} has no roll.", leave_out("stat"), move=move.name)
    if move.learned and not knows(draft.sheet(who), name):
        learn(draft, Learn(who, name))
    swap_stats(draft, who, {name: stat})
    return Learn(who, name, stat=stat)


@decides(Learn)
def learn(draft: Draft, command: Learn) -> Learn:
    who = draft.in_play(command.who)
    if command.stat:
        return _swap(draft, command)
    learnable = [name for name, move in draft.rules.moves.items() if move.learned]
    by_name = remedy("improve", who=draft.name(who), what=command.move)
    name = names.match_id(
        command.move, learnable, "move to learn called", "The others need no learning.", by_name
    )
    move = draft.rules.moves[name]
    family = forms.family_of(move)
    if command.form and not family:
        raise Refusal("no-forms", "{move} has no forms.", leave_out("form"), move=move.name)
    if not knows(draft.sheet(who), name):
        draft.emit(FeatureWritten(who, ids.keyed_line("move", name), "move", move.name))
        swap_stats(draft, who, move.swaps)
    elif not command.form or ids.named_line(family, command.form) in draft.sheet(who).features:
        raise Refusal("known-already", "{who} already knows that.", draft.see_sheet(who), who=draft.name(who))
    if command.form:
        form = names.checked_name(command.form, "form")
        draft.emit(FeatureWritten(who, ids.named_line(family, form), family, form))
    return Learn(who, name, command.form)


@adviser
def _unlearned(played: Played) -> Iterator[Notice]:
    move, made = played.move, played.made
    if not (move and made and move.learned) or made.move in played.before.rolled.get(made.who, ()):
        return
    if not knows(mover := played.before.characters[made.who], made.move):
        learn_it = remedy("learn", who=mover.name, move=made.move)
        yield Notice("unlearned", "{who} has not learned {move}.", learn_it, who=mover.name, move=move.name)


@adviser
def _from_another_playbook(played: Played) -> Iterator[Notice]:
    command, books = played.command, played.after.rules.playbooks.values()
    if isinstance(command, Improve):
        sheet = played.after.characters[command.who]
        homes = [book.name for book in books if command.what in (*book.moves, *book.offers)]
        if homes and sheet.playbook not in homes:
            yield Notice("other-playbook", "That move is the {books}'s.", books=names.either(homes))


@checks
def _playbook_moves(sheets: Sheets) -> Faults:
    learned = [name for name, move in sheets.rules.moves.items() if move.learned]
    for key, playbook in sheets.rules.playbooks.items():
        for name in (*playbook.moves, *playbook.offers):
            yield from known(f"playbooks.{key}.moves", name, learned, "move with learned = true called")


def announced_kind(move: Move, move_id: str) -> str:
    """What players see of a move rolled in secret that leaves a line whatever the dice: its best result's."""
    lasting = [[effect for effect in effects if effect.do == "lasting"] for effects in move.by_band()]
    is_certain = (
        move.secret and move.roll and not move.against_pc and all(len(found) == 1 for found in lasting)
    )
    return (lasting[-1][0].text or move_id) if is_certain else ""


@does("lasting")
def _leave_in_force(scope: MoveScope, effect: Effect) -> None:
    kind = effect.text or scope.move_id
    certain = "" if scope.option else announced_kind(scope.move, scope.move_id)
    announced = "" if scope.covert else certain
    line = ids.lasting_line(certain or kind, scope.entry, scope.target)
    scope.draft.emit(
        FeatureWritten(
            scope.who,
            line,
            announced or kind,
            name=scope.about,
            text=", ".join(scope.taken),
            hold=effect.field,
            subject=scope.target,
            entry=scope.entry,
            cost=bool(announced),
        )
    )
    if announced not in ("", kind):
        scope.draft.emit(FeatureAmended(scope.who, line, kind=kind))


@does("falter")
def _falter(scope: MoveScope, effect: Effect) -> None:
    """Note on what the move left in force that the option picked will fail."""
    for feature in scope.draft.sheet(scope.who).features.values():
        if feature.entry == scope.entry:
            scope.draft.emit(FeatureAmended(scope.who, feature.id, note=f"{scope.option} will fail"))


def spellings(state: State, feature: FeatureWritten) -> list[str]:
    """What a user may call a feature. One about a character also answers to the names that they once had."""
    subject = state.characters.get(feature.subject)
    former = subject.former_names if subject else ()
    return [state.feature_name(feature), *(f"{name}: {feature.name}".removesuffix(": ") for name in former)]


def _line_to_remove(draft: Draft, who: str, typed: str) -> str:
    sheet = draft.sheet(who)
    if typed in sheet.features or typed in sheet.traits:
        return typed
    features = sheet.features.items()
    shown = {key: draft.state.feature_name(feature) for key, feature in features}
    shown |= {key: trait.name for key, trait in sheet.traits.items()}
    named = [*((name, key) for key, name in shown.items()), *((key, key) for key in shown)]
    if not names.matches(typed, named):
        named += [(name, key) for key, f in features for name in (*spellings(draft.state, f), f.kind)]
    if len(found := names.matches(typed, named)) > 1:
        kinds = {key: feature.kind for key, feature in features}
        raise Refusal(
            "ambiguous",
            "'{typed}' could be several lines on {who}'s sheet.",
            *(remedy("remove", kind=kinds.get(key, "trait"), who=sheet.name, line=key) for key in found),
            typed=typed,
            who=sheet.name,
        )
    return names.match(typed, named, f"line on {sheet.name}'s sheet called", draft.see_sheet(who))


@decides(Remove)
def remove(draft: Draft, command: Remove) -> Remove:
    who = draft.in_play(command.who)
    key = _line_to_remove(draft, who, command.name)
    sheet = draft.sheet(who)
    for box in lines.trait_fields(key, sheet.traits[key]) if key in sheet.traits else ():
        tally.lose(draft, who, box)
    hold = sheet.features[key].hold if key in sheet.features else ""
    if not (hold and tally.lose(draft, who, hold)):  # losing the hold ends its line
        draft.emit(Removed(who, key))
    for name, move in draft.rules.moves.items():
        if move.swaps and key == ids.keyed_line("move", name):
            end_swaps(draft, who, move.swaps)
    return Remove(who, key)
