"""A line that may mean two things is asked about or refused, and each reading has a spelling of its own."""

import shutil
from pathlib import Path

import pytest

from tests.prompt.conftest import readings_in

BLOW = "orc hit ana 3,3,3"

CASES = {
    # The line: its table, what came before, what to look at afterwards, and each reading with what it leaves
    "ana harm 3": (
        ("ford", BLOW, "blows, Ana roughed-up"),
        {"harm Ana --on 9": [0, 3], "harm Ana 3 --sure": [1, 3]},
    ),
    "ana takes 3 harm": (
        ("ford", BLOW, "blows, Ana roughed-up"),
        {"harm Ana --on 9": [0, 3], "harm Ana 3 --sure": [1, 3]},
    ),
    "ana harm grip": (
        ("ford", f"{BLOW} \n troll hit ana 2,2,2", "Ana roughed-up"),
        {"harm Ana --on 10 --soak grip": [1], "harm Ana --on 9 --soak grip": [2]},
    ),
    "ana armor": (
        ("ford", BLOW, "blows, Ana armor"),
        {"mark Ana armor": [1, 1], "harm Ana --soak armor": [0, 1]},
    ),
    "ana roughed-up": (
        ("ford", "ana roughed-up \n ana rest 4,4", "Ana roughed-up"),
        {"mark Ana roughed-up": [2], "pick roughed-up": [0]},
    ),
    "will help ana steady": (
        ("ford", "ana fight 2,3", "total of 9"),
        {
            "move Will help --target Ana --mark steady --on 9": [6],
            "move Will help --target Ana --mark steady --sure": [5],
        },
    ),
    "defend": (
        ("ford", "ana fight 4,4 \n will fight 4,4", "picks of 9, picks of 10"),
        {"pick defend --on 10": [1, 0], "pick defend --on 9": [0, 1]},
    ),
    "trait ana fierce 1": (
        ("ford", "", "Ana fierce"),
        {"trait ana fierce 1 --sure": [0], "mark Ana fierce 1": [1]},
    ),
    "spend orc hp 2": (
        ("ford", "", "Orc hp, Orc harm"),
        {"spend orc hp 2 --sure": [2, 0], "harm Orc 2": [4, 2]},
    ),
    "add npc Hob.": (
        ("ford", "", "who of last"),
        {"add npc Hob. --sure": ["Hob."], "add npc Hob": ["Hob"]},
    ),
    "note to ana: run": (
        ("ford", "", "secret of last, text of last"),
        {"note --to Ana run": [True, "run"], 'note --sure "to ana: run"': [False, "to ana: run"]},
    ),
    "scene - the ford": (
        ("ford", "", "text of last"),
        {'scene "- the ford"': ["- the ford"], 'scene "the ford"': ["the ford"]},
    ),
    "scene over": (
        ("ford", "", "text of last"),
        {"scene --sure over": ["over"], "scene": [""]},
    ),
    "ana could take 2 harm": (
        ("ford", "", "kind of last, Ana roughed-up"),
        {"harm Ana 2": ["harm", 2], 'note "ana could take 2 harm"': ["note", 0]},
    ),
    "item buy will plate --cost 0": (
        ("ford", "", "headline of last"),
        {
            "item buy will plate --cost 0 --sure": ["Will gets plate"],
            "item buy will full-plate --cost 0": ["Will gets full plate armor"],
        },
    ),
    "snow +1 hard": (
        ("dust", "gain snow xp 5", "Snow hard, Snow improvements"),
        {"improve Snow hard": [1, 0], "gain Snow hard 1": [1, 1], "set Snow hard 1": [1, 1]},
    ),
    "snow +cool": (
        ("dust", "", "kind of last, Snow cool"),
        {"gain Snow cool": ["change", 1], "move Snow --stat cool": ["move", 0]},
    ),
    "doc hx.snow +1": (
        ("dust", "session end \n set doc hx.snow 2", "Doc hx.Snow"),
        {'gain "Doc Crane" hx.Snow 1': [3], 'set "Doc Crane" hx.Snow 1': [1]},
    ),
    "snow harm 7": (
        ("dust", "snow harm 2", "Snow harm"),
        {"harm Snow 7 --sure": [6], "move Snow suffer-harm --dice 7": [1]},
    ),
    "spend snow read-a-person": (
        (
            "dust",
            "snow reads foster 6,6 \n snow reads crane 6,6",
            "Snow read-a-person.Foster, Snow read-a-person.Doc",
        ),
        {'spend Snow "read-a-person.Doc Crane"': [3, 2], "spend Snow read-a-person.Foster": [2, 3]},
    ),
}


def seen(pbta, things):
    def one(thing):
        part, _, entry = thing.partition(" of ")
        if entry:
            shown = pbta(f"show {entry}")
            return shown["roll"]["total"] if part == "total" else shown[part]
        return len(pbta("status")["blows"]) if thing == "blows" else pbta.get(*thing.split())

    return [one(thing) for thing in things.split(", ")]


@pytest.mark.parametrize("line", CASES)
def test_a_pipe_refuses_and_each_spelling_records_what_it_says(request, pbta, monkeypatch, tmp_path, line):
    (at, before, things), readings = CASES[line]
    prompt = request.getfixturevalue(at)
    if before:
        prompt.says(before)
    assert prompt.doubts(line) == [[spelling] for spelling in readings]
    (campaign,) = Path().glob("*.pbta")
    monkeypatch.setenv("PBTA_CAMPAIGN", "copy.db")
    for spelling, left in readings.items():
        Path("one.play").write_text(spelling)
        for command in (spelling, "run one.play"):
            shutil.copy(campaign, "copy.db")
            pbta(command)
            assert seen(pbta, things) == left


@pytest.mark.parametrize("line", CASES)
@pytest.mark.parametrize("key", [0, 1])
def test_whoever_can_be_asked_gets_what_they_choose(request, pbta, line, key):
    (at, before, things), readings = CASES[line]
    prompt = request.getfixturevalue(at)
    if before:
        prompt.says(before)
    prompt.table.choose = lambda question, answers: key
    prompt.says(line)
    assert seen(pbta, things) == list(readings.values())[key]


@pytest.mark.parametrize("flags", ["", "--json", "--force", "--secret", "--after 9", "--dry-run"])
@pytest.mark.parametrize("padding", [0, 300])
def test_a_script_of_any_length_is_refused(pbta, ford, padding, flags):
    ford.says(f"{BLOW} \n note later")
    Path("notes.play").write_text("will xp\n" + "# padding\n" * padding + "ana harm 3\n")
    said = pbta.refused(f"run notes.play {flags}")
    assert f"line {padding + 2}" in said and "pbta harm Ana --on 9" in said


def test_a_shell_without_a_terminal_refuses_with_commands_for_the_campaign_named(pbta, ford):
    ford.says(BLOW)
    assert readings_in(pbta.refused("-c ford.pbta harm ana 3 --secret")) == [
        ["-c ford.pbta harm ana 3 --secret --sure"],
        ["-c ford.pbta harm Ana --on 9 --secret"],
    ]


def test_a_line_in_the_past_is_doubted_as_things_then_stood(pbta, ford):
    ford.says(f"{BLOW} \n ana fight 2,3 \n harm ana \n " + "will xp \n " * 20)
    assert readings_in(pbta.refused("harm ana 3 --after 9"))[1] == ["harm Ana --on 9 --after 9"]
    assert "has just rolled 5" in pbta.refused("move will help --target ana --mark steady --after 10")
    ford.says("troll hit odo 2,2,2")
    pbta("harm odo 1 --after 8")
    assert (pbta.get("Odo", "roughed-up"), len(pbta("status")["blows"])) == (1, 1)


def test_each_reading_keeps_its_place_in_the_past(pbta, ford):
    ford.says("ana xp")
    assert [pbta(line)["after"] for (line,) in ford.doubts("note to ana: run --after 8")] == [8, 8]


def test_a_line_of_several_things_is_given_whole(pbta, ford):
    ford.says(BLOW)
    ford.says("\n".join(ford.doubts("ana takes 3 harm and marks xp")[0]))
    assert seen(pbta, "blows, Ana roughed-up, Ana xp") == [0, 3, 1]


def test_two_doubts_are_one_question(pbta, ford):
    ford.says(BLOW)
    readings = ford.doubts('harm ana 3 --injury "a cut secret"')
    kinds = [("--secret" in line, "--on 9" in line) for (line,) in readings]
    assert kinds == [(True, False), (True, True), (False, False), (False, True)]


@pytest.mark.parametrize(
    ("before", "line"),
    [
        ("ana fight 2,3", "odo helps ana on her next roll, marking steady"),
        ("ana fight 2,3 \n scene Later", "odo help ana steady"),
        (BLOW, "ana takes 2 harm from the troll"),
        (BLOW, "ana harm grip"),
        (BLOW, "ana harm 3 --sure"),
        (BLOW, "mark ana scared"),
        ("hide orc", "ana hit orc 1,2,3"),
        ("ana xp", "trait ana fierce 4"),
        ("ana xp", "ana buy torch x3"),
        ("ana xp", "ana rolled 9 for resist"),
    ],
)
def test_what_is_clear_is_recorded(pbta, ford, before, line):
    ford.says(before)
    entries = pbta("status")["entries"]
    ford.says(line)
    assert pbta("status")["entries"] == entries + 1


REST = "mark ana roughed-up \n move ana rest-and-relax --dice 4,4"


@pytest.mark.parametrize("turn", ["session end", "session end \n session start"])
@pytest.mark.parametrize("answer", ["1", "pick 1", "ana 1", "first option", "take 1"])
def test_a_bare_answer_reaches_no_choice_from_before_a_session_began_or_ended(pbta, ford, turn, answer):
    ford.says(f"{REST} \n {turn}")
    ford.refuses(answer)
    assert pbta("show 10")["picks"] == 1


@pytest.mark.parametrize("answer", ["pick roughed-up --on 10", "ana picks roughed up"])
def test_an_answer_that_names_it_does(pbta, ford, answer):
    ford.says(f"{REST} \n session end \n session start")
    assert "--on 10" in pbta.refused("pick roughed-up")
    ford.says(answer)
    assert pbta.get("Ana", "roughed-up") == 0


def test_a_choice_of_the_downtime_is_answered_in_the_downtime(pbta, ford):
    ford.says(f"session end \n {REST} \n pick roughed-up \n {REST} \n session start")
    ford.refuses("pick roughed-up")
    assert pbta.get("Ana", "roughed-up") == 1


@pytest.mark.parametrize("line", ["fix 5 6", "fix 2 4", "Fix 3 3."])
def test_the_number_after_fix_is_never_taken_for_a_die_of_another_entry_unasked(ford, pbta, line):
    ford.says("ana fight 1,1")
    ford.refuses(line)
    assert pbta.run(line.lower().rstrip(".")).code != 0
    assert "dice 1,1 → 5,6" in ford.says("fix 5,6")
    assert "dice 5,6 → 2,3" in ford.says("fix 9 2,3")
