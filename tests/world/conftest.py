import pytest

from ledger.rulesets import loader


@pytest.fixture(params=loader.GAMES)
def any_game(request, pbta):
    """A campaign of each game, with two PCs, in its first session."""
    pbta.start(f"""
        new Vale --game {request.param}
        add pc Bryn
        add pc Ila
        session start
    """)
    return pbta


@pytest.fixture
def trio(pbta):
    """A fantasy campaign in its first session. Dana plays two PCs. The next entry is #7."""
    pbta.start("""
        new Vale --game fantasy
        add pc Bryn --set player=Dana --set wealth=10 --set supplies=2
        add pc Ila --set player=Emre
        add pc Corvo --set player=Dana
        add npc Ogre --set hp=6 --open
        session start
    """)
    return pbta


@pytest.fixture
def ford(trio):
    """The same, with an innkeeper and her inn. The next entry is #9."""
    trio.play("""
        add npc "Marta Quill" --set about="Innkeeper at the ford" --set pronouns=she/her
        add place "Drowned Bell" --set about="An inn on stilts"
    """)
    return trio
