"""A PC suffering harm, and mending: soaks, boxes, injuries, Catch Your Breath and Heal."""

import pytest

from tests.fantasy.reading import injuries, offered, sheet, values, warnings

BOXES = ("roughed-up", "wounded", "dying", "out-of-action", "maimed", "dead")


def boxes(pbta):
    return values(pbta, "Ila", *BOXES)


@pytest.mark.parametrize(
    ("harm", "marked"),
    [
        (0, (0, 0, 0, 0, 0, 0)),
        (3, (3, 0, 0, 0, 0, 0)),
        (4, (3, 1, 0, 0, 0, 0)),
        (5, (3, 1, 1, 0, 0, 0)),
        (6, (3, 1, 1, 1, 0, 0)),
        (7, (3, 1, 1, 1, 1, 0)),
    ],
)
def test_harm_fills_the_boxes_in_printed_order(vale, harm, marked):
    assert vale(f"harm Ila {harm}")["picks"] == 0
    assert boxes(vale) == marked


def test_named_boxes_come_first(vale):
    vale("harm Ila 3 --mark maimed --mark dead")
    assert boxes(vale) == (1, 0, 0, 0, 1, 1)


@pytest.mark.parametrize(("pick", "dead"), [("dead", 1), ("survive", 0)])
def test_harm_that_finds_no_box_is_a_choice_and_never_kills_by_itself(vale, pick, dead):
    assert vale("harm Ila 9")["harm"] == 9
    assert (boxes(vale), offered(vale, "Ila")) == ((3, 1, 1, 1, 1, 0), ["dead", "survive"])
    vale(f"pick {pick}")
    assert vale.get("Ila", "dead") == dead


def test_a_blow_on_a_pc_waits_until_it_is_settled(vale):
    assert vale("hit Ogre Ila --dice 1,2,3")["harm"] == 4
    assert boxes(vale) == (0, 0, 0, 0, 0, 0)
    assert vale("harm Ila --soak grip")["harm"] == 3
    assert (boxes(vale), sheet(vale, "Ila")["blows"]) == ((3, 0, 0, 0, 0, 0), [])
    assert "pbta harm Ila 2" in vale.refused("harm Ila")


@pytest.mark.parametrize(("dice", "harm"), [("w[3d6]", 1), ("m[3d6]", 3), ("b[3d6]", 5)])
def test_harm_from_the_world(vale, dice, harm):
    assert vale(f"harm Ila {dice} --dice 5,1,3")["harm"] == harm


@pytest.mark.parametrize("way", ["footing", "grip", "breaks", "dazed"])
def test_a_soak_in_the_fiction_takes_off_1(vale, way):
    assert vale(f"harm Ila 3 --soak {way}")["harm"] == 2
    assert vale.get("Ila", "roughed-up") == 2


@pytest.mark.parametrize(
    "box", ["steady", "fierce", "strong", "armor", "miserable", "scared", "confused", "exhausted", "furious"]
)
def test_a_soak_on_the_sheet_takes_off_1_and_marks_its_box(vale, box):
    vale("trait Ila Fierce --quality strong")
    vale("item add Ila shield")
    assert vale(f"harm Ila 3 --soak {box}")["harm"] == 2
    assert values(vale, "Ila", box, "roughed-up") == (1, 2)


@pytest.mark.parametrize(
    ("flags", "says"),
    [
        ("--soak grip --soak footing --soak dazed", "At most 2"),
        ("--soak grip --soak grip", "only once"),
        ("--soak scared", "no free box"),
        ("--soak armor", "no free box"),
        ("--soak wounded", "Choose footing, grip, breaks, dazed, steady, miserable, confused"),
        ("--mark wounded --mark wounded", "only 1 free box"),
        ("--mark wounded,dying,maimed,dead", "Name fewer"),
        ("--mark scared", "roughed-up"),
        ("--place chest", "--injury"),
    ],
)
def test_what_cannot_be_done_with_3_harm(vale, flags, says):
    vale("mark Ila scared")
    assert says in vale.refused(f"harm Ila 3 {flags}")


@pytest.mark.parametrize(("tag", "usable"), [("ap1", 2), ("ap2", 1), ("ap", 0)])
def test_ap_puts_armor_boxes_out_of_use_for_one_blow(vale, tag, usable):
    vale.play(f"""
        setting soak-limit 3
        item add Ila "full plate armor"
        hit Ogre Ila --dice 3,3,3 --tag {tag}
    """)
    assert "pierces" in vale.refused("harm Ila" + " --soak armor" * (usable + 1))
    assert vale("harm Ila" + " --soak armor" * usable)["harm"] == 4 - usable
    assert vale("harm Ila 1 --soak armor")["harm"] == 0


def test_a_knock_goes_past_armor(vale):
    vale("item add Ila shield")
    assert "pierces" in vale.refused("harm Ila 1 --ap --soak armor")


def test_soaking_never_heals(vale):
    vale("harm Ila 1")
    assert "Soak less" in vale.refused("harm Ila 1 --soak grip --soak dazed")
    assert vale("harm Ila 1 --soak grip --soak dazed --force")["harm"] == 0
    assert vale.get("Ila", "roughed-up") == 1


@pytest.mark.parametrize(
    ("box", "asks"),
    [("wounded", True), ("maimed", True), ("dying", True), ("roughed-up", False), ("out-of-action", False)],
)
def test_a_serious_box_asks_for_its_injury(vale, box, asks):
    assert ("pbta injury Ila" in warnings(vale(f"harm Ila 1 --mark {box}"))) == asks


def test_an_injury_has_a_place_and_a_state(vale):
    vale("harm Ila 1 --mark wounded --injury 'cracked ribs' --place chest")
    assert sheet(vale, "Ila")["injuries"] == [
        {"text": "cracked ribs", "place": "chest", "state": "open", "secrecy": ""}
    ]


@pytest.mark.parametrize("box", ["steady", "stubborn", "scared", "roughed-up", "armor"])
def test_catching_your_breath_clears_one_mark(vale, box):
    vale.play(f"""
        trait Ila Steady --quality stubborn
        item add Ila shield
        mark Ila furious
        mark Ila {box}
        move Ila catch-your-breath --mark {box}
    """)
    assert values(vale, "Ila", box, "furious") == (0, 1)


def test_catching_your_breath_asks_only_when_there_is_a_choice(vale):
    assert "to clear" in warnings(vale("move Ila catch-your-breath"))
    vale("mark Ila steady 3")
    vale("move Ila catch-your-breath")
    assert vale.get("Ila", "steady") == 2
    vale("mark Ila scared")
    assert "steady or scared" in vale.refused("move Ila catch-your-breath")


def test_out_of_action_is_cleared_instead(vale):
    vale("harm Ila 2 --mark out-of-action --soak steady")
    assert "out of action instead" in warnings(vale("move Ila catch-your-breath --mark steady"))
    assert values(vale, "Ila", "out-of-action", "steady") == (0, 1)


def test_catching_your_breath_mends_no_wound(vale):
    vale("mark Ila wounded")
    assert "'wounded'" in vale.refused("move Ila catch-your-breath --mark wounded")


@pytest.mark.parametrize(("dice", "dying", "state"), [(6, 1, "open"), (7, 0, "stable"), (10, 0, "stable")])
def test_heal_clears_dying_and_steadies_injuries_but_clears_no_wound(vale, dice, dying, state):
    vale("harm Ila 7 --injury gash")
    vale(f"move Bryn heal --target Ila --dice {dice}")
    assert (boxes(vale), injuries(vale, "Ila")) == ((3, 1, dying, 1, 1, 0), {"gash": state})
    assert (vale.get("Bryn", "supplies"), vale.get("Ila", "supplies")) == (3, 2)


@pytest.mark.parametrize(
    ("pick", "purse"), [("costly", (2, 20)), ("costly:wealth", (3, 19)), ("worse", (3, 20))]
)
def test_the_good_stuff_costs_the_healer(vale, pick, purse):
    vale(f"move Bryn heal --target Ila --dice 10 --pick {pick}")
    assert values(vale, "Bryn", "supplies", "wealth") == purse


@pytest.mark.parametrize("patient", ["Ila", "Ogre", "Bryn"])
def test_anyone_can_be_left_bedridden(vale, patient):
    vale(f"move Bryn heal --target {patient} --dice 10 --pick bedridden")
    assert vale.get(patient, "bedridden") == 1


def test_healing_needs_supplies_and_expects_a_wound(vale):
    assert "Ila is not wounded, maimed or dying" in warnings(vale("move Bryn heal --target Ila"))
    vale("set Bryn supplies 0")
    assert "0 Supplies" in vale.refused("move Bryn heal --target Ila")
