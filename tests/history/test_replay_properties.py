"""Play with a mistake, put right with a replay, is the same play done right."""

import random
from contextlib import suppress

import pytest

from ledger import Refusal
from ledger import requests as r
from ledger.entry import EntryRevised
from ledger.mechanics.moves.commands import move_in
from projections.exports import markdown
from projections.index import history
from projections.story.selection import Selection
from tests.history import properties
from tests.history.random_play import RandomPlay
from tests.history.twins import outcome


class _Apart(Exception):
    """The two tables would not record the same dice and choices."""


class TwoTables:
    """They play the same requests with the same dice, and so number their entries alike."""

    def __init__(self, game, seed):
        self.wrong, self.right = (RandomPlay.start(f"{name}.pbta", game, seed) for name in ("wrong", "right"))

    def _submit(self, table, request, luck, options):
        dice = random.Random(luck)
        table.campaign.roller = lambda sides: dice.randint(1, sides)
        entry = table.campaign.submit(request, **options).entry
        return table.view.entry(entry).command

    def both(self, request, mistake=None, **options):
        """Return the entry's number, if both tables took it."""
        luck = self.right.random.random()

        def play():
            right = self._submit(self.right, request, luck, options)
            if self._submit(self.wrong, mistake or request, luck, options) != right and not mistake:
                raise _Apart

        with suppress(Refusal, _Apart):
            self.wrong.campaign.transaction(lambda: self.right.campaign.transaction(play))
            return self.right.view.head

    def play(self, count):
        for _ in range(count):
            request = self.right.random.choice((self.right.move, self.right.request))()
            if not isinstance(request, r.Reveal | r.Hide):
                self.both(request, secret=self.right.random.random() < 0.1)


def _fields(tables, *types):
    """Return the PCs' fields of the first of these types that the game has."""
    sheet = tables.right.state.rules.fields["pc"].items()
    each = ([name for name, f in sheet if f.type == kind and not (f.per or f.derive)] for kind in types)
    return next(filter(None, each))


def _mistake(tables, names):
    right, wrong = (r.Several([r.Set("everyone", name, value) for name in names]) for value in (2, 0))
    return tables.both(right, wrong), {"value": 2}


def _wrong_scores(tables):
    return _mistake(tables, _fields(tables, "stat", "ongoing"))


def _wrong_bonus_in_mid_play(tables):
    tables.play(40)
    return _mistake(tables, _fields(tables, "ongoing", "stat"))


def _everything(view, upto):
    entries = [(one.command, one.events, one.flagged, one.undone_by) for one in view.entries(0, upto)]
    rolls = [(one.entry, one.roll) for one in history.log(view, history.Filter()) if one.entry <= upto]
    story = "".join(markdown.document(Selection(view))).splitlines()
    return outcome(view.state()), entries, rolls, story


@pytest.mark.parametrize("mistake", [_wrong_scores, _wrong_bonus_in_mid_play])
def test_a_replayed_correction_gives_the_play_done_right(game_and_seed, mistake):
    tables = TwoTables(*game_and_seed)
    tables.both(r.StartSession())
    entry, correction = mistake(tables)
    tables.play(250)
    last, wrong = tables.right.view.head, tables.wrong.campaign
    as_played = _everything(wrong.view(), last)

    fix = wrong.submit(r.Fix(entry, correction), replay=True).entry
    revised = [one for one in wrong.view().entry(fix).original.corrections if isinstance(one, EntryRevised)]
    assert any(one.replayed and move_in(one.command) for one in revised)
    for players in (False, True):
        views = (table.campaign.view(players=players) for table in (tables.wrong, tables.right))
        assert _everything(next(views), last) == _everything(next(views), last)
    properties.check_what_stands(wrong.view())

    wrong.submit(r.Dice("1d6"))  # so that the undo is no mere reversal
    wrong.submit(r.Undo(fix))
    assert _everything(wrong.view(), last)[:3] == as_played[:3]
