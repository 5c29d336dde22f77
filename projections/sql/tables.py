"""The campaign as tidy tables: what `query` reads and the SQLite export holds. See docs/query.md."""

from collections.abc import Callable, Container, Iterator
from typing import Any, NamedTuple

from ledger.batches import drawn_ahead
from ledger.domain import fields, ids
from ledger.mechanics.moves.events import MoveMade
from ledger.mechanics.story.sessions import HoldsEnded
from projections.entries.account import Account
from projections.entries.narrator import Narrator, Retelling
from projections.index import history
from projections.sheets.goals import NeedView
from projections.sql import audit
from projections.sql.changes import changes
from projections.story.scope import Scope

Rows = Iterator[tuple[str, tuple[Any, ...]]]
"""Each row comes with the name of its table, so that one pass over the log can fill several."""


class Tidy(NamedTuple):
    """`rows` is told which tables are wanted."""

    rows: Callable[[Scope, Container[str]], Rows]
    columns: dict[str, type]


LINKS = {
    "entry": ("entries", "entry"),
    "session": ("sessions", "session"),
    "who_id": ("characters", "id"),
    "goal": ("goals", "goal"),
}
"""A column with one of these names is a foreign key, except in the table that it points to."""

SEARCHED = ("summary", "text", "details")
"""The columns of `entries` in the full-text index."""


class _Keys:
    """Foreign keys. One that would point at something undone, hidden or left out is null."""

    def __init__(self, scope: Scope) -> None:
        self.session = {session.number: session.number for session in scope.sessions}.get
        self.who = {c.id: ids.serial(c.id) for c in scope.now.all_ever()}.get


def _sessions(scope: Scope, wanted: Container[str]) -> Rows:
    for s in scope.sessions:
        yield "sessions", (s.number, s.date, s.title or None, s.start, s.end or None)


def _characters(scope: Scope, wanted: Container[str]) -> Rows:
    for c in scope.now.all_ever():
        words = (c.values.get(name) or None for name in ("about", "pronouns", "player"))
        yield "characters", (ids.serial(c.id), c.name, c.kind, c.playbook or None, c.retired, *words)


def _sheets(scope: Scope, wanted: Container[str]) -> Rows:
    state = scope.state
    for c in scope.cast:
        for name in fields.every(state, c):
            number, text = _split(fields.value(state, c, name))
            yield "sheets", (None, c.name, ids.serial(c.id), fields.typed_id(state, name), number, text)


def _split(value: int | str) -> tuple[int | None, str | None]:
    return (value, None) if isinstance(value, int) else (None, value)


def _goals(scope: Scope, wanted: Container[str]) -> Rows:
    for key, g in scope.goals.items():
        who, number = ids.serial(scope.state.goals[key].who), int(g.number)
        yield "goals", (number, g.text, g.who, who, g.done, g.dropped, g.any, g.invested, g.xp, g.progress)
        yield from _needs(number, g)


def _needs(goal: int, parent: NeedView) -> Rows:
    for need in parent.needs:
        yield "needs", (need.number, goal, parent.number, need.text, need.done, need.any)
        yield from _needs(goal, need)


def _story(scope: Scope, wanted: Container[str]) -> Rows:
    """The entries, whom they mention, and their rolls."""
    narrator, keys = Retelling(scope.timeline, marks_secrets=False), _Keys(scope)
    audited: list[audit.Row] = []
    rolls = audit.Audit(scope, narrator, audited.append)
    for place, standing in enumerate(drawn_ahead(scope.timeline.story()), 1):
        if scope.in_session(scope.now.session_number(standing.number)):
            # A scene or a session's end names nobody, yet may end anyone's holds.
            if "entries" in wanted and (scope.concerns(standing) or standing.first(HoldsEnded)):
                yield "entries", _entry(keys, narrator.account(standing), place)
            if "mentions" in wanted and not standing.undone_by:
                for who in narrator.named_in(standing):
                    if scope.who in ("", who):
                        yield "mentions", (None, standing.number, scope.now.name(who), keys.who(who))
        if "rolls" in wanted or "modifiers" in wanted:
            rolls.see(standing)
        while audited:
            yield from _roll(keys, audited.pop(0).view)
    rolls.finish()
    for row in audited:
        yield from _roll(keys, row.view)


def _entry(keys: _Keys, v: Account, place: int) -> tuple[Any, ...]:
    details = "; ".join((*v.picked, *map(str, v.details), *(step.text for step in v.revisions if step.parts)))
    return (
        v.entry, keys.session(v.session), v.date, v.at, v.author or None, v.kind, v.who or None,
        v.target or None, v.summary, v.text or None, details or None, v.on or None, v.undone,
        bool(v.changed_by), v.secret, place, v.after or None, v.prep,
    )  # fmt: skip


def _roll(keys: _Keys, v: Account) -> Rows:
    roll, roller = v.roll, next(deed.who.id for deed in v.deeds if isinstance(deed.event, MoveMade))
    assert roll
    first, second, *_ = (*roll.dice, None, None)
    yield "rolls", (
        v.entry, keys.session(v.session), v.date, v.who, keys.who(roller), v.move, v.move_name,
        v.target or None, first, second, roll.sum, roll.modifier, roll.total, roll.band, roll.source,
        v.undone, bool(v.changed_by), v.rerolls or None, v.secret, roll.expression,
        " ".join(map(str, roll.dice)) or None,
    )  # fmt: skip
    for term in roll.modifiers:
        yield "modifiers", (None, v.entry, term.amount, term.reason, term.by or None)


def _changes(scope: Scope, wanted: Container[str]) -> Rows:
    keys, state, lookup = _Keys(scope), scope.now, Narrator(scope.timeline)
    for standing, event, who, name, before, after in changes(scope.timeline):
        session = state.session_number(standing.number)
        if scope.in_session(session) and scope.who in ("", who):
            amount = after - before if isinstance(after, int) and isinstance(before, int) else None
            (deed,) = lookup.deeds([event])
            yield "changes", (
                None, standing.number, keys.session(session), state.name(who), keys.who(who),
                fields.typed_id(state, name), history.event_name(event), amount, *_split(after),
                deed.why or None, event.secret,
            )  # fmt: skip


def _columns(listed: str) -> dict[str, type]:
    """A `#` marks an integer; the rest are text."""
    return {name.rstrip("#"): int if name.endswith("#") else str for name in listed.split()}


TABLES = {
    name: Tidy(rows, _columns(listed))
    for name, rows, listed in (
        ("sessions", _sessions, "session# date title first_entry# last_entry#"),
        ("characters", _characters, "id# name kind playbook retired# about pronouns player"),
        (
            "entries",
            _story,
            "entry# session# date at author kind who target summary text details refers_to# undone# "
            "corrected# secret# place# after# prep#",
        ),
        (
            "rolls",
            _story,
            "entry# session# date who who_id# move move_name target die1# die2# dice# modifier# total# band "
            "source undone# corrected# rerolls# secret# expression faces",
        ),
        ("modifiers", _story, "id# entry# amount# reason helper"),
        (
            "changes",
            _changes,
            "id# entry# session# who who_id# field event amount# value# text reason secret#",
        ),
        ("mentions", _story, "id# entry# who who_id#"),
        ("sheets", _sheets, "id# who who_id# field value# text"),
        ("goals", _goals, "goal# title who who_id# done# dropped# any_one# invested# xp# progress#"),
        ("needs", _goals, "need goal# parent text done# any_one#"),
    )
}
"""The first column of each is its primary key."""
