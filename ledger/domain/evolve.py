"""Applies facts to the state. It holds no rules and refuses nothing.

A fact about something that is not there changes nothing: that happens in the players' view, and to
entries kept as played after an undo.
"""

from collections.abc import Callable, Iterable
from itertools import compress, islice
from typing import Any, TypeVar

from msgspec.structs import replace

from ledger.domain import events as e
from ledger.domain import ids, limits, lines, names, world
from ledger.domain.calendar import Calendar
from ledger.domain.fields import stored_number
from ledger.domain.state import Carried, Character, Choice, Goal, Need, Session, State, Struck, Taken
from ledger.rulesets import settings
from ledger.rulesets.model import Ruleset
from ledger.rulesets.move import Move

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
                state.stirred.add(event.who)

        _on(*kinds)(apply)

    return register


def _on_goal(kind: type[F]) -> Callable[[Callable[[Goal, F], Goal]], None]:
    def register(change: Callable[[Goal, F], Goal]) -> None:
        def apply(state: State, event: Any, number: int) -> None:
            if goal := state.goal_of(event.goal):
                state.goals[goal.root.id] = change(goal, event)

        _on(kind)(apply)

    return register


def with_written(rules: Ruleset, written: dict[str, Move]) -> Ruleset:
    """The rules, with those of the table's own moves that they don't replace."""
    kept = {key: move for key, move in written.items() if key not in rules.moves}
    return replace(rules, moves=rules.moves | kept) if kept else rules


def _without(table: dict[K, V], key: K) -> dict[K, V]:
    return {name: value for name, value in table.items() if name != key}


def _named(character: Character, event: e.Event) -> dict[str, lines.Label]:
    return character.lines | dict(lines.introduced(event))


@_on(e.NoteWritten, e.DiceRolled, e.GainDeferred)
def _history_alone(state: State, event: e.Fact, number: int) -> None:
    """These belong to the history alone."""


@_on(e.CampaignCreated)
def _campaign_created(state: State, event: e.CampaignCreated, number: int) -> None:
    state.title = event.title
    state.characters[ids.PARTY] = Character(ids.PARTY, world.PARTY, world.PARTY_NAME, "the-party")


@_on(e.RulesetAdopted)
def _ruleset_adopted(state: State, event: e.RulesetAdopted, number: int) -> None:
    state.rules = with_written(event.rules, state.written)
    state.source, state.settings = event.source, {}


@_on(e.MoveWritten)
def _move_written(state: State, event: e.MoveWritten, number: int) -> None:
    state.written = state.written | {event.id: event.move}
    state.rules = replace(state.rules, moves=state.rules.moves | {event.id: event.move})


@_on(e.SettingChanged)
def _setting_changed(state: State, event: e.SettingChanged, number: int) -> None:
    if event.name in state.rules.settings:
        state.rules = settings.applied(state.rules, event.name, event.value)
        state.settings = state.settings | {event.name: event.value}


@_on(e.SessionStarted)
def _session_started(state: State, event: e.SessionStarted, number: int) -> None:
    state.sessions += (Session(len(state.sessions) + 1, event.date, event.title, number),)
    state.has_rolled = False
    state.reviewed = ()
    state.absent = ()
    state.rolled = {}
    state.scene_start = number


@_on(e.AttendanceNoted)
def _attendance_noted(state: State, event: e.AttendanceNoted, number: int) -> None:
    others = tuple(who for who in state.absent if who != event.who)
    state.absent = (*others, event.who) if event.absent else others


@_on(e.TimePassed)
def _time_passed(state: State, event: e.TimePassed, number: int) -> None:
    state.calendar = Calendar(event.date) if event.date else state.calendar.after(event.span)


@_on(e.SessionEnded)
def _session_ended(state: State, event: e.SessionEnded, number: int) -> None:
    if state.session:
        state.sessions = (*state.sessions[:-1], replace(state.sessions[-1], end=number))
    state.has_rolled = False
    state.absent = ()
    _open_scene(state, "", number)


@_on(e.SceneStarted)
def _scene_started(state: State, event: e.SceneStarted, number: int) -> None:
    _open_scene(state, event.title, number)


def _open_scene(state: State, title: str, number: int) -> None:
    state.scene = title
    state.scene_start = number
    state.struck = ()
    state.stirred = set()
    state.rolled = {}
    state.unspent = ()


@_on(e.HoldsEnded)
def _holds_ended(state: State, event: e.HoldsEnded, number: int) -> None:
    for character in state.active():
        for name in compress(character.values, character.values.values()):
            if name.startswith(event.fields) and ids.field_name(name).family in event.fields:
                character = replace(character, values=character.values | {name: 0})
        state.characters[character.id] = (
            replace(character, aid=()) if event.help and character.aid else character
        )


@_on(e.ChoicesLapsed)
def _choices_lapsed(state: State, event: e.ChoicesLapsed, number: int) -> None:
    latest = len(state.sessions)
    state.choices = {n: c for n, c in state.choices.items() if c.sessions == latest or c.lasting}
    state.edges = tuple(edge for edge in state.edges if state.sessions_before(edge.entry) == latest)


@_on(e.CharacterAdded)
def _character_added(state: State, event: e.CharacterAdded, number: int) -> None:
    key = names.fold(event.name)
    state.characters[event.who] = Character(event.who, event.kind, event.name, key, event.playbook)
    state.in_play += (event.who,)
    _name(state, key, event.who)


def _name(state: State, key: str, who: str) -> None:
    state.named[key] = (*state.named.get(key, ()), who)


def _unname(state: State, character: Character) -> None:
    if others := tuple(who for who in state.named.pop(character.key, ()) if who != character.id):
        state.named[character.key] = others


@_on(e.CharacterRenamed)
def _character_renamed(state: State, event: e.CharacterRenamed, number: int) -> None:
    if character := state.characters.get(event.who):
        if event.who in state.in_play:
            _unname(state, character)
            _name(state, names.fold(event.name), event.who)
        state.characters[event.who] = replace(
            character,
            name=event.name,
            key=names.fold(event.name),
            former_names=(*character.former_names, character.name),
            renamed_in=(*character.renamed_in, number),
        )


@_on_sheet(e.PlaybookTaken)
def _playbook_taken(state: State, character: Character, event: e.PlaybookTaken) -> Character:
    return replace(character, playbook=event.playbook)


@_on_sheet(e.CharacterRetired)
def _character_retired(state: State, character: Character, event: e.CharacterRetired) -> Character:
    state.choices = {n: choice for n, choice in state.choices.items() if choice.who != event.who}
    state.blows = tuple(blow for blow in state.blows if blow.who != event.who)
    state.in_play = tuple(who for who in state.in_play if who != event.who)
    _unname(state, character)
    return replace(character, retired=True)


def tallied(held: int, event: e.Tally) -> int:
    """A number after a change to it."""
    if event.stops_at_zero:
        return min(max(held - event.amount, min(held, 0)), max(held, 0))
    return held + event.signed


def _is_trouble(state: State, character: Character, name: str) -> bool:
    field = state.rules.fields.get(character.kind, {}).get(name)
    return bool(field and field.reminder)


@_on_sheet(e.Gained, e.Marked, e.Spent, e.Used, e.Cleared)
def _tally(state: State, character: Character, event: e.Tally) -> Character:
    value = tallied(stored_number(state, character, event.field), event)
    if type(event) is e.Marked and event.who in state.rolled and _is_trouble(state, character, event.field):
        del state.rolled[event.who]
    if event.reason and type(event) is e.Gained and (event.amount < 0 or event.reason in character.lowered):
        taken = character.lowered.get(event.reason, 0) - event.amount
        character = replace(character, lowered=character.lowered | {event.reason: max(taken, 0)})
    return replace(character, values=character.values | {event.field: value})


@_on_sheet(e.FieldSet)
def _field_set(state: State, character: Character, event: e.FieldSet) -> Character:
    return replace(character, values=character.values | {event.field: event.value})


@_on_sheet(e.TraitAdded)
def _trait_added(state: State, character: Character, event: e.TraitAdded) -> Character:
    trait = event.trait
    if was := character.traits.get(event.id):
        qualities = tuple(dict.fromkeys((*was.qualities, *trait.qualities)))
        questions = tuple(dict.fromkeys((*was.questions, *trait.questions)))
        trait = replace(trait, qualities=qualities, questions=questions)
    return replace(character, traits=character.traits | {event.id: trait}, lines=_named(character, event))


@_on_sheet(e.FeatureWritten)
def _feature_written(state: State, character: Character, event: e.FeatureWritten) -> Character:
    return replace(character, features=character.features | {event.id: event}, lines=_named(character, event))


@_on_sheet(e.FeatureAmended)
def _feature_amended(state: State, character: Character, event: e.FeatureAmended) -> Character:
    was = character.features.get(event.id)
    if was is None:
        return character
    text = "; ".join(filter(None, (event.text or was.text, event.note)))
    now = replace(was, kind=event.kind or was.kind, text=text)
    return replace(character, features=character.features | {event.id: now}, lines=_named(character, now))


@_on_sheet(e.Removed)
def _removed(state: State, character: Character, event: e.Removed) -> Character:
    features, traits = _without(character.features, event.id), _without(character.traits, event.id)
    return replace(character, features=features, traits=traits)


@_on(e.MoveMade)
def _move_made(state: State, event: e.MoveMade, number: int) -> None:
    if event.elsewhere:
        return
    if event.roll:
        state.has_rolled = True
    if event.once:
        state.reviewed += (event.who,)
    if event.move not in (made := state.rolled.get(event.who, ())):
        state.rolled[event.who] = (*made, event.move)
    if state.rules.is_bare(event.move):
        if (character := state.characters.get(event.who)) and event.move not in character.since_harm:
            state.characters[event.who] = replace(character, since_harm=(*character.since_harm, event.move))
    elif state.unspent and event.roll:
        state.unspent = tuple(edge for edge in state.unspent if edge.who != event.who)


@_on(e.ChoiceOpened)
def _choice_opened(state: State, event: e.ChoiceOpened, number: int) -> None:
    if choice := state.choices.get(event.entry):
        state.choices[event.entry] = replace(choice, offers=(*choice.offers, event.offer))
    elif event.who in state.characters:
        state.choices[event.entry] = Choice(
            event.entry,
            event.who,
            event.move,
            (event.offer,),
            target=event.target,
            goal=event.goal,
            sessions=len(state.sessions),
            secret=event.secret,
        )
    if len(state.choices) > limits.OPEN_CHOICES:
        overtaken = next(islice(reversed(state.choices.values()), limits.OPEN_CHOICES, None))
        if not overtaken.lasting:
            del state.choices[overtaken.entry]


def _leave_open(state: State, choice: Choice, offers: list[e.Offer]) -> None:
    if offers:
        state.choices[choice.entry] = replace(choice, offers=tuple(offers))
    else:
        del state.choices[choice.entry]


@_on(e.OptionPicked)
def _option_picked(state: State, event: e.OptionPicked, number: int) -> None:
    if before := state.choices.get(event.entry):
        choice = replace(before, taken=(*before.taken, Taken(event.list, event.option, event.detail)))
        _leave_open(state, choice, [offer for offer in choice.offers if choice.count(offer) < offer.most])


@_on(e.ChoiceClosed)
def _choice_closed(state: State, event: e.ChoiceClosed, number: int) -> None:
    if choice := state.choices.get(event.entry):
        _leave_open(state, choice, [offer for offer in choice.offers if offer.list != event.list])


@_on_sheet(e.HelpGiven)
def _help_given(state: State, character: Character, event: e.HelpGiven) -> Character:
    return character if event.on else replace(character, aid=(*character.aid, event.aid))


@_on_sheet(e.HelpUsed)
def _help_used(state: State, character: Character, event: e.HelpUsed) -> Character:
    return replace(character, aid=tuple(aid for aid in character.aid if aid.entry not in event.entries))


@_on(e.EdgeGained)
def _edge_gained(state: State, event: e.EdgeGained, number: int) -> None:
    state.edges = (*state.edges[-limits.OPEN_CHOICES :], event)
    state.unspent = (*state.unspent[-limits.OPEN_CHOICES :], event)


@_on(e.BlowStruck)
def _blow_struck(state: State, event: e.BlowStruck, number: int) -> None:
    state.struck = (*state.struck[-limits.OPEN_CHOICES :], Struck(number, event.by, event.who))
    if state.unspent:
        spent = {(term.entry, term.amount) for term in event.terms}
        state.unspent = tuple(edge for edge in state.unspent if (edge.entry, edge.amount) not in spent)
    if event.waits and event.who in state.characters:
        state.blows += (event,)


@_on_sheet(e.HarmSuffered)
def _harm_suffered(state: State, character: Character, event: e.HarmSuffered) -> Character:
    if state.blows:
        state.blows = tuple(b for b in state.blows if (b.entry, b.who) != (event.entry, event.who))
    return replace(character, last_harm=event, since_harm=())


@_on_sheet(e.InjuryNoted)
def _injury_noted(state: State, character: Character, event: e.InjuryNoted) -> Character:
    return replace(character, injuries=character.injuries | {event.id: event}, lines=_named(character, event))


@_on_sheet(e.InjuryChanged)
def _injury_changed(state: State, character: Character, event: e.InjuryChanged) -> Character:
    was = character.injuries.get(event.id)
    if was is None or event.state == "healed":
        return replace(character, injuries=_without(character.injuries, event.id))
    text = f"{was.text} ({event.note})" if event.note else was.text
    now = replace(was, text=text, state=event.state or was.state, place=event.place or was.place)
    return replace(character, injuries=character.injuries | {event.id: now})


@_on_sheet(e.ItemGained)
def _item_gained(state: State, character: Character, event: e.ItemGained) -> Character:
    if event.item.service or event.item.grants:
        return character
    had = character.items.get(event.id, Carried(event.item, 0))
    items = character.items | {event.id: replace(had, item=event.item, count=had.count + event.count)}
    return replace(character, items=items, lines=_named(character, event))


@_on_sheet(e.ItemLost)
def _item_lost(state: State, character: Character, event: e.ItemLost) -> Character:
    had = character.items.get(event.id)
    if had and had.count > event.count:
        return replace(
            character, items=character.items | {event.id: replace(had, count=had.count - event.count)}
        )
    return replace(character, items=_without(character.items, event.id))


@_on_sheet(e.ItemStowed)
def _item_stowed(state: State, character: Character, event: e.ItemStowed) -> Character:
    return _with_item(character, event.id, stowed=event.stowed)


@_on_sheet(e.ItemMarked)
def _item_marked(state: State, character: Character, event: e.ItemMarked) -> Character:
    return _with_item(character, event.id, marks=event.marks)


def _with_item(character: Character, key: str, **changes: Any) -> Character:
    had = character.items.get(key)
    return replace(character, items=character.items | {key: replace(had, **changes)}) if had else character


@_on(e.GoalSet)
def _goal_set(state: State, event: e.GoalSet, number: int) -> None:
    state.goals_set += 1
    if event.who in state.characters:
        state.goals[event.goal] = Goal(event.who, Need(event.goal, event.title, state.goals_set))


def _changed(need: Need, wanted: str, change: Callable[[Need], Need]) -> Need:
    if need.id == wanted:
        return change(need)
    return replace(need, needs=tuple(_changed(part, wanted, change) for part in need.needs))


@_on_goal(e.NeedsAdded)
def _needs_added(goal: Goal, event: e.NeedsAdded) -> Goal:
    def grown(need: Need) -> Need:
        new = (Need(name, text, need.parts + index) for index, (name, text) in enumerate(event.needs, 1))
        parts = need.parts + len(event.needs)
        return replace(need, any=need.any or event.any, needs=(*need.needs, *new), parts=parts)

    return replace(goal, root=_changed(goal.root, event.goal, grown))


def skip_numbers(state: State, event: e.Event) -> None:
    """Use up the numbers of the goal or the requirements in an event that this state is not given."""
    if isinstance(event, e.GoalSet):
        state.goals_set += 1
    elif isinstance(event, e.NeedsAdded) and (goal := state.goal_of(event.goal)):
        root = _changed(
            goal.root, event.goal, lambda need: replace(need, parts=need.parts + len(event.needs))
        )
        state.goals[root.id] = replace(goal, root=root)


@_on_goal(e.NeedMet)
def _need_met(goal: Goal, event: e.NeedMet) -> Goal:
    return replace(goal, root=_changed(goal.root, event.goal, lambda need: replace(need, met=True)))


@_on_goal(e.GoalPursued)
def _goal_pursued(goal: Goal, event: e.GoalPursued) -> Goal:
    progress = max(goal.progress - event.progress, 0)
    return replace(goal, invested=goal.invested + event.invested, xp=goal.xp + event.xp, progress=progress)


@_on_goal(e.ProgressBanked)
def _progress_banked(goal: Goal, event: e.ProgressBanked) -> Goal:
    return replace(goal, progress=goal.progress + event.amount)


@_on_goal(e.GoalDropped)
def _goal_dropped(goal: Goal, event: e.GoalDropped) -> Goal:
    return replace(goal, dropped=True)
