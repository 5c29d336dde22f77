"""Every rolled move in every band: how many picks it leaves, and from which list."""

import pytest

from tests.fantasy.reading import offered, prose, values

NOTHING = (0, "")
FIGHT = "blow defend position opening"
EVADE = "avoid free position"
RESIST = "footing grip breaks dazed steady condition"
OVERCOME = "quick quiet clean"
FARSEEING = "attention reeling time blurry cut-short"
HIGH_MAGICK = "taxing consequences attention"
HEAL = "costly worse bedridden useless"
SCROUNGE = "supplies wealth gear"
REST = "trait roughed-up condition"
SQUANDER = "friend learn opportunity"

# move: (picks, options) on a miss, on 7–9 and on 10+
BANDS = {
    "observe": (NOTHING, NOTHING, NOTHING),
    "manipulate --target Ogre": (NOTHING, NOTHING, NOTHING),
    "manipulate --target Ila": (NOTHING, (1, "carrot stick"), (0, "go-along refuse")),
    "assault": (NOTHING, (1, "retreat hunker concede stand flee mercy"), (1, "stand flee mercy")),
    "fight": (NOTHING, (1, FIGHT), (2, FIGHT)),
    "evade": (NOTHING, (1, EVADE), (2, EVADE)),
    "resist": (NOTHING, (2, RESIST), (1, RESIST)),
    "overcome": (NOTHING, (1, OVERCOME), (2, OVERCOME)),
    "pursue": (NOTHING, (1, "hide attack obstacle"), NOTHING),
    "get-answers": (NOTHING, NOTHING, NOTHING),
    "take-a-risk": (NOTHING, NOTHING, NOTHING),
    "abjuration": (NOTHING, NOTHING, NOTHING),
    "enchantment": (NOTHING, (1, "noticed struggle awry"), NOTHING),
    "farseeing": (NOTHING, (2, FARSEEING), (1, FARSEEING)),
    "hexing": (NOTHING, NOTHING, NOTHING),
    "high-magick": (NOTHING, (2, HIGH_MAGICK), (1, HIGH_MAGICK)),
    "malfeasance": (NOTHING, (1, "taxing weaker ripples attention"), NOTHING),
    "tempest": (NOTHING, NOTHING, NOTHING),
    "summoning": (NOTHING, NOTHING, NOTHING),
    "warding --pick trap --pick nullify": (NOTHING, (1, "trap nullify"), NOTHING),
    "act-as-a-group": ((1, "tap covered fumble"), NOTHING, NOTHING),
    "heal": (NOTHING, (2, HEAL), (1, HEAL)),
    "scrounge": (NOTHING, (1, SCROUNGE), (2, SCROUNGE)),
    "go-to-market": (NOTHING, (1, "pricey contact sold substitute"), NOTHING),
    "rest-and-relax": ((1, REST), (1, REST), (2, REST)),
    "recover": (NOTHING, NOTHING, (1, "wounded maimed")),
    "pursue-a-goal --goal 1.1": (NOTHING, (1, "progress complete"), NOTHING),
    "squander-riches": (NOTHING, (2, SQUANDER), (1, SQUANDER)),
}


@pytest.mark.parametrize("move", BANDS)
def test_each_band_of_each_move(vale, move):
    miss, weak, strong = BANDS[move]
    vale("goal add Bryn Tower --need Stone")
    for dice, band, (picks, options) in (
        (6, "6-", miss),
        (7, "7-9", weak),
        (9, "7-9", weak),
        (10, "10+", strong),
        (12, "12+" if move == "scrounge" else "10+", strong),
    ):
        answer = vale(f"move Bryn {move} --dice {dice}")
        assert (answer["roll"]["total"], answer["roll"]["band"], answer["picks"]) == (dice, band, picks)
        assert offered(vale, "Bryn") == options.split()
        assert values(vale, "Bryn", "xp") == (0,)
        vale("undo")


@pytest.mark.parametrize(
    ("move", "weak", "strong"),
    [
        ("manipulate --target Ogre", "once you settle their doubts", "They come round."),
        ("pursue", "They pick 1", "cornered"),
        ("assault --target Ogre", "Ogre picks 1", "Ogre picks 1"),
        ("resist", "Pick 1 or 2", "Pick up to 1"),
        ("get-answers", "partial or obscure", "The answer is clear"),
        ("take-a-risk", "accept it or back off", "as you hoped"),
        ("abjuration", "can whisper", "keeps away"),
        ("enchantment", "GM picks 1", "bend to your will"),
        ("hexing", "stronger or weaker", "takes hold"),
        ("malfeasance", "GM picks 1", "takes effect"),
        ("heal", "GM picks 2", "GM picks 1"),
        ("go-to-market", "GM picks 1", "fairly priced"),
    ],
)
def test_the_answer_says_what_happens_and_who_picks(vale, move, weak, strong):
    assert weak in prose(vale, f"move Bryn {move} --dice 8")
    assert strong in prose(vale, f"move Bryn {move} --dice 10")
    assert "the GM makes a move" in prose(vale, f"move Bryn {move} --dice 5")


def test_scrounge_finds_something_only_on_12(vale):
    assert "unexpected" in prose(vale, "move Bryn scrounge --dice 11 --mod 1")
    assert "unexpected" not in prose(vale, "move Bryn scrounge --dice 11")


def test_an_option_is_picked_once(vale):
    assert "picked already" in vale.refused("move Bryn fight --dice 10 --pick blow --pick blow")


def test_a_pick_too_many_is_refused_unless_the_gm_rules(vale):
    vale("move Bryn fight --dice 7")
    assert "allows 1" in vale.refused("pick blow defend")
    assert vale("pick blow defend --force")["rulings"]


def test_a_miss_offers_no_pick(vale):
    assert "allows 0" in vale.refused("move Bryn fight --dice 6 --pick blow")


def test_a_choice_waits_while_others_act(vale):
    vale.play("""
        move Bryn fight --dice 10
        move Ila evade --dice 7
        pick blow --on 6
    """)
    assert (vale("show 6")["picks"], vale("show 7")["picks"]) == (1, 1)
