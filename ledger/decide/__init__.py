"""The rules. `decide` turns a command into events, and does no I/O."""

from collections.abc import Callable
from typing import Any, NamedTuple

from msgspec import Struct, structs

from ledger import commands as c
from ledger import limits
from ledger.decide import bookkeeping, cast, choices, features, goals, harm, house, inventory, moves, story
from ledger.decide.draft import Circumstances, Draft
from ledger.errors import Refusal
from ledger.events import Event
from ledger.state import State

__all__ = ["Circumstances", "Decision", "check_limits", "decide"]


class Decision(NamedTuple):
    """`command` is the resolved input. `rulings` were overruled by force; `warnings` are only advice."""

    command: c.Play
    events: tuple[Event, ...]
    secret: bool
    rulings: tuple[str, ...]
    warnings: tuple[str, ...]


_DECIDERS: dict[type, Callable[[Draft, Any], c.Play]] = {
    c.New: house.create,
    c.Adopt: house.adopt,
    c.ChangeSetting: house.change_setting,
    c.StartSession: story.start_session,
    c.EndSession: story.end_session,
    c.Scene: story.start_scene,
    c.Note: story.write_note,
    c.RollDice: story.roll_dice,
    c.Reveal: story.reveal,
    c.Add: cast.add,
    c.Rename: cast.rename,
    c.Retire: cast.retire,
    c.Change: bookkeeping.change,
    c.Set: bookkeeping.set_field,
    c.Give: bookkeeping.give,
    c.MakeMove: moves.make_move,
    c.Pick: choices.pick,
    c.Hit: harm.hit,
    c.Harm: harm.harm,
    c.Heal: harm.heal,
    c.NoteInjury: harm.note_injury,
    c.AddTrait: features.add_trait,
    c.Learn: features.learn,
    c.AddBond: features.add_bond,
    c.AddKey: features.add_key,
    c.Remove: features.remove,
    c.GetItem: inventory.get_item,
    c.DropItem: inventory.drop_item,
    c.Restock: inventory.restock,
    c.AddGoal: goals.add_goal,
    c.AddNeeds: goals.add_needs,
    c.MeetNeed: goals.meet_need,
    c.DropGoal: goals.drop_goal,
}


def decide(state: State, command: c.Play, circumstances: Circumstances) -> Decision:
    """The events that follow from a command, or a `Refusal`. `state` is left as it was."""
    draft = Draft(state, circumstances)
    resolved = _DECIDERS[type(command)](draft, command)
    return Decision(resolved, tuple(draft.events), draft.secret, tuple(draft.rulings), tuple(draft.warnings))


def check_limits(value: object) -> None:
    """Refuse input that is too large or is not text, whichever command it is in."""
    if isinstance(value, str):
        if len(value) > limits.TEXT:
            raise Refusal(f"That text is too long: the limit is {limits.TEXT:,} characters.", "Split it up.")
        if not value.isascii() and any("\ud800" <= letter <= "\udfff" for letter in value):
            raise Refusal(
                "That text holds bytes that are not UTF-8.", "Set the terminal to UTF-8 and retype it."
            )
    elif isinstance(value, int):
        limits.number(value)
    elif isinstance(value, tuple | list | dict):
        if len(value) > limits.LIST:
            raise Refusal(f"That is too many at once: the limit is {limits.LIST}.", "Give fewer.")
        for part in value.values() if isinstance(value, dict) else value:
            check_limits(part)
    elif isinstance(value, c.New | c.Adopt):
        check_limits(getattr(value, "text", ""))  # the loader has checked the ruleset
    elif isinstance(value, Struct):
        check_limits(structs.astuple(value))
