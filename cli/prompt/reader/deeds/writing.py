"""A line that may be only a note or a scene, though it opens in none of the set ways."""

from collections.abc import Iterator
from itertools import islice

from cli.prompt.reader.chart import Chart
from cli.prompt.reader.deed import Meant, meant
from cli.prompt.reader.openers import out_of_its_sentence
from cli.prompt.reader.scale import GUESS
from cli.prompt.reader.tokens import Token

_LEAD_IN = 9


def after_a_lead_in(chart: Chart) -> Iterator[Meant]:
    """Yield the note or the scene that follows words such as `worth writing down that`, the likeliest first.

    A label says what follows however it is spelt, as `nite:` does. Any other lead-in is a guess.
    """
    limit = min((_LEAD_IN, *(one.start for one in chart.sure("WHO"))))
    near = (one for one in chart.named("WRITING") if not one.cost or (one.start < 2 and one.first.key[3:]))
    if not (cues := sorted((one for one in near if one.end <= limit), key=lambda one: one.start)):
        return
    command = next((one.value for one in cues if "--secret" in one.value), cues[0].value)
    texts = [one for one in chart.of("PROSE")[::-1] if cues[0].end <= one.start <= limit and one.places[1:]]
    set_off = (one for one in texts if one.start >= cues[-1].end and _is_a_link(chart.at(one.start - 1)))
    for text in dict.fromkeys((*islice(set_off, 1), *texts[:1])):
        is_a_label = not cues[0].start and text.start == cues[0].end + 1 and chart.at(cues[0].end).key == ":"
        yield meant(*command.split(), "--", out_of_its_sentence(text.value)).unsure(not is_a_label)


def _is_a_link(token: Token) -> bool:
    return token.kind in ("pause", "mark") or token.key in ("that", "to", "at", "but", "is")


def as_it_is(chart: Chart) -> Meant:
    """Return the whole line as a note."""
    words = chart.where(lambda token: token.kind != "flag")
    text = chart.text(min(words), max(words) + 1) if words else ""
    return meant("note", "--", text).costing(GUESS, "only a note")
