"""The facts of play, in the game's words. The tags and field names are the file format.

An event holds a change, not the value after it, so that it stays true when an earlier entry is undone.
`who` is always the character whose sheet or action it is: the secrecy filter relies on that.
"""

from msgspec import Struct

from ledger.commands import Aid, InjuryState
from ledger.dice import Throw
from ledger.rules.model import Item, Ruleset, SettingValue, Trait, Value


class Part(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    pass


class Fact(Part, frozen=True, kw_only=True):
    secret: bool = False


class Term(Part, frozen=True):
    """One modifier of a roll or a blow, with its reason. `by` is a helper."""

    amount: int
    reason: str
    by: str = ""
    secret: bool = False


class Roll(Part, frozen=True):
    dice: Throw
    terms: tuple[Term, ...]
    total: int
    band: str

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


class SessionStarted(Fact, frozen=True, tag="session-started.v1"):
    number: int
    date: str
    title: str = ""


class SessionEnded(Fact, frozen=True, tag="session-ended.v1"):
    number: int


class SceneStarted(Fact, frozen=True, tag="scene-started.v1"):
    title: str = ""


class HoldsEnded(Fact, frozen=True, tag="holds-ended.v1"):
    """Everyone lost what they held of these fields."""

    fields: tuple[str, ...]


class ChoicesLapsed(Fact, frozen=True, tag="choices-lapsed.v1"):
    """Choices from before this entry that had no bearing on a sheet were let go."""

    before: int


class NoteWritten(Fact, frozen=True, tag="note-written.v1"):
    text: str


# Characters and their fields


class CharacterAdded(Fact, frozen=True, tag="character-added.v1"):
    who: str
    kind: str
    name: str
    playbook: str = ""


class CharacterRenamed(Fact, frozen=True, tag="character-renamed.v1"):
    who: str
    name: str


class CharacterRetired(Fact, frozen=True, tag="character-retired.v1"):
    who: str


class Tally(Fact, frozen=True):
    who: str
    field: str
    amount: int
    reason: str = ""


class Gained(Tally, frozen=True, tag="gained.v1"):
    pass


class Spent(Tally, frozen=True, tag="spent.v1"):
    """From a counter, which may fall into debt."""


class Used(Tally, frozen=True, tag="used.v1"):
    """From a hold or a bonus, which stops at zero."""


class Marked(Tally, frozen=True, tag="marked.v1"):
    pass


class Cleared(Tally, frozen=True, tag="cleared.v1"):
    """Towards zero, and no further."""


class FieldSet(Fact, frozen=True, tag="field-set.v1"):
    who: str
    field: str
    value: Value
    reason: str = ""


class TraitAdded(Fact, frozen=True, tag="trait-added.v1"):
    who: str
    id: str
    trait: Trait


class FeatureWritten(Fact, frozen=True, tag="feature-written.v1"):
    """A line on a sheet: a bond, key, learned move, form, ward, curse or spirit. It ends with its `hold`."""

    who: str
    id: str
    kind: str
    name: str
    text: str = ""
    hold: str = ""


class Removed(Fact, frozen=True, tag="removed.v1"):
    """A feature or a trait left the sheet."""

    who: str
    id: str
    name: str


# Moves


class MoveMade(Fact, frozen=True, tag="move-made.v1"):
    who: str
    move: str
    name: str
    roll: Roll | None = None
    outcome: str = ""
    target: str = ""
    about: str = ""
    once: bool = False


class ChoiceOpened(Fact, frozen=True, tag="choice-opened.v1"):
    who: str
    entry: int
    move: str
    offer: Offer
    target: str = ""
    goal: str = ""


class OptionPicked(Fact, frozen=True, tag="option-picked.v1"):
    who: str
    entry: int
    list: str
    option: str
    text: str
    detail: str = ""


class ChoiceClosed(Fact, frozen=True, tag="choice-closed.v1"):
    who: str
    entry: int
    list: str


class HelpGiven(Fact, frozen=True, tag="help-given.v1"):
    """For the roll in entry `on`, or else for the next roll that `who` makes."""

    who: str
    aid: Aid
    on: int = 0


class HelpUsed(Fact, frozen=True, tag="help-used.v1"):
    who: str
    entries: tuple[int, ...]


class GainDeferred(Fact, frozen=True, tag="gain-deferred.v1"):
    """To be gained when this entry is revealed."""

    who: str
    field: str
    amount: int


class DiceRolled(Fact, frozen=True, tag="dice-rolled.v1"):
    expression: str
    dice: Throw
    total: int
    reason: str = ""


# Harm


class EdgeGained(Fact, frozen=True, tag="edge-gained.v1"):
    """In blows linked to `entry`, `who` deals more harm (above zero) or takes less (below)."""

    who: str
    entry: int
    amount: int


class BlowStruck(Fact, frozen=True, tag="blow-struck.v1"):
    """Harm on its way to `who`. One that `waits` is settled by a later entry."""

    who: str
    entry: int
    harm: int
    by: str = ""
    weapon: str = ""
    expression: str = ""
    dice: Throw | None = None
    terms: tuple[Term, ...] = ()
    tags: tuple[str, ...] = ()
    pierces: int = 0
    waits: bool = False


class HarmSuffered(Fact, frozen=True, tag="harm-suffered.v1"):
    """What was left of the blow in `entry` after `terms`. `tipped`: its last segment rolled Hx over."""

    who: str
    entry: int
    harm: int
    by: str = ""
    terms: tuple[Term, ...] = ()
    outcome: str = ""
    through: int | None = None
    tipped: bool = False


class InjuryNoted(Fact, frozen=True, tag="injury-noted.v1"):
    """A new injury, or the new state of the one with this id."""

    who: str
    id: str
    text: str
    box: str
    state: InjuryState
    place: str = ""


# Goods


class ItemGained(Fact, frozen=True, tag="item-gained.v1"):
    who: str
    id: str
    item: Item
    count: int = 1


class ItemLost(Fact, frozen=True, tag="item-lost.v1"):
    who: str
    id: str
    name: str
    count: int = 1


# Goals. A need's id is its parent's, a slash, and a part that never changes.


class GoalSet(Fact, frozen=True, tag="goal-set.v1"):
    who: str
    goal: str
    title: str


class NeedsAdded(Fact, frozen=True, tag="needs-added.v1"):
    goal: str
    needs: tuple[tuple[str, str], ...]
    any: bool = False


class NeedMet(Fact, frozen=True, tag="need-met.v1"):
    goal: str


class GoalPursued(Fact, frozen=True, tag="goal-pursued.v1"):
    """A roll for this need, which used up the `progress` that was banked."""

    goal: str
    invested: int = 0
    xp: int = 0
    progress: int = 0


class ProgressBanked(Fact, frozen=True, tag="progress-banked.v1"):
    goal: str
    amount: int


class GoalDropped(Fact, frozen=True, tag="goal-dropped.v1"):
    goal: str


Event = (
    CampaignCreated | RulesetAdopted | SettingChanged | SessionStarted | SessionEnded | SceneStarted
    | HoldsEnded | ChoicesLapsed | NoteWritten | CharacterAdded | CharacterRenamed | CharacterRetired
    | Gained | Spent | Used | Marked | Cleared | FieldSet | TraitAdded | FeatureWritten | Removed | MoveMade
    | ChoiceOpened | OptionPicked | ChoiceClosed | HelpGiven | HelpUsed | GainDeferred | DiceRolled
    | EdgeGained | BlowStruck | HarmSuffered | InjuryNoted | ItemGained | ItemLost | GoalSet | NeedsAdded
    | NeedMet | GoalPursued | ProgressBanked | GoalDropped
)  # fmt: skip
