"""In random play the index equals a replay and answers as reading everything would."""

import shutil
from pathlib import Path

from ledger import Campaign
from ledger import requests as r
from ledger.history.merge.merging import merge
from ledger.mechanics.bonds import AddBond
from ledger.mechanics.characters.cast import Rename
from ledger.mechanics.inventory.getting import ItemRequest
from projections.index import projector
from projections.story import chronicle
from tests.history.random_play import RandomPlay, noon
from tests.index import oracle


def _rewording(table):
    """A request that is no correction, yet may change how earlier entries read."""
    pick = table.random.choice
    return pick(
        (
            r.Note(f"{table.foe()} met Odo at the {pick(('Heron', 'hall'))}"),
            r.Add(pick(("npc", "place")), pick(("Odo Tarn", "Odo", "The Heron", table.foe()))),
            Rename(table.who(), pick(("Odo", "Heron Bill", *table.party))),
            AddBond(table.who(), table.who(), "We go back"),
            ItemRequest(table.who(), pick(("brass key", "Brass Key"))),
        )
    )


def test_it_equals_a_replay_after_any_correction_late_entry_or_merge(table, game_and_seed, monkeypatch):
    monkeypatch.setattr(projector, "BATCH", 1)  # so that no entry is redone for its neighbour's sake

    def play(rounds):
        for _ in range(rounds):
            list(table.mixed(table.random.choice((1, 4, 12))))
            table.attempt(_rewording(table), secret=table.random.random() < 0.3)
            for view in oracle.audiences(table.campaign):
                oracle.check_equals_a_replay(view)

    play(15)
    shutil.copy(table.campaign.path, "laptop.pbta")
    with Campaign.open("laptop.pbta", clock=noon, author="laptop") as copy:
        assert list(RandomPlay(copy, f"laptop{game_and_seed}").mixed(30))
    play(4)
    assert table.campaign.transaction(lambda: merge(table.campaign, Path("laptop.pbta"))).brought
    play(10)


def test_exports_and_luck_equal_a_replay_after_any_correction_or_late_entry(table, monkeypatch):
    monkeypatch.setattr(chronicle, "REACH", 1)  # so that little is redone for having been read ahead
    for _ in range(8):
        list(table.mixed(table.random.choice((1, 4, 12))))
        table.attempt(_rewording(table), secret=table.random.random() < 0.3)
        table.attempt(r.EndSession())
        table.attempt(r.StartSession())
        for view in oracle.audiences(table.campaign):
            oracle.check_digests(view)
    assert len(table.campaign.view().state().sessions) > 3


def test_it_answers_as_reading_every_entry_would(table):
    def some(things):
        return table.random.sample(things, min(len(things), 10))

    assert len(list(table.mixed(200))) > 40
    for view in oracle.audiences(table.campaign)[::2]:
        oracle.check_filters(view)
        oracle.check_searches(view, some(oracle.words_said(view)))
        oracle.check_why(view, some)
        oracle.check_notes(view)
