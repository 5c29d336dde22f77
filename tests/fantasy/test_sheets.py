"""Fields, traits, qualities, questions and playbooks."""

import pytest

from tests.fantasy.reading import carrying, lines, prose, sheet, values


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


def test_a_trait_is_never_a_bonus(vale):
    vale("trait Bryn Fierce 3")
    assert vale("move Bryn fight --dice 7")["roll"]["modifier"] == 0


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("trait Bryn Scared", "another plain word"),
        ("trait Bryn Keen --quality wealth", "another plain word"),
        ("trait Bryn Keen --quality keen", "another plain word"),
        ("trait Bryn Keen 99", "Give 1 to"),
        ("trait Bryn Steady 1", "pbta clear Bryn steady"),
        ("mark Bryn steady 2", "only 1 free box"),
        ("mark Bryn burdened", "follows from"),
        ("set Bryn size vast", "tiny, small, standard, large or huge"),
        ("remove Bryn Keen", "pbta sheet Bryn"),
    ],
)
def test_what_a_sheet_cannot_take(vale, line, says):
    vale("mark Bryn steady 2")
    assert says in vale.refused(line)


def test_a_trait_leaves_with_its_qualities_and_marks(vale):
    vale.play("""
        trait Bryn Keen --quality wary
        mark Bryn wary
        remove Bryn Keen
    """)
    assert not {"keen", "wary"} & set(sheet(vale, "Bryn")["fields"])
    vale("trait Bryn Keen --quality wary")
    assert vale.get("Bryn", "wary") == 0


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


def test_given_values_outrank_the_playbook(vale):
    vale("add pc Corvo --playbook warden --set wealth=9")
    assert vale.get("Corvo", "wealth") == 9
