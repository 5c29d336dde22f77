"""Each house ruling that a table can change acts from then on."""

import pytest

from tests.fantasy.reading import values


def total(pbta, line):
    return pbta(f"move Bryn {line}")["roll"]["total"]


def test_the_defaults(vale):
    assert {setting["name"]: setting["value"] for setting in vale("setting")} == {
        "miss-xp": 0,
        "modifier-cap": 0,
        "helpers-stack": True,
        "advance-cost": 5,
        "roughed-up-boxes": 3,
        "wounded-boxes": 1,
        "dying-boxes": 1,
        "out-of-action-boxes": 1,
        "maimed-boxes": 1,
        "dead-boxes": 1,
        "soak-limit": 2,
        "insight-ends": "scene",
        "readiness-stacking": "higher",
        "remainders-carry": False,
    }


def test_miss_xp(vale):
    vale.play("""
        move Bryn fight --dice 6
        setting miss-xp 1
        move Bryn fight --dice 6
        move Bryn fight --dice 7
    """)
    assert vale.get("Bryn", "xp") == 1


def test_modifier_cap(vale):
    vale("setting modifier-cap 3")
    assert [total(vale, f"fight --dice 7 --if 1,2 --mod {mod}") for mod in (1, 2, -7)] == [10, 10, 4]


@pytest.mark.parametrize(("stack", "expected"), [("on", 7), ("off", 6)])
def test_helpers_stack(vale, stack, expected):
    vale.play(f"""
        setting helpers-stack {stack}
        add pc Corvo
        move Ila help --target Bryn --mark steady
        move Corvo help --target Bryn --mark steady
    """)
    assert total(vale, "fight --dice 5") == expected


@pytest.mark.parametrize("box", ["roughed-up", "wounded", "dying", "out-of-action", "maimed"])
def test_harm_boxes(vale, box):
    vale(f"setting {box}-boxes 4")
    vale("harm Ila 12")
    assert vale.get("Ila", box) == 4


def test_dead_boxes(vale):
    vale("setting dead-boxes 2")
    vale("harm Ila 2 --mark dead,dead")
    assert vale.get("Ila", "dead") == 2


def test_soak_limit(vale):
    vale("setting soak-limit 1")
    assert "At most 1" in vale.refused("harm Ila 4 --soak grip,dazed")
    vale("setting soak-limit 3")
    assert vale("harm Ila 4 --soak grip,dazed,footing")["harm"] == 1


@pytest.mark.parametrize(("ends", "held"), [("scene", [0, 0]), ("session", [2, 0]), ("never", [2, 2])])
def test_insight_ends(vale, ends, held):
    vale(f"setting insight-ends {ends}")
    vale("move Bryn observe --dice 10")
    seen = []
    for line in ("scene", "session end"):
        vale(line)
        seen.append(vale.get("Bryn", "insight"))
    assert seen == held


@pytest.mark.parametrize(
    ("stacking", "held"), [("higher", [2, 2, 3]), ("replace", [2, 1, 3]), ("add", [2, 3, 6])]
)
def test_readiness_stacking(vale, stacking, held):
    vale(f"setting readiness-stacking {stacking}")
    seen = []
    for time in ("week", "day", "month"):
        vale(f"move Bryn prepare --pick {time}")
        seen.append(vale.get("Bryn", "readiness"))
    assert seen == held


@pytest.mark.parametrize("move", ["squander-riches", "pursue-a-goal --goal 1.1"])
@pytest.mark.parametrize(("carry", "totals", "xp"), [("off", [2, 2, 2], 0), ("on", [2, 3, 3], 2)])
def test_remainders_carry(vale, move, carry, totals, xp):
    vale(f"setting remainders-carry {carry}")
    vale("goal add Bryn Tower --need Stone")
    assert [total(vale, f"{move} --dice 2 --wealth {wealth}") for wealth in (4, 3, 3)] == totals
    assert values(vale, "Bryn", "xp", "wealth") == (xp, 10)
