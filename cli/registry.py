"""Every command, as the decorator on its function in `cli/commands/` declares it.

Importing all those modules would slow every start. So the start of each decorator, which gives the command's
name and its place in the help, is read from their text, and a module is imported only when it is used.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, Literal, TypeVar, get_args

from ledger.requests import Request

Task = Literal[
    "Start", "Characters", "Story", "Moves and dice", "Sheets", "Harm", "Goods and goals", "Put right",
    "Look", "Audit", "Share", "Rules", "Keep safe",
]  # fmt: skip
"""The headings of the help, in order."""

Function = Callable[..., Any]
F = TypeVar("F", bound=Function)
MoreFlags = Callable[[], Mapping[str, Any]]

_DECLARATION = re.compile(r'\n@(\w+)\(\s*"([^"]+)",\s*"([^"]+)"(?:,\s*([0-9]+))?')
_LAST = 99


def _declarations() -> Iterator[tuple[str, str, str, str, int]]:
    """Yield each command's module, decorator, name, task and place."""
    for file in sorted(Path(__file__).with_name("commands").iterdir(), key=str):
        if file.suffix == ".py" and file.stem.isidentifier():
            for decorator, name, task, place in _DECLARATION.findall(file.read_text("utf-8")):
                yield file.stem, decorator, name, task, int(place or _LAST)


_DECLARED = sorted(_declarations(), key=lambda found: (get_args(Task).index(found[3]), found[4]))

COMMANDS = {name: f"cli.commands.{module}" for module, _, name, _, _ in _DECLARED}
"""The module of each, in the order of the help."""

TASKS = {task: [name for _, _, name, under, _ in _DECLARED if under == task] for task in get_args(Task)}
GROUPS = list(dict.fromkeys(name.partition(" ")[0] for name in COMMANDS if " " in name))
ALIASES = [name for _, decorator, name, _, _ in _DECLARED if decorator == "alias"]

RECORDING = [name for _, decorator, name, _, _ in _DECLARED if decorator == "records"]
"""The commands whose entries can be fixed."""

NOT_IN_SCRIPTS = {*TASKS["Start"], *TASKS["Keep safe"], *TASKS["Share"], "query"}
"""They work on files or the terminal, which can't be rolled back. `new` may open a script."""

ON_LATER_ENTRIES = "replay thrown cascade"
"""The flags of any command that can disturb later entries, besides `force`."""

_FUNCTIONS: dict[str, Function] = {}
_FLAGS: dict[Function, tuple[list[str], MoreFlags]] = {}
_GROUP_HELP: dict[str, str] = {}


def command(
    name: str, task: Task, place: int = _LAST, *, flags: str = "", more: MoreFlags = dict
) -> Callable[[F], F]:
    """Return a decorator that makes a function the command `name`, listed in the help under `task`.

    Those with a `place` are listed first, by that, and the rest by file and line. `flags` names those of
    `params.COMMON` that it takes. `more` gives the annotations of further flags, which arrive as keywords.
    """

    def declare(function: F) -> F:
        if name in _FUNCTIONS or COMMANDS.get(name) != function.__module__:
            raise TypeError(f"`{name}` must be declared once, by a decorator that spells its name and task")
        if " " in name and name.partition(" ")[0] not in _GROUP_HELP:
            raise TypeError(f"`{name}` needs a call of `group` above it")
        _FUNCTIONS[name], _FLAGS[function] = function, (flags.split(), more)
        return function

    return declare


def records(name: str, task: Task, place: int = _LAST, *, also: str = "") -> Callable[[F], F]:
    """Declare a command that records play. `fix` takes its flags, if it returns its type of request."""
    return command(
        name, task, place, flags=f"secret open force after {ON_LATER_ENTRIES} dry_run sure {also} json"
    )


def reads(name: str, task: Task, place: int = _LAST) -> Callable[[F], F]:
    """Declare a command that shows the campaign, in the GM's view or the players'."""
    return command(name, task, place, flags="players reader json")


def answers(name: str, task: Task, place: int = _LAST) -> Callable[[F], F]:
    """Declare a command whose only common flag is `--json`."""
    return command(name, task, place, flags="json")


def alias(name: str, task: Task) -> Callable[[F], F]:
    """Declare a second name for a command. It goes below the decorator that declares the first."""
    return command(name, task)


def group(name: str, text: str) -> None:
    """Give the help for the commands that start with this word, such as `goal`."""
    _GROUP_HELP[name] = text


def function(name: str) -> Function:
    """Return a command's function, importing its module."""
    if name not in _FUNCTIONS:
        import_module(COMMANDS[name])
    return _FUNCTIONS[name]


def common_flags(name: str) -> list[str]:
    """Return the names of the common flags that a command takes."""
    return _FLAGS[function(name)][0]


def more_flags(name: str) -> Mapping[str, Any]:
    """Return the annotations of the flags that a command takes as keywords."""
    return _FLAGS[function(name)][1]()


def request_made_by(name: str) -> type[Request] | None:
    """Return the type of request that a command returns for its caller to record, if any."""
    return _request_returned_by(function(name))


def _request_returned_by(function: Function) -> type[Request] | None:
    returned = function.__annotations__.get("return", object)
    return next((kind for kind in get_args(returned) or [returned] if issubclass(kind, Request)), None)


def in_group(group: str) -> list[str]:
    """Return the whole names of a group's commands: `goal add`, `goal need` and so on."""
    return [name for name in COMMANDS if name.startswith(f"{group} ")]


def help_for_group(group: str) -> str:
    """Return the line that describes a group of commands."""
    function(in_group(group)[0])
    return _GROUP_HELP[group]


@cache
def first_words() -> tuple[str, ...]:
    """Return the words with which a command can start."""
    return tuple(dict.fromkeys(name.partition(" ")[0] for name in COMMANDS))
