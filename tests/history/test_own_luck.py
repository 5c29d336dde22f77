"""Each PC's own answer. The chances are checked by counting, in fractions."""

import random
from collections import Counter
from fractions import Fraction
from itertools import product
from math import comb, prod
from statistics import NormalDist

import pytest

from ledger.dice.throws import Throw
from projections.luck.fairness import FALSE_ALARMS
from projections.luck.misses import judge_misses
from projections.luck.throws import Thrown
from tests.driver import ROOT
from tests.exports.browsing import play_many
from tests.history.judging import fairness
from tests.history.unbanded import append_unbanded

EVERY_THROW = list(product(range(1, 7), repeat=2))


def rolls_of(who, throws):
    return [f"move {who} get-answers --dice {first},{second}" for first, second in throws]


def said(pbta, line):
    return " ".join(pbta.text(line).split())


def test_thirty_misses_of_thirty_are_not_lost_among_the_tables_rolls(vale):
    low, high = (list(product(faces, repeat=2)) * 4 for faces in ((1, 2, 3), (4, 5, 6)))
    play_many(vale, rolls_of("Bryn", low[:30]) + rolls_of("Ila", high[:30]))
    luck = vale("luck")
    bryn, ila = luck["characters"].values()
    assert (luck["verdict"], luck["among"]) == ("fair", 2)
    p = float(1 - (1 - 2 * Fraction(15, 36) ** 30) ** 2)
    assert bryn["misses"] == {
        "seen": 30, "expected": pytest.approx(12.5), "p": pytest.approx(p, rel=1e-9, abs=0),
        "verdict": "unlucky",
    }  # fmt: skip
    assert (bryn["verdict"], bryn["tests"][0]["lean"], bryn["tests"][0]["mean"]) == ("suspect", "low", 1.95)
    assert (ila["misses"]["verdict"], ila["verdict"], ila["tests"][0]["lean"]) == ("lucky", "suspect", "high")
    assert vale("luck Bryn")["characters"] == {"Bryn": bryn}
    for line in ("luck", "luck Bryn", "luck --by character"):
        assert "Missed 30 of 30 rolls; the odds expected 12.5. That is unusually bad luck" in said(vale, line)
        assert "look fair" not in said(vale, line)


def test_misses_that_the_modifier_explains_are_no_bad_luck(vale):
    play_many(vale, [f"{line} --mod -3" for line in rolls_of("Bryn", EVERY_THROW)])
    own = vale("luck")["characters"]["Bryn"]
    assert own["misses"] == {"seen": 30, "expected": pytest.approx(30), "p": 1, "verdict": "ordinary"}
    assert "Their dice look fair" in said(vale, "luck")


def test_bad_luck_and_fair_dice_are_told_apart(vale):
    """Each face comes up as often as any other, but the low ones came when they mattered."""
    low, high = ([(face, face) for face in faces] * 6 for faces in ((1, 2, 3), (4, 5, 6)))
    lines = [f"{line} --mod -6" for line in rolls_of("Bryn", high)]
    play_many(vale, rolls_of("Bryn", low) + lines)
    own = vale("luck")["characters"]["Bryn"]
    assert (own["misses"]["verdict"], own["verdict"]) == ("unlucky", "fair")


@pytest.mark.parametrize("among", [1, 4])
def test_the_chance_agrees_with_counting_every_way_that_the_rolls_could_go(among):
    chances = [Fraction(ways, 36) for ways in (15, 15, 15, 10, 10, 6, 21, 21, 3, 0, 36)]
    exactly = Counter()
    for missed in product((0, 1), repeat=len(chances)):
        exactly[sum(missed)] += prod(p if miss else 1 - p for p, miss in zip(chances, missed, strict=True))
    for seen in range(1, len(chances)):
        tails = (sum(p for n, p in exactly.items() if side * n >= side * seen) for side in (1, -1))
        wanted = 1 - (1 - min(2 * min(tails), 1)) ** among
        assert judge_misses(seen, Counter(map(float, chances)), among).p == pytest.approx(float(wanted))


def test_the_chance_is_still_exact_after_thousands_of_rolls():
    tail = Fraction(sum(comb(3000, n) * 5**n * 7 ** (3000 - n) for n in range(1350, 3001)), 12**3000)
    assert judge_misses(1350, {5 / 12: 3000}, 1).p == pytest.approx(float(2 * tail))


def test_a_few_rolls_are_too_few_and_what_is_odd_for_one_is_ordinary_among_six():
    assert judge_misses(2, {15 / 36: 2}, 1).verdict == "too-few"
    assert [judge_misses(15, {15 / 36: 20}, among).verdict for among in (1, 6)] == ["unlucky", "ordinary"]


def test_the_lean_agrees_with_the_normal_distribution():
    counts = dict(zip(range(1, 7), (30, 26, 22, 18, 14, 10), strict=True))
    (test,) = fairness(Thrown(Throw((face,), face), "1d6") for face in Counter(counts).elements()).tests
    total = sum(face * count for face, count in counts.items())
    assert test.lean_p == pytest.approx(2 * NormalDist(420, (120 * 35 / 12) ** 0.5).cdf(total + 0.5))
    assert (test.p > 0.01, test.verdict, test.lean, test.mean) == (True, "suspect", "low", total / 120)


def test_uneven_dice_need_not_lean():
    (test,) = fairness([Thrown(Throw((1, 6), 7))] * 30).tests
    assert (test.verdict, test.lean) == ("suspect", "")


@pytest.mark.parametrize(("pcs", "rolls"), [(1, 60), (4, 30), (8, 16)])
def test_at_a_fair_table_anyone_is_singled_out_no_more_often_than_stated(pcs, rolls):
    dice, tables, alarms = random.Random(pcs), 1500, Counter()
    modifiers = [n % 4 - 1 for n in range(rolls)]
    chances = Counter(sum(sum(throw) + add <= 6 for throw in EVERY_THROW) / 36 for add in modifiers)
    verdict_on = [judge_misses(seen, chances, pcs).verdict for seen in range(rolls + 1)]
    for _ in range(tables):
        verdicts = set()
        for _ in range(pcs):
            throws = dice.choices(EVERY_THROW, k=rolls)
            verdicts.add(verdict_on[sum(sum(t) + add <= 6 for t, add in zip(throws, modifiers, strict=True))])
            verdicts.add(fairness((Thrown(Throw(faces, sum(faces))) for faces in throws), pcs).verdict)
        alarms.update(misses=bool(verdicts & {"lucky", "unlucky"}), dice="suspect" in verdicts)
    assert 0 < alarms["misses"] <= FALSE_ALARMS * tables
    assert 0 < alarms["dice"] <= FALSE_ALARMS * tables


def test_a_high_harm_roll_counts_as_a_miss(ashfall):
    ashfall.play("harm Keeler 2 \n move Keeler suffer-harm --dice 6,6")
    luck, modifier = ashfall("luck"), ashfall("rolls")[0]["roll"]["modifier"]
    bad = sum(sum(throw) + modifier >= 10 for throw in EVERY_THROW) / 36
    assert luck["outcomes"]["miss"] == luck["bands"]["10+"] == {"seen": 1, "expected": pytest.approx(bad)}
    assert (luck["outcomes"]["strong"]["seen"], luck["characters"]["Keeler"]["misses"]["seen"]) == (0, 1)


def test_so_does_one_under_version_1s_rules(pbta):
    pbta(["-c", "old.pbta", "import", ROOT / "tests/frozen/v1/apocalypse.jsonl"])
    pbta.play("harm Dace 1 --force \n move Dace suffer-harm --dice 6,6 --force")
    luck = pbta("luck --move suffer-harm")
    assert (luck["outcomes"]["miss"], luck["bands"]["10+"]["seen"]) == (luck["bands"]["10+"], 1)
    assert pbta("rolls --move suffer-harm --band miss")[-1]["roll"]["band"] == "10+"


def test_a_roll_with_no_bands_counts_only_for_its_faces(vale):
    append_unbanded([("", "1d20", (1,)), ("@2", "1d20", (20,)), ("@2", "3d6", (1, 2, 3))])
    vale("move Bryn get-answers --dice 1,1")
    luck = vale("luck --by character")
    assert (luck["rolls"], luck["unbanded"], list(luck["bands"])) == (1, 3, ["6-", "7-9", "10+"])
    assert {test["of"]: sum(test["counts"].values()) for test in luck["tests"]} == {
        "faces": 5,
        "d20 faces": 2,
    }
    assert [(name, own["rolls"], own["misses"]["seen"]) for name, own in luck["characters"].items()] == [
        ("Bryn", 1, 1),
        ("Someone", 0, 0),
    ]
    assert "3 rolls with no bands" in said(vale, "luck")


def test_a_die_with_one_side_is_not_tested(vale):
    append_unbanded([("", "1d1", (1,))] * 30)
    assert vale("luck")["tests"] == []


def test_each_speaker_with_no_sheet_has_their_own_dice_judged(vale):
    append_unbanded([("", "2d6", (1, 2))] * 20, speaker="Sam")
    append_unbanded([("", "2d6", throw) for throw in EVERY_THROW], speaker="Bryn")
    verdicts = {name: own["verdict"] for name, own in vale("luck")["characters"].items()}
    assert verdicts == {"Sam": "suspect", "Bryn (no sheet)": "fair"}


def test_two_characters_of_one_name_are_counted_apart(vale):
    vale.play("move Bryn evade --dice 1,1 \n retire Bryn \n add pc Bryn \n move Bryn evade --dice 6,6")
    luck = vale("luck --by character")
    for found in (luck["groups"], luck["characters"]):
        misses = {name: own["bands"]["6-"]["seen"] for name, own in found.items()}
        assert misses == {"Bryn (retired, #2)": 1, "Bryn": 0}
