"""Presenters for the fields of a sheet: what is gained, spent, marked, cleared and set."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import ClassVar, TypeVar

from msgspec.structs import replace

from ledger.domain import ids, world
from ledger.domain.events import Event
from ledger.domain.state import State
from ledger.mechanics import bonds
from ledger.mechanics.characters.playbooks import AS_PRINTED, PlaybookTaken
from ledger.mechanics.inventory.events import ItemLost, ItemStowed
from ledger.mechanics.moves.events import MoveMade, OptionPicked
from ledger.mechanics.sheets.events import (
    Cleared,
    FeatureWritten,
    FieldChanged,
    FieldSet,
    Gained,
    Marked,
    Removed,
    Spent,
    Tally,
    Used,
)
from ledger.rulesets.field import Field
from projections.entries.account import Account
from projections.entries.harm import harms_in
from projections.entries.lookup import Lookup
from projections.entries.presenter import Deed, Depth, Passage, Presenter
from projections.words import nouns
from projections.words.prose import Clause, MoveName, Prose, asking, named, quoted, sentence
from projections.words.wording import (
    FATES,
    aside,
    capital,
    counted,
    is_a_state,
    is_one_box,
    is_scoped,
    joined,
    plural,
    signed,
)

F = TypeVar("F", bound=FieldChanged)
T = TypeVar("T", bound=Tally)

_FATES = {"dead": FATES["dead"], "defeated": FATES["down"]}  # the chronicle reads these off the sheet
_BY_RULE = ("miss", "highlighted")
_CASTS = {"place": "To be found there: ", "faction": "Among its people: "}


class FieldPresenter(Presenter[F]):
    """Tells a change to the field `what`, on a sheet of the kind `sort`. It may be held on an `other`."""

    field: Field | None = None
    is_a_highlight: bool = False

    is_on_sheets = True

    def look_up(self, names: Lookup) -> None:
        self.what, self.sort, self.other, self.field = names.field(self.event.who, self.event.field)
        if self.field and self.field.per == "stat":
            self.is_a_highlight = ids.field_name(self.event.field).family == names.state.rules.rolls.highlight

    def clause(self, passage: Passage) -> Clause | None:
        # The holds and bonuses that a move leaves are not story, and a blow's sentence has told its harm.
        is_harmed = bool(harms_in(passage))
        if self.event.field in _FATES or (is_harmed and self._is_a_harm_track(passage.state)):
            return None
        if self._is_a_bonus() and (is_harmed or passage.has(MoveMade, OptionPicked)):
            return None
        if self.field and self.field.quiet and passage.has(MoveMade, PlaybookTaken, Spent, Used):
            return None if passage.deeds[1:] else self._story(passage)
        return self._story(passage)

    def _story(self, passage: Passage) -> Clause | None:
        return self.detail()

    def _so_many(self, amount: int) -> str:
        return aside(counted(amount, self.what), self.why)

    def _is_a_bonus(self) -> bool:
        field = self.field
        return field is not None and (field.type in ("hold", "forward", "ongoing") or field.group == "bonus")

    def _is_a_harm_track(self, state: State) -> bool:
        return self.event.field in (state.rules.bound("harm"), state.rules.bound("hp"))

    def _box(self, *, is_marked: bool) -> tuple[str, str]:
        """The verb and the rest, for a single box."""
        field, name = self.field, ids.field_name(self.event.field)
        if self.is_a_highlight:
            return "highlights" if is_marked else "stops highlighting", name.member
        if field and field.per == "move":
            return "unlocks" if is_marked else "loses", f"the {self.what}"
        if is_a_state(field, self.what):
            return "is" if is_marked else "is no longer", _FATES.get(self.event.field, self.what)
        return "marks" if is_marked else "clears", self.what


class TallyPresenter(FieldPresenter[T]):
    """Tells a number that goes up or down, for the reason `why`."""

    verb: ClassVar[str]

    def look_up(self, names: Lookup) -> None:
        super().look_up(names)
        self.why = self.event.reason or names.line(self.event.who, self.event.line)

    def detail(self) -> Clause:
        verb, rest = self._change()
        return self.does(verb, aside(rest, self.why))

    def _change(self) -> tuple[str, str]:
        event, field, rises = self.event, self.field, self.event.rises
        if not event.amount or (event.amount < 0 and event.stops_at_zero):
            return "has", f"no change to {self.what}"
        if event.amount < 0 and rises and not (field and field.signed):
            return "loses", counted(-event.amount, self.what)
        if self._is_a_countdown():
            return "advances" if rises else "goes back", plural(event.amount, "segment")
        if is_one_box(field):
            return self._box(is_marked=rises)
        if field and field.type == "stat" and not rises:
            return "loses", f"{event.amount} {self.what}"
        if field and (field.signed or is_scoped(field)):
            return "takes" if rises else "uses", f"{signed(event.amount)} {self.what}"
        return self.verb, counted(event.amount, self.what)

    def clause(self, passage: Passage) -> Clause | None:
        event, state = self.event, passage.state
        if not event.amount or (event.amount < 0 and event.stops_at_zero):
            return None
        if ids.field_name(event.field).family == bonds.COUNTED and passage.has(FeatureWritten, Removed):
            return None
        if (told := super().clause(passage)) and self._is_a_harm_track(state) and event.amount > 0:
            is_a_counter = self.field is not None and self.field.type == "counter"
            if event.field == state.rules.bound("harm") and (is_a_counter or not event.rises):
                return self.does("takes" if event.rises else "heals", aside(f"{event.amount} harm", self.why))
        return told

    def matters(self, state: State) -> bool:
        is_income = self.event.field == state.rules.inventory.money and self.event.rises
        if self._is_a_countdown() or (is_income and (self.sort == "pc" or self.event.who == ids.PARTY)):
            return True
        if self.event.who == ids.PARTY:
            return bool(self.why)
        return _is_an_advance(state, self) or bool(self.field and self.field.per == "move")

    def depth(self, state: State) -> Depth:
        is_felt = self._is_a_harm_track(state) or is_a_state(self.field, self.what)
        is_a_stat = self.field and not self.field.per and self.field.group in ("stat", "score")
        is_money = self.event.field == state.rules.inventory.money
        return Depth.PLAY if is_felt or is_a_stat or is_money or self.matters(state) else Depth.BOOKKEEPING

    def _is_a_countdown(self) -> bool:
        return self.sort in world.COUNTDOWNS and self.event.field == "ticks"

    def _amount(self, state: State) -> Prose:
        """So much of it in a sentence, where a hold goes by its move's name: `2 Defend hold`."""
        amount, field = self.event.amount, self.field
        move = state.rules.moves.get(ids.field_name(self.event.field).family)
        if move and field and field.type == "hold" and not (field.name or is_scoped(field)):
            return [f"{amount} ", MoveName(move.name), " hold", *([" on ", self.other] if self.other else [])]
        return [counted(amount, self.what)]

    def _reason(self) -> Prose:
        return [f" ({self.why})"] if self.why else []


class GainedPresenter(TallyPresenter[Gained]):
    """Tells a gain."""

    verb = "gains"

    def head(self, account: Account, state: State) -> bool:
        return account.kind == "harm" and self._is_a_harm_track(state)  # the blow's sums have said it

    def _story(self, passage: Passage) -> Clause:
        event, state, field = self.event, passage.state, self.field
        if field and field.type == "stat" and self.why in ("", *(mark.what for mark in passage.all(Marked))):
            return self.does("gains" if event.amount > 0 else "loses", f"{abs(event.amount)} {self.what}")
        if event.amount < 0 or not field or field.signed or field.type == "boxes" or is_scoped(field):
            return self.detail()
        if event.field == state.rules.bound("count"):
            return self.does("grows", f"by {event.amount}", *self._reason())
        if event.field == state.rules.bound("hp"):
            grows = any(_is_an_advance(state, other) for other in passage.deeds)
            return self.does("gains" if grows else "recovers", self._so_many(event.amount))
        if event.line and self.why and not event.reason:
            return self.does("gains", *self._amount(state), f" for {quoted(self.why)}")
        return self.does("gains", *self._amount(state), *([] if event.reason in _BY_RULE else self._reason()))


class SpentPresenter(TallyPresenter[Spent | Used]):
    """Tells what was spent from a counter, or used of a hold. It may have been a gift, or for an advance."""

    verb = "spends"
    rank = 1

    def joint_clauses(self, passage: Passage) -> Iterator[tuple[Clause, list[Deed]]]:
        if passage.has(MoveMade, OptionPicked):
            return
        gifts = [pair for pair in pairwise(passage.untold) if _is_a_gift(pair[0].event, pair[1].event)]
        for (giver, amount), same in groupby(gifts, lambda pair: (pair[0].who, amount_of(pair[0]))):
            told = [deed for pair in same for deed in pair]
            takers = [deed.who for deed in told[1::2]]
            yield Clause(giver, "gives", [*named(takers), f" {amount}{' each' if takers[1:] else ''}"]), told

    def _change(self) -> tuple[str, str]:
        """What is a measure of someone is lost, and not spent."""
        verb, rest = super()._change()
        field = self.field
        is_a_measure = field and (field.quiet or field.levels or field.group in ("harm", "score", "skill"))
        return "loses" if verb == self.verb and is_a_measure and not self.event.cost else verb, rest

    def _story(self, passage: Passage) -> Clause:
        state = passage.state
        if _is_an_advance(state, self) and not passage.has(MoveMade, OptionPicked):
            return self.does("takes", "an advance")
        if self.event.field == state.rules.bound("count"):
            return self.does("loses", f"{self.event.amount} of their number", *self._reason())
        if self.event.field in map(state.rules.bound, ("hp", "armor", "weapon")):
            return self.does("loses", self._so_many(self.event.amount))
        if self._is_a_question():
            return sentence(*asking(self.who, self.other, quoted(self.why)))
        if type(self.event) is Used and self.detail().verb == self.verb:
            return self.does("spends", *self._amount(state), *self._reason())
        return self.detail()

    def depth(self, state: State) -> Depth:
        if self._is_a_question():
            return Depth.STORY
        return Depth.PLAY if self._is_a_purpose() else super().depth(state)

    def _is_a_purpose(self) -> bool:
        is_a_hold = self.field is not None and self.field.type == "hold" and not is_scoped(self.field)
        return is_a_hold and bool(self.why) and not self.event.cost

    def _is_a_question(self) -> bool:
        return self._is_a_purpose() and self.why.endswith("?")


class MarkedPresenter(TallyPresenter[Marked]):
    """Tells a mark."""

    verb = "marks"
    is_setup = True

    def _story(self, passage: Passage) -> Clause | None:
        if _goes_with_goods(self.field, passage):
            return None
        if is_one_box(self.field) or not _is_named(self.field):
            return self.detail()
        if is_a_state(self.field, self.what):
            boxes = plural(self.event.amount, "box", "boxes") if self.event.amount > 1 else ""
            return self.does("is", aside(self.what, joined(", ", boxes, self.why)))
        return self.does("marks", aside(self.what, self.why)) if self.event.amount == 1 else self.detail()


class ClearedPresenter(TallyPresenter[Cleared]):
    """Tells a mark that is cleared, or harm that heals."""

    verb = "clears"

    def _story(self, passage: Passage) -> Clause | None:
        amount = self.event.amount
        if _goes_with_goods(self.field, passage):
            return None
        if self.field and self.field.type == "counter":
            return self.does("loses", self._so_many(amount))
        if is_one_box(self.field) or not _is_named(self.field):
            return self.detail()
        if is_a_state(self.field, self.what):
            return self.does("is", aside(f"less {self.what}", self.why))
        return self.does("clears", aside(self.what, self.why)) if amount == 1 else self.detail()


class FieldSetPresenter(FieldPresenter[FieldSet]):
    """Tells a field's new value, which may be words that describe someone."""

    is_routine = is_setup = True

    def look_up(self, names: Lookup) -> None:
        super().look_up(names)
        self.why = self.event.reason

    def detail(self) -> Clause | None:
        who, what, value = self.who, self.what, self.event.value
        if self.event.field == "about":
            return sentence(f"{who}: {value or 'no description'}")
        if self.event.field in ("pronouns", "stakes"):
            return sentence(f"{who}'s {what} are {value or 'unsaid'}")
        if self.event.field == "defeated":
            return self.does("is", "out of the fight" if value else "in the fight")
        if self._is_a_segment():
            return sentence(f"{who}'s {what}: {value or 'nothing'}")
        if self.why == AS_PRINTED:
            return None
        if is_one_box(self.field) and isinstance(value, int):
            verb, rest = self._box(is_marked=value > 0)
            return self.does(verb, aside(rest, self.why))
        if nouns.is_plural(what) and isinstance(value, int):
            return self._has(value)
        return sentence(aside(f"{who}'s {what} {self._is_or_are()} {self._value()}", self.why))

    def _is_or_are(self) -> str:
        return "are" if nouns.is_plural(self.what) else "is"

    def _value(self) -> str:
        value, field = self.event.value, self.field
        if isinstance(value, str):
            return " ".join(value.split()) or "unsaid"
        if field and 0 <= value - field.first_level < len(field.levels):
            return field.levels[value - field.first_level]
        return signed(value) if value < 0 else str(value)

    def _has(self, value: int) -> Clause:
        if value < 0 or (self.field and self.field.signed):
            return self.does("has", aside(f"{signed(value)} {self.what}", self.why))
        return self.does("has", self._so_many(value) if value else aside(f"no {self.what}", self.why))

    def _story(self, passage: Passage) -> Clause | None:
        value = self.event.value
        is_by_the_rules = self.why in ("rolled over", AS_PRINTED) or passage.has(PlaybookTaken)
        if is_by_the_rules or self._is_a_segment() or (self._describes() and not self.description()):
            return None
        if self.event.field == "about":
            return sentence("About ", self.who, ": ", *self.description())
        if isinstance(value, str) or (self.field and self.field.levels):
            told = f"’s {self.what} {self._is_or_are()} {self._value()}"
            return sentence(self.who, aside(told, self.why))
        return self.detail() if is_one_box(self.field) else self._has(value)

    def depth(self, state: State) -> Depth:
        return Depth.STORY if self._describes() or self._joins_a_fight() else Depth.BOOKKEEPING

    def clause(self, passage: Passage) -> Clause | None:
        return self.does("joins", "the fight") if self._joins_a_fight() else super().clause(passage)

    def matters(self, state: State) -> bool:
        return self._joins_a_fight() or super().matters(state)

    def _joins_a_fight(self) -> bool:
        """That is how a foe is brought in from the GM's cast."""
        return self.event.field == "defeated" and not self.event.value and self.sort != "pc"

    def description(self) -> Prose:
        name, text = self.event.field, " ".join(str(self.event.value).split())
        if not (text and self._describes()) or name in ("pronouns", "player") or self._is_a_segment():
            return []
        leads = {
            "impulse": "Its impulse: ",
            "stakes": "At stake: ",
            "cast": _CASTS.get(self.sort, "Involved: "),
        }
        return [leads[name] + text if name in leads else capital(text)]

    def _describes(self) -> bool:
        in_the_group = self.field is not None and self.field.group == world.DESCRIPTION
        return isinstance(self.event.value, str) and (self.event.field == "about" or in_the_group)

    def _is_a_segment(self) -> bool:
        return ids.field_name(self.event.field).family == world.SEGMENT


def amount_of(tally: Deed) -> str:
    """Return how much of what a tally changed: `3 coin`."""
    return counted(tally.event.amount, tally.what)


def added_up(deeds: Sequence[Deed], *, in_a_story: bool = False) -> Sequence[Deed]:
    """Return the deeds, with changes of one kind to one number, for one reason, as a single deed.

    A story doesn't give the rules' own reasons, so there they part nothing.
    """
    if len(deeds) < 2:
        return deeds
    found: dict[object, Deed] = {}
    for index, deed in enumerate(deeds):
        event = deed.event
        key: object = index
        if isinstance(event, Tally):
            why = "" if in_a_story and event.reason in _BY_RULE else deed.why
            key = type(event), event.who, event.field, why, event.amount > 0
            if earlier := found.get(key):
                deed = replace(deed, event=replace(earlier.event, amount=earlier.event.amount + event.amount))
        found[key] = deed
    return list(found.values())


def _is_named(field: Field | None) -> bool:
    """One mark of a named box needs no number. That of a clock does."""
    return field is not None and field.type == "boxes" and not (field.per or field.labels)


def _goes_with_goods(field: Field | None, passage: Passage) -> bool:
    return field is not None and not field.has_fixed_limits and passage.has(ItemLost, ItemStowed)


def _is_an_advance(state: State, deed: Deed) -> bool:
    """The price of an improvement."""
    event = deed.event
    return event.cost and isinstance(event, Spent | Used) and event.field == state.rules.improvements.field


def _is_a_gift(out: Event, back: Event) -> bool:
    if not (isinstance(out, Spent | Used) and isinstance(back, Gained)):
        return False
    return out.who != back.who and (out.field, out.amount, out.reason) == (back.field, back.amount, "")
