"""Doubts about which blow is meant."""

from collections.abc import Iterator

from cli.prompt.doubts.asking import Asked, Doubt, doubters
from cli.prompt.reading import Command, repeated
from ledger import requests
from ledger.domain.state import Blow


def _settling(request: requests.Harm, who: str, entry: int) -> Command:
    parts = (
        *repeated("--soak", request.soaks),
        *repeated("--mark", request.marks),
        *repeated("--injury", [request.injury]),
        *repeated("--place", [request.place]),
        *(["--ap"] if request.ap else []),
    )
    return ("harm", who, "--on", str(entry), *parts)


@doubters(requests.Harm)
def _harm(request: requests.Harm, asked: Asked) -> Iterator[Doubt]:
    state, amount = asked.state, str(request.amount)
    sheet = state.find(request.who)
    blows = [] if request.on else state.waiting_for(sheet.id)
    if request.by:
        blows = [blow for blow in blows if blow.by == state.find(request.by).id]

    def label(blow: Blow) -> str:
        return (
            f"the {blow.harm} from {state.name(blow.by)}" if blow.by else f"the {blow.harm} in #{blow.entry}"
        )

    if not amount and blows[1:]:
        why, newest = f"{sheet.name} has {len(blows)} blows waiting.", blows[-1]
        for older in reversed(blows[:-1]):
            yield Doubt(
                why,
                _settling(request, sheet.name, older.entry),
                (label(newest), label(older)),
                exactly=_settling(request, sheet.name, newest.entry),
            )
    elif amount.isdecimal() and blows:
        same = [blow for blow in blows if str(blow.harm) == amount]
        blow = (same or blows)[-1]
        why = f"A blow of {blow.harm} already waits for {sheet.name}, in #{blow.entry}."
        yield Doubt(why, _settling(request, sheet.name, blow.entry), ("more harm", "that blow"), bool(same))
    elif amount in map(str, range(6, 13)) and sheet.last_harm and not (sheet.since_harm or request.by):
        for move in filter(state.rules.answers_a_blow, state.rules.moves if sheet.kind == "pc" else ()):
            why = f"{sheet.name} has not rolled for the last harm, and {amount} could be those dice."
            yield Doubt(why, ("move", sheet.name, move, "--dice", amount), ("more harm", "the roll"))
