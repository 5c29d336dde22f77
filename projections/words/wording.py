"""Small phrases that every projection spells alike."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice

from ledger.dice.notation import parse_expression
from ledger.dice.pools import KEEPS, Fall
from ledger.dice.throws import Expression, Product, Throw
from ledger.domain import calendar, fields, ids
from ledger.domain.names import plural as plural
from ledger.domain.state import Character, State
from ledger.mechanics.harm.events import HarmSuffered
from ledger.rulesets.field import Field
from ledger.rulesets.model import Item, Trait
from ledger.rulesets.move import Modifier
from projections.words import nouns

MANY = 20
"""More picks than this are as good as any number."""


def signed(number: int) -> str:
    """Return a number with its sign: `+2`, `−1`."""
    return f"{number:+}".replace("-", "−")


@lru_cache(maxsize=256)
def band(name: str) -> str:
    """Return a band as it is printed. Data keeps the plain hyphen."""
    return re.sub(r"(?<=[0-9])-(?=.)", "–", name).replace("-", "−")


@lru_cache(maxsize=1024)
def thrown(dice: Throw, expression: str = "") -> str:
    """Return `3+4`; `best of [2,5] 5` or `[1,4,6] 10` where not all count; or `7`, for a sum called out."""
    if not dice.faces and dice.called is None:
        return _number(dice.value)
    if expression in ("", "2d6"):
        return "+".join(map(str, dice.faces))
    parsed = parse_expression(expression)
    pools = map(_fall, parsed.falls(dice.faces)) if dice.faces else iter([_number(dice.as_given[0])])
    return _worked(parsed.bare(), pools)


def repeats(dice: Throw, expression: str) -> list[tuple[str, int]]:
    """Return the arithmetic and the total of each throw in an expression that is repeated."""
    parsed = parse_expression(expression)
    falls, found = parsed.falls(dice.faces), []
    for one in parsed.repeats:
        own = list(islice(falls, len(one.pools)))
        total = one.value(fall.value for fall in own) + one.add
        added = [(one.add, "")] if one.add else []
        found.append((arithmetic(_worked(one.bare(), map(_fall, own)), added, total), total))
    return found


def _number(number: int) -> str:
    return str(number).replace("-", "−")


def _fall(fall: Fall) -> str:
    """A face that was rerolled has an `r`, and one that exploded a `!`."""
    pool, sign = fall.pool, "+" if fall.pool.sign > 0 else "−"
    marks = dict.fromkeys(fall.rerolled, "r") | dict.fromkeys(fall.exploded, "!")
    if not (marks or pool.keep or pool.form or pool.successes):
        return "".join(f"{sign}{face}" for face in fall.faces)
    listed = ",".join(
        {-1: "−", 1: "+"}.get(face, "0") if pool.form == "fate" else f"{face}{marks.get(place, '')}"
        for place, face in enumerate(fall.faces)
    )
    kept = f"{KEEPS[pool.keep]} of " if pool.keep in KEEPS else ""
    return f"{sign}{kept}[{listed}] {_number(pool.sign * fall.value)}"


def _worked(expression: Expression, pools: Iterator[str]) -> str:
    """Return an expression with what its pools showed in their places."""

    def factor(one: Expression) -> str:
        text = _worked(one, pools)
        return text if text.isdigit() else f"({text})"

    told = [f"+{factor(one)}" for one in expression.repeats]
    for part in expression.parts:
        if isinstance(part, Product):
            times = "×" if part.operator == "*" else "÷"
            told.append(f"{'+' if part.sign > 0 else '−'}{factor(part.left)}{times}{factor(part.right)}")
        else:
            told.append(next(pools))
    return "".join((*told, signed(expression.add) if expression.add or not told else "")).removeprefix("+")


def arithmetic(start: str, terms: Iterable[tuple[int, str]], total: int) -> str:
    """Return a sum as it was worked: `3+4 +1 armed = 8`."""
    parts = [start, *(f"{signed(amount)} {reason}".rstrip() for amount, reason in terms)]
    worked = joined(" ", *parts).removeprefix("+")
    worked = worked.removesuffix(f" {total}") if worked.endswith(f"] {total}") else worked
    if worked in (str(total), f"{total} situation"):
        return str(total)
    return f"{worked} = {total}".replace("= -", "= −")


def modifier(line: Modifier) -> str:
    """Return what a "+1 if" line does, and its text."""
    adds = signed(line.adds) if isinstance(line.adds, int) else "±"
    does = (
        adds if line.adds or line.add == 0 else "",
        "advantage" if line.advantage > 0 else "disadvantage" if line.advantage else "",
        "" if line.total is None else f"makes it {line.total}",
        f"{signed(line.shift)} band" if line.shift else "",
    )
    return f"{joined(', ', *does)} {line.text}"


def kind(name: str) -> str:
    """Return a kind of character as it is printed: `PC`, `faction`."""
    return name.upper() if name in ("pc", "npc") else name


def capital(text: str) -> str:
    """Return the text with its first letter a capital, unless its first word has its own, as iPhone does."""
    first = text.partition(" ")[0]
    return text[:1].title() + text[1:] if first == first.lower() else text


def joined(separator: str, *parts: str) -> str:
    """Join the parts that are not empty."""
    return separator.join(filter(None, parts))


def aside(text: str, note: str) -> str:
    """Return the text, with the note after it in brackets if there is one."""
    return f"{text} ({note})" if note else text


FATES = {"down": "out of the fight", "dead": "dead"}


def marked(text: str, secrecy: str) -> str:
    """Return the text, with a mark such as `[secret]` after it if there is one."""
    return f"{text} [{secrecy}]" if secrecy else text


def harm_outcome(harm: HarmSuffered) -> str:
    """Return what came of some harm, and whether it overran the clock."""
    return joined(" ", harm.outcome, "That is more than the clock holds." if harm.overran else "")


def times(text: str, count: int) -> str:
    """Return the text with its count, if that is more than one: `Grandmother ×2`."""
    return f"{text} ×{count}" if count > 1 else text


def counted(amount: int, label: str) -> str:
    """Return `1 improvement` or `1 Bond with Ila`.

    A game's own term, with its capital, stays: `1 Supplies`.
    """
    is_a_term = not label[:1].islower() and " with " not in label and " on " not in label
    return f"{amount} {nouns.singular(label) if amount == 1 and not is_a_term else label}"


def thing(name: str, count: int = 1, article: str = "") -> str:
    """Return an item in a sentence: `a lantern`, `the sword`, `heavy armor`, `Grandmother`, `3 torches`."""
    if not name[:1].islower() or name.startswith(("a ", "an ", "the ", "some ")):
        return times(name, count)
    if count > 1:
        return f"{count} {nouns.several(name)}"
    if article or re.search(r" of (the )?[A-Z]\S*( [A-Z]\S*)*$", name):  # there is one bell of Saint Orrin
        return f"{article or 'the'} {name}"
    return name if nouns.is_uncounted(name) else nouns.with_article(name)


def label(state: State, character: Character | None, name: str) -> str:
    """Return a field's name for a sentence. A scoped bonus, named after its move, also says what it is."""
    field = fields.define(state, character, name) if character else None
    family, member = ids.field_name(name)
    if field and field.per == "character" and member:
        if field.is_aimed:
            return f"{fields.label(state, character, family)} on {state.name(member)}"
        return f"{field.name or family} with {state.name(member)}"
    if field and field.per == "move" and member in state.rules.moves:
        return f"{field.name or family} {state.rules.moves[member].name}"
    plain = fields.label(state, character, name)
    return f"{plain} bonus" if field and is_scoped(field) else plain


def is_scoped(field: Field) -> bool:
    """Say whether a field is a bonus that is spent on certain rolls."""
    return bool(field.bonus) and field.group == "bonus"


def is_one_box(field: Field | None) -> bool:
    """Say whether a field is either marked or not."""
    return field is not None and field.type == "boxes" and field.boxes == 1


def is_a_state(field: Field | None, label: str) -> bool:
    """Say whether someone with this marked is what it is called: `scared`, `wounded`, `out of action`."""
    group = field.group if field and field.type == "boxes" else ""
    if group == "harm":
        return label.partition(" ")[0].endswith(("ed", "ing", "dead")) or label.startswith("out of ")
    return is_one_box(field) and group in ("condition", "status", "debility")


def item_notes(item: Item, left: int | None = None) -> list[str]:
    """Return an item's tags and numbers, as short phrases. The uses `left` take the place of its own."""
    numbers = (("armor +", item.armor), ("pack ", item.pack), ("gear ", item.gear), ("load ", item.load))
    uses = item.uses if left is None else left
    notes = [*item.tags, *(f"{label}{value}" for label, value in numbers if value)]
    return [*notes, plural(uses, "use")] if uses else notes


def trait_kind(trait: Trait) -> str:
    """Return what sort of field of a sheet's own this is."""
    return "track" if trait.is_a_track else "trait"


def trait_size(trait: Trait) -> str:
    """Return how many boxes it has, or that it is a counter."""
    return plural(trait.boxes, "box", "boxes") if trait.boxes else "a counter"


def lasts(until: str) -> str:
    """Return how long something lasts: `until the scene ends`, `for 2 days`."""
    return f"until the {until} ends" if until in calendar.MOMENTS else f"for {until}"
