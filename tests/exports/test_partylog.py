import re

import pytest

from tests.exports.hostile import NAMES, NOTES, TITLE
from tests.exports.partylog_reader import Log
from tests.exports.reading import MARKDOWN, exported, rendered, split_note

_TAG = r"(PC|N|L|Faction|Party|Clock|Goal):[^\[\]]+"
_TAGS = rf"\[{_TAG}\]( \[{_TAG}\])*"
_TEXT = r"((?!=>|->|@\()[^\[\]|])+"
LINE = re.compile(
    rf"@\([^()>+]+(\+[^()>+]+)*\) {_TEXT}|! {_TEXT}( \[#{_TAG}\])*"
    rf"|d(\([^()]+\))?: [^\[\]]+( \[[^\[\]]+\][^\[\]]*)? -> {_TEXT}"
    rf"|=> {_TEXT}|(=> )?{_TAGS}|\((note|rule): [^()]+\)"
)


def notation(pbta, flags=""):
    front, body = split_note(exported(pbta, "partylog", flags))
    fences = (token.content for token in MARKDOWN.parse(body) if token.type == "fence")
    lines = [line for fence in fences for line in fence.splitlines() if line]
    assert [line for line in lines if not LINE.fullmatch(line)] == []
    return front, rendered(body), lines


def test_headers_sessions_scenes_and_interludes(tale):
    front, page, _ = notation(tale)
    assert (front["title"], front["ruleset"], front["pcs"]) == ("Vale", "Fantasy", ["Bryn", "Ila"])
    assert page.texts("h2", "h3") == [
        "Interlude: Before play", "Session 1", "S1 The gate", "Interlude: After session 1", "Session 2",
        "S2 The cellar", "Interlude: After session 2",
    ]  # fmt: skip


def test_actions_rolls_consequences_and_tags(tale):
    *_, lines = notation(tale)
    assert lines[lines.index("@(Bryn) Fight") :][1:4] == [
        "d(Bryn): 2d6+1 [dice: 3,3 | mods: well protected +1] = 7 -> Weak Hit (7-9)",
        f"=> {tale('show 9')['picked'][0]}",
        "[PC:Ila|XP 2]",
    ]
    assert "d(Bryn): 2d6 [dice: 6,5] = 11 -> Strong Hit (10+)" in lines
    assert "(note: Build a boat|met:Timber)" in lines
    assert lines.count("@(Ila) Evade") == 1


def test_blows_free_dice_clocks_and_rulings(vale):
    vale.play("""
        hit Bryn Ogre --dice 2,4,5
        dice 1d6+1 --dice 4
        add clock Doom
        tick Doom 2
        spend Ila supplies 9 --force
        setting miss-xp 1
    """)
    *_, lines = notation(vale, "--gm")
    assert {"@(Bryn) Hit Ogre", "d: 1d6+1 [dice: 4] = 5 -> 5", "[Clock:Doom 2/6]"} <= set(lines)
    assert sum(line.startswith("(rule: ") for line in lines) == 2


def test_names_and_notes_cannot_pass_for_notation(hostile):
    front, page, lines = notation(hostile)
    assert (front["title"], front["pcs"]) == (TITLE, ["Bryn", *NAMES])
    assert page.tags <= {"h1", "h2", "h3", "p", "em", "pre", "code"}
    assert sum(line.startswith("@(") for line in lines) == len(NAMES)
    assert sum(line.startswith("! ") for line in lines) == len(NOTES) + 1


def log(pbta, flags=""):
    notation(pbta, flags)
    return Log(exported(pbta, "partylog", flags))


@pytest.mark.parametrize("game", ["fantasy", "apocalypse", "dungeon-world"])
def test_a_reader_finds_the_rolls_and_the_numbers_of_each_example(pbta, game):
    pbta(f"-c demo.pbta demo --game {game}")
    for view, same in (("--gm", ""), ("", "--players")):
        rolls = [roll for roll in pbta(f"rolls {same}") if not roll["undone"]]
        for sessions, at in (("", ""), ("--session 1", "--at s1"), ("--session 2", "--at s2")):
            found = log(pbta, f"{view} {sessions}")
            made = [roll for roll in rolls if not sessions or roll["session"] == int(sessions[-1])]
            assert sorted(found.rolls) == sorted((roll["who"], roll["roll"]["total"]) for roll in made)
            joins_late = game == "dungeon-world" and not sessions
            assert (found.speakers, len(found.sheets["PC"])) == ([], 3 + joins_late)
            for name, parts in found.sheets["PC"].items():
                held = pbta(f"sheet {name} {at} {same}")["fields"]
                for field in {"xp", "wealth", "supplies", "barter", "harm", "hp", "coin", "str"} & {*held}:
                    assert int(parts[field].partition("/")[0]) == held[field], (name, field, sessions)


def test_the_header_has_no_quotation_marks_that_yaml_does_not_need(tale):
    tale("add pc No")
    assert exported(tale, "partylog").startswith(
        '---\ntitle: Vale\nruleset: Fantasy\npcs:\n  - Bryn\n  - Ila\n  - "No"\nstart_date: 2026-03-07\n'
    )


def test_a_range_opens_with_the_values_that_it_starts_from(tale):
    *_, lines = notation(tale, "--session 2")
    assert {"Wealth 20", "Supplies 4"} <= set(lines[0].strip("[]").split("|"))
    sheets = log(tale, "--session 2").sheets["PC"]
    assert (sheets["Bryn"]["supplies"], sheets["Bryn"]["roughed up"]) == ("3", "2/3")
    assert sheets["Ila"]["xp"] == "2"


def test_what_changed_in_a_session_that_is_left_out_is_caught_up_with(vale):
    vale.play("""
        add clock Doom
        goal add Ila Flee --need Horse
        session end
        session start
        gain Ila xp 4
        tick Doom 3
        goal drop 1
        add pc Spy --secret
        session end
        session start
    """)
    found = log(vale, "--session 1,3")
    assert (found.sheets["PC"]["Ila"]["xp"], found.clocks) == ("4", {"Doom": (3, 6)})
    assert found.goals == {"Flee": "Abandoned"}
    assert notation(vale, "--session 3 --gm")[2].count("(note: secret)") == 1


@pytest.mark.parametrize("ending", ["scene Later", "session end"])
def test_a_hold_ends_with_its_scene(vale, ending):
    vale("move Ila observe --dice 6,5")
    assert log(vale).sheets["PC"]["Ila"]["insight"] == "2"
    vale(ending)
    assert log(vale).sheets["PC"]["Ila"]["insight"] == "0"


def test_a_soak_told_with_its_blow_does_not_bring_back_an_older_value(vale):
    vale.play("hit Ogre Bryn --dice 1,1,2\nmark Bryn roughed-up\nharm Bryn --soak footing")
    assert log(vale).sheets["PC"]["Bryn"]["roughed up"] == f"{vale.get('Bryn', 'roughed-up')}/3"


def test_each_line_of_a_sheet_has_a_label_of_its_own_and_can_leave(vale):
    vale.play("""
        bond Bryn Ila 'foe -> friend'
        bond Bryn Home 'Far away'
        item add Bryn 'Key 1' --load 0
        item add Bryn 'Key 2' --load 0
        item add Bryn Wealth --load 0
        item add Bryn '+1 charm' --load 0
        mark Bryn scared
        item drop Bryn 'Key 1'
        clear Bryn scared
    """)
    sheet = log(vale).sheets["PC"]["Bryn"]
    assert (sheet["bond ila"], sheet["bond home"], sheet["wealth"]) == ("foe ⟶ friend", "Far away", "20")
    assert {"key 1", "key 2", "＋1 charm", "scared"} & {*sheet} == {"key 2", "＋1 charm"}


def test_a_clock_is_given_when_it_starts_and_when_its_size_changes(vale):
    vale.play("add threat Flood --set impulse=rise --open\ntick Flood 2\nset Flood segments 8")
    *_, lines = notation(vale)
    assert lines[-4:] == [
        "[Clock:Flood 0/6]", "(note: Flood|impulse:rise)", "[Clock:Flood 2/6]", "[Clock:Flood 2/8]",
    ]  # fmt: skip


def test_a_goals_status_is_only_ever_a_status(tale):
    assert log(tale).goals == {"Build a boat": "Active"}
    tale("goal done 1.2")
    assert log(tale).goals == {"Build a boat": "Done"}


def test_nothing_is_taken_for_dialogue(vale):
    vale(["note", 'The sign reads: "Keep out"'])
    vale(["move", "Ila", "get-answers", "--dice", "3,4", "--about", "Who?"])
    assert log(vale).speakers == []


def test_namesakes_stay_apart_and_one_name_is_one_actor(vale):
    vale.play("""
        retire Ila
        add pc Ila --set wealth=7
        add pc 'Salt, Son & Co'
        move Salt evade --dice 3,4
    """)
    found = log(vale)
    assert [found.sheets["PC"][name]["wealth"] for name in ("Ila", "Ila ~2")] == ["0", "7"]
    assert found.rolls == [("Salt， Son ＆ Co", 7)]


def test_a_secret_character_is_tagged_where_they_are_revealed(vale):
    vale.play("add npc Spy --secret\nnote Meanwhile\nreveal Spy")
    assert notation(vale)[2][-3:-1] == ["! Meanwhile", "[N:Spy]"]


def test_an_absence_is_told_beside_whatever_the_sessions_start_changes(vale):
    vale.play("session end\nmove Ila observe --dice 6,5\nsession start --absent Bryn")
    assert "! Bryn is not in this session." in notation(vale)[2]


def test_one_characters_part_has_only_their_sheet(tale):
    assert list(log(tale, "--who Ila").sheets["PC"]) == ["Ila"]
