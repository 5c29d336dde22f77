"""The facts of play, in the game's words. The tags and field names are the file format.

An event holds a change, not the value after it, so that it stays true when an earlier entry is undone.
It refers, and does not quote: a name stands only in the event that gives it. Whatever a user typed is
marked as `Words` or as an `Aside`, and secrecy goes by those marks.
"""

from typing import Annotated, ClassVar, get_args

from msgspec import Struct

from ledger.dice.bands import TWO_D6, Scale
from ledger.dice.throws import Throw
from ledger.domain.calendar import Span
from ledger.domain.commands import Aid, InjuryState
from ledger.domain.ids import CharacterId, EntryNumber, FieldId, LineId, NeedId
from ledger.domain.marks import WORDS, Aside, Words
from ledger.rulesets.data import SettingValue, Value
from ledger.rulesets.model import Item, Ruleset, Trait
from ledger.rulesets.move import Move


class Part(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    pass


class Fact(Part, frozen=True, kw_only=True):
    """In a secret entry every event is `secret`, except a `cost`: what happens whatever the dice show."""

    secret: bool = False
    cost: bool = False


class Personal(Fact, frozen=True):
    """A fact about one character: their sheet, or what they did."""

    who: CharacterId


class OfGoal(Fact, frozen=True):
    """A fact about a goal, or about one of its requirements."""

    goal: NeedId


class Term(Part, frozen=True):
    """One modifier of a roll or a blow. Its `reason` is in the rules' words, or else is the sheet's `field`.

    Help has the helper in `by`, and the `entry` in which they gave it; an edge has the entry of its move.
    """

    amount: int
    reason: str
    by: CharacterId = ""
    entry: EntryNumber = 0
    field: FieldId = ""
    secret: bool = False  # version 1 only: now that entry says


class Roll(Part, frozen=True):
    """`bought` is how much of the modifier came from paying to set the total. `shift` moved the band."""

    dice: Throw
    terms: tuple[Term, ...]
    total: int
    band: str
    scale: Scale = TWO_D6
    bought: int = 0
    shift: int = 0

    @property
    def modifier(self) -> int:
        return self.total - self.dice.value


class Offer(Part, frozen=True):
    """One list to pick from. A `reply` is the target's answer; a `lasting` offer never lapses."""

    list: str
    most: int
    least: int
    by: str = ""
    only: tuple[str, ...] = ()
    reply: bool = False
    lasting: bool = False


# The campaign and its story


class CampaignCreated(Fact, frozen=True, tag="campaign-created.v1"):
    title: str
    format: int


class RulesetAdopted(Fact, frozen=True, tag="ruleset-adopted.v1"):
    rules: Ruleset
    source: str = ""


class SettingChanged(Fact, frozen=True, tag="setting-changed.v1"):
    name: str
    value: SettingValue


class MoveWritten(Fact, frozen=True, tag="move-written.v1"):
    """A move of the table's own. It outlasts any ruleset that is adopted later."""

    id: Words
    move: Annotated[Move, WORDS]


class SessionStarted(Fact, frozen=True, tag="session-started.v2"):
    """Its number follows from the sessions that stand before it."""

    date: str
    title: Aside = ""


class SessionEnded(Fact, frozen=True, tag="session-ended.v2"):
    pass


class SceneStarted(Fact, frozen=True, tag="scene-started.v1"):
    title: Aside = ""


class HoldsEnded(Fact, frozen=True, tag="holds-ended.v1"):
    """Everyone lost what they held of these fields, and perhaps the `help` that waited for them."""

    fields: tuple[str, ...]
    help: bool = False


class ChoicesLapsed(Fact, frozen=True, tag="choices-lapsed.v2"):
    """Choices from before the latest session that had no bearing on a sheet were let go."""


class NoteWritten(Fact, frozen=True, tag="note-written.v1"):
    """It is one of the notes `about` a character. A secret one may be shown `to` one PC's player.

    One from another table was said `by` a character, or by a `speaker` who has no sheet.
    """

    text: Words
    about: CharacterId = ""
    to: CharacterId = ""
    by: CharacterId = ""
    speaker: Words = ""


class TimePassed(Fact, frozen=True, tag="time-passed.v1"):
    """In the story, this `span` went by; or it is now that `date`."""

    span: Span = ()
    date: Words = ""


class AttendanceNoted(Personal, frozen=True, tag="attendance-noted.v1"):
    """Until the session ends, this PC's player is away; or they are back."""

    absent: bool


# Characters and their fields


class CharacterAdded(Personal, frozen=True, tag="character-added.v1"):
    kind: str
    name: Words
    playbook: Words = ""


class CharacterRenamed(Personal, frozen=True, tag="character-renamed.v1"):
    name: Words


class PlaybookTaken(Personal, frozen=True, tag="playbook-taken.v1"):
    playbook: Words


class CharacterRetired(Personal, frozen=True, tag="character-retired.v1"):
    pass


class FieldChanged(Personal, frozen=True):
    field: FieldId


class Tally(FieldChanged, frozen=True):
    """It was for the words in `reason`, or for the key or question in `line`."""

    amount: int
    reason: Aside = ""
    line: LineId = ""

    rises: ClassVar[bool] = False
    stops_at_zero: ClassVar[bool] = False

    @property
    def signed(self) -> int:
        return self.amount if self.rises else -self.amount


class Gained(Tally, frozen=True, tag="gained.v1"):
    rises = True


class Spent(Tally, frozen=True, tag="spent.v1"):
    """From a counter, which may fall into debt."""


class Used(Tally, frozen=True, tag="used.v1"):
    """From a hold or a bonus, which stops at zero."""

    stops_at_zero = True


class Marked(Tally, frozen=True, tag="marked.v1"):
    rises = True


class Cleared(Tally, frozen=True, tag="cleared.v1"):
    """Towards zero, and no further."""

    stops_at_zero = True


class FieldSet(FieldChanged, frozen=True, tag="field-set.v1"):
    value: Annotated[Value, WORDS]
    reason: Aside = ""


# The lines of a sheet


class TraitAdded(Personal, frozen=True, tag="trait-added.v2"):
    """A new trait; or the boxes that one now has, with the qualities and questions added to it."""

    id: FieldId
    trait: Annotated[Trait, WORDS]


class FeatureWritten(Personal, frozen=True, tag="feature-written.v2"):
    """A bond, key, learned move, form, ward, curse or spirit. It ends with its `hold`.

    `subject` is the character that it is about, and `entry` the move that left it in force.
    """

    id: LineId
    kind: str
    name: Words = ""
    text: Words = ""
    hold: FieldId = ""
    subject: CharacterId = ""
    entry: EntryNumber = 0


class FeatureAmended(Personal, frozen=True, tag="feature-amended.v1"):
    """Its `kind` or its `text` is replaced, or a `note` is added to the text."""

    id: LineId
    kind: str = ""
    text: Words = ""
    note: Words = ""


class Removed(Personal, frozen=True, tag="removed.v2"):
    """A feature or a trait left the sheet."""

    id: LineId


# Moves


class MoveMade(Personal, frozen=True, tag="move-made.v1"):
    """It was `about` those words, or about the question, trait or form in `line`.

    One that was made `elsewhere` changes nothing, and may be by a `speaker` who has no sheet.
    """

    move: str
    name: str
    roll: Roll | None = None
    outcome: str = ""
    target: CharacterId = ""
    about: Aside = ""
    once: bool = False
    line: LineId = ""
    elsewhere: bool = False
    speaker: Aside = ""


class ChoiceOpened(Personal, frozen=True, tag="choice-opened.v1"):
    entry: EntryNumber
    move: str
    offer: Offer
    target: CharacterId = ""
    goal: NeedId = ""


class Detail(Part, frozen=True):
    """What a pick named: a field, a character or a line of the sheet, and any words of the user's own."""

    field: FieldId = ""
    subject: CharacterId = ""
    line: LineId = ""
    words: Aside = ""


class OptionPicked(Personal, frozen=True, tag="option-picked.v2"):
    entry: EntryNumber
    list: str
    option: str
    text: str
    detail: Detail = Detail()


class ChoiceClosed(Personal, frozen=True, tag="choice-closed.v1"):
    entry: EntryNumber
    list: str


class HelpGiven(Personal, frozen=True, tag="help-given.v1"):
    """For the roll in entry `on`, or else for the next roll that `who` makes."""

    aid: Aid
    on: EntryNumber = 0


class HelpUsed(Personal, frozen=True, tag="help-used.v1"):
    entries: tuple[EntryNumber, ...]


class GainDeferred(Personal, frozen=True, tag="gain-deferred.v1"):
    """To be gained when this entry is revealed."""

    field: FieldId
    amount: int


class DiceRolled(Fact, frozen=True, tag="dice-rolled.v1"):
    expression: str
    dice: Throw
    total: int
    reason: Aside = ""


# Harm


class EdgeGained(Personal, frozen=True, tag="edge-gained.v1"):
    """In blows linked to `entry`, `who` deals more harm (above zero) or takes less (below).

    One that `blunts` makes them deal less instead.
    """

    entry: EntryNumber
    amount: int
    blunts: bool = False

    @property
    def is_dealt(self) -> bool:
        return self.amount > 0 or self.blunts


class BlowStruck(Personal, frozen=True, tag="blow-struck.v2"):
    """Harm on its way to `who`, from the attacker's `item`. One that `waits` is settled by a later entry.

    `allies` struck it with the attacker, as a group.
    """

    entry: EntryNumber
    harm: int
    by: CharacterId = ""
    item: str = ""
    expression: str = ""
    dice: Throw | None = None
    terms: tuple[Term, ...] = ()
    tags: tuple[str, ...] = ()
    pierces: int = 0
    waits: bool = False
    allies: tuple[CharacterId, ...] = ()


class HarmSuffered(Personal, frozen=True, tag="harm-suffered.v1"):
    """What was left of the blow in `entry` after `terms`.

    `tipped`: its last segment rolled Hx over. `overran`: it was more than the clock had room for.
    `by_hand`: there was no blow, and the harm was only marked.
    """

    entry: EntryNumber
    harm: int
    by: CharacterId = ""
    terms: tuple[Term, ...] = ()
    outcome: str = ""
    through: int | None = None
    tipped: bool = False
    overran: bool = False
    by_hand: bool = False


class InjuryNoted(Personal, frozen=True, tag="injury-noted.v1"):
    id: LineId
    text: Words
    box: FieldId
    state: InjuryState
    place: Words = ""


class InjuryChanged(Personal, frozen=True, tag="injury-changed.v1"):
    """Only what is new: its state, its place, or a `note` of how they make do."""

    id: LineId
    state: InjuryState | None = None
    place: Aside = ""
    note: Aside = ""


# Goods


class ItemGained(Personal, frozen=True, tag="item-gained.v1"):
    """`source` is the character on whose sheet the item was described, if it was not described here."""

    id: str
    item: Annotated[Item, WORDS]
    count: int = 1
    source: CharacterId = ""


class ItemLost(Personal, frozen=True, tag="item-lost.v2"):
    id: str
    count: int = 1


class ItemStowed(Personal, frozen=True, tag="item-stowed.v1"):
    """Packed away, where it does nothing for its owner; or put on again."""

    id: str
    stowed: bool


class ItemMarked(Personal, frozen=True, tag="item-marked.v1"):
    """The marks that an item keeps while it gives nobody those boxes."""

    id: str
    marks: tuple[tuple[FieldId, int], ...] = ()


# Goals


class GoalSet(OfGoal, frozen=True, tag="goal-set.v1"):
    who: CharacterId
    title: Words


class NeedsAdded(OfGoal, frozen=True, tag="needs-added.v1"):
    needs: tuple[tuple[NeedId, Words], ...]
    any: bool = False


class NeedMet(OfGoal, frozen=True, tag="need-met.v1"):
    pass


class GoalPursued(OfGoal, frozen=True, tag="goal-pursued.v1"):
    """A roll for this need, which used up the `progress` that was banked."""

    invested: int = 0
    xp: int = 0
    progress: int = 0


class ProgressBanked(OfGoal, frozen=True, tag="progress-banked.v1"):
    amount: int


class GoalDropped(OfGoal, frozen=True, tag="goal-dropped.v1"):
    pass


Event = (
    CampaignCreated | RulesetAdopted | SettingChanged | SessionStarted | SessionEnded | SceneStarted
    | HoldsEnded | ChoicesLapsed | NoteWritten | CharacterAdded | CharacterRenamed | CharacterRetired
    | Gained | Spent | Used | Marked | Cleared | FieldSet | TraitAdded | FeatureWritten | FeatureAmended
    | Removed | MoveMade | ChoiceOpened | OptionPicked | ChoiceClosed | HelpGiven | HelpUsed | GainDeferred
    | DiceRolled | EdgeGained | BlowStruck | HarmSuffered | InjuryNoted | InjuryChanged | ItemGained
    | ItemLost | GoalSet | NeedsAdded | NeedMet | GoalPursued | ProgressBanked | GoalDropped | MoveWritten
    | PlaybookTaken | TimePassed | AttendanceNoted | ItemStowed | ItemMarked
)  # fmt: skip


def kinds(*wanted: type[Fact]) -> frozenset[type[Event]]:
    """The types of event that are any of these, for a test that every entry of a long campaign must pass.

    Asking a set is several times quicker than `isinstance`, which has to go through msgspec's metaclass.
    """
    return frozenset(kind for kind in get_args(Event) if issubclass(kind, wanted))


def whose(event: Event) -> str:
    """The character that an event is about, if any."""
    return getattr(event, "who", "")
