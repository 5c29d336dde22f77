"""The terminal side of `play`: editing, completion, history and the status line."""

import asyncio
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from prompt_toolkit import PromptSession
from prompt_toolkit.application import get_app, run_in_terminal
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory, History, InMemoryHistory
from prompt_toolkit.shortcuts import CompleteStyle

from cli import completion, console
from cli.play import hints
from cli.remedies import word
from cli.render import entries
from cli.table import Table
from ledger.errors import LedgerError
from projections import history

_POLL_SECONDS = 0.3


class _Completer(Completer):
    def __init__(self, table: Table) -> None:
        self.table = table

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        before, _, typed = document.text_before_cursor.rpartition(" ")
        with suppress(LedgerError):
            for found in completion.for_prompt(
                self.table.campaign.view(refresh=False).state(), before, typed
            ):
                yield Completion(console.harmless(word(found) if " " in found else found) + " ", -len(typed))


def _history() -> History:
    """One private file for the user, as it holds secret lines too."""
    folder = Path(os.environ.get("XDG_STATE_HOME") or os.environ.get("LOCALAPPDATA") or "~/.local/state")
    try:
        path = folder.expanduser() / "pbta" / "history"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)
    except (OSError, RuntimeError):
        return InMemoryHistory()
    return _QuietHistory(path)


class _QuietHistory(FileHistory):
    def store_string(self, string: str) -> None:
        with suppress(OSError, UnicodeError):  # a full disk must not cost the line itself
            super().store_string(string)


def news(table: Table, after: int) -> list[str]:
    """What other terminals have recorded since that entry."""
    views = history.log(table.campaign.view(), history.Filter(), after=after)
    return [line for view in views for line in entries.headline(view)][-20:]


def lines_typed(table: Table) -> Iterator[str]:
    campaign = table.campaign
    seen = campaign.view().head

    def toolbar() -> str:
        with suppress(LedgerError):
            return "\n".join(
                map(
                    console.harmless,
                    hints.toolbar(campaign.view(refresh=False).state(), get_app().current_buffer.text),
                )
            )
        return ""

    async def watch() -> None:
        nonlocal seen
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            with suppress(LedgerError):
                if campaign.view().head > seen:
                    lines, seen = ["From elsewhere:", *news(table, seen)], campaign.view(refresh=False).head
                    await run_in_terminal(lambda lines=lines: console.say(lines))  # type: ignore[misc]

    def start_watching() -> None:
        get_app().create_background_task(watch())

    session: PromptSession[str] = PromptSession(
        "pbta> ",
        history=_history(),
        completer=_Completer(table),
        complete_while_typing=False,
        bottom_toolbar=toolbar,
        complete_style=CompleteStyle.READLINE_LIKE,  # done before the next key, however fast it comes
    )
    console.say(
        [f"{campaign.view(refresh=False).state().title}. Type help for the shorthand, or quit to leave."]
    )
    while True:
        try:
            text = session.prompt(pre_run=start_watching)
        except KeyboardInterrupt:
            continue
        except EOFError:
            return
        with suppress(LedgerError):
            if campaign.view().head > seen:
                console.say(["From elsewhere:", *news(table, seen)])
        yield from text.split("\n")
        seen = campaign.view(refresh=False).head
