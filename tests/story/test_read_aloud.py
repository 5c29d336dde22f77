"""The top of a recap is what the players may hear, and it has what they came away with."""

import pytest

from tests.story.reading import recapped

HEADING = "For tonight: not to be read out"


@pytest.fixture
def crypt(pbta):
    pbta.start("""
        new Crypt --game dungeon-world
        add pc Marta --playbook fighter
        session start
        add npc Pike
    """)
    return pbta


@pytest.mark.parametrize("command", ["recap", "recap --session 1", "session start"])
def test_nothing_secret_stands_above_the_heading(crypt, command):
    crypt.play("""
        note "The bell rang"
        note "Zed rang it" --secret
        add npc Zora --secret
        harm Marta 9 --from Zora
        add clock Zenith --secret
        tick Zenith
        session end
        note "Zeal is to come"
    """)
    above, _, below = crypt.text(command).partition(HEADING)
    assert "The bell rang" in above and "Z" not in above
    assert all(word in below for word in ("Zed", "Zora", "Zenith", "Zeal"))
    assert below.count("Zed rang it") == 1


def test_treasure_is_told_and_trifles_are_not(crypt):
    crypt.play("""
        add npc Goblin --like goblin
        harm Marta 3
        item add Marta "bell of Saint Orrin" --load 1
        item add Marta dagger
        gain Marta coin 60
        item drop Marta bell --to Pike
        move Marta parley --target Pike --dice 1,1
        harm Marta 9
    """)
    assert recapped(crypt) == [
        "Pike enters the story.",
        "Marta gets the bell of Saint Orrin.",
        "Marta gains 60 coin.",
        "Marta hands the bell of Saint Orrin to Pike.",
        "Marta rolls Parley with Pike and comes up short.",
        "Marta takes 9 damage.",
    ]


def test_only_a_pick_that_must_be_made_is_left_hanging(crypt):
    crypt.play("move Marta hack-and-slash --dice 6,6\nmove Marta discern-realities --dice 4,4")
    hanging = crypt.text("recap --players").partition("Still hanging")[2]
    assert "Marta's Discern Realities is still to be answered" in hanging
    assert "Hack and Slash" not in hanging and "Pick" not in hanging


def test_what_was_added_between_sessions_is_told_in_short(crypt):
    crypt.play("session end\n" + "\n".join(f"add npc Extra{n}" for n in range(30)))
    told = [beat["text"] for beat in crypt("recap")["story"]]
    assert len(told[told.index("Since then") + 1 :]) == 13
    assert told[-1] == "The log has 18 more."
