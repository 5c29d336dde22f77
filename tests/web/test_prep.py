"""The GM's Prep tab and its forms. The fantasy table has Bryn as @2, Ila as @3 and the Ogre as @4."""

import re

import pytest

from projections.table import knowledge
from tests.web.phones import as_shown, taps_in

SECRET = "Zugzwang"


def level(gm, name):
    state = gm.view.state()
    return knowledge.level(state, state.find(name), gm.view.known())


def names_in(html):
    return re.findall(r'class="who"[^>]*><b dir="auto">(.*?)</b>', html)


def save(gm, form, who, **changed):
    opened = gm.form(form=form, who=who)
    reply = gm.fill(opened, **as_shown(opened) | changed)
    assert reply.get("done"), reply["html"]


def test_what_is_added_from_the_prep_is_prep_even_in_a_session(vale, phone):
    gm = phone(None)
    opened = gm.form(form="add", kind="npc", prep="yes")
    filled = {"name": SECRET, "copies": 3, "set.about": "Hungry", "set.toughness": 2, "set.size": "small"}
    assert gm.fill(opened, **as_shown(opened) | filled)["done"]
    assert [vale.get(f"{SECRET} 3", name) for name in ("hp", "size", "about")] == [3, "small", "Hungry"]
    assert (
        SECRET not in phone("Bryn").board()
        and SECRET not in gm.tab("play").partition('id="foes"')[2].partition("</section>")[0]
    )
    gm.does(form="add", kind="npc", name="Hob")
    assert (level(gm, f"{SECRET} 1"), level(gm, "Hob")) == ("nothing", "all")


def test_monsters_are_found_added_and_copied_unhurt(pbta, phone):
    pbta.play("new Delve --game dungeon-world \n add pc Rok \n session start")
    gm = phone(None)
    goblin = gm.form(form="monsters", words="gobl").groups[0].links[0]
    assert (goblin.label, goblin.note) == ("Goblin", "3 HP, 1 armor, d6")
    opened = gm.form(**goblin.values)
    assert gm.fill(opened, **as_shown(opened) | {"set.armor": 0, "set.hp": 5})["done"]
    assert gm.fill(opened, **as_shown(opened))["done"]
    pbta("harm Goblin 2")
    copying = gm.form(form="add", copy="@4")
    assert gm.fill(copying, **as_shown(copying))["done"]
    numbers = {one.name: (one.values["hp"], one.values["armor"]) for one in gm.view.state().active("npc")}
    assert numbers == {"Goblin": (3, 0), "Goblin 1": (3, 1), "Goblin 2": (5, 0)}


def test_one_tap_reveals_the_name_or_everything_or_hides(vale, phone):
    vale.play(f"session end \n add npc Abbot --set about={SECRET} --set hp=4")
    gm = phone(None)

    def tap(do):
        (values,) = (one for one in taps_in(gm.tab("prep")) if (one["who"], one["do"]) == (["@7"], [do]))
        assert gm.post("tap", values).get("done")
        seen = phone("Bryn").board()
        return level(gm, "Abbot"), "Abbot" in seen, SECRET in seen

    assert tap("name") == ("name", True, False)
    assert tap("hide") == ("nothing", False, False)
    assert tap("all") == ("all", True, True)
    assert tap("hide") == ("nothing", False, False)
    assert tap("name") == ("name", True, False)
    assert tap("all") == ("all", True, True)


@pytest.mark.parametrize(
    "history",
    [
        "session end \n add npc Abbot \n session start",
        "session end \n add npc Abbot \n session start \n note 'The Abbot waits'",
        "session end \n add npc Abbot \n session start \n hit Bryn Abbot --dice 1,1,1",
        "add npc Abbot --secret",
        "add npc Abbot --secret \n reveal Abbot",
        "add npc Abbot \n set Abbot about spy --secret",
    ],
)
def test_editing_what_the_players_do_not_wholly_know_tells_them_nothing(vale, phone, history):
    vale.play(history)
    gm, bryn = phone(None), phone("Bryn")
    who, before = gm.view.state().find("Abbot").id, bryn.board()
    save(gm, "edit", who, **{"set.about": SECRET, "set.hp": 7})
    gm.does(form="note", about=who, text=f"{SECRET} again")
    copying = gm.form(form="add", copy=who)
    assert gm.fill(copying, **as_shown(copying))["done"]
    assert (vale.get("Abbot", "about"), vale.get("Abbot 1", "hp")) == (SECRET, 7)
    assert bryn.board() == before
    gm.does(form="tell", who=who, do="all")
    assert f"{SECRET} again" in bryn.read("sheet", who=who) and level(gm, "Abbot") == "all"


def test_an_edit_changes_only_what_was_changed_in_it(vale, phone):
    gm = phone(None)
    opened = gm.form(form="edit", who="@4")
    assert "Nothing has been changed" in gm.fill(opened, **as_shown(opened))["html"]
    vale("harm Ogre 2")
    assert gm.fill(opened, **as_shown(opened) | {"set.about": "Old\r\nand sly", "set.amorphous": 1})["done"]
    assert [vale.get("Ogre", name) for name in ("harm", "amorphous", "hp")] == [2, 1, 4]
    assert "and sly" in phone("Bryn").board()


@pytest.mark.parametrize(("hp", "most"), [(12, 12), (2, 2)])
def test_hit_points_and_their_limit_change_together(pbta, phone, hp, most):
    pbta.play("new Delve --game dungeon-world \n add npc Orc --set max-hp=6 --set hp=6")
    save(phone(None), "edit", "@2", **{"set.hp": hp, "set.max-hp": most})
    assert (pbta.get("Orc", "hp"), pbta.get("Orc", "max-hp")) == (hp, most)


def test_a_threat_keeps_its_name_and_lines_until_play_reaches_them(vale, phone):
    gm, bryn = phone(None), phone("Bryn")
    lines = {"set.segments": 3, "set.segment.1": "Fog", "set.segment.3": SECRET}
    gm.does(form="add", kind="threat", name="The Tide", **lines)
    save(gm, "countdown-lines", "@6", **{"set.segment.2": "Bells"})
    gm.does(form="countdown", who="@6", do="tick")
    assert "Tide" not in bryn.board() and "Next: " in gm.tab("play")
    gm.does(form="tell", who="@6", do="all")
    assert [word in bryn.board() for word in ("Fog", "Bells", SECRET)] == [True, False, False]
    gm.does(form="countdown", who="@6", do="tick")
    assert [word in bryn.board() for word in ("Bells", SECRET)] == [True, False]


def test_prep_is_renamed_without_a_word_to_the_players(vale, phone):
    gm = phone(None)
    gm.does(form="add", kind="place", name="Priory", prep="yes")
    gm.does(form="rename", who="@6", name=SECRET)
    gm.does(form="rename", who="@4", name="Grint")
    seen = phone("Bryn").board()
    assert SECRET not in seen and "Grint" in seen


def test_a_table_is_written_and_rewritten_as_prep(vale, phone):
    gm = phone(None)
    gm.does(form="write-table", name="Road", rows=f"1-3 Mud\n\n4-6 {SECRET}", prep="yes")
    opened = gm.form(form="write-table", table="Road")
    assert as_shown(opened)["rows"] == [f"1-3 Mud\n4-6 {SECRET}"]
    assert gm.fill(opened, rows=f"1-5 Dust\n6 {SECRET}")["done"]
    assert names_in(gm.tab("prep", kind="all-tables")) == ["Road"]
    gm.does(form="table", table="Road", die0=4)
    seen = phone("Bryn").board()
    assert "Dust" in seen and SECRET not in seen


def test_the_prep_is_grouped_searched_and_paged(vale, phone):
    vale.play("""
        session end
        add npc Guard --copies 50
        add place Café --set about="Where the ogre drinks"
        add faction Watch
        retire Watch
        note "The well is poisoned"
    """)
    gm = phone(None)
    assert names_in(gm.tab("prep")) == [*(f"Guard {n}" for n in range(50, 44, -1)), "Café"]
    assert names_in(gm.tab("prep", kind="npc", **{"from": "48"})) == ["Guard 2", "Guard 1", "Ogre"]
    assert names_in(gm.tab("prep", words="OGRE")) == ["Ogre", "Café"]
    assert names_in(gm.tab("prep", words="cafe drinks")) == ["Café"]
    assert names_in(gm.tab("prep", words="watch")) == ["Watch"]
    assert "Nothing here" in gm.tab("prep", words="zzz", **{"from": "x"})
    assert "poisoned" in gm.read("prep-notes", words="well")


def test_lines_are_written_on_a_pc_and_taken_off(vale, phone):
    gm = phone(None)
    gm.does(form="bond", who="@2", text="I owe her", **{"with": "@3"})
    gm.does(form="key", who="@2", name="Greed", text="You take more than your share")
    gm.does(form="learn", who="@2", move="warding")
    gm.does(form="trait", who="@2", name="Keen", qualities="sharp-eyed\n", questions="What is amiss?")
    assert [line["name"] for line in vale("sheet Bryn")["features"]] == ["Ila", "Greed", "Warding"]
    gm.does(form="remove", who="@2", line=gm.form(form="remove", who="@2").controls[0].options[0].value)
    assert [line["name"] for line in vale("sheet Bryn")["features"]] == ["Greed", "Warding"]
    gm.does(form="playbook", who="@2", name="Drifter")
    gm.does(form="own", who="@4", owner="@2")
    gm.does(form="setting", name="miss-xp", value=1)
    assert (vale("sheet Bryn")["playbook"], vale("setting miss-xp")["value"]) == ("Drifter", 1)
    assert "Ogre" in gm.tab("play").partition('id="foes"')[0]


def test_stats_are_highlighted_and_then_none(ashfall, phone):
    phone(None).does(form="highlight", who="@2", stat=["cool", "hot"])
    assert as_shown(phone(None).form(form="highlight", who="@2")) == {"stat": ["cool", "hot"]}
    phone(None).does(form="highlight", who="@2")
    assert as_shown(phone(None).form(form="highlight", who="@2")) == {"stat": []}


@pytest.mark.parametrize(
    ("form", "filled"),
    [
        ({"form": "note"}, {"text": SECRET}),
        ({"form": "add", "kind": "npc"}, {"name": SECRET}),
        ({"form": "write-table"}, {"name": SECRET, "rows": "Mud\nDust"}),
        ({"form": "edit", "who": "@7"}, {"set.about": SECRET}),
    ],
)
def test_a_form_that_was_shown_as_prep_is_prep_whatever_happens_while_it_is_open(vale, phone, form, filled):
    vale.play("session end \n add npc Abbot")
    gm = phone(None)
    opened = gm.form(**form)
    vale.play("session start \n reveal Abbot --all")
    redrawn = gm.form(**opened.fixed)
    assert opened.secrecy == redrawn.secrecy == "prep"
    assert gm.fill(redrawn, **filled)["done"] and SECRET not in phone("Bryn").board()
    assert gm.fill(opened, **filled | {"name": "Open", "text": "Open", "set.about": "Open"}, open="yes")[
        "done"
    ]
    assert "Open" in vale.text("log --players")


def test_a_copy_does_not_give_away_a_secret_name_when_play_meets_it(vale, phone):
    vale.play(f"session end \n add npc Monk \n session start \n reveal Monk \n rename Monk {SECRET} --secret")
    gm = phone(None)
    copying = gm.form(form="add", copy="@7")
    assert gm.fill(copying, **as_shown(copying))["done"]
    vale(f"hit Bryn '{SECRET} 1' --dice 1,1,1")
    assert SECRET not in phone("Bryn").board()


def test_a_long_countdown_is_added_with_its_last_line(vale, phone):
    lines = {"set.segments": 8, "set.segment.8": SECRET}
    phone(None).does(form="add", kind="clock", name="Doom", **lines)
    assert vale.get("Doom", "segment.8") == SECRET
    assert "Give 1 to 4" in vale.refused("add clock Short --set segments=4 --set 5=Never")
