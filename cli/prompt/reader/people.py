"""The ways to speak of someone besides their name: a crowd, a list, a pronoun, or not at all."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import product

from cli.prompt.reader.chart import Chart, finders
from cli.prompt.reader.mention import Mention
from cli.prompt.reader.scale import CLEAR, GUESS, SLIGHT
from cli.prompt.reader.tokens import too_tangled
from ledger.domain import ids, targets, world
from ledger.domain.errors import Refusal

_SUBJECTS = "she he they who"
_LISTS = 100

finders["PC"] = lambda chart: (one._replace(kind="PC") for one in chart.of("WHO") if one.of == "pc")
finders["GROUP"] = lambda chart: (
    one._replace(kind="GROUP") for one in chart.of("WHO") if one.of not in ("pc", "npc")
)


@finders("WHO")
def _people(chart: Chart) -> list[Mention]:
    several = [*_crowds(chart), *_lists(chart)]
    return [*several, *_implied(chart, [one for one in (*chart.named("WHO"), *several) if one.cost < CLEAR])]


def _crowds(chart: Chart) -> Iterator[Mention]:
    state = chart.context.state
    present = targets.present(state)
    has_a_namesake = any(sheet.key.startswith(targets.EVERYONE[0]) for sheet in state.active())
    everyone = ",".join(pc.name for pc in present) if has_a_namesake else targets.EVERYONE[0]
    for one in (*chart.named("EVERYONE"), *chart.named("PARTY")):
        after = chart.after(one).key
        is_a_quantity = one.value in ("all", "each") and after and (one.first.lead or after == "right")
        cost = one.cost + (CLEAR if is_a_quantity or one.kind == "PARTY" else 0)
        if present:
            yield one._replace(kind="WHO", value=everyone, of="pc", cost=cost)
        if one.kind == "PARTY" and ids.PARTY in state.characters:
            yield one._replace(kind="WHO", value=world.PARTY, of=world.PARTY)
    for owner, kind in product(chart.named("WHO"), chart.named("KIND")):  # marl's gang
        for sheet in state.active(kind.value) if owner.end == kind.start else ():
            if state.owner(sheet.id) is chart.context.sheet(owner.value):
                yield Mention("WHO", sheet.name, owner.start, kind.end, of=sheet.kind)
    for at, token in enumerate(chart.tokens):  # the goblins, for Goblin 1 and Goblin 2
        with suppress(Refusal):
            if token.key.endswith(("s", "men")) and (copies := targets.several(state, token.key)):
                yield Mention("WHO", token.key, at, at + 1, -CLEAR, of=copies[0].kind)


def _lists(chart: Chart) -> list[Mention]:
    """`ana, odo and will`. Commas alone may as well part two clauses, unless no space follows them."""
    named, is_for_each = chart.named("WHO"), any(token.key in ("each", "both") for token in chart.tokens)
    found = [one._replace(parts=(one,)) for one in named]
    for listed in found:  # which grows
        for one in (one for one in named if one.start >= listed.end):
            links = [token for token in chart.between(listed, one) if not token.is_a_filler]
            is_linked = all(token.means("and , +") for token in links) if links else is_for_each
            if is_linked and all(other.value != one.value for other in listed.parts):
                is_open = links and links[-1].key == "," and links[-1].end < one.first.start
                parts, names = (*listed.parts, one), f"{listed.value},{one.value}"
                cost = sum(part.cost for part in parts) + CLEAR * bool(is_open)
                loose = listed.loose + one.loose
                found.append(Mention("WHO", names, listed.start, one.end, cost, loose, one.of, parts))
        if len(found) > len(named) + _LISTS:
            raise too_tangled()
    return found[len(named) :]


def _implied(chart: Chart, named: list[Mention]) -> Iterator[Mention]:
    """A pronoun is anyone named before it. A joiner carries the last subject over: `ila slips and falls`.

    At a player's seat their own PC is understood. Elsewhere it is a guess that it is whoever acted last.
    """
    context, seat = chart.context, chart.context.table.seat
    own = {pc.name: 0 for pc in context.state.active("pc") if seat.plays(pc.id) and not seat.is_gm}
    has_a_subject = any(one.of == "pc" or not one.start for one in named)
    understood = own or ({} if has_a_subject else dict.fromkeys(context.lately, GUESS))

    def implying(costs: dict[str, int], start: int, end: int, more: int = 0) -> Iterator[Mention]:
        for name, cost in costs.items():
            kind = context.sheet(name).kind
            yield Mention("WHO", name, start, end, max(cost + more, 0), of=kind, is_implied=True)

    yield from implying(understood, 0, 0, CLEAR)
    verbs = {one.start for one in chart.sure("STRIKE TAKE CHANGE") if one.first.key.endswith("s")}
    for at, token in enumerate(chart.tokens):
        earlier = [one for one in named if one.end <= at and world.is_a_creature(one.of)]
        after = chart.after(Mention("", "", at, at + 1))
        is_run_on = at in verbs and chart.at(at - 1).kind == "N"  # rolled 8 does 4 damage
        if token.means("i me my"):
            yield from implying(own, at, at + 1)
        elif token.means(f"{_SUBJECTS} him them it you") or (token.key == "her" and not after.is_a_word):
            several = [one for one in earlier if context.crowd(one.value)[1:]]
            alone = [one for one in earlier if one not in several and (token.stem != "it" or one.of != "pc")]
            meant = several if several and token.means("they them") else alone
            costs = {one.value: one.loose for one in meant}
            yield from implying(costs or (understood if token.means(_SUBJECTS) else {}), at, at + 1)
        elif is_run_on or (token.is_a_joiner and after.key and not after.means(_SUBJECTS)):
            subjects = [one for one in earlier if chart.at(one.start).opens] or earlier
            last = max((one.end for one in subjects), default=0)
            if not any(chart.at(one.start) is after for one in named):
                costs = {one.value: one.cost for one in subjects if one.end == last}
                yield from implying(costs, at, at + (not is_run_on), SLIGHT)
