"""Every command, by task. A command's module is imported only when it is used, to keep start-up short."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

TASKS: dict[str, dict[str, str]] = {
    "Start": {"demo": "scripts.demo", "new": "campaign.new", "play": "scripts.play", "run": "scripts.run"},
    "Characters": {
        "add": "characters.add",
        "rename": "characters.rename",
        "retire": "characters.retire",
        "playbook": "characters.playbook",
        "improve": "characters.improve",
        "highlight": "characters.highlight",
        "own": "characters.own",
        "trait": "characters.trait",
        "learn": "characters.learn",
        "bond": "characters.bond",
        "key": "characters.key",
        "remove": "characters.remove",
    },
    "Story": {
        "session start": "story.start",
        "session end": "story.end",
        "session absent": "story.absent",
        "session present": "story.present",
        "scene": "story.scene",
        "note": "story.note",
        "time": "story.time",
    },
    "Moves and dice": {
        "move": "moves.move",
        "roll": "moves.move",
        "pick": "moves.pick",
        "dice": "moves.dice",
    },
    "Sheets": {
        "mark": "bookkeeping.mark",
        "clear": "bookkeeping.clear",
        "gain": "bookkeeping.gain",
        "spend": "bookkeeping.spend",
        "set": "bookkeeping.set_field",
        "give": "bookkeeping.give",
        "tick": "bookkeeping.tick",
    },
    "Harm": {"hit": "harm.hit", "harm": "harm.harm", "heal": "harm.heal", "injury": "harm.injury"},
    "Goods and goals": {
        "item add": "goods.add",
        "item buy": "goods.buy",
        "item drop": "goods.drop",
        "item sell": "goods.sell",
        "item wear": "goods.wear",
        "item stow": "goods.stow",
        "item restock": "goods.restock",
        "goal add": "goals.add",
        "goal need": "goals.need",
        "goal done": "goals.done",
        "goal drop": "goals.drop",
        "goal show": "goals.show",
    },
    "Put right": {
        "undo": "corrections.undo",
        "redo": "corrections.redo",
        "fix": "corrections.fix",
        "reveal": "corrections.reveal",
        "hide": "corrections.hide",
    },
    "Look": {
        "status": "campaign.status",
        "sheet": "sheets.sheet",
        "get": "sheets.get",
        "find": "memory.find",
        "list": "memory.listing",
        "recap": "story.recap",
        "gm": "rules.gm",
    },
    "Audit": {
        "log": "history.log",
        "rolls": "history.rolls",
        "show": "history.show",
        "why": "sheets.why",
        "diff": "sheets.diff",
        "luck": "history.luck",
        "odds": "odds.odds",
        "query": "query.query",
    },
    "Share": {"export": "exports.export", "serve": "serve.serve", "seats": "serve.seats"},
    "Rules": {
        "rules": "rules.rules",
        "setting": "rules.setting",
        "ruleset check": "rules.check",
        "ruleset adopt": "rules.adopt",
        "ruleset move": "rules.write_move",
        "ruleset show": "rules.show",
    },
    "Keep safe": {
        "verify": "safekeeping.verify",
        "backup": "safekeeping.backup",
        "import": "importing.import_files",
        "merge": "merge.merge",
        "salvage": "safekeeping.salvage",
        "rebuild": "safekeeping.rebuild",
    },
}

COMMANDS = {name: place for commands in TASKS.values() for name, place in commands.items()}

RECORDING = [
    name
    for task in ("Characters", "Story", "Moves and dice", "Sheets", "Harm", "Goods and goals", "Rules")
    for name in TASKS[task]
    if name != "roll"
]
"""Where the commands are whose entries can be fixed."""

GROUPS = {
    "session": "Start or end a session, or say who is there.",
    "item": "Get, buy, sell, wear or drop goods.",
    "goal": "Set and follow downtime goals.",
    "ruleset": "Check, adopt, write or print a table's own rules.",
}

NOT_IN_SCRIPTS = {*TASKS["Start"], *TASKS["Keep safe"], *TASKS["Share"], "query"}
"""They work on files or the terminal, which can't be rolled back. `new` may open a script."""


def function(name: str) -> Callable[..., Any]:
    module, _, function = COMMANDS[name].partition(".")
    found: Callable[..., Any] = getattr(import_module(f"cli.commands.{module}"), function)
    return found


def in_group(group: str) -> list[str]:
    """The whole names of its commands: `goal add`, `goal need` and so on."""
    return [name for name in COMMANDS if name.startswith(f"{group} ")]


def first_words() -> list[str]:
    return list(dict.fromkeys(name.partition(" ")[0] for name in COMMANDS))
