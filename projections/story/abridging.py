"""Choosing the beats of a chapter that a shorter telling keeps."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from ledger.domain.state import State
from ledger.mechanics.harm.events import BlowStruck
from ledger.mechanics.moves.events import HelpGiven, MoveMade
from ledger.mechanics.sheets.events import Used
from projections.entries.presenter import Depth, deeds_of
from projections.story.beats import Beat

_SOON = 3  # entries
_UNFORGETTABLE = ("dead", "reached", "runs-out")


def worth_telling(state: State, beats: Sequence[Beat], depth: Depth) -> Iterator[Beat]:
    """Yield the beats that matter, with the roll that a note answers, and any that this one helped."""
    leads = [beat for beat, following in pairwise(beats) if _leads_to(beat, following)]
    helped = (given.event.on for beat in leads for given in deeds_of(beat.deeds, HelpGiven))
    needed = {*(beat.view.entry for beat in leads), *helped}
    return (beat for beat in beats if beat.view.entry in needed or _matters(state, beat, depth))


def shortened(beats: Sequence[Beat], room: int) -> list[Beat]:
    """Return so many of the weightiest beats, in their order, each under the title of its scene."""
    told = [index for index, beat in enumerate(beats) if beat.kind != "scene"]
    if len(told) <= room:
        return list(beats)
    notes = [index for index in told if beats[index].kind == "note"]

    def weight(index: int) -> tuple[int, ...]:
        """A long note is likelier than a short one to make sense by itself."""
        beat = beats[index]
        is_unforgettable = beat.is_revealed or any(turn.kind in _UNFORGETTABLE for turn in beat.turns)
        opens_or_closes = index in (*notes[:1], *notes[-1:])
        is_no_mere_blow = bool(beat.turns) or not deeds_of(beat.deeds, BlowStruck)
        length = len("".join(beat.prose))
        return is_unforgettable, opens_or_closes, beat.kind == "note", is_no_mere_blow, length

    kept = set(sorted(told, key=weight, reverse=True)[:room])
    chosen = [beat for index, beat in enumerate(beats) if index in kept or beat.kind == "scene"]
    following = [*(beat.kind for beat in chosen[1:]), "scene"]
    return [beat for beat, kind in zip(chosen, following, strict=True) if (beat.kind, kind) != ("scene",) * 2]


def _leads_to(beat: Beat, note: Beat) -> bool:
    """A note is often the answer to a question or the result of a roll, and makes no sense without it."""
    if note.view.entry - max(view.entry for view in beat.views) > _SOON:
        return False
    if beat.kind != "play" or note.kind != "note" or note.is_revealed or note.view.who or note.view.target:
        return False
    return any(isinstance(deed.event, MoveMade | BlowStruck | Used) for deed in beat.deeds)


def _matters(state: State, beat: Beat, depth: Depth) -> bool:
    """A miss matters to a recap, but is no turning point."""
    if beat.kind == "scene":
        return bool(beat.view.text)
    if beat.kind == "note" or beat.is_revealed or any(turn.is_news for turn in beat.turns):
        return True
    told = (deed for deed in beat.deeds if deed.depth(state) <= depth)
    mattering = {type(deed.event) for deed in told if deed.matters(state)}
    return bool(mattering - {MoveMade} if depth == Depth.STORY else mattering)
