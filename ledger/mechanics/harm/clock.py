"""Harm as a fixed number, less armor, on a clock; with gangs, vehicles, debilities and Hx."""

from collections.abc import Iterator

from msgspec.structs import replace

from ledger.domain import fields, ids, limits, names, status
from ledger.domain.advice import Played, adviser
from ledger.domain.commands import Play
from ledger.domain.decide import Draft, settles
from ledger.domain.errors import Notice, Refusal, remedy
from ledger.domain.events import whose
from ledger.domain.objections import objection
from ledger.domain.parts import Term
from ledger.domain.state import Blow, Character, State
from ledger.mechanics.harm import blows, injuries
from ledger.mechanics.harm.commands import Harm, Heal
from ledger.mechanics.harm.debilities import HarmAverted, can_be_averted, debilities, segments_of
from ledger.mechanics.harm.events import HarmSuffered
from ledger.mechanics.moves.advice import carried_out
from ledger.mechanics.moves.commands import MakeMove
from ledger.mechanics.moves.scope import MoveScope, does, prepares
from ledger.mechanics.sheets import tally
from ledger.mechanics.sheets.bookkeeping import Change
from ledger.mechanics.sheets.events import Cleared, FieldChanged, Marked
from ledger.rulesets import checking
from ledger.rulesets.checking import Context, Fault, Faults, Sheets, known
from ledger.rulesets.model import Ruleset
from ledger.rulesets.move import Effect

_NEEDLESS_DEBILITY = objection(
    "needless-debility", "That blow doesn't pass the danger line, so it needs no debility."
)
_HARM_ROLLED = objection("harm-rolled", "{who} has made {name} for that blow already.")
_HARM_LATE = objection("harm-late", "That pick is for a blow that {who} took before their latest.")


def _is_broken(state: State, character: Character) -> bool:
    rules = state.rules
    breaks_at = rules.harm.breaks.get(str(fields.value(state, character, rules.bound("leader"))))
    return breaks_at is not None and fields.stored_number(state, character, rules.bound("harm")) >= breaks_at


def _last_harm(state: State, character: Character) -> int:
    return character.last_harm.harm if character.last_harm else 0


fields.facts["broken"] = fields.Fact(_is_broken, ("harm", "leader"))
fields.facts["last-harm"] = fields.Fact(_last_harm)


def in_danger(state: State, character: Character) -> bool:
    """Say whether harm has passed the line beyond which it worsens by itself."""
    rules = state.rules
    taken, stabilized = (
        fields.number(state, character, rules.bound(role)) for role in ("harm", "stabilized")
    )
    return (
        bool(rules.harm.danger_text)
        and character.kind == "pc"
        and taken > rules.harm.danger
        and not stabilized
    )


def damage(state: State, character: Character, more: int = 0) -> str:
    """Return what the harm so far, and this much more, has done to a gang or a vehicle."""
    rows = state.rules.harm.tables.get(character.kind, ())
    taken = min(fields.number(state, character, state.rules.bound("harm")) + more, len(rows))
    return rows[taken - 1].text if taken > 0 else ""


@status.by_harm("clock")
def _fate(state: State, character: Character) -> status.Fate:
    """A full clock is death. A gang is beaten once it breaks, and anything at the foot of its table."""
    name = state.rules.bound("harm")
    track, taken = fields.define(state, character, name), fields.number(state, character, name)
    if track and track.type == "boxes":
        return "dead" if 0 < fields.capacity(state, character, track) <= taken else ""
    rows = state.rules.harm.tables.get(character.kind, ())
    return "down" if _is_broken(state, character) or 0 < len(rows) <= taken else ""


def _sides(draft: Draft, attacking: blows.Side, defending: blows.Side) -> list[Term]:
    steps = draft.read(attacking[0], "size") - draft.read(defending[0], "size")
    return [Term(steps, "size")] if steps else []


def _suffer(draft: Draft, blow: Blow, command: Harm) -> Harm:
    who = blow.who
    armor = blows.stopped_by_armor(draft, blow)
    taken = blow.harm - armor
    terms = [Term(-armor, "armor")] if armor else []
    debility = _debility(draft, who, (*command.marks, *command.soaks))
    if debility:
        room = max(draft.rules.harm.danger - draft.read(who, "harm"), 0)
        if taken <= room:
            draft.object(_NEEDLESS_DEBILITY(), "Leave it out.")
        terms.append(Term(min(room - taken, 0), draft.label(who, debility)))
        taken = min(taken, room)
    segments = _room(draft, who, taken)
    draft.emit(
        HarmSuffered(
            who,
            blow.entry,
            taken,
            blow.by,
            tuple(terms),
            outcome=damage(draft.state, draft.sheet(who), taken),
            through=_through(draft, who, taken),
            tipped=_tips(draft, who, blow.by, segments),
            overran=segments < taken,
        )
    )
    if debility:
        tally.gain(draft, who, debility, 1)
    _advance(draft, who, segments, blow.by)
    if command.text:
        injuries.write(draft, who, command.text, "", command.place)
    return replace(
        command, soaks=(debility,) if command.soaks else (), marks=(debility,) if command.marks else ()
    )


def _avert(draft: Draft, command: Harm) -> Harm:
    """Leave the sheet as it would be if the debility had been taken with the blow."""
    who, sheet = command.who, draft.sheet(command.who)
    debility, last = _debility(draft, who, (*command.marks, *command.soaks)), sheet.last_harm
    is_the_latest = last and command.on in (0, last.entry)
    less = can_be_averted(draft.state, sheet, draft.cited(last.entry)) if last and is_the_latest else 0
    if not (last and less):
        template = "{who} has no blow that a debility could still stop."
        advice = "The GM can fix the blow's own entry."
        raise Refusal("no-blow", template, remedy("harm", who=sheet.name), advice, who=sheet.name)
    blow, stabilized = draft.cited(last.entry), draft.rules.bound("stabilized")
    left = min(segments_of(blow, draft.state, who), last.harm) - less
    draft.emit(HarmAverted(who, last.entry, left))
    tally.gain(draft, who, debility, 1)
    tally.clear(draft, who, draft.rules.bound("harm"), less)
    if name := _hx(draft.state, who, last.by):
        tally.nudge(draft, who, name, -less)
    if not left and any((event.who, event.field) == (who, stabilized) for event in blow.all(Cleared)):
        tally.nudge(draft, who, stabilized, 1)
    return Harm(who, marks=(debility,), on=last.entry)


def _heal(draft: Draft, command: Heal) -> None:
    segments = min(command.amount, draft.read(command.who, "harm"))
    tally.clear(draft, command.who, draft.rules.bound("harm"), command.amount)
    if name := _hx(draft.state, command.by, command.who):
        tally.gain(draft, command.by, name, segments)


blows.styles["clock"] = blows.Style(
    die=lambda draft, attacker: None,
    sides=_sides,
    waits=lambda draft, target: False,
    suffer=_suffer,
    avert=_avert,
    heal=blows.Healing(lambda draft, who: draft.read(who, "harm"), _heal),
)


def _debility(draft: Draft, who: str, typed: tuple[str, ...]) -> str:
    if not typed:
        return ""
    possible = debilities(draft.state, draft.sheet(who))
    if len(typed) > 1 or not possible:
        raise Refusal(
            "one-debility", "Only one debility, on a PC, can stop a blow.", "Armor comes off by itself."
        )
    return names.match_id(typed[0], possible, "debility")


def _room(draft: Draft, who: str, amount: int) -> int:
    """How much of the harm the track can take."""
    track = draft.rules.bound("harm")
    return min(amount, max(draft.free(who, track), 0)) if draft.field(who, track).type == "boxes" else amount


def _through(draft: Draft, who: str, taken: int) -> int | None:
    """What this one blow passes on to those inside."""
    rows = draft.rules.harm.tables.get(draft.sheet(who).kind)
    through = rows[min(max(taken, 1), len(rows)) - 1].through if rows else None
    if through is None:
        return None
    return taken if through < 0 else min(through, taken)


def _hx(state: State, who: str, other: str) -> str:
    """The field for one PC's history with another, if both are PCs."""
    are_pcs = all(one in state.characters and state.characters[one].kind == "pc" for one in (who, other))
    family = state.rules.harm.hx
    return ids.member_field(family, other) if family and are_pcs and who != other else ""


def _tips(draft: Draft, who: str, by: str, segments: int) -> bool:
    """Whether the last of these segments will roll Hx over."""
    name = _hx(draft.state, who, by)
    tipped = False
    if name and segments <= limits.STEPS:
        value = draft.value(who, name)
        resets = {step.at: step.to for step in draft.field(who, name).rollover}
        for _ in range(segments):
            tipped = value + 1 in resets
            value = resets.get(value + 1, value + 1)
    return tipped


def _advance(draft: Draft, who: str, segments: int, by: str) -> None:
    if not segments:
        return
    tally.gain(draft, who, draft.rules.bound("harm"), segments)
    _unsettle(draft, who)
    if name := _hx(draft.state, who, by):
        tally.gain(draft, who, name, segments)


def _unsettle(draft: Draft, who: str) -> None:
    if draft.has(who, stabilized := draft.rules.bound("stabilized")):
        tally.lose(draft, who, stabilized)


@settles
def _harm_by_any_road(draft: Draft, command: Play) -> None:
    """Harm that is marked or set, with no blow, is harm all the same."""
    if draft.rules.harm.style != "clock":
        return
    track, before = draft.rules.bound("harm"), draft.before
    changed = (
        event.who for event in draft.events if isinstance(event, FieldChanged) and event.field == track
    )
    for who in dict.fromkeys(who for who in changed if who in before.characters):
        if (more := draft.value(who, track) - fields.number(before, before.characters[who], track)) > 0:
            _unsettle(draft, who)
            if isinstance(command, Change):
                draft.emit(HarmSuffered(who, draft.number, more, by_hand=True))


@prepares
def _once_a_blow(scope: MoveScope, command: MakeMove) -> None:
    sheet = scope.draft.sheet(scope.who)
    if scope.move_id in sheet.since_harm and sheet.last_harm and scope.move.can("harm"):
        objection = _HARM_ROLLED(scope.who, name=scope.move.name)
        scope.draft.object(objection, "Record the new blow first, or undo that roll.")


@does("harm", signed=True, aimed=False, lasting=True)
def _adjust(scope: MoveScope, effect: Effect) -> None:
    """Make the last blow worse or lighter, as a harm roll can."""
    draft, who, amount = scope.draft, scope.who, scope.amount(effect)
    last = draft.sheet(who).last_harm
    if (
        last
        and draft.number != scope.entry
        and draft.state.place(last.entry) > draft.state.place(scope.entry)
    ):
        in_place = remedy("pick-in-place", entry=scope.entry)
        draft.object(_HARM_LATE(who), in_place, "Or pick something else.")
    if amount > 0:
        _advance(draft, who, _room(draft, who, amount), last.by if last else "")
    elif last and last.harm and not last.overran:
        less = min(-amount, last.harm)
        name = _hx(draft.state, who, last.by)
        if tally.lose(draft, who, draft.rules.bound("harm"), less) and name and not last.tipped:
            tally.gain(draft, who, name, -less)


@adviser
def _after_harm(played: Played) -> Iterator[Notice]:
    state, rules = played.after, played.after.rules
    if rules.harm.style != "clock":
        return
    for done in carried_out(played):
        if done.effect.do == "harm" and isinstance(done.effect.amount, int) and done.effect.amount < 0:
            yield from _not_lightened(played, state.characters[done.who])
    for event in played.events:
        is_harm = isinstance(event, Marked) and event.field == rules.bound("harm")
        if is_harm and in_danger(state, hurt := state.characters[whose(event)]):
            yield Notice("in-danger", "{who}: {text}", who=hurt.name, text=rules.harm.danger_text)


def _not_lightened(played: Played, character: Character) -> Iterator[Notice]:
    last = character.last_harm
    if last and last.overran:
        yield Notice("still-full", "Even so, the blow fills {who}'s clock.", who=character.name)
    elif last and last.tipped and (name := _hx(played.after, character.id, last.by)):
        label = played.label(character.id, name)
        yield Notice("rolled-over", "{field} has already rolled over, and stays as it is.", field=label)


@checking.roles
def _roles(rules: Ruleset) -> Iterator[str]:
    if rules.harm.style == "clock":
        yield from ("harm", "armor", "size", "weapon", "stabilized", "count")
    if rules.derives("broken"):
        yield from ("harm", "leader")


@checking.checks_effect("harm")
def _check_effect(key: str, effect: Effect, context: Context) -> Faults:
    if context.rules.harm.style != "clock":
        yield Fault(key, "this needs a harm clock", 'Set harm.style = "clock", or use mark.')


@checking.checks
def _check_clock(sheets: Sheets) -> Faults:
    rules, pc = sheets.rules, sheets.pc
    track, stabilized, leader = map(rules.bound, ("harm", "stabilized", "leader"))
    yield from checking.not_negative("harm", rules.harm, ("danger",))
    yield from checking.family("harm.hx", rules.harm.hx, "character", pc, "stat", "counter")
    for kind in rules.harm.tables:
        yield from known("harm.tables", kind, rules.fields, "kind of character called")
    if rules.harm.style == "clock" and track not in pc.boxes:
        advice = f'Add {track} = {{ type = "boxes", boxes = 6 }} to fields.pc.'
        yield Fault("harm.style", "a PC has no clock", advice)
    if rules.harm.style == "clock" and stabilized in pc.fields:
        yield from pc.changeable(f"fields.pc.{stabilized}", stabilized)
    for key, sheet in sheets.deriving("broken"):
        yield from known(key, track, sheet.writable, "number field called")
        if leader not in sheet.fields or sheet.fields[leader].type != "choice":
            yield Fault(key, f"this follows a choice called {leader}", "Add that field.")
