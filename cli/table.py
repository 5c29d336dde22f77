"""What every command is handed: the campaign at this table, and the flags that all commands share."""

import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from getpass import getuser
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from cli.output import console, remedies
from ledger.application import Campaign
from ledger.disk import windows
from ledger.domain import limits, targets
from ledger.domain.errors import StoreError
from ledger.domain.seats import GM, Seat
from ledger.domain.state import State
from ledger.history.timeline import Timeline
from ledger.store.log import Log

if TYPE_CHECKING:
    from cli.prompt.doubts.questions import Meaning
    from projections.table import answer as answers

SUFFIX = ".pbta"


def stem_for(title: str) -> str:
    """Return the start of a file's name for a campaign, which is safe on any system."""
    words = "".join(c if c.isalnum() else " " for c in title.lower().replace("'", "")).split()
    if not words or windows.is_a_device("-".join(words)):  # on any system, since the file may travel
        words.append("campaign")
    return "-".join(words)[:60]


class Answer(NamedTuple):
    """A command's result: `data` for `--json` and `lines` for people, either perhaps lazy.

    A failed check is not `ok`.
    """

    data: Any
    lines: Iterable[str]
    ok: bool = True


class Flags(NamedTuple):
    """The values of the flags that several commands share."""

    json: bool = False
    secret: bool = False
    open: bool = False
    force: bool = False
    players: bool = False
    cascade: bool = False
    after: str | None = None
    reader: str | None = None
    sure: bool = False
    replay: bool = False
    thrown: Sequence[str] | None = None
    dry_run: bool = False


Chooser = Callable[[str, Sequence[str]], int]
"""Puts a question and its answers to whoever is at the prompt, and gives the index of the one chosen."""


def _storable(name: str) -> str:
    return name.encode(errors="replace").decode()[: limits.NAME]


class Table:
    """The campaign that commands work on, who sends them, and under which flags."""

    def __init__(self, path: Path | None = None, *, scripted: bool = False, quiet: bool = False) -> None:
        self.chosen = path
        self.program = remedies.PROGRAM  # how a hint's command starts, to reach this campaign
        self.flags = Flags()
        self.scripted = scripted  # in a script nobody can be asked, and nothing is stored until the end
        self.quiet = quiet  # in a long script nobody reads the answers
        self.backs_up = True  # a campaign that a script begins; the demo's is not worth it
        self.folder = Path()  # where the files that a command names are looked for
        self.words: Sequence[str] = ()  # the command as a shell gave it
        self.choose: Chooser | None = None
        self.describe: Callable[[Sequence[Meaning]], list[str]] | None = None  # where commands won't do
        self.seat = GM
        self.key = ""  # for the next entry, so that it is recorded only once
        self.answers: dict[int, answers.Answer] = {}  # to each entry that a browser's line has recorded
        self.finishing = ExitStack()
        self._campaign: Campaign | None = None

    @classmethod
    def seated(cls, campaign: Campaign, seat: Seat, key: str = "") -> "Table":
        """Return a table for one request from a browser, at a campaign that stays open."""
        table = cls(campaign.path, scripted=True)
        table._campaign = campaign
        table.seat = seat
        table.key = key
        return table

    @property
    def author(self) -> str:
        """Return the name to store in each entry."""
        try:
            return self.given_author or _storable(getuser())
        except (KeyError, OSError, ImportError):  # a user without a name, as in some containers
            return ""

    @property
    def given_author(self) -> str:
        """Return the author that the user has named, or nothing."""
        return _storable(os.environ.get("PBTA_AUTHOR", ""))

    @property
    def can_ask(self) -> bool:
        """Say whether someone is at a terminal to answer a question."""
        return console.is_interactive() and not self.scripted and not self.flags.json

    @property
    def can_offer_a_session(self) -> bool:
        """Say whether the GM is there to be asked, and is recording the present."""
        return self.seat.is_gm and not self.flags.after and (self.can_ask or self.choose is not None)

    @property
    def path(self) -> Path:
        """Return the campaign's file: the one chosen, or the only one in this folder."""
        if self.chosen:
            return self.chosen
        found = sorted(path for path in Path().glob(f"*{SUFFIX}") if not path.name.startswith("."))
        if not found:
            raise StoreError(
                "no-campaign",
                "There is no campaign in this folder.",
                "Start one: pbta new TITLE --game fantasy",
                "Or name one: pbta -c FILE …",
            )
        if len(found) > 1:
            raise StoreError(
                "several-campaigns",
                "This folder has several campaigns: {files}.",
                "Choose one with pbta -c FILE …, or set PBTA_CAMPAIGN.",
                files=", ".join(map(str, found)),
            )
        return found[0]

    def path_for(self, title: str) -> Path:
        """Return where a new campaign goes: the file chosen, or one named after the title."""
        return self.chosen or Path(stem_for(title) + SUFFIX)

    @property
    def campaign(self) -> Campaign:
        """Return the campaign, opening it on first use."""
        if self._campaign is None:
            self._campaign = Campaign.open(self.path, author=self.author, progress=console.progress)
        return self._campaign

    def begin(self, path: Path) -> Campaign:
        """Return an empty campaign, whose file appears only once `finishing` is left without an error."""
        log = self.finishing.enter_context(Log.creating(path))
        self._campaign = Campaign(log, author=self.author, backs_up=self.backs_up)
        return self._campaign

    @property
    def view(self) -> Timeline:
        """Return the history as this seat, or the reader named by the flags, may see it."""
        if self.seat.characters is not None:
            return self.campaign.view(players=True, reader=self.seat.characters)
        if not self.flags.reader:
            return self.campaign.view(players=self.flags.players)
        reader = targets.pcs_of(self.campaign.view(players=True).state(), self.flags.reader)
        return self.campaign.view(players=True, reader=tuple(pc.id for pc in reader))

    def moment(self, typed: str | None) -> int | None:
        """Return the number of an entry, or of the last of session 2 for `s2`. None is now."""
        if not typed:
            return None
        view = self.view
        session = view.session_named(typed)
        if session is None:
            return view.find(typed)
        return view.state().last_of(session) or view.head

    def state(self, at: str | None = None) -> State:
        """Return the state in this table's view, now or as it stood at an entry."""
        return self.view.as_it_stood(self.moment(at))

    def known(self, at: str | None = None) -> State | None:
        """Return the players' state, by which the GM's secrets are marked."""
        return self.view.known(self.moment(at))

    def close(self) -> None:
        """Close the campaign, if it was opened."""
        if self._campaign:
            self._campaign.close()
            self._campaign = None
