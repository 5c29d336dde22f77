"""Picking options, with the move or at any time after it."""

from collections.abc import Sequence
from dataclasses import replace as rescoped

from msgspec.structs import replace

from ledger import fields, names
from ledger.commands import Pick, Picked
from ledger.decide import effects
from ledger.decide.draft import Draft
from ledger.decide.effects import Scope
from ledger.dice import Throw
from ledger.errors import Refusal, Unknown
from ledger.events import ChoiceClosed, ChoiceOpened, Offer, OptionPicked
from ledger.rules.model import Effect, Move, Option
from ledger.state import Choice

NONE = "none"


def on_offer(move: Move, offer: Offer) -> list[Option]:
    return [option for option in move.options_in(offer.list) if not offer.only or option.id in offer.only]


def pick(draft: Draft, command: Pick) -> Pick:
    choice = _choice(draft, command.on)
    draft.secret = draft.secret or choice.secret
    scope = Scope(draft, choice.entry, choice.who, choice.move, choice.target, choice.goal)
    faces = list(command.dice.faces or (command.dice.value,)) if command.dice else []
    picks = take_all(scope, command.picks, choice.offers[-1], faces)
    if faces:
        raise Refusal(
            "Those picks roll fewer dice than that.", "Give one face for each pick that rolls a die."
        )
    return Pick(picks, choice.entry)


def _choice(draft: Draft, on: int) -> Choice:
    choices = draft.state.choices
    if not on:
        if not choices:
            raise Refusal("No choice is open.", "See what was played last: pbta log")
        return choices[max(choices)]
    if on in choices:
        return choices[on]
    opened = draft.cited().all(ChoiceOpened)
    if not opened or opened[-1].move not in draft.rules.moves:
        raise Refusal(f"#{on} offers no choice.", "See the open ones: pbta status")
    last = opened[-1]
    return Choice(on, draft.find(last.who), last.move, (last.offer,), (), last.target, last.goal, last.secret)


def take_all(scope: Scope, picks: Sequence[Picked], last: Offer, faces: list[int]) -> tuple[Picked, ...]:
    """Make each pick from the list then on offer. `last` takes a forced pick when none is."""
    draft, resolved = scope.draft, []
    for typed in picks:
        choice = draft.state.choices.get(scope.entry)
        offer = choice.offers[0] if choice else last
        if choice and names.fold(typed.option) == NONE:
            draft.emit(ChoiceClosed(scope.who, scope.entry, offer.list))
            resolved.append(Picked(NONE))
            continue
        if not choice:
            allows = f"allows {last.most} here" if last.least or not last.most else "has no picks left"
            draft.object(f"That is a pick too many: {scope.move.name} {allows}.", "Pick fewer.")
        option, picked = find_option(scope, on_offer(scope.move, offer), typed)
        if faces and not picked.die and _rolls(option):
            picked = replace(picked, die=Throw(value=faces.pop(0)))
        resolved.append(take(scope, offer.list, option, picked, choice.taken if choice else ()))
    return tuple(resolved)


def _rolls(option: Option) -> bool:
    return any(isinstance(effect.amount, str) for effect in option.effects)


def find_option(scope: Scope, options: Sequence[Option], typed: Picked) -> tuple[Option, Picked]:
    """By number or id, or by a field that only one option takes: `scared` for `condition:scared`."""
    if typed.option.isdigit():
        if option := {str(number): option for number, option in enumerate(options, 1)}.get(typed.option):
            return option, typed
        listed = "  ".join(f"{number} {option.id}" for number, option in enumerate(options, 1))
        raise Refusal(f"{scope.move.name} has no option {typed.option} here.", f"Pick from: {listed}")
    hint = f"See them all: pbta rules {scope.move_id}"
    try:
        return names.match(typed.option, ((option.id, option) for option in options), "option", hint), typed
    except Unknown:
        draft = scope.draft
        named = [
            (spelling, (option, name))
            for option in options
            for effect in option.effects
            for spelling, name in fields.spellings(
                draft.state, draft.sheet(scope.who), effects.candidates(draft, scope.who, _chooser(effect))
            )
        ]
        if typed.detail or len(found := names.matches(typed.option, named)) != 1:
            raise
        return found[0][0], replace(typed, detail=found[0][1])


def _chooser(effect: Effect) -> Effect:
    return replace(effect, among=("trait",)) if effect.do == "refresh" else effect


def take(
    outer: Scope, listed: str, option: Option, picked: Picked, before: Sequence[tuple[str, str, str]] = ()
) -> Picked:
    """Carry out one pick. `before` is what has been picked in this entry already."""
    draft = outer.draft
    scope = rescoped(outer, option=option.id, detail=picked.detail, die=picked.die, used_detail=False)
    scope.taken = (*outer.taken, *(name for _, name, _ in before))
    if _rolls(option) and picked.detail.isascii() and picked.detail.isdigit() and len(picked.detail) < 8:
        scope.die, scope.detail = Throw(value=int(picked.detail)), ""
    borrows = not scope.detail and not outer.used_detail and any(_chooser(e).among for e in option.effects)
    if borrows and outer.detail:  # --mark names the field
        scope.detail, outer.used_detail, outer.detail = outer.detail, True, ""
    effects.run(scope, option.effects)
    draft.emit(OptionPicked(outer.who, outer.entry, listed, option.id, option.text, scope.detail))
    for where, name, detail in before:
        same = option.repeat == "never" or detail.partition("=")[0] == scope.detail.partition("=")[0]
        if (where, name) == (listed, option.id) and option.repeat != "freely" and same:
            draft.object(f"'{option.id}' has been picked already.", "Pick another option.")
    return Picked(option.id, scope.detail, scope.die)
