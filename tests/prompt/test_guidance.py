"""What the prompt shows while a line is typed, what Tab offers, and the examples in its help."""

import re
from pathlib import Path

import pytest

from cli.prompt import completion
from cli.prompt.play import examples, hints
from tests.driver import ROOT
from tests.rulesets.files import LIGHTHOUSE


@pytest.mark.parametrize(
    ("before", "typed", "found"),
    [
        ("", "br", ["Bryn"]),
        ("bryn", "fi", ["fight"]),
        ("bryn fight 3,4", "ar", ["armed"]),
        ("bryn fight", "de", ["defend"]),
        ("bryn fights the", "o", ["Ogre", "opening"]),
        ("bryn +2", "sup", ["supplies"]),
        ("bryn buy", "lant", ["lantern"]),
        ("bryn hit", "og", ["Ogre"]),
        ("bryn hits cave", "t", ["Troll"]),
        ("ila harm", "foo", ["footing"]),
        ("mark ila", "sc", ["scared"]),
        ("roll bryn fight --if", "", ["armed", "protected", "ground"]),
        ("roll bryn fight", "--dic", ["--dice"]),
        ("goal", "s", ["show"]),
    ],
)
def test_completion(vale, prompt, before, typed, found):
    vale("add npc 'Cave Troll'")
    assert completion.for_prompt(prompt.table, before, typed) == found


def test_the_move_being_typed_shows_its_reading_its_lines_and_its_odds(vale, prompt):
    vale.play("gain Bryn forward 1 \n roll Ila evade --dice 7")
    shown = "\n".join(hints.toolbar(prompt.table, "bryn fights, better armed zz"))
    for part in (
        "→ move Bryn fight --if armed …",
        "Fight at +2:  6− 17%  7–9 42%  10+ 42%",
        "■ armed",
        "□ protected",
        "Session 1",
        "#7 Pick 1",
        "Bryn +1 forward",
    ):
        assert part in shown


def test_a_doubt_or_a_stray_word_shows_before_enter_and_nothing_is_recorded(ford):
    assert "You will be asked" in " ".join(hints.toolbar(ford.table, "spend orc hp 2"))
    assert "Can't place 'could'" in " ".join(hints.toolbar(ford.table, "ana could take 2 harm "))
    assert hints.toolbar(ford.table, "undo")[0] == "→ undo"
    assert ford.table.view.head == 8


@pytest.mark.parametrize(
    ("game", "playbook", "move"),
    [
        ("fantasy", "warden", "fight"),
        ("apocalypse", "", "seize by force"),
        ("dungeon-world", "fighter", "volley"),
        (LIGHTHOUSE, "", ""),
    ],
)
def test_every_example_in_help_works_in_its_game(pbta, prompt, game, playbook, move):
    pbta(["new", "Any", "--game", game])
    for name in ("Old Nan", "Bo"):
        pbta(["add", "pc", name, "--playbook", playbook])
    pbta.play("add npc 'Sea Hag' \n add threat Storm \n session start")
    lines = [line for line, _ in examples.examples(prompt.table.view.state())]
    assert len(lines) > 7 and lines[0].startswith(f"nan {move}")
    assert lines[0] in prompt.says("help")
    assert all(map(prompt.says, lines))


def test_help_on_a_move_or_a_command(ford):
    assert "better armed" in ford.says("help fight")
    assert "--cascade" in ford.says("help undo")


def test_the_manuals_lines_are_read_as_it_says(pbta, prompt):
    page = (ROOT / "docs/guides/prompt.md").read_text("utf-8")
    Path("vale.play").write_text(re.search(r"# vale\.play\n(.*?)```", page, re.DOTALL)[1])
    pbta("run vale.play")
    shown = dict(re.findall(r"^\| `(.*?)` \| `(.*?)` \|$", page, re.MULTILINE))
    assert len(shown) > 25
    assert [(line, read) for line in shown if (read := prompt.reads(line)) != shown[line]] == []
