"""The GM's Play tab. The fantasy table has Bryn as @2, Ila as @3 and the Ogre as @4."""

import re

import pytest

from ledger.rulesets.loader import GAMES
from tests.web.phones import as_shown, forms_in, taps_in


def foes(gm):
    section = gm.tab("play").partition('id="foes"')[2].partition("</section>")[0]
    return re.findall(r"<h3><button[^>]*>(.*?)</button>", section)


def bring_in(gm, name):
    (wave,) = gm.form(form="bring-in", words=name).controls[1].options
    gm.does(form="bring-in", foes=wave.value)
    return wave


def test_prepared_foes_are_brought_in_hurt_put_out_and_cleared_away(pbta, phone):
    pbta.play("""
        new Delve --game dungeon-world
        add pc Lin --playbook wizard
        add pc Rok --playbook fighter --set constitution=15
        add npc Sneak --like goblin --copies 3 --set about=Zugzwang
        session start
    """)
    gm, rok = phone(None), phone("Rok")
    assert foes(gm) == []
    wave = bring_in(gm, "sne")
    first, second, third = wave.value.split()
    assert (wave.label, foes(gm)) == ("Sneak ×3", ["Sneak 1", "Sneak 2", "Sneak 3"])
    assert "Sneak 3 is in the fight" in rok.board() and "Zugzwang" not in rok.board()

    pbta("move Rok hack-and-slash --dice 5,5")
    hurting = gm.form(form="hurt", who=first)
    assert as_shown(hurting)["by"] == ["@3"]
    assert gm.fill(hurting, **as_shown(hurting), die0=9)["done"]
    gm.does(form="hurt", who=third, by="@2", harm=2)
    assert [pbta.get(f"Sneak {n}", "hp") for n in (1, 2, 3)] == [0, 3, 2]  # each has 1 armor

    gm.does(form="hit", who=third, target="@3", die0=4)
    assert pbta.get("Rok", "hp") == 21
    (out,) = (tap for tap in taps_in(gm.tab("play")) if tap.get("who") == [second])
    assert gm.post("tap", out)["done"]
    clearing = gm.form(form="clear-fallen")
    assert gm.fill(clearing, **as_shown(clearing))["done"]
    assert foes(gm) == ["Sneak 3"]


def test_a_secret_foe_who_is_brought_in_stays_secret(vale, phone):
    vale("add npc Zugzwang --secret")
    bring_in(phone(None), "zug")
    assert foes(phone(None)) == ["Ogre", "Zugzwang"] and "Zugzwang" not in phone("Bryn").board()


def test_a_foe_stays_for_the_session_but_the_fallen_leave_with_the_scene(vale, phone):
    vale.play("scene Wood \n add npc Wolf --set hp=2 --copies 2 \n add npc Innkeeper \n harm 'Wolf 1' 2")
    gm = phone(None)
    assert foes(gm) == ["Wolf 1", "Wolf 2"]
    gm.does(form="scene", title="Later")
    assert foes(gm) == ["Wolf 2"]
    vale.play("session end \n session start")
    bring_in(gm, "ogre")
    assert foes(gm) == ["Ogre"]


def test_losing_hp_is_harm_and_leaves_a_foes_limit_alone(vale, phone):
    gm, hp = phone(None), {"form": "field", "who": "@4", "field": "hp"}
    gm.does(**hp, amount=3, do="spend")
    assert (vale.get("Ogre", "hp"), vale.get("Ogre", "harm"), gm.form(**hp).lead) == (
        4,
        3,
        ["Now 1 of 4 HP."],
    )
    gm.does(**hp, amount=5, do="gain")
    assert (vale.get("Ogre", "hp"), vale.get("Ogre", "harm")) == (4, 0)


def test_a_foe_soaks_a_blow_as_it_is_struck(vale, phone):
    vale("set Ogre armor 1")
    phone(None).does(form="hurt", who="@4", by="@2", soak="armor", die0=4, die1=4, die2=4)
    assert (vale.get("Ogre", "harm"), vale.get("Ogre", "armor")) == (2, 0)  # 4, less 1 for size and 1 soaked


def test_a_gang_attacks_with_its_own_harm(ashfall, phone):
    gm = phone(None)
    gm.does(form="add", kind="gang", name="Raiders", **{"set.weapon": 2, "set.size": "medium"})
    assert gm.form(form="hit", who="@5", target="@2").outlook == ["4 harm, before any armor"]
    gm.does(form="hit", who="@5", target="@2")
    assert ashfall.get("Keeler", "harm") == 3


def test_two_ticks_from_one_drawing_of_a_clock_tick_it_once(vale, phone):
    vale("add clock Fuse")
    gm = phone(None)
    tick = taps_in(gm.tab("play"))[-1]
    assert [bool(gm.post("tap", tick).get("done")) for _ in range(2)] == [True, False]
    assert vale.get("Fuse", "ticks") == 1


@pytest.mark.parametrize("game", [*GAMES, "lighthouse"])
def test_every_form_that_the_gm_is_offered_opens(pbta, phone, game):
    pbta(f"-c demo.pbta demo --game {game}")
    gm = phone(None)
    waiting, opened = forms_in("".join(map(gm.tab, ("play", "prep", "sessions")))), {}
    while waiting:
        values = waiting.pop()
        if (
            values["form"][0] not in ("move", "entry", "field")
            and "like" not in values
            and str(values) not in opened
        ):
            reply = gm.post("form", values)
            opened[str(values)] = values["form"][0]
            assert "form" in reply, (values, reply)
            waiting += forms_in(reply["form"])
    assert {"add", "edit", "menu", "rename", "retire", "bring-in", "write-table", "time"} <= {
        *opened.values()
    }


@pytest.mark.parametrize(
    "form",
    ["new", "add", "edit", "tell", "hurt", "bring-in", "clear-fallen", "fate", "attend", "end-session"],
)
def test_a_player_is_refused_the_gms_forms(vale, phone, form):
    assert "form" not in phone("Bryn").post("form", {"form": form, "who": "@2", "kind": "npc"})


def test_foes_strike_together_and_one_blow_falls_on_several(pbta, phone):
    pbta.play("""
        new Delve --game dungeon-world
        add pc Rok --playbook fighter --set constitution=15
        add pc Lin --playbook fighter --set constitution=15
        session start
        add npc Goblin --like goblin --copies 2
    """)
    gm = phone(None)
    first, second = (foe.id for foe in gm.view.state().active("npc"))
    gm.does(form="hit", who=first, target="@2", ally=second, die0=3)
    assert pbta.get("Rok", "hp") == 21  # 3, and 1 for the second goblin
    gm.does(form="hit", who=first, target="@2", also="@3", die0=2)
    assert (pbta.get("Rok", "hp"), pbta.get("Lin", "hp")) == (19, 23)


@pytest.mark.parametrize("armor", [0, 1])
def test_a_pcs_own_armor_is_named_whatever_a_prepared_foe_wears(pbta, phone, armor):
    pbta.play(f"""
        new Delve --game dungeon-world
        add pc Rok --set armor=2
        add npc Orc --set armor={armor}
        session start
        hit Orc Rok --dice 5
    """)
    assert "5 harm −2 armor → takes 3" in phone("Rok").tab("story")
