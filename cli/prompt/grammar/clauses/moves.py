"""Making a move: `rook acts under fire 2,6`, `bryn fight 3,4 armed`, `keeler rolls +cool`."""

from collections.abc import Iterator
from functools import partial

from cli.prompt.grammar import english, move_slots, vocabulary
from cli.prompt.grammar.frames import HEADING, Clause, Filled, Frame, Shape, Slot, Span
from cli.prompt.grammar.scope import Scope, Who
from cli.prompt.grammar.terms import NOTHING, Finder
from cli.prompt.reading import Command
from ledger.domain import ids
from ledger.entry import CurrentEntry
from ledger.mechanics.moves.events import MoveMade
from ledger.resolving.resolve import rolls_to_help
from ledger.rulesets.move import Move
from projections.table import offers

_IDLE = "roll move make take use have do check dice die with spend say up what box only"


def _moves(scope: Scope, who: Who | None) -> Finder:
    if who:
        return vocabulary.moves(scope, who.sheet)
    return next((vocabulary.moves(scope, pc) for pc in scope.state.active("pc") if not scope.terse), NOTHING)


@Frame(_moves, subject="optional", to="for", agent=True, verb_anywhere=True, terse=True)
def _named_move(clause: Clause) -> Shape | None:
    """With no one named, or a crowd, and more to come, it is a heading: `evade: ila 3,4, bryn 2,6`."""
    move = clause.scope.rules.move(clause.verb)
    if move.roll and not clause.is_the_last and (not clause.who or clause.subject.crowd):
        anyone = clause._replace(named=Span(0, 0, clause.scope.state.active("pc")[0].name))
        stats = [slot for slot in move_slots.slots(anyone, move) if slot.name == "--stat"]
        return Shape(stats, lambda filled: [(HEADING, *filled.flags())], _IDLE)
    if not clause.who:
        return None
    idle = f"{_IDLE} mark" if clause.has("clear") else _IDLE
    return Shape(
        move_slots.slots(clause, move), partial(_build, clause, move), idle, partial(_is_aside, clause, move)
    )


@Frame(terse=True, to="for")
def _bare_roll(clause: Clause) -> Shape | None:
    scope = clause.scope
    if clause.sheet.kind != "pc" or clause.first(vocabulary.stat(scope, clause.sheet)) is None:
        return None
    move = scope.rules.move("")
    said = Slot("said", vocabulary.word(scope, "roll", "roll", "rolls"), terse=True)
    return Shape([*move_slots.slots(clause, move), said], partial(_build, clause, move), "with", cost=8)


def _is_aside(clause: Clause, move: Move, at: int) -> bool:
    """Where the table ticks "+1 if" lines, any word might be meant for one; but not in these places.

    They are before the move, in its object, after `to`, and in the reason for a bonus.
    """
    verb = clause.said
    if at < verb.start or all(modifier.only_if for modifier in move.modifiers):
        return True
    for place in range(at, verb.end - 1, -1):
        token = clause.tokens[place]
        if (
            token.kind == "signed"
            or token.key == "to"
            or (place == verb.end and token.stem in english.ARTICLES)
        ):
            return True
        if token.kind != "word" or token.key == "with":
            break
    return False


def _build(clause: Clause, move: Move, filled: Filled) -> Iterator[list[Command]]:
    """Each of a crowd rolls alone."""
    if not (_is_a_move(clause, move, filled) if clause.verb else _is_a_bare_roll(filled)):
        return
    if move.choose_first and clause.said.is_said:  # pip aids
        options = vocabulary.options(clause.scope, clause.sheet, clause.verb, move.options)
        implied = [found.value for found in options.find(clause.tokens, clause.said.start)][:1]
        filled["--pick"] = list(dict.fromkeys((*implied, *filled.get("--pick", ()))))
    if not clause.scope.terse:
        _settle(clause, move, filled)
    movers = [one.name for one in clause.subject.crowd if move.roll] or [clause.who]
    yield [("move", who, *filter(None, [clause.verb]), *filled.flags()) for who in movers]


def _is_a_bare_roll(filled: Filled) -> bool:
    """It takes the word `roll`, or dice that could not be the stat itself: `keeler cool 2` sets her up."""
    faces = filled.one("--dice")
    return "said" in filled or (bool(faces) and not (faces.isdecimal() and int(faces) < 5))


def _is_a_move(clause: Clause, move: Move, filled: Filled) -> bool:
    """Narration is not enough to make the program roll, nor a name that stands where the target's would."""
    if clause.scope.terse:
        return True
    verb, faces = clause.said, filled.one("--dice")
    is_set_off = any(token.key == "for" or token.kind == "pause" for token in clause.tokens[verb.start :])
    if (
        clause.is_an_order
        and offers.is_aimed(clause.scope.rules, move)
        and not ("--target" in filled or is_set_off)
    ):
        return False
    if ("wish" in filled and not faces) or filled.get("again", filled.get("--stat")) != filled.get("--stat"):
        return False
    if not move.roll:
        return not filled.passed
    if clause.subject.crowd and faces:
        return False
    word = clause.tokens[verb.start]
    if (
        verb.end == verb.start + 1
        and word.stem in english.EVERYDAY
        and word.stem != english.stem(clause.verb)
    ):
        return "," in faces or (bool(faces) and clause.has("roll"))
    before = clause.tokens[clause.start : verb.start]
    is_in_passing = any(token.kind in ("number", "signed") or token.starts_a_deed for token in before)
    return bool(faces) or not (filled.passed or "band" in filled or is_in_passing or not verb.is_said)


def _settle(clause: Clause, move: Move, filled: Filled) -> None:
    """Put in what the line leaves understood, and take out what it says twice."""
    scope, sheet = clause.scope, clause.sheet
    picks = filled.get("--pick", [])
    filled["--pick"] = vocabulary.tidied_picks(scope, sheet, move, picks, twice="twice" in filled)
    filled["--if"] = list(dict.fromkeys(filled.get("--if", ())))
    if clause.verb and not clause.said.is_said and "--stat" in (earlier := clause.before[-1]):
        filled.setdefault("--stat", [earlier[earlier.index("--stat") + 1]])
    is_swapped = ids.keyed_line("swap", clause.verb) in sheet.features
    if clause.verb and filled.one("--stat") == move.stat and not is_swapped:
        filled.pop("--stat", None)
    if move.goal:
        filled.setdefault("--goal", _only_goal(clause))
    if move.can("help"):
        _settle_help(clause, filled)


def _only_goal(clause: Clause) -> list[str]:
    goals = (goal for goal in clause.scope.state.goals.values() if goal.who == clause.sheet.id)
    theirs = [goal.root.number for goal in goals if not (goal.dropped or goal.root.done)]
    return [str(theirs[0])] if len(theirs) == 1 else []


def _settle_help(clause: Clause, filled: Filled) -> None:
    """With no one named, it is for the latest roll that was not itself help."""
    scope, target = clause.scope, filled.one("--target")
    if filled.one("--on") == move_slots.NEXT:
        filled["--on"] = [""]
    elif filled.one("--on", "" if target else "last") == "last":
        rolls = rolls_to_help(scope.view, clause.sheet.id, target and scope.who(target).sheet.id)
        latest = next((roll for roll in rolls if target or not _is_help(scope, roll)), None)
        filled["--on"] = [str(latest.number) if latest else "last"]


def _is_help(scope: Scope, roll: CurrentEntry) -> bool:
    moves = (scope.rules.find_move(made.move) for made in roll.all(MoveMade))
    return any(move and move.can("help") for move in moves)
