"""One undo takes back a move with its costs and effects, and a stored move decides the same way again."""

import pytest

PLAYS = [
    "move Bryn observe --dice 9 --about 1 --use readiness",
    "move Bryn manipulate --target Ila --dice 10 --pick go-along",
    "move Bryn resist --dice 7 --pick confused --pick steady:stubborn",
    "move Bryn farseeing --dice 10 --pick reeling",
    "move Bryn hexing --dice 10 --target Ogre",
    "move Bryn summoning --dice 10 --about Jenny",
    "move Bryn metamorphosis",
    "move Bryn warding --pick 1,2 --dice 7 --about Mill",
    "move Bryn push-yourself --pick 1",
    "move Bryn hinder --target Ila --mark stub",
    "move Bryn catch-your-breath --mark sca",
    "move Bryn heal --target Ila --dice 7 --if extra --pick costly:wealth --pick bedridden",
    "move Bryn have-what-you-need --item 'decent knife'",
    "move Bryn scrounge --dice 10 --pick gear --pick wealth",
    "move Bryn go-to-market --if grease",
    "move Bryn end-of-session --pick acted:il --pick bond:ogre=Foe --pick key:oath=mag",
    "move Bryn rest-and-relax --dice 10 --if 4b --pick trait --pick condition",
    "move Ila recover --dice 10 --pick 'maimed:a hook'",
    "move Bryn pursue-a-goal --goal tower --wealth 12 --dice 8",
    "move Bryn squander-riches --wealth 5 --dice 7 --pick 1 --pick swindled",
    "hit Bryn Ogre --with plate --dice 6,6,6 --soak stun",
    "harm Bryn 9 --soak arm --soak fur --injury gash",
    "item buy Bryn 'coil of hemp rope' --cost 2",
    "item buy Bryn 'a roof over your head' --tag safe",
    "item buy Bryn Zither --load 1 --cost 1",
    "item drop Bryn plate --to Ila",
    "item restock Bryn",
    "remove Bryn stea",
]


@pytest.fixture
def eventful(pbta):
    pbta.start("""
        new Vale --game fantasy
        add pc Bryn --set wealth=20 --set supplies=4
        add pc Ila --set supplies=2
        add npc Ogre --set hp=4 --set size=large --open
        session start
        trait Bryn Steady --quality stubborn --question Who?
        learn Bryn metamorphosis --form wolf
        bond Bryn Ila Friend
        key Bryn Oathkeeper
        item add Bryn cloak
        item add Bryn "full plate armor"
        goal add Bryn Tower --need Stone
        move Bryn prepare --pick day
        mark Bryn gear
        harm Bryn 2 --soak scared --soak steady
        harm Ila 7 --injury "lost hand"
    """)
    return pbta


def everything(pbta):
    return [pbta(line) for line in ("sheet Bryn", "sheet Ila", "sheet Ogre", "goal show")]


@pytest.mark.parametrize("line", PLAYS)
def test_one_undo_takes_it_all_back_and_redo_decides_it_the_same(eventful, line):
    before = everything(eventful)
    eventful(line)
    after = everything(eventful)
    assert after != before
    eventful("undo")
    assert everything(eventful) == before
    eventful("redo")
    assert everything(eventful) == after
