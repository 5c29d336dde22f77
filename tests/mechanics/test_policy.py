"""What every command declares: who may send it, how it counts in a merge, and when it is prep or secret."""

import pytest

from ledger.domain import ids
from ledger.domain.errors import Refusal
from ledger.domain.parts import Offer

# The manual gives the answers: browser.md for seats, history.md for merging, and visibility.md for prep.
from ledger.domain.policy import Views
from ledger.domain.seats import Seat
from ledger.mechanics import COMMANDS
from ledger.mechanics.bonds import AddBond, AddKey
from ledger.mechanics.characters.cast import Add, Own, Rename, Retire
from ledger.mechanics.characters.events import CharacterAdded
from ledger.mechanics.characters.improvements import Highlight, Improve
from ledger.mechanics.characters.playbooks import TakePlaybook
from ledger.mechanics.corrections import Fix, Hide, Merge, Redo, Reveal, Undo
from ledger.mechanics.dice import RollDice
from ledger.mechanics.features import Remove
from ledger.mechanics.goals.pursuit import AddGoal, AddNeeds, DropGoal, MeetNeed
from ledger.mechanics.harm.commands import Heal
from ledger.mechanics.harm.injuries import NoteInjury
from ledger.mechanics.inventory.getting import GetItem, Restock
from ledger.mechanics.inventory.handing import DropItem, StowItem
from ledger.mechanics.inventory.using import UseItem
from ledger.mechanics.moves.events import ChoiceOpened
from ledger.mechanics.moves.learning import Learn
from ledger.mechanics.rules.adopting import Adopt, ChangeSetting, New
from ledger.mechanics.rules.custom_moves import WriteMove
from ledger.mechanics.sheets.bookkeeping import Give, Set
from ledger.mechanics.sheets.events import FeatureWritten
from ledger.mechanics.story.notes import Note
from ledger.mechanics.story.sessions import Attend, EndSession, Scene
from ledger.mechanics.story.time import PassTime
from ledger.mechanics.story.transcripts import Transcribe
from ledger.mechanics.tables import RollOnTable, WriteTable
from ledger.mechanics.together import Several
from ledger.mechanics.traits import AddTrack
from ledger.rulesets import loader
from tests.mechanics.scenario import (
    ANN,
    BO,
    FOE,
    NOW,
    START,
    Given,
    dice,
    gain,
    harm,
    hit,
    move,
    pick,
    trait,
)

STRANGER = "@5"
"""An NPC whom the players never meet."""

# Who may send a command about Ann, besides the GM
NOBODY, HER_PLAYER, ANYONE = set(), {ANN}, {ANN, BO}

# How two equal ones count
ONCE, TWICE, EACH_SESSION = "once", "each time", "once a session"

# When a command about Foe is prep. The players may not know of him, have met him as prep, or know him openly.
MOMENTS = {(foe, time) for foe in ("unmet", "met", "known") for time in ("in a session", "between sessions")}
NEVER = set()
BETWEEN_SESSIONS = {(foe, time) for foe, time in MOMENTS if time == "between sessions"}
UNMET = {(foe, time) for foe, time in MOMENTS if foe == "unmet"}
DESCRIBING = UNMET | {("met", "between sessions")}
BACKSTAGE = UNMET & BETWEEN_SESSIONS


def policies(who):
    """Return a row for each command. `who` has a goal, and a choice that is open in the entry after it."""
    rules, goal = loader.builtin("fantasy"), ids.made_in(NOW)
    return [
        # Lines of a sheet
        (AddBond(who, BO, "Kin"), HER_PLAYER, ONCE, DESCRIBING),
        (AddKey(who, "Debtor"), HER_PLAYER, ONCE, DESCRIBING),
        (trait(who, "Keen"), HER_PLAYER, ONCE, DESCRIBING),
        (AddTrack(who, "Debt"), HER_PLAYER, ONCE, DESCRIBING),
        (Learn(who, "hexing"), HER_PLAYER, ONCE, DESCRIBING),
        (Remove(who, "keen"), HER_PLAYER, ONCE, DESCRIBING),
        (StowItem(who, "sword"), HER_PLAYER, ONCE, DESCRIBING),
        (AddGoal(who, "Hut", ("Thatch",)), HER_PLAYER, ONCE, DESCRIBING),
        (AddNeeds(goal, ("Leave",)), HER_PLAYER, ONCE, UNMET),
        (MeetNeed(ids.new_need(goal, NOW, 1)), HER_PLAYER, ONCE, UNMET),
        (DropGoal(goal), HER_PLAYER, ONCE, UNMET),
        # Gains and losses
        (gain(who, "armor"), HER_PLAYER, TWICE, BACKSTAGE),
        (Set(who, "size", "tiny"), HER_PLAYER, TWICE, DESCRIBING),
        (Give(who, STRANGER, "wealth"), HER_PLAYER, TWICE, BACKSTAGE),
        (GetItem(who, "sword"), HER_PLAYER, TWICE, DESCRIBING),
        (DropItem(who, "sword"), HER_PLAYER, TWICE, BACKSTAGE),
        (UseItem(who, "torch"), HER_PLAYER, TWICE, BACKSTAGE),
        (Restock(who), HER_PLAYER, TWICE, NEVER),
        (Improve(who, "hexing"), HER_PLAYER, TWICE, NEVER),
        (Highlight(who, ("cool",)), HER_PLAYER, TWICE, NEVER),
        # Moves and harm
        (move(who, "fight", 7), HER_PLAYER, TWICE, NEVER),
        (move(who, "end-of-session"), HER_PLAYER, EACH_SESSION, NEVER),
        (pick("blow", on=NOW + 1), HER_PLAYER, ONCE, NEVER),
        (RollDice("1d6"), ANYONE, TWICE, NEVER),
        (WriteTable("Weather", ("Rain", "Fog")), NOBODY, ONCE, BETWEEN_SESSIONS),
        (RollOnTable("weather"), ANYONE, TWICE, NEVER),
        (hit(who, BO), HER_PLAYER, TWICE, NEVER),
        (harm(who, 2), HER_PLAYER, TWICE, BACKSTAGE),
        (harm(who), HER_PLAYER, ONCE, BACKSTAGE),
        (Heal(who, 1), HER_PLAYER, TWICE, BACKSTAGE),
        (NoteInjury(who, "gash"), HER_PLAYER, TWICE, BACKSTAGE),
        # The cast
        (Add("pc", "Cy"), NOBODY, ONCE, NEVER),
        (Add("npc", "Rat"), NOBODY, ONCE, BETWEEN_SESSIONS),
        (Add("threat", "Siege"), NOBODY, ONCE, MOMENTS),
        (Add("front", "War"), NOBODY, ONCE, MOMENTS),
        (Rename(who, "Other"), NOBODY, ONCE, UNMET),
        (Retire(who), NOBODY, ONCE, NEVER),
        (Own(who, STRANGER), NOBODY, ONCE, DESCRIBING),
        (TakePlaybook(who, "warden"), NOBODY, ONCE, DESCRIBING),
        # The story
        (Note("Rain"), ANYONE, TWICE, BETWEEN_SESSIONS),
        (Note("A limp", about=who), HER_PLAYER, TWICE, BETWEEN_SESSIONS | UNMET),
        (START, NOBODY, TWICE, NEVER),
        (EndSession(), NOBODY, TWICE, NEVER),
        (Scene(), NOBODY, TWICE, NEVER),
        (Attend(who), NOBODY, EACH_SESSION, NEVER),
        (PassTime("a day"), NOBODY, TWICE, NEVER),
        (Transcribe("Halt", who), NOBODY, TWICE, NEVER),
        # The rules
        (New("Vale"), NOBODY, ONCE, NEVER),
        (Adopt(rules), NOBODY, ONCE, NEVER),
        (ChangeSetting("miss-xp", "1"), NOBODY, ONCE, NEVER),
        (WriteMove("Brave"), NOBODY, ONCE, NEVER),
        # Corrections. That a player undoes only their own latest entry is checked against the history.
        (Undo(), ANYONE, ONCE, NEVER),
        (Redo(), NOBODY, ONCE, NEVER),
        (Fix({}), NOBODY, ONCE, NEVER),
        (Hide(), NOBODY, ONCE, NEVER),
        (Reveal(), NOBODY, ONCE, NEVER),
        (Merge("laptop"), NOBODY, TWICE, NEVER),
        # Several in one entry
        (Several((Learn(who, "hexing"), trait(who, "Keen"))), HER_PLAYER, ONCE, DESCRIBING),
        (Several((Retire(who), Attend(who))), NOBODY, EACH_SESSION, NEVER),
        (Several((Retire(who), Restock(who))), NOBODY, TWICE, NEVER),
    ]


def rows(who):
    return pytest.mark.parametrize(
        ("command", "senders", "count", "prep"),
        policies(who),
        ids=[type(row[0]).__name__ for row in policies(who)],
    )


def campaign(who, *history):
    opening = CharacterAdded(STRANGER, "npc", "Stranger"), AddGoal(who, "Tower", ("Stone",))
    return Given("fantasy", *opening, ChoiceOpened(who, NOW + 1, "fight", Offer("options", 1, 1)), *history)


def senders_of(command, given):
    return {who for who in (ANN, BO) if command.may_be_sent_by(Seat((who,)), given.state)}


def views(given, foe="known", secrets=()):
    """Return the GM's state and the players'. An unmet Foe's goal was written as prep too."""
    known = given.state.copy()
    unknown = {STRANGER, FOE} if foe == "unmet" else {STRANGER}
    known.characters = {who: sheet for who, sheet in known.characters.items() if who not in unknown}
    known.in_play = tuple(who for who in known.in_play if who not in unknown)
    if foe != "known":
        known.withheld.prep.add(ids.entry_of(FOE))
    if foe == "unmet":
        known.withheld.prep.add(NOW)
    return Views(lambda: given.state, lambda: known, lambda entry: entry in secrets)


def when_prep(command, *history):
    times = {"between sessions": campaign(FOE, *history), "in a session": campaign(FOE, *history, START)}
    return {(foe, time) for foe, time in MOMENTS if command.is_prep(views(times[time], foe))}


def test_every_command_is_in_the_table():
    missing = sorted(kind.__name__ for kind in set(COMMANDS) - {type(row[0]) for row in policies(ANN)})
    assert not missing, (
        f"Add a row to policies() for {', '.join(missing)}: an example, who may send it, "
        "how two equal ones count in a merge, and when it is prep."
    )


@rows(ANN)
def test_who_may_send_it(command, senders, count, prep):
    assert senders_of(command, campaign(ANN)) == senders


@rows(ANN)
def test_how_two_equal_ones_count_in_a_merge(command, senders, count, prep):
    assert command.counts_in_a_merge(campaign(ANN).state) == count


@rows(FOE)
def test_when_it_is_prep(command, senders, count, prep):
    assert when_prep(command) == prep


# Seats, in detail


@pytest.mark.parametrize(
    ("command", "senders"),
    [
        (gain(ids.PARTY, "wealth"), ANYONE),
        (gain(FOE, "armor"), NOBODY),
        (Set(ANN, "player", "Dana"), NOBODY),
        (Give(ANN, BO, "xp"), NOBODY),
        (Give(ANN, BO, "forward"), NOBODY),
        (DropItem(ANN, "sword", to=BO), HER_PLAYER),
        (DropItem(ANN, "sword", sell=True), HER_PLAYER),
        (DropItem(ANN, "sword", to=BO, sell=True), NOBODY),
        (Heal(BO, 1, by=ANN), HER_PLAYER),
        (hit(ANN, BO, soaks="grip"), NOBODY),
        (hit(ANN, FOE, fellows=(BO,)), NOBODY),
        (Note("A limp", about=FOE), ANYONE),
        (Note("Psst", to=ANN), NOBODY),
        (move(ANN, "fight", 7, "blow"), HER_PLAYER),
        (move(ANN, "heal", 10, "worse"), NOBODY),
        (move(ANN, "manipulate", 10, "go-along", target=BO), NOBODY),
        (move(ANN, "warding", None, "repel", "trap"), HER_PLAYER),
        (Several((gain(ANN, "xp"), gain(BO, "xp"))), NOBODY),
    ],
)
def test_a_player_changes_anothers_sheet_only_by_a_move_a_blow_healing_or_a_gift(command, senders):
    assert senders_of(command, campaign(ANN)) == senders


@pytest.mark.parametrize(
    ("made", "senders"),
    [
        (move(ANN, "assault", 7, target=BO), {BO}),
        (move(ANN, "assault", 7, target=FOE), NOBODY),
        (move(ANN, "enchantment", 7), NOBODY),
        (move(ANN, "manipulate", 7, target=BO), {ANN}),
        (move(ANN, "manipulate", 10, target=BO), {BO}),
        (move(ANN, "fight", 6), NOBODY),
    ],
)
def test_a_choice_is_answered_by_whomever_the_rules_give_it_to(made, senders):
    assert senders_of(pick("1", on=NOW), Given("fantasy", made)) == senders


@pytest.mark.parametrize(
    ("command", "gives"),
    [
        (move(ANN, "fight"), False),
        (move(ANN, "fight", 7), True),
        (move(ANN, "scrounge", None, "gear:4"), True),
        (pick("gear"), False),
        (pick("gear:4"), True),
        (pick("gear", dice=dice(4)), True),
        (hit(ANN, FOE), False),
        (Several((gain(ANN, "xp"), hit(ANN, FOE, 1, 2, 3))), True),
    ],
)
def test_dice_of_a_players_own_are_noticed_wherever_they_are_given(command, gives):
    assert command.gives_dice() == gives


# Prep, in detail


@pytest.mark.parametrize("command", [Give(FOE, ANN, "armor"), DropItem(FOE, "sword", to=ANN)])
def test_what_reaches_someone_whom_the_players_know_is_play(command):
    assert when_prep(command) == NEVER


def test_taking_something_from_a_known_owner_is_play():
    assert when_prep(Own(FOE, STRANGER), Own(ANN, STRANGER)) == NEVER


def test_a_threat_that_they_have_met_is_described_as_prep_at_any_time():
    assert when_prep(Set(FOE, "stakes", "The harvest"), CharacterAdded(FOE, "threat", "Foe")) == MOMENTS - {
        ("known", "in a session"),
        ("known", "between sessions"),
    }


@pytest.mark.parametrize(("segment", "is_prep"), [(1, False), (2, False), (3, True)])
def test_a_countdowns_line_is_prep_until_the_countdown_reaches_it(fantasy, segment, is_prep):
    flood = fantasy.add("clock", "Flood", "ticks=2")
    assert Set(flood, f"segment.{segment}", "The dyke goes").is_prep(views(fantasy)) == is_prep


def test_prep_and_play_cannot_share_an_entry():
    with pytest.raises(Refusal, match="Part of that is prep"):
        Several((gain(FOE, "armor"), gain(ANN, "xp"))).is_prep(views(campaign(FOE), "unmet"))


# Secrets that nobody has to ask for


@rows(ANN)
def test_it_is_not_secret_by_itself(command, senders, count, prep):
    assert not command.is_secret(views(campaign(ANN)))


@pytest.mark.parametrize(
    ("command", "is_secret"),
    [
        (Note("Psst", to=ANN), True),
        (move(ANN, "warding"), True),
        (Several((gain(ANN, "xp"), move(ANN, "warding"))), True),
        (pick("blow", on=9), True),
        (harm(ANN, on=9), True),
        (harm(ANN, 2, on=9), False),
    ],
)
def test_a_private_note_a_ward_and_the_answer_to_a_secret_are_secret(fantasy, command, is_secret):
    assert command.is_secret(views(fantasy, secrets={9})) == is_secret


def test_to_end_a_secret_line_is_a_secret_until_the_players_know_of_it():
    gm = Given("fantasy", FeatureWritten(ANN, "curse:#9", "curse", "Pox", secret=True)).state
    ending = Remove(ANN, "curse:#9")
    assert ending.is_secret(Views(lambda: gm, lambda: Given("fantasy").state, bool))
    assert not ending.is_secret(Views(lambda: gm, lambda: gm, bool))
