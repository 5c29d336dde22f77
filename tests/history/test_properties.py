"""What must hold after any play. A failure replays from the seed in the test's name."""

import os
from functools import partial
from pathlib import Path

import pytest

from ledger import commands as c
from ledger.campaign import Campaign
from ledger.decide import Circumstances, decide
from ledger.dice import no_roller
from ledger.evolve import evolve
from ledger.history import timeline
from ledger.history.corrections import Options
from ledger.history.rework import facts
from ledger.rules import loader
from ledger.state import State
from projections import history
from tests.history.random_play import RandomPlay

SEEDS = range(int(os.environ.get("PBTA_SEEDS", "4")))


@pytest.fixture(params=[(game, seed) for game in loader.GAMES for seed in SEEDS], ids=str)
def table(request, monkeypatch):
    monkeypatch.setattr(timeline, "STRIDE", 4)  # so that a short game crosses many checkpoints
    play = RandomPlay(Path("random.pbta"), *request.param)
    yield play
    play.campaign.close()


def mixed(table, steps, **how):
    """Yields after each entry that is recorded."""
    for _ in range(steps):
        if table.correct(**how) if table.random.random() < 0.3 else table.play():
            yield table.campaign.gm.head


def test_cached_state_equals_full_replay_and_nothing_stored_changes(table):
    stored = []
    for head in mixed(table, 200):
        reopened = Campaign.open(table.campaign.path)
        for view in (table.campaign.gm, table.campaign.players, reopened.gm, reopened.players):
            assert view.state() == timeline.Timeline(view.log, players=view.players).replay(head, head)
        rows = list(reopened.log.rows(0, head))
        assert rows[: len(stored)] == stored
        stored = rows
        reopened.close()
    assert len(stored) > 50
    for view in (table.campaign.gm, table.campaign.players):
        assert all(entry.headline for entry in history.log(view, history.Filter()))


def _everything(table):
    campaign, head = table.campaign, table.campaign.gm.head
    standing = [(s.undone_by > 0, s.command, s.events, s.flagged, s.secret) for s in campaign.gm.entries()]
    return campaign.gm.replay(head, head), campaign.players.replay(head, head), standing


def test_undo_then_redo_changes_nothing(table):
    tried = 0
    for head in mixed(table, 150):
        policy = table.random.choice(({}, {"cascade": True}, {"force": True}))
        *states, standing = _everything(table)
        if head % 2 and table.attempt(c.Undo(table.random.choice((0, table.recent(30)))), **policy):
            table.campaign.record(c.Redo())
            *states_after, standing_after = _everything(table)
            assert (states_after, standing_after[:head]) == (states, standing)
            tried += 1
    assert tried > 10


def test_what_stands_is_what_the_rules_would_decide(table):
    """Unless the GM forces it, no correction leaves an entry that its own input no longer explains."""
    assert len(list(mixed(table, 400, policies=("", "cascade")))) > 100
    state, gm = State(), table.campaign.gm
    for standing in gm.entries():
        if not standing.undone_by and not isinstance(standing.command, c.Undo | c.Redo | c.Fix):
            if standing.number > 1:
                cited = partial(gm.entry, c.cites(standing.command))
                again = decide(
                    state,
                    standing.command,
                    Circumstances(standing.number, no_roller, False, standing.entry.secret, cited),
                )
                assert facts(again.events) == facts(standing.events), standing
            evolve(state, standing.events, standing.number)
    assert state == gm.state()


def test_undoing_an_entry_that_nothing_rests_on_equals_never_playing_it(table):
    for _ in range(90):
        table.play(cascade=False)
    played = [standing.entry for standing in table.campaign.gm.entries()]
    compared = 0
    for gone in table.random.sample(played[1:], 12):
        if not table.attempt(c.Undo(gone.number)):
            continue
        after_undo = table.state
        table.campaign.record(c.Redo())
        assert _replayed(Path(f"without-{gone.number}.pbta"), played, gone) == after_undo
        compared += 1
    assert compared


def _replayed(path, played, gone):
    """The state from playing the same commands with a note in place of one, which keeps the numbering."""
    Campaign.create(path, c.New("Test", played[0].events[1].rules))
    twin = Campaign.open(path)

    def play():
        for entry in played[1:]:
            twin.record(c.Note("…") if entry is gone else entry.command, Options(secret=entry.secret))
        return twin.gm.state()

    try:
        return twin.transaction(play, dry_run=True)
    finally:
        twin.close()
