"""How a sheet shows its fields, traits, goods and injuries."""

import pytest

from tests.fantasy.reading import carrying, lines, prose, sheet, values, warnings


def test_a_new_pc(vale):
    vale("add pc Corvo")
    assert values(vale, "Corvo", "xp", "wealth", "supplies", "harm-die", "size") == (
        0,
        0,
        0,
        "middle",
        "standard",
    )
    assert "Steady □□□ Harm roughed up □□□ wounded □ dying □ out of action □ maimed □ dead □" in prose(
        vale, "sheet Corvo"
    )


def test_a_trait_is_added_in_a_line(vale):
    vale("trait Bryn Keen 4 --quality sharp-eyed --quality wary --question 'What is amiss?'")
    assert "Keen □□□□ sharp-eyed □ wary □ What is amiss?" in prose(vale, "sheet Bryn")


def test_a_trait_starts_with_2_boxes_and_grows(vale):
    vale("trait Bryn Keen --quality wary --question Who?")
    assert "Keen □□ wary □ Who?" in prose(vale, "sheet Bryn")
    vale("mark Bryn keen")
    vale("trait Bryn keen 3 --quality WARY --quality quick --question Who? --question Why?")
    assert "Keen ■□□ wary □ quick □ Who? Why?" in prose(vale, "sheet Bryn")


@pytest.mark.parametrize(
    ("playbook", "start", "trait", "items", "magic"),
    [
        ("warden", ("best", 3, 2), "Fierce □□□ strong □ grim □", "sword, shield, light armor, satchel", []),
        (
            "hedge-witch",
            ("worst", 2, 3),
            "Uncanny □□□ fey □ learned □",
            "staff, cloak of pockets, pouch of common herbs",
            ["Hexing", "Warding"],
        ),
        (
            "wayfarer",
            ("middle", 4, 3),
            "Sly □□□ light-footed □ glib □",
            "bow, quiver of arrows, dagger, backpack",
            [],
        ),
    ],
)
def test_a_playbook_fills_the_sheet(vale, playbook, start, trait, items, magic):
    assert vale(f"add pc Corvo --playbook {playbook}")["warnings"] == []
    assert values(vale, "Corvo", "harm-die", "wealth", "supplies") == start
    assert trait in prose(vale, "sheet Corvo")
    assert (", ".join(carrying(vale, "Corvo")), list(lines(vale, "Corvo", "move"))) == (items, magic)
    assert "House material" in prose(vale, f"rules {playbook}")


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


def test_an_injury_has_a_place_and_a_state(vale):
    vale("harm Ila 1 --mark wounded --injury 'cracked ribs' --place chest")
    assert sheet(vale, "Ila")["injuries"] == [
        {"text": "cracked ribs", "place": "chest", "state": "open", "secrecy": ""}
    ]


@pytest.mark.parametrize(
    ("name", "kit"), [("satchel", "Kit Gear □□□ Harm"), ("heavy-armor", "Kit Armor □□ Harm"), ("mule", "")]
)
def test_the_kit_is_shown_only_if_it_has_boxes(vale, name, kit):
    vale(f"item add Bryn {name}")
    shown = prose(vale, "sheet Bryn")
    assert kit in shown if kit else "Kit" not in shown


def test_an_item_is_listed_with_its_load_and_tags(vale):
    vale("item buy Bryn mace 2 --tag +1harm")
    (item,) = sheet(vale, "Bryn")["items"]
    assert (item["name"], item["count"], item["load"], item["tags"]) == (
        "mace",
        2,
        1,
        ["melee", "heavy", "+1harm"],
    )


def test_waiting_help_says_whose_it_is(vale):
    vale("move Ila help --target Bryn --mark steady")
    assert "from Ila" in prose(vale, "sheet Bryn")
