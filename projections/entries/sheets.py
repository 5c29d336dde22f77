"""Presenters for the fields of a sheet: what is gained, spent, marked, cleared and set."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import ClassVar, TypeVar

from msgspec.structs import replace

from ledger.domain import ids, world
from ledger.domain.events import Event
from ledger.domain.state import State
from ledger.mechanics.characters.playbooks import AS_PRINTED
from ledger.mechanics.inventory.events import ItemLost, ItemStowed
from ledger.mechanics.moves.events import MoveMade, OptionPicked
from ledger.mechanics.sheets.events import Cleared, FieldChanged, FieldSet, Gained, Marked, Spent, Tally, Used
from ledger.rulesets.field import Field
from projections.entries.account import Account
from projections.entries.harm import harms_in
from projections.entries.lookup import Lookup
from projections.entries.presenter import Deed, Passage, Presenter
from projections.words import nouns
from projections.words.prose import Clause, MoveName, Prose, named, quoted, sentence
from projections.words.wording import aside, capital, counted, is_scoped, joined, plural, signed

F = TypeVar("F", bound=FieldChanged)
T = TypeVar("T", bound=Tally)

_CASTS = {"place": "To be found there: ", "faction": "Among its people: "}


class FieldPresenter(Presenter[F]):
    """Tells a change to the field `what`, on a sheet of the kind `sort`. It may be held on an `other`."""

    field: Field | None = None

    is_on_sheets = True

    def look_up(self, names: Lookup) -> None:
        self.what, self.sort, self.other, self.field = names.field(self.event.who, self.event.field)

    def clause(self, passage: Passage) -> Clause | None:
        # The holds and bonuses that a move leaves are not story, and a blow's sentence has told its harm.
        is_harmed = bool(harms_in(passage))
        if is_harmed and self._is_a_harm_track(passage.state):
            return None
        if self._is_a_bonus() and (is_harmed or passage.has(MoveMade, OptionPicked)):
            return None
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


class TallyPresenter(FieldPresenter[T]):
    """Tells a number that goes up or down, for the reason `why`."""

    is_a_highlight: bool = False

    verb: ClassVar[str]

    def look_up(self, names: Lookup) -> None:
        super().look_up(names)
        self.why = self.event.reason or names.line(self.event.who, self.event.line)
        self.is_a_highlight = ids.field_name(self.event.field).family == names.state.rules.rolls.highlight

    def detail(self) -> Clause:
        verb, rest = self._change()
        return self.does(verb, aside(rest, self.why))

    def _change(self) -> tuple[str, str]:
        event, field, rises = self.event, self.field, self.event.rises
        if event.signed < 0 and rises and not (field and field.signed):
            return "loses", counted(-event.amount, self.what)
        if self.is_a_highlight:
            return "highlights" if rises else "stops highlighting", ids.field_name(event.field).member
        if field and field.type == "boxes" and field.per == "move":
            return "unlocks" if rises else "loses", f"the {self.what}"
        if self._is_a_countdown():
            return "advances" if rises else "goes back", plural(event.amount, "segment")
        if self._is_one_box() and event.amount == 1:
            return self.verb, self.what
        if field and (field.signed or is_scoped(field)):
            return "takes" if rises else "uses", f"{signed(event.amount)} {self.what}"
        return self.verb, counted(event.amount, self.what)

    def clause(self, passage: Passage) -> Clause | None:
        is_a_turn = self.event.field in ("dead", "defeated")  # the chronicle reads those off the sheet
        return None if is_a_turn else super().clause(passage)

    def matters(self, state: State) -> bool:
        if self._is_a_countdown():
            return True
        if self.event.who == ids.PARTY:
            return bool(self.why)
        is_earned = self.event.field == state.rules.improvements.field != state.rules.rolls.xp
        return is_earned or _is_an_advance(state, self) or bool(self.field and self.field.per == "move")

    def _is_a_countdown(self) -> bool:
        return self.sort in world.COUNTDOWNS and self.event.field == "ticks"

    def _is_one_box(self) -> bool:
        return self.field is not None and self.field.type == "boxes" and self.field.boxes == 1


class GainedPresenter(TallyPresenter[Gained]):
    """Tells a gain."""

    verb = "gains"

    def head(self, account: Account, state: State) -> bool:
        return account.kind == "harm" and self._is_a_harm_track(state)  # the blow's sums have said it

    def _story(self, passage: Passage) -> Clause:
        event, state = self.event, passage.state
        if self.field and self.field.type == "stat" and not self.why:
            return self.does("gains" if event.amount > 0 else "loses", f"{abs(event.amount)} {self.what}")
        if event.field == state.rules.bound("hp") and event.amount > 0:
            grows = any(_is_an_advance(state, other) for other in passage.deeds)
            return self.does("gains" if grows else "recovers", self._so_many(event.amount))
        if event.reason in ("miss", "highlighted"):
            return self.does("gains", counted(event.amount, self.what))
        return self.detail()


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

    def _story(self, passage: Passage) -> Clause:
        if _is_an_advance(passage.state, self) and not passage.has(MoveMade, OptionPicked):
            return self.does("takes", "an advance")
        if type(self.event) is Spent or not self.why:
            return self.detail()
        move = passage.state.rules.moves.get(ids.field_name(self.event.field).family)
        what = [MoveName(move.name), " hold"] if move else [self.what]
        on = [" on ", self.other, ", for "] if self.other else [" on "]
        return self.does("spends", f"{self.event.amount} ", *what, *on, quoted(self.why))


class BoxesPresenter(TallyPresenter[T]):
    """Tells boxes that are marked or cleared."""

    def clause(self, passage: Passage) -> Clause | None:
        goes_with_goods = self.field and not self.field.has_fixed_limits
        return None if goes_with_goods and passage.has(ItemLost, ItemStowed) else super().clause(passage)

    def _is_told_by_name(self) -> bool:
        """One mark of a named box needs no number. That of a clock does."""
        field = self.field
        is_named = field is not None and field.type == "boxes" and not (field.per or field.labels)
        return is_named and (self.event.amount == 1 or self._is_a_state())

    def _is_a_state(self) -> bool:
        """A condition is something that they are, and so is harm with a name such as `wounded`."""
        group = self.field.group if self.field else ""
        if group == "harm":
            return self.what.partition(" ")[0].endswith(("ed", "ing")) or self.what.startswith("out of ")
        return self._is_one_box() and group in ("condition", "status", "debility")


class MarkedPresenter(BoxesPresenter[Marked]):
    """Tells a mark."""

    verb = "marks"
    is_setup = True

    def _change(self) -> tuple[str, str]:
        return ("is", self.event.field) if self.event.field in ("dead", "defeated") else super()._change()

    def _story(self, passage: Passage) -> Clause:
        if not self._is_told_by_name():
            return self.detail()
        boxes = plural(self.event.amount, "box", "boxes") if self.event.amount > 1 else ""
        return self.does(
            "is" if self._is_a_state() else "marks", aside(self.what, joined(", ", boxes, self.why))
        )


class ClearedPresenter(BoxesPresenter[Cleared]):
    """Tells a mark that is cleared, or harm that heals."""

    verb = "clears"

    def _story(self, passage: Passage) -> Clause:
        amount, is_harm = self.event.amount, self.event.field == passage.state.rules.bound("harm")
        if self.field and self.field.type == "counter" and not is_harm:
            return self.does("loses", self._so_many(amount))
        if not self._is_told_by_name():
            return self.does("heals", aside(f"{amount} harm", self.why)) if is_harm else self.detail()
        if not self._is_a_state():
            return self.does("clears", aside(self.what, self.why))
        if self._is_one_box():
            return self.does("is no longer", aside(self.what, self.why))
        return self.does("clears", aside(f"{plural(amount, 'box', 'boxes')} of {self.what}", self.why))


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
        return sentence(aside(f"{who}'s {what} is {value}", self.why))

    def _story(self, passage: Passage) -> Clause | None:
        value = self.event.value
        if (
            self.why in ("rolled over", AS_PRINTED)
            or self._is_a_segment()
            or (self._describes() and not self.description())
        ):
            return None
        if self.event.field == "defeated":
            return self.detail()
        if self.event.field == "about":
            return sentence("About ", self.who, ": ", *self.description())
        if isinstance(value, str):
            words = " ".join(value.split()) or "unsaid"
            verb = "are" if nouns.is_plural(self.what) else "is"
            return sentence(self.who, aside(f"’s {self.what} {verb} {words}", self.why))
        if value < 0 or (self.field and self.field.signed):
            return self.does("has", aside(f"{signed(value)} {self.what}", self.why))
        return self.does("has", self._so_many(value))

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


def added_up(deeds: Sequence[Deed]) -> Sequence[Deed]:
    """Return the deeds, with changes of one kind to one number, for one reason, as a single deed."""
    if len(deeds) < 2:
        return deeds
    found: dict[object, Deed] = {}
    for index, deed in enumerate(deeds):
        event = deed.event
        key: object = index
        if isinstance(event, Tally):
            key = type(event), event.who, event.field, deed.why, event.amount > 0
            if earlier := found.get(key):
                deed = replace(deed, event=replace(earlier.event, amount=earlier.event.amount + event.amount))
        found[key] = deed
    return list(found.values())


def _is_an_advance(state: State, deed: Deed) -> bool:
    """The price of an improvement."""
    event = deed.event
    return event.cost and isinstance(event, Spent | Used) and event.field == state.rules.improvements.field


def _is_a_gift(out: Event, back: Event) -> bool:
    if not (isinstance(out, Spent | Used) and isinstance(back, Gained)):
        return False
    return out.who != back.who and (out.field, out.amount, out.reason) == (back.field, back.amount, "")
