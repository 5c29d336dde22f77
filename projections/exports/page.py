"""One HTML page that needs nothing else: chronicle, sheets, goals, charts and the roll audit.

The log is read once, for the chronicle. What comes later on the page is gathered on the way.
"""

from collections.abc import Iterator
from functools import lru_cache, partial
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from markupsafe import Markup

from ledger.domain import ids
from ledger.domain.state import Character
from projections.exports import charts, templates
from projections.exports.audit import Audit, Row
from projections.exports.text import printable
from projections.luck import LuckTally, answers
from projections.sheets import listing
from projections.story.chronicle import Beat, Chronicle
from projections.story.highlights import Steps
from projections.story.selection import Selection
from projections.words.prose import Prose
from projections.words.results import OUTCOMES

_AUDIT_IN_MEMORY = 1 << 20  # bytes; a longer one waits in a temporary file
_AUDIT_PIECE = 2048  # characters, to the end of a line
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


class _Gathered:
    """Luck, the charts and the audit. They are whole once the chronicle has been read to its end."""

    def __init__(self, selection: Selection, macros: Any, rows: IO[str]) -> None:
        self._selection = selection
        self.luck = LuckTally(selection.now, selection.filter, "character")
        self.charts = charts.Plotter(selection)
        self._audit = Audit(selection, self._keep_row)
        self._macros = macros
        self._rows = rows

    def steps(self) -> Steps:
        """Yield the story for the chronicle to read, and count each entry as it goes by."""
        for standing, state in self._selection.steps():
            self.charts.see(standing, state)
            self.luck.see(standing)
            self._audit.see(standing)
            yield standing, state

    def _keep_row(self, row: Row) -> None:
        self._rows.write(printable(self._macros.row(row, self._audit.count > _ROWS_AT_FIRST)))

    def audit(self) -> Iterator[Markup]:
        """Yield the audit's rows, some at a time."""
        self._audit.finish()
        self._rows.seek(0)
        while lines := self._rows.readlines(_AUDIT_PIECE):
            yield Markup("".join(lines))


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
    with SpooledTemporaryFile(_AUDIT_IN_MEMORY, "w+", encoding="utf-8", newline="\n") as rows:
        gathered = _Gathered(selection, environment.get_template("audit.html").module, rows)
        stream = environment.get_template("page.html").stream(
            **templates.assets(environment, ["style.css"], ["page.js"]),
            selection=selection,
            title=selection.now.title,
            chapters=Chronicle(selection).chapters(gathered.steps()),
            party=party,
            others=_others(selection, party),
            gathered=gathered,
            note_parts=_note_parts,
            answers=answers,
            outcomes=OUTCOMES,
            plot=(charts.WIDTH, charts.HEIGHT),
            rows_at_first=_ROWS_AT_FIRST,
        )
        stream.enable_buffering(500)
        yield from map(printable, stream)
