"""Dungeon World. The numbers are the book's."""

from pathlib import Path

import pytest


@pytest.fixture
def delve(pbta):
    """The next entry is #6."""
    pbta.play("""
        new Delve --game dungeon-world
        add pc Rok --playbook fighter --set strength=16 --set constitution=15 --set dexterity=8
        add pc Wren --playbook thief --set bonds.Rok=2
        add npc Orc --set hp=20 --set armor=1 --set damage=d6+2
        session start
    """)
    return pbta


def test_each_score_gives_its_modifier(delve):
    modifiers = [delve.play(f"set Rok wisdom {score} \n get Rok wis")["value"] for score in range(1, 19)]
    assert modifiers == [-3] * 3 + [-2] * 2 + [-1] * 3 + [0] * 4 + [1] * 3 + [2] * 2 + [3]


@pytest.mark.parametrize(
    ("debility", "stat"),
    [
        ("weak", "str"),
        ("shaky", "dex"),
        ("sick", "con"),
        ("stunned", "int"),
        ("confused", "wis"),
        ("scarred", "cha"),
    ],
)
def test_a_debility_lowers_the_modifier_and_not_the_score(delve, debility, stat):
    delve(f"mark Wren {debility}")
    assert delve(f"roll Wren defy-danger --stat {stat} --dice 4,4")["roll"]["total"] == 7
    assert delve.get("Wren", "max-hp") == 16


@pytest.mark.parametrize(
    ("playbook", "hp", "damage", "load", "moves"),
    [
        ("bard", 6, 6, 9, 4),
        ("cleric", 8, 6, 10, 5),
        ("druid", 6, 6, 6, 5),
        ("fighter", 10, 10, 12, 3),
        ("paladin", 10, 10, 12, 4),
        ("ranger", 8, 8, 11, 4),
        ("thief", 6, 8, 9, 5),
        ("wizard", 4, 4, 7, 5),
    ],
)
def test_a_class(delve, playbook, hp, damage, load, moves):
    sheet = delve.play(f"add pc Al --playbook {playbook} --set constitution=9 --set strength=13 \n sheet Al")
    assert [sheet["fields"][name] for name in ("hp", "damage", "load")] == [hp + 9, f"d{damage}", load + 1]
    assert sum(line["kind"] == "move" for line in sheet["features"]) == moves


def test_defy_danger_needs_its_stat_and_a_miss_marks_xp(delve):
    assert "str, dex, con, int, wis or cha" in delve.refused("roll Rok defy-danger --dice 3,4")
    assert (delve("roll Rok defy-danger --stat dex --dice 3,4")["roll"]["total"], delve.get("Rok", "xp")) == (
        6,
        1,
    )


@pytest.mark.parametrize(("playbook", "total"), [("cleric", 9), ("wizard", 6)])
def test_each_caster_rolls_their_own_stat_and_strain_lasts_until_they_prepare(delve, playbook, total):
    delve(f"add pc Al --playbook {playbook} --set wisdom=16 --set intelligence=8")
    assert delve("roll Al cast-a-spell --dice 7")["roll"]["total"] == total
    assert delve.play("gain Al spell-penalty \n roll Al cast-a-spell --dice 7")["roll"]["total"] == total - 1
    delve("move Al commune" if playbook == "cleric" else "move Al prepare-spells")
    assert delve.get("Al", "spell-penalty") == 0


@pytest.mark.parametrize(
    ("before", "blow", "harm"),
    [
        ("note -", "Rok Orc --dice 10", 9),
        ("note -", "Rok Orc --dice 1", 0),
        ("note -", "Rok Orc --dice 4 --with long-sword", 4),
        ("note -", "Rok Orc --dice 4 --with dueling-rapier", 4),
        ("note -", "Orc Wren --dice 4", 5),
        ("note -", "Orc Wren --dice 4 --tag ignores-armor", 6),
        ("roll Rok hack-and-slash --dice 5,5 --pick press:3", "Rok Orc --dice 4", 6),
        ("roll Wren volley --dice 4,4 --pick glancing:3", "Wren Orc --dice 8", 4),
        ("roll Wren volley --dice 4,4 --pick glancing:6", "Wren Orc --dice 2", 0),
        ("gain Rok damage-bonus 2", "Rok Orc --dice 4", 5),
    ],
)
def test_damage(delve, before, blow, harm):
    target = blow.split()[1]
    hp = delve.get(target, "hp")
    assert delve.play(f"{before} \n hit {blow}")["harm"] == harm
    assert delve.get(target, "hp") == hp - harm


def test_hit_points_stay_between_zero_and_the_maximum(delve):
    assert "1d10 can't show 11" in delve.refused("hit Rok Orc --dice 11")
    assert "Last Breath" in delve("harm Rok 30")["warnings"][0]
    assert delve.get("Rok", "hp") == 0
    delve("move Rok make-camp")
    assert (delve.get("Rok", "hp"), delve.get("Rok", "rations")) == (13, 4)
    delve("heal Rok 40")
    assert delve.get("Rok", "hp") == 25


def test_only_the_best_worn_armor_counts_and_a_shield_adds(delve):
    delve.play("item add Wren plate \n item add Wren shield")
    assert delve.get("Wren", "armor") == 4


@pytest.mark.parametrize(("who", "total"), [("Wren", 6), ("Rok", 7)])
def test_clumsy_armor_hampers_all_but_the_armored(delve, who, total):
    assert delve.play(f"item add {who} plate \n roll {who} parley --dice 7")["roll"]["total"] == total


@pytest.mark.parametrize(
    ("more", "total", "warns"), [(7, 7, False), (8, 6, False), (9, 6, False), (10, 6, True)]
)
def test_load(delve, more, total, warns):
    """Wren can carry 9, and has 2 already."""
    assert bool(delve(f"item add Wren sack --load {more}")["warnings"]) == warns
    assert delve("roll Wren parley --dice 7")["roll"]["total"] == total


@pytest.mark.parametrize(("pick", "total"), [("aid", 10), ("interfere", 7)])
def test_aid_or_interfere_rolls_bonds_and_can_come_late(delve, pick, total):
    delve("roll Rok hack-and-slash --dice 3,4")
    assert delve(f"roll Wren aid-or-interfere --on 6 --pick {pick} --dice 2,3")["roll"]["total"] == 7
    assert delve("show 6")["roll"]["total"] == total


def test_a_level_costs_level_plus_seven_and_constitution_raises_hp(delve):
    delve.play("harm Rok 5 \n gain Rok xp 16 \n move Rok level-up")
    assert "has 8 XP, and that takes 9" in delve.refused("move Rok level-up")
    delve("improve Rok constitution")
    assert [delve.get("Rok", name) for name in ("level", "hp", "max-hp", "con")] == [2, 21, 26, 2]


def test_carousing_costs_a_hundred_and_each_more_is_plus_one(delve):
    delve("gain Rok coin 350")
    assert (delve("roll Rok carouse --stake 200 --dice 7")["roll"]["total"], delve.get("Rok", "coin")) == (
        9,
        50,
    )


@pytest.mark.parametrize(("dice", "hp"), [("4,4", 21), ("1,1", 15)])
def test_arcane_art_heals_only_on_a_hit(delve, dice, hp):
    delve.play("add pc Al --playbook bard \n harm Rok 10")
    delve(f"roll Al arcane-art --target Rok --pick heal --dice {dice} --effect-dice 6")
    assert delve.get("Rok", "hp") == hp


def test_a_choice_of_one_takes_only_one(delve):
    assert "too many" in delve.refused("roll Wren aid-or-interfere --target Rok --pick aid --pick interfere")


def test_a_modifier_is_changed_through_its_score(delve):
    assert "Change strength or weak" in delve.refused("set Rok str 2")


def test_the_chronicle_does_not_describe_anyone_by_their_damage_die(delve):
    delve("export markdown -o story.md")
    assert "Rok the Fighter joins the story.\n" in Path("story.md").read_text("utf-8").replace("*", "")
