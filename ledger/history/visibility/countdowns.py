"""What is prepared on a clock, a threat or a front waits until the players' countdown reaches it."""

from ledger.domain import fields, world
from ledger.domain.commands import steps
from ledger.domain.events import Event
from ledger.domain.state import State
from ledger.entry import CurrentEntry
from ledger.mechanics.characters.cast import Add
from ledger.mechanics.clocks import segment_of
from ledger.mechanics.sheets.events import FieldChanged, FieldSet, Tally, tallied

_FIRST_FORMAT_WITH_PREP = 3


def is_a_waiting_line(entry: CurrentEntry, event: Event) -> bool:
    """Say whether it is a line that was prepared, or that came with its countdown."""
    if not (isinstance(event, FieldSet) and segment_of(event.field)):
        return False
    came_with_it = any(isinstance(step, Add) for step in steps(entry.command))
    is_open = not entry.secret and entry.original.format >= _FIRST_FORMAT_WITH_PREP
    return entry.prep or (came_with_it and is_open)


def keep_waiting(known: State, entry: CurrentEntry, event: FieldChanged) -> None:
    """Put by a prepared line or a prepared tick. A line that is written otherwise replaces any such."""
    waiting = dict(known.withheld.waiting.get(event.who, {}))
    if isinstance(event, FieldSet) and (
        is_a_waiting_line(entry, event) or (entry.prep and event.field == "ticks")
    ):
        waiting[event.field] = event.value
    elif isinstance(event, Tally) and entry.prep and event.field == "ticks":
        waiting["ticks"] = tallied(int(waiting.get("ticks", 0)), event)
    elif not (segment_of(event.field) and waiting.pop(event.field, "")):
        return
    known.withheld.waiting[event.who] = waiting


def start(known: State, event: FieldChanged) -> FieldSet | None:
    """Return where a countdown was prepared to stand, if this is the first that open play moves it."""
    waiting = known.withheld.waiting.get(event.who, {})
    if event.field != "ticks" or "ticks" not in waiting:
        return None
    known.withheld.waiting[event.who] = {name: waiting[name] for name in waiting if name != "ticks"}
    return FieldSet(event.who, "ticks", waiting["ticks"])


def reached(known: State, who: str) -> list[FieldSet]:
    """Return the lines that a countdown has come to, and its length once it has run out."""
    sheet, waiting = known.characters[who], known.withheld.waiting.get(who, {})
    if sheet.kind not in world.COUNTDOWNS or not (ticks := fields.stored_number(known, sheet, "ticks")):
        return []
    truth = known.withheld.true_values.get(who, {})
    ticks = min(ticks, int(truth.get("ticks", ticks)))  # it may have been wound back in secret
    due = {name: line for name, line in waiting.items() if 0 < segment_of(name) <= ticks}
    if due:
        known.withheld.waiting[who] = {name: waiting[name] for name in waiting if name not in due}
    if sheet.only_named and "segments" not in sheet.values:
        length = truth.get("segments", fields.value(known, sheet, "segments"))
        due |= {"segments": length} if ticks >= int(length) else {}
    return [FieldSet(who, name, value) for name, value in due.items()]
