"""Counting results against the exact odds, for the table and for each PC."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from ledger.dice.bands import Scale, Tone
from ledger.domain.state import State
from ledger.history.timeline import Timeline
from projections.index.digests import Remainder, digests
from projections.index.history import Filter
from projections.luck.fairness import DiceTest, Faces
from projections.luck.misses import Misses, judge_misses
from projections.luck.odds import ways_by_band
from projections.luck.throws import Dice, Rolled, Speaker, Thrower, Thrown, dice_in
from projections.words import wording
from projections.words.namesakes import distinct_names
from projections.words.results import OUTCOMES, has_bands


class Fell(NamedTuple):
    """The band in which a roll fell, with what its odds depend on."""

    scale: Scale
    modifier: int
    band: str


class Count(Struct):
    """How often a result came up, and how often the odds expected it."""

    seen: int = 0
    expected: float = 0.0


class Results(Struct):
    """Some rolls, counted by band and by how good they were: a harm roll's 10+ is a `miss`."""

    rolls: int
    bands: dict[str, Count]
    outcomes: dict[Tone, Count]


class OwnLuck(Results):
    """One character's results. `verdict` and `tests` are of their dice, whatever came of the rolls."""

    misses: Misses
    verdict: str
    tests: list[DiceTest]


class Luck(Results):
    """The whole table's results, with those of each group and character.

    `among` is how many characters each one's answer allows for. `legend` has each outcome's bands.
    """

    unbanded: int
    verdict: str
    tests: list[DiceTest]
    groups: dict[str, Results]
    characters: dict[str, OwnLuck]
    among: int
    tones: dict[str, Tone]
    legend: dict[Tone, str]


class LuckTally:
    """Counts rolls and dice as entries go by. `by` is `character`, `move`, `session` or nothing.

    Every PC is counted even when one is asked for, since people ask about whoever looks unluckiest.
    """

    def __init__(self, state: State, wanted: Filter, by: str = "") -> None:
        self._state = state
        self._wanted = wanted
        self._by = by
        self._names = distinct_names(state)
        self._taken = set(self._names.values())
        self._own_rolls: defaultdict[Thrower, Counter[Fell]] = defaultdict(Counter)
        self._own_faces: defaultdict[Thrower, Faces] = defaultdict(Faces)
        self._rolls: Counter[Fell] = Counter()
        self._faces = Faces()
        self._groups: defaultdict[str, Counter[Fell]] = defaultdict(Counter)
        self._unbanded = 0
        self._thrown: Counter[Thrown] = Counter()
        self._rolled: Counter[tuple[Rolled, int]] = Counter()

    def add(self, found: Iterable[Dice]) -> None:
        """Take in the dice of some entries. The same few come again and again, so like ones are pooled."""
        sessions, is_by_session = self._wanted.sessions, self._by == "session"
        wanted = [dice for dice in found if not sessions or dice.session in sessions]
        self._thrown.update(thrown for dice in wanted for thrown in dice.throws)
        self._rolled.update((dice.roll, dice.session if is_by_session else 0) for dice in wanted if dice.roll)

    def _sort_out(self) -> None:
        wanted = self._wanted
        for thrown, times in self._thrown.items():
            if wanted.move in ("", thrown.move) and wanted.who in ("", thrown.who):
                self._faces.add(thrown, times)
            if wanted.move in ("", thrown.move) and self._is_looked_at(thrown.who):
                self._own_faces[thrown.who].add(thrown, times)
        for (roll, session), times in self._rolled.items():
            if wanted.move in ("", roll.move):
                self._count(roll, session, times)
        self._thrown.clear()
        self._rolled.clear()

    def _count(self, roll: Rolled, session: int, times: int) -> None:
        is_wanted = self._wanted.who in ("", roll.who)
        if not has_bands(roll.scale):
            self._unbanded += times if is_wanted else 0
            return
        fell = Fell(roll.scale, roll.modifier, roll.scale.band_of(roll.total))
        if self._is_looked_at(roll.who):
            self._own_rolls[roll.who][fell] += times
        if is_wanted:
            self._rolls[fell] += times
            if self._by:
                self._groups[self._group_of(roll, session)][fell] += times

    def _is_looked_at(self, who: Thrower) -> bool:
        if isinstance(who, Speaker):
            return True
        sheet = self._state.characters.get(who)
        return sheet is not None and (sheet.kind == "pc" or who == self._wanted.who)

    def _name(self, who: Thrower) -> str:
        if isinstance(who, Speaker):
            return f"{who.name} (no sheet)" if who.name in self._taken else who.name
        return self._names.get(who) or self._state.name(who)

    def _group_of(self, roll: Rolled, session: int) -> str:
        if self._by == "character":
            return self._name(roll.who)
        if self._by == "move":
            return roll.name
        return f"Session {session}" if session else "Between"

    def result(self) -> Luck:
        """Return the luck of all the dice taken in."""
        self._sort_out()
        usual = self._state.rules.rolls
        own_scales = (fell.scale for fell in self._rolls)
        scales = list(dict.fromkeys((Scale(bands=usual.bands, misses=usual.misses), *own_scales)))
        rollers = list({**self._own_rolls, **self._own_faces})
        among = max(len(rollers), 1)
        whole = _results(self._rolls, scales)
        verdict, tests = self._faces.judged(among if self._wanted.who else 1)
        return Luck(
            whole.rolls,
            whole.bands,
            whole.outcomes,
            unbanded=self._unbanded,
            verdict=verdict,
            tests=tests,
            groups={name: _results(rolls, scales) for name, rolls in self._groups.items()},
            characters={
                self._name(who): self._own_luck(who, scales, among)
                for who in rollers
                if self._wanted.who in ("", who)
            },
            among=among,
            tones={band: scale.tone(band) for scale in reversed(scales) for band in scale.bands},
            legend={tone: _bands_of(tone, scales) for tone in whole.outcomes},
        )

    def _own_luck(self, who: Thrower, scales: list[Scale], among: int) -> OwnLuck:
        results = _results(self._own_rolls[who], scales)
        chances: Counter[float] = Counter()
        for fell, times in self._own_rolls[who].items():
            chances[_chance_of_a_miss(fell.scale, fell.modifier)] += times
        misses = judge_misses(results.outcomes["miss"].seen, chances, among)
        verdict, tests = self._own_faces[who].judged(among)
        return OwnLuck(results.rolls, results.bands, results.outcomes, misses, verdict, tests)


def luck(timeline: Timeline, wanted: Filter, by: str = "") -> Luck:
    """Return the luck of the wanted rolls, grouped `by` character, move, session or nothing."""
    tally = LuckTally(timeline.state(), wanted, by)
    for dice in digests(timeline, "dice", list[Dice], _dice_by_session):
        tally.add(dice)
    return tally.result()


def _dice_by_session(remainder: Remainder[list[Dice]]) -> Iterator[list[Dice]]:
    state, story = (
        remainder.timeline.state(),
        remainder.timeline.story(remainder.start_of(remainder.sessions.start)),
    )
    return remainder.in_turn(
        (state.sessions_before(entry.number), dice) for entry in story if (dice := dice_in(state, entry))
    )


@lru_cache(maxsize=256)
def _ways(scale: Scale, modifier: int) -> tuple[dict[str, int], int]:
    """The throws that give each band, and how many there are in all."""
    ways = ways_by_band(modifier, scale)
    return ways, sum(ways.values())


def _chance_of_a_miss(scale: Scale, modifier: int) -> float:
    ways, throws = _ways(scale, modifier)
    return sum(count for band, count in ways.items() if scale.tone(band) == "miss") / throws


def _results(rolls: Counter[Fell], scales: list[Scale]) -> Results:
    """With every band and outcome of these scales, so that results can be set side by side."""
    bands = {band: Count() for scale in scales for band in scale.bands}
    tones = {"miss", *(scale.tone(band) for scale in scales for band in scale.bands)}
    outcomes = {tone: Count() for tone in OUTCOMES if tone in tones}
    for (scale, modifier, seen), times in rolls.items():
        ways, throws = _ways(scale, modifier)
        for band in scale.bands:
            for count in (bands[band], outcomes[scale.tone(band)]):
                count.expected += times * (ways[band] / throws)
                count.seen += times if band == seen else 0
    return Results(rolls.total(), bands, outcomes)


def _bands_of(tone: Tone, scales: list[Scale]) -> str:
    """`6−, or 10+ where high is bad`."""
    named: dict[str, None] = {}
    for scale in scales:
        for band in (band for band in scale.bands if scale.tone(band) == tone):
            plain = wording.band(band)
            named[f"{plain} where high is bad" if scale.high_is_bad and plain not in named else plain] = None
    return ", or ".join(named)
