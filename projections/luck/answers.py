"""Luck in plain words, the same at the terminal and on the page."""

from projections.luck.fairness import FALSE_ALARMS, DiceTest
from projections.luck.tally import Luck, OwnLuck
from projections.words import wording

_LUCK = {"unlucky": "unusually bad luck", "lucky": "unusually good luck", "ordinary": "ordinary luck"}
_RATE = f"at most 1 time in {round(1 / FALSE_ALARMS)}"


def about_misses(own: OwnLuck, among: int) -> str:
    """Return how a character's misses compare with the odds, allowing for `among` being looked at."""
    if not own.rolls:
        return "No rolls that could hit or miss."
    misses = own.misses
    counted = f"Missed {misses.seen:,} of {wording.plural(own.rolls, 'roll')}; the odds expected"
    counted += f" {misses.expected:,.1f}."
    if misses.verdict == "too-few":
        return f"{counted} That is too few rolls to call lucky or unlucky."
    whom = f"one of {among} characters" if among > 1 else "a character"
    how_often = f"chance takes {whom} this far from the odds {_how_often(misses.p)}"
    return f"{counted} That is {_LUCK[misses.verdict]}: {how_often}."


def about_own_dice(own: OwnLuck) -> str:
    """Return the verdict on one character's dice."""
    return _about_dice("Their dice", own.verdict, own.tests)


def about_all_dice(found: Luck) -> str:
    """Return the verdict on everyone's dice, which says if one PC's loaded dice are lost among them."""
    suspect = sum(own.verdict == "suspect" for own in found.characters.values())
    if suspect and found.verdict != "suspect":
        whose = wording.plural(suspect, "character")
        return f"The dice of {whose} are suspect, though the pooled dice pass."
    return _about_dice("Taken together, the dice", found.verdict, found.tests)


def about_unbanded(found: Luck) -> str:
    """Return a word on the rolls that were neither hits nor misses, or nothing."""
    if not found.unbanded:
        return ""
    return f"Left out of hits and misses: {wording.plural(found.unbanded, 'roll')} with no bands."


def _how_often(p: float) -> str:
    if p > 0.5:
        return "more often than not"
    if p < 1e-6:
        return "less than 1 time in a million"
    return f"about 1 time in {round(float(f'{1 / p:.2g}')):,}"


def _about_dice(subject: str, verdict: str, tests: list[DiceTest]) -> str:
    if verdict == "too-few":
        return f"{subject} have been thrown too few times to judge: a test of d6 takes 30 faces, or 30 sums."
    deciding = [test for test in tests if test.verdict == verdict]
    if verdict == "fair":
        return f"{subject} look fair, and lean no further than chance: {'; '.join(map(_average, deciding))}."
    faults = "; ".join(f"{_fault(test)}: {_average(test)}" for test in deciding)
    return f"{subject} are suspect. They {faults}. Fair dice look this odd {_RATE}."


def _fault(test: DiceTest) -> str:
    return f"lean {test.lean}" if test.lean else "fall unevenly, but lean neither high nor low"


def _average(test: DiceTest) -> str:
    source = "the program's " if test.source == "program" else ""
    of = {"faces": "d6 faces", "sums": "2d6 sums"}.get(test.of, test.of)
    mean = f"{test.mean:.2f}".replace("-", "−")
    return f"{source}{of} average {mean}, against a fair {test.fair_mean:g}"
