"""Edges: what a move adds to a later blow, or takes from it."""

from collections.abc import Iterator

from ledger.advice import Played, adviser
from ledger.commands import Harm, Hit
from ledger.decide.draft import Draft
from ledger.decide.scope import MoveScope, does
from ledger.errors import Notice, Refusal, give, remedy
from ledger.events import BlowStruck, EdgeGained, MoveMade, Term
from ledger.rules.move import Effect
from ledger.state import State


@does("edge", "blunt")
def _gain_edge(scope: MoveScope, effect: Effect) -> None:
    blunts = effect.do == "blunt"
    if amount := scope.amount(effect):
        scope.draft.emit(EdgeGained(scope.who, scope.entry, -amount if blunts else amount, blunts))


def _fights_for(state: State, who: str, mover: str) -> bool:
    owner = state.owner(who) if who else None
    return who == mover or (owner is not None and owner.id == mover)


def _side_of(draft: Draft, made: MoveMade, attacker: str, target: str) -> str:
    """Which party to a blow, linked to a move by the user, is on the mover's side; if that can be told."""
    state, parties = draft.state, [who for who in (attacker, target) if who]
    if made.who in parties:
        return made.who
    if own := [who for who in parties if _fights_for(state, who, made.who)]:
        return own[0]
    unclaimed = [
        who
        for who in parties
        if who != made.target and draft.sheet(who).kind != "pc" and not state.owner(who)
    ]
    groups = [who for who in unclaimed if draft.has(who, draft.rules.bound("size"))]
    return groups[0] if len(groups) == 1 else ""


def terms(draft: Draft, on: int, attacker: str, target: str) -> list[Term]:
    """The edges from the move in entry `on`; or else those that wait for either side's next blow."""
    state = draft.state
    if not on:
        edges = [e for e in state.unspent if _fights_for(state, attacker if e.is_dealt else target, e.who)]
    else:
        side = _side_of(draft, _move_in(draft, on), attacker, target)
        edges = [
            e for e in state.edges if e.entry == on and side and side == (attacker if e.is_dealt else target)
        ]
    return [Term(edge.amount, _move_in(draft, edge.entry).name, entry=edge.entry) for edge in edges]


def _move_in(draft: Draft, number: int) -> MoveMade:
    made = draft.cited(number).first(MoveMade)
    if made is None:
        template = "#{number} is not a move, or a blow waiting to be settled."
        raise Refusal("not-a-move", template, remedy("see-open"), number=number)
    return made


@adviser
def _out_of_step(played: Played) -> Iterator[Notice]:
    """An edge is for the next blow, which is not so if that blow comes too soon or too late."""
    before, after = played.before, played.after
    if played.made:
        for edge in (edge for edge in before.unspent if edge not in after.unspent and edge.is_dealt):
            template = "What #{number} adds to a blow was not used, and now has to be asked for."
            yield Notice("edge-lapsed", template, give("on", edge.entry), number=edge.entry)
        return
    for edge in (event for event in played.events if isinstance(event, EdgeGained)):
        for blow in (sheet.last_harm for sheet in before.active() if sheet.last_harm):
            if blow.entry > edge.entry and edge.who == (blow.by if edge.is_dealt else blow.who):
                template = "This counts in the next blow, and not in #{number}."
                sooner = "If it was for that one, undo both and record them in order."
                yield Notice("edge-late", template, sooner, number=blow.entry)


@adviser
def _no_side(played: Played) -> Iterator[Notice]:
    command, state = played.command, played.before
    blow = next((event for event in played.events if isinstance(event, BlowStruck)), None)
    if not (blow and isinstance(command, Hit | Harm)) or any(term.entry for term in blow.terms):
        return
    for mover in {edge.who for edge in state.edges if edge.entry == command.on}:
        parties = [who for who in (blow.by, blow.who) if who]
        if all(state.characters[who].kind != "pc" and not state.owner(who) for who in parties):
            own = remedy("own", who=state.name(mover), thing="GANG")
            template = "Nothing from #{number} counts here."
            yield Notice("no-side", template, own, number=command.on)
