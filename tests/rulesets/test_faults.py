"""Each fault is named with its file, its key and a remedy."""

import msgspec
import pytest

from ledger.rulesets import loader
from ledger.rulesets.model import Ruleset
from tests.rulesets.files import save

SHEET = """
name = "Own"
fields.pc.grit = { type = "stat" }
fields.pc.coin = {}
fields.pc.hurt = { type = "boxes", boxes = 3 }
fields.pc.look = { type = "text" }
"""
MOVE = '[moves.m]\nname = "M"\noptions = [{ id = "a", text = "A" }]\n'
HIT = MOVE + "results.hit = {}\n"


def effect(text):
    return MOVE + f"results.hit.effects = [{{ {text} }}]"


def test_every_fault_is_reported_at_once(pbta):
    save("""
        extends = "fantasy"
        [moves.beg]
        name = "Beg"
        modifers = []
        results."10+" = { effects = [{ do = "gain", field = "welth" }] }
        [items.rope]
        cost = "two"
    """)
    result = pbta.run("ruleset check own.toml")
    assert (result.code, result.out) == (1, "")
    assert [line.strip() for line in result.err.splitlines()] == [
        "own.toml has 4 faults:",
        "own.toml: moves.beg.modifers: there is no such key. Did you mean modifiers?",
        "own.toml: items.rope.cost: this is the wrong kind of value. Give a whole number.",
        'own.toml: moves.beg.results: there is a gap in the bands: nothing for 7-9. Add results."7-9".',
        "own.toml: moves.beg.results.10+.effects[1].field: there is no field 'welth'. Did you mean wealth?",
    ]


@pytest.mark.parametrize(
    ("text", "key", "remedy"),
    [
        ('extend = "fantasy"', "extend", "Did you mean extends?"),
        ('extends = "Fantasy"', "extends", "Did you mean fantasy?"),
        ('remove = ["fields.pc.grot"]', "remove", "Did you mean grit?"),
        ("modules = [0x" + "f" * 5000 + "]", "modules[1]", "Use traits"),
        ("fields.pc.Luck = {}", "fields.pc.Luck", "like luck"),
        ('fields.pc.x = { type = "box" }', "fields.pc.x.type", "Did you mean boxes?"),
        ("fields.pc.x = { boxes = 4 }", "fields.pc.x.boxes", 'type = "boxes"'),
        ('fields.pc.x = { type = "boxes", default = -1 }', "fields.pc.x.default", "within its range"),
        ('fields.pc.x = { type = "choice", levels = ["a"] }', "fields.pc.x.default", "a default"),
        ('fields.pc.x = { sum_of = ["x"] }', "fields.pc.x", "plain numbers"),
        ('fields.pc.x = { lowers = "hurt" }', "fields.pc.x.lowers", "Use"),
        ('fields.pc.x = { rollover = [{ at = 1, to = 0, gain = "x" }] }', "fields.pc.x.rollover", "Use"),
        ('fields.pc.harm = {}\nfields.pc.leader.derive = "broken"', "fields.pc.leader.derive", "Add that"),
        ("rolls.miss_xp = 1", "rolls.xp", "Use"),
        ('rolls.xp = "look"', "rolls.xp", "Use"),
        ('harm.style = "clock"', "harm.style", "Add harm ="),
        ('harm = { style = "boxes", order = ["coin"] }', "harm.order", "Use hurt"),
        ('items.axe.tags = [""]', "items.axe.tags", "define it first"),
        ('playbooks.p = { name = "P", set = { hurt = 4 } }', "playbooks.p.set.hurt", "within its range"),
        ('settings.s = { text = "S", sets = ["fields.pc.coin.type"] }', "settings.s.sets", "Give a path"),
        ("moves.m.results.hit = {}", "moves.m.name", "Add name"),
        (HIT + 'stat = "grot"', "moves.m.stat", "Did you mean grit?"),
        (HIT + 'stake = { field = "coin", per = 0 }', "moves.m.stake.per", "buys +1"),
        (HIT + 'modifiers = [{ id = "2h", text = "T" }]', "moves.m.modifiers.2h", "with a letter"),
        (HIT + 'lists.options = [{ id = "b", text = "B" }]', "moves.m.lists.options", "something else"),
        (HIT + 'results."7–9" = {}', "moves.m.results.7–9", "7-9"),
        (HIT + 'results."10+".pick = 2', "moves.m.results.10+.pick", "pick fewer"),
        (HIT + 'results."12+".advanced = true', "moves.m.results.12+.advanced", "rolls.advanced"),
        (MOVE + 'results = { hit.pick = 1, "10+".pick = 1 }', "moves.m.results", "once"),
        (effect('do = "gain"'), "moves.m.results.hit.effects[1]", "Add field"),
        (effect('do = "spend", field = "hurt"'), "moves.m.results.hit.effects[1].field", "coin"),
        (effect('do = "gain", field = "hurt", amount = -1'), "moves.m.results.hit.effects[1].amount", "lose"),
        (
            effect('do = "gain", field = "coin", amount = "1d6 +"'),
            "moves.m.results.hit.effects[1].amount",
            "Give",
        ),
        (effect('do = "edge", who = "target"'), "moves.m.results.hit.effects[1].who", "Remove who"),
        (effect('do = "edge", if_picked = "b"'), "moves.m.results.hit.effects[1].if_picked", "Use a"),
        (effect('do = "help"'), "moves.m.results.hit.effects[1]", "other-pc"),
        (effect('do = "refresh"'), "moves.m.results.hit.effects[1]", '"traits"'),
    ],
    ids=lambda value: value[-30:],
)
def test_a_fault_has_its_key_and_a_remedy(text, key, remedy):
    with pytest.raises(loader.Faulty) as faulty:
        loader.parse(SHEET + text, "own.toml")
    (fault,) = faulty.value.faults
    assert fault.key == key
    assert remedy in fault.remedy


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("credit = “Mine”", "straight quotes"),
        ('credit\xa0= "Mine"', "non-breaking"),
        ("```", "Delete the ```"),
    ],
)
def test_toml_broken_by_pasting_is_refused_with_its_line_and_the_cause(pbta, line, cause):
    result = pbta.run(["ruleset", "check", save(f'name = "Own"\n{line}')])
    assert result.code == 1
    assert "line 2" in result.err
    assert cause in result.err


def test_a_faulty_ruleset_starts_no_campaign(pbta, tmp_path):
    assert pbta.run(["new", "Own", "--game", save("nme = 1")]).code == 1
    assert list(tmp_path.glob("*.pbta")) == []


@pytest.mark.parametrize(
    ("fields", "key"),
    [
        ({}, "fields"),
        ({"pc": {"a": {"default": "a"}}}, "fields.pc.a"),
        ({"pc": {"a": {"default": 10**9}}}, "fields.pc.a.default"),
    ],
)
def test_a_ruleset_that_never_was_a_file_can_be_held_to_the_same_checks(fields, key):
    loader.check_stored(loader.builtin("apocalypse"), "Entry #1")
    with pytest.raises(loader.Faulty) as faulty:
        loader.check_stored(msgspec.convert({"name": "Stored", "fields": fields}, Ruleset), "Entry #1")
    assert [fault.key for fault in faulty.value.faults] == [key]
