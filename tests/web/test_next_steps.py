"""A player is led to whatever the rules call for next, and no form lets them waste it."""

import pytest

from projections.table import board, feed


def due(seat):
    view = seat.view
    links = board.waiting(view, seat.visitor.seat, feed.page(view)).links
    return {
        link.label.removeprefix("Ann · "): link.values for link in links if link.values["form"] != "making"
    }


def presses(form):
    return {
        one.value
        for row in (*form.controls, *form.more, *form.finish)
        if row.kind == "buttons"
        for one in row.options
    }


@pytest.fixture
def sit(pbta, phone):
    def start(game, script=""):
        pbta.play(f"new Test --game {game} \n session start \n add pc Ann \n add npc Ogre \n {script}")
        return phone("Ann")

    return start


def test_damage_is_due_after_a_hit_until_it_is_dealt(pbta, sit):
    ann = sit("dungeon-world", "set Ann damage d10 \n set Ogre hp 6 \n move Ann hack-and-slash --dice 1,2")
    assert due(ann) == {}
    reply = ann.does(form="move", who="@3", move="hack-and-slash", target="@4", die0=4, die1=4)
    assert "Deal damage" in reply["html"]
    form = ann.form(**due(ann)["Deal damage"])
    assert [option.label for option in form.finish[0].options] == [str(face) for face in range(1, 11)]
    ann.does(**due(ann)["Deal damage"], die0=4)
    assert (pbta.get("Ogre", "hp"), due(ann)) == (2, {})


@pytest.mark.parametrize(
    ("game", "script", "is_due"),
    [
        ("dungeon-world", "move Ann volley --dice 4,4", False),  # its pick may change the damage
        ("dungeon-world", "move Ann volley --dice 4,4 --pick exposed", True),
        ("dungeon-world", "learn Ann called-shot \n move Ann called-shot --pick legs --dice 4,4", False),
        ("dungeon-world", "move Ann volley --dice 6,6 \n scene Later", False),
        ("dungeon-world", "move Ann volley --dice 6,6 \n undo", False),
        ("dungeon-world", "move Ann volley --dice 6,6 --secret", False),
        ("fantasy", "move Ann fight --dice 4,4 \n pick blow", True),
        ("fantasy", "move Ann fight --dice 6,6 \n pick blow", True),
        ("fantasy", "move Ann fight --dice 4,4 \n pick defend", False),
        ("apocalypse", "move Ann seize-by-force --dice 4,4 --pick hold --pick terrible", True),
        ("apocalypse", "move Ann go-aggro --target Ogre --dice 6,6 \n pick take-it", True),
        ("apocalypse", "move Ann go-aggro --target Ogre --dice 6,6 \n pick cave", False),
    ],
)
def test_the_rules_say_which_results_deal_harm(sit, game, script, is_due):
    assert any(values["form"] == "hit" for values in due(sit(game, script)).values()) == is_due


def test_level_up_comes_due_and_leads_to_each_improvement(pbta, sit):
    ann = sit("dungeon-world", "playbook Ann fighter \n gain Ann xp 7")
    assert due(ann) == {}
    assert "Level Up" in ann.does(form="field", who="@3", field="xp", do="gain")["html"]
    assert "2 to take" in ann.does(**due(ann)["Level Up"], do="roll")["html"]
    assert list(due(ann)) == ["Improve"]
    assert "Ann · Improve" in ann.does(**due(ann)["Improve"], what="merciless")["html"]
    assert {one.label[:2] for one in ann.form(**due(ann)["Improve"]).controls[0].options} == {"+1"}
    ann.does(**due(ann)["Improve"], what="strength")
    assert (due(ann), pbta.get("Ann", "level"), pbta.get("Ann", "strength")) == ({}, 2, 11)


def test_last_breath_is_due_at_no_hp_once_for_each_fall(pbta, sit):
    ann = sit("dungeon-world", "harm Ann 9")
    assert due(ann) == {}
    for fall in ("harm Ann 1", "harm Ann 3", "heal Ann 2 \n spend Ann hp 2"):
        pbta.play(fall)
        ann.does(**due(ann)["Last Breath"], die0=6, die1=6)
        assert due(ann) == {}
    pbta.play("harm Ann 1 \n mark Ann dead")
    assert due(ann) == {}


def test_a_goal_is_pursued_between_sessions_with_a_stake_that_counts(pbta, sit):
    ann = sit("fantasy", 'gain Ann wealth 12 \n goal add Ann "A forge" --need "An anvil"')
    assert due(ann) == {}
    pbta("session end")
    pursue = due(ann)["Pursue a Goal"]
    stake = next(control for control in ann.form(**pursue).controls if control.name == "stake")
    assert [(one.label, one.note) for one in stake.options] == [
        ("None", ""),
        ("5", "+1, 1 XP"),
        ("10", "+2, 2 XP"),
    ]
    ann.does(**pursue, stake=10, die0=1, die1=1)
    assert (pbta.get("Ann", "wealth"), pbta("show last")["roll"]["total"]) == (2, 4)
    assert "Pursue a Goal" not in due(ann)


@pytest.mark.parametrize(
    ("before", "blow", "left"),
    [(1, "harm Ann 4", 3), (2, "harm Ann 9", 3), (4, "harm Ann 1", 4), (2, "hit Bo Ann --mod 2", 3)],
)
def test_a_debility_afterwards_leaves_what_one_taken_with_the_blow_would(pbta, sit, before, blow, left):
    ann = sit("apocalypse", f"add pc Bo \n set Ann harm {before} \n {blow}")
    ann.does(**due(ann)["Take a debility instead?"], do="crippled")
    names = ("harm", "hard", "crippled", "last-harm", "hx.Bo")
    assert [pbta.get("Ann", name) for name in names] == [left, -1, 1, left - before, int("Bo" in blow)]
    assert list(due(ann)) == ["Suffer Harm"]


def test_a_debility_that_takes_the_whole_blow_leaves_them_stabilized(pbta, sit):
    ann = sit("apocalypse", "harm Ann 4 \n mark Ann stabilized \n harm Ann 1")
    ann.does(**due(ann)["Take a debility instead?"], do="crippled")
    assert (pbta.get("Ann", "harm"), pbta.get("Ann", "stabilized")) == (4, 1)


@pytest.mark.parametrize(
    "script", ["harm Ann 3", "harm Ann 5 \n move Ann suffer-harm --dice 1,1", "harm Ann 5 \n scene Later"]
)
def test_no_debility_is_offered_for_a_light_blow_or_too_late(pbta, sit, script):
    assert "Take a debility instead?" not in due(sit("apocalypse", script))
    assert "no blow that a debility could still stop" in pbta.refused("harm Ann --mark crippled")


@pytest.mark.parametrize(
    ("game", "script", "field", "verb", "leads_to"),
    [
        ("apocalypse", "gain Ann xp 5", "improvements", "spend", "improve"),
        ("apocalypse", "gain Ann xp 5", "hard", "gain", "improve"),
        ("fantasy", "gain Ann xp 5", "xp", "spend", "improve"),
        ("dungeon-world", "gain Ann xp 8", "xp", "spend", "move"),
        ("dungeon-world", "gain Ann xp 8", "level", "gain", "move"),
        ("dungeon-world", "gain Ann xp 8 \n move Ann level-up", "improvements", "spend", "improve"),
        ("dungeon-world", "gain Ann xp 8 \n move Ann level-up", "new-move", "spend", "improve"),
        ("dungeon-world", "gain Ann xp 8 \n move Ann level-up", "constitution", "gain", "improve"),
    ],
)
def test_a_field_with_a_rule_leads_to_it_and_takes_no_plain_change(
    pbta, sit, phone, game, script, field, verb, leads_to
):
    ann, was = sit(game, script), pbta.get("Ann", field)
    form = ann.form(form="field", who="@3", field=field)
    assert verb not in presses(form) and form.links[0].values["form"] == leads_to
    assert not ann.fill(form, do=verb).get("done") and not ann.fill(form, do="set", value=3).get("done")
    assert pbta.get("Ann", field) == was
    phone(None).does(form="field", who="@3", field=field, do="set", value=3)
    assert pbta.get("Ann", field) == 3


def test_a_spell_is_due_when_a_move_or_a_level_gives_one(pbta, sit):
    ann = sit("dungeon-world", "playbook Ann cleric \n learn Ann human-cleric")
    ann.does(**due(ann)["A spell for Human Cleric"], spell="magic-missile")
    assert due(ann) == {}
