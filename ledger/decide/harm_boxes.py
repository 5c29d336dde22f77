"""Harm as one die of three, soaked a point at a time, and marked in named boxes or against hit points."""

from math import log2

from msgspec.structs import replace

from ledger import fields, names
from ledger.commands import Harm
from ledger.decide import tally
from ledger.decide.draft import Draft
from ledger.dice import KEEPS, Expression
from ledger.errors import Refusal, Unknown
from ledger.events import BlowStruck, ChoiceOpened, HarmSuffered, InjuryNoted, Offer, Term
from ledger.rules.model import MAIN_LIST

ARMOR = "armor"


def die(draft: Draft, attacker: str) -> Expression | None:
    keep = fields.value(draft.state, draft.sheet(attacker), "harm-die")
    return Expression(3, 6, keep=str(keep) if keep in KEEPS.values() else "middle")


def terms(draft: Draft, attacker: str, target: str) -> list[Term]:
    doublings = round(log2(max(draft.value(attacker, "count"), 1) / max(draft.value(target, "count"), 1)))
    sized = draft.has(attacker, "size") and draft.has(target, "size")
    found = (
        Term(draft.value(attacker, "size") - draft.value(target, "size") if sized else 0, "size"),
        Term(min(doublings, draft.rules.harm.numbers_cap), "numbers"),
        Term(draft.value(attacker, "formation") - draft.value(target, "formation"), "formation"),
    )
    return [term for term in found if term.amount]


def waits(draft: Draft, target: str) -> bool:
    return draft.sheet(target).kind == "pc"


def injury_boxes(draft: Draft, who: str) -> list[str]:
    return [name for name, field in fields.declared(draft.state, draft.sheet(who)).items() if field.injury]


def suffer(draft: Draft, blow: BlowStruck, command: Harm) -> Harm:
    who, is_pc = blow.who, waits(draft, blow.who)
    if command.place and not command.text:
        raise Refusal("--place says where an injury is.", 'Say what it is too: --injury "a deep cut"')
    soaks = (_pc_soaks if is_pc else _npc_soaks)(draft, blow, command.soaks)
    left = max(blow.harm - len(soaks), 0)
    reasons = tuple(Term(-1, draft.label(who, soak)) for soak in soaks)
    if len(soaks) > blow.harm:
        draft.warn(f"That soaks more than the {blow.harm} harm.")
    draft.emit(HarmSuffered(who, blow.entry, left, blow.by, reasons))
    if not is_pc:
        if command.marks or command.text:
            raise Refusal(f"{draft.name(who)} has hit points, not boxes.", "Leave out --mark and --injury.")
        tally.gain(draft, who, "harm", left)
        return replace(command, soaks=soaks)
    marks = _mark_boxes(draft, who, left, command)
    return replace(command, soaks=soaks, marks=marks)


def _pc_soaks(draft: Draft, blow: BlowStruck, typed: tuple[str, ...]) -> tuple[str, ...]:
    rules, who, sheet = draft.rules.harm, blow.who, draft.sheet(blow.who)
    if len(typed) > rules.soak_limit:
        draft.object(f"At most {rules.soak_limit} harm can be soaked.", "Soak less.")
    boxes = fields.among(draft.state, sheet, rules.soak_fields) + fields.paying(draft.state, sheet)
    named = [*((name, name) for name in rules.soaks), *fields.spellings(draft.state, sheet, boxes)]
    try:
        soaks = tuple(names.match(word, named, "way to soak harm called") for word in typed)
    except Unknown as unknown:
        ways = (*rules.soaks, *(name for name in boxes if tally.can_pay(draft, who, name)))
        raise Unknown(unknown.message, f"Choose {names.either(ways)}.") from None
    for index, soak in enumerate(soaks):
        if soak in rules.soaks:
            if soak in soaks[:index]:
                draft.object(f"'{soak}' soaks only once.", "Pick another.")
            continue
        if soak == ARMOR:
            _check_pierced(draft, blow, draft.free(who, ARMOR))
        tally.pay(draft, who, soak)
    return soaks


def _npc_soaks(draft: Draft, blow: BlowStruck, typed: tuple[str, ...]) -> tuple[str, ...]:
    ways = draft.rules.harm.npc_soaks
    soaks = tuple(
        names.match_id(word, (*ways, ARMOR), "way for an NPC to soak harm called") for word in typed
    )
    if soaks.count(ARMOR) > 1 or len(soaks) - soaks.count(ARMOR) > 1:
        draft.object(f"An NPC soaks with one of {names.either(ways)}, and 1 armor.", "Soak less.")
    for _ in range(soaks.count(ARMOR)):
        _check_pierced(draft, blow, draft.value(blow.who, ARMOR))
        tally.spend(draft, blow.who, ARMOR, 1)
    return soaks


def _check_pierced(draft: Draft, blow: BlowStruck, free: int) -> None:
    if 0 < free <= blow.pierces:
        draft.object(f"The blow pierces what armor {draft.name(blow.who)} has left.", "Soak it another way.")


def _mark_boxes(draft: Draft, who: str, left: int, command: Harm) -> tuple[str, ...]:
    rules = draft.rules.harm
    named = tuple(names.match_id(word, (*rules.order, *rules.by_name), "harm box") for word in command.marks)
    if len(named) > left:
        draft.object(f"That marks {len(named)} boxes for {left} harm.", "Name fewer boxes.")
    counts = {name: named.count(name) for name in (*rules.order, *rules.by_name)}
    left -= len(named)
    for name in rules.order:
        more = max(min(left, draft.free(who, name) - counts[name]), 0)
        counts[name] += more
        left -= more
    for name, count in counts.items():
        tally.gain(draft, who, name, count)
    if left > 0 and rules.overflow and not any(draft.value(who, name) for name in rules.by_name):
        draft.warn(f"{left} harm found no box.")
        offer = Offer(MAIN_LIST, 1, 1, lasting=True)
        draft.emit(ChoiceOpened(who, draft.number, rules.overflow, offer))
    hurt = [name for name in injury_boxes(draft, who) if counts.get(name)]
    if command.text:
        box = (hurt or injury_boxes(draft, who)[:1] or [""])[-1]
        draft.emit(InjuryNoted(who, f"@{draft.number}", command.text, box, "open", command.place))
    elif hurt:
        draft.warn(f"Write down the injury: pbta injury {draft.word(who)} TEXT")
    return named
