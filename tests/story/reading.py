"""The story as a player reads it."""

from tests.exports.reading import exported, rendered


def chronicle(pbta, flags=""):
    """Its chapters' headings, notes and lines of play, in order."""
    text = exported(pbta, "markdown", flags).partition("\n## Characters\n")[0]
    return rendered(text).texts("h2", "p", "li")


def last_told(pbta, lines):
    pbta.play(lines)
    return chronicle(pbta)[-1]


def recapped(pbta, flags=""):
    return [beat["text"] for beat in pbta(f"recap --players {flags}")["story"]]
