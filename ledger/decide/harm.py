"""The harm commands. How harm is worked out and taken belongs to the ruleset's style: boxes or a clock."""

from typing import Protocol

from msgspec.structs import replace

from ledger import limits, names
from ledger.commands import Harm, Heal, Hit, NoteInjury
from ledger.decide import harm_boxes, harm_clock, inventory
from ledger.decide.draft import Draft
from ledger.dice import Expression, parse_expression
from ledger.errors import Refusal
from ledger.events import BlowStruck, InjuryNoted, MoveMade, Term


class Style(Protocol):
    def die(self, draft: Draft, attacker: str) -> Expression | None:
        """What an attack rolls, if anything."""

    def terms(self, draft: Draft, attacker: str, target: str) -> list[Term]:
        """What the two sides' size and numbers add."""

    def waits(self, draft: Draft, target: str) -> bool:
        """Whether the target chooses how to take a blow."""

    def suffer(self, draft: Draft, blow: BlowStruck, command: Harm) -> Harm:
        """Take a blow, and return the command with its soaks and marks resolved."""


def _style(draft: Draft) -> Style:
    if draft.rules.harm.style == "boxes":
        return harm_boxes
    if draft.rules.harm.style == "clock":
        return harm_clock
    raise Refusal(f"{draft.rules.name} has no harm rules.", "Mark the sheet by hand: pbta mark WHO FIELD")


def _tag_terms(draft: Draft, tags: tuple[str, ...], target: str) -> list[Term]:
    terms = []
    for name, tag in draft.rules.tags.items():
        if not tag.harm or not (name in tags or (tag.on_target and draft.value(target, name))):
            continue
        if tag.only_with and tag.only_with not in tags:
            draft.warn(f"{name} matters only to a {tag.only_with} weapon.")
        elif tag.unless not in tags and (draft.value(target, "count") > 1 or not tag.against_groups):
            terms.append(Term(tag.harm, name))
    return terms


def _edges(draft: Draft, on: int, attacker: str, target: str) -> list[Term]:
    """What the options picked in entry `on` add to a blow, or take from it."""
    if not on:
        return []
    made = draft.cited().first(MoveMade)
    if made is None:
        raise Refusal(
            f"#{on} is not a move, or a blow waiting to be settled.", "See what is open: pbta status"
        )
    return [
        Term(edge.amount, made.name)
        for edge in draft.state.edges
        if edge.entry == on and edge.who == (attacker if edge.amount > 0 else target)
    ]


def hit(draft: Draft, command: Hit) -> Hit:
    style, attacker, target = _style(draft), draft.find(command.who), draft.find(command.target)
    if attacker == target:
        raise Refusal(
            f"{draft.name(target)} can't be both sides.", f"For an accident: pbta harm {draft.word(target)} N"
        )
    typed = inventory.tag_ids(draft, command.tags)
    key, weapon, tags = "", "", typed
    if command.item:
        key, item = inventory.weapon(draft, attacker, command.item)
        weapon, tags = item.name, tuple(dict.fromkeys((*item.tags, *typed)))
    expression, terms = style.die(draft, attacker), _tag_terms(draft, tags, target)
    if expression is None:
        if command.dice:
            raise Refusal(f"Harm is not rolled in {draft.rules.name}.", "Leave out --dice.")
        terms = terms or harm_clock.own_weapon(draft, attacker, bool(command.mod or command.item))
    dice = expression.throw(command.dice, draft.roller) if expression else None
    sides = style.terms(draft, attacker, target)
    terms = [*sides, *terms] if dice else [*terms, *sides]
    terms += _edges(draft, command.on, attacker, target)
    terms += [Term(command.mod, "situation")] if command.mod else []
    total = max((dice.value if dice else 0) + sum(term.amount for term in terms), 0)
    pierces = max((draft.rules.tags[tag].pierces for tag in tags if tag in draft.rules.tags), default=0)
    waits = style.waits(draft, target) and total > 0 and not command.soaks
    shown = str(expression or "")
    blow = BlowStruck(
        target, draft.number, total, attacker, weapon, shown, dice, tuple(terms), tags, pierces, waits
    )
    draft.emit(blow)
    soaks = () if waits else style.suffer(draft, blow, Harm(target, soaks=command.soaks)).soaks
    return Hit(attacker, target, key, dice, typed, command.mod, soaks, command.on)


def harm(draft: Draft, command: Harm) -> Harm:
    style, who = _style(draft), draft.find(command.who)
    command = replace(command, who=who, by=command.by and draft.find(command.by))
    if command.value:
        command, blow = _new_blow(draft, style, command)
    else:
        blow = _waiting_blow(draft, command)
        draft.secret = draft.secret or blow.secret
        command = replace(command, on=blow.entry)
    return style.suffer(draft, replace(blow, pierces=limits.NUMBER) if command.ap else blow, command)


def _new_blow(draft: Draft, style: Style, command: Harm) -> tuple[Harm, BlowStruck]:
    expression, dice = None, None
    if "d" in command.value.lower():
        expression = parse_expression(command.value)
        dice = expression.throw(command.dice, draft.roller)
        terms = [Term(expression.add, "situation")] if expression.add else []
    else:
        amount = limits.integer(command.value, "Harm")
        if amount < 0 or command.dice:
            raise Refusal("Harm is 0 or more, or dice such as m[3d6].", "Give one or the other.")
        terms = [Term(amount, "harm")]
    if command.by and style is harm_clock:
        terms += style.terms(draft, command.by, command.who)
    terms += _edges(draft, command.on, command.by, command.who)
    total = max((dice.value if dice else 0) + sum(term.amount for term in terms), 0)
    blow = BlowStruck(
        command.who, draft.number, total, command.by, "", str(expression or ""), dice, tuple(terms)
    )
    draft.emit(blow)
    return replace(command, dice=dice), blow


def _waiting_blow(draft: Draft, command: Harm) -> BlowStruck:
    waiting = [b for b in draft.state.blows.values() if b.who == command.who and command.on in (0, b.entry)]
    if not waiting or command.dice:
        raise Refusal(
            f"No such blow is waiting for {draft.name(command.who)}.",
            f"Say how much harm: pbta harm {draft.word(command.who)} 2",
        )
    return waiting[-1]


def heal(draft: Draft, command: Heal) -> Heal:
    if _style(draft) is not harm_clock:
        raise Refusal(f"Healing is a move in {draft.rules.name}.", "See: pbta rules heal")
    who, healer = draft.find(command.who), command.by and draft.find(command.by)
    harm_clock.heal(draft, who, command.amount, healer)
    return Heal(who, command.amount, healer)


def note_injury(draft: Draft, command: NoteInjury) -> NoteInjury:
    """Write down an injury; or, given a state or a place, change the one that the text names."""
    who = draft.find(command.who)
    injuries = draft.sheet(who).injuries
    named = [(name, key) for key, injury in injuries.items() for name in (injury.text, key)]
    if (command.state or command.place) and names.matches(command.text, named):
        was = injuries[names.match(command.text, named, "injury")]
        draft.emit(
            InjuryNoted(
                who, was.id, was.text, was.box, command.state or was.state, command.place or was.place
            )
        )
        return replace(command, who=who, text=was.id)
    if command.text.startswith("@") or not command.text.strip() or command.state == "healed":
        raise Refusal(
            f"{draft.name(who)} has no such injury.", f"See the sheet: pbta sheet {draft.word(who)}"
        )
    marked = [name for name in harm_boxes.injury_boxes(draft, who) if draft.value(who, name)]
    bare = [name for name in marked if all(injury.box != name for injury in injuries.values())]
    box = (bare or marked or harm_boxes.injury_boxes(draft, who) or [""])[0]
    draft.emit(
        InjuryNoted(who, f"@{draft.number}", command.text, box, command.state or "open", command.place)
    )
    return replace(command, who=who)
