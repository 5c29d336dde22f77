"""What players see of each type of event. It denies by default: no type that `SHOWN` lacks gets through."""

from collections.abc import Callable
from typing import Any, NamedTuple

from msgspec.structs import replace

from ledger.domain import events as e
from ledger.domain import fields, ids, lines, world
from ledger.domain.registry import Registry
from ledger.domain.state import State
from ledger.rulesets.model import Item

NEVER_SECRET = (e.SessionStarted, e.SessionEnded, e.ChoicesLapsed, e.AttendanceNoted)
"""The players are at the table when these happen. Only a session's title can be kept from them."""


class Sight(NamedTuple):
    """What the players know, as it bears on one version of an entry.

    `bonuses` are the secret ones that counted in it. One that `is_past` can teach them no new line.
    """

    known: State
    bonuses: tuple[str, ...] = ()
    is_past: bool = False

    def knows(self, who: str, line: str) -> bool:
        character = self.known.characters.get(who)
        return character is not None and line in character.lines

    def withholds(self, who: str, line: str) -> bool:
        """For a line whose id spells its name, so that not knowing it would not be enough."""
        return line in self.known.withheld.lines.get(who, ()) and not self.knows(who, line)

    def knows_field(self, who: str, field: str) -> bool:
        character = self.known.characters[who]
        if other := ids.character_in(field):
            return other in self.known.characters
        is_on_their_sheet = (
            field in character.values
            or field in self.known.rules.fields.get(character.kind, ())
            or ids.field_name(field).family in world.fields_of(self.known.rules, character.kind)
        )
        if is_on_their_sheet or self.knows(who, ids.line_behind(field)):
            return True
        defined = fields.define(self.known, character, field) if self.is_past else None
        if self.is_past and not (defined and defined.per in ("stat", "move")):
            return False
        return not self.withholds(who, ids.line_behind(field))

    def may_quote(self, words: str) -> bool:
        return self.known.withheld.quoted.get(words, True)

    def event(self, event: e.Event) -> e.Event | None:
        """Return what players see of an event, or None."""
        if event.secret and not isinstance(event, NEVER_SECRET):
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


SHOWN: Registry[type, Callable[[Sight, Any], e.Event | None]] = Registry()
"""What players see of an event that is not secret, once its character or goal is known to them."""


@SHOWN(
    e.CampaignCreated, e.RulesetAdopted, e.SettingChanged, e.SceneStarted, e.TimePassed, e.DiceRolled,
    e.CharacterAdded, e.CharacterRenamed, e.CharacterRetired, e.TraitAdded, e.InjuryNoted,
    e.ChoiceClosed, e.HelpGiven, e.HelpUsed, e.GainDeferred, e.EdgeGained, e.GoalSet,
    e.MoveWritten, e.PlaybookTaken, e.HoldsEnded,
)  # fmt: skip
def _whole(sight: Sight, event: e.Event) -> e.Event:
    """It holds only the rules' words, words typed in its own entry, and references to characters."""
    return event


@SHOWN(e.NoteWritten)
def _note_written(sight: Sight, event: e.NoteWritten) -> e.Event | None:
    """A note about someone hidden, or by them, is hidden with them."""
    return event if all(who in sight.known.characters for who in (event.about, event.by) if who) else None


@SHOWN(*NEVER_SECRET)
def _at_the_table(sight: Sight, event: e.Event) -> e.Event:
    if event.secret and isinstance(event, e.SessionStarted):
        event = replace(event, title="")
    return replace(event, secret=False)


@SHOWN(e.Gained, e.Spent, e.Used, e.Marked, e.Cleared, e.FieldSet)
def _field_changed(sight: Sight, event: e.Gained | e.FieldSet) -> e.Event | None:
    if not sight.knows_field(event.who, event.field):
        return None
    is_unheld = ids.character_in(event.field) and event.field not in sight.known.characters[event.who].values
    was_gained_in_secret = is_unheld or event.field in sight.bonuses
    if was_gained_in_secret and isinstance(event, e.Used | e.Cleared):
        return None
    if isinstance(event, e.Tally) and event.line and not sight.knows(event.who, event.line):
        return replace(event, line="")
    return event


@SHOWN(e.FeatureWritten)
def _feature_written(sight: Sight, event: e.FeatureWritten) -> e.Event | None:
    """To own someone hidden says nothing else, so it is not shown at all."""
    return None if event.kind == "owns" and event.subject not in sight.known.characters else event


@SHOWN(e.FeatureAmended)
def _feature_amended(sight: Sight, event: e.FeatureAmended) -> e.Event | None:
    return event if sight.knows(event.who, event.id) else None


@SHOWN(e.Removed)
def _removed(sight: Sight, event: e.Removed) -> e.Event | None:
    line = ids.line_behind(event.id) if ids.is_trait(event.id) else event.id
    return event if sight.knows(event.who, line) else None


@SHOWN(e.InjuryChanged)
def _injury_changed(sight: Sight, event: e.InjuryChanged) -> e.Event | None:
    return event if sight.knows(event.who, lines.injury_line(event.id)) else None


@SHOWN(e.ItemGained)
def _item_gained(sight: Sight, event: e.ItemGained) -> e.Event | None:
    """Another of a secret item was asked for by its whole name, but what it is like is still a secret."""
    is_withheld = sight.withholds(event.source, lines.item_line(event.id))
    if is_withheld and event.source != event.who:
        return None
    if is_withheld or sight.withholds(event.source, lines.particulars_line(event.id)):
        return replace(event, item=Item(name=event.item.name))
    return event


@SHOWN(e.ItemLost, e.ItemStowed, e.ItemMarked)
def _of_an_item(sight: Sight, event: e.ItemLost) -> e.Event | None:
    return event if sight.knows(event.who, lines.item_line(event.id)) else None


@SHOWN(e.NeedsAdded, e.NeedMet, e.GoalPursued, e.ProgressBanked, e.GoalDropped)
def _of_a_goal(sight: Sight, event: e.NeedMet) -> e.Event | None:
    return event if sight.known.need(event.goal) else None


def _terms(
    sight: Sight, who: str, terms: tuple[e.Term, ...], hidden_reasons: tuple[str, ...] = ()
) -> tuple[e.Term, ...]:
    """A modifier from something secret still counts, but doesn't say where it came from."""
    shown = []
    for term in terms:
        is_secret_help = term.secret or term.entry in sight.known.withheld.entries
        is_secret_field = bool(term.field) and not sight.knows_field(who, term.field)
        is_secret = is_secret_help or is_secret_field or term.reason in (*hidden_reasons, *sight.bonuses)
        shown.append(e.Term(term.amount, "situation") if is_secret else term)
    return tuple(shown)


@SHOWN(e.MoveMade)
def _move_made(sight: Sight, event: e.MoveMade) -> e.Event:
    if event.line and not sight.knows(event.who, event.line):
        event = replace(event, line="")
    if not sight.may_quote(event.move):
        event = replace(event, move="")
    if not sight.may_quote(event.name):
        event = replace(event, name="A move")
    if not sight.may_quote(event.outcome):
        event = replace(event, outcome="")
    if event.roll and event.roll.terms:
        event = replace(event, roll=replace(event.roll, terms=_terms(sight, event.who, event.roll.terms)))
    return event


@SHOWN(e.ChoiceOpened)
def _choice_opened(sight: Sight, event: e.ChoiceOpened) -> e.Event | None:
    return event if sight.may_quote(event.move) else None


@SHOWN(e.OptionPicked)
def _option_picked(sight: Sight, event: e.OptionPicked) -> e.Event:
    detail = event.detail
    if detail.line and not sight.knows(event.who, detail.line):
        detail = replace(detail, line="")
    if detail.field and not sight.knows_field(event.who, detail.field):
        detail = replace(detail, field="")
    if not sight.may_quote(event.text):
        event = replace(event, option="", text="an option")
    return replace(event, detail=detail)


@SHOWN(e.BlowStruck)
def _blow_struck(sight: Sight, event: e.BlowStruck) -> e.Event | None:
    """It is seen if either side is known, even where its target is not."""
    if event.who not in sight.known.characters and event.by not in sight.known.characters:
        return None
    if event.allies:
        event = replace(event, allies=tuple(who for who in event.allies if who in sight.known.characters))
    is_withheld = event.item and not _knows_weapon(sight, event)
    if is_withheld or sight.withholds(event.by, lines.particulars_line(event.item)):
        terms = _terms(sight, event.by, event.terms, event.tags)
        return replace(event, item="" if is_withheld else event.item, tags=(), pierces=0, terms=terms)
    tags = tuple(filter(sight.may_quote, event.tags))
    return replace(event, tags=tags, terms=_terms(sight, event.by, event.terms))


def _knows_weapon(sight: Sight, blow: e.BlowStruck) -> bool:
    line = lines.item_line(blow.item)
    if sight.is_past and blow.item not in sight.known.rules.items:
        return sight.knows(blow.by, line)
    return not sight.withholds(blow.by, line)


@SHOWN(e.HarmSuffered)
def _harm_suffered(sight: Sight, event: e.HarmSuffered) -> e.Event:
    return replace(event, terms=_terms(sight, event.who, event.terms)) if event.terms else event
