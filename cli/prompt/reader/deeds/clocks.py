"""Countdowns: `the flood advances`, `wind the flood back 1`, `tick shortage 9:00`."""

from collections.abc import Iterator

from cli.prompt.reader.chart import Chart, finders
from cli.prompt.reader.deed import Meant, Said, deed, insist, meant
from cli.prompt.reader.mention import Mention
from cli.prompt.reader.scale import CLEAR, SLIGHT
from ledger.domain import fields, world


@finders("CLOCK")
def _clocks(chart: Chart) -> list[Mention]:
    """One by its name; or `the clock`, which is clear where there is only one."""
    named = [one._replace(kind="CLOCK") for one in chart.named("WHO") if one.of in world.COUNTDOWNS]
    every = [sheet.name for sheet in chart.context.state.active() if sheet.kind in world.COUNTDOWNS]
    places = (at for at, token in enumerate(chart.tokens) if token.means("clock countdown"))
    return named or [Mention("CLOCK", name, at, at + 1, CLEAR) for at in places for name in every[-3:]]


def _places(said: Said, typed: str) -> list[str]:
    """In a game that tells its clocks by the hour, `to 6` may be an hour or a count of segments."""
    context, hour, clock = said.context, f"{typed}:00", said.one("CLOCK")
    ticks = context.field(clock, "ticks")
    count = fields.capacity(context.state, context.sheet(clock), ticks) if ticks else 0
    if not ticks or hour not in ticks.labels or len(ticks.labels) != count or said["OF FROM_TO"]:
        return [typed]
    if said.has("o oclock") or int(typed) > count:
        return [hour]
    return [hour, typed] if said.rules.harm.style == "clock" and not said.has("segment") else [typed]


@deed("CLOCK WAY|SIGNED|SIGN|HOUR|OF|FROM_TO|N|TIMES+", "WHY", "SEGMENT SET LEFT", scattered=True)
def _countdown(said: Said) -> Iterator[Meant]:
    clock, ways, numbers = said["CLOCK"][0], said.values("WAY SIGN"), said["SIGNED HOUR OF FROM_TO N TIMES"]
    insist(not numbers[1:])
    pair = said.first("OF FROM_TO")
    value = pair.parts[-(pair.kind == "FROM_TO")].value if pair else said.one("SIGNED HOUR N TIMES")
    verbs = *said["WAY SIGN"], *numbers, *said.found("WAY")
    is_far = all(said.chart.between(clock, one)[3:] for one in verbs)
    is_clear = (value or said.found("SEGMENT") or said.has("advance")) and (ways or clock.cost < CLEAR)
    is_vague = said.has("fill clear erase remove down stop") and not (value or said.has("segment box notch"))
    sign = "-" if "-" in (*ways, value[:1]) else ""
    ticked = meant("tick", clock.value, sign + (value.lstrip("+-") or "1"), for_=said.one("WHY"))
    if "0" in ways or pair or said["HOUR"] or any(one.follows("to at = ->") for one in numbers):
        readings = [meant("set", clock.value, "ticks", place) for place in _places(said, value or "0")]
    elif ways or said["SIGNED"]:
        readings = [ticked]
    else:
        insist(not said.found("WAY"))
        outright = meant("set", clock.value, "ticks", value)
        readings = [ticked.costing(0, "add it"), outright.costing(SLIGHT, "set it")]
    yield from (one.unsure(is_far, is_vague, said.passed and not is_clear) for one in readings)
