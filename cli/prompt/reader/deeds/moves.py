"""Making a move: `rook acts under fire 2,6`, `bryn fight 3,4 armed`, `keeler rolls +cool`."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from cli.prompt.reader import english
from cli.prompt.reader.chart import Chart, finders
from cli.prompt.reader.deed import Meant, Mismatch, Said, deed, insist, meant
from cli.prompt.reader.deeds.move_parts import Parts, stat_of
from cli.prompt.reader.deeds.rolls import RESULTS, with_results
from cli.prompt.reader.mention import Mention
from cli.prompt.reader.scale import CLEAR, GUESS, PLAIN, SLIGHT
from ledger.domain import world
from ledger.mechanics.moves.events import MoveMade
from ledger.rulesets.move import Move
from projections.table import offers

_OF_A_ROLL = "FACES SUM|N CALLED DICE SIGNED+ LEANING"
_OF_A_MOVE = (
    "USED+ MODIFIER|LINE+ OPTION|ORDINAL+ OLD+ ENTRY|WHICH TOOL PATH|NEED QUOTED|ASKED|FORM TIMES SPELL+"
)
_IDLE = "ROLL BAND BONUS INCLUDED NATURAL PICK AIM MEANS LEFT FOR_ME"
_AIMING = "on at against versus with target"
_SIDING = "for alongside beside protect save"


@finders("MOVE")
def _unnamed(chart: Chart) -> Iterator[Mention]:
    """A spell is cast by its name: `lin magic missile 4,4`. A small word starts an id: `bryn have rope`."""
    word, moves = chart.at(1), chart.context.rules.moves
    if word.key in english.SMALL and not word.is_a_filler and len(chart.tokens) == 3:
        keys = (key for key in moves if key.startswith(f"{word.key}-"))
        yield from (Mention("MOVE", key, 1, 2) for key in keys)
    for spell in chart.named("SPELL")[:1] if all(one.cost >= CLEAR for one in chart.named("MOVE")) else ():
        keys = (key for key, move in moves.items() if move.roll and move.can("cast-spell"))
        yield from (Mention("MOVE", key, spell.start, spell.start, SLIGHT, 1) for key in keys)


@deed("MOVE WHO2", f"{_OF_A_ROLL} {_OF_A_MOVE}", _IDLE, scattered=True)
def _named_move(said: Said) -> Iterator[Meant]:
    """Each of a crowd rolls alone. Of two moves that a word fits, a target picks the one that takes it."""
    verb = said["MOVE"][0]
    move, is_aimed = said.rules.move(verb.value), partial(offers.is_aimed, said.rules)
    insist(all(one.of in ("", verb.value) for one in said["MODIFIER OPTION"]))
    insist(said[RESULTS] or all(one.cost < GUESS for one in said.picked))
    rivals = (said.rules.move(one.value) for one in said.found("MOVE") if one.places == verb.places)
    is_outdone = not is_aimed(move) and any(map(is_aimed, rivals))
    for mover, target, cost in _roles(said, verb, move):
        movers = said.context.crowd(mover)
        insist(movers[0].kind == "pc", not (movers[1:] and said[RESULTS] and move.roll))
        is_unlearned = move.learned and not movers[0].knows(verb.value)
        cost += PLAIN * is_unlearned + CLEAR * bool(target and is_outdone)
        with suppress(Mismatch):
            for one in _made(said, verb.value, mover, target):
                if movers[1:] and move.roll:
                    each = (("move", pc.name, *one.commands[-1][2:]) for pc in movers)
                    one = one._replace(commands=tuple(each))
                yield one.costing(cost).unsure(_is_only_story(said, move, verb))


@deed("USED WHO", _OF_A_ROLL, _IDLE, scattered=True)
def _bare_roll(said: Said) -> Iterator[Meant]:
    """It takes the word `roll`, or dice that could not be the stat itself: `keeler cool 2` sets her up."""
    who, stat, number = said["WHO"][0], said["USED"][0], int(said.one("N") or 0)
    insist(said.found("ROLL") or said["FACES CALLED DICE"] or number > 4 or (number and stat.part("SIGN")))
    insist(who.of == "pc", stat_of(said, who.value, stat.part("FIELD")))
    for one in _made(said, "", who.value, ""):
        yield one.costing(CLEAR).unsure(said.passed and not stat.follows("roll + plus with"))


def _is_only_story(said: Said, move: Move, verb: Mention) -> bool:
    """Story is not enough to make the program roll, nor a word such as `fire` enough for a move."""
    word, is_rolled = verb.first, bool(said[RESULTS]) and move.roll
    words = english.words_of(move.name)
    is_its_name = words in ((word.stem,), (word.stem, said.chart.at(verb.end).key))
    if len(verb.places) == 1 and word.stem in english.EVERYDAY and not is_its_name:
        is_their_verb = any(one.end <= verb.start and not said.passes(one, verb) for one in said["WHO"])
        is_meant = is_rolled and is_their_verb and verb.end not in said.passed
        if not (said.is_terse or said["SPELL"] or is_meant):
            return True
    is_a_piece = verb.cost and word.stem in english.VAGUE | english.EVERYDAY and not said["TOOL SPELL"]
    is_a_typo = verb.loose and not (word.key and any(one.startswith(word.key) for one in words))
    is_wished = said.found("WISH") or (move.roll and said.found("BAND"))
    return not is_rolled and bool(said.passed or is_a_piece or is_a_typo or is_wished)


def _roles(said: Said, verb: Mention, move: Move) -> Iterator[tuple[str, str, int]]:
    """Yield who makes the move and at whom, with the cost of supposing so."""

    def rank(one: Mention) -> tuple[bool, bool, bool, int]:
        """A PC; named after `by`, or the subject nearest before the move; or else the first."""
        is_a_subject = one.end <= verb.start and (one.first.opens or not one.places)
        place = -one.end - 1 if is_a_subject else one.start
        return one.of != "pc", one.follows(_AIMING), not one.follows("by"), place

    mover, *others = sorted(said["WHO"], key=rank)
    is_passive, cost = mover.follows("by"), GUESS if mover.follows(_AIMING) else 0
    if not others:
        is_its_object = mover.start == verb.end and (move.target != "optional" or move.against_pc)
        yield mover.value, "", GUESS if is_its_object else cost
        return
    target = others[0]
    insist(target.of not in world.COUNTDOWNS, not target.parts, target.places)
    if is_before := target.end <= verb.start and said.chart.adjoins(target, verb):
        insist(is_passive or (mover.places and mover.start < verb.start))  # `orc fights ana` is not hers
        insist(mover.end != target.start or said[RESULTS])  # `ana will fight` is not aimed at Will

    def is_an_object(one: Mention) -> bool:
        is_a_subject = one.first.opens and one.end <= mover.start and not is_passive
        return not (is_a_subject or one.last.is_possessive or one.first.is_a_joiner or one.follows(_SIDING))

    said_of_it = {target, *(one for one in said.found("WHO") if one.value == target.value)}
    yield mover.value, target.value, GUESS if target.follows("by") else cost
    is_theirs = target.follows("from") or (is_before and not said.chart.is_parted(target, verb))
    if is_theirs and not is_passive and target.of == "pc" and len(said_of_it) == 1:
        yield target.value, "", cost + SLIGHT  # ila tells bryn to evade
    if not move.target.startswith("other") and not any(map(is_an_object, said_of_it)):
        yield mover.value, "", cost + SLIGHT


def _made(said: Said, key: str, who: str, target: str) -> Iterator[Meant]:
    parts = Parts(said, key, who, target)
    move = parts.move

    def made(**values: str | list[str]) -> Meant:
        return meant("move", who, key, target=target, **(values | parts.flags)).costing(parts.cost)

    if move.roll:
        needs_the_sheet = parts.bonuses or said["SUM N DICE"] or (said["CALLED"] and said["FACES"])
        decision = said.context.decision(made().commands[0]) if needs_the_sheet else None
        rolls = (event.roll for event in (decision.events if decision else ()) if isinstance(event, MoveMade))
        added = next((roll.modifier for roll in rolls if roll), 0)
        has_a_stat = bool(move.stat or parts.flags.get("stat"))
        yield from with_results(said, made, parts.bonuses, added, has_a_stat=has_a_stat)
        return
    insist(not parts.bonuses, not said["SUM CALLED DICE"])
    numbers = said.one("N FACES").split(",")
    marks = offers.move_marks(said.context.state, parts.sheet, move)
    is_marked = "mark" in parts.flags or said.is_given("--mark")
    if marks[1:] and not is_marked and any(effect.chooses_among for effect in move.costs):
        why = f"{move.name} marks one of these: {', '.join(marks)}."
        yield from (made(mark=name)._replace(why=why).costing(place) for place, name in enumerate(marks[:3]))
    elif numbers != [""]:
        insist(move.number or move.all_options())
        yield meant(*made().commands[0], **{"number" if move.number else "pick": numbers}).costing(parts.cost)
    else:
        yield made()
