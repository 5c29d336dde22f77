"""An entry as the domain event that eventsourcing saves, and the mapper that stores it as a hashed line."""

from typing import Any

from eventsourcing.persistence import Mapper, StoredEvent
from msgspec import Struct

from ledger.entry import Entry
from ledger.store import codec
from ledger.store.database import STREAM


class EntryRecorded(Struct, frozen=True):
    """One entry in the campaign's stream. Its own events are stored in one row, and so are undone as one."""

    originator_id: str
    originator_version: int
    entry: Entry


class EntryMapper(Mapper[str]):
    """Maps entries to the rows of docs/reference/format.md.

    The library's own mapper imports whatever a stored topic names, which a stranger's file could abuse.
    """

    def to_stored_event(self, domain_event: Any) -> StoredEvent:
        """Return the row for an `EntryRecorded`."""
        row = codec.seal(domain_event.entry)
        return StoredEvent(STREAM, row.number, row.topic, row.line)

    def to_domain_event(self, stored_event: StoredEvent) -> EntryRecorded:
        """Return the entry in a row, checked against its hash and upgraded to the present format."""
        number = stored_event.originator_version
        return EntryRecorded(STREAM, number, codec.unseal(number, stored_event.state))
