"""Raising, lowering and setting one field, by the rules of its type. Every other rule goes through here."""

from ledger import fields, limits, names
from ledger.decide.draft import Draft
from ledger.errors import Refusal
from ledger.events import Cleared, FieldSet, Gained, Marked, Removed, Spent, Used
from ledger.rules.model import Field, Value

SIGNED = ("stat", "forward", "ongoing")


def _writable(draft: Draft, who: str, name: str) -> Field:
    field = draft.field(who, name)
    if field.derive:
        raise Refusal(
            f"{draft.label(who, name)} follows from the rest of {draft.name(who)}'s sheet.",
            "Change the harm or the items that it follows from.",
        )
    return field


def _counted(draft: Draft, who: str, name: str) -> Field:
    field = _writable(draft, who, name)
    if field.type in ("choice", "text"):
        raise Refusal(f"{name} is not a number.", f"Set it: pbta set {draft.word(who)} {name} VALUE")
    return field


def _check_range(draft: Draft, who: str, name: str, field: Field, value: int) -> None:
    limits.number(value)
    low = field.min if field.min is not None else None if field.type in SIGNED else 0
    high = fields.capacity(draft.state, draft.sheet(who), field) if field.type == "boxes" else field.max
    if (low is not None and value < low) or (high is not None and value > high):
        span = f"{low} or more" if high is None else f"{high} or less" if low is None else f"{low} to {high}"
        draft.object(f"{draft.name(who)}'s {draft.label(who, name)} can't be {value}.", f"It can be {span}.")


def gain(draft: Draft, who: str, name: str, amount: int, reason: str = "") -> None:
    """Add to a number, or mark boxes."""
    field = _counted(draft, who, name)
    if not amount:
        return
    if field.rollover:
        _step(draft, who, name, field, amount, reason)
    elif field.type == "boxes":
        if (free := draft.free(who, name)) < amount:
            left = f"only {free} free" if free > 0 else "no free"
            clear = f"pbta clear {draft.word(who)} {names.word(fields.typed_id(draft.state, name))}"
            hint = f"Clear it first: {clear}" if draft.value(who, name) else "Mark something else."
            draft.object(
                f"{draft.name(who)} has {left} box{'es' * (free > 1)} of {draft.label(who, name)}.", hint
            )
        draft.emit(Marked(who, name, amount, reason))
        _shift_linked(draft, who, name, field, -amount)
    else:
        value = draft.value(who, name) + amount
        if amount < 0 or value > 0 or field.type in SIGNED:  # paying off part of a debt is always allowed
            _check_range(draft, who, name, field, value)
        draft.emit(Gained(who, name, amount, reason))
        if name == draft.rules.inventory.supplies:
            warn_of_load(draft, who)


def warn_of_load(draft: Draft, who: str) -> None:
    for slot, (load, room) in fields.loads(draft.state, draft.sheet(who)).items():
        if load > room:
            draft.warn(f"{draft.name(who)} has {load} load in {room} {slot} slots.")


def _step(draft: Draft, who: str, name: str, field: Field, amount: int, reason: str) -> None:
    """Move one step at a time, rolling over wherever the field does."""
    if abs(amount) > limits.STEPS:
        raise Refusal(f"{draft.label(who, name)} changes by at most {limits.STEPS} at once.", "Give less.")
    step, value, moved = (1 if amount > 0 else -1), draft.value(who, name), 0
    for _ in range(abs(amount)):
        value, moved = value + step, moved + step
        if rollover := next((r for r in field.rollover if r.at == value), None):
            draft.emit(Gained(who, name, moved, reason))
            draft.emit(FieldSet(who, name, rollover.to, "rolled over"))
            gain(draft, who, rollover.gain, 1)
            value, moved = rollover.to, 0
    if moved:
        _check_range(draft, who, name, field, value)
        draft.emit(Gained(who, name, moved, reason))


def _shift_linked(draft: Draft, who: str, name: str, field: Field, amount: int) -> None:
    """A box that lowers a stat does so as it is marked, and gives it back as it is cleared."""
    if field.lowers:
        stat, value = draft.field(who, field.lowers), draft.value(who, field.lowers) + amount
        if (stat.min is None or value >= stat.min) and (stat.max is None or value <= stat.max):
            draft.emit(Gained(who, field.lowers, amount, draft.label(who, name)))


def hold(draft: Draft, who: str, name: str, amount: int) -> None:
    """Gain from a move: a hold may replace what was held, or keep the higher."""
    stacking = _counted(draft, who, name).stacking
    if stacking == "add":
        gain(draft, who, name, amount)
    elif stacking == "replace" or amount > draft.value(who, name):
        _end_features(draft, who, name)
        draft.emit(FieldSet(who, name, amount))


def spend(draft: Draft, who: str, name: str, amount: int, reason: str = "") -> None:
    field = _counted(draft, who, name)
    if not amount:
        return
    typed = names.word(fields.typed_id(draft.state, name))
    if field.type == "boxes":
        raise Refusal(
            f"{draft.label(who, name)} is boxes, which are marked or cleared.",
            f"pbta mark {draft.word(who)} {typed}",
            f"pbta clear {draft.word(who)} {typed}",
        )
    if field.type == "stat":
        gain(draft, who, name, -amount, reason)
        return
    held = draft.value(who, name)
    if held < amount:
        draft.object(
            f"{draft.name(who)} has {held} {draft.label(who, name)}, and that takes {amount}.",
            f"If the sheet is behind: pbta gain {draft.word(who)} {typed} {amount - held}",
        )
    draft.emit((Spent if field.type == "counter" else Used)(who, name, amount, reason))
    if field.type == "hold" and held <= amount:
        _end_features(draft, who, name)


def can_pay(draft: Draft, who: str, name: str) -> bool:
    """False of boxes that are all marked."""
    return draft.field(who, name).type != "boxes" or draft.free(who, name) > 0


def pay(draft: Draft, who: str, name: str, reason: str = "") -> None:
    """Mark a box, or spend a hold in its place."""
    (spend if draft.field(who, name).type == "hold" else gain)(draft, who, name, 1, reason)


def lose(draft: Draft, who: str, name: str, amount: int | None = None, reason: str = "") -> bool:
    """Take away up to `amount`, or everything, stopping at zero. Says whether there was any."""
    field = _counted(draft, who, name)
    held = draft.value(who, name)
    if amount is None:
        taken = held
    else:
        taken = max(-amount, held) if held < 0 and field.type in SIGNED else max(min(amount, held), 0)
    if not taken:
        return False
    draft.emit(Cleared(who, name, taken, reason))
    _shift_linked(draft, who, name, field, taken)
    if field.type == "hold" and taken == held:
        _end_features(draft, who, name)
    return True


def clear(draft: Draft, who: str, name: str, amount: int | None = None, reason: str = "") -> None:
    """Like `lose`, but what is named must be there."""
    _counted(draft, who, name)
    held = draft.value(who, name)
    if abs(held) < (amount or 1):
        draft.object(
            f"{draft.name(who)} has {held or 'no'} {draft.label(who, name)} to clear.",
            f"See the sheet: pbta sheet {draft.word(who)}",
        )
    if not lose(draft, who, name, amount, reason):
        draft.emit(Cleared(who, name, 0, reason))


def _end_features(draft: Draft, who: str, name: str) -> None:
    for feature in draft.sheet(who).features.values():
        if feature.hold == name:
            draft.emit(Removed(who, feature.id, feature.name, secret=feature.secret))


def assign(draft: Draft, who: str, name: str, typed: str) -> Value:
    """Set a field from what was typed, and return the value."""
    field = _writable(draft, who, name)
    value: Value
    if field.type == "text":
        value = typed
    elif field.type == "choice":
        value = names.match_id(typed, field.levels, draft.label(who, name))
    else:
        value = _number(field, typed, draft.label(who, name))
        _check_range(draft, who, name, field, value)
        if field.lowers and (change := value - draft.value(who, name)):
            _shift_linked(draft, who, name, field, -change)
        if field.type == "hold" and not value:
            _end_features(draft, who, name)
    draft.emit(FieldSet(who, name, value))
    if name == draft.rules.inventory.supplies:
        warn_of_load(draft, who)
    return value


def _number(field: Field, typed: str, label: str) -> int:
    """A number, or one of the words for one: `tough`, `9:00`, `yes`."""
    words = {word: rank + (field.min or 0) for rank, word in enumerate(field.levels)}
    words |= {word: rank for rank, word in enumerate(field.labels, 1)}
    if field.type == "boxes":
        words |= {"yes": 1, "no": 0, "true": 1, "false": 0}
    if words and not typed.strip().lstrip("+-−").isdigit():
        return names.match(typed, words.items(), f"{label} value", "Or give a number.")
    return limits.integer(typed, label)
