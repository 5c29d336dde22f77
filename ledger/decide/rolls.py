"""One 2d6 roll: gathering its modifiers, paying for them, and reading the band."""

from collections.abc import Iterable

from ledger import fields, names
from ledger.commands import Aid, MakeMove
from ledger.decide import effects, tally
from ledger.decide.draft import Draft
from ledger.decide.effects import Scope
from ledger.dice import TWO_D6, band_of
from ledger.errors import Refusal
from ledger.events import GoalPursued, HelpUsed, Roll, Term
from ledger.rules.model import Modifier, Move, Result
from ledger.state import Goal


def ticked(move: Move, typed: Iterable[str]) -> list[Modifier]:
    """The "+1 if" lines that `--if` names, in printed order."""
    numbered = move.numbered_modifiers()
    found: list[tuple[str, Modifier]] = []
    for word in typed:
        listed = "  ".join(f"{number} {modifier.id}" for number, modifier in numbered)
        if not numbered:
            raise Refusal(f'{move.name} has no "+1 if" lines.', "Add a bonus of your own: --mod 1")
        named = [(line[0] if word[:1].isdigit() else line[1].id, line) for line in numbered]
        line = names.match(word, named, f"{move.name} modifier", f"Its lines: {listed}")
        if any(number.rstrip("abcdef") == line[0].rstrip("abcdef") for number, _ in found):
            raise Refusal(
                f"Line {line[0].rstrip('abcdef')} of {move.name} counts once.", "Tick one level of it."
            )
        found.append(line)
    return [line[1] for line in numbered if line in found]


def _from_the_sheet(scope: Scope, modifier: Modifier, trait: str) -> bool | None:
    """Whether a line applies by itself, or None when only the table can tell."""
    draft = scope.draft
    if modifier.if_marked:
        return any(draft.has(scope.who, name) and draft.value(scope.who, name) for name in modifier.if_marked)
    if modifier.if_picks:
        return len(scope.taken) == modifier.if_picks
    if modifier.if_open_trait and trait:
        return draft.free(scope.who, trait) > 0
    return None


def _lines(scope: Scope, by_hand: list[Modifier], trait: str) -> list[Term]:
    terms = []
    for modifier in scope.move.modifiers:
        applies = _from_the_sheet(scope, modifier, trait)
        if applies is False and modifier in by_hand:
            scope.draft.object(f"'{modifier.text}' applies by itself, and doesn't now.", "Leave it out.")
        if applies or modifier in by_hand:
            terms.append(Term(modifier.add, modifier.text))
            with scope.draft.paying():
                effects.run(scope, modifier.costs)
    return terms


def use_holds(draft: Draft, who: str, typed: Iterable[str]) -> tuple[tuple[str, ...], list[Term]]:
    """Spend one of each hold named. Returns their ids, and the bonuses that they give."""
    used: list[str] = []
    terms = []
    hint = f"See what they hold: pbta sheet {draft.word(who)}"
    for word in typed:
        holds = {
            name: f for name, f in fields.every(draft.state, draft.sheet(who)).items() if f.type == "hold"
        }
        name = names.match(
            word, fields.spellings(draft.state, draft.sheet(who), holds), "hold or bonus", hint
        )
        if name in used and holds[name].once:
            draft.object(f"Only one {draft.label(who, name)} counts on a roll.", "Use one.")
        with draft.paying():
            tally.spend(draft, who, name, 1)
        used.append(name)
        if holds[name].bonus:
            terms.append(Term(holds[name].bonus, draft.label(who, name)))
    return tuple(used), terms


def _stake(scope: Scope, command: MakeMove, goal: Goal | None) -> list[Term]:
    draft, who, stake = scope.draft, scope.who, scope.move.stake
    if command.amount and not stake:
        paid = [m for m in scope.move.modifiers if any(cost.field == command.currency for cost in m.costs)]
        raise Refusal(
            f"{scope.move.name} takes no stake.",
            *(f"For {modifier.text}: --if {modifier.id}" for modifier in paid),
            f"Pay by hand: pbta spend {draft.word(who)} {command.currency or 'FIELD'} {command.amount}",
        )
    terms, xp = [], 0
    if stake and command.amount:
        label = draft.label(who, stake.field)
        if command.amount < 0 or command.currency not in ("", stake.field):
            raise Refusal(f"{scope.move.name} takes {label}.", "Give 0 or more of it: --stake N")
        if stake.most is not None and command.amount > stake.most:
            draft.object(f"{scope.move.name} takes at most {stake.most} {label}.", "Spend less.")
        with draft.paying():
            tally.spend(draft, who, stake.field, command.amount)
        carried = draft.value(who, stake.carry_in) if stake.carry and stake.carry_in else 0
        bonus, left = divmod(command.amount + carried, stake.per)
        if stake.carry and stake.carry_in:
            tally.gain(draft, who, stake.carry_in, left - carried)
        if xp := bonus * stake.xp:
            tally.gain(draft, who, draft.rules.rolls.xp, xp)
        terms += [Term(bonus, f"for {command.amount} {label}")] if bonus else []
    if goal:
        draft.emit(GoalPursued(scope.goal, command.amount, xp, goal.progress))
        terms += [Term(goal.progress, "progress")] if goal.progress else []
    return terms


def _stat(scope: Scope) -> list[Term]:
    if not scope.move.stat:
        return []
    draft, name = scope.draft, effects.field_for(scope.move.stat, scope.who, scope.target)
    value, is_stat = draft.value(scope.who, name), draft.field(scope.who, name).type == "stat"
    return [Term(value, draft.label(scope.who, name.partition(".")[0]))] if value or is_stat else []


def _waiting(draft: Draft, who: str, late: tuple[Aid, ...]) -> list[Term]:
    """Forward, ongoing and help."""
    terms, sheet = [], draft.sheet(who)
    for name, field in draft.rules.fields.get(sheet.kind, {}).items():
        if field.type in ("forward", "ongoing") and (value := draft.value(who, name)):
            terms.append(Term(value, draft.label(who, name)))
            if field.type == "forward":
                with draft.paying():
                    tally.lose(draft, who, name, reason="spent on the roll")
    if sheet.aid:
        with draft.paying():
            draft.emit(HelpUsed(who, tuple(aid.entry for aid in sheet.aid)))
    counted: set[bool] = set()
    for aid in (*sheet.aid, *late):
        if draft.rules.rolls.helpers_stack or (aid.amount > 0) not in counted:
            counted.add(aid.amount > 0)
            terms.append(Term(aid.amount, "help" if aid.amount > 0 else "hindrance", aid.by, aid.secret))
    return terms


def roll(scope: Scope, command: MakeMove, bonuses: list[Term], trait: str, goal: Goal | None) -> Roll:
    draft = scope.draft
    dice = TWO_D6.throw(command.dice, draft.roller)
    terms = [*_stat(scope), *_lines(scope, ticked(scope.move, command.ifs), trait)]
    terms += [*_stake(scope, command, goal), *bonuses]
    if not scope.move.bare:
        terms += _waiting(draft, scope.who, command.aid)
    if command.mod:
        terms.append(Term(command.mod, "situation"))
    modifier, cap = sum(term.amount for term in terms), draft.rules.rolls.cap
    if cap and abs(modifier) > cap:
        capped = max(-cap, min(cap, modifier))
        terms.append(Term(capped - modifier, "cap"))
        modifier = capped
    total = dice.value + modifier
    return Roll(dice, tuple(terms), total, "12+" if total >= 12 and _excels(scope) else band_of(total))


def results_for(scope: Scope) -> dict[str, Result]:
    against_pc = scope.move.against_pc and scope.target and scope.draft.sheet(scope.target).kind == "pc"
    return scope.move.against_pc if against_pc else scope.move.results


def _excels(scope: Scope) -> bool:
    """Whether the move has a 12+ result for this character."""
    result, draft = results_for(scope).get("12+"), scope.draft
    if result is None:
        return False
    return not result.advanced or draft.value(scope.who, f"{draft.rules.rolls.advanced}.{scope.move_id}") > 0


def mark_experience(scope: Scope, band: str) -> None:
    draft, rules = scope.draft, scope.draft.rules.rolls
    if scope.move.bare or not draft.has(scope.who, rules.xp):
        return
    if rules.highlight and draft.value(scope.who, f"{rules.highlight}.{scope.move.stat}"):
        tally.gain(draft, scope.who, rules.xp, 1, "highlighted")
    if band == "6-":
        tally.gain(draft, scope.who, rules.xp, rules.miss_xp, "miss")
