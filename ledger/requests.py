"""What a user can ask for, as they typed it. docs/python.md says which of these are public.

A request holds nothing that only the ledger may say, such as the help that a roll has had, or who threw
its dice. Each names the command that it becomes, and a part with another name there says so.
"""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from msgspec import Struct
from msgspec import field as part

from ledger.domain import commands as c
from ledger.domain.commands import InjuryState, Verb
from ledger.rulesets.model import Ruleset

EntryName = int | str
"""An entry's number, or `last`."""


class Request(Struct, frozen=True):
    command: ClassVar[type[c.Command]]


class New(Request, frozen=True):
    command = c.New
    title: str = part(name="text")
    rules: Ruleset
    source: str = ""


class Adopt(Request, frozen=True):
    command = c.Adopt
    rules: Ruleset
    source: str = ""


class Setting(Request, frozen=True):
    command = c.ChangeSetting
    name: str
    value: str


class WriteMove(Request, frozen=True):
    command = c.WriteMove
    name: str = part(name="text")
    stat: str = ""
    when: str = ""
    strong: str = ""
    weak: str = ""
    miss: str = ""
    options: Sequence[str] = ()
    counts: str = ""
    who: str = ""


class StartSession(Request, frozen=True):
    command = c.StartSession
    title: str = part(default="", name="text")
    date: str | None = None
    absent: Sequence[str] = ()


class Attend(Request, frozen=True):
    command = c.Attend

    who: str
    absent: bool = False


class Time(Request, frozen=True):
    """How long goes by, or the story's date."""

    command = c.PassTime

    text: str


class Several(Request, frozen=True):
    """Several requests about characters and their sheets, as one entry."""

    command = c.Several

    steps: Sequence[Request]


class EndSession(Request, frozen=True):
    command = c.EndSession


class Scene(Request, frozen=True):
    command = c.Scene
    title: str = part(default="", name="text")


class Note(Request, frozen=True):
    command = c.Note
    text: str
    about: str = ""
    to: str = ""


class Add(Request, frozen=True):
    command = c.Add
    kind: str
    name: str = part(name="text")
    values: Mapping[str, int | str] | None = None
    playbook: str = ""
    owner: str = ""
    copies: int | None = None


class Playbook(Request, frozen=True):
    command = c.TakePlaybook
    who: str
    playbook: str


class Own(Request, frozen=True):
    command = c.Own
    who: str
    target: str


class Improve(Request, frozen=True):
    command = c.Improve
    who: str
    what: str = ""
    reason: str = part(default="", name="text")


class Highlight(Request, frozen=True):
    command = c.Highlight
    who: str
    stats: Sequence[str]


class Rename(Request, frozen=True):
    command = c.Rename
    who: str
    name: str = part(name="text")


class Retire(Request, frozen=True):
    command = c.Retire
    who: str


class Change(Request, frozen=True):
    command = c.Change
    verb: Verb
    who: str
    field: str
    amount: int | None = None
    reason: str = part(default="", name="text")


class Set(Request, frozen=True):
    command = c.Set
    who: str
    field: str
    value: int | str


class Give(Request, frozen=True):
    command = c.Give
    who: str
    target: str
    field: str
    amount: int = 1


class Move(Request, frozen=True):
    """`currency` is what the user took the stake to be, if they said."""

    command = c.MakeMove
    who: str
    move: str = ""
    dice: str | None = None
    ifs: Sequence[str] = ()
    mod: int = 0
    uses: Sequence[str] = ()
    picks: Sequence[str] = ()
    target: str = ""
    on: EntryName | None = None
    mark: str = part(default="", name="field")
    stake: int = part(default=0, name="amount")
    currency: str = ""
    goal: str = ""
    item: str = ""
    about: str = part(default="", name="text")
    stat: str = ""
    number: int | None = None
    advantage: bool = False
    disadvantage: bool = False
    rolled: Sequence[str] = ()


class Pick(Request, frozen=True):
    command = c.Pick
    picks: Sequence[str]
    on: EntryName | None = None
    dice: str | None = None


class Dice(Request, frozen=True):
    command = c.RollDice
    expression: str
    dice: str | None = None
    reason: str = part(default="", name="text")


class Hit(Request, frozen=True):
    command = c.Hit
    who: str
    target: str
    weapon: str = part(default="", name="item")
    dice: str | None = None
    tags: Sequence[str] = ()
    mod: int = 0
    soaks: Sequence[str] = ()
    on: EntryName | None = None
    allies: Sequence[str] = ()


class Harm(Request, frozen=True):
    """With no amount, it settles the blow that waits."""

    command = c.Harm
    who: str
    amount: int | str = part(default="", name="value")
    dice: str | None = None
    by: str = ""
    ap: bool = False
    soaks: Sequence[str] = ()
    marks: Sequence[str] = ()
    injury: str = part(default="", name="text")
    place: str = ""
    on: EntryName | None = None


class Heal(Request, frozen=True):
    command = c.Heal
    who: str
    amount: int = 1
    by: str = ""


class Injury(Request, frozen=True):
    command = c.NoteInjury
    who: str
    text: str
    place: str = ""
    state: InjuryState | None = None


class Trait(Request, frozen=True):
    """With no boxes, a trait keeps as many as it had."""

    command = c.AddTrait
    who: str
    name: str = part(name="trait.name")
    boxes: int = part(default=0, name="trait.boxes")
    qualities: Sequence[str] = part(default=(), name="trait.qualities")
    questions: Sequence[str] = part(default=(), name="trait.questions")


class Learn(Request, frozen=True):
    command = c.Learn
    who: str
    move: str
    form: str = ""
    stat: str = ""


class Bond(Request, frozen=True):
    command = c.AddBond
    who: str
    subject: str
    text: str


class Key(Request, frozen=True):
    command = c.AddKey
    who: str
    name: str
    text: str = ""


class Remove(Request, frozen=True):
    command = c.Remove
    who: str
    name: str


class GetItem(Request, frozen=True):
    command = c.GetItem
    who: str
    item: str
    amount: int = 1
    buy: bool = False
    cost: int | None = None
    load: int | None = part(default=None, name="custom.load")
    tags: Sequence[str] | None = part(default=None, name="custom.tags")
    armor: int | None = part(default=None, name="custom.armor")
    gear: int | None = part(default=None, name="custom.gear")
    pack: int | None = part(default=None, name="custom.pack")


class DropItem(Request, frozen=True):
    command = c.DropItem
    who: str
    item: str
    amount: int = 1
    to: str = part(default="", name="target")
    sell: bool = False
    cost: int | None = None


class StowItem(Request, frozen=True):
    command = c.StowItem

    who: str
    item: str
    wear: bool = False


class Restock(Request, frozen=True):
    command = c.Restock
    who: str


class AddGoal(Request, frozen=True):
    command = c.AddGoal
    who: str
    title: str = part(name="text")
    needs: Sequence[str]
    any_one: bool = part(default=False, name="any")


class AddNeeds(Request, frozen=True):
    command = c.AddNeeds
    goal: str
    needs: Sequence[str]
    any_one: bool = part(default=False, name="any")


class MeetNeed(Request, frozen=True):
    command = c.MeetNeed
    goal: str


class DropGoal(Request, frozen=True):
    command = c.DropGoal
    goal: str


class Reveal(Request, frozen=True):
    """`entry` may also be a character's name. That reveals the name alone, or `all` that is said of them."""

    command = c.Reveal
    entry: EntryName = part(name="on")
    all: bool = False


class Hide(Request, frozen=True):
    command = c.Hide
    entry: EntryName = part(name="on")


class Undo(Request, frozen=True):
    command = c.Undo
    entry: EntryName | None = part(default=None, name="on")
    why: str = ""


class Redo(Request, frozen=True):
    command = c.Redo


class Fix(Request, frozen=True):
    """`changes` has new values for parts of the request that made the entry."""

    command = c.Fix
    entry: EntryName = part(name="on")
    changes: Mapping[str, Any]
    why: str = ""


def kind_of(command: c.Command) -> type[Request] | None:
    """The kind of request that such a command comes from. A merge comes from none."""
    return next((kind for kind in Request.__subclasses__() if isinstance(command, kind.command)), None)
