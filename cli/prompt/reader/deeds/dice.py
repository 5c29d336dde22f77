"""Dice that belong to no move: `2d6`, `d6 + 1 for the weather, got 4`, `snow rolls 1d6+cool`."""

import re
from collections.abc import Iterator

from cli.prompt.reader.deed import Meant, Said, deed, insist, meant
from cli.prompt.reader.scale import GUESS, SLIGHT


@deed("DICE", "FACES|SUM|N CALLED PURPOSE WHO AMOUNT", "ROLL", scattered=True)
def _free_dice(said: Said) -> Iterator[Meant]:
    """Where people are named, they may be a blow's, or those of a move by a name that is not known."""
    chart, dice, result, roller = said.chart, said["DICE"][0], said.first("FACES SUM N"), said.first("WHO")
    stat, purpose = said.first("AMOUNT"), said.first("PURPOSE")
    insist(not said.passed, not said.context.state.called(dice.value))
    insist(all(one.start > dice.start for one in said["FACES SUM N CALLED"]))
    if stat:
        insist(roller, stat.start == dice.end, stat.part("SIGN"), dice.value != said.rules.rolls.dice)
    else:
        insist(chart.at(dice.end).key not in ("+", "-", "*"))
        insist(not roller or (said.has("roll") and roller.start < dice.start))
    insist(not any(chart.after(one).is_a_word for one in said["N"]))  # the 3 of `2d6 3 goblins`
    if purpose:  # faces that the dice can't show were mistyped, and are no part of it
        faces = (one for one in said.found("FACES") if re.search(r"\d,\d", chart.text(one.start, one.end)))
        insist(purpose.value != "dice", not any(one.start in purpose.places for one in faces))
    people = list({one.value for one in chart.sure("WHO")})
    is_a_deed = purpose and people and any(purpose.holds(one) for one in chart.sure("MOVE UNIT"))
    is_theirs = purpose and (people[1:] or (people and result and not (roller or purpose.follows("for"))))
    is_the_total = result or (re.search("[-+*×]", dice.value) and not said.has("get come land"))
    one = meant(
        *("dice", dice.value + said.one("AMOUNT")),
        who=said.one("WHO") if stat else "",
        for_=": ".join(said.values("PURPOSE" if stat else "WHO PURPOSE")),
        dice=said.number("FACES SUM N" if is_the_total else "CALLED"),
        total=said.number("CALLED") if is_the_total else "",
    )
    yield one.costing(SLIGHT * bool(result and result.kind != "SUM") + GUESS * bool(is_a_deed or is_theirs))
