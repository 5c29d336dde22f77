"""What a reveal or a hide comes to: which entries it is for, and what each of them becomes."""

from collections.abc import Iterator

from ledger.domain import fields, names
from ledger.domain import targets as whom
from ledger.domain.commands import cites, is_an_answer
from ledger.domain.errors import Refusal, remedy
from ledger.domain.events import Event, whose
from ledger.domain.mentions import is_written_as_a_name
from ledger.domain.phrases import Text, key_of
from ledger.domain.state import Character, State
from ledger.entry import CurrentEntry, EntryRevealed
from ledger.history.timeline import Timeline
from ledger.history.visibility.strangers import hidden_names_in
from ledger.mechanics.characters.events import CharacterAdded
from ledger.mechanics.clocks import segment_of
from ledger.mechanics.corrections import Fix, Redo, Reveal, Undo
from ledger.mechanics.goals.events import OfGoal
from ledger.mechanics.harm.events import BlowStruck
from ledger.mechanics.moves.events import MoveMade
from ledger.mechanics.sheets.events import FieldSet
from ledger.mechanics.story.notes import NoteWritten


def reveal_of_name(timeline: Timeline, character: Character) -> Reveal:
    """Return the command that gives the players a character's present name, and nothing else."""
    renames = character.renamed_in[-1:]
    if character.id not in timeline.for_players.state().characters:
        return Reveal(others=renames, named=_wave(timeline, character), on=character.entry)
    if (
        renames
        and timeline.entry(renames[0]).secret
        and timeline.screen.known.name(character.id) != character.name
    ):
        return Reveal(on=renames[0])
    more = remedy("reveal-all", who=character.name)
    raise Refusal("not-secret", "The players know of {who} already.", more, who=character.name)


def _wave(timeline: Timeline, character: Character) -> tuple[str, ...]:
    """Them, and the copies that were added with them."""
    added = {event.who: event.name for event in timeline.entry(character.entry).all(CharacterAdded)}
    original = whom.copied_from(added[character.id])
    return tuple(
        who for who in added if who == character.id or (original and whom.copied_from(added[who]) == original)
    )


def reveal_of_all(timeline: Timeline, character: Character) -> Reveal:
    """Return the command that reveals all that prep and secret entries say of one character alone."""
    state, known = timeline.state(), timeline.for_players.state()
    arrival, wave = timeline.entry(character.entry), _wave(timeline, character)
    if arrival.secret and len(arrival.all(CharacterAdded)) > len(wave):
        template = "#{number} added others besides {who}."
        whole = remedy("reveal", entry=arrival.number)
        raise Refusal("added-with-others", template, whole, number=arrival.number, who=character.name)
    hidden = (s for s in map(timeline.entry, sorted(known.withheld.entries)) if s.events and not s.undone_by)
    found = [s.number for s in hidden if s.number == arrival.number or _describes(s, character, state, known)]
    if not found:
        template = "Nothing about {who} alone is kept from the players."
        raise Refusal("not-secret", template, remedy("see-secrets"), who=character.name)
    first = arrival.number if arrival.secret else found[0]
    return Reveal(others=tuple(number for number in found if number != first), on=first)


def _describes(entry: CurrentEntry, character: Character, state: State, known: State) -> bool:
    """Not a roll or a blow, a note to one player, or a line that their countdown has yet to reach."""
    if note := entry.first(NoteWritten):
        is_theirs = _names_them_alone(note, character, known) and not _has_a_namesake(character, state)
        return not note.to and (note.about == character.id or is_theirs)
    if entry.first(MoveMade) or any(blow.by for blow in entry.all(BlowStruck)):
        return False
    ticks = fields.stored_number(state, character, "ticks")
    if any(segment_of(line.field) > ticks for line in entry.all(FieldSet)):
        return False
    return all(_owner(state, event) == character.id for event in entry.events)


def _names_them_alone(note: NoteWritten, character: Character, known: State) -> bool:
    names_another = note.about or any(
        name.who != character.id for name, _ in hidden_names_in(known, note.text)
    )
    places = () if names_another else Text(note.text).find(key_of(character.name))
    return any(is_written_as_a_name(note.text, at, character.name, character.kind) for at in places)


def _has_a_namesake(character: Character, state: State) -> bool:
    """A note with their name in it may then be about the other, though that one has since been renamed."""
    others = (other for other in state.characters.values() if other.id != character.id)
    return any(character.key in map(names.fold, (other.name, *other.former_names)) for other in others)


def _owner(state: State, event: Event) -> str:
    goal = state.goal_of(event.goal) if isinstance(event, OfGoal) else None
    return goal.who if goal else whose(event)


def revealed(timeline: Timeline, command: Reveal) -> Iterator[EntryRevealed]:
    """Yield the corrections that a reveal makes: none, if the players know it all already."""
    targets = list(map(timeline.entry, (command.on, *command.others)))
    if not command.named:
        going = _with_answers(timeline, [target for target in targets if target.secret])
        yield from (EntryRevealed(one.number) for one in going if one.secret and not one.undone_by)
    elif targets[0].secret and not set(command.named) <= set(targets[0].named):
        for target in targets:
            named = tuple(dict.fromkeys((*target.named, *command.named)))
            yield EntryRevealed(target.number, not target.secret, target.prep, named)


def hidden(timeline: Timeline, *numbers: int, as_prep: bool = False) -> tuple[EntryRevealed, ...]:
    """Return the corrections that make these entries secret, or prep, with all that belongs to them."""
    found = _with_answers(timeline, list(map(timeline.entry, dict.fromkeys(numbers))))
    going = (one for one in found if one.number in numbers or not one.secret or one.prep)
    return tuple(EntryRevealed(entry.number, False, as_prep) for entry in going)


def reveals_of(timeline: Timeline, number: int) -> list[CurrentEntry]:
    """Return the reveals of a whole entry that still stand."""
    later = timeline.log.corrections(number, timeline.head)
    commands = ((entry.number, entry.command) for entry in later)
    found = (
        at
        for at, reveal in commands
        if isinstance(reveal, Reveal) and reveal.on == number and not reveal.named
    )
    return [current for current in map(timeline.entry, found) if not current.undone_by]


def _with_answers(timeline: Timeline, targets: list[CurrentEntry]) -> list[CurrentEntry]:
    """These entries, and the picks, settlements and corrections that belong to them."""
    numbers = {target.number for target in targets}

    def belongs(entry: CurrentEntry) -> bool:
        command = entry.command
        is_answer = isinstance(command, Fix | Undo | Redo) or is_an_answer(command)
        return is_answer and cites(command) in numbers and entry.number not in numbers

    return [*targets, *filter(belongs, timeline.entries(min(numbers, default=timeline.head)))]
