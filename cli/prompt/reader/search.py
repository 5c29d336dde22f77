"""The ways in which one deed can explain one clause, and what each of them costs."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from cli.prompt.reader import english
from cli.prompt.reader.chart import Chart
from cli.prompt.reader.deed import Deed, Meant, Mismatch, Said
from cli.prompt.reader.mention import Mention, covered
from cli.prompt.reader.scale import CLEAR, GUESS, SLIGHT, STORY, TELLING

_GAP = 2  # how many words may be passed over between two things that a deed needs
_REACH = 6  # how many tokens ahead a word such as `not` may change a deed
_TRIES = 20  # how many times over a deed may go through a clause, before it is given up
_NAMES = ("WHO", "MOVE", "OPTION", "MODIFIER", "FIELD", "ITEM", "SOAK", "NEED", "UNDO", "WAY", "TOPIC")
"""The kinds that can be said twice over, and mean no more for it."""

_COMPLETE = "N FIELD AMOUNT HARM POINTS FATE SIMPLE UNDO"
"""The kinds that take no object, so that a word straight after one may change its sense."""

_OFTEN_MISTYPED = ("WHO", "MOVE", "AMOUNT", "HARM", "FIELD")


class Step(NamedTuple):
    """What is picked and passed before the token `at`. No reading from there costs less than `least`."""

    least: int
    cost: int
    at: int
    picked: tuple[Mention, ...] = ()
    passed: tuple[int, ...] = ()


class Search:
    """Goes through a clause from left to right, and at each token picks a mention or passes it over."""

    def __init__(
        self, chart: Chart, deed: Deed, places: range, within: Callable[[str], list[Mention]]
    ) -> None:
        self._chart, self._deed, self._places, self._within = chart, deed, places, within
        self._seen: set[object] = set()
        self._weights = chart.weights[:]
        for one in (one for kind in deed.idle for one in within(kind) if one.cost < CLEAR):
            for at in one.places:
                self._weights[at] = min(self._weights[at], one.cost)
        self._starting: dict[int, list[Mention]] = {}
        for one in (one for kind in deed.slot_of for one in within(kind)):
            self._starting.setdefault(one.start if one.places else -1, []).append(one)
        self._least = [0] * (places.stop + 1)
        for at in reversed(places):
            picking = (one.cost + self._least[one.end] for one in self._starting.get(at, ()))
            self._least[at] = min((self._weights[at] + self._least[at + 1], *picking))
        self._last = {
            slot: max(one.start for kind in slot.kinds for one in within(kind)) for slot in deed.needed
        }

    def first_steps(self) -> Iterator[Step]:
        """Yield a start with nothing picked, and one with each mention that is only understood."""
        start = self._places.start
        yield Step(self._least[start], 0, start)
        for one in self._starting.get(-1, ()):
            yield Step(one.cost + self._least[start], one.cost, start, (one,))

    def is_worth_taking(self, step: Step) -> bool:
        """Say whether a step is new, and can still lead to all that the deed needs."""
        picked = frozenset((one.kind, one.value, one.kind in _NAMES or one.start) for one in step.picked)
        if (step.at, picked) in self._seen or len(self._seen) > _TRIES * (len(self._places) + 2):
            return False
        self._seen.add((step.at, picked))
        filled = {self._deed.slot_of[one.kind] for one in step.picked}
        lacking = (last for slot, last in self._last.items() if slot not in filled)
        return all(step.at <= min(last, self._places.stop - 1) for last in lacking)

    def next_steps(self, step: Step) -> Iterator[Step]:
        """Yield a step for each mention that starts here and has a place, and one that passes the token."""

        def to(end: int, more: int, picked: tuple[Mention, ...] = (), passed: tuple[int, ...] = ()) -> Step:
            cost = step.cost + more
            return Step(cost + self._least[end], cost, end, step.picked + picked, step.passed + passed)

        for one in self._starting.get(step.at, ()):
            if one.kind in _NAMES and any(other[:2] == one[:2] for other in step.picked):
                yield to(one.end, one.cost if one.cost >= CLEAR else SLIGHT * bool(one.loose))
            elif self._has_a_place(one, step):
                yield to(one.end, one.cost, (one,))
        weight = self._weights[step.at]
        yield to(step.at + 1, weight, passed=(step.at,) if weight >= STORY else ())

    def _has_a_place(self, one: Mention, step: Step) -> bool:
        """No word parts the members of a list; and few part what a deed needs, unless it is scattered."""
        deed, slot = self._deed, self._deed.slot_of[one.kind]
        fellows = [other for other in step.picked if other.kind in slot.kinds]
        between = self._chart.between(fellows[-1], one) if slot.is_a_list and fellows else ()
        if any(token.is_a_word or token.stem in english.PREPOSITIONS for token in between):
            return False
        needed = [other for other in deed.own(step.picked) if other.kind != "WHO"]
        is_far = needed and slot in deed.needed and sum(needed[-1].end <= at for at in step.passed) > _GAP
        return len(fellows) < slot.most and (deed.is_scattered or not is_far)

    def readings(self, step: Step) -> Iterator[Meant]:
        """Yield what the deed makes of a finished step. The more story, the less likely a typo."""
        chart, passed = self._chart, step.passed
        explained = covered(one for one in step.picked if one.kind != "WHY")
        slips = (1 if one.kind in _OFTEN_MISTYPED and one.cost < 3 else 3 for one in step.picked if one.loose)
        looseness = sum(slips) * len({*passed, *(chart.unknown - explained)})
        own_words = covered(one for one in step.picked if one.kind in ("WHY", "THING", "PURPOSE"))
        may_say_more = any(chart.weights[at] > STORY for at in (*passed, *own_words))
        is_under_way = any(one.kind in ("MOVE", "OPTION", "FACES", "SUM", "CALLED") for one in step.picked)
        wishes = [one for one in self._within("WISH") if not is_under_way and one.value != "have to"]
        doubting = self._within("DENIAL") + self._within("HEDGE") + wishes
        last = max(one.start for one in step.picked) if self._deed.is_scattered else -1
        names = {at for at in chart.names_of_rules & {*passed} if at > last or not chart.is_a_prop(at)}
        telling = names | {at for at in passed if self._weights[at] >= TELLING}
        for picked in self._placings(step.picked):
            said, built = Said(chart, self._places, picked, passed), list[Meant]()
            with suppress(Mismatch):
                built += self._deed.build(said)
            if not built:
                continue
            denials = {one.start for one in doubting if _denies(one, said)}
            unplaced = tuple(sorted(denials | telling))
            strain = GUESS if not self._deed.is_scattered and self._is_broken(said) else 0
            cost = step.cost + strain + looseness + TELLING * len(denials)
            is_unsure = max(strain, looseness, *(part.cost for part in picked)) >= GUESS or _runs_on(said)
            for one in built:
                one = one._replace(cost=cost + one.cost, is_a_guess=is_unsure or not one.is_whole)
                yield one._replace(unplaced=unplaced, story=passed, may_say_more=may_say_more)

    def _placings(self, picked: tuple[Mention, ...]) -> Iterator[list[Mention]]:
        """Someone who is spoken of twice is taken where they stand nearest before the deed.

        A pronoun that could be either of two is taken as each in turn.
        """
        anchor = next(one for one in picked if one.kind in self._deed.needed[0].kinds)
        before = [one for one in self._within("WHO") if one.cost < CLEAR and one.end <= anchor.start]

        def nearest(one: Mention) -> Mention:
            later = (other for other in before if other[:2] == one[:2] and other.start > one.start)
            return max(later, key=lambda other: other.end, default=one)

        pairs = [(one, nearest(one)) for one in picked]
        places = [near.places for one, near in pairs if near is not one]
        sharing = [near for one, near in pairs if near is not one and places.count(near.places) > 1]
        for chosen in sharing or [anchor]:
            yield [one if near in sharing and near is not chosen else near for one, near in pairs]

    def _is_broken(self, said: Said) -> bool:
        """Whether other words stand among the deed's own, as in `ila's horse dies`.

        They may stand between a verb and a number, as in `ila pays the ferryman 2 wealth`.
        """
        slot_of = self._deed.slot_of
        own = [one for one in self._deed.own(said.picked) if one.kind != "WHO" or one is said.first("WHO")]
        own = sorted((one for one in own if one.places), key=lambda one: one.start)
        for before, after in pairwise(own):
            gap = [at for at in said.passed if before.end <= at < after.start]
            is_a_noun = all(self._weights[at] == STORY and said.chart.at(at).key[-2:] != "ed" for at in gap)
            is_an_object = own[0].kind == "WHO" != before.kind and after.number and not after.follows("for")
            is_listed = slot_of[before.kind] is slot_of[after.kind] or said.is_terse
            is_cut = not is_listed and self._chart.is_parted(before, after)
            if is_cut or (gap and not (is_an_object and is_a_noun)):
                return True
        return False


def _runs_on(said: Said) -> bool:
    """Whether a deed runs straight into other words: `dead wrong`, `2 guards`, `cancel the wedding`."""
    chart = said.chart
    after = {chart.after(one) for one in said[_COMPLETE] if not chart.at(one.end).key.endswith("ing")}
    return any(word.stem not in english.ASIDES for word in after & {*map(chart.at, said.passed)})


def _denies(denial: Mention, said: Said) -> bool:
    """Whether a word such as `not` or `might` bears on a deed: it is near, and no joiner parts them."""
    if denial.value == "if" and denial.start in said.passed and not denial.first.lead:
        return True
    again = (other for one in said.picked for other in said.found(one.kind) if other.value == one.value)
    for one in (*said.picked, *again, *said.found("FIX ARMORED")):  # not distracted
        is_its_tail = one.kind in ("OPTION", "MODIFIER") and one.end == denial.end
        if one.holds(denial) and not is_its_tail and (one.kind, denial.kind) != ("WHY", "HEDGE"):
            return False
    near = (one for one in said.picked if one.start - _REACH <= denial.start <= one.end + 1)
    bearing = (one for one in near if one.kind not in ("WHO", "WHY"))
    return not denial.cost and not all(said.chart.is_parted(denial, one) for one in bearing)
