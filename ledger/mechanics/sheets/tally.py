"""Raising, lowering and setting one field, by the rules of its type. Every other rule goes through here."""

from typing import NamedTuple

from ledger.domain import fields, limits, names
from ledger.domain.decide import Draft
from ledger.domain.errors import Refusal, Remedy, remedy
from ledger.domain.objections import objection
from ledger.mechanics.sheets.events import Cleared, FieldSet, Gained, Marked, Removed, Spent, Used
from ledger.rulesets import formulas
from ledger.rulesets.dice_fields import can_be_rolled
from ledger.rulesets.field import Field
from ledger.rulesets.types import Value

_OUT_OF_RANGE = objection("out-of-range", "{who}'s {field} can't be {found}.")
_NOT_ENOUGH = objection("not-enough", "{who} has {found} {field}, and that takes {amount}.")
NOT_ROLLABLE = objection("not-rollable", "{who}'s {field} has to be dice that can be rolled.")
_NO_ROOM = objection("no-room", "{who} has no free box of {field}.")
_LITTLE_ROOM = objection("little-room", "{who} has only {boxes} of {field}.")
_NOTHING_TO_CLEAR = objection("nothing-to-clear", "{who} has no {field} to clear.")
_LITTLE_TO_CLEAR = objection("little-to-clear", "{who} has {found} {field} to clear.")


class Why(NamedTuple):
    """What a change is for: these words, or the key or question with this id."""

    reason: str = ""
    line: str = ""


_UNSAID = Why()


def _typed(draft: Draft, who: str, name: str) -> dict[str, str]:
    """The facts of a remedy that acts on this field."""
    return {"who": draft.name(who), "field": fields.typed_id(draft.state, name)}


def _what_it_follows(draft: Draft, who: str, field: Field) -> str:
    """A box, such as a debility, only adjusts the number that is to be changed."""
    read = [
        part.path for part in formulas.parts(formulas.parse(field.derive)) if isinstance(part, formulas.Name)
    ]
    if not read:
        return "Change the harm or the items that it follows from."
    declared = fields.declared(draft.state, draft.state.characters[who])
    numbers = [name for name in read if name not in declared or declared[name].type != "boxes"]
    return f"Change {names.either(dict.fromkeys(numbers or read))} instead."


def _writable(draft: Draft, who: str, name: str) -> Field:
    field = draft.field(who, name)
    if field.derive:
        raise Refusal(
            "derived",
            "{field} follows from the rest of {who}'s sheet.",
            _what_it_follows(draft, who, field),
            field=draft.label(who, name),
            who=draft.name(who),
        )
    return field


def _counted(draft: Draft, who: str, name: str) -> Field:
    field = _writable(draft, who, name)
    if field.holds_words:
        set_it = remedy("set", **_typed(draft, who, name))
        raise Refusal("holds-words", "{field} is not a number.", set_it, field=name)
    return field


def _check_range(
    draft: Draft, who: str, name: str, asked: int, value: int, by: FieldSet | None = None
) -> None:
    """`asked` is the amount or the value that the entry gives, and `value` what would come of it.

    The event `by` which it is set may move its limits too.
    """
    limits.number(value)
    sheet = by.change(draft.state, draft.sheet(who)) if by else draft.sheet(who)
    span = fields.span(draft.state, sheet, draft.field(who, name))
    if span.nearest(value) != value:
        out_of_range = _OUT_OF_RANGE(who, name, amount=asked, found=value)
        draft.object(out_of_range, f"It can be {_in_words(span)}.")


def _in_words(span: fields.Span) -> str:
    if span.high is None:
        return f"{span.low} or more"
    return f"{span.high} or less" if span.low is None else f"{span.low} to {span.high}"


def gain(draft: Draft, who: str, name: str, amount: int, why: Why = _UNSAID) -> None:
    """Add to a number, or mark boxes."""
    field = _counted(draft, who, name)
    if not amount:
        return
    if field.rollover:
        _step(draft, who, name, amount, why)
    elif field.type == "boxes":
        check_room(draft, who, name, amount)
        draft.emit(Marked(who, name, amount, *why))
        _shift_linked(draft, who, name, field, -amount)
    else:
        value = draft.value(who, name) + amount
        pays_off_debt = amount > 0 and value <= 0 and not field.signed
        if not pays_off_debt:
            _check_range(draft, who, name, amount, value)
        draft.emit(Gained(who, name, amount, *why))


def nudge(draft: Draft, who: str, name: str, amount: int, why: Why = _UNSAID) -> None:
    """Add to a field or take from it, as far as its limits let it go. The rules' own changes never refuse."""
    field, held = _counted(draft, who, name), draft.value(who, name)
    low, high = fields.span(draft.state, draft.sheet(who), field)
    if field.rollover:
        amount = _steps_that_fit(field, held, amount, fields.Span(low, high))
    elif amount > 0:
        amount = max(min(amount, (limits.NUMBER if high is None else high) - held), 0)
    else:
        amount = min(max(amount, (-limits.NUMBER if low is None else low) - held), 0)
    if amount < 0 and field.type == "boxes":
        lose(draft, who, name, -amount, why)
    elif field.rollover:
        _step(draft, who, name, amount, why)
    elif amount and field.type == "boxes":
        gain(draft, who, name, amount, why)
    elif amount:
        draft.emit(Gained(who, name, amount, *why))


def fits(draft: Draft, who: str, name: str, amount: int) -> bool:
    """Say whether a field could go up or down by the whole of an amount."""
    field, held = draft.field(who, name), draft.value(who, name)
    span = fields.span(draft.state, draft.sheet(who), field)
    if field.rollover:
        return _steps_that_fit(field, held, amount, span) == amount
    stop = span.nearest(held + amount)
    return stop >= held + amount if amount > 0 else stop <= held + amount


def _steps_that_fit(field: Field, value: int, amount: int, span: fields.Span) -> int:
    resets = {rollover.at: rollover.to for rollover in reversed(field.rollover)}
    step = 1 if amount > 0 else -1
    fitting = 0
    for moved in range(1, min(abs(amount), limits.STEPS) + 1):
        value = resets.get(value + step, value + step)
        if span.nearest(value) == value:
            fitting = moved
    return fitting * step


def check_room(draft: Draft, who: str, name: str, amount: int, instead: Remedy | None = None) -> None:
    """Object to marking more boxes than are free."""
    free = draft.free(who, name)
    if free < amount:
        usual = (
            remedy("clear", **_typed(draft, who, name)) if draft.value(who, name) else "Mark something else."
        )
        lacking = _LITTLE_ROOM if free > 0 else _NO_ROOM
        draft.object(lacking(who, name, amount=amount, found=free), instead or usual)


def _step(draft: Draft, who: str, name: str, amount: int, why: Why) -> None:
    """Move one step at a time, rolling over wherever the field does."""
    if abs(amount) > limits.STEPS:
        problem = f"That is too much for {draft.label(who, name)} at once"
        raise limits.too_large(problem, limits.STEPS, "", "Give less.")
    rollovers = {rollover.at: rollover for rollover in reversed(draft.field(who, name).rollover)}
    step = 1 if amount > 0 else -1
    value = draft.value(who, name)
    moved = 0
    for _ in range(abs(amount)):
        value += step
        moved += step
        if rollover := rollovers.get(value):
            draft.emit(Gained(who, name, moved, *why))
            draft.emit(FieldSet(who, name, rollover.to, "rolled over"))
            nudge(draft, who, rollover.gain, 1)
            value = rollover.to
            moved = 0
    if moved:
        _check_range(draft, who, name, amount, value)
        draft.emit(Gained(who, name, moved, *why))


def _shift_linked(
    draft: Draft, who: str, name: str, field: Field, amount: int, *, is_before: bool = False
) -> None:
    """A box that lowers a stat does so as it is marked, and gives back what it took as it is cleared."""
    if field.lowers:
        label = draft.label(who, name)
        if amount > 0:
            still_owed = draft.value(who, name) - (amount if is_before else 0)
            amount = min(amount, max(draft.sheet(who).lowered.get(label, 0) - still_owed, 0))
        nudge(draft, who, field.lowers, amount, Why(label))


def hold(draft: Draft, who: str, name: str, amount: int) -> None:
    """Gain from a move: a hold may replace what was held, or keep the higher."""
    stacking = _counted(draft, who, name).stacking
    if stacking == "add":
        nudge(draft, who, name, amount)
    elif stacking == "replace" or amount > draft.value(who, name):
        end_features(draft, who, name)
        draft.emit(FieldSet(who, name, within_limits(draft, who, name, amount)))


def within_limits(draft: Draft, who: str, name: str, value: int) -> int:
    """Return the nearest value that a field can have."""
    return fields.span(draft.state, draft.sheet(who), draft.field(who, name)).nearest(value)


def take(draft: Draft, who: str, name: str, amount: int) -> None:
    """Lose by the rules' own effect. A stat goes down whatever its sign; all else goes towards zero."""
    field = _counted(draft, who, name)
    if field.type == "stat" or (not field.signed and field.min):
        nudge(draft, who, name, -amount)
    else:
        lose(draft, who, name, amount)


def spend(draft: Draft, who: str, name: str, amount: int, why: Why = _UNSAID) -> None:
    """Spend from a counter or a hold, objecting if there is too little."""
    field = _counted(draft, who, name)
    if not amount:
        return
    if field.type == "boxes":
        raise Refusal(
            "is-boxes",
            "{field} is boxes, which are marked or cleared.",
            remedy("mark", **_typed(draft, who, name)),
            remedy("clear", **_typed(draft, who, name)),
            field=draft.label(who, name),
        )
    if field.type == "stat":
        gain(draft, who, name, -amount, why)
        return
    held = draft.value(who, name)
    if held < amount:
        top_up = remedy("gain", **_typed(draft, who, name), amount=amount - held)
        draft.object(_NOT_ENOUGH(who, name, amount=amount, found=held), top_up)
    draft.emit((Spent if field.type == "counter" else Used)(who, name, amount, *why))
    if field.type == "hold" and held <= amount:
        end_features(draft, who, name)


def pay(draft: Draft, who: str, name: str) -> None:
    """Mark a box, or spend a hold in its place."""
    if draft.field(who, name).type == "hold":
        spend(draft, who, name, 1)
    else:
        gain(draft, who, name, 1)


def lose(draft: Draft, who: str, name: str, amount: int | None = None, why: Why = _UNSAID) -> bool:
    """Take away up to `amount`, or everything, stopping at zero. Says whether there was any."""
    field = _counted(draft, who, name)
    held = draft.value(who, name)
    if amount is None:
        taken = held
    elif held < 0 and field.signed:
        taken = max(-amount, held)
    else:
        taken = max(min(amount, held), 0)
    if not taken:
        return False
    draft.emit(Cleared(who, name, taken, *why))
    _shift_linked(draft, who, name, field, taken)
    if field.type == "hold" and taken == held:
        end_features(draft, who, name)
    return True


def clear(draft: Draft, who: str, name: str, amount: int | None = None, why: Why = _UNSAID) -> None:
    """Take away `amount`, or everything, objecting if it is not there."""
    _counted(draft, who, name)
    held = draft.value(who, name)
    if abs(held) < (amount or 1):
        lacking = _LITTLE_TO_CLEAR if held else _NOTHING_TO_CLEAR
        draft.object(lacking(who, name, amount=amount or 0, found=held), draft.see_sheet(who))
    if not lose(draft, who, name, amount, why):
        draft.emit(Cleared(who, name, 0, *why))


def end_features(draft: Draft, who: str, name: str) -> None:
    """Take off the lines that last as long as this hold."""
    for feature in draft.sheet(who).features.values():
        if feature.hold == name:
            draft.emit(Removed(who, feature.id))


def assign(draft: Draft, who: str, name: str, typed: str) -> Value:
    """Set a field from what was typed, and return the value."""
    field = _writable(draft, who, name)
    value: Value
    if field.type == "text":
        value = typed
        if not can_be_rolled(draft.rules, draft.sheet(who).kind, name, typed):
            advice = "Give dice, such as d8+2. Damage may have the rules' tags after them."
            draft.object(NOT_ROLLABLE(who, name), advice)
    elif field.type == "choice":
        value = names.match_id(typed, field.levels, draft.label(who, name))
    else:
        value = _number(field, typed, draft.label(who, name))
        _check_range(draft, who, name, value, value, FieldSet(who, name, value))
        if change := value - draft.value(who, name):
            _shift_linked(draft, who, name, field, -change, is_before=True)
        if field.type == "hold" and not value:
            end_features(draft, who, name)
    draft.emit(FieldSet(who, name, value))
    return value


def _number(field: Field, typed: str, label: str) -> int:
    """A number, or one of the words for one: `tough`, `9:00`, `yes`."""
    words = {word: rank + field.first_level for rank, word in enumerate(field.levels)}
    words |= {word: rank for rank, word in enumerate(field.labels, 1)}
    if field.type == "boxes":
        words |= {"yes": 1, "no": 0, "true": 1, "false": 0}
    if words and not typed.strip().lstrip("+-−").isdigit():
        return names.match(typed, words.items(), f"{label} value", "Or give a number.")
    return limits.integer(typed, label)
