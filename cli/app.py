"""Builds each Typer command on demand, and runs one. The shell, the prompt and scripts all come here."""

import inspect
import re
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from cli import console, params, registry
from cli.table import Answer, Flags, Table
from ledger import limits

ABOUT = "A campaign ledger for Powered by the Apocalypse games. New here? Try: pbta demo"
_SETTINGS = {"help_option_names": ["--help", "-h"]}


class _Command(TyperCommand):
    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return [*(p.metavar or "" for p in self.params if p.param_type_name == "argument"), "[OPTIONS]"]

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Let `-1` and `- a note` be arguments, while a misspelt `--flag` is still an error."""
        valued = {flag: p for p in self.params if not getattr(p, "is_flag", True) for flag in p.opts}
        flags: list[str] = []
        values: dict[Any, list[str]] = {}
        arguments: list[str] = []
        words = iter(args)
        for word in words:
            if word == "--":
                arguments += words
            elif not re.fullmatch(r"-[A-Za-z].*|--[A-Za-z][\w-]*(=.*)?", word, re.DOTALL):
                arguments.append(word)
            elif word in valued and (value := next(words, None)) is not None:
                values.setdefault(valued[word], []).append(value)
            elif "=" in word and (flag := word.partition("=")[0]) in valued:
                values.setdefault(valued[flag], []).append(word.partition("=")[2])
            elif word in valued and not ctx.resilient_parsing:
                ctx.fail(f"{word} needs a value.")
            else:
                flags.append(word)
        for option, given in values.items():
            taken = given if option.multiple or ctx.resilient_parsing else [_one_of(option.opts[0], given)]
            flags += (word for value in taken for word in (option.opts[0], value))
        return super().parse_args(ctx, [*flags, "--", *arguments] if arguments else flags)


def _one_of(flag: str, values: list[str]) -> str:
    """Typer would keep only the last value of a flag that is repeated."""
    if flag == "--mod" and values[1:]:
        return str(sum(limits.integer(value, flag) for value in values))
    if len(set(values)) > 1 or (flag == "--dice" and values[1:]):  # 5 and 5 are two faces
        raise params.given_twice(flag, values)
    return values[0]


class _Group(TyperGroup):
    """The top level, or a group such as `goal`."""

    prefix = ""

    def list_commands(self, ctx: Any) -> list[str]:
        names = (name.removeprefix(self.prefix) for name in registry.COMMANDS if name.startswith(self.prefix))
        return list(dict.fromkeys(name.partition(" ")[0] for name in names))

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        return (
            command(self.prefix + cmd_name.lower()) if cmd_name.lower() in self.list_commands(ctx) else None
        )

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if not ctx.resilient_parsing and not args[0].startswith("-") and not self.get_command(ctx, args[0]):
            from ledger.rules.shape import suggestion

            ctx.fail(f"There is no command '{args[0]}'. {suggestion(args[0], self.list_commands(ctx))}")
        return super().resolve_command(ctx, args)

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        for task, names in registry.TASKS.items():
            if shown := [name for name in names if name.startswith(self.prefix)]:
                with formatter.section(task):
                    formatter.write_dl(
                        [(name.ljust(13), command(name).help.partition("\n")[0]) for name in shown]
                    )
        formatter.write("\nFor its flags and an example: pbta COMMAND --help\n")


def _with_common_flags(function: Callable[..., Answer | None]) -> Callable[..., Any]:
    """Swap a command's `table` for Typer's context, and add the flags that its decorator asked for."""
    marks = params.marks(function)
    common, more = marks.common, marks.more

    def call(ctx: typer.Context, **values: Any) -> Answer | None:
        table: Table = ctx.obj
        table.flags = Flags(**{flag: values.pop(flag) for flag in common})
        return function(table, **values)

    _, *own = (p for p in inspect.signature(function).parameters.values() if p.kind != p.VAR_KEYWORD)
    keyword = inspect.Parameter.KEYWORD_ONLY
    defaults = Flags._field_defaults
    parameters = [
        inspect.Parameter("ctx", inspect.Parameter.POSITIONAL_OR_KEYWORD, annotation=typer.Context),
        *own,
        *(inspect.Parameter(name, keyword, default=None, annotation=kind) for name, kind in more().items()),
        *(
            inspect.Parameter(flag, keyword, default=defaults[flag], annotation=params.COMMON[flag])
            for flag in common
        ),
    ]
    call.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    call.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    call.__doc__ = inspect.cleandoc(function.__doc__ or "").replace("\n\nExample", "\n\n\b\nExample")
    return call


@cache
def command(name: str) -> Any:
    if name in registry.GROUPS:
        group = _Group(
            name=name, help=registry.GROUPS[name], rich_markup_mode=None, context_settings=_SETTINGS
        )
        group.prefix = f"{name} "
        return group
    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    callback = _with_common_flags(registry.function(name))
    app.command(name.rpartition(" ")[2], cls=_Command, context_settings=_SETTINGS)(callback)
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
            readable=False,
            help="The campaign, if not the only one here.",
        ),
    ] = None,
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    ctx.obj.chosen = campaign


def root(*, completion: bool) -> Any:
    app = typer.Typer(
        cls=_Group, help=ABOUT, add_completion=completion, rich_markup_mode=None, context_settings=_SETTINGS
    )
    app.callback()(_choose)
    return typer.main.get_command(app)


def name_of(words: Sequence[str]) -> str:
    """The command that these words call: `sheet`, or `goal add`."""
    both = " ".join(words[:2]).lower()
    return both if both in registry.COMMANDS else words[0].lower()


def records(name: str) -> bool:
    return "secret" in params.marks(registry.function(name)).common


def dispatch(table: Table, words: Sequence[str]) -> Answer | None:
    """Run one command at a table that is already chosen."""
    name = name_of(words)
    chosen = command(name)
    try:
        with chosen.make_context(f"pbta {name}", list(words[len(name.split()) :]), obj=table) as context:
            answer: Answer | None = chosen.invoke(context)
    except typer.Exit:  # after --help
        return None
    return answer


def show(table: Table, answer: Answer | None) -> None:
    if answer and table.flags.json:
        console.say_json(answer.data() if callable(answer.data) else answer.data)
    elif answer:
        console.say(answer.lines)


def usage_error(error: typer.TyperException) -> tuple[str, str]:
    """A malformed command line's message and remedy."""
    context = getattr(error, "ctx", None)
    if getattr(error, "option_name", "") in ("-c", "--campaign"):
        return error.format_message(), "The campaign goes before the command: pbta -c FILE COMMAND …"
    return error.format_message(), f"See: {context.command_path if context else 'pbta'} --help"
