"""Folding the players' state: what they see of each entry, and a note of what they don't."""

from collections.abc import Iterator

from msgspec.structs import replace

from ledger.domain import ids, lines, names
from ledger.domain.events import Event, evolve, whose
from ledger.domain.marks import WORDS, marked
from ledger.domain.state import State
from ledger.entry import EntryRevised, Standing
from ledger.history.visibility import countdowns, limits, strangers
from ledger.history.visibility.bonuses import secret_bonuses
from ledger.history.visibility.screen import Screen
from ledger.mechanics import kinds
from ledger.mechanics.characters.events import CharacterAdded, CharacterRenamed
from ledger.mechanics.inventory.events import ItemGained
from ledger.mechanics.rules.custom_moves import MoveWritten
from ledger.mechanics.sheets.events import FieldChanged, FieldSet

_QUOTED = kinds(MoveWritten, ItemGained)


def fold_for_players(state: State, standing: Standing) -> tuple[Event, ...]:
    """Apply what players see of an entry, in place. Returns the events that only their view has."""
    withheld = state.withheld
    if standing.secret:
        withheld.entries.add(standing.number)
        withheld.prep.update([standing.number] if standing.prep else ())
    if standing.undone_by or standing.revised_by or standing.entry.corrections:
        _withhold_other_versions(state, standing)
    if standing.undone_by:
        return ()
    if withheld.unmet and not standing.secret:
        _meet_prep(state, standing)
    if withheld.differing and (bonuses := secret_bonuses(state, standing.events)):
        withheld.bonuses[standing.number] = bonuses
    fold = _Fold(state, standing)
    for event, seen in Screen(state).each(standing, standing.events):
        fold.take(event, seen)
    return fold.finish() if fold.touched else ()


def _meet_prep(state: State, standing: Standing) -> None:
    """Only what the players would then see of the entry can name it to them."""
    if state.withheld.unmet.isdisjoint(strangers.named_by(state, standing, standing.events)):
        return
    trial, shown = strangers.with_all_met(state), []
    for _, seen in Screen(trial).each(standing, standing.events):
        if seen:
            evolve(trial, (seen,), standing.number)
            shown.append(seen)
    strangers.meet(state, strangers.named_by(state, standing, shown), standing.number)


class _Fold:
    """Of one entry. `touched` has the sheets that may need more done to them, with the fields changed."""

    def __init__(self, state: State, standing: Standing) -> None:
        self.state = state
        self.standing = standing
        self.touched: dict[str, list[str]] = {}
        self.added: list[Event] = []

    def take(self, event: Event, seen: Event | None) -> None:
        state, standing, who = self.state, self.standing, whose(event)
        if isinstance(event, FieldChanged):
            limits.follow_the_truth(state, event, is_seen=seen is not None)
            countdowns.keep_waiting(state, standing, event)
            limits.forget_what_prep_changed(state, event, is_prep=standing.prep, is_seen=seen is not None)
        elif type(event) in _QUOTED:
            _note_quotable(state, event, is_said=seen == event or standing.prep)
        is_waiting = seen is None and countdowns.is_a_waiting_line(standing, event)
        if seen is None:
            _withhold(state, event, is_prep=standing.prep or is_waiting)
        else:
            self._apply(event, seen)
        if (seen or is_waiting) and who in state.withheld.differing and who in state.characters:
            self.touched.setdefault(who, []).extend([seen.field] if isinstance(seen, FieldChanged) else [])

    def _apply(self, event: Event, seen: Event) -> None:
        state, standing, who = self.state, self.standing, whose(event)
        if isinstance(seen, FieldChanged) and (start := countdowns.start(state, seen)):
            evolve(state, (start, seen), standing.number)
            self.added.append(FieldSet(who, "ticks", state.characters[who].values["ticks"]))
        elif not limits.changes_an_unknown(state, seen):
            evolve(state, (seen,), standing.number)
        if isinstance(event, ItemGained) and isinstance(seen, ItemGained) and seen.item != event.item:
            _withhold_lines(state, who, {lines.particulars_line(event.id): ""})
        elif who in standing.named and isinstance(event, CharacterAdded):
            state.characters[who] = replace(state.characters[who], only_named=True)
            state.withheld.differing.add(who)
        elif who in standing.named and isinstance(event, CharacterRenamed):
            state.characters[who] = replace(state.characters[who], former_names=(), renamed_in=())

    def finish(self) -> tuple[Event, ...]:
        state, number = self.state, self.standing.number
        for who, changed in self.touched.items():
            self.added += limits.mend(state, who, changed, number)
            is_harm = not {state.rules.bound("harm"), state.rules.bound("hp")}.isdisjoint(changed)
            if is_harm and not self.standing.secret:
                limits.tell_the_fate(state, who)
            reached = countdowns.reached(state, who)
            evolve(state, reached, number)
            self.added += reached
            strangers.meet(state, strangers.named_in(state, (str(line.value) for line in reached)), number)
        return tuple(self.added)


def _withhold(state: State, event: Event, *, is_prep: bool) -> None:
    """Note what the players' state lacks, for not being given this event.

    Open play may show a line that was prepared, unless its owner is a secret.
    """
    withheld, who = state.withheld, whose(event)
    event.pass_over(state)
    strangers.keep_track(state, event, is_prep=is_prep)
    if not who:
        return
    withheld.differing.add(who)
    withheld.prepared.update([who] if is_prep else ())
    if not is_prep or (who in withheld.strangers and who not in withheld.unmet):
        _withhold_lines(state, who, dict(_named_by(event)))


def _withhold_lines(state: State, who: str, named: dict[str, str]) -> None:
    if named:
        state.withheld.lines[who] = state.withheld.lines.get(who, {}) | named


def _withhold_other_versions(state: State, standing: Standing) -> None:
    """An entry that is kept as played may still refer to a line of a version that has gone."""
    revisions = (c.events for c in standing.entry.corrections if isinstance(c, EntryRevised))
    for version in (standing.entry.events, standing.events, *revisions):
        for event in version:
            _note_quotable(state, event, is_said=False)
            if standing.secret and not standing.prep:
                _withhold_lines(state, whose(event), dict(_named_by(event)))
            elif not standing.prep and not _is_listed(state, event):
                _withhold_lines(state, whose(event), dict(_lines_in(event)))


def _is_listed(state: State, event: Event) -> bool:
    return isinstance(event, ItemGained) and event.id in state.rules.items


def _lines_in(event: Event) -> Iterator[tuple[str, str]]:
    return ((line, label.name) for line, label in event.lines().items())


def _named_by(event: Event) -> Iterator[tuple[str, str]]:
    yield from _lines_in(event)
    if isinstance(event, CharacterAdded | CharacterRenamed):
        yield ids.named_line("name", event.name), event.name
    elif isinstance(event, FieldChanged):
        yield ids.field_line(event.field), ""
        if member := ids.field_name(event.field).member:
            yield ids.line_behind(event.field), names.fold(member)


def _note_quotable(state: State, event: Event, *, is_said: bool) -> None:
    """A roll quotes the words of a move that the table wrote, and a blow the tags of its weapon."""
    quoted = state.withheld.quoted
    tags = event.item.tags if isinstance(event, ItemGained) else ()
    own = marked(event, WORDS) if isinstance(event, MoveWritten) else set(tags) - state.rules.tags.keys()
    for words in own:
        quoted[words] = is_said or quoted.get(words, False)
