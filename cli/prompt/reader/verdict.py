"""Whether a line's best reading is clearly what it means; and if not, which readings to offer."""

from cli import registry
from cli.prompt.doubts.trying import trial
from cli.prompt.reader.chart import Chart
from cli.prompt.reader.context import Context
from cli.prompt.reader.deed import Meant
from cli.prompt.reader.deeds import looks, writing
from cli.prompt.reader.mention import covered
from cli.prompt.reader.scale import CLEAR, GUESS, SPREAD, WORDY
from cli.prompt.reader.weighing import Scales, with_shared_flags
from cli.prompt.reading import Command, Reading, only_looks
from ledger.domain import limits, names
from ledger.domain.errors import LedgerError, Refusal

_OFFERED = 3


class Unplaced(Refusal):
    """A line has no reading."""


def weighed(line: str, context: Context) -> list[Reading]:
    """Return the one reading that a line clearly has, or else the best few, each marked as in doubt."""
    chart = Chart(line, context)
    if looks.is_a_question(chart):
        return _answered(chart)
    kept, misfit = _fitting(chart, Scales(chart).readings())
    if misfit:  # so its rivals were not looked for far enough
        kept, misfit = _fitting(chart, Scales(chart, margin=SPREAD).readings())
    if not (kept and kept[0].is_whole):
        if misfit and misfit[0].is_whole and len(misfit[0].story) <= WORDY:
            raise misfit[1]  # it was understood, and something in it is wrong
        kept = _with_writing(chart, kept)
    if not kept:
        raise _unplaced(chart)
    is_ahead = not kept[1:] and not (misfit and kept[0].cost >= misfit[0].cost + GUESS)
    if kept[0].is_whole and (is_ahead or all(only_looks(one.commands[0]) for one in kept if one.is_whole)):
        return [_reading(kept[0])]
    return [_reading(one, kept[0].why or _doubt(chart, kept)) for one in kept[:_OFFERED]]


def _reading(one: Meant, doubt: str = "") -> Reading:
    return Reading(one.commands, False, doubt, one.label, bool(one.story), not one.is_whole)


def _doubt(chart: Chart, kept: list[Meant]) -> str:
    if words := [f"'{chart.at(at).text[: limits.NAME]}'" for at in kept[0].unplaced[:3]]:
        return f"Can't place {names.either(words, 'and')}."
    if kept[0].is_whole and kept[1:]:
        return "That can be read in more than one way."
    is_only_written = kept[0].commands[0][0] in ("note", "scene")
    return "That changes no sheet." if is_only_written else "That may not be what you mean."


def _fitting(chart: Chart, readings: list[Meant]) -> tuple[list[Meant], tuple[Meant, LedgerError] | None]:
    """Return the best readings whose words fit their commands, and a better one whose words don't."""
    kept: dict[object, Meant] = {}
    misfit = None
    for one in readings:
        best = next(iter(kept.values()), one)
        if len(kept) == _OFFERED or one.cost >= best.cost + (CLEAR if best.is_whole else SPREAD):
            break
        if (meaning := tuple(map(_meaning, one.commands))) not in kept:
            try:
                trial(chart.context.table, Reading(one.commands))
                kept[meaning] = one
            except LedgerError as error:
                misfit = misfit or (None if kept else (one, error))
    return list(kept.values()), misfit


def _meaning(command: Command) -> tuple[str, ...]:
    """What two commands share if they differ only in a reason, a synonym or the order of their words."""
    verb, *words = command
    if verb != "dice" and "--for" in words:
        del words[words.index("--for") : words.index("--for") + 2]
    if verb in ("mark", "gain", "spend") and words[2:] == ["1"]:
        del words[2:]
    return ("gain" if verb == "mark" else verb, *words[:2], *sorted(words[2:]))


def _with_writing(chart: Chart, kept: list[Meant]) -> list[Meant]:
    """Where no deed explains a line, it may be a note: first if it opens like one, and otherwise last."""
    *led, whole = (
        one._replace(commands=with_shared_flags(chart, one.commands))
        for one in (*writing.after_a_lead_in(chart), writing.as_it_is(chart))
    )
    if led and led[0].is_whole:
        return led[:1]
    words = sum(token.is_a_word for token in chart.tokens)
    last = [whole] if (kept[0].story if kept else words > 2) else []
    if kept and 2 * len(kept[0].story) <= words:
        return [*kept[:2], *led[:1], *kept[2:], *last]
    return [*led, *kept[: _OFFERED - 1], *last]


def _answered(chart: Chart) -> list[Reading]:
    """A question never records. One that is also an open option is offered as that pick."""
    found = Scales(chart, is_a_question=True, margin=GUESS).readings()
    topics = covered(chart.sure("TOPIC"))
    is_short = sum(token.kind == "word" for token in chart.tokens) < 3
    is_short |= topics >= {at for at, token in enumerate(chart.tokens) if token.is_a_word}
    kept, _ = _fitting(chart, [one for one in found if not (is_short and one.commands[0][0] == "pick")])
    if (search := looks.search(chart)) and (not kept or kept[0].commands[0] == looks.NOTES):
        return [Reading(with_shared_flags(chart, (search,)), is_exact=False)]
    if not kept:
        raise Unplaced(
            "unplaced", "Can't tell what that asks, and nothing is recorded.", "To look: sheet, find, rules."
        )
    if kept[0].commands[0][0] == "pick":
        return [_reading(one, "That is a question, and an open option too.") for one in kept]
    return [_reading(kept[0])]


def _unplaced(chart: Chart) -> Unplaced:
    """Return the refusal for a line with no reading, which says what it lacks if that can be told."""
    people, unknown = chart.sure("WHO"), [chart.at(at).text[: limits.NAME] for at in sorted(chart.unknown)]
    hints = [
        "Say who does what, with any dice or amount. Type help for examples.",
        "To write it down as it is, start it with note.",
    ]
    if people and chart.sure("MOVE") and all(one.of != "pc" for one in people):
        hints.insert(0, f"Only PCs make moves, and {people[0].value} is none.")
    elif unknown and not people and (close := names.close_to(unknown[0], registry.first_words())):
        hints.insert(0, f"Did you mean {close}?")
    if unknown:
        return Unplaced("unplaced", "Can't place '{word}'.", *hints, word=unknown[0])
    return Unplaced("unplaced", "Can't tell what to record from that.", *hints)
