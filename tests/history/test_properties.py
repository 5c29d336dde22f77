"""What must hold after any play, any corrections and any late entries."""

from ledger import Campaign, fields
from ledger import commands as c
from ledger import requests as r
from ledger.events import HelpGiven, MoveMade
from ledger.evolve import evolve
from ledger.history.replaying import Judge, gives
from ledger.history.timeline import Timeline
from ledger.state import State
from projections import history
from tests.history.twins import helped_by, outcome, played_right


def replayed(view):
    return Timeline(view.log, players=view.players).replay(view.head, view.head)


def test_cached_state_equals_full_replay_and_nothing_stored_changes(table):
    stored = []
    for head in table.mixed(200):
        with Campaign.open(table.campaign.path) as reopened:
            for players in (False, True):
                expected = replayed(reopened.view(players=players))
                assert table.campaign.view(players=players).state() == expected
                assert reopened.view(players=players).state() == expected
            rows = list(reopened.log.rows(0, head))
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
            indexed = [(key, who) for key, some in state.named.items() for who in some]
            assert sorted(indexed) == sorted((sheet.key, sheet.id) for sheet in state.active())


def _everything(table):
    view = table.view
    standing = [(s.undone_by > 0, s.command, s.events, s.flagged, s.secret) for s in view.entries()]
    return replayed(view), outcome(replayed(view.for_players)), standing


def test_undo_then_redo_changes_nothing(table):
    tried = 0
    for head in table.mixed(150):
        if head % 2:
            *states, standing = _everything(table)
            undo = r.Undo(table.random.choice((None, table.recent(30))))
            if table.attempt(undo, **table.policy(("", "cascade", "force"))):
                table.campaign.submit(r.Redo())
                *states_after, standing_after = _everything(table)
                assert (states_after, standing_after[:head]) == (states, standing)
                tried += 1
    assert tried > 5


def test_what_stands_is_what_the_rules_would_decide(table):
    """Unless it is flagged, no correction leaves an entry that its own input no longer explains."""
    assert len(list(table.mixed(400))) > 80
    view = table.view
    judge = Judge(State(late=view.state().late), view.entry)
    story = [standing for standing in view.story() if not standing.undone_by]
    for standing in story:
        command = standing.command
        if not (standing.flagged or isinstance(command, c.Clerical | c.New)):
            assert gives(judge.decide(standing.number, command, standing.overruled), standing.events), (
                standing
            )
            if move := c.move_in(command):
                given = [e.aid for other in story for e in other.all(HelpGiven) if e.on == standing.number]
                assert set(move.aid) == set(given)
        evolve(judge.state, standing.events, standing.number)
    assert judge.state == view.state()


def _is_followed_by_late_help(view, anchor):
    pair = view.entries(anchor - 1, min(anchor + 1, view.head))
    return any(helped_by(standing.command) for standing in pair)


def _can_be_helped_sooner(view, entry):
    """Help for a helper's own roll would change which roll that help then waits for."""
    made = view.entry(entry).first(MoveMade)
    return made and not view.state().rules.move(made.move).can("help")


def test_a_corrected_campaign_equals_one_played_right_the_first_time(table):
    """Late help follows its roll at once, so that nothing else can come between the helper and their cost."""
    policies = ("", "cascade")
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
    assert any(s.entry.placed for s in entries) and any(s.undone_by for s in entries)
    assert outcome(table.state) == outcome(played_right(table.view))


def test_any_history_can_be_walked_back_to_entry_1(table):
    assert len(list(table.mixed(200))) > 40
    for _ in range(4 * table.view.head):
        if not any(
            not s.undone_by and not isinstance(s.command, c.New | c.Undo | c.Redo)
            for s in table.view.newest_first()
        ):
            break
        if not table.attempt(r.Undo()):
            table.campaign.submit(r.Undo(), force=True)
    assert outcome(table.state) == outcome(table.view.state(as_of=1))
    assert outcome(table.view.for_players.state()) == outcome(table.view.state(as_of=1))


def test_with_force_anything_but_entry_1_can_be_undone(table):
    assert len(list(table.mixed(150))) > 30

    def undo(number):
        table.campaign.submit(r.Undo(number), force=True)
        assert table.view.entry(number).undone_by
        assert table.state == replayed(table.view)

    for standing in table.view.entries(1):
        if not standing.undone_by:
            table.campaign.transaction(lambda: undo(standing.number), dry_run=True)  # noqa: B023


def _past_limits(state):
    """Each number that is outside its range, by character and field."""
    return {
        (character.id, name)
        for character in state.characters.values()
        for name, value in character.values.items()
        if isinstance(value, int)
        and fields.span(state, character, fields.define(state, character, name)).nearest(value) != value
    }


def test_the_players_sheets_are_always_possible(table):
    """One passes a limit only where the true sheet has, at some point, by a forced correction."""
    for step in range(400):
        request = table.request()
        if step % 8 == 0:
            table.correct()
        elif not isinstance(request, r.Set):  # which can shrink a track under its marks
            table.attempt(request, secret=table.random.random() < 0.4)
        known = table.campaign.view(players=True).state()
        if impossible := _past_limits(known):
            assert impossible <= {place for _, state in table.view.steps() for place in _past_limits(state)}
    assert known.secret_entries
