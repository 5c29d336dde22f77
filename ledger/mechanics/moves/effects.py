"""The effects that any game's moves can have. docs/reference/rulesets.md describes each."""

from collections import Counter
from collections.abc import Callable, Iterable

from msgspec.structs import replace

from ledger.domain import calendar, fields, ids, limits, names
from ledger.domain.decide import Draft
from ledger.domain.objections import objection
from ledger.domain.parts import Aid, Offer
from ledger.domain.state import Character, State
from ledger.mechanics.moves.events import ChoiceOpened, HelpGiven
from ledger.mechanics.moves.scope import MoveScope, does
from ledger.mechanics.sheets import tally
from ledger.mechanics.timers import set_timers
from ledger.rulesets.checking import effect_kinds
from ledger.rulesets.move import Effect, Option, Result

_MARKS_FIRST = objection("marks-first", "{who} marks {field} before any other.")


def run(scope: MoveScope, effects: Iterable[Effect], judged: dict[str, bool] | None = None) -> None:
    """Carry out effects in order. A condition is judged when it is first reached, and then stays so.

    `judged` has those that were, for a list that is run a part at a time.
    """
    judged = {} if judged is None else judged
    for effect in effects:
        if effect.if_picked not in ("", *scope.taken):
            continue
        if effect.only_if and effect.only_if not in judged:
            judged[effect.only_if] = scope.holds(effect.only_if)
        if not judged.get(effect.only_if, True):
            run(scope, effect.otherwise)
            continue
        start = len(scope.draft.events)
        scope.apart = len(scope.chosen) if effect.count > 1 or effect.do == "trade" else None
        for _ in range(effect.count):
            effect_kinds[effect.do].run(scope, effect)
        if effect.until:
            set_timers(scope.draft, scope.draft.events[start:], calendar.read_until(effect.until))


def offer(scope: MoveScope, result: Result, only: tuple[str, ...] = (), reply: bool = False) -> None:
    """Open the choice that a result gives."""
    options = scope.move.options_in(result.list)
    most = scope.work_out(result.pick)
    if isinstance(result.pick, str):
        most = min(most, len(options) if all(option.repeat == "never" for option in options) else limits.LIST)
    if most < 1:
        return
    opened = Offer(
        result.list,
        most=most,
        least=most if result.least is None else min(result.least, most),
        by=result.by,
        only=only,
        reply=reply,
        lasting=any(map(_matters, options)),
    )
    scope.draft.emit(ChoiceOpened(scope.who, scope.entry, scope.move_id, opened, scope.target, scope.goal))


def _matters(option: Option) -> bool:
    return any(effect_kinds[effect.do].lasting for effect in option.effects)


def candidates(state: State, character: Character, effect: Effect) -> list[str]:
    """Return the fields that an effect lets the user choose among. A paying hold serves for a trait."""
    found = fields.among(state, character, effect.chooses_among)
    if effect.do == "mark" and "trait" in effect.among:
        found += fields.paying(state, character)
    return found


def spellings(state: State, character: Character, choices: list[str]) -> list[tuple[str, str]]:
    """Return what a user may type for these fields. Among them, Marie will do for `hx.Marie`."""
    of_people = [(who, name) for name in choices if (who := ids.character_in(name))]
    ids_and_names = [(name, name) for _, name in of_people] + [
        (state.name(who), name) for who, name in of_people
    ]
    return [*fields.spellings(state, character, choices), *ids_and_names]


def can_take_a_mark(draft: Draft, who: str, name: str) -> bool:
    """Say whether a field has room for one more."""
    return draft.field(who, name).type != "boxes" or draft.free(who, name) > 0


def _chosen_field(scope: MoveScope, effect: Effect, who: str, choices: list[str], useful: list[str]) -> str:
    """The effect's own field, else the one that the user names. `useful` are those that it would change."""
    draft, among = scope.draft, effect.chooses_among
    own_will_do = effect.field in useful or effect.field not in choices or not useful
    if typed := scope.next_field:
        named, what = spellings(draft.state, draft.sheet(who), choices), f"field for {scope.move.name} called"
        return scope.choose(names.match(typed, named, what, draft.see_sheet(who)))
    if effect.field and own_will_do:
        return scope.choose(scope.field_for(effect.field, who), by_default=True)
    raise scope.lacking(among[0] if len(among) == 1 else "field", useful or choices)


def field_to_clear(scope: MoveScope, effect: Effect, who: str, is_marked: Callable[[str], bool]) -> str:
    """Return the field that an effect clears: the one named, else the only one marked, else none."""
    choices = candidates(scope.draft.state, scope.draft.sheet(who), effect)
    marked = _still_free(scope, filter(is_marked, choices))
    if not (scope.next_field or effect.field or marked):
        return scope.choose("", by_default=True)
    if not scope.next_field and len(marked) == 1 and effect.field not in marked:
        return scope.choose(marked[0])
    return _chosen_field(scope, effect, who, choices, marked)


def _still_free(scope: MoveScope, choices: Iterable[str]) -> list[str]:
    return [name for name in choices if scope.apart is None or name not in scope.chosen[scope.apart :]]


def _field(scope: MoveScope, effect: Effect, who: str) -> str:
    if not effect.among:
        return scope.field_for(effect.field, who)
    choices = candidates(scope.draft.state, scope.draft.sheet(who), effect)
    useful = [name for name in _still_free(scope, choices) if _has_room(scope.draft, who, name, effect)]
    return _chosen_field(scope, effect, who, choices, useful)


def _has_room(draft: Draft, who: str, name: str, effect: Effect) -> bool:
    if effect.do == "lose" and draft.field(who, name).type == "boxes":
        return draft.value(who, name) > 0
    return can_take_a_mark(draft, who, name)


@does("gain", signed=True, aimed=True, lasting=True, field="any")
def _gain(scope: MoveScope, effect: Effect) -> None:
    who = scope.subject(effect)
    tally.hold(scope.draft, who, _field(scope, effect, who), scope.amount(effect))


@does("lose", signed=False, aimed=True, lasting=True, field="any")
def _lose(scope: MoveScope, effect: Effect) -> None:
    who = scope.subject(effect)
    tally.take(scope.draft, who, _field(scope, effect, who), scope.amount(effect))


@does("spend", signed=False, aimed=True, lasting=True, field="any")
def _spend(scope: MoveScope, effect: Effect) -> None:
    draft, who = scope.draft, scope.subject(effect)
    name, amount = _field(scope, effect, who), scope.amount(effect)
    if scope.lenient and draft.field(who, name).type == "stat":
        tally.nudge(draft, who, name, -amount)
    elif scope.lenient:
        tally.spend(draft, who, name, min(amount, max(draft.value(who, name), 0)))
    else:
        tally.spend(draft, who, name, amount)


@does("set", signed=True, aimed=True, lasting=True, field="any")
def _set(scope: MoveScope, effect: Effect) -> None:
    draft, who = scope.draft, scope.subject(effect)
    name = _field(scope, effect, who)
    value = effect.text or tally.within_limits(draft, who, name, scope.amount(effect))
    if value != fields.value(draft.state, draft.sheet(who), name):
        tally.assign(draft, who, name, str(value))


@does("mark", signed=False, aimed=True, lasting=True, field="any")
def _mark(scope: MoveScope, effect: Effect) -> None:
    draft, who = scope.draft, scope.subject(effect)
    goes_first = effect.first and draft.free(who, effect.first) > 0
    if effect.count > 1 and not scope.next_field:
        choices = _still_free(scope, candidates(draft.state, draft.sheet(who), effect))
        if not any(can_take_a_mark(draft, who, name) for name in choices):
            draft.reminders.append(f"There is no further {names.either(effect.among)} to mark.")
            return
    if goes_first and not scope.next_field:
        name = scope.choose(effect.first, by_default=True)
    else:
        name = _field(scope, effect, who)
    if goes_first and name != effect.first:
        draft.object(_MARKS_FIRST(who, effect.first), f"Leave out '{name}'.")
    amount = scope.amount(effect)
    kind = draft.field(who, name).type
    if kind == "hold" and effect.among:
        tally.spend(draft, who, name, amount)
    elif kind == "boxes" and not scope.lenient and (effect.among or scope.is_a_price):
        tally.gain(draft, who, name, amount)
    else:
        tally.nudge(draft, who, name, amount)


@does("clear", signed=False, aimed=True, lasting=True, field="any")
def _clear(scope: MoveScope, effect: Effect) -> None:
    draft, who = scope.draft, scope.subject(effect)
    if effect.first and tally.lose(draft, who, effect.first):
        scope.used_detail = True
    elif not effect.among:
        amount = None if effect.amount is None else scope.amount(effect)
        if draft.has(who, effect.field):
            tally.lose(draft, who, scope.field_for(effect.field, who), amount)
    elif name := field_to_clear(scope, effect, who, lambda name: bool(draft.value(who, name))):
        tally.clear(draft, who, name, None if effect.amount is None else scope.amount(effect))


@does("all", signed=False, aimed=False, lasting=True)
def _all(scope: MoveScope, effect: Effect) -> None:
    run(scope, effect.effects)


@does("trade", signed=False, aimed=False, lasting=True)
def _trade(scope: MoveScope, effect: Effect) -> None:
    """All of its effects in full, or none of them."""
    draft, settled = scope.draft, []
    changes: Counter[tuple[str, str]] = Counter()
    for part in effect.effects:
        who = scope.subject(part)
        name, amount = _field(scope, part, who), scope.amount(part)
        changes[who, name] += amount if part.do in ("gain", "mark") else -amount
        settled.append(replace(part, field=name, among=(), amount=amount))
    for (who, name), change in changes.items():
        if not tally.fits(draft, who, name, change):
            stuck = f"{draft.name(who)}'s {draft.label(who, name)} can't go that far"
            draft.reminders.append(f"{stuck}, so nothing is traded.")
            run(scope, effect.otherwise)
            return
    run(scope, settled)


@does("offer", signed=False, aimed=False, lasting=False)
@does("ask", signed=False, aimed=False, lasting=False)
def _offer(scope: MoveScope, effect: Effect) -> None:
    result = Result(list=effect.list, pick=effect.amount or 1, by=effect.text)
    offer(scope, result, reply=effect.do == "ask")


@does("help", signed=True, aimed=False, lasting=False)
def _help(scope: MoveScope, effect: Effect) -> None:
    scope.draft.emit(HelpGiven(scope.target, Aid(scope.who, scope.amount(effect), scope.entry), scope.on))


@does("remind", signed=False, aimed=False, lasting=False)
def _remind(scope: MoveScope, effect: Effect) -> None:
    scope.draft.reminders.append(effect.text)


@does("roll", signed=False, aimed=False, lasting=False)
def _roll(scope: MoveScope, effect: Effect) -> None:
    """Its dice are told, for the table to read."""
    scope.amount(effect)
