"""What a move leaves in the log: its roll, the choices that it opens and closes, and help."""

from itertools import islice
from typing import Annotated

from msgspec.structs import replace

from ledger.dice.bands import TWO_D6, Scale
from ledger.dice.throws import Throw
from ledger.domain import limits
from ledger.domain.events import Event, Personal, SheetChanged, changes_nothing, whole
from ledger.domain.ids import CharacterId, EntryNumber, FieldId, LineId, NeedId
from ledger.domain.marks import KEYWORD, Aside, Keyword
from ledger.domain.parts import Aid, Detail, Offer, Part, Term
from ledger.domain.sight import Sight
from ledger.domain.state import Character, Choice, State, Taken


class Roll(Part, frozen=True):
    """A move's dice and sums. `bought` is what came from paying to set the total; `shift` moved the band."""

    dice: Throw
    terms: tuple[Term, ...]
    total: int
    band: Keyword
    scale: Annotated[Scale, KEYWORD] = TWO_D6
    bought: int = 0
    shift: int = 0

    @property
    def modifier(self) -> int:
        """Return all that was added to the dice."""
        return self.total - self.dice.value


class MoveMade(Personal, frozen=True, tag="move-made.v1"):
    """A move was made, `about` those words, or about the question, trait or form in `line`.

    One that was made `elsewhere` changes nothing, and may be by a `speaker` who has no sheet.
    One `for_the_table` has only shared picks, and doesn't count as the `once` that it is made in a session.
    """

    move: Keyword
    name: Keyword
    roll: Roll | None = None
    outcome: Keyword = ""
    target: CharacterId = ""
    about: Aside = ""
    once: bool = False
    line: LineId = ""
    elsewhere: bool = False
    speaker: Aside = ""
    spells: tuple[Keyword, ...] = ()
    for_the_table: bool = False

    def evolve(self, state: State, number: int) -> None:
        if self.elsewhere:
            return
        if self.roll:
            state.has_rolled = True
            state.count_reviews_as_late()
        if self.once and not self.for_the_table:
            state.reviewed += (self.who,)
        if self.move not in (made := state.rolled.get(self.who, ())):
            state.rolled[self.who] = (*made, self.move)
        if state.rules.is_bare(self.move):
            if (sheet := state.characters.get(self.who)) and self.move not in sheet.since_harm:
                state.characters[self.who] = replace(sheet, since_harm=(*sheet.since_harm, self.move))
        elif state.unspent and self.roll:
            state.unspent = tuple(edge for edge in state.unspent if edge.who != self.who)

    def thrown(self) -> tuple[Throw, str] | None:
        return (self.roll.dice, self.roll.scale.dice) if self.roll else None

    def as_seen(self, sight: Sight) -> Event | None:
        seen = self
        if self.line and not sight.knows(self.who, self.line):
            seen = replace(seen, line="")
        if not sight.may_quote(self.move):
            seen = replace(seen, move="")
        if not sight.may_quote(self.name):
            seen = replace(seen, name="A move")
        if not sight.may_quote(self.outcome):
            seen = replace(seen, outcome="")
        if self.roll and self.roll.terms:
            seen = replace(seen, roll=replace(self.roll, terms=sight.terms(self.who, self.roll.terms)))
        return seen


class ChoiceOpened(Personal, frozen=True, tag="choice-opened.v1"):
    """The move in `entry` left a list to pick from."""

    entry: EntryNumber
    move: Keyword
    offer: Offer
    target: CharacterId = ""
    goal: NeedId = ""

    def evolve(self, state: State, number: int) -> None:
        if choice := state.choices.get(self.entry):
            state.choices[self.entry] = replace(choice, offers=(*choice.offers, self.offer))
        elif self.who in state.characters:
            state.choices[self.entry] = Choice(
                self.entry,
                self.who,
                self.move,
                (self.offer,),
                target=self.target,
                goal=self.goal,
                sessions=len(state.sessions),
                secret=self.secret,
            )
        if len(state.choices) > limits.OPEN_CHOICES:
            overtaken = next(islice(reversed(state.choices.values()), limits.OPEN_CHOICES, None))
            if not overtaken.lasting:
                del state.choices[overtaken.entry]

    def as_seen(self, sight: Sight) -> Event | None:
        return self if sight.may_quote(self.move) else None


class OptionPicked(Personal, frozen=True, tag="option-picked.v2"):
    """An option was picked from a list that the move in `entry` offered."""

    entry: EntryNumber
    list: Keyword
    option: Keyword
    text: Keyword
    detail: Detail = Detail()
    shared: bool = False

    def evolve(self, state: State, number: int) -> None:
        if self.shared:
            state.credited += ((self.who, self.option),)
        if before := state.choices.get(self.entry):
            choice = replace(before, taken=(*before.taken, self.kept_as(Taken)))
            _leave_open(state, choice, [offer for offer in choice.offers if choice.count(offer) < offer.most])

    def as_seen(self, sight: Sight) -> Event | None:
        detail = self.detail
        if detail.line and not sight.knows(self.who, detail.line):
            detail = replace(detail, line="")
        if detail.field and not sight.knows_field(self.who, detail.field):
            detail = replace(detail, field="")
        if detail.others:
            detail = replace(detail, others=tuple(f for f in detail.others if sight.knows_field(self.who, f)))
        seen = self if sight.may_quote(self.text) else replace(self, option="", text="an option")
        return replace(seen, detail=detail)


class ChoiceClosed(Personal, frozen=True, tag="choice-closed.v1"):
    """Nothing more will be picked from this list."""

    entry: EntryNumber
    list: Keyword

    as_seen = whole

    def evolve(self, state: State, number: int) -> None:
        if choice := state.choices.get(self.entry):
            _leave_open(state, choice, [offer for offer in choice.offers if offer.list != self.list])


def _leave_open(state: State, choice: Choice, offers: list[Offer]) -> None:
    if offers:
        state.choices[choice.entry] = replace(choice, offers=tuple(offers))
    else:
        del state.choices[choice.entry]


class HelpGiven(SheetChanged, frozen=True, tag="help-given.v1"):
    """`who` was helped or hindered, for the roll in entry `on`, or else for their next."""

    aid: Aid
    on: EntryNumber = 0

    as_seen = whole

    def change(self, state: State, sheet: Character) -> Character:
        return sheet if self.on else replace(sheet, aid=(*sheet.aid, self.aid))


class HelpUsed(SheetChanged, frozen=True, tag="help-used.v1"):
    """A roll used up the help that these entries gave."""

    entries: tuple[EntryNumber, ...]

    can_be_a_cost = True
    as_seen = whole

    def change(self, state: State, sheet: Character) -> Character:
        return replace(sheet, aid=tuple(aid for aid in sheet.aid if aid.entry not in self.entries))


class GainDeferred(Personal, frozen=True, tag="gain-deferred.v1"):
    """This much is to be gained when the entry is revealed."""

    field: FieldId
    amount: int

    evolve = changes_nothing
    as_seen = whole
