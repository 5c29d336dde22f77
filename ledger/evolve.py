"""Applies facts to the state. It holds no rules and refuses nothing.

A fact about something that is not there changes nothing: that happens in the players' view, and to
entries kept as played after an undo.
"""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any, TypeVar

from msgspec.structs import replace

from ledger import events as e
from ledger import limits, names
from ledger.fields import stored_number
from ledger.rules import settings
from ledger.state import Carried, Character, Choice, Goal, Need, Session, State

F = TypeVar("F", bound=e.Fact)
K = TypeVar("K")
V = TypeVar("V")

_APPLY: dict[type, Callable[[State, Any, int], None]] = {}


def evolve(state: State, events: Iterable[e.Event], number: int) -> None:
    """Apply the events of entry `number`, in place."""
    for event in events:
        _APPLY[type(event)](state, event, number)


def _on(*kinds: type[F]) -> Callable[[Callable[[State, F, int], None]], None]:
    return lambda apply: _APPLY.update(dict.fromkeys(kinds, apply))


def _on_sheet(*kinds: type[F]) -> Callable[[Callable[[State, Character, F], Character]], None]:
    """For a fact that changes the sheet of its `who`."""

    def register(change: Callable[[State, Character, F], Character]) -> None:
        def apply(state: State, event: Any, number: int) -> None:
            if character := state.characters.get(event.who):
                state.characters[event.who] = change(state, character, event)

        _on(*kinds)(apply)

    return register


def _on_goal(kind: type[F]) -> Callable[[Callable[[Goal, F], Goal]], None]:
    def register(change: Callable[[Goal, F], Goal]) -> None:
        def apply(state: State, event: Any, number: int) -> None:
            if goal := state.goal_of(event.goal):
                state.goals[goal.root.id] = change(goal, event)

        _on(kind)(apply)

    return register


def _without(table: dict[K, V], key: K) -> dict[K, V]:
    return {name: value for name, value in table.items() if name != key}


@_on(e.NoteWritten, e.DiceRolled, e.GainDeferred)
def _(state: State, event: e.Fact, number: int) -> None:
    """These belong to the history alone."""


@_on(e.CampaignCreated)
def _(state: State, event: e.CampaignCreated, number: int) -> None:
    state.title = event.title


@_on(e.RulesetAdopted)
def _(state: State, event: e.RulesetAdopted, number: int) -> None:
    state.rules, state.source, state.settings = event.rules, event.source, {}


@_on(e.SettingChanged)
def _(state: State, event: e.SettingChanged, number: int) -> None:
    if event.name in state.rules.settings:
        state.rules = settings.applied(state.rules, event.name, event.value)
        state.settings = state.settings | {event.name: event.value}


@_on(e.SessionStarted)
def _(state: State, event: e.SessionStarted, number: int) -> None:
    state.sessions += (Session(event.number, event.date, event.title, number),)
    state.reviewed = ()


@_on(e.SessionEnded)
def _(state: State, event: e.SessionEnded, number: int) -> None:
    if state.session:
        state.sessions = (*state.sessions[:-1], replace(state.sessions[-1], end=number))
    state.scene = ""


@_on(e.SceneStarted)
def _(state: State, event: e.SceneStarted, number: int) -> None:
    state.scene = event.title


@_on(e.HoldsEnded)
def _(state: State, event: e.HoldsEnded, number: int) -> None:
    for character in state.active():
        if ended := [name for name in character.values if name.partition(".")[0] in event.fields]:
            values = character.values | dict.fromkeys(ended, 0)
            state.characters[character.id] = replace(character, values=values)


@_on(e.ChoicesLapsed)
def _(state: State, event: e.ChoicesLapsed, number: int) -> None:
    state.choices = {n: choice for n, choice in state.choices.items() if n >= event.before or choice.lasting}
    state.edges = tuple(edge for edge in state.edges if edge.entry >= event.before)


@_on(e.CharacterAdded)
def _(state: State, event: e.CharacterAdded, number: int) -> None:
    key = names.fold(event.name)
    state.characters[event.who] = Character(event.who, event.kind, event.name, key, event.playbook)
    state.in_play += (event.who,)


@_on_sheet(e.CharacterRenamed)
def _(state: State, character: Character, event: e.CharacterRenamed) -> Character:
    return replace(character, name=event.name, key=names.fold(event.name))


@_on_sheet(e.CharacterRetired)
def _(state: State, character: Character, event: e.CharacterRetired) -> Character:
    state.choices = {n: choice for n, choice in state.choices.items() if choice.who != event.who}
    state.blows = {n: blow for n, blow in state.blows.items() if blow.who != event.who}
    state.in_play = tuple(who for who in state.in_play if who != event.who)
    return replace(character, retired=True)


@_on_sheet(e.Gained, e.Marked)
def _(state: State, character: Character, event: e.Tally) -> Character:
    value = stored_number(state, character, event.field) + event.amount
    return replace(character, values=character.values | {event.field: value})


@_on_sheet(e.Spent)
def _(state: State, character: Character, event: e.Spent) -> Character:
    value = stored_number(state, character, event.field) - event.amount
    return replace(character, values=character.values | {event.field: value})


@_on_sheet(e.Used, e.Cleared)
def _(state: State, character: Character, event: e.Tally) -> Character:
    held = stored_number(state, character, event.field)
    low, high = (0, held) if held > 0 else (held, 0)
    return replace(
        character, values=character.values | {event.field: min(max(held - event.amount, low), high)}
    )


@_on_sheet(e.FieldSet)
def _(state: State, character: Character, event: e.FieldSet) -> Character:
    return replace(character, values=character.values | {event.field: event.value})


@_on_sheet(e.TraitAdded)
def _(state: State, character: Character, event: e.TraitAdded) -> Character:
    return replace(character, traits=character.traits | {event.id: event.trait})


@_on_sheet(e.FeatureWritten)
def _(state: State, character: Character, event: e.FeatureWritten) -> Character:
    return replace(character, features=character.features | {event.id: event})


@_on_sheet(e.Removed)
def _(state: State, character: Character, event: e.Removed) -> Character:
    features, traits = _without(character.features, event.id), _without(character.traits, event.id)
    return replace(character, features=features, traits=traits)


@_on(e.MoveMade)
def _(state: State, event: e.MoveMade, number: int) -> None:
    if event.once:
        state.reviewed += (event.who,)


@_on(e.ChoiceOpened)
def _(state: State, event: e.ChoiceOpened, number: int) -> None:
    if choice := state.choices.get(event.entry):
        state.choices[event.entry] = replace(choice, offers=(*choice.offers, event.offer))
    elif event.who in state.characters:
        state.choices[event.entry] = Choice(
            event.entry, event.who, event.move, (event.offer,), (), event.target, event.goal, event.secret
        )
    if len(state.choices) > limits.OPEN_CHOICES:
        overtaken = next(islice(reversed(state.choices.values()), limits.OPEN_CHOICES, None))
        if not overtaken.lasting:
            del state.choices[overtaken.entry]


def _leave_open(state: State, choice: Choice, offers: Iterable[e.Offer]) -> None:
    if offers := tuple(offers):
        state.choices[choice.entry] = replace(choice, offers=offers)
    else:
        del state.choices[choice.entry]


@_on(e.OptionPicked)
def _(state: State, event: e.OptionPicked, number: int) -> None:
    if before := state.choices.get(event.entry):
        choice = replace(before, taken=(*before.taken, (event.list, event.option, event.detail)))
        _leave_open(state, choice, (offer for offer in choice.offers if choice.count(offer) < offer.most))


@_on(e.ChoiceClosed)
def _(state: State, event: e.ChoiceClosed, number: int) -> None:
    if choice := state.choices.get(event.entry):
        _leave_open(state, choice, (offer for offer in choice.offers if offer.list != event.list))


@_on_sheet(e.HelpGiven)
def _(state: State, character: Character, event: e.HelpGiven) -> Character:
    return character if event.on else replace(character, aid=(*character.aid, event.aid))


@_on_sheet(e.HelpUsed)
def _(state: State, character: Character, event: e.HelpUsed) -> Character:
    return replace(character, aid=tuple(aid for aid in character.aid if aid.entry not in event.entries))


@_on(e.EdgeGained)
def _(state: State, event: e.EdgeGained, number: int) -> None:
    state.edges = (*state.edges[-limits.OPEN_CHOICES :], event)


@_on(e.BlowStruck)
def _(state: State, event: e.BlowStruck, number: int) -> None:
    if event.waits and event.who in state.characters:
        state.blows[event.entry] = event


@_on_sheet(e.HarmSuffered)
def _(state: State, character: Character, event: e.HarmSuffered) -> Character:
    state.blows.pop(event.entry, None)
    return replace(character, last_harm=event)


@_on_sheet(e.InjuryNoted)
def _(state: State, character: Character, event: e.InjuryNoted) -> Character:
    if event.state == "healed":
        return replace(character, injuries=_without(character.injuries, event.id))
    return replace(character, injuries=character.injuries | {event.id: event})


@_on_sheet(e.ItemGained)
def _(state: State, character: Character, event: e.ItemGained) -> Character:
    if event.item.service or event.item.grants:
        return character
    had = character.items[event.id].count if event.id in character.items else 0
    return replace(character, items=character.items | {event.id: Carried(event.item, had + event.count)})


@_on_sheet(e.ItemLost)
def _(state: State, character: Character, event: e.ItemLost) -> Character:
    had = character.items.get(event.id)
    if had and had.count > event.count:
        return replace(
            character, items=character.items | {event.id: Carried(had.item, had.count - event.count)}
        )
    return replace(character, items=_without(character.items, event.id))


@_on(e.GoalSet)
def _(state: State, event: e.GoalSet, number: int) -> None:
    if event.who in state.characters:
        state.goals[event.goal] = Goal(event.who, Need(event.goal, event.title))


def _changed(need: Need, wanted: str, change: Callable[[Need], Need]) -> Need:
    if need.id == wanted:
        return change(need)
    return replace(need, needs=tuple(_changed(part, wanted, change) for part in need.needs))


@_on_goal(e.NeedsAdded)
def _(goal: Goal, event: e.NeedsAdded) -> Goal:
    def grown(need: Need) -> Need:
        parts = (*need.needs, *(Need(name, text) for name, text in event.needs))
        return replace(need, any=need.any or event.any, needs=parts)

    return replace(goal, root=_changed(goal.root, event.goal, grown))


@_on_goal(e.NeedMet)
def _(goal: Goal, event: e.NeedMet) -> Goal:
    return replace(goal, root=_changed(goal.root, event.goal, lambda need: replace(need, met=True)))


@_on_goal(e.GoalPursued)
def _(goal: Goal, event: e.GoalPursued) -> Goal:
    progress = max(goal.progress - event.progress, 0)
    return replace(goal, invested=goal.invested + event.invested, xp=goal.xp + event.xp, progress=progress)


@_on_goal(e.ProgressBanked)
def _(goal: Goal, event: e.ProgressBanked) -> Goal:
    return replace(goal, progress=goal.progress + event.amount)


@_on_goal(e.GoalDropped)
def _(goal: Goal, event: e.GoalDropped) -> Goal:
    return replace(goal, dropped=True)
