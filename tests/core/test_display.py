"""What the terminal shows."""

from pathlib import Path

import pytest

from cli.output.layout import columns
from tests.driver import ROOT

EXAMPLES = sorted(path.stem for path in (ROOT / "campaigns").glob("*.play"))


def test_a_sheet_has_boxes_holds_bonuses_and_open_choices(vale):
    vale.play("""
        mark Bryn steady 2
        mark Bryn scared
        roll Bryn observe --dice 10
        roll Bryn fight --dice 7
        set Bryn forward -2
    """)
    assert vale.text("sheet Bryn").splitlines()[1:] == [
        "            XP 0   Wealth 20   Supplies 4",
        "Traits      Steady ■■□",
        "Harm        roughed up □□□   wounded □   dying □   out of action □   maimed □",
        "            dead □",
        "Conditions  miserable □   scared ■   confused □   exhausted □   furious □",
        "Holds       insight 2",
        "Waiting     forward −2   observe bonus +1",
        "Build       harm die middle   size standard",
        "Carrying    Supplies ×4 (load 4)",
        "            worn 0/3   pack 4/6   burdened 0/3",
        "Open        #9 Bryn · Fight  Pick 1:  1 blow  2 defend  3 position  4 opening",
    ]


@pytest.mark.parametrize("game", EXAMPLES)
def test_everything_fits_80_columns_without_colour(pbta, game):
    lines = pbta.text(f"-c demo.pbta demo --game {game}").splitlines()
    for command in ("sheet", "status", "log", "rolls", "recap", "luck --by move", "rules", "gm", "setting"):
        lines += pbta.text(command).splitlines()
    for move in pbta("rules")["moves"]:
        lines += pbta.text(f"rules {move['id']}").splitlines()
    assert [line for line in lines if columns(line) > 80 or "\x1b" in line] == []
    assert len(pbta.text("sheet").splitlines()) <= 24


def test_the_demo_overwrites_nothing(vale):
    before = Path("vale.pbta").read_bytes()
    assert "Try next" in vale.text("demo")
    assert vale("-c vale.pbta demo")["entries"] > 50
    assert ([path.name for path in Path().iterdir()], Path("vale.pbta").read_bytes()) == (
        ["vale.pbta"],
        before,
    )


def test_what_users_type_is_printed_as_text(vale):
    note = "[bold]x[/] \x1b[2J\x07 \u202e {0} %s\n#99 forged"
    vale(["add", "pc", "[red]Cy"])
    assert vale(["note", note])["text"] == note
    shown = vale.text("log") + vale.text("recap") + vale.text("sheet") + vale.run(["sheet", "\x1b[2J"]).err
    assert not {"\x1b", "\x07", "\u202e"} & set(shown)
    assert "[red]Cy" in shown and "[bold]x[/] \\x1b[2J" in shown and "\n#99" not in shown


def test_text_has_a_limit_and_must_be_text(vale):
    assert "10,000" in vale.refused(["note", "x" * 10_001])
    assert "UTF-8" in vale.refused(["note", "caf\udce9"])


def test_the_recap_tells_the_last_session_and_what_hangs(vale):
    vale.play("""
        note "The bridge fell"
        note "The reeve did it" --secret
        roll Bryn take-a-risk --dice 3
        roll Bryn fight --dice 8
        harm Bryn 4 --injury "a gash"
        goal add Bryn Tower --need Stone
        session end
    """)
    recap = vale("recap --players")
    story = [beat["text"] for beat in recap["story"]]
    assert story[:2] == ["The bridge fell", "Bryn rolls Take a Risk and misses."]
    assert recap["hanging"] == {"Bryn": ["roughed up 3/3", "wounded", "a gash (open)"]}
    assert ([c["entry"] for c in recap["choices"]], [g["text"] for g in recap["goals"]]) == ([9], ["Tower"])
    assert (recap["spotlight"], recap["overlooked"]) == ({"Bryn": 2, "Ila": 0}, ["Ila"])
    assert "The bridge fell" in vale.text("session start")


@pytest.mark.parametrize("game", EXAMPLES)
def test_the_examples_dice_are_not_suspect(pbta, game):
    pbta(f"-c demo.pbta demo --game {game}")
    assert "suspect" not in (pbta("luck")["verdict"], pbta("luck --players")["verdict"])


def test_a_bond_follows_its_subjects_rename(vale):
    vale.play("bond Bryn Ila 'I trust her' \n rename Ila Isolde")
    assert "Isolde: I trust her" in vale.text("sheet Bryn")


@pytest.mark.parametrize(("harm", "time"), [(-9, "clear"), (4, "10:00")])
def test_a_clock_is_drawn_whatever_was_forced_onto_it(ashfall, harm, time):
    ashfall(f"set Keeler harm {harm} --force")
    assert time in ashfall.text("sheet Keeler")
