"""Looking things up in the campaign's memory."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from cli.output import entries, layout
from cli.output.sheets import goal_line
from cli.params import argument, switch
from cli.registry import reads
from cli.table import Answer, Table
from ledger.domain import names
from ledger.domain.state import State
from projections.sheets import listing as lists
from projections.sheets.bonds import bonds
from projections.sheets.clocks import clocks
from projections.sheets.goals import goals
from projections.words import wording

_ENTRIES_SHOWN = 20
_NONE_WITHHELD = {"secrets": "There are no secrets.", "prep": "There is no prep."}


def _rows(found: Sequence[lists.Listed]) -> Iterator[str]:
    def words(one: lists.Listed) -> str:
        was = one.former_names and f"once {names.either(one.former_names, 'and')}"
        facts = wording.joined(
            ", ", one.pronouns, one.player and f"played by {one.player}", was or "", one.status
        )
        return wording.marked(wording.joined(" ", one.about, facts and f"({facts})"), one.secrecy).strip()

    return layout.table((one.name, wording.kind(one.kind), words(one)) for one in found)


@reads("find", "Look", 4)
def find(
    table: Table,
    words: Annotated[list[str], argument("WORDS", "In any order, with or without their accents.")],
    everything: Annotated[
        bool, switch("--all", f"Show more than the last {_ENTRIES_SHOWN} entries.")
    ] = False,
) -> Answer:
    """Search the names, the descriptions and the entries.

    Example: pbta find ogre
    """
    from projections.index import search

    last = None if everything or table.flags.json else _ENTRIES_SHOWN
    found = search.find(table.view, " ".join(words), last)

    def lines() -> Iterator[str]:
        yield from _rows(found.names)
        if found.names and found.entries:
            yield ""
        if earlier := found.total - len(found.entries):
            yield f"{wording.plural(earlier, 'earlier entry', 'earlier entries')}: add --all for those."
        for account in found.entries:
            yield from entries.in_log(account)
        if not (found.names or found.entries):
            yield "Nothing matches."

    return Answer(lambda: {"names": found.names, "entries": [one.data() for one in found.entries]}, lines())


@reads("list", "Look", 5)
def listing(
    table: Table,
    what: Annotated[
        str,
        argument(
            "[WHAT]", "cast (the default), places, factions, threats, clocks, goals, bonds, secrets or prep."
        ),
    ] = "cast",
) -> Answer:
    """List the cast, places, factions, threats, clocks, goals, bonds, secrets or prep.

    Example: pbta list secrets
    """
    also = {"npcs": "cast", "pcs": "cast", "characters": "cast", "fronts": "threats", "hx": "bonds"}
    own = [(name, name) for name in (*lists.GROUPS, *_IN_PLAY, *_NONE_WITHHELD)]
    name = names.match(what, own if names.matches(what, own) else [*own, *also.items()], "list called")
    if name in _IN_PLAY:
        return _IN_PLAY[name](table.view.state(), table.view.known())
    if name in _NONE_WITHHELD:
        accounts = lists.withheld(table.view, prep=name == "prep")
        lines = [line for account in accounts for line in entries.in_log(account)]
        advice = "To let the players see one: pbta reveal NUMBER" if accounts else _NONE_WITHHELD[name]
        return Answer([account.data() for account in accounts], [*lines, advice])
    found = lists.group(table.view, name)
    return Answer(found, _rows(found) if found else ["There are none yet: pbta add --help"])


def _clocks(state: State, known: State | None) -> Answer:
    found = clocks(state, known)
    rows = ((clock.name, clock.kind, wording.marked(clock.text, clock.secrecy)) for clock in found)
    return Answer(found, layout.table(rows) if found else ["There are none yet: pbta add clock NAME"])


def _goals(state: State, known: State | None) -> Answer:
    found = sorted(goals(state, known=known), key=lambda goal: goal.done or goal.dropped)
    rows = ((goal.who, goal_line(goal)) for goal in found)
    return Answer(found, layout.table(rows) if found else ["There are none yet: pbta goal add --help"])


def _bonds(state: State, known: State | None) -> Answer:
    found = bonds(state, known)
    rows = ((bond.who, f"with {bond.subject}", wording.marked(bond.text, bond.secrecy)) for bond in found)
    return Answer(found, layout.table(rows) if found else ["There are none yet."])


_IN_PLAY = {"clocks": _clocks, "goals": _goals, "bonds": _bonds}
