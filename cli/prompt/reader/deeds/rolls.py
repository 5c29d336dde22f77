"""What the numbers beside a move are: its dice, their sum, the total as called, or a bonus."""

import re
from collections.abc import Callable, Iterator

from cli.prompt.reader import english
from cli.prompt.reader.chart import Chart, finders
from cli.prompt.reader.deed import Meant, Said, insist
from cli.prompt.reader.mention import Mention
from cli.prompt.reader.scale import CLEAR, GUESS, SLIGHT

RESULTS = "FACES SUM N CALLED"

Rolled = Callable[..., Meant]
"""Gives a command with its `dice`, `total` and `mod`."""

_LARGEST_SUM, _LARGEST_BONUS = 12, 4
_PLURALS = {word + ending: str(face) for word, face in english.NUMBERS.items() for ending in ("s", "es")}


@finders("FACES")
def _faces(chart: Chart) -> Iterator[Mention]:
    """`3,4`, `3 4`, `3+4`, `a 3 and a 4`, `[3][4]`, `double sixes`. A `+1` that stands apart is no face."""
    units = {one.start for one in chart.sure("UNIT") if one.value == "harm"}
    for first in chart.named("N"):
        faces = [first.value]
        for at, token in enumerate(chart.tokens[first.end :], first.end):
            before = chart.at(at - 1)
            is_joined = token.kind == "SIGNED" and token.start == before.end and before.kind.isupper()
            if (token.kind == "N" or is_joined) and (at + 1 not in units or at in chart.within_faces):
                faces.append(token.key.lstrip("+-"))
                yield Mention("FACES", ",".join(faces), first.start, at + 1)
            elif not (token.is_a_filler or token.means("and , + / -")):
                break
    for at, token in enumerate(chart.tokens):
        place = at + 1 + (chart.at(at + 1).key == "of")
        face, has_an_s = chart.at(place), chart.at(place + 1).key == "s"
        is_a_digit = face.kind == "N" and (has_an_s or token.stem != "two")
        if token.means("double two pair") and (one := face.key if is_a_digit else _PLURALS.get(face.key)):
            yield Mention("FACES", f"{one},{one}", at, place + 1 + has_an_s)
    yield from (one._replace(kind="FACES", value=f"{one.value},{one.value}") for one in chart.of("PAIR"))


def is_harm(said: Said, number: Mention) -> bool:
    """Say whether a number is followed by a word such as `damage`."""
    return any(one.start == number.end and one.value == "harm" and not one.cost for one in said.found("UNIT"))


def _is_natural(said: Said) -> bool:
    """Whether a word such as `flat` stands by a number, and so says that nothing was added to it."""
    return any(said.chart.adjoins(one, number) for one in said.found("NATURAL") for number in said[RESULTS])


def is_part_of_more(said: Said, number: Mention) -> bool:
    """Whether a number is plainly a total, a sum or one of two faces, and so is not to be taken as less."""
    more = [one for one in said.found("CALLED SUM") if not one.loose]
    if number.kind != "N" or _is_natural(said):
        more = [one for one in more if one.part("TOTAL") and number.kind != "CALLED"]
    if number.kind == "CALLED" and not number.part("TOTAL"):  # the dice come up 9
        more += (one for one in said.found("SUM") if one.holds(number) and one.first.means("dice"))
    pairs = (one for one in said.found("FACES") if re.fullmatch("[1-6],[1-6]", one.value))
    more += (one for one in pairs if not said["FACES"] and "-" not in said.chart.text(one.start, one.end))

    def is_free(whole: Mention) -> bool:
        yielding = f"SIGNED {RESULTS}" if whole.kind == "FACES" else "SIGNED"
        others = (one for one in said.picked if one is not number and one.kind not in yielding.split())
        return not any({*one.places} & {*whole.places} for one in others)

    return is_harm(said, number) or any(number.end - 1 in one.places and is_free(one) for one in more)


def with_results(
    said: Said, rolled: Rolled, bonuses: list[Mention], added: int, *, has_a_stat: bool
) -> Iterator[Meant]:
    """Yield a roll with each way to take the clause's numbers. `added` is what the sheet adds to its dice."""
    faces, lone, total = said.one("FACES"), said.first("SUM N"), said.number("CALLED")
    insist(not any(is_part_of_more(said, one) for one in said["SUM N CALLED"]))
    insist(faces or lone or not (total and _is_natural(said)))
    terms = [int(one.value) for one in bonuses]
    in_the_dice = [int(term) for term in re.findall(r"[-+][0-9]+(?![0-9]*d)", said.one("DICE"))]
    if sum(terms) != sum(in_the_dice):  # and not those over again, as in `2d6+1 (3,4) + 1`
        terms = [*in_the_dice, *(term for term in terms if term not in in_the_dice)]
    dice = faces or (lone.number if lone else "")
    thrown = sum(map(int, dice.split(","))) if dice else 0
    if faces and lone and int(lone.number) != thrown:
        total = total or lone.number
    is_told_a_stat = any(stat.start >= one.end for one in said["DICE"] for stat in said["USED"])
    is_bare = said["DICE"] and not (terms or is_told_a_stat)  # a bot that was told of no bonus has added none
    if is_bare and added and total in (str(thrown), total * (not thrown)):
        dice, total = dice or total, ""
    gap = int(total) - thrown if total and thrown else None
    for extra, cost, label in _extras(said, terms, added, gap, has_a_stat):
        mod = f"{extra:+}" if extra else ""
        if lone and not (faces or total):
            readings = list(_lone(said, rolled, lone, mod, added, bool(terms)))
        else:
            agrees = not thrown or total == str(thrown + added + extra)
            readings = [rolled(dice=dice, total=total if agrees else "", mod=mod)]
        why = f"The sheet adds {added:+} to those dice, and the line adds otherwise." if cost >= GUESS else ""
        is_no_bonus = abs(extra) > _LARGEST_BONUS and not (dice or total)
        for one in readings:
            yield one._replace(why=why or one.why).costing(cost, label).unsure(is_no_bonus)


def _extras(
    said: Said, terms: list[int], added: int, gap: int | None, has_a_stat: bool
) -> Iterator[tuple[int, int, str]]:
    """Yield each bonus that the line may mean beyond the sheet's, with its cost and its label.

    `gap` is what lies between the dice and the total, if both are given.
    """
    spoken = sum(terms)
    is_named = any(said.chart.after(one).is_a_word for one in said["SIGNED"])
    has_a_reason = is_named or said.has("for from because")
    says_all = said["DICE"] or ((said["CALLED"] or said.found("INCLUDED")) and not has_a_reason)
    if gap is None and not (terms and says_all):
        may_be_the_sheets = added in terms and not said.is_terse and not (has_a_reason and not terms[1:])
        if added and may_be_the_sheets:
            yield spoken - added, 0, "the sheet's own"
            yield spoken, SLIGHT if terms == [1] or terms == [-1] else CLEAR, "a bonus as well"
        else:
            yield spoken, 0, ""
        return
    extra = (spoken if gap is None else gap) - added
    is_beyond = terms and extra == spoken and not (said["DICE"] and has_a_stat and not terms[1:])
    is_among = terms and extra + added == spoken and (added in terms or not has_a_stat)
    if not extra or is_beyond or is_among:
        yield extra, 0, ""
    else:
        yield from ((extra, GUESS, "as called"), (0, GUESS + SLIGHT, "by the sheet"))


def _lone(
    said: Said, rolled: Rolled, lone: Mention, mod: str, added: int, has_terms: bool
) -> Iterator[Meant]:
    """One number is the dice's sum in the shorthand and after `rolled`, unless this table calls totals."""
    table, habit, number = said.context.table, said.context.state.habits.lone_number, lone.number
    as_sum = rolled(dice=number, mod=mod).costing(0, "the dice's sum")
    as_total = rolled(total=number, mod=mod).costing(0, "the total")
    if int(number) > _LARGEST_SUM + max(added, 0) and re.fullmatch("[1-6]{2,3}", number):
        yield rolled(dice=",".join(number), mod=mod)
    before, after = said.chart.at(lone.start - 1), said.chart.at(lone.end)
    is_said_to_add = has_terms or said["USED"]
    if is_said_to_add and any(one.start >= lone.end for one in said.found("INCLUDED")):
        readings = [as_total]
    elif is_said_to_add and any(one.start < lone.start for one in said["DICE"]):
        readings = [as_total, as_sum.costing(SLIGHT)]
    elif has_terms or _is_natural(said) or (lone.kind == "SUM" and said.has("dice die")):
        readings = [as_sum]
    elif habit == "total" or not added:
        readings = [as_total if habit == "total" else as_sum]
    elif habit == "ask" and table.seat.is_gm and (table.choose or table.can_ask) and not table.flags.after:
        why = f"The sheet adds {added:+}. When this table calls one number, which is it? The answer is kept."
        readings = [
            one._replace(commands=(("setting", "lone-number", way), *one.commands), why=why)
            for way, one in (("sum", as_sum), ("total", as_total.costing(SLIGHT)))
        ]
    else:
        is_shorthand = not said.passed and before.stem not in english.ARTICLES
        is_the_sum = lone.kind == "SUM" or is_shorthand or habit == "sum"
        readings = [as_sum] if is_the_sum else [as_sum, as_total.costing(SLIGHT)]
    is_an_amount = lone.follows("for") or any(one.start == lone.start for one in said.found("AMOUNT"))
    is_a_count = (after.is_a_word and after.key.endswith("s")) or (
        is_an_amount and not said.is_terse
    )  # fights 2 orcs
    hints = (one for one in said["MODIFIER OPTION"] if one.loose and not said.is_terse)
    is_a_name = lone.start - 1 in said.passed or any(one.end == lone.start for one in hints)  # into room 4
    yield from (one.unsure(lone.kind == "N" and (is_a_count or is_a_name)) for one in readings)
