"""Which stat a roll adds, and how much that is."""

from collections.abc import Iterable

from ledger.domain import fields, ids, names
from ledger.domain.decide import Draft
from ledger.domain.errors import Refusal, give
from ledger.domain.parts import Term
from ledger.mechanics.moves.scope import MoveScope
from ledger.rulesets import formulas


def swap_line(move: str) -> str:
    """Return the id of the line that says with which stat a character rolls a move."""
    return ids.keyed_line("swap", move)


def stat_rolled(scope: MoveScope, chosen: str) -> str:
    """Return the field that a roll adds: the one chosen, else the character's own, else the move's.

    It is nothing where the move adds a formula, or nothing at all.
    """
    draft, move = scope.draft, scope.move
    sheet = draft.sheet(scope.who)
    if chosen:
        return chosen_stat(draft, scope.who, chosen, move.stats)
    swap = sheet.features.get(swap_line(scope.move_id))
    if swap and draft.has(scope.who, swap.text):
        return swap.text
    if move.stat:
        return scope.field_for(move.stat) if draft.has(scope.who, move.stat) else ""
    if move.stats or not scope.move_id:
        offered = move.stats or fields.stats(draft.state, sheet)
        raise Refusal("which-stat", "Which stat does {who} roll?", give("stat", *offered), who=sheet.name)
    return ""


def chosen_stat(draft: Draft, who: str, typed: str, offered: Iterable[str] = ()) -> str:
    """Return the field typed as a stat. Stats go first, so `str` is never a score called strength."""
    sheet, word = draft.sheet(who), typed.removeprefix("+")
    spelt = fields.spellings(draft.state, sheet, [*offered, *fields.stats(draft.state, sheet)])
    if names.matches(word, spelt) and not draft.has(who, word):
        return names.match(word, spelt, "stat")
    name = fields.resolve(draft.state, sheet, word)
    if draft.field(who, name).type == "text":
        template = "{field} is not a number."
        raise Refusal("holds-words", template, give("stat", *fields.stats(draft.state, sheet)), field=name)
    return name


def _called(scope: MoveScope, part: formulas.Formula) -> str:
    """One part of a formula, for the roll's arithmetic: by the fields that it reads."""
    read = (fields.sheet_and_field(p.path)[1] for p in formulas.parts(part) if isinstance(p, formulas.Name))
    words = dict.fromkeys(scope.draft.label(scope.who, ids.field_name(name).family) for name in read)
    return ", ".join(words) or ("as asked" if part == formulas.Call("number") else "")


def terms(scope: MoveScope) -> list[Term]:
    """Return what a move's stat, formula or number adds to its roll."""
    draft, move, name = scope.draft, scope.move, scope.stat
    if not name:
        if move.stat:
            return [
                Term(sign * scope.work_out(part), _called(scope, part))
                for sign, part in formulas.summands(move.stat)
            ]
        return [Term(scope.number, "as asked")] if move.number and not move.dice else []
    value = draft.value(scope.who, name)
    if value or draft.field(scope.who, name).type == "stat":
        is_the_moves_own = ids.field_name(name).family == ids.field_name(move.stat).family
        named = ids.field_name(name).family if is_the_moves_own else name
        return [draft.term(value, scope.who, named)]
    return []
