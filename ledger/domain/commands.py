"""What was asked for, as it is stored: with ids and dice in place of what was typed.

`resolve` makes a command from a request, and `decide` settles the words that are left in it. Deciding a
stored command again gives the same command, which is how the past is corrected. The tags and field names
are the file format.
"""

from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from ledger.dice.throws import Throw
from ledger.domain.ids import CharacterId, EntryNumber, FieldId, IdOrWords, LineId, NeedId
from ledger.rulesets.model import Item, Ruleset, Trait

InjuryState = Literal["open", "stable", "healed", "compensated"]
Verb = Literal["mark", "clear", "gain", "spend"]


class Input(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Citing(Input, frozen=True, kw_only=True):
    """A command that can point at an earlier entry."""

    on: EntryNumber = 0


class Aid(Input, frozen=True):
    """Help or hindrance for one roll, given in entry `entry`."""

    by: CharacterId
    amount: int
    entry: EntryNumber
    secret: bool = False  # version 1 only: now the entry itself says


class Picked(Input, frozen=True):
    option: str
    detail: IdOrWords = ""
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


class WriteMove(Input, frozen=True, tag="write-move.v1"):
    """`counts` are how many of the `options` are picked on a strong hit, a weak hit and a miss."""

    text: str
    stat: str = ""
    when: str = ""
    strong: str = ""
    weak: str = ""
    miss: str = ""
    options: tuple[str, ...] = ()
    counts: str = ""
    who: CharacterId = ""


class StartSession(Input, frozen=True, tag="session-start.v1"):
    date: str
    text: str = ""
    absent: tuple[CharacterId, ...] = ()


class Attend(Input, frozen=True, tag="attend.v1"):
    who: CharacterId
    absent: bool = False


class PassTime(Input, frozen=True, tag="time.v1"):
    text: str


class EndSession(Input, frozen=True, tag="session-end.v1"):
    pass


class Scene(Input, frozen=True, tag="scene.v1"):
    text: str = ""


class Note(Input, frozen=True, tag="note.v1"):
    text: str
    about: CharacterId = ""
    to: CharacterId = ""


class Add(Input, frozen=True, tag="add.v1"):
    """Any `copies` are numbered from `first`."""

    kind: str
    text: str
    values: tuple[tuple[FieldId, str], ...] = ()
    playbook: str = ""
    owner: CharacterId = ""
    copies: int | None = None
    first: int = 0


class TakePlaybook(Input, frozen=True, tag="playbook.v1"):
    who: CharacterId
    playbook: str


class Own(Input, frozen=True, tag="own.v1"):
    who: CharacterId
    target: CharacterId


class Improve(Input, frozen=True, tag="improve.v1"):
    """`what` is a field or a move, and `text` is written on the sheet."""

    who: CharacterId
    what: FieldId = ""
    text: str = ""


class Highlight(Input, frozen=True, tag="highlight.v1"):
    who: CharacterId
    stats: tuple[str, ...]


class Rename(Input, frozen=True, tag="rename.v1"):
    who: CharacterId
    text: str


class Retire(Input, frozen=True, tag="retire.v1"):
    who: CharacterId


class Change(Input, frozen=True, tag="change.v1"):
    """The reason is `text`, or the key or question in `line`."""

    verb: Verb
    who: CharacterId
    field: FieldId
    amount: int | None = None
    text: str = ""
    line: LineId = ""


class Set(Input, frozen=True, tag="set.v1"):
    who: CharacterId
    field: FieldId
    value: str


class Give(Input, frozen=True, tag="give.v1"):
    who: CharacterId
    target: CharacterId
    field: FieldId
    amount: int


class MakeMove(Citing, frozen=True, tag="move.v1"):
    """It is about `text`, or the question or form in `line`. `aid` is the help that came after the roll.

    `covert` is for a move that is always rolled in secret: even the making of it is hidden. `rolled` has the
    dice of its own effects, in order. With no `move`, it is a bare roll of `stat`.
    """

    who: CharacterId
    move: str
    dice: Throw | None = None
    ifs: tuple[str, ...] = ()
    mod: int = 0
    uses: tuple[FieldId, ...] = ()
    picks: tuple[Picked, ...] = ()
    target: CharacterId = ""
    field: IdOrWords = ""
    amount: int = 0
    currency: str = ""
    goal: NeedId = ""
    item: str = ""
    text: str = ""
    line: LineId = ""
    aid: tuple[Aid, ...] = ()
    covert: bool = False
    stat: FieldId = ""
    number: int | None = None
    advantage: bool = False
    disadvantage: bool = False
    rolled: tuple[Throw, ...] = ()


class Pick(Citing, frozen=True, tag="pick.v1"):
    picks: tuple[Picked, ...]
    dice: Throw | None = None


class RollDice(Input, frozen=True, tag="dice.v1"):
    expression: str
    dice: Throw | None = None
    text: str = ""


class Hit(Citing, frozen=True, tag="hit.v1"):
    """The `fellows` strike it too, and it also falls on the `others`. `allies` may be of either side."""

    who: CharacterId
    target: CharacterId
    item: str = ""
    dice: Throw | None = None
    tags: tuple[str, ...] = ()
    mod: int = 0
    soaks: tuple[str, ...] = ()
    others: tuple[CharacterId, ...] = ()
    allies: tuple[CharacterId, ...] = ()
    fellows: tuple[CharacterId, ...] = ()


class Harm(Citing, frozen=True, tag="harm.v1"):
    who: CharacterId
    value: str = ""
    dice: Throw | None = None
    by: CharacterId = ""
    ap: bool = False
    soaks: tuple[str, ...] = ()
    marks: tuple[str, ...] = ()
    text: str = ""
    place: str = ""


class Heal(Input, frozen=True, tag="heal.v1"):
    who: CharacterId
    amount: int
    by: CharacterId = ""


class NoteInjury(Input, frozen=True, tag="injury.v1"):
    who: CharacterId
    text: IdOrWords
    place: str = ""
    state: InjuryState | None = None


class AddTrait(Input, frozen=True, tag="trait.v1"):
    who: CharacterId
    trait: Trait


class Learn(Input, frozen=True, tag="learn.v1"):
    who: CharacterId
    move: str
    form: str = ""
    stat: str = ""


class AddBond(Input, frozen=True, tag="bond.v1"):
    """A subject that is `in_words` stays so, though someone whom its writer doesn't know has that name."""

    who: CharacterId
    subject: IdOrWords
    text: str
    in_words: bool = False


class AddKey(Input, frozen=True, tag="key.v1"):
    who: CharacterId
    name: str
    text: str = ""


class Remove(Input, frozen=True, tag="remove.v1"):
    who: CharacterId
    name: LineId


class GetItem(Input, frozen=True, tag="item-get.v1"):
    """`custom` holds what was given by hand: a whole new item, or changes to one of the ruleset's."""

    who: CharacterId
    item: str
    buy: bool = False
    amount: int = 1
    custom: Item | None = None
    cost: int | None = None


class DropItem(Input, frozen=True, tag="item-drop.v1"):
    """The `item` may be `all`. One that they `sell` fetches `cost`, or else its own."""

    who: CharacterId
    item: str
    amount: int = 1
    target: CharacterId = ""
    sell: bool = False
    cost: int | None = None


class StowItem(Input, frozen=True, tag="item-stow.v1"):
    who: CharacterId
    item: str
    wear: bool = False


class Restock(Input, frozen=True, tag="item-restock.v1"):
    who: CharacterId


class AddGoal(Input, frozen=True, tag="goal-add.v1"):
    """`slots` number the needs' ids, once a fix has made them other than 1, 2, 3."""

    who: CharacterId
    text: str
    needs: tuple[str, ...]
    any: bool = False
    slots: tuple[int, ...] = ()


class AddNeeds(Input, frozen=True, tag="goal-need.v1"):
    goal: NeedId
    needs: tuple[str, ...]
    any: bool = False
    slots: tuple[int, ...] = ()


class MeetNeed(Input, frozen=True, tag="goal-done.v1"):
    goal: NeedId


class DropGoal(Input, frozen=True, tag="goal-drop.v1"):
    goal: NeedId


class Reveal(Citing, frozen=True, tag="reveal.v1"):
    """It reveals the `others` too; or if any are `named`, only the names that they give to those.

    `again`: an earlier reveal of it still stands, so what waited for that has been gained.
    """

    again: bool = False
    others: tuple[EntryNumber, ...] = ()
    named: tuple[CharacterId, ...] = ()


class Hide(Citing, frozen=True, tag="hide.v1"):
    pass


class Undo(Citing, frozen=True, tag="undo.v1"):
    why: str = ""


class Redo(Citing, frozen=True, tag="redo.v1"):
    pass


class Fix(Citing, frozen=True, tag="fix.v1"):
    """`changes` maps fields of the target's command to their new values."""

    changes: dict[str, Any]
    why: str = ""


class Transcribe(Input, frozen=True, tag="transcribe.v1"):
    """Words from another table; or a roll, and what it was for. A `speaker` is someone with no sheet.

    There is a `formula` only where the total is not simply the dice plus a number.
    """

    text: str
    who: CharacterId = ""
    speaker: str = ""
    title: str = ""
    stat: str = ""
    expression: str = ""
    dice: Throw | None = None
    total: int = 0
    formula: str = ""


class Merge(Input, frozen=True, tag="merge.v1"):
    """Closes a merge from the file `source`. It `brought` these entries of this campaign.

    `absorbed` has the origin of each entry there that did nothing new, with the entry here that had done it.
    """

    source: str
    brought: tuple[EntryNumber, ...] = ()
    absorbed: tuple[tuple[str, EntryNumber], ...] = ()


Step = (
    Add | Rename | Retire | Change | Set | Give | MakeMove | Pick | Hit | Harm | Heal | NoteInjury | AddTrait
    | Learn | AddBond | AddKey | Remove | GetItem | DropItem | StowItem | Restock | AddGoal | TakePlaybook
    | Own | Improve | Highlight | Attend
)  # fmt: skip
"""The commands that can share an entry."""


class Several(Input, frozen=True, tag="several.v1"):
    """One entry of several steps, in order. In a `crowd`, one with nothing to do is left out."""

    steps: tuple[Step, ...]
    crowd: bool = False


Play = (
    Step | Several | New | Adopt | ChangeSetting | WriteMove | StartSession | EndSession | Scene | Note
    | PassTime | RollDice | AddNeeds | MeetNeed | DropGoal | Reveal | Transcribe
)  # fmt: skip
"""The commands that `decide` turns into events."""

RulesChange = New | Adopt | ChangeSetting | WriteMove

Clerical = Undo | Redo | Fix | Hide | Merge
"""Those that only act on other entries."""

Command = Play | Clerical


def steps(command: Command) -> tuple[Command, ...]:
    return command.steps if isinstance(command, Several) else (command,)


def cites(command: Command) -> int:
    """The number of the entry that a command points at, or 0."""
    if isinstance(command, Several):
        return max(map(cites, command.steps), default=0)
    return command.on if isinstance(command, Citing) else 0


def is_an_answer(command: Command) -> bool:
    """Whether it settles a choice or a blow that an earlier entry left open."""
    return any(
        isinstance(step, Pick) or (isinstance(step, Harm) and not step.value) for step in steps(command)
    )


def move_in(command: Command) -> MakeMove | None:
    """The move that it makes. An entry has at most one that is rolled."""
    return next((step for step in steps(command) if isinstance(step, MakeMove)), None)


def with_move(command: Play, **parts: Any) -> Play:
    """The same command, with these parts of its move replaced."""
    move = move_in(command)
    if move and isinstance(command, Several):
        changed = (replace(move, **parts) if step is move else step for step in command.steps)
        return replace(command, steps=tuple(changed))
    return replace(move, **parts) if move else command
