"""Scoring all that a line could mean, as one deed or as several, by how much of it each reading explains."""

import heapq
from functools import cache, cached_property
from itertools import count, pairwise, product, starmap

from cli import app, params
from cli.prompt.reader import deeds  # noqa: F401 (for DEEDS)
from cli.prompt.reader.chart import Chart
from cli.prompt.reader.deed import DEEDS, Meant
from cli.prompt.reader.mention import Mention
from cli.prompt.reader.scale import CLAUSE, CLEAR, GUESS, SPREAD, STORY, WORDY
from cli.prompt.reader.search import Search
from cli.prompt.reader.tokens import Token, too_tangled
from cli.prompt.reading import Command, Commands

_KEPT = 8
_STEPS = 20_000


class Scales:
    """Weighs one line. Readings are kept up to `margin` behind a whole one, and further behind others."""

    def __init__(self, chart: Chart, *, is_a_question: bool = False, margin: int = CLEAR) -> None:
        self._chart, self._margin = chart, margin
        self._deeds = [deed for deed in DEEDS if deed.may_be_asked or not is_a_question]
        self._steps = count(1)
        self._rest = cache(self._weigh_rest)

    def readings(self) -> list[Meant]:
        """Return the best readings of the whole line, the best first."""
        return [one._replace(commands=with_shared_flags(self._chart, one.commands)) for one in self._rest(0)]

    def _weigh_rest(self, start: int) -> list[Meant]:
        """The line from this token on, as one clause or several. In a story, a second deed is a guess."""
        found = self._clause(range(start, len(self._chart.tokens)))
        is_whole, is_a_story = bool(found) and found[0].is_whole, self._chart.weights.count(STORY) > WORDY
        if not is_whole or found[0].may_say_more:
            for cut in (cut for cut in self._cuts if cut > start and self._rest(cut)):
                joined = starmap(_joined, product(self._clause(range(start, cut))[:3], self._rest(cut)[:3]))
                kept = (one for one in joined if _go_together(one) and (one.is_whole or not is_whole))
                found += (one._replace(is_a_guess=one.is_a_guess or is_a_story) for one in kept)
        return sorted(found)[:_KEPT]

    @cached_property
    def _cuts(self) -> list[int]:
        """Where a clause may start: at a joiner, or at a name after a number. Mere story is not cut up."""
        chart = self._chart
        names = {one.start for one in chart.of("WHO") if not (one.loose or (one.is_implied and one.places))}
        inside = {at for kind in ("FACES", "MOVE") for one in chart.of(kind) for at in one.places[1:]}
        cuts = [
            at
            for at in range(1, len(chart.tokens) - 1)
            if (chart.at(at).is_a_joiner and not chart.at(at + 1).is_a_joiner)
            or (at in names and chart.at(at - 1).kind == "N")
            if at not in inside
        ]
        return [
            cut for cut, end in pairwise((*cuts, len(chart.tokens))) if max(chart.weights[cut:end]) > STORY
        ]

    def _clause(self, places: range) -> list[Meant]:
        """The cheapest readings of some tokens as one deed. All deeds are searched at once, best first."""
        chart, is_a_part = self._chart, len(places) < len(self._chart.tokens)

        @cache
        def within(kind: str) -> list[Mention]:
            found = (one for one in chart.of(kind) if places.start <= one.start and one.end <= places.stop)
            whole = (one for one in found if chart.within_faces.isdisjoint((one.start, one.end)))
            return [one for one in whole if one.cost < GUESS or not is_a_part]

        possible = (deed for deed in self._deeds if all(any(map(within, slot.kinds)) for slot in deed.needed))
        searches = [Search(chart, deed, places, within) for deed in possible]
        heap = sorted(
            (step.least, -next(self._steps), step, one) for one in searches for step in one.first_steps()
        )
        found: dict[Commands, Meant] = {}
        bound = sum(chart.weights[at] for at in places) + (0 if is_a_part else SPREAD)
        while heap and heap[0][0] < bound:
            _, _, step, search = heapq.heappop(heap)
            if not search.is_worth_taking(step):
                continue
            for following in search.next_steps(step) if step.at in places else ():
                if (order := next(self._steps)) > _STEPS:
                    raise too_tangled()
                heapq.heappush(heap, (following.least, -order, following, search))
            for one in () if step.at in places else search.readings(step):
                found[one.commands] = min(one, found.get(one.commands, one))
                last_kept = sorted(other.cost for other in found.values())[_KEPT - 1 :]
                margin = self._margin if one.is_whole or is_a_part else SPREAD
                bound = min(bound, one.cost + margin, *last_kept)
        own = _flags(chart.tokens[places.start : places.stop], shared=False)
        kept = sorted(one for one in found.values() if one.cost <= bound)
        return [
            one._replace(commands=(app.with_flags(one.commands[0], own), *one.commands[1:])) for one in kept
        ]


def _go_together(reading: Meant) -> bool:
    """`scratch that, undo` takes back one entry, a choice is answered at once, and nobody dies twice.

    Dice that stand beside a move are its own, even if their sum is wrong for it.
    """
    commands = reading.commands
    once = [one[0] for one in commands if one[0] in ("undo", "session")]
    once += (f"pick {one[-1] if '--on' in one else ''}" for one in commands if one[0] == "pick")
    once += (one[1] for one in commands if one[0] == "mark" and one[2] in ("dead", "defeated"))
    lacks_its_dice = any(one[0] in ("move", "hit") and not {"--dice", "--total"} & {*one} for one in commands)
    return len(set(once)) == len(once) and not (lacks_its_dice and any(one[0] == "dice" for one in commands))


def _joined(first: Meant, rest: Meant) -> Meant:
    passed = first.unplaced + rest.unplaced, first.story + rest.story
    is_a_guess = first.is_a_guess or rest.is_a_guess
    words = first.label or rest.label, first.why or rest.why
    return Meant(first.cost + CLAUSE + rest.cost, first.commands + rest.commands, is_a_guess, *passed, *words)


def with_shared_flags(chart: Chart, commands: Commands) -> Commands:
    """Return the commands, each with those of the line's flags that every command takes."""
    return tuple(app.with_flags(command, _flags(chart.tokens, shared=True)) for command in commands)


def _flags(tokens: list[Token], *, shared: bool) -> Command:
    flags = (token for token in tokens if token.kind == "flag")
    wanted = (
        one for one in flags if (one.key[2:].partition("=")[0].replace("-", "_") in params.COMMON) == shared
    )
    return tuple(word for flag in wanted for word in (flag.key, flag.stem) if word)
