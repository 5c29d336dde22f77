"""An export's chapters, and all that is gathered in the same reading of the story, a session at a time.

For a whole campaign the index keeps them, so that only what has changed since the last export is read.
"""

import zlib
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from functools import partial

from msgspec import Struct

from projections.entries.reveals import revealed_by
from projections.exports.charts import Point, Sampler
from projections.index.digests import Remainder, digests
from projections.luck.throws import Dice, dice_in
from projections.sheets.lore import Gatherer, Lore, Sighting
from projections.story.chronicle import Chapter
from projections.story.highlights import Steps
from projections.story.selection import Selection

Written = tuple[Chapter, str]
"""A chapter, and its text in some format."""

Writer = Callable[..., Iterator[Written]]
"""Yields the chapters of the selection that it is given, followed by any options."""


class Part(Struct, array_like=True):
    """What an export has from one session and the days after it."""

    chapters: list[Written] = []
    sightings: list[Sighting] = []
    dice: list[Dice] = []
    points: list[Point] = []


def parts(selection: Selection, write: Writer, *options: Hashable, counts: bool = False) -> Iterator[Part]:
    """Yield the story in parts, and fill the selection's lore. If it `counts`, they have dice and points."""
    work = partial(_work, selection, write, options, counts)
    if any(selection.filter):
        found = work(Remainder(selection.timeline))
    else:
        recipe = ascii((write.__module__, write.__qualname__, options, counts, selection.only_story))
        found = digests(selection.timeline, f"chapters-{zlib.crc32(recipe.encode()):08x}", Part, work)
    for part in found:
        for sighting in part.sightings:
            selection.lore.take(sighting)
        yield part


def _work(
    whole: Selection, write: Writer, options: tuple[Hashable, ...], counts: bool, remainder: Remainder[Part]
) -> Iterator[Part]:
    reading = _Reading(whole, remainder, counts)
    chapters = ((chapter.number, (chapter, text)) for chapter, text in write(reading, *options))
    for session, written in zip(remainder.sessions, remainder.in_turn(chapters), strict=True):
        part = reading.gathered.pop(session, Part())
        part.chapters = written
        yield part


class _Reading(Selection):
    """What remains of a selection. What is `gathered` on the way runs ahead of the chapters."""

    def __init__(self, whole: Selection, remainder: Remainder[Part], counts: bool) -> None:
        super().__init__(remainder.timeline, whole.who, whole.filter.sessions, only_story=whole.only_story)
        self.narrator.linker = remainder.linker
        self.gathered: defaultdict[int, Part] = defaultdict(Part)
        self._remainder, self._counts = remainder, counts
        self.lore = _Lore(whole, self, remainder)

    @property
    def span(self) -> tuple[int, int]:
        """It reaches back to any secret that comes out in the sessions that remain."""
        if not (first := self._remainder.sessions.start):
            return super().span
        revealed = revealed_by(self.timeline, self._remainder.start_of(first))
        return self._remainder.start_of(min([first, *map(self.now.sessions_before, revealed)])), 0

    def steps(self, *, to_the_end: bool = False) -> Steps:
        steps = super().steps(to_the_end=to_the_end)
        return self._counted(steps) if self._counts else steps

    def _counted(self, steps: Steps) -> Steps:
        sampler = Sampler(self.state.rules)
        for entry, state in steps:
            dice, points = dice_in(self.now, entry), sampler.points(entry, state)
            if dice or points:
                part = self.gathered[self.now.sessions_before(entry.number)]
                part.dice += [dice] if dice else ()
                part.points += points
            yield entry, state


class _Lore(Gatherer):
    """Files what a reading sights under its session. It knows what was sighted before, too."""

    def __init__(self, whole: Selection, reading: _Reading, remainder: Remainder[Part]) -> None:
        super().__init__(reading.narrator)
        self._reading, self._sessions = reading, remainder.sessions
        self._so_far = Gatherer(whole.narrator)
        for sighting in (sighting for part in remainder.before for sighting in part.sightings):
            self._so_far.take(sighting)

    def of(self, who: str) -> Lore:
        return self._so_far.of(who)

    def take(self, sighting: Sighting) -> None:
        if (session := self._reading.now.sessions_before(sighting.at)) in self._sessions:
            self._reading.gathered[session].sightings.append(sighting)
            self._so_far.take(sighting)
