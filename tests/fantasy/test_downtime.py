"""Rest & Relax, Recover, Prepare and Squander Riches."""

import pytest

from tests.fantasy.reading import injuries, offered, values, warnings


@pytest.fixture
def weary(vale):
    vale.play("""
        trait Bryn Fierce 3 --quality strong --quality grim
        mark Bryn fierce 2
        mark Bryn strong
        harm Bryn 6 --soak steady --soak scared
    """)
    return vale


@pytest.mark.parametrize(
    ("pick", "left"),
    [
        ("trait:fierce", (0, 0, 1, 3, 1)),
        ("steady", (2, 1, 0, 3, 1)),
        ("roughed-up", (2, 1, 1, 0, 1)),
        ("condition", (2, 1, 1, 3, 0)),
    ],
)
def test_rest_clears_what_is_picked_even_on_a_miss(weary, pick, left):
    weary(f"move Bryn rest-and-relax --dice 2 --pick {pick}")
    assert values(weary, "Bryn", "fierce", "strong", "steady", "roughed-up", "scared", "wounded") == (
        *left,
        1,
    )


@pytest.mark.parametrize("condition", ["miserable", "exhausted", "furious", "scared", "confused"])
def test_rest_clears_any_one_condition(vale, condition):
    vale(f"mark Bryn {condition}")
    vale(f"move Bryn rest-and-relax --dice 7 --pick condition:{condition}")
    assert vale.get("Bryn", condition) == 0


def test_rest_asks_which_trait_only_when_several_are_marked(weary):
    assert "steady or fierce" in weary.refused("move Bryn rest-and-relax --dice 7 --pick trait")
    weary("clear Bryn steady")
    weary("move Bryn rest-and-relax --dice 7 --pick trait")
    assert values(weary, "Bryn", "fierce", "strong") == (0, 0)


def test_rest_clears_no_wound(weary):
    assert "'wounded'" in weary.refused("move Bryn rest-and-relax --dice 7 --pick condition:wounded")


@pytest.mark.parametrize("pick", ["trait", "roughed-up", "condition"])
def test_rest_with_nothing_to_clear_only_warns(vale, pick):
    assert "to clear" in warnings(vale(f"move Bryn rest-and-relax --dice 7 --pick {pick}"))


@pytest.mark.parametrize(("last", "total"), [(2, 4), (8, 10)])
def test_recover_banks_1_on_7_to_9_and_empties_the_bank_otherwise(weary, last, total):
    def roll(move, dice):
        return weary(f"move Bryn {move} --dice {dice}")["roll"]["total"]

    assert [roll("recover", 7), roll("fight", 7), roll("recover", 7), roll("recover", last)] == [
        7,
        7,
        8,
        total,
    ]
    assert (roll("recover", 2), weary.get("Bryn", "wounded")) == (2, 1)


@pytest.mark.parametrize(
    ("pick", "marked", "noted"),
    [
        ("1", (0, 1), {"lost eye": "open"}),
        ("2", (1, 0), {"gash": "open", "lost eye": "compensated"}),
        ("'maimed:eye patch'", (1, 0), {"gash": "open", "lost eye (eye patch)": "compensated"}),
    ],
)
def test_recover_on_10_clears_wounded_or_maimed(vale, pick, marked, noted):
    vale.play(f"""
        harm Bryn 1 --mark wounded --injury gash
        harm Bryn 1 --mark maimed --injury "lost eye"
        move Bryn recover --dice 10 --pick {pick}
    """)
    assert (values(vale, "Bryn", "wounded", "maimed"), injuries(vale, "Bryn")) == (marked, noted)


def test_how_the_maimed_make_do_is_kept_even_with_no_injury_written(vale):
    vale("mark Bryn maimed")
    vale("move Bryn recover --dice 10 --pick 'maimed:peg leg'")
    assert injuries(vale, "Bryn") == {"peg leg": "compensated"}


def test_recover_expects_a_wound(vale):
    assert "not wounded or maimed" in warnings(vale("move Bryn recover --dice 7"))


@pytest.mark.parametrize(("time", "held"), [("day", 1), ("week", 2), ("month", 3)])
def test_prepare_holds_readiness(vale, time, held):
    vale(f"move Bryn prepare --pick {time}")
    assert vale.get("Bryn", "readiness") == held


def test_readiness_is_1_on_a_roll_and_one_to_a_roll(vale):
    vale("move Bryn prepare --pick month")
    assert "Only one" in vale.refused("move Bryn fight --use readiness --use readiness")
    assert "no roll" in vale.refused("move Bryn push-yourself --use readiness")
    assert vale("move Bryn fight --dice 6 --use readiness")["roll"]["total"] == 7
    assert vale.get("Bryn", "readiness") == 2


@pytest.mark.parametrize(("wealth", "bonus"), [(0, 0), (4, 0), (5, 1), (14, 2), (20, 4)])
def test_squandering_gives_1_and_1_xp_for_every_full_5_wealth(vale, wealth, bonus):
    assert vale(f"move Bryn squander-riches --dice 2 --wealth {wealth}")["roll"]["modifier"] == bonus
    assert values(vale, "Bryn", "xp", "wealth") == (bonus, 20 - wealth)


@pytest.mark.parametrize(
    ("stake", "says"), [("--wealth 21", "has 20"), ("--wealth -5", "0 or more"), ("--barter 5", "Wealth")]
)
def test_only_wealth_in_hand_is_squandered(vale, stake, says):
    assert says in vale.refused(f"move Bryn squander-riches {stake}")


@pytest.mark.parametrize(("purse", "die", "left"), [(20, 1, 18), (20, 6, 13), (3, 6, 0)])
def test_a_swindle_takes_1d6_plus_1_but_leaves_no_debt(vale, purse, die, left):
    vale(f"set Bryn wealth {purse}")
    vale("move Bryn squander-riches --dice 7 --pick friend")
    assert offered(vale, "Bryn") == ["swindled", "enemy", "obliged"]
    vale(f"pick swindled --dice {die}")
    assert vale.get("Bryn", "wealth") == left
