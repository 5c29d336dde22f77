"""A campaign answers through eventsourcing's own interfaces, with corrections taken into account."""

import gc
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from ledger import Campaign
from ledger.history.aggregate import CAMPAIGN, PLAYERS, PROJECTORS
from ledger.history.snapshot_store import INTERVAL, spaced_back_from
from ledger.requests import Add, Change, Note, StartSession, Undo

FILE = Path("vale.pbta")


@pytest.fixture
def campaign():
    """Bryn starts with 5, gains 2 in #4 and, in secret, 10 in #5."""
    with Campaign.create(FILE, "Vale") as opened:
        opened.submit(Add("pc", "Bryn", {"wealth": 5}))
        opened.submit(StartSession())
        opened.submit(Change("gain", "Bryn", "wealth", 2))
        opened.submit(Change("gain", "Bryn", "wealth", 10), secret=True)
        yield opened


def wealth(campaign, aggregate_id=CAMPAIGN, version=None):
    aggregate = campaign.repository.get(
        aggregate_id, version=version, projector_func=PROJECTORS[aggregate_id]
    )
    assert (aggregate.id, aggregate.version) == (aggregate_id, version or campaign.view().head)
    return aggregate.state.find("Bryn").values["wealth"]


def sql(statement):
    with closing(sqlite3.connect(FILE)) as connection, connection:
        return connection.execute(statement).fetchall()


def stored_snapshots():
    return [n for (n,) in sql("SELECT originator_version FROM stored_snapshots WHERE originator_id='gm'")]


def write_notes(campaign, *, upto):
    count = upto - campaign.view().head
    campaign.transaction(lambda: [campaign.submit(Note("Rain")) for _ in range(count)])


def test_the_repository_gives_each_view_at_any_version(campaign):
    assert (wealth(campaign), wealth(campaign, PLAYERS)) == (17, 7)
    campaign.submit(Undo(4))
    assert (wealth(campaign), wealth(campaign, PLAYERS)) == (15, 5)
    assert [wealth(campaign, version=version) for version in (3, 4, 5, 6)] == [5, 7, 17, 15]


def test_a_cached_aggregate_gives_way_to_another_programs_correction(campaign):
    assert wealth(campaign) == 17
    with Campaign.open(FILE) as other:
        other.submit(Undo(4))
    campaign.view()
    assert wealth(campaign) == 15


def test_an_aggregate_is_not_changed_by_later_entries(campaign):
    held = campaign.repository.get(PLAYERS, projector_func=PROJECTORS[PLAYERS])
    campaign.submit(Change("gain", "Bryn", "wealth", 1))
    assert (wealth(campaign, PLAYERS), held.state.find("Bryn").values["wealth"]) == (8, 7)


def test_notifications_are_numbered_as_the_entries_are_whatever_their_row_ids(campaign):
    sql("UPDATE stored_events SET rowid=rowid + 100 WHERE originator_version=4")
    notifications = campaign.notification_log.select(start=3, limit=10)
    assert [notification.id for notification in notifications] == [3, 4, 5]
    assert campaign.mapper.to_domain_event(notifications[1]).entry.events[0].amount == 2


def test_a_follower_is_not_notified_of_what_is_only_staged(campaign):
    def rehearse():
        assert campaign.submit(Note("Rain")).entry == 6
        return campaign.notification_log.select(start=5, limit=10)

    assert [notification.id for notification in campaign.transaction(rehearse, dry_run=True)] == [5]


def test_a_snapshot_is_stored_at_each_interval_once_its_entry_is(campaign):
    campaign.transaction(lambda: write_notes(campaign, upto=3 * INTERVAL), dry_run=True)
    write_notes(campaign, upto=INTERVAL - 1)
    assert stored_snapshots() == []
    write_notes(campaign, upto=2 * INTERVAL + 1)
    assert stored_snapshots() == [INTERVAL, 2 * INTERVAL]


def test_a_correction_that_reaches_far_back_gets_a_snapshot_of_its_own(campaign):
    write_notes(campaign, upto=4 * INTERVAL + 1)
    undo = campaign.submit(Undo(4)).entry
    assert max(stored_snapshots()) == undo


def test_snapshots_lie_twice_as_far_apart_the_further_back_they_are():
    assert spaced_back_from(INTERVAL - 1) == []
    assert spaced_back_from(15 * INTERVAL + 1) == [n * INTERVAL for n in (8, 12, 14, 15)]


def test_the_file_keeps_the_latest_snapshots_and_a_few_far_back(campaign):
    for count in range(1, 20):
        write_notes(campaign, upto=count * INTERVAL)
    assert sorted(stored_snapshots()) == [n * INTERVAL for n in (8, 12, 15, 16, 17, 18, 19)]


def test_a_campaign_that_is_dropped_unclosed_writes_nothing(campaign):
    write_notes(campaign, upto=INTERVAL)
    before = FILE.read_bytes()
    Campaign.open(FILE).view(players=True).state()  # which takes a snapshot that `close` would store
    gc.collect()
    assert FILE.read_bytes() == before
