"""Where a long read's pages happen to end must change no answer."""

import sqlite3
from contextlib import closing

import pytest

from ledger import Campaign
from ledger.domain.errors import Damaged
from ledger.store import log
from projections.exports import markdown, page, partylog
from projections.index import history, search
from projections.story.selection import Selection


def _every_reading(view):
    documents = ["".join(form.document(Selection(view))) for form in (markdown, page, partylog)]
    return documents, list(history.log(view, history.Filter(text="foe"))), search.find(view, "ash")


def test_exports_and_searches_are_the_same_in_small_pages(table, monkeypatch):
    assert len(list(table.mixed(150))) > 30
    whole = [_every_reading(view) for view in (table.view, table.view.for_players)]
    monkeypatch.setattr(log, "PAGE", 7)
    assert whole == [_every_reading(view) for view in (table.view, table.view.for_players)]


@pytest.mark.parametrize(
    "damage", ["DELETE FROM stored_events", "UPDATE stored_events SET state=NULL"], ids=["deleted", "emptied"]
)
def test_the_log_is_read_as_far_as_a_lost_entry(pbta, damage):
    pbta.play("new Vale --game fantasy \n" + "".join(f"note Day {n} \n" for n in range(2, 61)))
    with closing(sqlite3.connect("vale.pbta")) as connection, connection:
        connection.execute(f"{damage} WHERE originator_version=9")
    read = []
    with Campaign.open("vale.pbta") as campaign, pytest.raises(Damaged) as met:
        read.extend(entry.number for entry in campaign.view().entries())
    assert (read, met.value.entry) == (list(range(1, 9)), 9)
