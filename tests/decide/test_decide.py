"""The rules alone."""

from msgspec.structs import replace

from ledger.dice.throws import Throw
from ledger.domain.objections import Objection
from ledger.domain.parts import Aid, Offer, Term
from ledger.mechanics.bonds import AddBond
from ledger.mechanics.harm.commands import Harm, Hit
from ledger.mechanics.harm.events import BlowStruck, HarmSuffered
from ledger.mechanics.inventory.events import ItemGained, ItemLost
from ledger.mechanics.inventory.handing import DropItem
from ledger.mechanics.moves.commands import MakeMove, Pick, Picked
from ledger.mechanics.moves.events import ChoiceOpened, HelpGiven, HelpUsed, OptionPicked, Roll
from ledger.mechanics.sheets.bookkeeping import Change
from ledger.mechanics.sheets.events import (
    Cleared,
    FeatureAmended,
    FeatureWritten,
    FieldSet,
    Gained,
    Marked,
    Spent,
)
from ledger.mechanics.story.sessions import (
    ChoicesLapsed,
    EndSession,
    HoldsEnded,
    SessionEnded,
    SessionStarted,
)
from ledger.mechanics.traits import AddTrait, TraitAdded
from ledger.rulesets.model import Item, Trait
from tests.decide.scenario import ANN, BO, FOE, NOW, Given, dice


def only(kind, events):
    return [event for event in events if isinstance(event, kind)]


# Bookkeeping


def test_a_counter_is_spent():
    given = Given("fantasy", Gained(ANN, "wealth", 5))
    assert given.then(Change("spend", ANN, "wea", 3)) == [Spent(ANN, "wealth", 3)]


def test_more_than_there_is_is_refused_with_the_facts_and_the_remedies():
    refusal = Given("fantasy", Gained(ANN, "wealth", 1)).refuses(Change("spend", ANN, "wealth", 3))
    assert (refusal.code, refusal.facts["found"], refusal.facts["amount"]) == ("not-enough", 1, 3)
    assert [(remedy.action, remedy.facts.get("amount")) for remedy in refusal.remedies] == [
        ("gain", 2),
        ("overrule", None),
    ]


def test_force_records_it_and_names_the_objection():
    decision = Given("fantasy").when(Change("spend", ANN, "wealth", 3), force=True)
    assert decision.events == (Spent(ANN, "wealth", 3),)
    assert decision.overruled == (Objection("not-enough", ANN, "wealth", amount=3),)


def test_a_ruling_covers_the_same_objection_whatever_is_in_the_purse_and_no_other():
    given, ruled = (
        Given("fantasy", Gained(ANN, "wealth", 1)),
        (Objection("not-enough", ANN, "wealth", amount=3),),
    )
    assert given.then(Change("spend", ANN, "wealth", 3), rulings=ruled) == [Spent(ANN, "wealth", 3)]
    for other in (
        Change("spend", ANN, "wealth", 500),
        Change("spend", BO, "wealth", 3),
        Change("spend", ANN, "xp", 3),
    ):
        assert given.refuses(other, rulings=ruled).code == "not-enough"


def test_one_ruling_covers_one_pick_too_many():
    picks = tuple(map(Picked, ("blow", "defend", "position")))
    ruled = Given("fantasy").when(MakeMove(ANN, "fight", dice(3, 4), picks=picks[:2]), force=True).overruled
    assert (
        Given("fantasy").refuses(MakeMove(ANN, "fight", dice(3, 4), picks=picks), rulings=ruled).code
        == "pick-too-many"
    )


def test_the_fifth_xp_is_an_improvement():
    given = Given("apocalypse", Gained(ANN, "xp", 4))
    assert given.then(Change("mark", ANN, "xp")) == [
        Gained(ANN, "xp", 1),
        FieldSet(ANN, "xp", 0, "rolled over"),
        Gained(ANN, "improvements", 1),
    ]


def test_a_key_is_referred_to_and_not_quoted():
    given = Given("fantasy", FeatureWritten(ANN, "key:traitor", "key", "Traitor"))
    assert given.then(Change("mark", ANN, "xp", reason="1")) == [Gained(ANN, "xp", 1, line="key:traitor")]


# Moves


def test_forward_is_a_cost_of_the_roll_that_it_helps():
    used, made, opened = Given("fantasy", Gained(ANN, "forward", 1)).then(MakeMove(ANN, "fight", dice(3, 3)))
    assert used == Cleared(ANN, "forward", 1, "spent on the roll", cost=True)
    assert made.roll == Roll(dice(3, 3), (Term(1, "forward"),), 7, "7-9")
    assert opened == ChoiceOpened(ANN, NOW, "fight", Offer("options", 1, 1))


def test_dice_that_are_not_given_come_from_the_roller():
    decision = Given("fantasy").when(MakeMove(ANN, "evade"), roller=lambda sides: sides)
    assert decision.command.dice == Throw((6, 6), 12, by_program=True)


def test_a_highlight_is_a_cost_and_a_result_is_not():
    given = Given("apocalypse", Marked(ANN, "highlight.sharp", 1))
    assert only(Gained, given.then(MakeMove(ANN, "read-a-person", dice(5, 5)))) == [
        Gained(ANN, "xp", 1, "highlighted", cost=True),
        Gained(ANN, "read-a-person", 3),
    ]


def test_waiting_help_is_used_and_names_its_entry():
    given = Given("fantasy", HelpGiven(ANN, Aid(BO, 1, 9)))
    used, made = given.then(MakeMove(ANN, "take-a-risk", dice(3, 3)))
    assert (used, made.roll.terms) == (HelpUsed(ANN, (9,), cost=True), (Term(1, "help", BO, 9),))


def test_a_ward_is_laid_whatever_the_dice_and_only_its_flaw_is_a_result():
    warding = MakeMove(ANN, "warding", dice(1, 1), picks=(Picked("repel"), Picked("trap")), text="Mill")
    ward = FeatureWritten(ANN, f"ward:#{NOW}", "ward", "Mill", "repel, trap", entry=NOW, cost=True)
    lines = FeatureWritten | FeatureAmended
    assert only(lines, Given("fantasy").then(warding)) == [
        ward,
        FeatureAmended(ANN, ward.id, kind="flawed ward"),
    ]
    assert only(lines, Given("fantasy").then(replace(warding, dice=dice(6, 6)))) == [ward]
    assert not any(event.cost for event in Given("fantasy").then(replace(warding, covert=True)))


def test_the_last_pick_closes_the_choice_and_another_is_refused():
    opened = ChoiceOpened(ANN, 9, "scrounge", Offer("options", 1, 1))
    one = Pick((Picked("wealth"),))
    assert Given("fantasy", opened).then(one) == [
        Gained(ANN, "wealth", 1),
        OptionPicked(ANN, 9, "options", "wealth", "1 Wealth"),
    ]
    assert Given("fantasy", opened).refuses(Pick(one.picks * 2)).code == "pick-too-many"


# Harm


def test_a_blow_on_a_pc_waits_and_one_on_an_npc_lands():
    middle = Throw((2, 4, 5), 4)
    struck = BlowStruck(ANN, NOW, 4, FOE, expression="m[3d6]", dice=middle, waits=True)
    assert Given("fantasy").then(Hit(FOE, ANN, dice=middle)) == [struck]
    assert Given("fantasy").then(Hit(ANN, FOE, dice=middle))[1:] == [
        HarmSuffered(FOE, NOW, 4, ANN),
        Gained(FOE, "harm", 4),
    ]


def test_a_soak_takes_one_off_and_the_rest_fills_the_boxes_in_order():
    given = Given(
        "fantasy", BlowStruck(ANN, 9, 5, FOE, waits=True), TraitAdded(ANN, "keen", Trait(name="Keen"))
    )
    assert given.then(Harm(ANN, soaks=("keen",))) == [
        Marked(ANN, "keen", 1),
        HarmSuffered(ANN, 9, 4, FOE, (Term(-1, "", field="keen"),)),
        Marked(ANN, "roughed-up", 3),
        Marked(ANN, "wounded", 1),
    ]


def test_armor_comes_off_and_a_pc_hurt_by_a_pc_gains_hx():
    given = Given("apocalypse", Gained(ANN, "armor", 1))
    assert given.then(Harm(ANN, "3", by=BO))[1:] == [
        HarmSuffered(ANN, NOW, 2, BO, (Term(-1, "armor"),)),
        Marked(ANN, "harm", 2),
        Gained(ANN, f"hx.{BO}", 2),
    ]


def test_a_blow_that_overran_the_clock_is_not_lightened():
    trade = ChoiceOpened(ANN, 9, "suffer-harm", Offer("traded", 1, 0))
    for overran, cleared in ((True, []), (False, [Cleared(ANN, "harm", 1)])):
        given = Given("apocalypse", Marked(ANN, "harm", 6), HarmSuffered(ANN, 8, 6, overran=overran), trade)
        assert only(Cleared, given.then(Pick((Picked("grip"),)))) == cleared


# The lines of a sheet


def test_a_bond_with_a_character_refers_to_them():
    decision = Given("fantasy").when(AddBond(ANN, "foe", "It spared me"))
    assert decision.events == (FeatureWritten(ANN, f"bond:{FOE}", "bond", text="It spared me", subject=FOE),)
    assert decision.command.subject == FOE


def test_adding_to_a_trait_records_only_what_is_new():
    given = Given("fantasy", TraitAdded(ANN, "keen", Trait(name="Keen", boxes=3, qualities=("sly",))))
    added = given.then(AddTrait(ANN, Trait(name="keen", boxes=0, qualities=("sly", "quick"))))
    assert added == [TraitAdded(ANN, "keen", Trait(name="Keen", boxes=3, qualities=("quick",)))]


def test_an_item_that_changes_hands_says_whose_it_was():
    idol = Item(name="jade idol", load=1)
    given = Given("fantasy", ItemGained(ANN, "jade-idol", idol))
    assert given.then(DropItem(ANN, "idol", to=BO)) == [
        ItemLost(ANN, "jade-idol"),
        ItemGained(BO, "jade-idol", idol, source=ANN),
    ]


def test_a_session_ends_holds_and_old_choices_without_saying_whose():
    given = Given("fantasy", SessionStarted("2026-03-07"), Gained(ANN, "insight", 2))
    assert given.then(EndSession()) == [
        SessionEnded(),
        HoldsEnded(("cover", "insight")),
        ChoicesLapsed(),
    ]
    assert Given("fantasy").refuses(EndSession()).code == "no-session"
