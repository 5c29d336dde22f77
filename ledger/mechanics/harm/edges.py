"""Edges: what a move adds to a later blow, or takes from it."""

from collections.abc import Iterator

from ledger.domain import limits, names
from ledger.domain.advice import Played, adviser
from ledger.domain.commands import cites
from ledger.domain.decide import Draft
from ledger.domain.errors import Notice, Refusal, give, leave_out, remedy
from ledger.domain.events import Personal, whole
from ledger.domain.ids import EntryNumber
from ledger.domain.objections import objection
from ledger.domain.parts import Term
from ledger.domain.state import Edge, State, Struck
from ledger.mechanics.moves.advice import move_made
from ledger.mechanics.moves.events import MoveMade
from ledger.mechanics.moves.scope import MoveScope, does
from ledger.rulesets.move import Effect

_BLOWS_NAMED = 5

_EDGE_STALE = objection("edge-stale", "That pick is for the blow of {who}'s {name}, whose scene is over.")
_EDGE_LATE = objection(
    "edge-late", "That pick is for the blow of {who}'s {name}, which has been struck without it."
)
_NO_SIDE = objection(
    "no-side", "Neither side is known to fight for {who}, so nothing from {name} would count."
)


class EdgeGained(Personal, frozen=True, tag="edge-gained.v1"):
    """The move in `entry` gave them an `Edge`."""

    entry: EntryNumber
    amount: int
    blunts: bool = False

    as_seen = whole

    def evolve(self, state: State, number: int) -> None:
        state.edges = (*state.edges[-limits.OPEN_CHOICES :], self.kept_as(Edge))
        state.unspent = (*state.unspent[-limits.OPEN_CHOICES :], self.kept_as(Edge))


@does("edge", signed=True, aimed=False, lasting=False)
@does("blunt", signed=False, aimed=False, lasting=False)
def _gain_edge(scope: MoveScope, effect: Effect) -> None:
    blunts = effect.do == "blunt"
    if amount := scope.amount(effect):
        edge = EdgeGained(scope.who, scope.entry, -amount if blunts else amount, blunts)
        _check_in_time(scope, edge.kept_as(Edge))
        scope.draft.emit(edge)


def _check_in_time(scope: MoveScope, edge: Edge) -> None:
    """Object to an edge whose blow has gone by, since it would fall on another."""
    draft = scope.draft
    if edge.entry == draft.number:
        return
    if not draft.state.is_of_this_scene(edge.entry):
        stale = _EDGE_STALE(scope.who, name=scope.move.name)
        draft.object(stale, remedy("pick-in-place", entry=edge.entry), "Or pick something else.")
    elif missed := _missed(draft, edge)[:_BLOWS_NAMED]:
        listed = names.either((f"#{number}" for number in missed), "and")
        draft.object(
            _EDGE_LATE(scope.who, name=scope.move.name),
            f"Take back {listed}, make this pick, and then record the harm again with any dice that it had.",
            *(remedy("undo-entry", entry=number) for number in reversed(missed)),
        )


def _missed(draft: Draft, edge: Edge) -> list[int]:
    """The entries with a blow that the edge was for, struck since its move."""
    blows = (blow for blow in draft.state.struck_since(edge.entry) if _was_for(draft, edge, blow))
    return list(dict.fromkeys(blow.entry for blow in blows))


def _was_for(draft: Draft, edge: Edge, blow: Struck) -> bool:
    """Whether the mover's side had the edge's part in the blow: by itself, or as the user linked it."""
    party = blow.by if edge.is_dealt else blow.who
    is_their_own = _fights_for(draft.state, party, edge.who)
    if not (is_their_own or (party in draft.state.characters and _may_be_anyones(draft, party))):
        return False
    linked = 0 if blow.entry == draft.number else cites(draft.cited(blow.entry).command)
    if linked != edge.entry:
        return is_their_own and not linked
    return party == _side_of(draft, _move_in(draft, linked), blow.by, blow.who)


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
    groups = [who for who in parties if who != made.target and _may_be_anyones(draft, who)]
    return groups[0] if len(groups) == 1 else ""


def _is_unclaimed(state: State, who: str) -> bool:
    return state.character(who).kind != "pc" and not state.owner(who)


def _may_be_anyones(draft: Draft, who: str) -> bool:
    return draft.has(who, draft.rules.bound("size")) and _is_unclaimed(draft.state, who)


def terms(draft: Draft, on: int, attacker: str, target: str) -> list[Term]:
    """Return what edges add to a blow: those from the move in entry `on`, or else those that wait."""
    edges = _linked(draft, on, attacker, target) if on else _waiting(draft, attacker, target)
    return [Term(edge.amount, _move_in(draft, edge.entry).name, entry=edge.entry) for edge in edges]


def _waiting(draft: Draft, attacker: str, target: str) -> list[Edge]:
    """An edge whose blow was struck without it, by a ruling or a correction, waits for no other."""
    return [
        edge
        for edge in draft.state.unspent
        if _fights_for(draft.state, attacker if edge.is_dealt else target, edge.who)
        and draft.state.is_of_this_scene(edge.entry)
        and not _missed(draft, edge)
    ]


def _linked(draft: Draft, on: int, attacker: str, target: str) -> list[Edge]:
    state, made = draft.state, _move_in(draft, on)
    edges = [edge for edge in state.edges if edge.entry == on]
    if side := _side_of(draft, made, attacker, target):
        return [edge for edge in edges if side == (attacker if edge.is_dealt else target)]
    if edges and all(_is_unclaimed(state, who) for who in (attacker, target) if who):
        own = remedy("own", who=draft.name(made.who), thing="GANG")
        draft.object(_NO_SIDE(made.who, name=made.name), own, leave_out("on"))
    return []


def _move_in(draft: Draft, number: int) -> MoveMade:
    made = draft.cited(number).first(MoveMade)
    if made is None:
        template = "#{number} is not a move, or a blow waiting to be settled."
        raise Refusal("not-a-move", template, remedy("see-open"), number=number)
    return made


@adviser
def _not_used(played: Played) -> Iterator[Notice]:
    """An edge waits only until the mover's next roll."""
    before, after = played.before, played.after
    for edge in before.unspent if move_made(played) else ():
        if edge.is_dealt and edge not in after.unspent:
            template = "What #{number} adds to a blow was not used, and now has to be asked for."
            yield Notice("edge-lapsed", template, give("on", edge.entry), number=edge.entry)
