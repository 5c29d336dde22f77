"""Many lines at once: the prompt, scripts and the demo."""

from pathlib import Path
from typing import Annotated

from cli import paths
from cli.params import DryRun, argument, option
from cli.registry import ON_LATER_ENTRIES, answers, command
from cli.table import Answer, Table


@command("play", "Start", 3)
def play(table: Table) -> Answer:
    """Open the prompt for a session at the table.

    It takes every command; a shorthand, `bryn fight 3,4 armed`; and plain English, `ila takes 2 harm`.
    Without a terminal it reads lines from standard input.

    Example: pbta play
    """
    from cli.prompt.play.loop import play as loop

    return Answer(None, (), ok=loop(table))


@command("run", "Start", 4, flags=f"secret open force after {ON_LATER_ENTRIES} json")
def run(
    table: Table,
    script: Annotated[
        Path, argument("SCRIPT", "A text file of the lines that `play` takes.", parser=paths.path)
    ],
    dry_run: DryRun = False,
) -> Answer:
    """Play a file of commands, all or nothing.

    With --after, the whole stretch of play goes in at that place in the past.

    Example: pbta run notes.play --dry-run
    """
    from cli.prompt.play.script import run_script

    return run_script(table, script, dry_run=dry_run)


@answers("demo", "Start", 1)
def demo(
    table: Table,
    game: Annotated[
        str, option("--game", "GAME", "fantasy (the default), apocalypse, dungeon-world or lighthouse.")
    ] = "fantasy",
) -> Answer:
    """Play an example campaign, and show its story and sheets.

    It works in a temporary folder. To keep the campaign, name a new file with -c.

    Example: pbta demo --game apocalypse
    """
    from cli.prompt.play.demo import demo as show

    return show(table, game)
