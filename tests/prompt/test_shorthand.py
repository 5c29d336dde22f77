"""Lines of play, and the commands that they stand for. Bryn is @2, Ila @3 and Ogre @4."""

import shlex
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from cli import completion
from cli.play import hints
from cli.play.loop import answer_line
from cli.play.shorthand import expand
from cli.play.words import tidy
from cli.table import Table
from ledger.errors import Refusal


@pytest.fixture
def table(vale):
    table = Table(Path("vale.pbta"))
    yield table
    table.close()


@pytest.mark.parametrize(
    ("line", "command"),
    [
        ("bryn fight 3,4 armed", "move @2 fight --dice 3,4 --if armed"),
        ("Bryn FIGHT 3, 4 arm blow", "move @2 fight --dice 3,4 --if armed --pick blow"),
        ("b obs 8", "move @2 observe --dice 8"),
        ("bryn take a risk 8 –1 secret", "move @2 take-a-risk --dice 8 --mod -1 --secret"),
        ("bryn risk 8 # it was dark", "move @2 take-a-risk --dice 8"),
        ("bryn get answers “Who rang?”", "move @2 get-answers --about 'Who rang?'"),
        ("bryn manipulate ogre 7 --if 2", "move @2 manipulate --target Ogre --dice 7 --if 2"),
        ("ila enchantment 7 1b", "move @3 enchantment --dice 7 --if 1b"),
        ("ila help #6 steady", "move @3 help --on '#6' --mark steady"),
        ("ila prepare 2", "move @3 prepare --pick 2"),
        ("bryn pursue-a-goal 1.2 10 wealth 3,4", "move @2 pursue-a-goal --stake 10 --goal 1.2 --dice 3,4"),
        ("bryn have lantern", "move @2 have-what-you-need --item lantern"),
        ("bryn +2 wealth", "gain @2 wealth +2"),
        ("bryn -1 supplies", "spend @2 supplies 1"),
        ("bryn -2 forward", "gain @2 forward -2"),
        ("ila scared", "mark @3 scared"),
        ("ila -scared", "clear @3 scared 1"),
        ("ila xp", "mark @3 xp"),
        ("ogre hit ila 1,2,3", "hit @4 @3 --dice 1,2,3"),
        (
            "bryn hit ogre great axe no-room stunned",
            "hit @2 @4 --with great-axe --tag no-room-to-swing --soak stunned",
        ),
        ('ila harm 3 grip wounded "a cut"', "harm @3 3 --soak grip --mark wounded --injury 'a cut'"),
        ("bryn buy light armor", "item buy @2 'light armor'"),
        ("bryn", "sheet @2"),
        ("note it's dark", 'note -- "it\'s dark"'),
        ('Note she said "run" --secret', "note --secret -- 'she said \"run\"'"),
        ("$ pbta note “all of it”", "note -- 'all of it'"),
        ("pbta add pc O'Neil --set about='a b'", "add pc \"O'Neil\" --set 'about=a b'"),
        ("Undo 6 —cascade", "undo 6 --cascade"),
        ("1 3", "pick 1 3"),
        ("bryn wealth -1", "spend @2 wealth 1"),
        ("ila scared secret", "mark @3 scared --secret"),
        ("bryn evade 4+5", "move @2 evade --dice 4+5"),
        ("fix last 5,5", "fix last --dice 5,5"),
        ("2d6+1", "dice 2d6+1"),
    ],
)
def test_expansion(table, line, command):
    assert expand(tidy(line), table.state()) == shlex.split(command)


def test_a_bare_answer_settles_the_open_choice(vale, table):
    assert all(
        answer_line(table, line) for line in ("bryn fight 5,5", "bl", "bryn defend", "ila resist 8", "scared")
    )
    assert (vale("show 6")["picks"], vale.get("Ila", "scared")) == (0, 1)


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("bryn f", "fight, move farseeing, mark furious or mark formation"),
        ("b f 7 armed", "fight, move farseeing, mark furious or mark formation"),
        ("bryn fight 7 p", "--if protected or --pick position"),
        ("o", "pick opening or character Ogre"),
        ("bryn +2", "Name the field"),
        ("note hush --secert", "not a flag"),
        ('rename bryn "Wren', "never closed"),
        ("shet", "Did you mean sheet"),
        ("x" * 20_001, "too long"),
    ],
)
def test_it_never_guesses(vale, table, line, says):
    vale("roll Bryn fight --dice 7")
    with pytest.raises(Refusal) as refusal:
        expand(tidy(line), table.state())
    assert says in " ".join((refusal.value.message, *refusal.value.hints))


def test_a_character_may_share_a_commands_name_or_have_two(vale, table):
    vale.play("add pc Mark \n add npc 'Old Tom'")
    assert expand("mark fight 7", table.state())[:3] == ["move", "@6", "fight"]
    assert expand("mark bryn xp", table.state()) == ["mark", "bryn", "xp"]
    assert expand("mark mark xp", table.state()) == ["mark", "mark", "xp"]
    vale("add npc 'The Sexton'")
    assert expand("sexton hit mark", table.view.state()) == ["hit", "@8", "@6"]
    assert expand("old tom hit mark", table.state()) == ["hit", "@7", "@6"]


@pytest.mark.parametrize(
    ("before", "typed", "found"),
    [
        ("", "br", ["Bryn"]),
        ("bryn", "fi", ["fight"]),
        ("bryn fight 3,4", "ar", ["armed"]),
        ("bryn fight", "de", ["defend"]),
        ("bryn +2", "sup", ["supplies"]),
        ("bryn buy", "lant", ["lantern"]),
        ("bryn hit", "o", ["Ogre"]),
        ("ila harm", "foo", ["footing"]),
        ("mark ila", "sc", ["scared"]),
        ("roll bryn fight --if", "", ["armed", "protected", "ground"]),
        ("roll bryn fight", "--dic", ["--dice"]),
        ("goal", "s", ["show"]),
    ],
)
def test_completion(table, before, typed, found):
    assert completion.for_prompt(table.state(), before, typed) == found


def test_the_move_being_typed_shows_its_lines_and_odds(vale, table):
    vale.play("gain Bryn forward 1 \n roll Ila evade --dice 7")
    shown = "\n".join(hints.toolbar(table.state(), "bryn fight armed zz"))
    for part in (
        "Fight at +2:  6− 17%  7–9 42%  10+ 42%",
        "■ armed",
        "□ protected",
        "Session 1",
        "#7 Pick 1",
        "Bryn +1 forward",
    ):
        assert part in shown


WORDS = r"""
    bryn ila ogre fight heal help hit harm note pick undo fix mark set item goal add buy scared wealth steady
    rest warding 1 7 3,4 +2 -1 #6 last 1.1 1a a:b --dice --on --if --pick --set --force -- -
    " ' # \ @9 @ . : = 0 ²
""".split()  # noqa: SIM905


@settings(derandomize=True, max_examples=600, deadline=None, suppress_health_check=list(HealthCheck))
@given(
    st.text(max_size=30) | st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=6).map(" ".join)
)
def test_any_line_gets_an_answer_or_a_clear_error(table, capsys, line):
    table.scripted = True  # nobody to ask
    table.campaign.transaction(lambda: answer_line(table, line), dry_run=True)
    assert "pbta failed" not in capsys.readouterr().err
    assert hints.toolbar(table.state(), line)
    try:
        completion.for_prompt(table.state(), *line.rpartition(" ")[::2])
    except Refusal as refusal:
        assert refusal.message


@pytest.mark.parametrize(
    ("word", "move"), [("aggro", "go-aggro"), ("brain", "open-your-brain"), ("read person", "read-a-person")]
)
def test_a_move_answers_to_its_telling_word(ashfall, word, move):
    table = Table()
    assert expand(f"k {word} 7", table.state()) == ["move", "@2", move, "--dice", "7"]
    table.close()
