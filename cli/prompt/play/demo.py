"""Plays an example campaign through the real engine, and shows what came of it."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import campaigns
from cli.output import entries, layout
from cli.output import sheets as render
from cli.output.remedies import word
from cli.prompt.play.script import run_script
from cli.table import Answer, Flags, Table
from ledger.domain import names
from projections.index import history
from projections.sheets import sheets
from projections.sheets.goals import goals
from projections.sheets.sheet_data import sheet_data

FOLDER = Path(campaigns.__file__).parent


def demo(table: Table, game: str) -> Answer:
    """Play a game's example campaign, and return its story and sheets."""
    game = names.match_id(game, sorted(path.stem for path in FOLDER.glob("*.play")), "example campaign")
    keep = table.chosen if table.chosen and not table.chosen.exists() else None
    with TemporaryDirectory() as folder:
        example = Table(keep or Path(folder, "demo.pbta"))
        example.flags = Flags(json=True)
        example.backs_up = False
        run_script(example, FOLDER / f"{game}.play")
        state = example.state()
        party = [sheet_data(state, character) for character in state.active("pc")]
        data = {"title": state.title, "entries": example.view.head, "sheets": party}
        lines = [*_story(example), *_next_steps(game, state.active("pc")[0].name.lower(), keep)]
        example.close()
    return Answer(data, lines)


def _story(table: Table) -> Iterator[str]:
    state = table.state()
    yield layout.heading(f"{state.title}: an invented campaign, played just now")
    for view in history.log(table.view, history.Filter()):
        if view.kind in ("session-start", "scene"):
            yield ""
        if view.session or view.kind not in ("campaign", "character", "sheet", "item", "change"):
            yield from entries.in_log(view)
    for character in state.active("pc"):
        yield ""
        yield from render.full(sheets.sheet(state, character))
    for goal in goals(state):
        yield ""
        yield from render.goal_tree(goal)


def _next_steps(game: str, who: str, kept: Path | None) -> Iterator[str]:
    file = word(kept or "demo.pbta")
    yield ""
    yield layout.heading("Try next")
    steps = [] if kept else [(f"pbta -c {file} demo --game {game}", "keep this campaign")]
    steps += [
        (f"pbta -c {file} play", "record at the prompt"),
        (f"pbta -c {file} why {word(who)} xp", "trace a number"),
        (f"pbta -c {file} export html -o demo.html", "a page to share"),
        ('pbta new "My Campaign"', "start your own"),
    ]
    yield from layout.table(steps, "  ")
