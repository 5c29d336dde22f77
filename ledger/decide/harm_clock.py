"""Harm as a fixed number, less armor, on a clock; with gangs, vehicles, debilities and Hx."""

from msgspec.structs import replace

from ledger import fields, limits, names
from ledger.commands import Harm
from ledger.decide import tally
from ledger.decide.draft import Draft
from ledger.dice import Expression
from ledger.errors import Refusal
from ledger.events import BlowStruck, HarmSuffered, InjuryNoted, Term

HARM = "harm"
STABLE = "stabilized"
_OVERRUN = "That is more than the clock holds."  # stored, and read back by `adjust`


def die(draft: Draft, attacker: str) -> Expression | None:
    return None


def terms(draft: Draft, attacker: str, target: str) -> list[Term]:
    steps = draft.value(attacker, "size") - draft.value(target, "size")
    return [Term(steps, "size")] if steps else []


def waits(draft: Draft, target: str) -> bool:
    return False


def own_weapon(draft: Draft, attacker: str, described: bool) -> list[Term]:
    """The harm on the attacker's own sheet, for a blow that names no weapon."""
    if amount := draft.value(attacker, "weapon"):
        return [Term(amount, "weapon")]
    if not described:
        raise Refusal(f"How much harm does {draft.name(attacker)} deal?", "Add --with WEAPON, or --mod N")
    return []


def suffer(draft: Draft, blow: BlowStruck, command: Harm) -> Harm:
    who, rules = blow.who, draft.rules.harm
    armor = min(max(draft.value(who, "armor") - blow.pierces, 0), blow.harm)
    taken, reasons = blow.harm - armor, [Term(-armor, "armor")] if armor else []
    debility = _debility(draft, who, (*command.marks, *command.soaks))
    if debility:
        room = max(rules.danger - draft.value(who, HARM), 0)
        if taken <= room:
            draft.object("That blow doesn't pass the danger line, so it needs no debility.", "Leave it out.")
        reasons.append(Term(min(room - taken, 0), draft.label(who, debility)))
        taken = min(taken, room)
    segments = _room(draft, who, taken)
    outcome, through = _table(draft, who, taken)
    outcome = f"{outcome} {_OVERRUN}".lstrip() if segments < taken else outcome
    tipped = _tips(draft, who, blow.by, segments)
    draft.emit(HarmSuffered(who, blow.entry, taken, blow.by, tuple(reasons), outcome, through, tipped))
    if debility:
        tally.gain(draft, who, debility, 1)
    _advance(draft, who, segments, blow.by)
    if command.text:
        draft.emit(InjuryNoted(who, f"@{draft.number}", command.text, "", "open", command.place))
    return replace(
        command, soaks=(debility,) if command.soaks else (), marks=(debility,) if command.marks else ()
    )


def _debility(draft: Draft, who: str, typed: tuple[str, ...]) -> str:
    if not typed:
        return ""
    known = [name for name, field in fields.declared(draft.state, draft.sheet(who)).items() if field.lowers]
    if len(typed) > 1 or not known:
        raise Refusal("Only one debility, on a PC, can stop a blow.", "Armor comes off by itself.")
    return names.match_id(typed[0], known, "debility")


def _room(draft: Draft, who: str, harm: int) -> int:
    """How much of the harm the track can take."""
    return min(harm, max(draft.free(who, HARM), 0)) if draft.field(who, HARM).type == "boxes" else harm


def _table(draft: Draft, who: str, taken: int) -> tuple[str, int | None]:
    """What the harm so far has done, and what this one blow passes on to those inside."""
    rows = draft.rules.harm.tables.get(draft.sheet(who).kind)
    if not rows:
        return "", None
    total = draft.value(who, HARM) + taken
    through = rows[min(max(taken, 1), len(rows)) - 1].through
    if through is not None:
        through = taken if through < 0 else min(through, taken)
    return rows[min(total, len(rows)) - 1].text if total > 0 else "", through


def _hx(draft: Draft, who: str, other: str) -> str:
    """The field for one PC's history with another, if both are PCs."""
    both = other in draft.state.characters and draft.sheet(who).kind == draft.sheet(other).kind == "pc"
    return f"{draft.rules.harm.hx}.{other}" if draft.rules.harm.hx and both and who != other else ""


def _tips(draft: Draft, who: str, by: str, segments: int) -> bool:
    """Whether the last of these segments will roll Hx over."""
    name, tipped = _hx(draft, who, by), False
    if name and segments <= limits.STEPS:
        value, resets = draft.value(who, name), {step.at: step.to for step in draft.field(who, name).rollover}
        for _ in range(segments):
            tipped = value + 1 in resets
            value = resets.get(value + 1, value + 1)
    return tipped


def _advance(draft: Draft, who: str, segments: int, by: str) -> None:
    if not segments:
        return
    tally.gain(draft, who, HARM, segments)
    if draft.has(who, STABLE):
        tally.lose(draft, who, STABLE)
    if name := _hx(draft, who, by):
        tally.gain(draft, who, name, segments)
    rules = draft.rules.harm
    if rules.danger_text and draft.sheet(who).kind == "pc" and draft.value(who, HARM) > rules.danger:
        draft.warn(f"{draft.name(who)}: {rules.danger_text}")


def adjust(draft: Draft, who: str, amount: int) -> None:
    """Make the last blow worse or lighter, as a harm roll can."""
    last = draft.sheet(who).last_harm
    if amount > 0:
        _advance(draft, who, _room(draft, who, amount), last.by if last else "")
    elif last and last.outcome.endswith(_OVERRUN):
        draft.warn(f"Even so, the blow fills {draft.name(who)}'s clock.")
    elif last and last.harm and tally.lose(draft, who, HARM, min(-amount, last.harm)):
        name = _hx(draft, who, last.by)
        if name and last.tipped:
            draft.warn(f"{draft.label(who, name)} has already rolled over, and stays as it is.")
        elif name:
            tally.gain(draft, who, name, -min(-amount, last.harm))


def heal(draft: Draft, who: str, amount: int, healer: str) -> None:
    if amount < 1:
        raise Refusal(f"Can't heal {amount} harm.", "Give 1 or more.")
    segments = min(amount, draft.value(who, HARM))
    tally.clear(draft, who, HARM, amount)
    if healer and (name := _hx(draft, healer, who)):
        tally.gain(draft, healer, name, segments)
