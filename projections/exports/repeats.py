"""Filters for the parts of a page that come again and again, each of which is drawn only once.

Calling a macro for every roll and every piece of a sentence would be much of a long export's time.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from typing import Any

import msgspec
from jinja2 import Environment
from markupsafe import Markup

from projections.entries.account import RollView, TermView
from projections.entries.deeds import Mention
from projections.exports.templates import anchor_of
from projections.story.prose import Prose

_KEPT = 2048


def add_filters(environment: Environment, with_sheets: Iterable[str]) -> None:
    """`with_sheets` are the ids of the characters whose names are links."""
    parts: Any = environment.get_template("parts.html").module
    environment.filters.update(
        result=_remembering(parts.result, RollView),
        reasons=_remembering(parts.reasons, list[TermView]),
        prose=partial(
            _prose,
            {who: anchor_of(who) for who in with_sheets},
            lru_cache(_KEPT, typed=True)(parts.piece),
        ),
    )


def _remembering(macro: Callable[[Any], str], kind: type) -> Callable[[object], str]:
    """For a value that can't be hashed as it is."""

    @lru_cache(_KEPT)
    def drawn(packed: bytes) -> str:
        return macro(msgspec.json.decode(packed, type=kind))

    return lambda value: drawn(msgspec.json.encode(value))


def _prose(
    anchors: dict[str, str],
    draw: Callable[[str, str | None, bool], str],
    pieces: Prose,
    is_a_note: bool = False,
) -> Markup:
    drawn = [
        draw(piece, anchors.get(piece.id) if type(piece) is Mention else None, is_a_note) for piece in pieces
    ]
    return Markup("".join(drawn))
