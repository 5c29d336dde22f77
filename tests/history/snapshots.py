"""Making a short game cross many snapshots."""

from ledger import Campaign
from ledger.history import snapshot_store
from ledger.history.aggregate import Aggregate


def snapshot_every(entries, monkeypatch):
    monkeypatch.setattr(snapshot_store, "INTERVAL", entries)
    monkeypatch.setitem(Campaign.snapshotting_intervals, Aggregate, entries)
