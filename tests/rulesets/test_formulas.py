"""Formulas: what they come to, and what the loader refuses."""

import pytest

from ledger.rulesets import formulas, loader
from tests.rulesets.files import save

SHEET = {"level": 3, "max-hp": 11}


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("level + 7", 10),
        ("max-hp - level-1", 7),
        ("2 + level * 4", 14),
        ("(2 + level) * -2", -10),
        ("10 − 3 – 2", 5),
        ("max-hp / 2", 5),
        ("-3 / 2", -2),
        ("level / 0", 0),
        ("min(level, 2, 9) + max(level, 4)", 6),
        ("if(level >= 3, 5, 6)", 5),
        ("level > 2 and not max-hp == 11", 0),
        ("not level > 5 or 0", 1),
        ("999999 * 999999 * 999999", 1_000_000),
    ],
)
def test_a_value(formula, value):
    assert formulas.evaluate(formula, lambda name: SHEET[name.path]) == value


GAME = """
name = "G"
lookups.step = { 1 = -1, 9 = 0, 13 = 2 }
fields.pc.a = {}
fields.pc.b = {}
fields.pc.words.type = "text"
"""


def faults(text):
    with pytest.raises(loader.Faulty) as faulty:
        loader.parse(GAME + text, "own.toml")
    return [f"{fault.key}: {fault.problem}. {fault.remedy}" for fault in faulty.value.faults]


@pytest.mark.parametrize(
    ("formula", "said"),
    [
        ("a +", "stops short"),
        ("a b", "out of place"),
        ("(a", "not closed"),
        ("1 < a < 3", "out of place"),
        ("a-b", "spaces round the minus"),
        ("aa", "Did you mean a?"),
        ("words", "holds words"),
        ("target.a", "no target sheet"),
        ("shared.a", "no shared sheet"),
        ("total()", "no function 'total'"),
        ("step(a, b)", "Give it 1"),
        ("if(a, b)", "Give it 3"),
        ("tagged(sharp)", "no tag 'sharp'"),
        ("__import__('os').system", "makes no sense"),
        ("a ** 9", "out of place"),
        ("(" * 20 + "a" + ")" * 20, "nests more than"),
        ("a + " * 100 + "a", "longer than"),
        ("c + 1", "circle"),
    ],
)
def test_a_fault(formula, said):
    (fault,) = faults(f'fields.pc.c.derive = "{formula}"')
    assert fault.startswith("fields.pc.c") and said in fault


def test_fields_that_multiply_one_anothers_work_are_refused():
    chain = "".join(f'fields.pc.f{n}.derive = "{" + ".join([f"f{n + 1}"] * 9)}"\n' for n in range(8))
    assert "too many others" in faults(f"{chain}fields.pc.f8 = {{}}")[0]


def test_a_circle_through_a_procedure_is_refused():
    assert "circle" in faults('fields.pc.harm = {}\nfields.pc.hp.default = "out()"')[0]


@pytest.mark.parametrize(
    "bands", ['["6-", "8+"]', '["6-", "7-9"]', '["7+", "6-"]', '["6-", "good"]', '["6-"]']
)
def test_bands_must_take_each_total_once(bands):
    assert faults(f"rolls.bands = {bands}")[0].startswith("rolls.bands")


@pytest.mark.parametrize(("score", "step"), [(0, -1), (8, -1), (9, 0), (12, 0), (13, 2), (99, 2)])
def test_a_lookup_holds_from_each_number_up(pbta, score, step):
    game = save(GAME + 'fields.pc.c = { type = "stat", derive = "step(a)" }')
    pbta.play(f"new T --game {game} \n add pc Ana --set a={score}")
    assert pbta.get("Ana", "c") == step


def test_limits_boxes_and_starts_follow_the_sheet(pbta):
    game = save(
        GAME + 'fields.pc.c = { default = "a * 2", max = "a * 2" }\n'
        'fields.pc.d = { type = "boxes", boxes = "a - 1" }'
    )
    pbta.play(f"new T --game {game} \n add pc Ana --set a=2 \n gain Ana a")
    assert pbta.get("Ana", "c") == 6
    assert "0 to 6" in pbta.refused("gain Ana c")
    assert "2 free boxes" in pbta.refused("mark Ana d 3")
    pbta.play("spend Ana c \n gain Ana a")
    assert pbta.get("Ana", "c") == 5
    pbta("set Ana a 1")
    assert pbta.get("Ana", "c") == 2
