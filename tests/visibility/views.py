"""Everything that the players can be shown of a campaign."""

import sqlite3
from contextlib import closing
from pathlib import Path

from cli.web.pages import Pages
from cli.web.room import SPECTATOR, Room
from ledger import Campaign
from projections import read_entries, read_sheets

READERS = [
    "log",
    "rolls",
    "sheet",
    "recap",
    "recap --session 1",
    "gm",
    "goal show",
    "diff 4",
    "status",
    "time",
]
READERS += ["luck --by character", "luck --by move", "sheet party", "rules"]
READERS += [f"list {what}" for what in ("cast", "places", "factions", "threats", "secrets", "prep")]
READERS += ["list clocks", "list goals", "list bonds", "recap --session 1-last"]
READERS += [
    f"query 'select * from {name}'" for name in ("entries", "changes", "sheets", "needs", "modifiers")
]


def seen_by_players(pbta, file, readers=()):
    """By its name, each export, each answer to these commands and the usual ones, and the live view."""
    pbta("export obsidian -o vault --force")
    seen = {path: path.read_bytes() for path in Path("vault").rglob("*.md")}
    for form in ("markdown --mechanics", "markdown --story", "html", "partylog", "csv", "sqlite"):
        pbta(f"export {form} -o out --force")
        if form == "sqlite":
            with closing(sqlite3.connect("out")) as database:
                seen[form] = list(database.iterdump())
        else:
            seen[form] = Path("out").read_bytes()
    for reader in (*READERS, *readers):
        seen[reader] = [pbta.run(f"{reader} --players {flag}") for flag in ("", "--json")]
        assert "pbta failed" not in str(seen[reader]), reader
    room = Room(Path(file), "gm", {"/": SPECTATOR})
    with closing(room.file):
        seen["live view"] = Pages(room).board(room.admit("/"))
    with Campaign.open(file) as campaign:
        seen["python"] = repr(
            (list(read_entries(campaign, players=True)), read_sheets(campaign, players=True))
        )
    return seen
