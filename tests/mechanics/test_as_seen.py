"""What the players see of each event, by the one rule of docs/reference/visibility.md."""

import pytest
from msgspec.structs import replace

from ledger.dice.throws import Throw
from ledger.domain.events import Event, whole
from ledger.domain.parts import Detail, Offer, Term
from ledger.domain.sight import Sight
from ledger.mechanics import EVENTS
from ledger.mechanics.characters.events import CharacterAdded, CharacterRenamed, CharacterRetired
from ledger.mechanics.characters.playbooks import PlaybookTaken
from ledger.mechanics.dice import DiceRolled
from ledger.mechanics.goals.events import (
    GoalDropped,
    GoalPursued,
    GoalSet,
    NeedMet,
    NeedsAdded,
    ProgressBanked,
)
from ledger.mechanics.harm.debilities import HarmAverted
from ledger.mechanics.harm.edges import EdgeGained
from ledger.mechanics.harm.events import BlowStruck, HarmSuffered
from ledger.mechanics.harm.injuries import InjuryChanged, InjuryNoted
from ledger.mechanics.inventory.events import ItemGained, ItemLost, ItemMarked, ItemStowed, ItemUsed
from ledger.mechanics.moves.events import (
    ChoiceClosed,
    ChoiceOpened,
    GainDeferred,
    HelpGiven,
    HelpUsed,
    MoveMade,
    OptionPicked,
    Roll,
)
from ledger.mechanics.rules.adopting import CampaignCreated, RulesetAdopted, SettingChanged
from ledger.mechanics.rules.custom_moves import MoveWritten
from ledger.mechanics.sheets.events import (
    Cleared,
    FeatureAmended,
    FeatureWritten,
    FieldSet,
    Gained,
    Marked,
    Removed,
    Spent,
    Used,
)
from ledger.mechanics.story.notes import NoteWritten
from ledger.mechanics.story.sessions import (
    AttendanceNoted,
    ChoicesLapsed,
    HoldsEnded,
    SceneStarted,
    SessionEnded,
    SessionStarted,
)
from ledger.mechanics.story.time import TimePassed
from ledger.mechanics.tables import TableRolled, TableWritten
from ledger.mechanics.timers import TimerSet, WoreOff
from ledger.mechanics.traits import TraitAdded
from ledger.rulesets.model import Item
from tests.mechanics.scenario import (
    ANN,
    BO,
    FOE,
    NOW,
    Given,
    dice,
)

SPY = "@5"
"""Someone whom the players don't know of."""

SWORD, DIRK = Item(name="sword"), Item(name="dirk", tags=("+1harm",))
HELP_IN_SECRET, SITUATION = Term(1, "help", BO, 9), Term(1, "situation")


@pytest.fixture
def sight():
    """They know Ann's sword, bond, gash and goal. Her trait Sly, her dirk and entry 9 are secret."""
    known = Given(
        "fantasy",
        ItemGained(ANN, "sword", SWORD),
        ItemGained(ANN, "ring", Item(name="ring")),
        FeatureWritten(ANN, "bond:home", "bond", "Home"),
        InjuryNoted(ANN, "@6", "gash", "wounded", "open"),
        GoalSet("@7", ANN, "Tower"),
    ).state
    known.withheld.lines[ANN] = {"trait:sly": "Sly", "item:dirk": "dirk", "particulars:ring": "ring"}
    known.withheld.entries.add(9)
    known.withheld.quoted.update(dict.fromkeys(("dark-pact", "Dark Pact", "It answers", "poisoned"), False))
    known.withheld.quoted["table:1d4 crows"] = False
    return Sight(known)


def rolled(*terms):
    return Roll(dice(3, 3), terms, 7, "7-9")


# An event that they see whole, and what would have to differ for them to see nothing of it
ALL_OR_NOTHING = [
    *(
        (kind(ANN, "wealth", 1), {"field": "sly"})
        for kind in (Gained, Spent, Used, Marked, Cleared, FieldSet)
    ),
    (Gained(ANN, f"hx.{BO}", 1), {"field": f"hx.{SPY}"}),
    (FeatureWritten(ANN, "owns:@4", "owns", subject=FOE), {"subject": SPY}),
    (FeatureAmended(ANN, "bond:home", text="Gone"), {"id": "curse:#9"}),
    (Removed(ANN, "bond:home"), {"id": "curse:#9"}),
    (Removed(ANN, "bond:home"), {"id": "sly"}),
    (ItemGained(BO, "sword", SWORD, source=ANN), {"id": "dirk", "item": DIRK}),
    (ItemLost(ANN, "sword"), {"id": "dirk"}),
    (TimerSet(ANN, NOW, "scene", "wealth", 1), {"field": "sly"}),
    (TimerSet(ANN, NOW, "scene", line="bond:home"), {"line": "curse:#9"}),
    (WoreOff(ANN, "wealth", 1, entry=8), {"entry": 9}),
    (ItemUsed(ANN, "sword"), {"id": "dirk"}),
    (ItemStowed(ANN, "sword", True), {"id": "dirk"}),
    (ItemMarked(ANN, "sword"), {"id": "dirk"}),
    (InjuryChanged(ANN, "@6", "stable"), {"id": "@9"}),
    (ChoiceOpened(ANN, NOW, "fight", Offer("options", 1, 1)), {"move": "dark-pact"}),
    (BlowStruck(SPY, NOW, 2, by=ANN), {"by": ""}),
    (BlowStruck(ANN, NOW, 2, by=SPY), {"who": SPY}),
    (HarmSuffered(ANN, NOW, 2), {"who": SPY}),
    (NeedsAdded("@7", (("@7/8-1", "Stone"),)), {"goal": "@9"}),
    (NeedMet("@7"), {"goal": "@7/9-1"}),
    (GoalPursued("@7", 5), {"goal": "@9"}),
    (ProgressBanked("@7", 1), {"goal": "@9"}),
    (GoalDropped("@7"), {"goal": "@9"}),
    (NoteWritten("A limp", about=FOE), {"about": SPY}),
    (NoteWritten("Halt", by=FOE), {"by": SPY}),
    (SceneStarted("The mill"), {"secret": True}),
    (FeatureWritten(ANN, f"bond:{SPY}", "bond", text="Who?", subject=SPY), {"secret": True}),
    (CharacterAdded(SPY, "npc", "Spy"), {"secret": True}),
]

# An event that they see in part, and what they have in place of the rest
IN_PART = [
    (Gained(ANN, "xp", 1, line="key:traitor"), {"line": ""}),
    (Gained(ANN, "xp", 1, line="bond:home"), {}),
    (ItemGained(ANN, "dirk", DIRK, source=ANN), {"item": Item(name="dirk")}),
    (ItemGained(BO, "ring", Item(name="ring", armor=3), source=ANN), {"item": Item(name="ring")}),
    (MoveMade(ANN, "observe", "Observe", line="question:who"), {"line": ""}),
    (
        MoveMade(ANN, "dark-pact", "Dark Pact", outcome="It answers"),
        {"move": "", "name": "A move", "outcome": ""},
    ),
    (MoveMade(ANN, "fight", "Fight", rolled(HELP_IN_SECRET)), {"roll": rolled(SITUATION)}),
    (MoveMade(ANN, "fight", "Fight", rolled(Term(1, "help", BO, 8))), {}),
    (OptionPicked(ANN, NOW, "options", "it", "It answers"), {"option": "", "text": "an option"}),
    (OptionPicked(ANN, NOW, "options", "tap", "Tap", Detail(field="sly")), {"detail": Detail()}),
    (OptionPicked(ANN, NOW, "options", "acted", "Acted", Detail(line="bond:cult")), {"detail": Detail()}),
    (DiceRolled("1d6", Throw(value=3), 4, "", ANN, (Term(1, "", field="sly"),)), {"terms": (SITUATION,)}),
    (DiceRolled("1d6", Throw(value=3), 4, "", SPY, (Term(1, "armor"),)), {"terms": (SITUATION,)}),
    (BlowStruck(FOE, NOW, 2, ANN, allies=(BO, SPY)), {"allies": (BO,)}),
    (BlowStruck(FOE, NOW, 2, ANN, "sword", tags=("sharp", "poisoned")), {"tags": ("sharp",)}),
    (
        BlowStruck(FOE, NOW, 2, ANN, "dirk", terms=(Term(1, "+1harm"),), tags=("+1harm",), pierces=1),
        {"item": "", "terms": (SITUATION,), "tags": (), "pierces": 0},
    ),
    (BlowStruck(FOE, NOW, 2, ANN, "ring", tags=("ap1",), pierces=1), {"tags": (), "pierces": 0}),
    (HarmSuffered(ANN, NOW, 2, terms=(Term(-1, "", field="sly"),)), {"terms": (Term(-1, "situation"),)}),
    (TableRolled("Omens", "1d6", dice(3), 3, "1d4 crows", (2,)), {"row": "", "amounts": ()}),
    (TableRolled("Omens", "1d6", dice(3), 3, "It answers"), {}),
    (SessionStarted("2026-03-07", "The toll"), {}),
    (SessionStarted("2026-03-07", "The traitor", secret=True), {"title": "", "secret": False}),
    (SessionEnded(secret=True), {"secret": False}),
    (AttendanceNoted(BO, True, secret=True), {"secret": False}),
    (ChoicesLapsed(secret=True), {"secret": False}),
]

SEEN_WHOLE = {
    CampaignCreated,
    RulesetAdopted,
    SettingChanged,
    MoveWritten,
    CharacterAdded,
    CharacterRenamed,
    CharacterRetired,
    PlaybookTaken,
    TraitAdded,
    InjuryNoted,
    GoalSet,
    HelpGiven,
    HelpUsed,
    ChoiceClosed,
    GainDeferred,
    EdgeGained,
    HarmAverted,
    SceneStarted,
    HoldsEnded,
    TimePassed,
    TableWritten,
}
"""These hold only their own entry's words, the rules' words and characters, so an open one hides nothing."""


def named(part):
    return type(part).__name__ if isinstance(part, Event) else ",".join(part)


def test_every_event_is_in_a_table():
    missing = set(EVENTS) - SEEN_WHOLE - {type(event) for event, _ in (*ALL_OR_NOTHING, *IN_PART)}
    names = ", ".join(sorted(kind.__name__ for kind in missing))
    assert not missing, f"Add {names} to SEEN_WHOLE, or say what it hides in ALL_OR_NOTHING or IN_PART."


def test_the_others_hide_nothing():
    assert {kind for kind in EVENTS if kind.as_seen is whole} == SEEN_WHOLE


@pytest.mark.parametrize(("event", "unknown"), ALL_OR_NOTHING, ids=named)
def test_an_event_is_seen_only_if_they_know_what_it_is_about(sight, event, unknown):
    assert event.shown(sight) == event
    assert replace(event, **unknown).shown(sight) is None
    assert replace(event, secret=True).shown(sight) is None


@pytest.mark.parametrize(("event", "instead"), IN_PART, ids=named)
def test_what_they_do_not_know_is_left_out(sight, event, instead):
    assert event.shown(sight) == replace(event, **instead)


def test_a_secret_goal_or_requirement_leaves_a_gap_in_their_numbers(sight):
    known = sight.known
    GoalSet("@9", ANN, "Plot").pass_over(known)
    NeedsAdded("@7", (("@7/9-1", "Poison"),)).pass_over(known)
    GoalSet("@10", ANN, "Hut").evolve(known, 10)
    NeedsAdded("@7", (("@7/11-1", "Stone"),)).evolve(known, 11)
    assert {path: need.text for path, _, need in known.numbered_needs()} == {
        "1": "Tower",
        "1.2": "Stone",
        "3": "Hut",
    }
