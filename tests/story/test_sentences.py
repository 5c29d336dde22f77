"""Each kind of entry reads as a person would write it."""

import pytest

from projections.words import wording
from tests.story.reading import last_told


@pytest.mark.parametrize(
    ("name", "count", "told"),
    [
        ("lantern", 1, "a lantern"),
        ("iron spike", 1, "an iron spike"),
        ("holy water", 1, "holy water"),
        ("sheets of paper", 1, "sheets of paper"),
        ("quiver of arrows", 1, "a quiver of arrows"),
        ("spyglass", 2, "2 spyglasses"),
        ("torch", 3, "3 torches"),
        ("decent knife", 2, "2 decent knives"),
        ("ruby", 2, "2 rubies"),
        ("donkey", 2, "2 donkeys"),
        ("coil of hemp rope", 2, "2 coils of hemp rope"),
        ("large sack (empty)", 2, "2 large sacks (empty)"),
        ("heavy armor", 2, "2 suits of heavy armor"),
        ("chalk", 2, "2 lots of chalk"),
        ("Grandmother", 1, "Grandmother"),
    ],
)
def test_goods_are_counted_in_english(name, count, told):
    assert wording.thing(name, count) == told


@pytest.mark.parametrize(
    ("label", "one"),
    [("improvements", "improvement"), ("Bonds with Ross", "Bond with Ross"), ("Supplies", "Supplies")],
)
def test_one_of_something_is_singular_unless_it_is_the_games_own_term(label, one):
    assert (wording.counted(1, label), wording.counted(2, label)) == (f"1 {one}", f"2 {label}")


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        ("item buy Bryn supplies 2", "Bryn buys 2 Supplies for 2 Wealth."),
        (
            "item add Bryn bow\nitem sell Bryn bow --cost 2 --to Ogre",
            "Bryn sells the bow to Ogre for 2 Wealth.",
        ),
        ("item add Bryn bow\nitem drop Bryn all --to Ila", "Bryn hands the bow and 4 Supplies to Ila."),
        ("item add Bryn bow\nitem drop Bryn all", "Bryn parts with the bow and 4 Supplies."),
        (
            "item add Bryn bow\nmark Bryn dead\nitem drop Bryn all --to Ila",
            "Ila takes the bow and 4 Supplies from Bryn.",
        ),
        ("gain party wealth 9\ngive party everyone wealth 4", "The party gives Bryn and Ila 4 Wealth each."),
        ("give everyone party supplies 1", "Bryn and Ila each give the party 1 Supplies."),
        ("clear Bryn wealth 2", "Bryn loses 2 Wealth."),
        ("mark everyone scared", "Bryn and Ila are scared."),
        ("harm everyone 1", "Bryn and Ila each take 1 harm and are roughed up."),
        ("harm Bryn 4", "Bryn takes 4 harm, and is roughed up (3 boxes) and wounded."),
        ("mark Bryn wounded\nclear Bryn wounded", "Bryn is no longer wounded."),
        ("mark Bryn roughed-up 2\nclear Bryn roughed-up 1", "Bryn is less roughed up."),
        ("add npc Goblin --copies 3", "Three Goblins enter the story."),
        ("add npc Wolves --set count=5", "Wolves enter the story."),
        ("add npc 'The Twins'", "The Twins enter the story."),
        ("add npc James", "James enters the story."),
        ("add pc Tam --playbook 'The Tinker'", "Tam the Tinker joins the story."),
        ("add place Mill --set cast=Ogre", "There is a place called Mill. To be found there: Ogre."),
        ("add place Mill\nretire Mill", "Mill plays no further part in the story."),
        ("set Ogre about 'old and lame'", "About Ogre: Old and lame."),
        ("add threat War --open\nscene\nset War stakes 'the harvest'", "War’s stakes are the harvest."),
        ("set Ila size large", "Ila’s size is large."),
        ("note 'He limps.' --about Ogre", "About Ogre: He limps."),
        ("rename Ogre Grum", "Ogre is now known as Grum."),
        ("time midwinter", "It is midwinter."),
        ("time midwinter\ntime a week", "A week passes."),
        (
            "time midwinter\ntime a week\ntime 2 days",
            "Two days pass. It is now 1 week and 2 days after midwinter.",
        ),
    ],
)
def test_in_the_fantasy_game(vale, lines, told):
    assert last_told(vale, lines) == told


@pytest.mark.parametrize(
    ("lines", "ending"),
    [
        ("move Ila scrounge --dice 5,5 --pick 1 --pick 1", "“1 Supplies” twice, then gains 2 Supplies."),
        ("move Ila hexing --dice 5,5 --about boils", "and lays the curse “boils”."),
    ],
)
def test_what_came_of_a_move(vale, lines, ending):
    assert last_told(vale, lines).endswith(ending)


def test_a_pick_is_told_without_the_hint_of_what_to_type(vale):
    told = last_told(vale, "harm Ila 1\nmove Bryn heal --target Ila --dice 4,4 --pick costly:wealth")
    assert told.endswith("The GM chooses “It takes your best (Wealth)”. Bryn spends 1 Supplies and 1 Wealth.")


def test_a_cost_paid_in_two_parts_is_one_sum(vale):
    told = last_told(vale, "harm Ila 1\nmove Bryn heal --target Ila --dice 4,4 --pick costly")
    assert told.endswith("Bryn spends 2 Supplies.")


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        ("gain Marie xp 5", "Marie gains 5 XP and 1 improvement."),
        (
            "gain Marie xp 5\nimprove Marie advanced.open-your-brain",
            "Marie takes an advance and unlocks the advanced Open Your Brain.",
        ),
        ("add gang Raiders\nmark Raiders defeated", "Raiders go down."),
        (
            "move Marie read-a-person --target Keeler --dice 4,4\nspend Marie read-a-person --for 2",
            "Marie asks Keeler, “How do you really feel?”",
        ),
    ],
)
def test_in_apocalypse_world(ashfall, lines, told):
    assert last_told(ashfall, lines) == told


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        ("add pc Wren --set alignment=chaotic", "Wren joins the story."),
        ("harm Rok 30\nheal Rok 3", "Rok recovers 3 HP and is up again."),
        ("spend Rok rations 1", "Rok spends 1 ration."),
    ],
)
def test_in_dungeon_world(pbta, lines, told):
    pbta.play("new Delve --game dungeon-world\nadd pc Rok --playbook fighter\nsession start")
    assert last_told(pbta, lines) == told
