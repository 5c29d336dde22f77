"""The `play` loop: a line in, an answer out, and nothing ends it but the user."""

import sys
from collections.abc import Iterator

import typer

from cli import app, console, remedies
from cli.play.shorthand import expand
from cli.play.words import tidy
from cli.table import Flags, Table
from ledger import limits
from ledger.errors import LedgerError, Refusal

HELP = """\
Put the character first:
  bryn fight 3,4 armed       a move, its dice, any modifiers, picks or target
  bryn observe 8 +1          the sum alone, and a bonus; with no dice, pbta rolls
  1   or   blow defend       settle the open choice; `pick` reads it out
  ila help last steady       help the roll just made, marking Steady
  bryn +2 wealth             gain; `bryn -1 supplies` spends
  ila scared                 mark; `ila -scared` clears
  ogre hit ila 1,2,3         a blow
  ila harm grip wounded      take it, soaking 1 and marking a box
  bryn                       the sheet
  note it's dark             no quotes needed, nor for scene
Every command works too: undo, fix, log, rules fight… `commands` lists them.
Tab completes. Ctrl-C clears the line. Ctrl-D or `quit` leaves."""

_QUIT = ("quit", "exit")


def play(table: Table) -> bool:
    """Says whether all went well, which matters only to a caller that pipes lines in."""
    table.chosen = table.campaign.path
    interactive = console.is_interactive()
    if interactive:
        from cli.play.prompt import lines_typed

        lines = lines_typed(table)
    else:
        lines = _lines_piped()
    ok = True
    for line in lines:
        if line.strip().lower() in _QUIT:
            break
        ok = answer_line(table, line) and ok
    table.flags = Flags()
    return ok or interactive


def _lines_piped() -> Iterator[str]:
    if hasattr(sys.stdin, "reconfigure"):
        sys.stdin.reconfigure(errors="surrogateescape")
    while sys.stdin and (line := sys.stdin.readline(limits.LINE + 2)):
        rest = line
        while rest and not rest.endswith("\n"):  # the tail of an over-long line is no line of its own
            rest = sys.stdin.readline(limits.LINE)
        yield line


def answer_line(table: Table, line: str) -> bool:
    console.restart_progress()
    table.flags = Flags()
    try:
        line = tidy(line)
        if line.lower() in ("help", "?", "commands", "--help"):
            listing = app.root(completion=False)
            text = (
                HELP
                if line.lower() in ("help", "?")
                else listing.get_help(typer.Context(listing, info_name="pbta"))
            )
            console.say(text.split("\n"))
        elif words := line and expand(line, table.view.state()):
            if words[0] == "play":
                raise Refusal(
                    "at-the-prompt", "This is the prompt already.", "Type help to see what it takes."
                )
            app.show(table, app.dispatch(table, words))
        return True
    except LedgerError as error:
        console.complain(*remedies.lines(error))
    except typer.TyperException as error:
        console.complain(*app.usage_error(error))
    except (KeyboardInterrupt, EOFError, typer.Abort):
        console.complain("Stopped.", "Check whether it was recorded: log -n 1")
    except BrokenPipeError:
        raise
    except Exception as error:  # a fault of ours must not end the session at the table
        console.complain(
            f"pbta failed on that line ({error!r}).", "The campaign is safe. Please report this."
        )
    return False
