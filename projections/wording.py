"""Small phrases that every projection spells alike."""

from collections.abc import Iterable

from ledger import fields, ids
from ledger.dice import Throw
from ledger.events import HarmSuffered
from ledger.names import plural as plural
from ledger.rules.model import Field
from ledger.state import Character, State


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def band(name: str) -> str:
    """A band as it is printed. Data keeps the plain hyphen."""
    return {"6-": "6−", "7-9": "7–9"}.get(name, name)


def thrown(dice: Throw, expression: str = "") -> str:
    """`3+4` for a sum, `m[2,4,5] 4` where one die is kept, `7` where only the sum was called."""
    if "[" in expression and dice.faces:
        return f"{expression[0]}[{','.join(map(str, dice.faces))}] {dice.value}"
    return "+".join(map(str, dice.faces)) or str(dice.value)


def arithmetic(start: str, terms: Iterable[tuple[int, str]], total: int) -> str:
    parts = [start, *(f"{signed(amount)} {reason}".rstrip() for amount, reason in terms)]
    worked = joined(" ", *parts).removeprefix("+")
    worked = worked.removesuffix(f" {total}") if worked.endswith(f"] {total}") else worked
    return worked if worked == str(total) else f"{worked} = {total}".replace("= -", "= −")


def kind(name: str) -> str:
    return name.upper() if name in ("pc", "npc") else name


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def joined(separator: str, *parts: str) -> str:
    """The parts that are not empty."""
    return separator.join(filter(None, parts))


def aside(text: str, note: str) -> str:
    return f"{text} ({note})" if note else text


def marked(text: str, secrecy: str) -> str:
    return f"{text} [{secrecy}]" if secrecy else text


def harm_outcome(harm: HarmSuffered) -> str:
    return joined(" ", harm.outcome, "That is more than the clock holds." if harm.overran else "")


def times(text: str, count: int) -> str:
    return f"{text} ×{count}" if count > 1 else text


def label(state: State, character: Character | None, name: str) -> str:
    """A field's name in a sentence. A scoped bonus is named after its move, so it also says what it is."""
    field = fields.define(state, character, name) if character else None
    if field and field.per == "character":
        family, member = ids.field_name(name)
        return f"{field.name or family} with {state.name(member)}"
    plain = fields.label(state, character, name)
    return f"{plain} bonus" if field and is_scoped(field) else plain


def is_scoped(field: Field) -> bool:
    return bool(field.bonus) and field.group == "bonus"
