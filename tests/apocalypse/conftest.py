import pytest


@pytest.fixture
def waste(pbta):
    """Keeler, with a different number in each stat; Marie, with Hx+2 for him; and Dremmer. Next is #6."""
    pbta.start("""
        new Waste --game apocalypse
        add pc Keeler --set cool=1 --set hard=2 --set hot=-2 --set sharp=-1 --set weird=3 --set barter=4
        add pc Marie --set hx.Keeler=2
        add npc Dremmer --set weapon=2
        session start
    """)
    return pbta
