"""The flags of `fix`, read off the commands that record, so that a new flag there is fixable at once.

A recording command's parameters are named after the parts of its request. An argument becomes a flag of
that name: `item buy WHO ITEM` is fixed with `--who` and `--item`.
"""

import inspect
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Annotated, Any, NamedTuple, get_args, get_origin

import typer

from cli import params, registry
from ledger.domain import limits
from ledger.domain.marks import hints
from ledger.domain.names import either
from ledger.requests import Request
from ledger.resolving.fixing import part_named

_NONE = {**dict.fromkeys(("stake", "wealth", "barter", "load"), 0), "on": "", "playbook": ""}
"""What `none` stands for, where that is not the parameter's default."""


class Flag(NamedTuple):
    """A flag of `fix`, as one command means it. `takes` is `bool`, `int`, `str` or `list`."""

    flag: str
    parameter: inspect.Parameter
    takes: type
    command: str
    request: type[Request]

    @property
    def info(self) -> Any:
        """Return what Typer is told of the parameter."""
        return get_args(self.parameter.annotation)[1]

    @property
    def is_an_option(self) -> bool:
        """Say whether it is a flag in its own command too, rather than an argument."""
        return isinstance(self.info, typer.models.OptionInfo)

    @property
    def metavar(self) -> str:
        """Return the word that stands for its value in the help."""
        return str(self.info.metavar or "").strip("[].")


def _takes(annotation: Any) -> type:
    kinds = {get_origin(kind) or kind for kind in (annotation, *get_args(annotation))}
    return next((kind for kind in (list, bool, int) if kind in kinds), str)


def _flags_of(command: str) -> Iterator[Flag]:
    request = registry.request_made_by(command)
    for name, parameter in params.own(registry.function(command)).items():
        if request and (part_named(request, name) or name in params.STAKES):
            found = Flag(f"--{name}", parameter, _takes(get_args(parameter.annotation)[0]), command, request)
            yield found._replace(flag=found.info.default) if found.is_an_option else found


@cache
def flags() -> dict[str, list[Flag]]:
    """Return each flag, with its meaning in every command that has it.

    An argument of several words is one text, unless its request keeps them apart or some command has a
    repeatable flag for it.
    """
    every = [flag for command in registry.RECORDING for flag in _flags_of(command)]
    repeatable = {flag.parameter.name for flag in every if flag.is_an_option and flag.takes is list}
    found: dict[str, list[Flag]] = {}
    for flag in every:
        is_a_list = hints(flag.request).get(flag.parameter.name) == tuple[str, ...]
        if (
            flag.is_an_option
            or flag.takes is not list
            or (is_a_list and flag.parameter.name not in repeatable)
        ):
            found.setdefault(flag.flag, []).append(flag)
        elif flag.parameter.name not in repeatable:
            found.setdefault(flag.flag, []).append(flag._replace(takes=str))
    return found


def _key(flag: str) -> str:
    return "fix_" + flag.removeprefix("--").replace("-", "_")


def parameters() -> dict[str, Any]:
    """Return Typer's annotation for each flag, by the name that `changes` expects its value under."""
    found: dict[str, Any] = {}
    for flag, meanings in flags().items():
        commands = list(dict.fromkeys(f"`{meaning.command}`" for meaning in meanings))
        text = f"As in {either(commands, 'and')}." if len(commands) < 5 else "As in the entry's command."
        if meanings[0].takes is bool:
            opposite = f"--no-{flag.removeprefix('--')}".replace("no-no-", "with-")
            switch = typer.Option(f"{flag}/{opposite}", help=text, show_default=False)
            found[_key(flag)] = Annotated[bool | None, switch]
        else:
            kind = list[str] | None if any(meaning.takes is list for meaning in meanings) else str | None
            metavar = meanings[0].metavar if len({m.metavar for m in meanings}) == 1 else flag[2:].upper()
            option = params.option(flag, metavar, text)
            option.autocompletion = meanings[0].info.autocompletion
            found[_key(flag)] = Annotated[kind, option]
    return found


def changes(kinds: Sequence[type[Request]], values: Mapping[str, Any]) -> dict[str, Any]:
    """Return the parts of those kinds of request that the flags give, each read as its own command would."""
    parts: dict[str, Any] = {}
    for flag, meanings in flags().items():
        typed = values[_key(flag)]
        if typed is None or typed == []:
            continue
        own = next((meaning for meaning in meanings if meaning.request in kinds), None)
        name = (own or meanings[0]).parameter.name
        if name not in params.STAKES and not any(part_named(kind, name) for kind in kinds):
            name = flag.removeprefix("--")  # so that the refusal names what was typed
        parts[name] = _read(own or meanings[0]._replace(takes=_borrowed(meanings)), typed)
    return params.as_parts(parts) | {name: None for name, value in parts.items() if value is None}


def _borrowed(meanings: list[Flag]) -> type:
    """Return how a flag is read for a command that lacks it: as words, unless it is always a list."""
    return list if all(meaning.takes is list for meaning in meanings) else str


def _read(meaning: Flag, typed: bool | str | Sequence[str]) -> Any:
    if isinstance(typed, bool):
        return typed
    words = [typed] if isinstance(typed, str) else list(typed)
    if meaning.takes is list:
        return [] if words == ["none"] else words
    if len(set(words)) > 1:
        raise params.given_twice(meaning.flag, words)
    if words[-1] == "none" and _can_be_taken_away(meaning):
        return _NONE.get(meaning.parameter.name, meaning.parameter.default)
    return limits.integer(words[-1], meaning.flag) if meaning.takes is int else words[-1]


def _can_be_taken_away(meaning: Flag) -> bool:
    """Say whether it is an optional number or name. In an argument or free text, `none` is only a word."""
    is_a_name = meaning.parameter.default == "" and meaning.metavar != "TEXT"
    return meaning.parameter.name in _NONE or (meaning.is_an_option and (is_a_name or meaning.takes is int))
