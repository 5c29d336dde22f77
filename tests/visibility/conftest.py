import pytest


@pytest.fixture
def prepared(pbta):
    """A fantasy campaign before its first session. The Abbot is #4, and the next entry is #5."""
    pbta.start("""
        new Vale --game fantasy
        add pc Ann --set wealth=20
        add pc Bo
        add npc Abbot --set about="Woke the tide" --set hp=4 --set armor=1
    """)
    return pbta


@pytest.fixture
def names(pbta):
    """The names on the sheets that the players have."""
    return lambda flags="": [sheet["name"] for sheet in pbta(f"sheet --players {flags}")]
