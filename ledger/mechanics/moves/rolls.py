"""One roll: gathering its modifiers, paying for them, and reading the band."""

import re
from collections.abc import Callable, Iterable, Sequence

from ledger.dice import totals
from ledger.dice.bands import BEST, USUAL, Scale
from ledger.dice.throws import Expression, Throw, check_for_a_move
from ledger.domain import fields, ids, names
from ledger.domain.decide import Draft
from ledger.domain.errors import Refusal, give, remedy
from ledger.domain.objections import objection
from ledger.domain.parts import Aid, Term
from ledger.mechanics.moves import effects, stats
from ledger.mechanics.moves.commands import MakeMove
from ledger.mechanics.moves.events import HelpUsed, Roll
from ledger.mechanics.moves.scope import MoveScope, adds_to_roll
from ledger.mechanics.sheets import tally
from ledger.rulesets.model import Ruleset
from ledger.rulesets.move import Modifier, Move, Stake

_CAP = "cap"

_DOES_NOT_APPLY = objection("does-not-apply", "'{name}' applies by itself, and doesn't now.")
_LINE_UNLEARNED = objection("line-unlearned", "That line is for those who know {name}, and {who} does not.")
_HELD_ON_ANOTHER = objection("held-on-another", "{who}'s {field} is not on this target.")
_COUNTS_ONCE = objection("counts-once", "Only one {field} counts on a roll.")
_STAKE_TOO_HIGH = objection("stake-too-high", "{name} takes at most {found} {field}.")


def ticked(move: Move, typed: Iterable[str]) -> list[Modifier]:
    """Return the "+1 if" lines that these words name, in printed order."""
    numbered = move.numbered_modifiers
    found: dict[str, Modifier] = {}
    for word in typed:
        if not numbered:
            raise Refusal("no-lines", '{move} has no "+1 if" lines.', give("mod", 1), move=move.name)
        listed = "  ".join(f"{number} {modifier.id}" for number, modifier in numbered)
        named = [(number if word[:1].isdigit() else line.id, (number, line)) for number, line in numbered]
        number, modifier = names.match(word, named, f"{move.name} modifier", f"Its lines: {listed}")
        line = re.sub("[a-z]+$", "", number)
        if line in found:
            template = "Line {line} of {move} counts once."
            raise Refusal("line-twice", template, "Tick one level of it.", line=line, move=move.name)
        found[line] = modifier
    return [modifier for modifier in move.modifiers if modifier in found.values()]


def _from_the_sheet(scope: MoveScope, modifier: Modifier) -> bool | None:
    """Whether a line applies by itself, or None when only the table can tell."""
    draft = scope.draft
    if modifier.only_if:
        return scope.holds(modifier.only_if)
    if modifier.if_open_trait and scope.trait:
        return draft.free(scope.who, scope.trait) > 0
    return None


def _reason(modifier: Modifier) -> str:
    if not modifier.advantage:
        return modifier.text
    return f"{modifier.text} ({'advantage' if modifier.advantage > 0 else 'disadvantage'})"


def _lines(scope: MoveScope, by_hand: list[Modifier]) -> tuple[list[Modifier], list[Term]]:
    """The lines that count, paid for, and what they add."""
    counting, terms = [], []
    for modifier in scope.move.modifiers:
        if modifier.needs and not scope.draft.sheet(scope.who).is_offered(modifier):
            if modifier not in by_hand:
                continue
            scope.draft.object(_LINE_UNLEARNED(scope.who, name=names.either(modifier.needs)), "Leave it out.")
        applies = _from_the_sheet(scope, modifier)
        if applies is False and modifier in by_hand:
            scope.draft.object(_DOES_NOT_APPLY(name=modifier.text), "Leave it out.")
        if applies or modifier in by_hand:
            counting.append(modifier)
            amount = scope.work_out(modifier.adds)
            if amount or modifier.add == 0 or modifier.advantage or modifier.shift:
                terms.append(Term(amount, _reason(modifier)))
            scope.is_a_price = modifier.total is not None or bool(modifier.shift or modifier.advantage)
            effects.run(scope, modifier.costs)
            scope.is_a_price = False
    return counting, terms


def _aimed(scope: MoveScope, name: str) -> str:
    """A hold on someone is spent only on them. One on no one in particular will do for anyone."""
    draft, (family, member) = scope.draft, ids.field_name(name)
    if not draft.field(scope.who, name).is_aimed:
        return name
    if member and scope.target not in ("", member):
        draft.object(_HELD_ON_ANOTHER(scope.who, name), "Spend it on them alone.")
    if member or not scope.target:
        if not member and not draft.value(scope.who, name) and fields.held_on(draft.sheet(scope.who), name):
            template = "{field} is held on someone."
            raise Refusal("needs-target", template, give("target", "WHO"), field=draft.label(scope.who, name))
        return name
    own = ids.member_field(family, scope.target)
    return name if draft.value(scope.who, name) and not draft.value(scope.who, own) else own


def use_holds(scope: MoveScope, typed: Iterable[str]) -> tuple[tuple[str, ...], list[Term]]:
    """Spend one of each hold named. Returns their ids, and the bonuses that they give."""
    draft, who = scope.draft, scope.who
    used: list[str] = []
    terms = []
    for word in typed:
        sheet = draft.sheet(who)
        holds = {
            name: field for name, field in fields.every(draft.state, sheet).items() if field.type == "hold"
        }
        named = fields.spellings(draft.state, sheet, holds)
        families = [pair for pair in named if not ids.character_in(pair[1])]
        named = families if names.matches(word, families) else [*named, *zip(holds, holds, strict=True)]
        name = _aimed(scope, names.match(word, named, "hold or bonus", draft.see_sheet(who)))
        hold = draft.field(who, name)
        if name in used and hold.once:
            draft.object(_COUNTS_ONCE(who, name), "Use one.")
        with draft.paying():
            tally.spend(draft, who, name, 1)
        used.append(name)
        if hold.bonus:
            terms.append(draft.term(hold.bonus, who, name))
    return tuple(used), terms


def _takes_no_stake(scope: MoveScope, command: MakeMove) -> Refusal:
    paid = [m for m in scope.move.modifiers if any(cost.field == command.currency for cost in m.costs)]
    name = scope.draft.name(scope.who)
    return Refusal(
        "no-stake",
        "{move} takes no stake.",
        *(give("ifs", modifier.id) for modifier in paid),
        remedy("spend", who=name, field=command.currency or "FIELD", amount=command.amount),
        move=scope.move.name,
    )


def _pay_stake(scope: MoveScope, stake: Stake, command: MakeMove) -> int:
    """Returns the bonus that it buys."""
    draft, who = scope.draft, scope.who
    if command.amount < 0 or command.currency not in ("", stake.field):
        label = draft.label(who, stake.field)
        raise Refusal(
            "wrong-stake",
            "{move} takes {field}.",
            "Give 0 or more of it.",
            give("stake", "N"),
            move=scope.move.name,
            field=label,
        )
    if stake.most is not None and command.amount > (most := scope.work_out(stake.most)):
        too_high = _STAKE_TOO_HIGH(who, stake.field, name=scope.move.name, amount=command.amount, found=most)
        draft.object(too_high, "Spend less.")
    tally.spend(draft, who, stake.field, command.amount)
    carried = draft.value(who, stake.carry_in) if stake.carry and stake.carry_in else 0
    bonus, left = divmod(command.amount + carried, stake.per)
    if stake.carry and stake.carry_in:
        tally.gain(draft, who, stake.carry_in, left - carried)
    return bonus


def _stake(scope: MoveScope, command: MakeMove) -> list[Term]:
    draft, stake = scope.draft, scope.move.stake
    terms = []
    xp = 0
    if command.amount:
        if stake is None:
            raise _takes_no_stake(scope, command)
        if bonus := _pay_stake(scope, stake, command):
            terms.append(Term(bonus, f"for {command.amount} {draft.label(scope.who, stake.field)}"))
        if xp := bonus * stake.xp:
            _earn(scope, xp)
    return [*terms, *(term for more in adds_to_roll for term in more(scope, command.amount, xp))]


def _waiting(draft: Draft, who: str, late: tuple[Aid, ...]) -> list[Term]:
    """Forward, ongoing and help."""
    sheet = draft.sheet(who)
    terms = []
    for name, field in draft.rules.fields.get(sheet.kind, {}).items():
        if field.type in ("forward", "ongoing") and (value := draft.value(who, name)):
            terms.append(Term(value, draft.label(who, name)))
            if field.type == "forward":
                tally.lose(draft, who, name, why=tally.Why("spent on the roll"))
    if sheet.aid:
        draft.emit(HelpUsed(who, tuple(aid.entry for aid in sheet.aid)))
    counted = set()
    for aid in (*sheet.aid, *late):
        reason = "help" if aid.amount > 0 else "hindrance"
        if draft.rules.rolls.helpers_stack or reason not in counted:
            counted.add(reason)
            terms.append(Term(aid.amount, reason, aid.by, aid.entry))
    return terms


def _leaning(command: MakeMove, lines: list[Modifier]) -> int:
    """Advantage and disadvantage cancel, however many there are of each."""
    has_advantage = command.advantage or any(line.advantage > 0 for line in lines)
    has_disadvantage = command.disadvantage or any(line.advantage < 0 for line in lines)
    return int(has_advantage) - int(has_disadvantage)


def thrown(rules: Ruleset, move: Move, leaning: int, read: Callable[[str], Expression]) -> Expression:
    """Return the dice that a move rolls. `read` works out those that depend on a sheet."""
    towards = -leaning if move.high_is_bad else leaning
    own = {1: rules.rolls.advantage, -1: rules.rolls.disadvantage}.get(towards)
    expression = read(own) if own and not move.dice else read(move.dice or rules.rolls.dice).leaning(towards)
    check_for_a_move(expression)
    return expression


def _sum(terms: Iterable[Term]) -> int:
    return sum(term.amount for term in terms)


def _capped(rules: Ruleset, terms: list[Term]) -> list[Term]:
    modifier, cap = _sum(terms), rules.rolls.cap
    if not cap or abs(modifier) <= cap:
        return terms
    return [*terms, Term(max(-cap, min(cap, modifier)) - modifier, _CAP)]


def from_late_help(rules: Ruleset, terms: Sequence[Term], late: Iterable[Aid]) -> int:
    """Return how much of a roll's modifier is owed to help that came after it."""
    entries = {aid.entry for aid in late}
    earlier = [term for term in terms if term.entry not in entries and term.reason != _CAP]
    return _sum(terms) - _sum(_capped(rules, earlier)) if entries else 0


def _throw(scope: MoveScope, command: MakeMove, expression: Expression, terms: list[Term]) -> Throw:
    """The dice as given or rolled, or else as a called total shows them to have been."""
    draft = scope.draft
    if command.total is None:
        return expression.throw(command.dice, draft.roller)
    total = command.total + from_late_help(draft.rules, terms, command.aid)
    added = [(t.amount, draft.label(scope.who, t.field) if t.field else t.reason) for t in terms]
    return totals.called(total, command.dice, expression, added)


def roll(scope: MoveScope, command: MakeMove, bonuses: list[Term]) -> Roll:
    """Throw a move's dice, pay for its modifiers, and return the roll with its band."""
    draft, move = scope.draft, scope.move
    with draft.paying():
        terms = stats.terms(scope)
        lines, from_lines = _lines(scope, ticked(move, command.ifs))
        expression = thrown(draft.rules, move, _leaning(command, lines), scope.dice)
        terms += [*from_lines, *_stake(scope, command), *bonuses]
        if not move.bare:
            terms += _waiting(draft, scope.who, command.aid)
    if expression.add:
        terms.insert(0, Term(expression.add, ""))
    if command.mod:
        terms.append(Term(command.mod, "situation"))
    terms = _capped(draft.rules, terms)
    dice = _throw(scope, command, expression, terms)
    total = dice.value + _sum(terms)
    bought = 0
    for line in lines:
        if line.total is not None:
            terms.append(Term(scope.work_out(line.total) - total - bought, line.text))
            bought += terms[-1].amount
    scale = move.scale(str(expression.bare()))
    shift = sum(line.shift for line in lines)
    band = _band(scope, scale, total + bought, shift)
    return Roll(dice, tuple(terms), total + bought, band, scale, bought, shift)


def _band(scope: MoveScope, scale: Scale, total: int, shift: int) -> str:
    if scale.bands == USUAL and _excels(scope):
        scale = Scale(bands=(*USUAL[:-1], "10-11", BEST))
        return scale.shifted(scale.band_of(total), shift).replace("10-11", USUAL[-1])
    return scale.shifted(scale.band_of(total), shift)


def _excels(scope: MoveScope) -> bool:
    """Whether the move has a 12+ result for this character."""
    result = scope.move.table(against_pc=scope.against_pc).get(BEST)
    if result is None:
        return False
    mark = ids.member_field(scope.draft.rules.rolls.advanced, scope.move_id)
    return not result.advanced or scope.draft.value(scope.who, mark) > 0


def _earn(scope: MoveScope, amount: int, reason: str = "") -> None:
    tally.nudge(scope.draft, scope.who, scope.draft.rules.rolls.xp, amount, tally.Why(reason))


def mark_experience(scope: MoveScope, band: str) -> None:
    """Mark the XP that a roll earns, for a highlighted stat or a miss."""
    draft, rules = scope.draft, scope.draft.rules.rolls
    miss_xp = rules.miss_xp if scope.move.is_miss(band) and not scope.move.high_is_bad else 0
    if scope.move.bare or not (rules.highlight or miss_xp) or not draft.has(scope.who, rules.xp):
        return
    if rules.highlight and draft.value(scope.who, ids.member_field(rules.highlight, scope.stat)):
        with draft.paying():
            _earn(scope, 1, "highlighted")
    if miss_xp:
        _earn(scope, miss_xp, "miss")
