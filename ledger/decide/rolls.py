"""One 2d6 roll: gathering its modifiers, paying for them, and reading the band."""

from collections.abc import Iterable
from string import ascii_lowercase

from ledger import fields, ids, names
from ledger.commands import Aid, MakeMove
from ledger.decide import effects, tally
from ledger.decide.draft import Draft
from ledger.decide.scope import MoveScope, adds_to_roll
from ledger.dice import TWO_D6, band_of
from ledger.entry import Objection
from ledger.errors import Refusal, give, remedy
from ledger.events import HelpUsed, Roll, Term
from ledger.rules.model import Modifier, Move, Stake


def ticked(move: Move, typed: Iterable[str]) -> list[Modifier]:
    """The "+1 if" lines that these words name, in printed order."""
    numbered = move.numbered_modifiers()
    found: dict[str, Modifier] = {}
    for word in typed:
        if not numbered:
            raise Refusal("no-lines", '{move} has no "+1 if" lines.', give("mod", 1), move=move.name)
        listed = "  ".join(f"{number} {modifier.id}" for number, modifier in numbered)
        named = [(number if word[:1].isdigit() else line.id, (number, line)) for number, line in numbered]
        number, modifier = names.match(word, named, f"{move.name} modifier", f"Its lines: {listed}")
        line = number.rstrip(ascii_lowercase)
        if line in found:
            template = "Line {line} of {move} counts once."
            raise Refusal("line-twice", template, "Tick one level of it.", line=line, move=move.name)
        found[line] = modifier
    return [modifier for modifier in move.modifiers if modifier in found.values()]


def _from_the_sheet(scope: MoveScope, modifier: Modifier) -> bool | None:
    """Whether a line applies by itself, or None when only the table can tell."""
    draft = scope.draft
    if modifier.if_marked:
        return any(draft.value(scope.who, name) for name in modifier.if_marked)
    if modifier.if_picks:
        return len(scope.taken) == modifier.if_picks
    if modifier.if_open_trait and scope.trait:
        return draft.free(scope.who, scope.trait) > 0
    return None


def _lines(scope: MoveScope, by_hand: list[Modifier]) -> list[Term]:
    terms = []
    for modifier in scope.move.modifiers:
        applies = _from_the_sheet(scope, modifier)
        if applies is False and modifier in by_hand:
            scope.draft.object(Objection("does-not-apply", name=modifier.text), "Leave it out.")
        if applies or modifier in by_hand:
            terms.append(Term(modifier.add, modifier.text))
            effects.run(scope, modifier.costs)
    return terms


def use_holds(draft: Draft, who: str, typed: Iterable[str]) -> tuple[tuple[str, ...], list[Term]]:
    """Spend one of each hold named. Returns their ids, and the bonuses that they give."""
    used: list[str] = []
    terms = []
    for word in typed:
        sheet = draft.sheet(who)
        holds = {
            name: field for name, field in fields.every(draft.state, sheet).items() if field.type == "hold"
        }
        named = fields.spellings(draft.state, sheet, holds)
        name = names.match(word, named, "hold or bonus", draft.see_sheet(who))
        if name in used and holds[name].once:
            draft.object(Objection("counts-once", who, name), "Use one.")
        with draft.paying():
            tally.spend(draft, who, name, 1)
        used.append(name)
        if holds[name].bonus:
            terms.append(draft.term(holds[name].bonus, who, name))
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
    if stake.most is not None and command.amount > stake.most:
        too_high = Objection(
            "stake-too-high", who, stake.field, name=scope.move.name, amount=command.amount, found=stake.most
        )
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
            tally.gain(draft, scope.who, draft.rules.rolls.xp, xp)
    return [*terms, *(term for more in adds_to_roll for term in more(scope, command.amount, xp))]


def _stat(scope: MoveScope) -> list[Term]:
    if not scope.move.stat:
        return []
    draft, name = scope.draft, scope.field_for(scope.move.stat)
    value = draft.value(scope.who, name)
    if value or draft.field(scope.who, name).type == "stat":
        return [Term(value, draft.label(scope.who, ids.field_name(name).family))]
    return []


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


def roll(scope: MoveScope, command: MakeMove, bonuses: list[Term]) -> Roll:
    draft = scope.draft
    dice = TWO_D6.throw(command.dice, draft.roller)
    with draft.paying():
        terms = [
            *_stat(scope),
            *_lines(scope, ticked(scope.move, command.ifs)),
            *_stake(scope, command),
            *bonuses,
        ]
        if not scope.move.bare:
            terms += _waiting(draft, scope.who, command.aid)
    if command.mod:
        terms.append(Term(command.mod, "situation"))
    modifier = sum(term.amount for term in terms)
    cap = draft.rules.rolls.cap
    if cap and abs(modifier) > cap:
        capped = max(-cap, min(cap, modifier))
        terms.append(Term(capped - modifier, "cap"))
        modifier = capped
    total = dice.value + modifier
    return Roll(dice, tuple(terms), total, "12+" if total >= 12 and _excels(scope) else band_of(total))


def _excels(scope: MoveScope) -> bool:
    """Whether the move has a 12+ result for this character."""
    result = scope.move.table(against_pc=scope.against_pc).get("12+")
    if result is None:
        return False
    mark = ids.member_field(scope.draft.rules.rolls.advanced, scope.move_id)
    return not result.advanced or scope.draft.value(scope.who, mark) > 0


def mark_experience(scope: MoveScope, band: str) -> None:
    draft, rules = scope.draft, scope.draft.rules.rolls
    if scope.move.bare or not draft.has(scope.who, rules.xp):
        return
    if rules.highlight and draft.value(scope.who, ids.member_field(rules.highlight, scope.move.stat)):
        with draft.paying():
            tally.gain(draft, scope.who, rules.xp, 1, tally.Why("highlighted"))
    if band == "6-":
        tally.gain(draft, scope.who, rules.xp, rules.miss_xp, tally.Why("miss"))
