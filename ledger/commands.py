"""What a user can ask for.

A command arrives holding names as they were typed. `decide` returns it resolved, with ids and dice in
their place, and that form is stored. Deciding a resolved command again gives the same command, which is
how the past is corrected. The tags and field names are the file format.
"""

from typing import Any, Literal

from msgspec import Struct

from ledger.dice import Throw
from ledger.rules.model import Item, Ruleset, Trait

InjuryState = Literal["open", "stable", "healed", "compensated"]


class Input(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Aid(Input, frozen=True):
    """Help or hindrance for one roll, given in entry `entry`."""

    by: str
    amount: int
    entry: int
    secret: bool = False


class Picked(Input, frozen=True):
    option: str
    detail: str = ""
    die: Throw | None = None


class New(Input, frozen=True, tag="new.v1"):
    text: str
    rules: Ruleset | None = None  # dropped once decided: the event holds it
    source: str = ""


class Adopt(Input, frozen=True, tag="adopt.v1"):
    rules: Ruleset
    source: str = ""


class ChangeSetting(Input, frozen=True, tag="setting.v1"):
    name: str
    value: str


class StartSession(Input, frozen=True, tag="session-start.v1"):
    date: str
    text: str = ""


class EndSession(Input, frozen=True, tag="session-end.v1"):
    pass


class Scene(Input, frozen=True, tag="scene.v1"):
    text: str = ""


class Note(Input, frozen=True, tag="note.v1"):
    text: str


class Add(Input, frozen=True, tag="add.v1"):
    kind: str
    text: str
    values: tuple[tuple[str, str], ...] = ()
    playbook: str = ""


class Rename(Input, frozen=True, tag="rename.v1"):
    who: str
    text: str


class Retire(Input, frozen=True, tag="retire.v1"):
    who: str


class Change(Input, frozen=True, tag="change.v1"):
    verb: Literal["mark", "clear", "gain", "spend"]
    who: str
    field: str
    amount: int | None = None
    text: str = ""


class Set(Input, frozen=True, tag="set.v1"):
    who: str
    field: str
    value: str


class Give(Input, frozen=True, tag="give.v1"):
    who: str
    target: str
    field: str
    amount: int


class MakeMove(Input, frozen=True, tag="move.v1"):
    who: str
    move: str
    dice: Throw | None = None
    ifs: tuple[str, ...] = ()
    mod: int = 0
    uses: tuple[str, ...] = ()
    picks: tuple[Picked, ...] = ()
    target: str = ""
    on: int = 0
    field: str = ""
    amount: int = 0
    currency: str = ""
    goal: str = ""
    item: str = ""
    text: str = ""
    aid: tuple[Aid, ...] = ()


class Pick(Input, frozen=True, tag="pick.v1"):
    picks: tuple[Picked, ...]
    on: int = 0
    dice: Throw | None = None


class RollDice(Input, frozen=True, tag="dice.v1"):
    expression: str
    dice: Throw | None = None
    text: str = ""


class Hit(Input, frozen=True, tag="hit.v1"):
    who: str
    target: str
    item: str = ""
    dice: Throw | None = None
    tags: tuple[str, ...] = ()
    mod: int = 0
    soaks: tuple[str, ...] = ()
    on: int = 0


class Harm(Input, frozen=True, tag="harm.v1"):
    who: str
    value: str = ""
    dice: Throw | None = None
    by: str = ""
    ap: bool = False
    soaks: tuple[str, ...] = ()
    marks: tuple[str, ...] = ()
    text: str = ""
    place: str = ""
    on: int = 0


class Heal(Input, frozen=True, tag="heal.v1"):
    who: str
    amount: int
    by: str = ""


class NoteInjury(Input, frozen=True, tag="injury.v1"):
    who: str
    text: str
    place: str = ""
    state: InjuryState | None = None


class AddTrait(Input, frozen=True, tag="trait.v1"):
    who: str
    trait: Trait


class Learn(Input, frozen=True, tag="learn.v1"):
    who: str
    move: str
    form: str = ""


class AddBond(Input, frozen=True, tag="bond.v1"):
    who: str
    subject: str
    text: str


class AddKey(Input, frozen=True, tag="key.v1"):
    who: str
    name: str
    text: str = ""


class Remove(Input, frozen=True, tag="remove.v1"):
    who: str
    name: str


class GetItem(Input, frozen=True, tag="item-get.v1"):
    """`custom` holds what was given by hand: a whole new item, or changes to one of the ruleset's."""

    who: str
    item: str
    buy: bool = False
    amount: int = 1
    custom: Item | None = None
    cost: int | None = None


class DropItem(Input, frozen=True, tag="item-drop.v1"):
    who: str
    item: str
    amount: int = 1
    target: str = ""


class Restock(Input, frozen=True, tag="item-restock.v1"):
    who: str


class AddGoal(Input, frozen=True, tag="goal-add.v1"):
    who: str
    text: str
    needs: tuple[str, ...]
    any: bool = False


class AddNeeds(Input, frozen=True, tag="goal-need.v1"):
    goal: str
    needs: tuple[str, ...]
    any: bool = False


class MeetNeed(Input, frozen=True, tag="goal-done.v1"):
    goal: str


class DropGoal(Input, frozen=True, tag="goal-drop.v1"):
    goal: str


class Reveal(Input, frozen=True, tag="reveal.v1"):
    on: int


class Undo(Input, frozen=True, tag="undo.v1"):
    on: int = 0
    why: str = ""


class Redo(Input, frozen=True, tag="redo.v1"):
    on: int = 0


class Fix(Input, frozen=True, tag="fix.v1"):
    """`changes` maps fields of the target's command to their new values."""

    on: int
    changes: dict[str, Any]
    why: str = ""


Play = (
    New | Adopt | ChangeSetting | StartSession | EndSession | Scene | Note | Add | Rename | Retire | Change
    | Set | Give | MakeMove | Pick | RollDice | Hit | Harm | Heal | NoteInjury | AddTrait | Learn | AddBond
    | AddKey | Remove | GetItem | DropItem | Restock | AddGoal | AddNeeds | MeetNeed | DropGoal | Reveal
)  # fmt: skip
Command = Play | Undo | Redo | Fix


def cites(command: Command) -> int:
    """The number of the entry that a command points at, or 0."""
    return getattr(command, "on", 0)
