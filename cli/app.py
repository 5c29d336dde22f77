"""Builds each Typer command on demand, and runs one. The shell, the prompt and scripts all come here."""

import inspect
import os
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from cli import params, paths, registry, usage
from cli.output import console, remedies
from cli.table import Answer, Flags, Table
from ledger.domain import names
from ledger.requests import Request

ABOUT = "A campaign ledger for Powered by the Apocalypse games. New here? Try: pbta demo"
_SETTINGS = {"help_option_names": ["--help", "-h"]}

Outcome = Answer | Request | None
"""Most commands only make a request, which their caller then records."""


class Deferred:
    """Stands for a shell's command that would record by itself, and so waits for any doubt to be settled."""


class _Group(TyperGroup):
    """The top level, or a group such as `goal`."""

    prefix = ""

    def list_commands(self, ctx: Any) -> list[str]:
        own = (name.removeprefix(self.prefix) for name in registry.COMMANDS if name.startswith(self.prefix))
        return list(dict.fromkeys(name.partition(" ")[0] for name in own))

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        name = cmd_name.lower()
        return command(self.prefix + name) if name in self.list_commands(ctx) else None

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if not ctx.resilient_parsing and not args[0].startswith("-") and not self.get_command(ctx, args[0]):
            from ledger.rulesets.checking import suggestion

            advice = suggestion(args[0], self.list_commands(ctx))
            at_the_prompt = (
                ["Lines of play go to the prompt: pbta play"] if args[1:] and not self.prefix else []
            )
            raise usage.misuse(ctx, "There is no command '{typed}'.", advice, *at_the_prompt, typed=args[0])
        if not self.prefix and isinstance(ctx.obj, Table):
            ctx.obj.words = args
        return super().resolve_command(ctx, args)

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        for task, commands in registry.TASKS.items():
            if shown := [name for name in commands if name.startswith(self.prefix)]:
                with formatter.section(task):
                    formatter.write_dl(
                        [(name.ljust(13), command(name).help.partition("\n")[0]) for name in shown]
                    )
        formatter.write("\nFor its flags and an example: pbta COMMAND --help\n")


def _with_common_flags(name: str) -> Callable[..., Any]:
    """Swap a command's `table` for Typer's context, and add the flags that its decorator asked for."""
    function, common = registry.function(name), registry.common_flags(name)
    takes_the_table = "table" in inspect.signature(function).parameters

    def call(ctx: typer.Context, **values: Any) -> Outcome | Deferred:
        table: Table = ctx.obj
        table.flags = Flags(**{flag: values.pop(flag) for flag in common})
        if ctx.parent and "sure" in common and not makes_a_request(name):
            return Deferred()
        outcome: Outcome = function(table, **values) if takes_the_table else function(**values)
        return outcome

    added = {**registry.more_flags(name), **{flag: params.COMMON[flag] for flag in common}}
    keyword, defaults = inspect.Parameter.KEYWORD_ONLY, Flags._field_defaults
    parameters = [
        inspect.Parameter("ctx", inspect.Parameter.POSITIONAL_OR_KEYWORD, annotation=typer.Context),
        *params.own(function).values(),
        *(
            inspect.Parameter(flag, keyword, default=defaults.get(flag), annotation=kind)
            for flag, kind in added.items()
        ),
    ]
    call.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    call.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    call.__doc__ = inspect.cleandoc(function.__doc__ or "").replace("\n\nExample", "\n\n\b\nExample")
    return call


@cache
def command(name: str) -> Any:
    """Return the Typer command or group of this name."""
    if name in registry.GROUPS:
        group = _Group(
            name=name, help=registry.help_for_group(name), rich_markup_mode=None, context_settings=_SETTINGS
        )
        group.prefix = f"{name} "
        return group
    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    callback = _with_common_flags(name)
    app.command(name.rpartition(" ")[2], cls=usage.GuardedCommand, context_settings=_SETTINGS)(callback)
    return typer.main.get_command(app)


def _version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        console.say([f"pbta {version('pbta-ledger')}"])
        raise typer.Exit


def _choose(
    ctx: typer.Context,
    campaign: Annotated[
        Path | None,
        typer.Option(
            "-c",
            "--campaign",
            metavar="FILE",
            envvar="PBTA_CAMPAIGN",
            parser=paths.path,
            help="The campaign, if not the only one here.",
        ),
    ] = None,
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    ctx.obj.chosen = campaign
    if campaign and campaign != Path(os.environ.get("PBTA_CAMPAIGN", "")):
        ctx.obj.program = remedies.program_for(campaign)


def root(*, completion: bool) -> Any:
    """Return the top-level Typer group, with the flags for a shell's completion if asked."""
    app = typer.Typer(
        cls=_Group, help=ABOUT, add_completion=completion, rich_markup_mode=None, context_settings=_SETTINGS
    )
    app.callback()(_choose)
    return typer.main.get_command(app)


def name_of(words: Sequence[str]) -> str:
    """Return the command that these words call: `sheet`, or `goal add`."""
    both = " ".join(words[:2]).lower()
    return both if both in registry.COMMANDS else words[0].lower()


def takes(name: str, flag: str) -> bool:
    """Say whether that is a command with this one of the common flags."""
    return name in registry.COMMANDS and flag in registry.common_flags(name)


def with_flags(words: Sequence[str], flags: Sequence[str]) -> tuple[str, ...]:
    """Return the same command, with these flags before any `--` that ends its own."""
    end = words.index("--") if "--" in words else len(words)
    return (*words[:end], *flags, *words[end:])


def makes_a_request(name: str) -> bool:
    """Say whether a command does nothing by itself, so that its words can be tried out."""
    return name in registry.COMMANDS and registry.request_made_by(name) is not None


def _context(table: Table, words: Sequence[str]) -> Any:
    name = name_of(words)
    if name in registry.GROUPS and not usage.asks_for_help(words):
        advice = f"Choose {names.either(registry.in_group(name))}."
        raise usage.Misuse("usage", "`{group}` needs one of its commands.", advice, group=name)
    return command(name).make_context(f"pbta {name}", list(words[len(name.split()) :]), obj=table)


def check(table: Table, words: Sequence[str]) -> None:
    """Raise `Misuse` unless the words fit their command's form."""
    if not usage.asks_for_help(words):
        _context(table, words)


def parsed(words: Sequence[str]) -> usage.Parsed:
    """Return a command's words as its parser sorts them, without converting any."""
    name = name_of(words)
    parser = usage.Parser(typer.Context(command(name), info_name=f"pbta {name}"))
    parser.parse_args(list(words[len(name.split()) :]))
    return parser.parsed


def invoke(table: Table, words: Sequence[str]) -> Outcome:
    """Run one command at a table that is already chosen."""
    try:
        with _context(table, words) as context:
            outcome: Outcome = context.command.invoke(context)
    except typer.Exit:  # after --help
        return None
    except typer.TyperException as error:
        raise usage.reworded(error) from None
    return outcome


def request_of(table: Table, words: Sequence[str]) -> Request | None:
    """Return the request that a command would make, if it does nothing else."""
    if not makes_a_request(name_of(words)) or usage.asks_for_help(words):
        return None
    outcome = invoke(table, words)
    return outcome if isinstance(outcome, Request) else None


def show(table: Table, answer: Answer | None) -> None:
    """Print an answer, as JSON if that was asked for."""
    if answer and table.flags.json:
        console.say_json(answer.data() if callable(answer.data) else answer.data)
    elif answer:
        console.say(answer.lines)
