"""The one filter between the GM's history and the players'. Every players' projection is behind it.

It denies by default: `SHOWN` says what players see of each type of event, and no other gets through.
"""

from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import filterfalse
from typing import Any, get_args

from msgspec.structs import replace

from ledger import events as e
from ledger import ids, lines, world
from ledger.commands import Clerical, Command, Fix, Note, Reveal
from ledger.entry import Correction, EntryPlaced, EntryRevised, Objection, Standing
from ledger.history import version1
from ledger.registry import Registry
from ledger.state import State

_WITHHELD = Note("")
_CORRECTING = frozenset(get_args(Clerical | Reveal))
_ARRIVALS = e.kinds(e.CharacterAdded, e.GoalSet)
_A_RULING = (Objection("undisclosed"),)

SHOWN: Registry[type, Callable[["Screen", Any], e.Event | None]] = Registry()
"""What players see of an event that is not secret, once its character or goal is known to them."""

_NEVER_SECRET = (e.SessionStarted, e.SessionEnded, e.HoldsEnded, e.ChoicesLapsed, e.AttendanceNoted)
"""The players are at the table when these happen. Only a session's title can be kept from them."""


class Screen:
    """`known` is the players' own state, so it lacks the name of whatever is hidden.

    One player, who is the `reader` of some PCs, also sees the notes to them.
    """

    def __init__(self, known: State, reader: tuple[str, ...] = ()) -> None:
        self.known = known
        self.reader = reader

    def knows(self, who: str, line: str) -> bool:
        character = self.known.characters.get(who)
        return character is not None and line in character.lines

    def withholds(self, who: str, line: str) -> bool:
        """For a line whose id spells its name, so that not knowing it would not be enough."""
        return line in self.known.withheld.get(who, ()) and not self.knows(who, line)

    def knows_field(self, who: str, field: str) -> bool:
        character = self.known.characters[who]
        if other := ids.character_in(field):
            return other in self.known.characters
        is_on_their_sheet = (
            field in character.values
            or field in self.known.rules.fields.get(character.kind, ())
            or ids.field_name(field).family in world.fields_of(self.known.rules, character.kind)
        )
        return is_on_their_sheet or not self.withholds(who, ids.line_behind(field))

    def event(self, event: e.Event) -> e.Event | None:
        if self.reader and isinstance(event, e.NoteWritten) and event.to in self.reader:
            return event
        if event.secret and not isinstance(event, _NEVER_SECRET):
            return None
        who = e.whose(event)
        if (
            who
            and who not in self.known.characters
            and not isinstance(event, e.CharacterAdded | e.BlowStruck)
        ):
            return None
        show = SHOWN.get(type(event))
        return show(self, event) if show else None

    def events(self, standing: Standing, version: Iterable[e.Event]) -> tuple[e.Event, ...]:
        """What players now see of these events of an entry."""
        if standing.entry.format == 1:
            version = version1.unquoted(version1.announced(standing, version, self.known), self._secret_words)
        shown = tuple(filter(None, map(self.event, version)))
        return (
            shown if _ARRIVALS.isdisjoint(map(type, shown)) else tuple(filterfalse(self._is_withdrawn, shown))
        )

    def earlier(self, standing: Standing, version: tuple[e.Event, ...]) -> tuple[e.Event, ...]:
        """What they see of a version since corrected: nothing of a note, or of what was ever secret."""
        if standing.secret or standing.entry.secret or standing.first(e.NoteWritten):
            return ()
        return self.events(standing, version)

    @cached_property
    def _secret_words(self) -> frozenset[str]:
        return version1.secret_words(self.known)

    def _is_withdrawn(self, event: e.Event) -> bool:
        """An undone arrival, or goal, is not in the players' state; and with it goes its name."""
        if type(event) is e.CharacterAdded:
            return event.who not in self.known.characters
        return type(event) is e.GoalSet and event.goal not in self.known.goals

    def entry(self, standing: Standing, mended: tuple[e.Event, ...] = ()) -> Standing | None:
        """The entry as players may see it, or None. `mended` are events of their view alone.

        Of a secret roll only the costs are left. The typed command and the GM's rulings are never shown,
        nor what a note said before it was undone or fixed: that is how a slip is taken back.
        """
        entry = standing.entry
        events = self.events(standing, standing.events) + mended
        corrections = self._corrections(standing) if entry.corrections else ()
        says_something = events or (
            type(standing.command) in _CORRECTING
            and any(not isinstance(correction, EntryPlaced) for correction in corrections)
        )
        is_an_undone_note = standing.undone_by and events and isinstance(events[0], e.NoteWritten)
        if not says_something or is_an_undone_note:
            return None
        command = _blanked(standing.command)
        return Standing(
            standing.number,
            replace(
                entry,
                command=command,
                events=(self.earlier(standing, entry.events) if standing.revised_by else ()) or events,
                corrections=corrections,
                rulings=(),
                overruled=(),
                secret=False,
                key="",
            ),
            command,
            events,
            _A_RULING if standing.overruled and not standing.secret else (),
            flagged=standing.flagged,
            undone_by=standing.undone_by,
            revised_by=standing.revised_by,
            fixes=standing.fixes,
        )

    def _corrections(self, standing: Standing) -> tuple[Correction, ...]:
        shown: list[Correction] = []
        for correction in standing.entry.corrections:
            if isinstance(correction, EntryPlaced):
                shown.append(correction)
            elif standing.secret or correction.entry in self.known.secret_entries:
                continue
            elif isinstance(correction, EntryRevised):
                shown.append(EntryRevised(correction.entry, _WITHHELD, ()))
            else:
                shown.append(correction)
        return tuple(shown)


def _blanked(command: Command) -> Command:
    """A correction keeps its target and its reason."""
    if type(command) not in _CORRECTING:
        return _WITHHELD
    return replace(command, changes=dict.fromkeys(command.changes)) if isinstance(command, Fix) else command


@SHOWN(
    e.CampaignCreated, e.RulesetAdopted, e.SettingChanged, e.SceneStarted, e.TimePassed, e.DiceRolled,
    e.CharacterAdded, e.CharacterRenamed, e.CharacterRetired, e.TraitAdded, e.InjuryNoted,
    e.ChoiceOpened, e.ChoiceClosed, e.HelpGiven, e.HelpUsed, e.GainDeferred, e.EdgeGained, e.GoalSet,
    e.MoveWritten, e.PlaybookTaken,
)  # fmt: skip
def _whole(screen: Screen, event: e.Event) -> e.Event:
    """It holds only the rules' words, words typed in its own entry, and references to characters."""
    return event


@SHOWN(e.NoteWritten)
def _note_written(screen: Screen, event: e.NoteWritten) -> e.Event | None:
    """A note about someone hidden, or by them, is hidden with them."""
    return event if all(who in screen.known.characters for who in (event.about, event.by) if who) else None


@SHOWN(*_NEVER_SECRET)
def _at_the_table(screen: Screen, event: e.Event) -> e.Event:
    if event.secret and isinstance(event, e.SessionStarted):
        event = replace(event, title="")
    return replace(event, secret=False)


@SHOWN(e.Gained, e.Spent, e.Used, e.Marked, e.Cleared, e.FieldSet)
def _field_changed(screen: Screen, event: e.Gained | e.FieldSet) -> e.Event | None:
    if not screen.knows_field(event.who, event.field):
        return None
    is_on_someone = ids.character_in(event.field) and isinstance(event, e.Used | e.Cleared)
    if is_on_someone and event.field not in screen.known.characters[event.who].values:  # gained in secret
        return None
    if isinstance(event, e.Tally) and event.line and not screen.knows(event.who, event.line):
        return replace(event, line="")
    return event


@SHOWN(e.FeatureWritten)
def _feature_written(screen: Screen, event: e.FeatureWritten) -> e.Event | None:
    """To own someone hidden says nothing else, so it is not shown at all."""
    return None if event.kind == "owns" and event.subject not in screen.known.characters else event


@SHOWN(e.FeatureAmended)
def _feature_amended(screen: Screen, event: e.FeatureAmended) -> e.Event | None:
    return event if screen.knows(event.who, event.id) else None


@SHOWN(e.Removed)
def _removed(screen: Screen, event: e.Removed) -> e.Event | None:
    line = ids.line_behind(event.id) if ids.is_trait(event.id) else event.id
    return event if screen.knows(event.who, line) else None


@SHOWN(e.InjuryChanged)
def _injury_changed(screen: Screen, event: e.InjuryChanged) -> e.Event | None:
    return event if screen.knows(event.who, lines.injury_line(event.id)) else None


@SHOWN(e.ItemGained)
def _item_gained(screen: Screen, event: e.ItemGained) -> e.Event | None:
    return None if screen.withholds(event.source, lines.item_line(event.id)) else event


@SHOWN(e.ItemLost, e.ItemStowed, e.ItemMarked)
def _of_an_item(screen: Screen, event: e.ItemLost) -> e.Event | None:
    return event if screen.knows(event.who, lines.item_line(event.id)) else None


@SHOWN(e.NeedsAdded, e.NeedMet, e.GoalPursued, e.ProgressBanked, e.GoalDropped)
def _of_a_goal(screen: Screen, event: e.NeedMet) -> e.Event | None:
    return event if screen.known.need(event.goal) else None


def _terms(
    screen: Screen, who: str, terms: tuple[e.Term, ...], hidden_reasons: tuple[str, ...] = ()
) -> tuple[e.Term, ...]:
    """A modifier from something secret still counts, but doesn't say where it came from."""
    shown = []
    for term in terms:
        is_secret_help = term.secret or term.entry in screen.known.secret_entries
        is_secret_field = bool(term.field) and not screen.knows_field(who, term.field)
        is_secret = is_secret_help or is_secret_field or term.reason in hidden_reasons
        shown.append(e.Term(term.amount, "situation") if is_secret else term)
    return tuple(shown)


@SHOWN(e.MoveMade)
def _move_made(screen: Screen, event: e.MoveMade) -> e.Event:
    if event.line and not screen.knows(event.who, event.line):
        event = replace(event, line="")
    if event.roll and event.roll.terms:
        event = replace(event, roll=replace(event.roll, terms=_terms(screen, event.who, event.roll.terms)))
    return event


@SHOWN(e.OptionPicked)
def _option_picked(screen: Screen, event: e.OptionPicked) -> e.Event:
    detail = event.detail
    if detail.line and not screen.knows(event.who, detail.line):
        detail = replace(detail, line="")
    if detail.field and not screen.knows_field(event.who, detail.field):
        detail = replace(detail, field="")
    return replace(event, detail=detail)


@SHOWN(e.BlowStruck)
def _blow_struck(screen: Screen, event: e.BlowStruck) -> e.Event | None:
    """It is seen if either side is known, even where its target is not."""
    if event.who not in screen.known.characters and event.by not in screen.known.characters:
        return None
    if event.allies:
        event = replace(event, allies=tuple(who for who in event.allies if who in screen.known.characters))
    if event.item and screen.withholds(event.by, lines.item_line(event.item)):
        terms = _terms(screen, event.by, event.terms, event.tags)
        return replace(event, item="", tags=(), pierces=0, terms=terms)
    return replace(event, terms=_terms(screen, event.by, event.terms))


@SHOWN(e.HarmSuffered)
def _harm_suffered(screen: Screen, event: e.HarmSuffered) -> e.Event:
    return replace(event, terms=_terms(screen, event.who, event.terms)) if event.terms else event
