"""Filling the public tables: those about entries from the index, and the rest from the state."""

import json
import sqlite3
from collections.abc import Collection, Iterator
from typing import Protocol

from ledger.domain import fields, ids
from ledger.domain.state import Character, Session, State
from ledger.history.timeline import Timeline
from projections.index import reading, rows, schema
from projections.index.history import Filter
from projections.index.schema import TABLES, Row
from projections.sheets.goals import GoalView, NeedView

_LABELLED = "entry IN (SELECT rowid FROM search_fts({}))"
_THEIRS = {
    # A scene or a session's end names nobody, yet may end anyone's holds.
    "entries": _LABELLED.format(":concerning || ' OR ' || :ending_holds"),
    "rolls": _LABELLED.format(":rolling"),
    "modifiers": _LABELLED.format(":rolling"),
    "changes": "who_id = :who",
    "mentions": "who_id = :who",
}
"""The tables that are copied from the index, each with the test for one character's rows."""


class Covered(Protocol):
    """The part of a campaign that the tables cover, as `story.selection.Selection` gives it."""

    timeline: Timeline
    filter: Filter

    @property
    def sessions(self) -> list[Session]:
        """Return the chosen sessions."""

    @property
    def state(self) -> State:
        """Return the sheets as the last chosen session left them."""

    @property
    def cast(self) -> list[Character]:
        """Return the chosen sheets, in the order shown."""

    @property
    def goals(self) -> dict[str, GoalView]:
        """Return the chosen goals, by id."""


def fill(connection: sqlite3.Connection, address: str, selection: Covered, wanted: Collection[str]) -> None:
    """Create the tables in the empty database at `address`, and fill those wanted.

    Only present rows are copied, so nothing that the index once held can be found there.
    """
    schema.lay_out_tables(connection)
    for source in dict.fromkeys(_FROM_THE_STATE[name] for name in wanted if name in _FROM_THE_STATE):
        schema.insert(connection, source(selection))
    connection.commit()
    if copied := [name for name in _THEIRS if name in wanted]:
        with reading.index_of(selection.timeline) as index:
            index.execute("ATTACH ? AS public", (address,))
            index.executescript("PRAGMA public.journal_mode=MEMORY; PRAGMA public.synchronous=OFF")
            for name in copied:
                _copy(index, name, selection.filter)
            rerolls = reading.rerolls(index) if "rolls" in wanted else {}
            index.commit()
        connection.executemany("UPDATE rolls SET rerolls=?2 WHERE entry=?1", rerolls.items())
        if not selection.timeline.state().party():  # its sheet is blank, and so not among the characters
            for name in (name for name in copied if "who_id" in TABLES[name]):
                connection.execute(f"UPDATE {name} SET who_id=NULL WHERE who_id=?", (ids.serial(ids.PARTY),))
    if "entries_fts" in wanted:
        schema.add_full_text(connection)
    connection.commit()


def _copy(index: sqlite3.Connection, name: str, only: Filter) -> None:
    """An `id` is given afresh: in the story's order, or for a modifier in the order of the rolls."""
    columns = ", ".join(f"own.[{column}]" if column != "id" else "NULL" for column in TABLES[name])
    order = "entry" if "id" not in TABLES[name] else "entry, id" if name == "modifiers" else "root, rank, id"
    index.execute(
        f"""
        INSERT INTO public.{name} SELECT {columns} FROM main.{name} AS own JOIN story USING (entry)
        WHERE (:sessions = '[]' OR story.session IN (SELECT value FROM json_each(:sessions)))
        AND (:who = '' OR {_THEIRS[name]}) ORDER BY {order}
        """,
        {
            "who": only.who and ids.serial(only.who),
            "concerning": rows.labelled([f"who:{only.who}"]),
            "ending_holds": rows.labelled(["kind:holds-ended"]),
            "rolling": rows.labelled([f"roller:{only.who}"]),
            "sessions": json.dumps(list(only.sessions)),
        },
    )


def _sessions(selection: Covered) -> Iterator[Row]:
    for s in selection.sessions:
        yield "sessions", (s.number, s.date, s.title or None, s.start, s.end or None)


def _characters(selection: Covered) -> Iterator[Row]:
    for c in selection.timeline.state().all_ever():
        words = (c.values.get(name) or None for name in ("about", "pronouns", "player"))
        yield "characters", (ids.serial(c.id), c.name, c.kind, c.playbook or None, c.retired, *words)


def _sheets(selection: Covered) -> Iterator[Row]:
    state = selection.state
    for c in selection.cast:
        for name in fields.every(state, c):
            number, text = schema.split(fields.value(state, c, name))
            yield "sheets", (None, c.name, ids.serial(c.id), fields.typed_id(state, name), number, text)


def _goals(selection: Covered) -> Iterator[Row]:
    for key, g in selection.goals.items():
        who, number = ids.serial(selection.state.goals[key].who), int(g.number)
        yield "goals", (number, g.text, g.who, who, g.done, g.dropped, g.any, g.invested, g.xp, g.progress)
        yield from _needs(number, g)


def _needs(goal: int, parent: NeedView) -> Iterator[Row]:
    for need in parent.needs:
        yield "needs", (need.number, goal, parent.number, need.text, need.done, need.any)
        yield from _needs(goal, need)


_FROM_THE_STATE = {
    "sessions": _sessions,
    "characters": _characters,
    "sheets": _sheets,
    "goals": _goals,
    "needs": _goals,
}
