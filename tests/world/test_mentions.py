"""Which words of a note are taken for names. The sentences are model-labelled: brackets mark each name."""

import re

import pytest

from ledger.domain.state import Character, State
from projections.entries.linking import Linker

CAST = {
    "pc": "Ann, Bo, Will, Moth, Hope, Juniper Vance",
    "npc": "Captain Okoro, Captain Reed, Black Tom, Marta Quill, Odo Tarn, Ogre, Salt Wight, The Sexton, "
    "Smoke, May, Don, Rose Ashby, Jonas Pike, Jonas Hale, Erik of Greywater, Whistling Jack, "
    "Goblin 1, Goblin 2, Ann's Dog, Søren, 李明",
    "place": "The Drowned Bell, Old Mill, Marrowmere, Crypt",
    "clock": "Winter",
}

SENTENCES = """
    [Okoro] sailed at dawn
    [Captain Okoro] sailed at dawn
    Captain Voss burned the docks
    The captain of the guard is asleep
    They salute the Captain
    Lieutenant Reed is his brother
    Mrs. Reed keeps the books
    Ask [Reed] about the tide
    Later [Okoro] comes back
    [Reed] sails at noon
    Reed beds line the river
    Reed baskets, full of eels
    They hide in the reed beds
    They meet on Reed Street
    The barge ties up at Port Reed
    They reach Reed's Landing
    [Reed]'s boat is gone
    Tobias Reed signed it
    It bears the seal of the Order of the Reed
    O'Reed is no relation
    Black smoke rises over the town
    Black sails appear
    They pass the Black Gate
    [Black Tom] laughs
    [Tom] laughs
    They bribe [Tom] with eels
    Tom Baker has the key
    The Ballad of [Black Tom]
    Old Tom is somebody else
    A black tom sits on the wall
    Will the pump last?
    Will it rain?
    She asks, "Will you come?"
    Will Marrow ever know?
    [Will] fixes the pump
    [Will] is hurt
    [Will] and [Ann] go north
    They send for [Will]
    They read the will
    Will-o'-the-wisps dance on the marsh
    Hope is lost
    Hope fades with the light
    [Hope] says nothing
    [Hope]'s knife is missing
    They lose all hope
    they lose all hope
    They sail for the Cape of Hope
    Smoke fills the hall
    Smoke rises from the [Old Mill]
    [Smoke] quietly pockets the key
    They run from the smoke
    They owe [Smoke] a favour
    May the gods forgive them
    The fair is in May
    [May] wants her money
    Don't go down there
    [Don] never pays
    [Moth] lays an ear to the pipe
    The moth circles the lamp
    Juniper berries are all they have
    [Juniper] drives
    Rose petals cover the floor
    [Rose] swore she saw it
    The water rose all night
    Jonas has the map
    [Jonas Pike] has the map
    [Hale] has the other half
    Ann-Marie is the miller's girl
    [Ann] tells [Bo] [Søren] is lying
    [Ann's Dog] barks
    [Ann]'s sword breaks
    Lady [Marta] holds court
    Marta Voss is her cousin
    Saint Marta's day is near
    He dips the quill
    They swim in the tarn
    [marta] waters the ale
    they ask [odo] for a boat
    they camp by a tarn
    The [ogre] wakes
    Another Ogre comes over the hill
    An ogre-sized hole
    The [wight] comes apart
    Salt crusts the walls
    The [sexton] counts the bronze
    Greywater is three days off
    [Erik] nods
    Whistling comes from the cellar
    Goblin tracks lead east
    [Goblin 2] runs
    They drink at the [Bell]
    A bell rings far off
    Drowned men walk
    They pass an old mill
    They search the [old mill]
    They go down into the [crypt]
    The reeve of [Marrowmere] is dead
    [Winter] is coming
    [Okoro] Returns
    There Is No Hope Left
    他们找到了[李明]
"""


def marked(text, cast=CAST):
    """The text with brackets round each link."""
    named = [(kind, name) for kind, names in cast.items() for name in names.split(", ")]
    state = State(characters={f"@{n}": Character(f"@{n}", *one, "") for n, one in enumerate(named, 2)})
    for start, end, _ in reversed(Linker(state).links(text, 999)):
        text = f"{text[:start]}[{text[start:end]}]{text[end:]}"
    return text


@pytest.mark.parametrize("labelled", [line.strip() for line in SENTENCES.strip().splitlines()])
def test_a_word_is_linked_only_where_it_is_the_name(labelled):
    assert marked(re.sub(r"[][]", "", labelled)) == labelled


@pytest.mark.parametrize(
    ("name", "plain", "meant"),
    [
        ("Will", "Will the pump last?", "Will fixes the pump"),
        ("Reed", "They meet on Reed Street", "They meet Reed"),
        ("Smoke", "They run from the smoke", "Smoke wants a word"),
    ],
)
def test_prep_is_met_only_where_its_name_is_meant(vale, name, plain, meant):
    vale.play(f"session end\nadd npc {name}\nsession start\nnote '{plain}'")
    assert name not in vale.text("list --players")
    vale(f"note '{meant}'")
    assert name in vale.text("list --players")


def test_revealing_all_of_someone_keeps_a_secret_that_only_has_their_word(vale):
    vale.play("add npc Will --secret\nnote 'Will the dam hold?' --secret\nnote 'Will lies' --secret")
    vale("reveal Will --all")
    assert [word for word in ("dam", "lies") if word in vale.text("log --players")] == ["lies"]
