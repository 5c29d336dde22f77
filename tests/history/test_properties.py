"""What must hold after any play, any corrections and any late entries."""

from ledger import Campaign
from ledger import requests as r
from ledger.mechanics.moves.events import MoveMade
from projections.index import history
from tests.history import properties
from tests.history.properties import replayed
from tests.history.twins import helped_by, outcome, played_right


def test_cached_state_equals_full_replay_and_nothing_stored_changes(table):
    stored = []
    for head in table.mixed(200):
        with Campaign.open(table.campaign.path) as reopened:
            for players in (False, True):
                expected = replayed(reopened.view(players=players))
                assert table.campaign.view(players=players).state() == expected
                assert reopened.view(players=players).state() == expected
            rows = list(reopened.recorder.rows(0, head))
        assert rows[: len(stored)] == stored
        stored = rows
    assert len(stored) > 40
    for players in (False, True):
        assert all(
            entry.headline for entry in history.log(table.campaign.view(players=players), history.Filter())
        )


def test_the_index_of_names_is_those_in_play(table):
    for _ in table.mixed(300):
        for state in (table.state, table.view.for_players.state()):
            properties.check_the_index_of_names(state)


def test_undo_then_redo_changes_nothing(table):
    tried = 0
    for head in table.mixed(150):
        if head % 2:
            tried += properties.check_undo_then_redo(table)
    assert tried > 5


def test_what_stands_is_what_the_rules_would_decide(table):
    assert len(list(table.mixed(400))) > 80
    properties.check_what_stands(table.view)


def _is_followed_by_late_help(view, anchor):
    pair = view.entries(anchor - 1, min(anchor + 1, view.head))
    return any(helped_by(entry.command) for entry in pair)


def _can_be_helped_sooner(view, entry):
    """Help for a helper's own roll would change which roll that help then waits for."""
    made = view.entry(entry).first(MoveMade)
    return made and not view.state().rules.move(made.move).can("help")


def test_a_corrected_campaign_equals_one_played_right_the_first_time(table):
    """Late help follows its roll at once, so that nothing else can come between the helper and their cost."""
    policies = ("", "cascade", "replay", "replay cascade")
    for _ in range(300):
        luck = table.random.random()
        if luck < 0.25:
            table.correct(policies)
        elif luck < 0.4:
            if not _is_followed_by_late_help(table.view, anchor := table.recent(30)):
                table.attempt(table.request(late_help=False), after=anchor, **table.policy(policies))
        elif (entry := table.play(late_help=False)) and _can_be_helped_sooner(table.view, entry):
            table.attempt(table.late_help(on=entry))
        if table.view.head % 10 == 0:
            assert outcome(table.state) == outcome(played_right(table.view))
    entries = list(table.view.entries())
    assert any(s.original.placed for s in entries) and any(s.undone_by for s in entries)
    assert outcome(table.state) == outcome(played_right(table.view))


def test_any_history_can_be_walked_back_to_entry_1(table):
    assert len(list(table.mixed(200))) > 40
    properties.check_walking_back(table)


def test_with_force_anything_but_entry_1_can_be_undone(table):
    assert len(list(table.mixed(150))) > 30

    def undo(number):
        table.campaign.submit(r.Undo(number), force=True)
        assert table.view.entry(number).undone_by
        assert table.state == replayed(table.view)

    for entry in table.view.entries(1):
        if not entry.undone_by:
            table.campaign.transaction(lambda: undo(entry.number), dry_run=True)  # noqa: B023


def test_the_players_sheets_are_always_possible(table):
    for step in range(400):
        request = table.request()
        if step % 8 == 0:
            table.correct()
        elif not isinstance(request, r.Set):  # which can shrink a track under its marks
            table.attempt(request, secret=table.random.random() < 0.4)
        properties.check_the_players_sheets(table.view)
    assert table.view.for_players.state().withheld.entries
