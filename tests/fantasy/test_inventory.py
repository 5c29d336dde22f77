"""Buying, carrying and dropping things; Gear; Have What You Need and Scrounge."""

import pytest

from tests.fantasy.reading import carrying, prose, sheet, values, warnings


def test_adding_is_free_and_buying_is_not(vale):
    vale("item add Bryn sword")
    vale("item buy Bryn sword 2")
    assert (carrying(vale, "Bryn"), vale.get("Bryn", "wealth")) == ({"sword": 3}, 16)
    assert "Ila has 0 Wealth" in vale.refused("item buy Ila sword")


@pytest.mark.parametrize("name", ["full-plate", "'Full plate armor'"])
def test_an_agreed_price_changes_nothing_else(vale, name):
    vale(f"item buy Bryn {name} --cost 9")
    vale("mark Bryn armor 3")
    assert values(vale, "Bryn", "wealth", "burdened", "armor") == (11, 1, 3)


def test_a_price_on_part_of_a_name_may_mean_the_listed_item(vale):
    assert "item buy Bryn full-plate --cost 1" in vale.refused("item buy Bryn plate --cost 1")


def test_an_item_of_the_tables_own(vale):
    vale("item buy Bryn 'bell clapper' --load 2 --cost 3 --tag +1harm --tag burdensome")
    assert values(vale, "Bryn", "wealth", "burdened") == (17, 1)
    assert vale("hit Bryn Ila --with clapper --dice 3,3,3")["harm"] == 4
    vale("item buy Bryn 'bell clapper'")
    assert (carrying(vale, "Bryn"), vale.get("Bryn", "wealth")) == ({"bell clapper": 2}, 14)


def test_a_listed_item_takes_a_further_tag(vale):
    vale("item add Bryn mace --tag +1harm")
    assert sheet(vale, "Bryn")["items"][0]["tags"] == ["melee", "heavy", "+1harm"]
    assert "a different mace" in vale.refused("item add Bryn mace")


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("item add Bryn zither", "--load"),
        ("item add Bryn sword 0", "1 or more"),
        ("item add Bryn sword --load 0", "a name of its own"),
        ("item add Bryn zither --cost -1", "0 or more"),
        ("item add Bryn zither --tag burdensone", "Did you mean burdensome"),
        ("item drop Ila sword", "pbta sheet Ila"),
        ("item drop Bryn tent 2", "from 1 to 1"),
        ("item drop Bryn tent --to Bryn", "someone else"),
        ("item restock Bryn", "no Gear to clear"),
        ("move Bryn have-what-you-need", "--item"),
    ],
)
def test_a_slip_is_refused_with_its_remedy(vale, line, says):
    vale("item add Bryn tent")
    assert says in vale.refused(line)


def test_an_item_is_handed_over(vale):
    vale("item add Bryn 'coil of silken rope' 2")
    vale("item drop Bryn rope --to Ila")
    assert carrying(vale, "Bryn") == carrying(vale, "Ila") == {"coil of silken rope": 1}


def test_marks_go_with_the_boxes_of_what_is_dropped(vale):
    vale.play("""
        item add Bryn "heavy armor"
        item add Bryn shield
        mark Bryn armor 3
        item drop Bryn heavy
    """)
    assert values(vale, "Bryn", "armor", "burdened") == (1, 0)


def test_an_npcs_armor_does_not_follow_its_items(vale):
    assert "pbta gain Ogre armor 1" in warnings(vale("item add Ogre shield"))


@pytest.mark.parametrize(
    ("item", "slots"),
    [
        ("dagger", "worn 0/3 pack 2/6 burdened 0/3"),
        ("tent", "worn 0/3 pack 4/6 burdened 0/3"),
        ("satchel", "worn 1/3 pack 2/9 burdened 0/3"),
        ("anvil", "worn 0/3 pack 2/6 burdened 3/3"),
        ("heavy-armor", "worn 2/3 pack 2/6 burdened 2/3"),
    ],
)
def test_items_and_supplies_fill_slots(vale, item, slots):
    assert warnings(vale(f"item add Ila {item}")) == ""
    assert slots in prose(vale, "sheet Ila")


@pytest.mark.parametrize(
    ("line", "warning"),
    [
        ("item add Ila tent 3", "8 load in 6 pack"),
        ("item add Ila coat 4", "4 load in 3 worn"),
        ("item add Ila keg 2", "6 load in 3 burdened"),
        ("item add Ila supplies 5", "7 load in 6 pack"),
        ("gain Ila supplies 5", "7 load in 6 pack"),
        ("set Ila supplies 7", "7 load in 6 pack"),
    ],
)
def test_going_over_warns_and_is_recorded(vale, line, warning):
    assert vale(line)["warnings"] == [f"Ila has {warning} slots."]


def test_slot_counts_belong_to_the_character(vale):
    vale("set Ila pack-slots 8")
    assert warnings(vale("item add Ila tent 3")) == ""


@pytest.mark.parametrize(
    ("item", "left"),
    [("lantern", (3, 19, 0)), ("tent", (2, 19, 0)), ("chalk", (4, 20, 1)), ("spyglass", (4, 17, 1))],
)
def test_having_what_you_need_pays_load_in_supplies_and_cost_in_wealth(vale, item, left):
    vale("item add Bryn satchel")
    vale(f"move Bryn have-what-you-need --item {item}")
    assert values(vale, "Bryn", "supplies", "wealth", "gear") == left
    assert item in carrying(vale, "Bryn")


def test_only_the_burdened_have_burdensome_things(vale):
    assert "not burdened" in vale.refused("move Bryn have-what-you-need --item anvil")
    vale("item add Bryn longspear")
    vale("move Bryn have-what-you-need --item anvil")
    assert vale.get("Bryn", "supplies") == 1


@pytest.mark.parametrize(
    "item",
    [
        "tindertwig,reagents,drug,antitoxin,smoke-stick,glue,acid,poison,watch,full-plate",
        "alchemists-fire,pistol,blunderbuss,shot,grenade",
        "riding-horse,draft-horse,warhorse,pack-animal,donkey,mule,llama",
        "lodging,supplies",
    ],
)
def test_only_mundane_gear_can_be_had(vale, item):
    for name in item.split(","):
        assert "not mundane" in vale.refused(f"move Bryn have-what-you-need --item {name}")


def test_gear_runs_out_and_1_supplies_clears_it_all(vale):
    assert "container" in vale.refused("move Bryn have-what-you-need --item chalk")
    vale.play("""
        item add Bryn belt
        move Bryn have-what-you-need --item chalk
        move Bryn have-what-you-need --item wax
    """)
    assert "pbta item restock Bryn" in vale.refused("move Bryn have-what-you-need --item soap")
    vale("item restock Bryn")
    assert values(vale, "Bryn", "gear", "supplies") == (0, 3)


@pytest.mark.parametrize(
    ("picks", "found"),
    [
        ("supplies wealth", (3, 1, 6)),
        ("1 1", (4, 0, 6)),
        ("2 2", (2, 2, 6)),
        ("gear --dice 4", (2, 0, 2)),
        ("gear:1 gear:2", (2, 0, 3)),
        ("gear gear --dice 5,6", (2, 0, 0)),
    ],
)
def test_scrounging(vale, picks, found):
    vale.play(f"""
        item add Ila frame-pack
        mark Ila gear 6
        move Ila scrounge --dice 10
        pick {picks}
    """)
    assert values(vale, "Ila", "supplies", "wealth", "gear") == found


def test_a_picks_die_must_be_a_d6_that_is_needed(vale):
    vale("move Ila scrounge --dice 10")
    assert "7" in vale.refused("pick gear --dice 7")
    assert "fewer dice" in vale.refused("pick wealth --dice 3")
