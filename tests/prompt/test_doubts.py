"""Lines that can be recorded and probably mean something else."""

import pytest

GOALS = "goal add will Plot --need Poison --secret \n goal add ana Tower --need Stone"

CASES = [
    # The table, what came before, the line, what it does, and the other reading
    ("ford", "orc hit ana 3,3,3", "ana harm 3", "harm Ana 3", "harm Ana --on 9"),
    (
        "ford",
        "ana roughed-up \n ana rest 4,4",
        "ana roughed-up",
        "mark Ana roughed-up",
        "pick roughed-up --on 10",
    ),
    (
        "ford",
        "orc hit ana 3,3,3 \n troll hit ana 2,2,2",
        "ana harm grip",
        "harm Ana --soak grip",
        "harm Ana --on 9 --soak grip",
    ),
    ("ford", "orc hit ana 3,3,3", "ana armor", "mark Ana armor", "harm Ana --on 9 --soak armor"),
    (
        "ford",
        "ana fight 2,3",
        "will help ana steady",
        "move Will help --target Ana --mark steady",
        "move Will help --target Ana --mark steady --on 9",
    ),
    ("ford", GOALS, "goal done 1.1", "goal done 1.1", "goal done 2.1"),
    (
        "ford",
        GOALS,
        "ana pursue-a-goal 1.1 6,6",
        "move Ana pursue-a-goal --goal 1.1 --dice 6,6",
        "move Ana pursue-a-goal --goal 2.1 --dice 6,6",
    ),
    ("ford", GOALS, "goal drop 1", "goal drop 1", "goal drop 2"),
    (
        "ford",
        GOALS,
        "move ana pursue-a-goal --goal=1.1 --dice 6,6",
        'move ana pursue-a-goal "--goal=1.1" --dice 6,6',
        'move ana pursue-a-goal "--goal=2.1" --dice 6,6',
    ),
    ("ford", "ana fight 4,4 \n will fight 4,4", "defend", "pick defend", "pick defend --on 9"),
    (
        "ford",
        "",
        "note the abbot did it secret",
        'note "the abbot did it secret"',
        'note --secret "the abbot did it"',
    ),
    (
        "ford",
        "session end --quick",
        "session start The traitor secret",
        "session start The traitor secret",
        'session start --secret "The traitor"',
    ),
    (
        "ford",
        "",
        'goal add ana "Poison him secret" --need Poison',
        'goal add ana "Poison him secret" --need Poison',
        'goal add --secret ana "Poison him" --need Poison',
    ),
    ("ford", "", "key ana greed secret", "key ana greed secret", "key --secret ana greed"),
    ("ford", "", 'injury ana "limp secret"', 'injury ana "limp secret"', "injury --secret ana limp"),
    ("ford", "", 'rename orc "Grak secret"', 'rename orc "Grak secret"', "rename --secret orc Grak"),
    ("ford", "", "note to ana: run", 'note "to ana: run"', "note --to Ana run"),
    ("ford", "", "scene - the ford", 'scene "- the ford"', 'scene "the ford"'),
    ("ford", "", "trait ana fierce 1", "trait ana fierce 1", "mark Ana fierce 1"),
    ("ford", "", "orc -2 hp", "spend Orc hp 2", "harm Orc 2"),
    (
        "ford",
        "",
        "ana fight a troll 7",
        'move Ana fight --if armed --target "Marsh Troll" --dice 7',
        'move Ana fight --target "Marsh Troll" --dice 7',
    ),
    ("ford", "", "add npc Hob.", "add npc Hob.", "add npc Hob"),
    (
        "ford",
        "hide orc",
        "ana hit orc 1,2,3",
        "hit Ana Orc --dice 1,2,3",
        "reveal Orc; hit Ana Orc --dice 1,2,3",
    ),
    ("dust", "gain snow xp 5", "snow +1 hard", "gain Snow hard 1", "improve Snow hard"),
    ("dust", "", "snow +cool", "gain Snow cool", "move Snow --stat cool"),
    (
        "dust",
        "session end \n set doc hx.snow 2",
        "doc hx.snow +2",
        'gain "Doc Crane" hx.Snow 2',
        'set "Doc Crane" hx.Snow 2',
    ),
    ("dust", "snow harm 2", "snow harm 7", "harm Snow 7", "move Snow suffer-harm --dice 7"),
]


def outcome(prompt, line, choice=None):
    """The sheets and the latest entry that a line would leave, and its answer."""
    table = prompt.table
    table.campaign.roller = lambda sides: 1
    table.choose = None if choice is None else lambda question, answers: choice

    def play():
        said = prompt.says(line.replace("; ", "\n"))
        latest = table.view.entry(table.view.head)
        return (table.view.state().characters, latest.events, latest.secret), said

    return table.campaign.transaction(play, dry_run=True)


@pytest.mark.parametrize(("at", "before", "line", "does", "other"), CASES, ids=[case[2] for case in CASES])
def test_a_pipe_does_as_it_did_and_warns_while_a_terminal_asks(request, at, before, line, does, other):
    prompt = request.getfixturevalue(at)
    if before:
        prompt.says(before)
    piped, said = outcome(prompt, line)
    assert f"Read as: {does}" in said and f"type: {other}" in said
    assert outcome(prompt, line, choice=0)[0] == piped == outcome(prompt, does, choice=0)[0]
    assert outcome(prompt, line, choice=1)[0] == outcome(prompt, other, choice=0)[0] != piped


def test_a_shell_and_a_script_warn_too(pbta, ford, tmp_path):
    pbta("hit Orc Ana --dice 3,3,3")
    assert "harm Ana --on 9" in pbta("harm ana 3")["warnings"][0]
    (tmp_path / "notes.play").write_text("orc -2 hp")
    assert "type: harm Orc 2" in " ".join(pbta.text("run notes.play").split())
    assert pbta.get("Orc", "hp") == 2


def test_in_plain_english_the_likelier_reading_goes_first(pbta, ford):
    assert "type: harm Ana 3" in ford.says("orc hit ana 3,3,3 \n ana takes 3 harm")
    assert (pbta("status")["blows"], pbta.get("Ana", "roughed-up")) == ([], 3)


@pytest.mark.parametrize(
    ("before", "line"),
    [
        ("ana fight 2,3", "odo helps ana on her next roll, marking steady"),
        ("ana fight 2,3 \n scene Later", "odo help ana steady"),
        ("orc hit ana 3,3,3", "ana takes 2 harm from the troll"),
        ("orc hit ana 3,3,3", "ana harm grip"),
        ("orc hit ana 3,3,3", "mark ana scared"),
        ("hide orc", "ana hit orc 1,2,3 secret"),
        ("ana xp", "note it is the abbot's secret"),
        ("ana xp", "note the door is hidden"),
        ("ana xp", "trait ana fierce 4"),
        (GOALS, "goal done 2.1"),
        (GOALS, "goal done 1.1 --secret"),
        (GOALS, "will pursue-a-goal 1.1 6,6"),
        (GOALS, "Poison is done"),
    ],
)
def test_what_is_clear_raises_no_doubt(ford, before, line):
    assert "Read as" not in ford.says(f"{before} \n {line}")
