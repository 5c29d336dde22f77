"""What a ruleset of one's own can make a roll do."""

from pathlib import Path

import pytest

from ledger import Campaign, requests
from tests.rulesets.files import save

GAME = """
name = "G"
shared = "team"
harm.style = "clock"
rolls.miss_xp = 1
fields.team.pool = { max = 3 }
fields.npc = { harm = {}, armor = {} }

[fields.pc]
nerve = { type = "stat", min = -3, max = 3 }
drive = { max = 10 }
xp = { max = 2 }
scars = {}
armor = {}
mood = { type = "choice", levels = ["calm", "grim"], default = "calm" }
knife = { type = "text", default = "1d4" }
harm = { type = "boxes", boxes = 4, thresholds = [{ at = 3, text = "badly hurt", gain = "scars" }] }
strings = { type = "hold", per = "character", bonus = 1 }
debt = { per = "character" }
"""


@pytest.fixture
def game(pbta):
    def start(move, values=""):
        rules = save(f'{GAME}[moves.m]\nname = "M"\n{move}')
        pbta.play(f"new T --game {rules} \n add pc Ana {values} \n add pc Bo \n add npc Rat --set armor=1")
        return pbta

    return start


def exported(pbta, form):
    pbta(f"export {form} -o {form}")
    return Path(form).read_text("utf-8")


def on_a_hit(effect):
    return f"results.hit.effects = [{{ {effect} }}]"


@pytest.mark.parametrize(
    ("effect", "start", "field", "value"),
    [
        ('do = "gain", field = "drive", amount = 3', "drive=9", "drive", 10),
        ('do = "gain", field = "drive", amount = -3', "drive=1", "drive", 0),
        ('do = "gain", field = "harm", amount = 9', "harm=1", "harm", 4),
        ('do = "mark", field = "drive"', "drive=10", "drive", 10),
        ('do = "spend", field = "drive", amount = 3', "drive=2", "drive", 0),
        ('do = "spend", field = "nerve", amount = 3', "nerve=-2", "nerve", -3),
        ('do = "lose", field = "nerve"', "nerve=-2", "nerve", -3),
        ('do = "lose", field = "nerve", amount = 2', "nerve=1", "nerve", -1),
        ('do = "set", field = "drive", amount = 99', "drive=1", "drive", 10),
        ('do = "set", field = "drive", amount = 0', "drive=1", "drive", 0),
        ('do = "set", field = "mood", text = "grim"', "drive=1", "mood", "grim"),
        ('do = "gain", field = "drive", amount = "total() - 9"', "drive=1", "drive", 4),
        ('do = "gain", field = "drive", only_if = "nerve > 0"', "nerve=0", "drive", 0),
        ('do = "inflict", amount = 3', "armor=1", "harm", 2),
        ('do = "inflict", amount = 3, ap = true', "armor=1", "harm", 3),
        ('do = "heal", amount = 3', "harm=2", "harm", 0),
        ('do = "heal", amount = 3', "harm=0", "harm", 0),
    ],
)
def test_an_effect_stops_at_the_limit_and_never_refuses_the_roll(game, effect, start, field, value):
    pbta = game(on_a_hit(effect), f"--set {start}")
    answer = pbta("roll Ana m --dice 6,6")
    assert (answer["kind"], answer["roll"]["total"], pbta.get("Ana", field)) == ("move", 12, value)


def test_it_says_when_a_limit_stopped_it(game):
    pbta = game(on_a_hit('do = "gain", field = "drive"'), "--set drive=10")
    assert "at its limit" in pbta("roll Ana m --dice 6,6")["warnings"][0]


def test_full_xp_does_not_refuse_a_miss(game):
    pbta = game("results.hit = {}", "--set xp=2")
    assert (pbta("roll Ana m --dice 1,1")["roll"]["band"], pbta.get("Ana", "xp")) == ("6-", 2)


def test_the_programs_roll_is_kept_though_an_effect_lacks_its_target(game):
    pbta = game(on_a_hit('do = "inflict", who = "target", amount = 2'))
    assert "needs a target" in pbta.refused("roll Ana m --dice 6,6")
    with Campaign.open("t.pbta", roller=lambda sides: sides) as campaign:
        (warning,) = campaign.submit(requests.Move("Ana", "m")).warnings
    assert warning.code == "left-out"
    pbta("fix last --target Rat")
    assert pbta.get("Rat", "harm") == 1


def test_every_die_of_an_effect_is_shown_audited_and_kept_by_a_fix(game):
    pbta = game(on_a_hit('do = "gain", field = "drive", amount = "{knife} + 1d6 + {nerve}"'), "--set nerve=1")
    answer = pbta("roll Ana m --dice 4,4 --effect-dice 3,5")
    assert "Dice 1d4+1d6+1: 3+5 +1 = 9" in answer["details"]
    assert [entry["entry"] for entry in pbta("log --kind dice")] == [5]
    assert {test["of"]: sum(test["counts"].values()) for test in pbta("luck Ana")["tests"]} == {
        "faces": 3,
        "d4 faces": 1,
    }
    pbta("fix 5 --mod 1")
    assert pbta.get("Ana", "drive") == 9
    pbta("fix 5 --effect-dice 1,1")
    assert pbta.get("Ana", "drive") == 3


@pytest.mark.parametrize("pick", ["big:2,5", "big --dice 2,5", "big:7"])
def test_an_option_can_roll_several_dice(game, pick):
    option = '{ id = "big", text = "Big", effects = [{ do = "gain", field = "drive", amount = "2d6" }] }'
    pbta = game(f"options = [{option}]\nresults.hit.pick = 1")
    pbta.play(f"roll Ana m --dice 4,4 \n pick {pick}")
    assert pbta.get("Ana", "drive") == 7


def test_the_number_of_picks_and_a_later_pick_can_read_the_roll(game):
    effect = '{ do = "gain", field = "drive", amount = "number()" }'
    option = f'{{ id = "x", text = "X", repeat = "freely", effects = [{effect}] }}'
    pbta = game(f'number = "How many?"\noptions = [{option}]\nresults.hit.pick = "number() + 1"')
    assert "--number" in pbta.refused("roll Ana m --dice 3,3")
    answer = pbta("roll Ana m --dice 3,3 --number 2")
    assert (answer["roll"]["total"], answer["picks"]) == (8, 3)
    pbta("pick x x")
    assert pbta.get("Ana", "drive") == 4


@pytest.mark.parametrize("line", ["harm Ana 3", "mark Ana harm 3", "set Ana harm 4"])
def test_a_threshold_is_crossed_by_any_road_and_once(game, line):
    pbta = game("results.hit = {}")
    assert pbta(line)["warnings"] == ["Ana: badly hurt"]
    assert pbta("harm Ana 1")["warnings"] == []
    assert pbta.get("Ana", "scars") == 1


def test_a_family_in_among(game):
    pbta = game(on_a_hit('do = "gain", among = ["debt"]'))
    pbta.play("roll Ana m --dice 4,4 --mark Bo \n rename Bo Cy \n fix 5 --mod 1")
    assert pbta.get("Ana", "debt.Cy") == 1


def test_a_string_is_spent_only_on_its_person(game):
    pbta = game(on_a_hit('do = "gain", field = "strings.target"'))
    pbta("roll Ana m --target Rat --dice 4,4")
    assert "has 0 strings Bo" in pbta.refused("roll Ana m --target Bo --use strings --dice 1,1")
    assert "not on this target" in pbta.refused("roll Ana m --target Bo --use strings.Rat --dice 1,1")
    assert "--target" in pbta.refused("roll Ana m --use strings --dice 1,1")
    assert pbta("roll Ana m --target Rat --use strings --dice 1,1")["roll"]["total"] == 3
    assert pbta.get("Ana", "strings.Rat") == 0


def test_players_do_not_learn_whom_a_string_is_on(game):
    pbta = game(on_a_hit('do = "gain", field = "strings.target"'))
    pbta.play("""
        add npc Mandrake --secret
        roll Ana m --target Mandrake --dice 4,4
        roll Ana m --target Mandrake --use strings --dice 4,4
    """)
    assert "Mandrake" not in pbta.text("log --players --json") + pbta.text("sheet Ana --players")


def test_the_shared_sheet_is_one_and_every_move_reads_and_changes_it(game):
    pbta = game(
        'stat = "shared.pool"\n' + on_a_hit('do = "gain", field = "pool", who = "shared", amount = 2')
    )
    assert pbta("roll Ana m --dice 4,4")["roll"]["total"] == 8
    assert pbta("roll Bo m --dice 4,4")["roll"]["total"] == 10
    assert pbta.get("Team", "pool") == 3
    assert "one team sheet" in pbta.refused("add team Others")


def test_other_dice_and_bands_reach_xp_odds_luck_filters_and_exports(game):
    pbta = game('dice = "1d20"\nbands = ["1-", "2-10", "11-19", "20+"]\nmisses = 2\nresults.hit = {}')
    bands = [pbta(f"roll Ana m --dice {face}")["roll"]["band"] for face in (1, 10, 11, 20)]
    assert (bands, pbta.get("Ana", "xp")) == (["1-", "2-10", "11-19", "20+"], 2)
    assert pbta("odds --move m") == pytest.approx({"1-": 0.05, "2-10": 0.45, "11-19": 0.45, "20+": 0.05})
    assert pbta("luck")["bands"]["20+"] == {"seen": 1, "expected": pytest.approx(0.2)}
    assert [len(pbta(f"rolls --band {band}")) for band in ("miss", "11-19")] == [2, 1]
    assert "11 to 19" in exported(pbta, "csv")
    assert "): 1d20 [dice: 20] = 20 -> Strong Hit (20+)" in exported(pbta, "partylog")
    assert '<span class="total miss">10</span>' in exported(pbta, "html")


def test_when_high_is_bad_a_low_roll_is_no_miss_and_advantage_keeps_the_low_dice(game):
    pbta = game("high_is_bad = true\nresults.hit = {}")
    answer = pbta("roll Ana m --advantage --dice 1,2,6")
    assert (answer["roll"]["total"], answer["outcome"], pbta.get("Ana", "xp")) == (3, "", 0)
    assert "miss" not in pbta.text("recap") + exported(pbta, "markdown")


@pytest.mark.parametrize(("does", "total", "band"), [("total = 12", 12, "10+"), ("shift = 1", 3, "7-9")])
def test_paying_changes_the_result_but_not_the_faces_or_the_luck(game, does, total, band):
    line = f'{{ id = "pay", text = "paid", {does}, costs = [{{ do = "mark", field = "harm", amount = 3 }}] }}'
    pbta = game(f"modifiers = [{line}]\nresults.hit = {{}}")
    roll = pbta("roll Ana m --dice 1,2 --if pay")["roll"]
    assert (roll["dice"], roll["total"], roll["band"], pbta.get("Ana", "xp")) == ([1, 2], total, band, 0)
    assert pbta("luck")["bands"]["6-"] == {"seen": 1, "expected": pytest.approx(15 / 36)}
    assert "1 free box" in pbta.refused("roll Ana m --dice 1,2 --if pay")


def test_a_move_for_the_start_of_a_session_is_asked_for(game):
    pbta = game("starts_session = true\nlearned = true\nresults.hit = {}")
    (warning,) = pbta.play("learn Bo m \n session start")["warnings"]
    assert "pbta move Bo m" in warning


@pytest.mark.parametrize("reader", ["roll Ana m --target Rat --dice 4,4 --effect-dice 1", "rolls"])
def test_the_answer_and_the_audit_show_an_effects_die_though_it_changed_nothing(game, reader):
    pbta = game(on_a_hit('do = "inflict", who = "target", amount = "1d6"'))
    pbta("roll Ana m --target Rat --dice 4,4 --effect-dice 1")
    assert "Dice 1d6: 1\n     Rat takes 0 harm (−1 armor)" in pbta.text(reader)


def test_a_shift_past_the_last_band_is_pointed_out(game):
    pbta = game('modifiers = [{ id = "up", text = "up", shift = 1 }]\nresults.hit = {}')
    assert "for nothing" in pbta("roll Ana m --dice 6,6 --if up")["warnings"][0]
