import re

from tests.exports.hostile import NAMES, NOTES, TITLE
from tests.exports.reading import MARKDOWN, exported, rendered, split_note

_TAG = r"(PC|N|L|Faction|Party|Clock|Goal):[^\[\]]+"
_TAGS = rf"\[{_TAG}\]( \[{_TAG}\])*"
_TEXT = r"((?!=>|->|@\()[^\[\]|])+"
LINE = re.compile(
    rf"@\([^()>+]+(\+[^()>+]+)*\) {_TEXT}|! {_TEXT}( \[#{_TAG}\])*"
    rf"|d: [^\[\]]+( \[[^\[\]]+\][^\[\]]*)? -> {_TEXT}"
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
        "d: 2d6+1 [dice: 3,3 | mods: well protected +1] = 7 -> Weak Hit (7-9)",
        f"=> {tale('show 9')['picked'][0]}",
        "[PC:Ila|XP+2]",
    ]
    assert "d: 2d6 [dice: 6,5] = 11 -> Strong Hit (10+)" in lines
    assert "[Goal:Build a boat|met:Timber]" in lines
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
    assert {"@(Bryn) Hit Ogre", "d: 1d6+1 [dice: 4] = 5 -> 5", "[Clock:Doom +2]"} <= set(lines)
    assert sum(line.startswith("(rule: ") for line in lines) == 2


def test_names_and_notes_cannot_pass_for_notation(hostile):
    front, page, lines = notation(hostile)
    assert (front["title"], front["pcs"]) == (TITLE, ["Bryn", *NAMES])
    assert page.tags <= {"h1", "h2", "h3", "p", "em", "pre", "code"}
    assert sum(line.startswith("@(") for line in lines) == len(NAMES)
    assert sum(line.startswith("! ") for line in lines) == len(NOTES) + 1
