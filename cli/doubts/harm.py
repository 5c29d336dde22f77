"""Doubts about which blow is meant."""

from collections.abc import Iterator

from cli.doubts.asking import Asked, Doubt, doubters, repeated
from cli.doubts.secrets import on_the_hidden
from cli.reading import Commands
from ledger import requests


@doubters(requests.Hit)
def _hit(request: requests.Hit, asked: Asked) -> Iterator[Doubt]:
    return on_the_hidden(request.who, request.target, asked)


def _settling(request: requests.Harm, who: str, entry: int) -> Commands:
    parts = (
        *repeated("--soak", request.soaks),
        *repeated("--mark", request.marks),
        *repeated("--injury", [request.injury]),
        *repeated("--place", [request.place]),
        *(["--ap"] if request.ap else []),
    )
    return (("harm", who, "--on", str(entry), *parts),)


@doubters(requests.Harm)
def _harm(request: requests.Harm, asked: Asked) -> Iterator[Doubt]:
    state, amount = asked.state, str(request.amount)
    sheet = state.find(request.who)
    blows = [] if request.on else state.waiting_for(sheet.id)
    if request.by:
        yield from on_the_hidden(request.by, request.who, asked)
        blows = [blow for blow in blows if blow.by == state.find(request.by).id]
    if not amount and blows[1:]:
        older, newer = blows[-2:]
        labels = [f"the {blow.harm} from {state.name(blow.by)}" for blow in (newer, older)]
        why = f"{sheet.name} has {len(blows)} blows waiting."
        yield Doubt(why, _settling(request, sheet.name, older.entry), (labels[0], labels[1]))
    elif amount.isdecimal() and blows:
        same = [blow for blow in blows if str(blow.harm) == amount]
        blow = (same or blows)[-1]
        why = f"A blow of {blow.harm} already waits for {sheet.name}, in #{blow.entry}."
        yield Doubt(why, _settling(request, sheet.name, blow.entry), ("more harm", "that blow"), bool(same))
    elif amount in map(str, range(6, 13)) and sheet.last_harm and not (sheet.since_harm or request.by):
        for move in filter(state.rules.answers_a_blow, state.rules.moves if sheet.kind == "pc" else ()):
            why = f"{sheet.name} has not rolled for the last harm, and {amount} could be those dice."
            yield Doubt(why, (("move", sheet.name, move, "--dice", amount),), ("more harm", "the roll"))
