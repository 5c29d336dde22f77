"""Those who have come by the table's link, and what the GM has said to each. They are kept with the links."""

from contextlib import suppress
from time import time
from typing import Literal

import msgspec

from cli.web.links import Links
from ledger.domain import limits, names
from ledger.domain.errors import Refusal

WAITING = 12
"""How many may wait at once."""

NAME = 40
_KEPT = 200
_WAIT_SECONDS = 6 * 3600  # after which last week's knock is not shown again
_FILE = "guests"

Status = Literal["waiting", "refused", "making", "seated"]


class Guest(msgspec.Struct, frozen=True):
    """Someone who asked `at` that time. Their `id` follows from what their phone holds, but can't give it.

    One who is making a PC was let in `after` that entry. One who is seated has the path of their `seat`.
    """

    id: str
    name: str
    at: float
    status: Status = "waiting"
    after: int = 0
    seat: str = ""


class _Stored(msgspec.Struct):
    """The guests of one link. A new link starts with none."""

    link: str
    guests: list[Guest]


class Guests:
    """The guests of one table. Only the server writes them."""

    def __init__(self, links: Links) -> None:
        self._links = links

    def all(self) -> list[Guest]:
        """Return them in the order in which they were last dealt with."""
        with suppress(msgspec.DecodeError):
            stored = msgspec.json.decode(self._links.read(_FILE), type=_Stored)
            if stored.link == self._links.table:
                oldest = time() - _WAIT_SECONDS
                return [one for one in stored.guests if one.status != "waiting" or one.at > oldest]
        return []

    def find(self, guest_id: str) -> Guest | None:
        """Return the guest with this id, if there is one."""
        return next((one for one in self.all() if one.id == guest_id), None)

    def knock(self, guest_id: str, typed: str) -> None:
        """Have someone wait under this name, or refuse."""
        if len(typed) > NAME:
            raise limits.too_large("That name is too long", NAME, "characters", "Shorten it.")
        name = names.checked_name(typed, "player")
        if sum(one.status == "waiting" and one.id != guest_id for one in self.all()) >= WAITING:
            raise Refusal("queue-full", "Too many are waiting already.", "Ask again in a moment.")
        self.save(Guest(guest_id, name, time()))

    def save(self, guest: Guest) -> None:
        """Store a guest. Beyond the limit, those who were turned away are forgotten first."""
        others = [one for one in self.all() if one.id != guest.id]
        if len(others) >= _KEPT:
            others.remove(min(others, key=lambda one: one.status != "refused"))
        self._links.write(_FILE, msgspec.json.encode(_Stored(self._links.table, [*others, guest])).decode())
