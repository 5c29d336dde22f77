"""The private link of each seat, and the table's other settings, in the user's state folder.

Each is a small file of its own, so that a running server and `pbta seats` never overwrite one another.
"""

import re
import secrets
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from cli import user_state
from ledger.disk import files
from ledger.domain.errors import StoreError
from ledger.domain.seats import Seat
from ledger.domain.state import Character
from ledger.history.timeline import Timeline

_TOKEN = re.compile(r"[\w-]{22}", re.ASCII)
_ADDRESS, _PROGRAM_ROLLS = "address", "program-rolls"
TABLE = "table"
"""What the link is called by which anyone can ask to join."""


class SeatLink(NamedTuple):
    """A seat, and the way to it. The GM's has no `pc`."""

    pc: Character | None
    seat: Seat
    path: str


def new_path() -> str:
    """Return a path that nobody could guess."""
    return f"/{secrets.token_urlsafe(16)}/"


class Links:
    """The links of one campaign, which is known by its first entry wherever its file is moved."""

    def __init__(self, view: Timeline) -> None:
        try:
            self._folder = user_state.path("seats") / view.log.hash_at(1)[:32]
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except (OSError, RuntimeError) as error:
            advice = "Make that folder writable. Outside Windows, XDG_STATE_HOME can name another."
            template = "There is nowhere to keep the seats' links: {reason}."
            raise StoreError("no-state-folder", template, advice, reason=error) from None
        self._names: dict[str, str] = {}

    def places(self, view: Timeline, author: str = "") -> list[SeatLink]:
        """Return the GM's link, and one for each PC whom the players know to be in play.

        The GM's entries are signed with the `author`, or else with what the game calls its GM.
        """
        own_dice, known = not self.program_rolls, view.for_players.state()
        found = [SeatLink(None, Seat(None, author or known.rules.gm_title), self._path("gm"))]
        for pc in known.active("pc"):
            seat = Seat((pc.id,), str(pc.values.get("player", ""))[:80] or pc.name, own_dice)
            found.append(SeatLink(pc, seat, self._path(self._name(view, pc))))
        return found

    def reset(self, view: Timeline, pc: Character | None) -> None:
        """Give a PC's seat, or else the GM's, a new link."""
        self._renew(self._name(view, pc) if pc else "gm")

    @property
    def table(self) -> str:
        """Return the path by which anyone can ask to join."""
        return self._path(TABLE)

    def reset_table(self) -> None:
        """Give the table a new link. Those who have seats keep them."""
        self._renew(TABLE)

    @property
    def program_rolls(self) -> bool:
        """Say whether players must let the program roll."""
        return self.read(_PROGRAM_ROLLS) == "yes"

    @program_rolls.setter
    def program_rolls(self, is_required: bool) -> None:
        """Store whether players must let the program roll."""
        self.write(_PROGRAM_ROLLS, "yes" if is_required else "no")

    @property
    def address(self) -> str:
        """Return where the server was last started, or nothing."""
        return self.read(_ADDRESS)

    @address.setter
    def address(self, address: str) -> None:
        """Store where the server has been started."""
        self.write(_ADDRESS, address)

    def _name(self, view: Timeline, pc: Character) -> str:
        """By the entry that added them, since in a diverged copy the same number may be another's."""
        if pc.id not in self._names:
            self._names[pc.id] = f"pc-{view.log.hash_at(pc.entry)[:16]}-{pc.id.removeprefix('@')}"
        return self._names[pc.id]

    def _path(self, name: str) -> str:
        if not _TOKEN.fullmatch(token := self.read(name)):
            self._renew(name)
            token = self.read(name)
        return f"/{token}/"

    def _renew(self, name: str) -> None:
        self.write(name, secrets.token_urlsafe(16))

    def read(self, name: str) -> str:
        """Return what is kept under a name, or nothing."""
        with suppress(FileNotFoundError):
            return Path(self._folder, name).read_text("utf-8", errors="replace").strip()
        return ""

    def write(self, name: str, text: str) -> None:
        """Keep a text under a name, for this user's eyes alone."""
        with files.building(self._folder / name, overwrite=True) as scratch:
            scratch.chmod(0o600)
            scratch.write_text(text, "utf-8")
