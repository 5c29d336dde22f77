"""Choosing the beats of a chapter that a shorter telling keeps."""

from collections.abc import Sequence
from itertools import pairwise

from ledger.domain.state import State
from ledger.mechanics.harm.events import BlowStruck
from ledger.mechanics.moves.events import MoveMade
from ledger.mechanics.sheets.events import Used
from projections.story.chronicle import Beat

_UNFORGETTABLE = ("dead", "reached", "runs-out")


def for_a_recap(state: State, beats: Sequence[Beat]) -> list[Beat]:
    """Return the beats that matter, with the roll that a note answers, and any that this one helped."""
    leads = [beat.view for beat, following in pairwise(beats) if _leads_to(beat, following)]
    needed = {number for view in leads for number in (view.entry, view.on)}
    return [beat for beat in beats if beat.view.entry in needed or _matters(state, beat)]


def for_the_story(state: State, beats: Sequence[Beat]) -> list[Beat]:
    """Return the scenes, the notes and the turning points."""
    return [beat for beat in beats if _matters(state, beat)]


def shortened(beats: Sequence[Beat], room: int) -> list[Beat]:
    """Return so many of the weightiest beats, in their order, each under the title of its scene."""
    told = [index for index, beat in enumerate(beats) if beat.kind != "scene"]
    if len(told) <= room:
        return list(beats)
    notes = [index for index in told if beats[index].kind == "note"]

    def weight(index: int) -> tuple[bool, bool, bool, int]:
        """A long note is likelier than a short one to make sense by itself."""
        beat = beats[index]
        is_unforgettable = beat.is_revealed or any(turn.kind in _UNFORGETTABLE for turn in beat.turns)
        opens_or_closes = index in (*notes[:1], *notes[-1:])
        return is_unforgettable, opens_or_closes, beat.kind == "note", len("".join(beat.prose))

    kept = set(sorted(told, key=weight, reverse=True)[:room])
    chosen = [beat for index, beat in enumerate(beats) if index in kept or beat.kind == "scene"]
    following = [*(beat.kind for beat in chosen[1:]), "scene"]
    return [beat for beat, kind in zip(chosen, following, strict=True) if (beat.kind, kind) != ("scene",) * 2]


def _leads_to(beat: Beat, note: Beat) -> bool:
    """A note is often the answer to a question or the result of a roll, and makes no sense without it."""
    if beat.kind != "play" or note.kind != "note" or note.is_revealed or note.view.who or note.view.target:
        return False
    return any(isinstance(deed.event, MoveMade | BlowStruck | Used) for deed in beat.deeds)


def _matters(state: State, beat: Beat) -> bool:
    if beat.kind == "scene":
        return bool(beat.view.text)
    is_a_turn = any(turn.is_news for turn in beat.turns) or any(deed.matters(state) for deed in beat.deeds)
    return bool(beat.prose) and bool(beat.kind == "note" or beat.is_revealed or is_a_turn)
