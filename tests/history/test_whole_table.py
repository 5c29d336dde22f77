"""All at once: the GM's play, a player's seat, corrections, late entries and merges in one history."""

import shutil
from pathlib import Path

import pytest

from ledger import Campaign, safekeeping
from ledger import requests as r
from ledger.domain.seats import Seat
from ledger.history.merge.merging import merge
from tests.history import properties
from tests.history.random_play import GAMES, RandomPlay, noon
from tests.history.snapshots import snapshot_every


def _from_ashs_seat(table):
    """Ash plays the first of the party whom players know of. Says whether anything was recorded."""
    before = table.state
    known = table.view.for_players.state().active()
    ash = next((sheet.id for sheet in known if sheet.kind == "pc" and sheet.name in table.party), None)
    request = table.random.choice((r.Undo(), table.move(), table.request(), table.request()))
    entry = ash and table.attempt(request, seat=Seat((ash,), "Ash"))
    if entry and (
        undone := properties.check_a_players_entry(table.view.entry(entry), ash, before, table.state)
    ):
        assert table.view.entry(undone).original.seat == (ash,)
    return bool(entry)


def _play(table, rounds):
    """In one transaction, which spares the disk. Gives the number of the player's entries."""

    def play():
        recorded = 0
        for _ in range(rounds):
            list(table.mixed(3))
            recorded += _from_ashs_seat(table)
        return recorded

    return table.campaign.transaction(play)


def _merged(table, path):
    return table.campaign.transaction(lambda: merge(table.campaign, path))


@pytest.mark.parametrize("game", GAMES)
def test_the_random_player_is_not_always_refused(game):
    """In a few long runs they are, as when their PC is hidden or has a namesake."""
    table = RandomPlay.start("random.pbta", game, 0)
    with table.campaign:
        assert _play(table, 40)


def test_every_property_holds_with_seats_corrections_and_merges_together(table, game_and_seed, monkeypatch):
    snapshot_every(16, monkeypatch)
    laptop = Path("laptop.pbta")
    _play(table, 40)
    shutil.copy(table.campaign.path, laptop)
    with Campaign.open(laptop, clock=noon, author="laptop") as copy:
        _play(RandomPlay(copy, f"laptop{game_and_seed}"), 15)
    _play(table, 15)
    assert _merged(table, laptop).brought
    assert _merged(table, laptop).entry == 0
    _play(table, 40)

    view = table.view
    properties.check_what_stands(view)
    properties.check_the_players_sheets(view)
    for side in (view, view.for_players):
        assert side.state() == properties.replayed(side)
        properties.check_the_index_of_names(side.state())
    properties.check_undo_then_redo(table)
    assert not safekeeping.verify(table.campaign.path).problem
    table.campaign.transaction(lambda: properties.check_walking_back(table), dry_run=True)
