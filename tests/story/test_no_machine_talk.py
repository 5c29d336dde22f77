"""Whatever is played, no telling of it has the marks of a machine."""

import re

import pytest

from ledger import requests as r
from projections.entries.narrator import Narrator
from projections.story.chronicle import Chronicle
from projections.story.recap import recap
from projections.story.selection import Selection
from tests.history.conftest import SEEDS
from tests.history.random_play import GAMES, RandomPlay

ANYWHERE = {
    "one of a plural": r"(?<!Foe )(?<!Session )\b1 (?!is\b|has\b|eyes|hands)[a-z]+(?<![su])s\b(?! \w)",
    "a change of nothing": r"\b(gains?|loses?|spends?|clears?|marks?|heals?|recovers?) (0\b|[-−])",
    "a box as a number": r"\b(dead|defeated|bedridden|scared) is [-−]?\d|\d (dead|defeated|bedridden)",
    "an id": r"@\d|\b[a-z]+\.[a-z@]|\b(read-a|roughed-up|harm-die|max-hp|new-score)|, #\d+",
    "a gap": r"  | [,.;]|\( |\(\)|“”|\bNone\b",
    "a plural with is": r"\b(rations|tags|improvements) is\b",
}
IN_PROSE = ANYWHERE | {
    "one thing in two parts": r"\d+ (\w+)(,| and) \d+ \1\b(?! (with|on|for|\())",
    "an arrow or an entry's number": r"→|#\d",
    "nothing, counted": r"\b(has|have|takes?|for) 0\b",
    "a small first letter": r"^[a-z]|[a-z]\. [a-z]",
    "no ending": r"[^.!?…”]$",
    "a straight apostrophe": r"\b(Ash|Bo|Cy)'s",
    "a capital in the middle": r"[a-z,] The party",
    "a list of copies": r"Foe \d+(,| and) \d+\b(?! [A-Za-z]+ )",
}
IN_THE_STORY = IN_PROSE | {
    "bookkeeping": r"\bXP\b|\bHx\b|\bHP\b|\d (harm|damage)|\brolls\b|forward|ongoing|segment"
}


def faults(lines, marks):
    return [(fault, line) for line in lines for fault, pattern in marks.items() if re.search(pattern, line)]


def told(view, **options):
    chapters = Chronicle(Selection(view, **options)).chapters()
    return ["".join(beat.prose) for _, beats in chapters for beat in beats if beat.kind == "play"]


@pytest.mark.parametrize("seed", SEEDS[::3])
@pytest.mark.parametrize("game", GAMES)
def test_random_play_reads_as_the_table_would_tell_it(game, seed):
    play = RandomPlay.start("random.pbta", game, seed)
    play.attempt(r.StartSession())
    play.campaign.transaction(lambda: [play.play(policies=("",)) for _ in range(500)])
    view = play.view
    accounts = [Narrator(view).account(entry) for entry in view.story() if entry.events]
    logged = [str(line) for one in accounts for line in (one.headline, *one.details)]
    chronicle, story = told(view), told(view, only_story=True)
    recapped = [beat.text for beat in recap(view).story if beat.kind == "turn"]
    play.campaign.close()
    assert len(chronicle) > len(story) > 5
    assert faults(logged, ANYWHERE) == []
    assert faults([*chronicle, *recapped], IN_PROSE) == []
    assert faults(story, IN_THE_STORY) == []


@pytest.mark.parametrize(
    "line",
    [
        "Rok spends 1 improvements.",
        "Keeler gains 1 XP and 1 XP.",
        "Ogre: out of the fight 0 → 1.",
        "Cy lays the curse “#100”.",
        "Bo has 1 hx.@3.",
        "Cy loses 0 XP.",
    ],
)
def test_each_kind_would_be_caught(line):
    assert faults([line], IN_PROSE)


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        ("mark Ogre defeated", "Ogre: now out of the fight"),
        ("mark Bryn scared\nclear Bryn scared", "Bryn: no longer scared"),
        ("mark Bryn armor --force", "Armor 0 → 1"),
    ],
)
def test_a_single_box_is_told_in_words_and_keeps_its_numbers_in_json(vale, lines, said):
    *before, last = lines.split("\n")
    for line in before:
        vale(line)
    assert said in vale.text(last)
    vale("undo")
    (change,) = vale(last)["changes"]
    assert {change["before"], change["after"]} == {0, 1}


def test_copies_that_arrive_together_are_described_once(pbta):
    pbta.play("new Delve --game dungeon-world \n add npc Goblin --set hp=3 --copies 3")
    assert pbta("show 2")["details"] == ["Goblin 1's HP is 3", "the others are the same"]


def test_a_prepared_foe_who_is_brought_in_is_in_the_players_recap(pbta):
    pbta.play("""
        new Delve --game dungeon-world
        add npc Ogre --set hp=10 --set about=Zugzwang
        session start
        set Ogre defeated 0 --open
        session end
    """)
    told = pbta.text("recap --players")
    assert "Ogre joins the fight." in told and "Zugzwang" not in told
