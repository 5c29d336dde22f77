"""What each form records. The fantasy table has Bryn as @2, Ila as @3 and the Ogre as @4."""

import random
import re
from pathlib import Path

import pytest

from ledger.rulesets.loader import GAMES, builtin
from projections.table.forms.moves import moves_of
from projections.words.untyped import untyped
from tests.web.phones import thumb


def offered(form, name):
    controls = (*form.controls, *form.more, *form.finish)
    return [option.value for control in controls if control.name == name for option in control.options]


def answers_in(reply):
    return re.findall(r'name="answers" value="(.*?)"', reply["html"])


def test_a_move_shows_its_odds_and_takes_real_dice(vale, phone):
    bryn, fight = phone("Bryn"), {"form": "move", "who": "@2", "move": "fight", "if": ["armed"]}
    assert [round(chance.share * 36) for chance in bryn.form(**fight).odds] == [10, 16, 10]
    assert "needs every die" in bryn.fill(bryn.form(**fight), die1=4)["html"]
    assert bryn.does(**fight, die0=3, die1=4)["open"]
    assert (vale("show last")["roll"]["total"], vale("show last")["author"]) == (8, "Bryn")
    bryn.does(**fight, leaning="advantage", die0=1, die1=5, die2=6)
    assert vale("show last")["roll"]["total"] == 12
    bryn.does(**fight, die0=3, do="roll")
    assert vale("show last")["roll"]["source"] == "program"


def test_a_choice_offers_only_boxes_that_are_free_and_goes_stale_kindly(vale, phone):
    vale.play("mark Bryn scared \n move Bryn resist --dice 4,4")
    bryn = phone("Bryn")
    opened = bryn.form(form="choice", entry=7)
    assert {"condition:confused", "condition:scared", "none"} & set(offered(opened, "pick")) == {
        "condition:confused"
    }
    vale("pick grip")
    assert "while you were looking" in bryn.fill(opened, pick="dazed")["html"]
    bryn.does(form="choice", entry=7, pick="condition:confused")
    assert vale.get("Bryn", "confused") == 1
    assert "settled meanwhile" in bryn.fill(opened, pick="dazed")["html"]


def test_the_gm_and_a_player_marking_the_same_box_mark_it_once(vale, phone):
    bryn = phone("Bryn")
    opened = bryn.form(form="field", who="@2", field="xp")
    vale("mark Bryn xp")
    reply = bryn.fill(opened, do="gain")
    assert ("Now 1." in reply["form"], reply.get("done"), vale.get("Bryn", "xp")) == (True, None, 1)


def test_a_blow_is_previewed_and_settled(vale, phone):
    vale.play("item add Bryn heavy-armor \n hit Ogre Bryn --dice 1,1,3")
    blow = {"form": "blow", "who": "@2", "entry": 7, "soak": ["armor", "armor,"]}
    assert phone("Bryn").form(**blow).outlook == ["Armor 0 → 2, roughed up 0 → 2"]
    phone("Bryn").does(**blow)
    assert (vale.get("Bryn", "armor"), vale.get("Bryn", "roughed-up")) == (2, 2)


def test_help_raises_anothers_roll_and_can_be_taken_back(vale, phone):
    vale("move Ila evade --dice 3,3")
    bryn = phone("Bryn")
    assert "move=help" in bryn.board().partition('id="story"')[2]
    bryn.does(form="move", who="@2", move="help", target=6, mark="steady")
    assert vale("show 6")["roll"]["band"] == "7-9"
    assert not phone("Ila").fill(bryn.form(form="entry", entry=7), do="undo").get("done")
    bryn.does(form="entry", entry=7, do="undo")
    assert vale("show 6")["roll"]["band"] == "6-"


def test_goods_goals_and_notes(vale, phone):
    bryn = phone("Bryn")
    bryn.does(form="field", who="@2", field="wealth", amount=5, do="give @3")
    bryn.does(form="goods", who="@2", name="Brass whistle", price=3, do="buy")
    bryn.does(form="item", who="@2", item="brass-whistle", do="give @3")
    assert (vale.get("Bryn", "wealth"), vale.get("Ila", "wealth")) == (12, 5)
    assert [item["name"] for item in vale("sheet Ila")["items"]] == ["Brass whistle"]
    bryn.does(form="new-goal", who="@2", title="A boat", needs="Timber\n\nTar")
    for done in offered(bryn.form(form="goal", goal=1), "do")[:2]:
        bryn.does(form="goal", goal=1, do=done)
    assert vale("goal show 1")["done"]
    bryn.does(form="note", text="Two\nlines")
    assert vale("show last")["text"] == "Two\nlines"


def test_the_end_of_session_move_waits_once_the_session_is_over(vale, phone):
    vale.play("bond Bryn Ila 'I owe her' \n session end")
    bryn, review = phone("Bryn"), {"form": "move", "who": "@2", "move": "end-of-session"}
    assert "Bryn · End of Session" in bryn.board()
    new_bond = {"bond.first": "Ogre", "bond.second": "I fear it"}
    bryn.does(**review, pick=offered(bryn.form(**review), "pick"), **new_bond)
    assert [line["name"] for line in vale("sheet Bryn")["features"]] == ["Ila", "Ogre"]
    assert vale.get("Bryn", "xp") == 0  # 1 for acting on a bond, less 1 for the new one
    assert "end-of-session" not in bryn.tab("story")


def test_a_secret_move_shows_its_maker_no_dice(vale, phone):
    vale("learn Ila warding")
    ward = {"form": "move", "who": "@3", "move": "warding", "pick": ["repel", "trap"]}
    assert [control.kind for control in phone("Ila").form(**ward).finish] == ["buttons"]
    reply = phone("Ila").does(**ward, do="roll")
    assert vale("show last")["secret"] and 'class="roll"' not in reply["html"] + phone("Ila").board()


def test_a_note_to_one_player_is_on_their_page_alone(vale, phone):
    vale("note Zugzwang --to Ila")
    assert ["Zugzwang" in phone(who).board() for who in ("Ila", "Bryn", None)] == [True, False, True]


def test_the_gm_hides_reveals_and_overrules(vale, phone):
    vale("move Bryn fight --dice 1,2")
    gm = phone(None)
    gm.does(form="entry", entry=6, do="undo")
    gm.does(form="entry", entry=6, do="restore")
    assert not vale("show 6")["undone"]
    for do, is_secret in (("hide", True), ("reveal", False)):
        gm.does(form="entry", entry=6, do=do)
        assert vale("show 6")["secret"] is is_secret
    spend = {"form": "field", "who": "@2", "field": "wealth", "amount": 21, "do": "spend"}
    assert "Record it anyway" in gm.fill(gm.form(**spend), **spend)["html"]
    assert "anyway" not in phone("Bryn").fill(gm.form(**spend), **spend)["html"]
    gm.does(**spend, ruling="force", secret="yes")
    assert (vale.get("Bryn", "wealth"), vale("show last")["secret"]) == (-1, True)


def test_the_gms_line_asks_when_in_doubt_and_looks_things_up(vale, phone):
    vale("hit Ogre Bryn --dice 1,1,2")
    gm = phone(None)
    asked = gm.post("line", {"line": "bryn harm 3"})
    assert "already waits" in asked["html"]
    assert gm.post("line", {"line": "bryn harm 3", "answers": answers_in(asked)[0]})["done"]
    assert (vale("sheet Bryn")["blows"], vale.get("Bryn", "roughed-up")) == ([], 3)
    assert "Ogre hits Bryn" in gm.post("line", {"line": "log"})["html"]
    assert "--dice" in gm.post("line", {"line": "fix 6 --help"})["html"]
    assert "move Bryn fight" in gm.post("hint", {"line": "b fig"})["html"]


def test_injuries_scenes_sessions_and_arrivals(vale, phone):
    bryn, gm = phone("Bryn"), phone(None)
    assert "Write the injury down" in bryn.does(form="harm", who="@2", harm=4)["html"]
    bryn.does(form="injury", who="@2", text="a deep bite", place="arm")
    bryn.does(form="injury", who="@2", do=offered(bryn.form(form="injury", who="@2"), "do")[1])
    assert vale("sheet Bryn")["injuries"] == [
        {"text": "a deep bite", "place": "arm", "state": "stable", "secrecy": ""}
    ]
    gm.does(form="add", name="Hob", kind="npc", **{"set.about": "a miller"})
    gm.does(form="scene", title="The mill", do="scene")
    assert not bryn.fill(gm.form(form="end-session")).get("done")
    gm.does(form="end-session")
    assert [entry["kind"] for entry in vale("log -n 3")] == ["character", "scene", "session-end"]


def test_one_of_two_injuries_with_the_same_words_is_healed(vale, phone):
    vale.play("harm Bryn 1 --injury 'a cut' --place arm \n harm Bryn 1 --injury 'a cut' --place leg")
    bryn = phone("Bryn")
    heal_the_second = offered(bryn.form(form="injury", who="@2"), "do")[-1]
    bryn.does(form="injury", who="@2", do=heal_the_second)
    assert vale("sheet Bryn")["injuries"] == [
        {"text": "a cut", "place": "arm", "state": "open", "secrecy": ""}
    ]


def test_restocking_is_offered_whatever_the_gear_boxes_are_called(vale, phone):
    Path("kit.toml").write_text(
        'extends = "fantasy"\nremove = ["fields.pc.gear", "moves.scrounge"]\n'
        'fields.pc.kit = { type = "boxes", boxes = "containers()" }'
    )
    vale.play("ruleset adopt kit.toml \n item add Bryn box --gear 2 \n mark Bryn kit \n gain Bryn supplies")
    bryn = phone("Bryn")
    assert "restock" in offered(bryn.form(form="goods", who="@2"), "do")
    assert "restock" in offered(bryn.form(form="field", who="@2", field="kit"), "do")


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("Reword a bond: rewrite:SUBJECT=TEXT", "Reword a bond"),
        ("The patient, named with --target, is hurt.", "The patient is hurt."),
        ("You fight. A precise weapon rolls --stat dex.", "You fight. A precise weapon rolls +dex."),
        ("You work. `gm` lists requirements.", "You work."),
        ("A well-made plan: it works.", "A well-made plan: it works."),
    ],
)
def test_a_rules_hints_of_what_to_type_are_left_out(written, shown):
    assert untyped(written) == shown


@pytest.mark.parametrize("game", GAMES)
def test_no_built_in_move_tells_a_phone_what_to_type(game):
    moves = builtin(game).moves.values()
    texts = [part.text for move in moves for part in (*move.options, *move.results.values())]
    shown = map(untyped, (*texts, *(move.when for move in moves)))
    assert [text for text in shown if "--" in text or "`" in text or "WHO" in text] == []


@pytest.mark.parametrize("game", [*GAMES, "lighthouse"])
def test_every_move_of_every_game_can_be_made_from_its_form(pbta, phone, game):
    pbta(f"-c demo.pbta demo --game {game}")
    state = phone(None).view.state()
    pc, luck = state.active("pc")[0], random.Random(game)
    pbta(["session", "start", "--force"])
    for name in (
        "xp",
        state.rules.inventory.money,
        state.rules.inventory.supplies,
        "ammo",
        "balance",
        "shapeshifter",
    ):
        pbta.run(["gain", pc.id, name, "200" if name == state.rules.inventory.money else "20", "--force"])
    for move in (key for key, move in state.rules.moves.items() if move.learned):
        pbta.run(["learn", pc.id, move])
    pbta.run(["goal", "add", pc.id, "A boat", "--need", "Timber"])
    player, never = phone(pc.name), {}
    moves = moves_of(player.view.state(), player.view.state().characters[pc.id])
    for link in (link for group in moves.values() for link in group):

        def attempt(link=link):
            values = {**link.values, **thumb(player.form(**link.values), luck), "about": "wolf"}
            return player.fill(player.form(**values), **values)

        replies = (player.room.file.campaign.transaction(attempt, dry_run=True) for _ in range(40))
        if not any((last := reply).get("done") for reply in replies):
            never[link.label] = last["html"]
    assert never == {}


def test_a_replay_is_shown_before_it_is_recorded_and_asks_for_its_dice(pbta, phone):
    pbta.play("""
        new Delve --game dungeon-world
        add pc Rok --playbook fighter --set constitution=15
        session start
        add npc Orc --set damage=2d4
        set Orc damage d8
        hit Orc Rok --dice 5
    """)
    gm = phone(None)
    opened = gm.form(form="entry", entry=5)
    assert "Work them out again" in gm.fill(opened, do="undo")["html"]
    assert 'name="thrown-6"' in gm.fill(opened, do="undo", ruling="replay")["html"]
    filled = {"do": "undo", "thrown-6": "4,3"}
    preview = gm.fill(opened, **filled, ruling="replay")
    assert "HP 20 → 18" in preview["html"] and "done" not in preview and pbta.get("Rok", "hp") == 20
    seen = re.search(r'value="(seen-[^"]+)"', preview["html"])[1]
    assert "done" not in gm.fill(opened, **filled | {"thrown-6": "1,1"}, ruling=["replay", seen])
    assert gm.fill(opened, **filled, ruling=["replay", seen])["done"]
    assert pbta.get("Rok", "hp") == 18


def test_a_replay_on_the_gms_line_is_shown_first(vale, phone):
    vale.play("gain Bryn ongoing 1 \n move Bryn evade --dice 3,3")
    gm, line = phone(None), {"line": "undo 6 --replay"}
    shown = gm.post("line", line)
    assert "told this differently" in shown["html"] and vale("status")["entries"] == 7
    assert gm.post("line", line | {"answers": answers_in(shown)[0]})["done"]
    assert vale("show 7")["roll"]["total"] == 6


def test_a_replay_that_has_changed_since_it_was_shown_is_shown_again(vale, phone):
    vale.play("gain Bryn ongoing 1 \n move Bryn evade --dice 3,3")
    gm, line = phone(None), {"line": "undo 6 --replay"}
    shown = gm.post("line", line)
    vale("move Bryn evade --dice 5,4")
    again = gm.post("line", line | {"answers": answers_in(shown)[0]})
    assert "told these differently" in again["html"] and vale("status")["entries"] == 8
    assert gm.post("line", line | {"answers": answers_in(again)[0]})["done"]


def test_the_programs_dice_are_recorded_as_a_replay_showed_them(vale, phone):
    vale.play("gain Bryn forward 1 \n move Bryn evade --dice 3,3")
    gm, line = phone(None), {"line": "move Bryn evade --after 6 --replay"}
    shown = [gm.post("line", line) for _ in range(6)]
    assert all(one == shown[0] for one in shown)
    assert gm.post("line", line | {"answers": answers_in(shown[0])[0]})["done"]
    assert "{}+{} +1 forward".format(*vale("show 8")["roll"]["dice"]) in shown[0]["html"]


def test_a_table_that_throws_its_own_dice_is_asked_for_them(vale, phone):
    vale("setting never-roll on")
    bryn, fight = phone("Bryn"), {"form": "move", "who": "@2", "move": "fight"}
    assert offered(bryn.form(**fight), "do") == []
    assert "Throw 2d6" in bryn.fill(bryn.form(**fight), do="roll")["html"]
    bryn.does(**fight, do="roll", **{"own-dice": "3,4"})
    assert vale("show last")["roll"]["dice"] == [3, 4]


def test_a_wizard_learns_prepares_casts_and_improves_from_their_seat(pbta, phone):
    pbta.play("""
        new Delve --game dungeon-world
        add pc Lin --playbook wizard
        session start
        gain Lin xp 8
        move Lin level-up
    """)
    lin = phone("Lin")
    who = lin.view.state().find("Lin").id

    def offered(name, **values):
        (control,) = (one for one in lin.form(who=who, **values).controls if one.name == name)
        return [option.value for option in control.options]

    assert "fireball" not in offered("spell", form="spell")
    lin.does(form="spell", who=who, spell="telepathy", do="learn")
    assert offered("spell", form="move", move="prepare-spells") == ["telepathy"]
    lin.does(form="move", who=who, move="prepare-spells", spell="telepathy", do="roll")
    lin.does(form="move", who=who, move="cast-a-spell", spell="light", do="roll")
    lin.does(form="improve", who=who, what="wisdom", do="take")
    assert {"wisdom", "master", "logical"} & set(offered("what", form="improve")) == {"logical"}


def test_a_seat_tracks_times_uses_and_rolls_on_what_the_table_has_made(vale, phone):
    vale.play("table add Road Mud '1d4 wolves' \n item add Bryn wand --uses 2")
    bryn = phone("Bryn")
    bryn.does(form="track", who="@2", name="Debt", boxes=3, do="add")
    bryn.does(form="field", who="@2", field="debt", until="scene", do="mark")
    bryn.does(form="item", who="@2", item="wand", do="use")
    assert "with the scene" in bryn.board() and "1 use" in bryn.board()
    (road,) = bryn.form(form="dice").links
    bryn.does(**road.values, die0=2, **{"effect-dice": 3})
    assert vale("show last")["headline"] == "Road · 3 wolves"


def test_a_potion_is_given_to_another_for_what_they_need(pbta, phone):
    pbta.play(
        "new D --game dungeon-world \n add pc Rok \n add pc Lin \n item add Rok potion \n mark Lin sick"
    )
    rok, potion = phone("Rok"), {"form": "item", "who": "@2", "item": "healing-potion", "target": "@3"}
    assert offered(rok.form(**potion), "pick") == ["heal", "debility:sick"]
    rok.does(**potion, pick="debility:sick", do="use")
    assert (pbta.get("Lin", "sick"), pbta("sheet Rok")["items"]) == (0, [])


def test_the_gm_writes_a_playbooks_move_in_a_form(ashfall, phone):
    writing = {"form": "write-move", "who": "@3", "playbook": "Oracle", "do": "write"}
    phone(None).does(**writing, name="Listen In", stat="weird", hold="3,1", options="Fear\nTrust")
    phone(None).does(**writing, name="Stare", stat="no roll", swapped="go-aggro", **{"swap-stat": "weird"})
    marie = phone("Marie")
    marie.does(form="move", who="@3", move="listen-in", die0=4, die1=4)
    assert offered(marie.form(form="field", who="@3", field="listen-in"), "use") == ["", "Fear", "Trust"]
    assert ashfall("move Marie go-aggro --dice 3,3")["roll"]["total"] == 8
    assert "Write a move" not in marie.post("form", {"form": "menu", "who": "@3"})["form"]


def test_each_field_that_a_move_takes_has_its_own_control(ashfall, phone):
    both = '[{ do = "gain", among = ["stat"] }, { do = "lose", among = ["stat"] }]'
    Path("shift.toml").write_text(
        f'moves.shift = {{ name = "Shift", roll = false, results.always.effects = {both} }}\n'
        'moves.sway = { name = "Sway", results.hit.pick = 1, '
        f'options = [{{ id = "go", text = "Go", effects = {both} }}] }}',
        "utf-8",
    )
    ashfall.play("ruleset adopt shift.toml --add \n move Marie sway --dice 4,4")
    phone("Marie").does(form="choice", entry=6, pick="go", **{"go.field": "hot", "go.field1": "weird"})
    phone("Marie").does(form="move", who="@3", move="shift", mark="hot", mark1="sharp", do="roll")
    assert [ashfall.get("Marie", stat) for stat in ("hot", "weird", "sharp")] == [2, 1, 0]
