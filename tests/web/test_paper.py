"""A player's sheet and their list of moves."""

from html import unescape
from urllib.parse import parse_qs

import pytest

from projections.table import paper


def box(seat, label):
    """The values that a tap on one box sends."""
    html = seat.tab("sheet")
    (button,) = (one for one in html.split("<button")[1:] if label in one.partition("</button>")[0])
    return parse_qs(unescape(button.partition('data-tap="')[2].partition('"')[0]))


def plight(seat):
    state = seat.view.state()
    return tuple(paper.plight(state, state.characters[seat.visitor.seat.characters[0]]))


def test_a_tap_ticks_up_to_its_box_or_rubs_out_from_it(vale, phone):
    bryn = phone("Bryn")
    for label, marked in (("roughed up 3", 3), ("roughed up 2", 1), ("roughed up 2", 2), ("roughed up 1", 0)):
        assert bryn.post("tap", box(bryn, label))["done"]
        assert vale.get("Bryn", "roughed-up") == marked
    for marked in (1, 0):
        bryn.post("tap", box(bryn, ">scared<"))
        assert vale.get("Bryn", "scared") == marked


def test_a_tap_on_a_box_that_another_has_just_changed_records_nothing(vale, phone):
    bryn = phone("Bryn")
    values = box(bryn, "roughed up 1")
    vale("mark Bryn roughed-up 2")
    assert "while you were looking" in bryn.post("tap", values)["html"]
    assert vale.get("Bryn", "roughed-up") == 2


def test_the_last_box_of_experience_is_an_improvement(ashfall, phone):
    keeler = phone("Keeler")
    keeler.post("tap", box(keeler, "XP 5"))
    assert (ashfall.get("Keeler", "xp"), ashfall.get("Keeler", "improvements")) == (0, 1)


def test_harm_on_a_clock_is_not_ticked_and_nor_is_anothers_sheet(ashfall, phone):
    keeler = phone("Keeler")
    assert "form=tick&amp;who=%402&amp;field=harm" not in keeler.tab("sheet")
    assert "data-tap" not in keeler.read("sheet", who="@3")
    assert not keeler.post("tap", {"form": "tick", "who": "@3", "field": "xp", "to": 1, "basis": 0}).get(
        "done"
    )


@pytest.mark.parametrize(
    ("game", "lines", "expected"),
    [
        ("fantasy", "mark Ann roughed-up 3 \n mark Ann wounded", ("", "")),
        ("fantasy", "mark Ann dying", ("grave", "Dying")),
        ("fantasy", "mark Ann dead", ("dead", "Dead")),
        ("apocalypse", "harm Ann 3", ("", "")),
        ("apocalypse", "harm Ann 4", ("grave", "Badly hurt")),
        ("apocalypse", "harm Ann 4 \n mark Ann stabilized", ("", "")),
        ("dungeon-world", "set Ann hp 1", ("", "")),
        ("dungeon-world", "gain Ann xp", ("", "")),
        ("dungeon-world", "harm Ann 40", ("grave", "Dying")),
    ],
)
def test_a_dying_pc_looks_it(pbta, phone, game, lines, expected):
    pbta.play(f"new Test --game {game} \n add pc Ann \n {lines}")
    ann = phone("Ann")
    assert plight(ann) == expected
    assert f'class="paper {expected[0]}"' in ann.tab("sheet")


def test_the_playbooks_moves_come_first_each_with_what_it_adds(pbta, phone):
    pbta.play("""
        new Delve --game dungeon-world
        add pc Odile --playbook cleric --set wisdom=16 --set strength=8 --set intelligence=8
    """)
    state = phone("Odile").view.state()
    groups = paper.move_list(state, state.active("pc")[0])
    adds = {one.link.label: one.adds for listed in groups.values() for one in listed}
    assert list(groups)[:2] == ["Cleric", "basic"]
    assert "Cast a Spell" in [one.link.label for one in groups["Cleric"]]
    assert [adds[name] for name in ("Cast a Spell", "Hack and Slash", "Defy Danger", "Make Camp")] == [
        "WIS +2",
        "STR −1",
        "+stat",
        "",
    ]


def test_a_spell_and_a_monster_can_be_looked_up(pbta, phone):
    pbta.play("new Delve --game dungeon-world \n add pc Odile --playbook cleric")
    odile = phone("Odile")
    assert "Cleric, level 1" in odile.read("lookup", words="Cure Light Wounds")
    assert "HP <b>3</b>" in odile.read("lookup", words="goblin")


def test_a_players_card_of_a_prepared_countdown_has_neither_its_length_nor_its_coming_line(vale, phone):
    vale.play("""
        add threat Flood --set segments=7
        set Flood 1 "The wells turn"
        set Flood 2 "Zugzwang"
        tick Flood
    """)
    html = phone("Bryn").tab("table")
    assert ("The wells turn" in html, "1 tick" in html) == (True, True)
    assert "of 7" not in html and "Zugzwang" not in html and "form=countdown" not in html
    assert "1 of 7" in phone(None).tab("play")
