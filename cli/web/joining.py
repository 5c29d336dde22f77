"""The table's own link: a newcomer gives their name, waits, and is given a seat or makes a character.

A phone is known by a cookie. Until the GM lets it in, it is shown nothing but the campaign's title.
"""

from hashlib import sha256
from typing import NamedTuple
from urllib.parse import urlencode

from msgspec.structs import replace

from cli.web import taps
from cli.web.drawing import Drawn, part, versioned
from cli.web.guards import nothing_here
from cli.web.guests import NAME, Guest
from cli.web.room import SPECTATOR, Room
from cli.web.taps import Values
from ledger import requests
from ledger.domain import ids, names
from ledger.domain.errors import Refusal
from ledger.domain.seats import Seat
from ledger.domain.status import is_dead
from projections.table.forms import Asked, form_for, gone, making

COOKIE = "pbta-guest"
COOKIE_SECONDS = 365 * 24 * 3600
_SHORTEST_KEY = 16  # since the cookie is made from it
_NEW_PC = {"form": ["new-pc"]}


def _digest(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:32]


class Door(NamedTuple):
    """The table's link, as a phone with this `cookie` finds it."""

    room: Room
    cookie: str

    def guest(self) -> Guest | None:
        """Return who they are. One whose PC is gone or dead, or has a new link, is a stranger again."""
        guest = self.room.guests.find(_digest(self.cookie))
        if guest and guest.status == "making":
            guest = self._once_made(guest)
        if not (guest and guest.status == "seated"):
            return guest
        place, state = self.room.place_at(guest.seat), self.room.file.view(SPECTATOR).state()
        return guest if place and place.pc and not is_dead(state, place.pc) else None

    def _once_made(self, guest: Guest) -> Guest:
        """The campaign says whether they have made their PC, so no failure in between can make two."""
        key = _key_of(guest)
        found = self.room.file.campaign.recorder.containing(key.encode(), after=guest.after)
        if entry := next((entry for entry in found if entry.key == key), None):
            paths = (place.path for place in self.room.places() if place.seat.characters == entry.seat)
            guest = replace(guest, status="seated", seat=next(paths, ""))
            self.room.guests.save(guest)
        return guest

    def seat(self) -> str:
        """Return the address of their seat from here, or nothing."""
        guest = self.guest()
        return f"..{guest.seat}" if guest and guest.status == "seated" else ""

    def page(self) -> Drawn:
        """Return their page as it now stands."""
        guest, view = self.guest(), self.room.file.view(SPECTATOR)
        title, status = view.state().title, guest.status if guest else ""
        form = (
            form_for(Asked(view, self._seat_to_come(guest), _NEW_PC))
            if guest and status == "making"
            else None
        )
        onward = self._onward(guest) if guest and status == "seated" else ""
        return versioned(title, part("joining.html", "door", title, guest, NAME, form, onward))

    def _onward(self, guest: Guest) -> str:
        """The address of their seat, where one who has just made a PC goes straight on with the guide."""
        place = self.room.place_at(guest.seat)
        state = self.room.file.view(SPECTATOR).state()
        step = next(making.links(state, place.pc), None) if place and place.pc and guest.after else None
        return f"..{guest.seat}" + (
            f"#{urlencode({'form': 'making', 'who': step.values['who']})}" if step else ""
        )

    def _seat_to_come(self, guest: Guest) -> Seat:
        return Seat((ids.made_in(self.room.file.campaign.recorder.head.number + 1),), guest.name)

    def reply(self, route: str, values: Values, key: str) -> tuple[dict[str, object], str]:
        """Return the reply to what their page has sent, and the cookie that the phone is to keep.

        A stranger's cookie follows from their key, so that a knock that is sent again is the same knock.
        """
        if route not in ("knock", "tap", "withdraw") or len(key) < _SHORTEST_KEY:
            raise nothing_here()
        door = self if self.guest() else Door(self.room, _digest(f"cookie {key}"))
        try:
            guest = door._take(route, values)
        except Refusal as refusal:
            return {"html": part("forms.html", "refusal", refusal.message, refusal.hints, {})}, ""
        onward = door._onward(guest) if guest.status == "seated" else "./"
        return {"done": True, "html": part("joining.html", "onward", onward)}, door.cookie

    def _take(self, route: str, values: Values) -> Guest:
        guest, campaign = self.guest(), self.room.file.campaign
        if route == "knock" and not (guest and guest.status in ("making", "seated")):
            self.room.guests.knock(_digest(self.cookie), "".join(values.get("name", ())).strip())
        elif route == "tap" and guest and guest.status == "making":
            newcomer, filled = guest, {**values, **_NEW_PC}
            campaign.transaction(
                lambda: taps.submit(campaign, self._seat_to_come(newcomer), filled, _key_of(newcomer))
            )
        guest = self.guest()
        if guest is None or (route == "tap" and guest.status != "seated"):
            raise Refusal("not-let-in", "The GM has not let you in.", "Ask to join first.")
        return guest


def _key_of(guest: Guest) -> str:
    return f"joined-{_digest(f'{guest.id} {guest.at}')}"


def answer(room: Room, guest_id: str, verdict: str) -> str:
    """Let a guest make a `new` PC, give them the PC with that id, or say `no`. Return that in words."""
    guest = room.guests.find(guest_id)
    if guest is None or guest.status == "seated":
        raise gone("They are no longer waiting.")
    if verdict == "no":
        room.guests.save(replace(guest, status="refused"))
        return f"{guest.name} is turned away"
    if verdict == "new":
        after = guest.after or room.file.campaign.recorder.head.number
        room.guests.save(replace(guest, status="making", after=after))
        return f"{guest.name} is making a character"
    place = next((place for place in room.places() if place.pc and place.pc.id == verdict), None)
    if not (place and place.pc):
        raise gone("That PC has no seat now.")
    if is_dead(room.file.view(SPECTATOR).state(), place.pc):
        raise Refusal("dead", "{who} is dead.", "Let them make a character instead.", who=place.pc.name)
    if names.fold(str(place.pc.values.get("player", ""))) != names.fold(guest.name):
        # A seat signs its entries with the name on the sheet.
        playing = requests.Set(place.pc.id, "player", guest.name)
        room.file.campaign.submit(playing, seat=room.places()[0].seat, open=True)
    room.guests.save(replace(guest, status="seated", after=0, seat=place.path))
    return f"{guest.name} plays {place.pc.name}"
