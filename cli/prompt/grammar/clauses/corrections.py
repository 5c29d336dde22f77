"""Putting the last thing right: `scratch that`, `last roll was 5,6`, `that was hilde, not corvin`."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from cli.prompt.grammar import finders, vocabulary
from cli.prompt.grammar.finders import ENTRY, NUMBER, SIGNED, joined
from cli.prompt.grammar.frames import Clause, Filled, Frame, Shape, Slot, saying
from cli.prompt.grammar.scope import Scope
from cli.prompt.grammar.terms import Finder, either, phrases
from cli.prompt.reading import Command
from ledger.domain import commands
from ledger.domain.commands import steps, stored_fields
from ledger.domain.errors import Refusal
from ledger.entry import CurrentEntry
from ledger.mechanics.dice import RollDice
from ledger.mechanics.harm.commands import Harm, Heal, Hit
from ledger.mechanics.inventory.getting import GetItem
from ledger.mechanics.moves.commands import MakeMove, move_in
from ledger.mechanics.sheets.bookkeeping import Change, Give, Set

_SORRY = "oops sorry wait actually whoops hmm ugh nvm typo correction bad wrong person character"
_THAT = "last one entry line thing previous latest roll move note"
_UNDOING = {
    "undo": """undo, scratch, take back, take it back, cancel, never mind, nvm, revert, strike that, delete,
        not happen""",
    "redo": "redo, put it back, put back",
    "reveal": "reveal, make public, tell the players, show the players",
    "hide": "hide, make secret, should be secret, should have been secret",
}
_FIXING = """fix, correct, correction, typo, oops, whoops, sorry, misread, mistyped, forgot, forgot to add,
    should be, should have been, make that, make it, i meant, meant, that was, it was, target was,
    roll was, dice were,
    last roll, change to, change it to, actually, was"""
_DENIAL = phrases("", "not, instead of, rather than")
_DIGITS = NUMBER.where(lambda tokens, at: tokens[at].key.isdigit())


def _has_dice(entry: CurrentEntry) -> bool:
    throwing = MakeMove | Hit | RollDice | Harm
    return any(isinstance(step, throwing) and step.dice for step in steps(entry.command))


def _latest(scope: Scope, *, rolled: bool = False) -> CurrentEntry | None:
    return next((entry for entry in scope.recent() if not rolled or _has_dice(entry)), None)


@Frame(saying(_UNDOING), subject="none", verb_anywhere=True)
def _undo(clause: Clause) -> Shape:
    verb = clause.verb
    said_again = saying({verb: _UNDOING[verb]})(clause.scope, None)

    def build(filled: Filled) -> Iterator[Command]:
        entry = filled.get("entry", [])
        if not entry and clause.has("roll") and (roll := _latest(clause.scope, rolled=True)):
            entry = [str(roll.number)]
        if verb in ("reveal", "hide"):
            if entry or clause.has(f"that it {_THAT}"):
                yield (verb, *(entry or ["last"]))
        elif verb == "undo" or not entry:
            yield (verb, *entry)

    runs = [saying({"scene": "scene", "session": "session"})(clause.scope, None)] if verb == "undo" else []
    slots = [Slot("entry", either("an entry", ENTRY, _DIGITS, *runs)), Slot("", said_again.costing(1))]
    return Shape(slots, build, f"{_SORRY} {_THAT} to from player")


def _numbered(clause: Clause) -> int | None:
    """`#12`, or the 12 of `fix 12`."""
    tokens = clause.tokens
    if len(tokens) > 1 and (tokens[0].key, tokens[1].kind) == ("fix", "number"):
        return tokens[1].number
    return next((token.number for token in tokens if token.kind == "entry"), None)


def _meant(clause: Clause) -> CurrentEntry | None:
    if (number := _numbered(clause)) is not None:
        with suppress(Refusal):
            return clause.scope.view.entry(number)
        return None
    is_of_a_roll = clause.has("roll dice die") or any(token.kind == "faces" for token in clause.tokens)
    return _latest(clause.scope, rolled=is_of_a_roll)


def _in_place_of(finder: Finder, old: str) -> Finder:
    """`NEW, not OLD`."""
    return joined(finder, _DENIAL, finder.only(lambda found: found == old), between=", on at harm damage")


def _amount_of(step: commands.Command) -> str:
    if isinstance(step, Harm | Set):
        return step.value
    return str(step.amount or 1) if isinstance(step, Change | Give | Heal | GetItem) else ""


def _contrasts(scope: Scope, step: commands.Command) -> Iterator[Slot]:
    """What names the old value along with the new, and so needs no other word to be a correction."""
    if amount := _amount_of(step):
        yield Slot("--amount", _in_place_of(NUMBER, amount))
    for part in ("who", "target"):
        if was := stored_fields(step).get(part):
            yield Slot(f"--{part}", _in_place_of(scope.character, scope.state.name(was)), "on at to for")
    if isinstance(step, MakeMove) and (sheet := scope.state.characters.get(step.who)):
        yield Slot("--move", _in_place_of(vocabulary.moves(scope, sheet), step.move))
        yield Slot("--stat", _in_place_of(vocabulary.stat(scope, sheet), step.stat), "with")


def _new_values(clause: Clause, entry: CurrentEntry, step: commands.Command) -> Iterator[Slot]:
    scope = clause.scope
    yield Slot("--text", finders.QUOTED)
    if _has_dice(entry):
        yield Slot("--dice", finders.dice(scope), f"{finders.ROLLED} to")
    if _amount_of(step):
        yield Slot("--amount", NUMBER, "to")
    if isinstance(step, Change | Give) and (sheet := scope.state.characters.get(step.who)):
        yield Slot("", vocabulary.field(scope, sheet).only(lambda name: name == step.field))
    was = scope.state.name(getattr(step, "who", ""))
    yield Slot("", scope.character.only(lambda name: name == was))
    if clause.has("that it meant should target"):  # `sorry, hilde 2 harm` may be something new
        part = "--target" if clause.has("target on at") else "--who"
        can_be = (
            isinstance(step, MakeMove | Hit) if part == "--target" else not stored_fields(step).get("target")
        )
        if can_be and hasattr(step, "who"):
            yield Slot(part, scope.character.only(lambda name: name != was), "to for on at")
    if isinstance(step, MakeMove):
        yield from _of_a_move(scope, step)


def _of_a_move(scope: Scope, made: MakeMove) -> Iterator[Slot]:
    sheet, move = scope.state.characters.get(made.who), scope.rules.find_move(made.move)
    if sheet and move:
        moves = vocabulary.moves(scope, sheet)
        yield Slot("", moves.only(lambda name: name == made.move), many=True)
        yield Slot("--move", moves.only(lambda name: name != made.move))
        yield Slot("--stat", vocabulary.stat(scope, sheet, *move.stats), "with")
        yield Slot("ifs", vocabulary.modifiers(scope, made.move, move), "with", many=True)
        yield Slot("mod", SIGNED, "with at")


def _fixing(clause: Clause, *, is_announced: bool) -> Shape | None:
    entry = None if clause.start else _meant(clause)
    if not entry:
        return None
    step = move_in(entry.command) or steps(entry.command)[0]
    slots = list(_contrasts(clause.scope, step))
    if is_announced:
        slots += _new_values(clause, entry, step)
    elif isinstance(step, MakeMove):
        slots += [slot for slot in _of_a_move(clause.scope, step) if not slot.name]
    if _numbered(clause) is not None:
        number = either("", ENTRY, NUMBER).only(lambda found: found == str(entry.number))
        slots.append(Slot("entry", number, needed=True))
    idle = f"{_SORRY} {_THAT} dice die misread forgot should make meant harm damage have target on"
    return Shape(slots, partial(_build, clause, entry.number, step), idle)


def _build(clause: Clause, number: int, step: commands.Command, filled: Filled) -> Iterator[Command]:
    """What was forgotten is added to what was there."""
    if isinstance(step, MakeMove) and "ifs" in filled:
        filled["--if"] = list(dict.fromkeys((*step.ifs, *filled["ifs"])))
    if isinstance(step, MakeMove) and "mod" in filled:
        filled["--mod"] = [str(int(filled.one("mod")) + (step.mod if clause.has("forgot") else 0))]
    if filled.flags():
        yield ("fix", str(number), *filled.flags())


@Frame(saying(_FIXING), subject="none", verb_anywhere=True)
def _fix(clause: Clause) -> Shape | None:
    """A mere `was` announces nothing: `maren was fighting` is no fix."""
    return _fixing(clause, is_announced=clause.verb != "was")


@Frame(subject="none")
def _contrast(clause: Clause) -> Shape | None:
    return _fixing(clause, is_announced=False) if clause.has("not instead rather") else None
