"""One HTML page that needs nothing else: chronicle, sheets, goals, charts and the roll audit."""

from collections.abc import Iterator
from functools import lru_cache, partial
from typing import Any

from ledger.domain import ids
from ledger.domain.state import Character
from projections.exports import audit, charts, templates
from projections.exports.text import printable
from projections.luck import LuckTally, answers
from projections.sheets import listing
from projections.story.chronicle import Beat, Chronicle
from projections.story.highlights import Steps
from projections.story.selection import Selection
from projections.words.prose import Prose
from projections.words.results import OUTCOMES

_ROWS_AT_FIRST = 100


def _party(selection: Selection) -> list[Character]:
    """The PCs whose sheets are printed: those in play, or the one whose page this is."""
    return [c for c in selection.cast if c.kind == "pc" and (selection.who or not c.retired)]


def _others(selection: Selection, party: list[Character]) -> dict[str, list[Character]]:
    """Every other sheet, by heading. The party's own has none, and comes first."""
    others = [character for character in selection.cast if character.kind != "pc"]
    groups = {
        "": [character for character in others if character.id == ids.PARTY],
        "Retired": [c for c in selection.cast if c.kind == "pc" and c not in party],
    }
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


def _counted(steps: Steps, luck: LuckTally, plotter: charts.Plotter) -> Steps:
    """Luck and the charts follow the chronicle on the page, so they can share its reading of the log."""
    for entry, state in steps:
        luck.see(entry)
        plotter.see(entry, state)
        yield entry, state


def document(selection: Selection) -> Iterator[str]:
    """Yield the text of the page, piece by piece."""
    environment = templates.environment()
    anchors = {character.id: templates.anchor_of(character.id) for character in selection.cast}
    parts: Any = environment.get_template("parts.html").module
    environment.filters.update(
        prose=partial(templates.prose, anchors),
        result=lru_cache(2048)(parts.result),  # the same rolls come again and again, and a macro is slow
        reasons=lru_cache(2048)(parts.reasons),
    )
    party = _party(selection)
    luck, plotter = LuckTally(selection.now, selection.filter, "character"), charts.Plotter(selection)
    stream = environment.get_template("page.html").stream(
        **templates.assets(environment, ["style.css"], ["page.js"]),
        selection=selection,
        title=selection.now.title,
        chapters=Chronicle(selection).chapters(_counted(selection.steps(), luck, plotter)),
        party=party,
        others=_others(selection, party),
        luck_tally=luck,
        plotter=plotter,
        rolls=audit.rows(selection),
        note_parts=_note_parts,
        answers=answers,
        outcomes=OUTCOMES,
        plot=(charts.WIDTH, charts.HEIGHT),
        rows_at_first=_ROWS_AT_FIRST,
    )
    stream.enable_buffering(500)
    yield from map(printable, stream)
