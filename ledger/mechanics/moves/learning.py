"""Moves that a character has to learn, and the stats that they swap into a move's roll."""

from collections.abc import Iterator

from ledger.domain import ids, names, policy
from ledger.domain.advice import Played, adviser
from ledger.domain.commands import Step
from ledger.domain.decide import Draft, decides
from ledger.domain.errors import Notice, Refusal, leave_out, remedy
from ledger.domain.ids import CharacterId
from ledger.domain.state import Character
from ledger.mechanics.moves.advice import move_made, move_of
from ledger.mechanics.moves.commands import find_move
from ledger.mechanics.moves.stats import chosen_stat, swap_line
from ledger.mechanics.sheets.events import FeatureWritten, Removed
from ledger.rulesets.checking import Faults, Sheets, checks, known
from ledger.rulesets.model import Playbook
from ledger.rulesets.move import Move


class Learn(Step, frozen=True, tag="learn.v1"):
    """Learn a move, one of its forms, or to roll it with another `stat`."""

    who: CharacterId
    move: str
    form: str = ""
    stat: str = ""

    may_be_sent_by = policy.own_player
    counts_in_a_merge = policy.once
    is_prep = policy.if_describing_prep


def family_of(move: Move) -> str:
    """Return the family of holds that a move's forms belong to, if it has forms."""
    return next((effect.field for effect in move.effects if effect.do == "take-form"), "")


def knows(character: Character, move: str) -> bool:
    """Say whether a character has learned a move."""
    return ids.keyed_line("move", move) in character.features


def swap_stats(draft: Draft, who: str, swaps: dict[str, str]) -> None:
    """Have a character roll each of these moves with that stat from now on."""
    for move, stat in swaps.items():
        draft.emit(FeatureWritten(who, swap_line(move), "swap", draft.rules.moves[move].name, stat))


def end_swaps(draft: Draft, who: str, swaps: dict[str, str]) -> None:
    """End the swaps of a playbook or a move that they no longer have, but none that has been changed since.

    One that their playbook or another of their moves gives takes its place.
    """
    sheet = draft.sheet(who)
    still_given = dict(book_of(draft, sheet).swaps)
    for key, learned in draft.rules.moves.items():
        if knows(sheet, key):
            still_given |= learned.swaps
    for move, stat in swaps.items():
        line = sheet.features.get(swap_line(move))
        if line is None or line.text != stat:
            continue
        if move not in still_given:
            draft.emit(Removed(who, line.id))
        elif still_given[move] != stat:
            swap_stats(draft, who, {move: still_given[move]})


def book_of(draft: Draft, sheet: Character) -> Playbook:
    """Return a character's playbook, which may be only a name."""
    books = draft.rules.playbooks.values()
    return next((book for book in books if book.name == sheet.playbook), Playbook(name=sheet.playbook))


def _swap(draft: Draft, command: Learn) -> Learn:
    """Learn to roll a move with another stat."""
    who, name = command.who, find_move(draft.rules, command.move)
    move, stat = draft.rules.move(name), chosen_stat(draft, who, command.stat)
    if not (name and move.roll) or command.form:
        raise Refusal("no-roll", "{move} has no roll.", leave_out("stat"), move=move.name)
    if move.learned and not knows(draft.sheet(who), name):
        draft.do(Learn(who, name))
    swap_stats(draft, who, {name: stat})
    return Learn(who, name, stat=stat)


@decides(Learn)
def _learn(draft: Draft, command: Learn) -> Learn:
    who = draft.in_play(command.who)
    if command.stat:
        return _swap(draft, command)
    learnable = [name for name, move in draft.rules.moves.items() if move.learned]
    by_name = remedy("improve", who=draft.name(who), what=command.move)
    name = names.match_id(
        command.move, learnable, "move to learn called", "The others need no learning.", by_name
    )
    move = draft.rules.moves[name]
    family = family_of(move)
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
    move, made = move_of(played), move_made(played)
    if not (move and made and move.learned) or made.move in played.before.rolled.get(made.who, ()):
        return
    if not knows(mover := played.before.characters[made.who], made.move):
        learn_it = remedy("learn", who=mover.name, move=made.move)
        yield Notice("unlearned", "{who} has not learned {move}.", learn_it, who=mover.name, move=move.name)


@checks
def _playbook_moves(sheets: Sheets) -> Faults:
    learned = [name for name, move in sheets.rules.moves.items() if move.learned]
    for key, playbook in sheets.rules.playbooks.items():
        for name in (*playbook.moves, *playbook.offers):
            yield from known(f"playbooks.{key}.moves", name, learned, "move with learned = true called")
