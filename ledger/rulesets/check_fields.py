"""Checks on the fields of one kind of character."""

from ledger.domain import limits
from ledger.rulesets.checking import Fault, Faults, SheetFields, good_id
from ledger.rulesets.field import Field
from ledger.rulesets.types import Value

FIELDS = 200
FAMILIES = 12

_FOR_NUMBERS = ("rollover", "derive", "lowers", "bonus", "pays", "thresholds")


def check_sheet(key: str, sheet: SheetFields) -> Faults:
    """Yield the faults in the fields of one kind of character."""
    if len(sheet.fields) > FIELDS or sum(bool(field.per) for field in sheet.fields.values()) > FAMILIES:
        yield Fault(
            key, "there are too many fields", f"Keep to {FIELDS}, at most {FAMILIES} of them with per."
        )
        return
    for name, field in sheet.fields.items():
        where = f"{key}.{name}"
        yield from good_id(where, name)
        if field.holds_words:
            yield from _words(where, field)
        else:
            yield from _range(where, field)
            yield from _links(where, name, field, sheet)
            yield from _rollovers(where, name, field, sheet)


def fits(field: Field, value: Value) -> bool:
    """Return whether a field can start at this value."""
    if field.holds_words:
        return field.type == "text" or value in field.levels
    if isinstance(value, str):
        return value in (*field.levels, *field.labels)
    low, high = field.min, field.max
    if field.type == "boxes":
        low, high = 0, field.boxes
    elif low is None and field.type in ("counter", "hold"):
        low = 0
    return (not isinstance(low, int) or low <= value) and (not isinstance(high, int) or value <= high)


def _words(key: str, field: Field) -> Faults:
    if not fits(field, field.default):
        yield Fault(f"{key}.default", "a choice starts at one of its levels", "Give levels and a default.")
    for part in _FOR_NUMBERS:
        if getattr(field, part):
            yield Fault(f"{key}.{part}", f"a {field.type} holds no number", f"Remove {part}, or change type.")


def _range(key: str, field: Field) -> Faults:
    if isinstance(field.boxes, int) and not 0 <= field.boxes <= limits.BOXES:
        yield Fault(f"{key}.boxes", "that is not a number of boxes", f"Give 0 to {limits.BOXES}.")
    elif isinstance(field.min, int) and isinstance(field.max, int) and field.min > field.max:
        yield Fault(f"{key}.min", "min is above max", "Swap them.")
    elif isinstance(field.default, int) and not fits(field, field.default):
        yield Fault(
            f"{key}.default", f"the field can't be {field.default}", "Give a default within its range."
        )
    if field.type == "boxes":
        for part in ("min", "max", "rollover"):
            if getattr(field, part):
                yield Fault(
                    f"{key}.{part}", "boxes only fill from none to all", f"Remove {part}, or change type."
                )
    elif field.boxes != 1:
        yield Fault(f"{key}.boxes", f"a {field.type} has no boxes", 'Add type = "boxes".')


def _links(key: str, name: str, field: Field, sheet: SheetFields) -> Faults:
    if field.lowers:
        stats = [other for other in sheet.spendable if other != name]
        yield from sheet.number(f"{key}.lowers", field.lowers, stats, "another stat or counter")
    if field.derive and (field.per or field.type not in ("counter", "boxes", "stat")):
        yield Fault(f"{key}.derive", "only a single counter, stat or boxes can be derived", "Remove derive.")
    for index, threshold in enumerate(field.thresholds, 1):
        where = f"{key}.thresholds[{index}]"
        if threshold.gain:
            yield from sheet.changeable(f"{where}.gain", threshold.gain)
        elif not threshold.text:
            yield Fault(where, "nothing happens there", 'Add text = "…", or gain.')


def _rollovers(key: str, name: str, field: Field, sheet: SheetFields) -> Faults:
    """Let a rollover feed at most one other, so that a gain always ends."""
    others = [other for other in sheet.writable if other != name] if field.rollover else []
    for rollover in field.rollover:
        yield from sheet.number(
            f"{key}.rollover", rollover.gain, others, "another number that can be changed"
        )
        if rollover.at == rollover.to:
            yield Fault(
                f"{key}.rollover", "it resets to where it is", "Give different numbers for at and to."
            )
        onward = sheet.fields[rollover.gain].rollover if rollover.gain in others else ()
        if any(step.gain in sheet.fields and sheet.fields[step.gain].rollover for step in onward):
            yield Fault(f"{key}.rollover", "rollovers chain too far", "Let one feed at most one other.")
