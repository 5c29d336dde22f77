"""Entries as stored bytes: one line of JSON that carries its own SHA-256 and names the hash before it."""

from binascii import hexlify
from collections.abc import Callable
from functools import cache
from hashlib import sha256

import msgspec

from ledger.domain.errors import Damaged, TooNew
from ledger.domain.events import FORMAT
from ledger.entry import Entry, EntryPlaced
from ledger.mechanics.rules.adopting import CampaignCreated

PLAY, CORRECTION = "entry.v1", "correction.v1"

_OPEN, _BETWEEN = b'{"hash":"', b'","entry":'
_HASH = slice(len(_OPEN), len(_OPEN) + 64)
_BODY = slice(_HASH.stop + len(_BETWEEN), -1)
_decode_current = msgspec.json.Decoder(Entry).decode


@cache
def _version_1() -> Callable[[bytes], Entry]:
    """Return the decoder of the first format, which is loaded only for a campaign that has such lines."""
    from ledger.store.version1 import decode

    return decode


class Sealed(msgspec.Struct, frozen=True, gc=False):
    """One stored row. The topic lets corrections be found without reading everything else."""

    number: int
    topic: str
    line: bytes

    @property
    def hash(self) -> str:
        """The entry's SHA-256 in hex, as the line states it."""
        return self.line[_HASH].decode("latin-1")


def topic_of(entry: Entry) -> str:
    """Return the topic under which an entry is stored."""
    return CORRECTION if entry.corrections else PLAY


def _line(body: bytes) -> bytes:
    return b"".join((_OPEN, hexlify(sha256(body).digest()), _BETWEEN, body, b"}"))


def is_whole(line: bytes) -> bool:
    """Return whether a line matches its own hash."""
    return line == _line(line[_BODY])


def seal(entry: Entry) -> Sealed:
    """Return the row that stores an entry."""
    return Sealed(entry.number, topic_of(entry), _line(msgspec.json.encode(entry)))


def unseal(number: int, line: bytes) -> Entry:
    """Return the entry in a line, which must be whole and carry this number. An unknown event is an error."""
    body = line[_BODY]
    if line != _line(body):
        raise Damaged(number, "it does not match its hash")
    try:
        if b'"rules":{' in body:
            from ledger.store.old_rules import upcast_line  # kept off the start-up path

            body = upcast_line(body)
        # From version 2 on, an entry's second key is its format.
        entry = _decode_current(body) if body.find(b',"format":', 0, 32) > 0 else _version_1()(body)
    except (msgspec.MsgspecError, ValueError, RecursionError) as error:
        if "unknown field" in str(error) or (
            str(error).startswith("Invalid value") and ".type`" in str(error)
        ):
            raise TooNew(f"Entry #{number}") from None
        raise Damaged(number, f"it can't be read ({error})") from None
    if entry.format > FORMAT:
        raise TooNew(f"Entry #{number}")
    if entry.number != number:
        raise Damaged(number, f"#{entry.number} stands in its place")
    if number == 1:
        created = entry.events[0] if entry.events else None
        if not isinstance(created, CampaignCreated):
            raise Damaged(1, "it does not create a campaign")
        if created.format > FORMAT:
            raise TooNew("This campaign")
    for correction in entry.corrections:
        earliest = 1 if isinstance(correction, EntryPlaced) else 2
        if not earliest <= correction.entry < number:
            raise Damaged(number, "it corrects an entry that it can't")
    return entry


def fingerprint(number: int, full_hash: str) -> str:
    """Return the short form of a head: its number, and 80 bits of its hash."""
    return f"{number}-{full_hash[:20]}"
