"""The flags of `fix`, read off the commands that record, so that a new flag there is fixable at once.

A recording command's parameters are named after the parts of its request. An argument becomes a flag of
that name: `item buy WHO ITEM` is fixed with `--who` and `--item`.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Annotated, Any, NamedTuple, get_args, get_origin

import typer

from cli import params, registry
from ledger.domain import limits
from ledger.domain.names import either
from ledger.requests import Request
from ledger.resolving.fixing import part_named

_COMPLETES = {"--who": "who", "--target": "who", "--move": "move"}
_OPTIONAL = {
    **dict.fromkeys(
        (
            "--target",
            "--from",
            "--by",
            "--to",
            "--on",
            "--with",
            "--playbook",
            "--mark",
            "--form",
            "--stat",
            "--owner",
        ),
        "",
    ),
    **dict.fromkeys(("--mod", "--stake", "--wealth", "--barter", "--load", "--armor", "--gear", "--pack"), 0),
    "--cost": None,
    "--copies": None,
    "--number": None,
}
"""What `none` stands for, where it could not be the user's own words."""
_JOINED = ("text", "title", "expression", "stats")
"""Arguments of several words that make one text. Other lists have a repeatable flag in some command."""


class Flag(NamedTuple):
    """`takes` is `bool`, `int`, `str` or `list`."""

    flag: str
    parameter: str
    takes: type
    metavar: str
    command: str
    request: type[Request]


def _takes(annotation: Any) -> type:
    kinds = {get_origin(kind) or kind for kind in (annotation, *get_args(annotation))}
    return next((kind for kind in (list, bool, int) if kind in kinds), str)


def _flags_of(command: str) -> Iterator[Flag]:
    function = registry.function(command)
    request = params.marks(function).request
    if not request:
        return
    for name, parameter in params.own(function).items():
        annotation, info = get_args(parameter.annotation)
        if part_named(request, name) or name in params.STAKES:
            takes, metavar = _takes(annotation), (info.metavar or "").strip("[].")
            if isinstance(info, typer.models.OptionInfo):
                yield Flag(str(info.default), name, takes, metavar, command, request)
            elif takes is not list or name in _JOINED:
                yield Flag(f"--{name}", name, int if takes is int else str, metavar, command, request)


@cache
def flags() -> dict[str, list[Flag]]:
    """Each flag, with its meaning in every command that has it."""
    found: dict[str, list[Flag]] = {}
    for command in registry.RECORDING:
        for flag in _flags_of(command):
            found.setdefault(flag.flag, []).append(flag)
    return found


def _key(flag: str) -> str:
    return "fix_" + flag.removeprefix("--").replace("-", "_")


def parameters() -> dict[str, Any]:
    """For Typer: an annotation for each, by the name that `changes` expects its value under."""
    found: dict[str, Any] = {}
    for flag, meanings in flags().items():
        commands = list(dict.fromkeys(f"`{meaning.command}`" for meaning in meanings))
        text = f"As in {either(commands, 'and')}." if len(commands) < 5 else "As in the entry's command."
        if meanings[0].takes is bool:
            switch = typer.Option(f"{flag}/--no-{flag.removeprefix('--')}", help=text, show_default=False)
            found[_key(flag)] = Annotated[bool | None, switch]
        else:
            kind = list[str] | None if any(meaning.takes is list for meaning in meanings) else str | None
            metavar = meanings[0].metavar if len({m.metavar for m in meanings}) == 1 else flag[2:].upper()
            found[_key(flag)] = Annotated[kind, params.option(flag, metavar, text, _COMPLETES.get(flag, ""))]
    return found


def changes(kinds: Sequence[type[Request]], values: Mapping[str, Any]) -> dict[str, Any]:
    """The parts of those kinds of request which these flags give. A flag of its own command goes first."""
    parts: dict[str, Any] = {}
    for flag, meanings in flags().items():
        typed = values[_key(flag)]
        if typed is None or typed == []:
            continue
        own = next((meaning for meaning in meanings if meaning.request in kinds), None)
        name = (own or meanings[0]).parameter
        if name not in params.STAKES and not any(part_named(kind, name) for kind in kinds):
            name = flag.removeprefix("--")  # so that the refusal names what was typed
        parts[name] = _read(own or meanings[0]._replace(takes=_borrowed(meanings)), typed)
    return params.as_parts(parts) | {name: None for name, value in parts.items() if value is None}


def _borrowed(meanings: list[Flag]) -> type:
    """How a flag is read for a command that lacks it: as words, unless it is a list wherever it stands."""
    return list if all(meaning.takes is list for meaning in meanings) else str


def _read(meaning: Flag, typed: bool | str | Sequence[str]) -> Any:
    if isinstance(typed, bool):
        return typed
    words = [typed] if isinstance(typed, str) else list(typed)
    if meaning.takes is list:
        return [] if words == ["none"] else words
    if len(set(words)) > 1:
        raise params.given_twice(meaning.flag, words)
    if words[-1] == "none" and meaning.flag in _OPTIONAL:
        return _OPTIONAL[meaning.flag]
    return limits.integer(words[-1], meaning.flag) if meaning.takes is int else words[-1]
