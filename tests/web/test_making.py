"""Making a character, a step at a time, as each game's rules have it."""

from random import Random

import pytest

from ledger import Refusal
from ledger.requests import Fix
from ledger.rulesets import loader
from ledger.rulesets.check_creation import check_choice
from projections.table.forms import making
from tests.web.phones import Newcomer, forms_in

SCORES = {"strength": 16, "dexterity": 13, "constitution": 15, "intelligence": 8, "wisdom": 9, "charisma": 12}
BOOKS = [(game, book) for game in loader.GAMES for book in loader.builtin(game).playbooks or [""]]


def owed(seat):
    state = seat.view.state()
    return [step.name for step in making.steps(state, state.characters["@2"]) if step.is_owed]


def step(seat, name, **answers):
    """Answer a step's controls, in order or by the end of their names, with the labels of their options."""
    form, values = seat.form(form="making", who="@2", step=name), {}
    for key, given in answers.items():
        control = (
            form.controls[int(key[1:])]
            if key[0] == "_"
            else next(c for c in form.controls if c.name.endswith(f" {key}"))
        )
        by_label = {option.label: option.value for option in control.options}
        values[control.name] = [
            by_label.get(one, one) for one in (given if isinstance(given, list) else [given])
        ]
    return seat.fill(form, **values)


def test_a_fighter_is_made_by_the_book(pbta, phone):
    pbta.play("new Test --game dungeon-world \n add pc Ann --playbook fighter \n add pc Bo")
    ann = phone("Ann")
    assert owed(ann) == ["Scores", "Race and alignment", "Gear", "Bonds"]
    assert "Ann · Race and alignment" in step(ann, "Scores", **SCORES)["html"]
    step(ann, "Race and alignment", _0="move dwarf-fighter", alignment="Good")
    step(ann, "Gear", _0="Scale mail", _1=["Healing potion ×2", "22 coin"])
    assert "Finish making Ann" in ann.board()
    assert step(ann, "Bonds", _0="I have sworn to keep him alive")["done"]
    assert owed(ann) == [] and "Finish making" not in ann.board()
    wanted = {"hp": 10 + 15, "str": 2, "int": -1, "armor": 2, "coin": 22, "bonds.Bo": 1, "alignment": "good"}
    assert {name: pbta.get("Ann", name) for name in wanted} == wanted
    held = ann.view.state().characters["@2"]
    assert held.knows("dwarf-fighter") and held.items["healing-potion"].count == 2


def test_a_player_gets_no_more_than_the_rules_give(pbta, phone):
    pbta.play("new Test --game dungeon-world \n add pc Ann --playbook fighter")
    ann, head = phone("Ann"), pbta("status")["entries"]
    for name, answers, why in (
        ("Scores", SCORES | {"charisma": 16}, "Use each of these numbers once"),
        ("Scores", SCORES | {"charisma": 18}, "not among the choices"),
        ("Scores", {"strength": 16}, "Dexterity is still to be chosen"),
        (
            "Race and alignment",
            {"_0": ["move dwarf-fighter", "move elf-fighter"], "alignment": "Good"},
            "choose 1",
        ),
        ("Race and alignment", {"_0": "move merciless", "alignment": "Good"}, "not among the choices"),
        ("Race and alignment", {"_0": "move elf-fighter", "alignment": "lawful"}, "not among the choices"),
        ("Gear", {"_0": "Scale mail", "_1": ["Shield", "22 coin", "Healing potion ×2"]}, "choose 2"),
        ("Gear", {"_0": "Scale mail", "_1": ["22 coin", "22 coin"]}, "choose 2"),
    ):
        assert why in step(ann, name, **answers)["html"]
    assert pbta("status")["entries"] == head
    step(ann, "Gear", _0="Scale mail", _1=["Healing potion ×2", "22 coin"])
    pbta.play("item drop Ann scale-mail \n spend Ann coin 22")
    with pytest.raises(Refusal, match="chosen already"):
        ann.form(form="making", who="@2", step="Gear")


def test_a_step_that_is_taken_back_is_owed_again_and_bonds_wait_for_company(pbta, phone):
    pbta.play("new Test --game apocalypse \n add pc Ann")
    ann = phone("Ann")
    step(ann, "Stats", cool=2, hard=2, hot=0, sharp=0, weird=-1)
    step(ann, "Gear", _0="Shotgun")
    step(ann, "Highlights", _0=["Cool", "Weird"])
    assert owed(ann) == []
    pbta.play("undo \n add pc Bo")
    assert owed(ann) == ["Hx", "Highlights"]
    step(ann, "Hx", _0=0)
    assert owed(ann) == ["Highlights"]


def test_an_old_hand_is_not_pestered(pbta, phone):
    pbta.play("new Test --game apocalypse \n add pc Ann \n session start \n session end \n session start")
    ann = phone("Ann")
    assert "Finish making" not in ann.tab("story")
    groups = ann.form(form="menu", who="@2").groups
    assert "Finish making Ann" in [link.label for group in groups for link in group.links]


@pytest.mark.parametrize(("game", "book"), BOOKS)
def test_the_gm_can_finish_every_playbook_by_following_the_guide(pbta, phone, game, book):
    pbta(f"new Test --game {game}")
    gm, luck = phone(None), Random(book)
    assert "Ann · " in gm.does(form="new-pc", name="Ann", playbook=book, player="Sam")["html"]
    gm.does(form="new-pc", name="Bo")
    arrays = [array for one in loader.builtin(game).creation.values() for array in one.arrays]
    for name in owed(gm):
        form, numbers = gm.form(form="making", who="@2", step=name), iter(arrays[0] if arrays else ())
        values = {}
        for control in form.controls:
            offered, count = [one.value for one in control.options], control.label.rpartition("choose ")[2]
            if control.kind == "die":
                values[control.name] = 1 if name == "Hx" else next(numbers)
            else:
                values[control.name] = (
                    luck.sample(offered, int(count) if count.isdigit() else 1) if offered else "Words"
                )
        assert gm.fill(form, **values).get("done"), name
    assert owed(gm) == [] and pbta.get("Ann", "player") == "Sam"
    assert {"form": ["making"], "who": ["@2"]} not in forms_in(phone("Ann").board())


@pytest.mark.parametrize("game", loader.GAMES)
def test_the_built_in_choices_name_only_what_is_there(game):
    rules = loader.builtin(game)
    assert [fault for one in rules.creation.values() for fault in check_choice("", one, rules)] == []


def test_a_house_file_can_change_the_array_and_remove_what_a_kit_names():
    own = 'extends = "dungeon-world"\nremove = ["items.halberd"]\n'
    own += '[creation.scores]\ntext = "Roll"\nfields = ["score"]\n'
    assert (
        loader.parse(own + "arrays = [[18, 9, 9, 9, 9, 9]]", "own.toml").creation["scores"].arrays[0][0] == 18
    )
    with pytest.raises(Refusal) as refused:
        loader.parse(own + "arrays = [[18, 9]]", "own.toml", further=loader.likely_mistakes)
    assert "Give 6 in each" in str(refused.value.remedies) + refused.value.message


@pytest.fixture
def fighter(pbta, phone):
    """A newcomer's seat, with Ann half made."""
    pbta("new Test --game dungeon-world")
    sam = Newcomer(phone(None).room)
    sam.post("knock", name="Sam")
    sam.is_told("new")
    sam.post("tap", name="Ann", playbook="fighter")
    ann = phone("Ann")
    step(ann, "Scores", **SCORES)
    step(ann, "Gear", _0="Scale mail", _1=["Shield", "22 coin"])
    return ann


def test_another_playbook_leaves_nothing_of_the_first_and_can_be_taken_back(pbta, fighter):
    pbta.play("add pc Bo --playbook thief \n note Rain --open")
    assert "Choose another playbook" in [link.label for link in fighter.form(form="making", who="@2").links]
    assert "Ann · Scores" in fighter.does(form="other-playbook", who="@2", playbook="thief")["html"]
    ann, bo = fighter.view.state().active("pc")
    assert (ann.playbook, ann.values, ann.items) == ("Thief", bo.values | {"player": "Sam"}, bo.items)
    assert ann.features.keys() == bo.features.keys() and not ann.knows("armored")
    assert not pbta("show 6")["undone"] and pbta("verify")["ok"]
    fighter.does(form="entry", entry=7, do="undo")
    assert [pbta.get("Ann", name) for name in ("hp", "armor", "coin")] == [10 + 15, 3, 22]
    for book in ("wizard", "bard"):
        fighter.does(form="other-playbook", who="@2", playbook=book)
        step(fighter, "Scores", **SCORES)
    assert pbta.get("Ann", "hp") == 6 + 15


@pytest.mark.parametrize("line", ["ann hack 3 4", "harm ann 5", "give ann bo coin 22", "GM gain ann coin 1"])
def test_once_a_pc_is_played_the_playbook_is_the_gms_to_change(pbta, phone, fighter, line):
    pbta.play("add pc Bo --playbook thief \n session start")
    sender = phone(None) if line.startswith("GM") else fighter
    assert sender.post("line", {"line": line.removeprefix("GM ")})["done"]
    assert "Choose another playbook" not in [
        link.label for link in fighter.form(form="making", who="@2").links
    ]
    with pytest.raises(Refusal, match="not this seat's"):
        fighter.room.file.campaign.submit(Fix(2, {"playbook": "bard"}), seat=fighter.visitor.seat)


@pytest.mark.parametrize(
    ("who", "fix"),
    [
        ("Bo", Fix(2, {"playbook": "bard"})),
        ("Bo", Fix(5, {"playbook": "bard"})),
        ("Ann", Fix(2, {"playbook": "god"})),
        ("Ann", Fix(2, {"playbook": "bard", "values": {"coin": 99}})),
        ("Ann", Fix(3, {"playbook": "bard"})),
    ],
)
def test_a_player_can_fix_nothing_else(pbta, phone, fighter, who, fix):
    pbta("add pc Bo --playbook thief")
    with pytest.raises(Refusal, match="not this seat's"):
        fighter.room.file.campaign.submit(fix, seat=phone(who).visitor.seat)
