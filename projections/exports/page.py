"""One HTML page that needs nothing else: chronicle, sheets, goals, charts and the roll audit."""

from collections.abc import Iterator
from functools import cache, lru_cache, partial
from typing import Any

from jinja2 import Environment

from ledger.domain import world
from ledger.domain.state import Character
from projections.exports import audit, chapters, charts, templates
from projections.exports.cast_index import CastIndex
from projections.exports.text import printable
from projections.luck import LuckTally, answers
from projections.sheets import listing
from projections.story.beats import Beat
from projections.story.chronicle import Chapter, Chronicle
from projections.story.selection import Selection
from projections.words.prose import Prose
from projections.words.results import OUTCOMES

_ROWS_AT_FIRST = 100


def _party(selection: Selection) -> list[Character]:
    """The sheets that are printed: the PCs in play and the party's own, or the one whose page this is."""
    return [c for c in selection.cast if c.kind in ("pc", world.PARTY) and (selection.who or not c.retired)]


def _others(selection: Selection, party: list[Character]) -> dict[str, list[Character]]:
    """Every other sheet, by heading."""
    others = [character for character in selection.cast if character.kind != "pc"]
    groups = {"Retired": [c for c in selection.cast if c.kind == "pc" and c not in party]}
    for name, belongs in listing.GROUPS.items():
        groups[name.title()] = [character for character in others if belongs(character.kind)]
    return {title: members for title, members in groups.items() if members}


def _note_parts(note: Beat) -> tuple[Prose, str, Prose]:
    """Any opening such as "About Bryn: "; the first line's indent, which the chronicle drops; the text."""
    text, pieces = note.view.text, note.prose
    indent = text[: len(text) - len(text.lstrip())].rpartition("\n")[2]
    if "".join(pieces) == text.strip():
        return [], indent, pieces
    start = pieces.index(": ") + 1
    return pieces[:start], "", pieces[start:]


@cache
def _environment() -> Environment:
    environment = templates.environment()
    parts: Any = environment.get_template("parts.html").module
    environment.filters.update(
        result=lru_cache(2048)(parts.result),  # the same rolls come again and again, and a macro is slow
        reasons=lru_cache(2048)(parts.reasons),
    )
    return environment


def _chapter_id(chapter: Chapter) -> str:
    return f"{'session' if chapter.is_session else 'interlude'}-{chapter.number}"


def _chapters(selection: Selection) -> Iterator[chapters.Written]:
    @cache
    def anchor_of(who: str) -> str | None:
        is_on_the_page = not selection.only_story and selection.has_a_sheet_for(who)
        return templates.anchor_of(who) if is_on_the_page else None

    draw = partial(
        _environment().get_template("chapter.html").render,
        prose=partial(templates.prose, anchor_of),
        note_parts=_note_parts,
        only_story=selection.only_story,
    )
    for chapter, beats in Chronicle(selection).chapters():
        yield chapter, draw(chapter=chapter, anchor=_chapter_id(chapter), beats=beats)


def _counted(
    selection: Selection, index: CastIndex, luck: LuckTally, plotter: charts.Plotter
) -> Iterator[chapters.Written]:
    """The index, luck and the charts follow the chronicle, so they can share its reading of the log."""
    for part in chapters.parts(selection, _chapters, counts=True):
        index.add(part.sightings)
        luck.add(part.dice)
        plotter.add(part.points)
        yield from part.chapters


def document(selection: Selection) -> Iterator[str]:
    """Yield the text of the page, piece by piece."""
    environment, party, index = _environment(), _party(selection), CastIndex(selection)
    luck, plotter = LuckTally(selection.now, selection.filter, "character"), charts.Plotter(selection)
    stream = environment.get_template("page.html").stream(
        **templates.assets(environment, ["style.css"], [] if selection.only_story else ["page.js"]),
        selection=selection,
        title=selection.now.title,
        chapters=_counted(selection, index, luck, plotter),
        cast_index=index,
        chapter_id=_chapter_id,
        party=party,
        others=_others(selection, party),
        luck_tally=luck,
        plotter=plotter,
        rolls=audit.rows(selection),
        answers=answers,
        outcomes=OUTCOMES,
        plot=(charts.WIDTH, charts.HEIGHT),
        rows_at_first=_ROWS_AT_FIRST,
    )
    stream.enable_buffering(100)
    yield from map(printable, stream)
