"""Guarding Typer's parser against its traps, and saying what is wrong with a command in our own words."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import typer
from typer._click.exceptions import BadOptionUsage, MissingParameter, NoSuchOption
from typer._click.parser import _OptionParser
from typer.core import TyperCommand

from cli import params
from ledger.domain import limits, names
from ledger.domain.errors import LedgerError

_FLAG = r"-[A-Za-z].*|--[A-Za-z][\w-]*(=.*)?"
_HELP = ("--help", "-h")
_TYPED = "pbta.typed"


class Misuse(LedgerError):
    """The words don't fit the command's form, whatever the campaign holds."""


def misuse(context: Any, template: str, *remedies: str, **facts: object) -> Misuse:
    """Return an error for a malformed command, which points to its help."""
    see = f"See: {context.command_path if context else 'pbta'} --help"
    return Misuse("usage", template, *remedies, see, **facts)


def asks_for_help(words: Sequence[str]) -> bool:
    """Say whether any of the words is the flag for help."""
    return any(word in _HELP for word in words)


@lru_cache(maxsize=1024)
def is_like_secret(letters: str) -> bool:
    """Say whether a word is `secret`, or a slip of the finger for it."""
    word = letters.lower()
    is_another_word = word in ("secure", "secrets", "secrecy", "secrete", "sect", "select")
    could_be = 4 < len(word) < 9 and word[0] in "se" and not is_another_word
    return could_be and bool(names.close_to(word, ["secret"]))


def is_nearly_secret(word: str) -> bool:
    """Say whether a word is the secret flag as a phone, a word processor or a guess leaves it."""
    if not word or (word[0].isalnum() and "=" not in word):  # spares most commands the pattern's compiling
        return False
    found = re.fullmatch(r"(?i)([-‐-―−]+|[#/*!_(\[])?([a-z]{1,9})(=(?:true|yes|on|1))?[*_)\]]?[.!:]?", word)
    if not found or not (found[1] or found[3]):
        return False
    letters, is_dashed = found[2].lower(), bool(found[1]) and found[1] not in "#/*!_(["
    is_a_guess = is_dashed and ("secret".startswith(letters) or letters in ("gm", "hide"))
    return is_a_guess or letters in ("hidden", "private") or is_like_secret(letters)


class Parsed(NamedTuple):
    """A command's words, as its parser sorted them. `values` are those of its flags, by parameter."""

    switches: list[str]
    values: dict[Any, list[str]]
    arguments: list[str]

    def value(self, flag: str) -> str:
        """Return the last value given for a flag, or nothing."""
        return next((given[-1] for p, given in self.values.items() if flag in p.opts), "")

    def words(self) -> list[str]:
        """Return the flags and then the arguments, in a spelling that can't be misread."""
        valued = (word for p, given in self.values.items() for value in given for word in (p.opts[0], value))
        return [*self.switches, *valued, *(("--", *self.arguments) if self.arguments else ())]


class Parser(_OptionParser):
    """Typer's parser, which has no public hooks. It keeps what it found in `parsed`.

    Left to itself it takes `-1` and `- a note` for flags, and keeps only the last value of a repeated one.
    """

    def __init__(self, context: Any) -> None:
        super().__init__(context)
        self.context = context
        for parameter in context.command.get_params(context):
            parameter.add_to_parser(self, context)

    def add_option(self, *given: Any, action: str = "store", **more: Any) -> None:
        """Add a flag, whose values are all kept."""
        super().add_option(*given, action="append" if action == "store" else action, **more)  # type: ignore[misc]

    def _means_secret(self, word: str) -> bool:
        is_another_flag = word in self._long_opt or word in self._short_opt
        return "--secret" in self._long_opt and not is_another_flag and is_nearly_secret(word)

    def _process_opts(self, arg: str, state: Any) -> None:
        if not re.fullmatch(_FLAG, arg, re.DOTALL) or self._means_secret(arg):
            state.largs.append(arg)
            return
        try:
            super()._process_opts(arg[:2] + arg[2:].removeprefix("="), state)  # -o=FILE is -oFILE
        except (NoSuchOption, BadOptionUsage):
            if not self.context.resilient_parsing:
                raise _bad_flag(self.context, arg.partition("=")[0]) from None

    def _process_args_for_args(self, state: Any) -> None:
        if any(map(self._means_secret, state.largs)):  # which are the arguments before any `--`
            state.largs = [word for word in state.largs if not self._means_secret(word)]
            super()._process_opts("--secret", state)
        flags = {p: state.opts[p.name] for p in state.order}
        self.parsed = Parsed(
            [p.opts[0] if given else p.secondary_opts[0] for p, given in flags.items() if p.is_flag],
            {p: given for p, given in flags.items() if not p.is_flag},
            state.largs + state.rargs,
        )
        super()._process_args_for_args(state)

    def parse_args(self, args: list[str]) -> tuple[dict[str, Any], list[str], list[Any]]:
        """Return the values by parameter, and refuse a repeated flag or a word that has no place."""
        values, extra, order = super().parse_args(args)
        is_strict = not (self.context.resilient_parsing or values.get("help"))
        for flag, given in self.parsed.values.items():
            if not flag.multiple:
                values[flag.name] = _one_of(flag.opts[0], given) if is_strict else given[-1]
        if extra and is_strict:
            quote = ["Put a text of several words in quotes."] if arguments_of(self.context.command) else []
            word = extra[0][: limits.NAME]
            raise misuse(self.context, "Can't place '{word}'.", _form(self.context), *quote, word=word)
        self.context.meta[_TYPED] = values
        return values, extra, order


class GuardedCommand(TyperCommand):
    """A command that is parsed with those guards, and raises `Misuse` for words that don't fit it."""

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        """Return the words of the usage line, with the arguments first."""
        return [*(p.metavar or "" for p in arguments_of(self)), "[OPTIONS]"]

    def make_parser(self, ctx: Any) -> Parser:
        """Return the parser for one command line."""
        return Parser(ctx)

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Put the values of the words in the context, or refuse one that is missing or of the wrong type."""
        try:
            return super().parse_args(ctx, args)
        except typer.BadParameter as error:
            raise _bad_value(ctx, error) from None


def arguments_of(command: Any) -> list[Any]:
    """Return the parameters of a command that are not flags."""
    return [p for p in command.params if p.param_type_name == "argument"]


def _bad_flag(context: Any, flag: str) -> Misuse:
    options = sorted(
        (p for p in context.command.params if p.param_type_name == "option"), key=lambda p: p.is_flag
    )
    is_a_switch = {name: p.is_flag for p in options for name in (*p.opts, *p.secondary_opts)}
    if flag in is_a_switch or flag in _HELP:
        template = "{flag} takes no value." if is_a_switch.get(flag, True) else "{flag} needs a value."
        return misuse(context, template, flag=flag)
    if flag in ("-c", "--campaign"):
        return misuse(context, "The campaign goes before the command: pbta -c FILE COMMAND …")
    known = [name for name in is_a_switch if name.startswith("--")]
    close = names.close_to(flag, map(names.fold, known))
    advice = f"Did you mean -{close}?" if close else f"It takes {names.either(known, 'and')}."
    hints = [advice] if known and (close or len(known) < 25) else []
    return misuse(
        context, "`{name}` has no flag {flag}.", *hints, name=_name(context), flag=flag[: limits.NAME]
    )


def _name(context: Any) -> str:
    return str(context.command_path).removeprefix("pbta ")


def _form(context: Any) -> str:
    return f"It goes: {' '.join((_name(context), *(p.metavar for p in arguments_of(context.command))))}"


def _one_of(flag: str, values: list[str]) -> str:
    """Return the one value of a flag that may have been repeated. Several of `--mod` add up."""
    if flag == "--mod" and values[1:]:
        return str(sum(limits.integer(value, flag) for value in values))
    if len(set(values)) > 1 or (flag == "--dice" and values[1:]):  # 5 and 5 are two faces
        raise params.given_twice(flag, values)
    return values[0]


def _bad_value(context: Any, error: Any) -> Misuse:
    parameter = error.param
    is_an_argument = parameter in arguments_of(context.command)
    name = parameter.metavar.strip("[].") if is_an_argument else parameter.opts[0]
    if isinstance(error, MissingParameter):
        return misuse(
            context, "That needs {name}.", _form(context) if is_an_argument else parameter.help, name=name
        )
    choices = getattr(parameter.type, "choices", ())
    if not choices and parameter.type.name not in ("int", "integer"):
        return misuse(context, "Can't use what is given for {name}.", name=parameter.metavar)
    wanted, word = (
        names.either(choices) if choices else "a whole number",
        str(context.meta[_TYPED][parameter.name]),
    )
    template = "{name} takes {wanted}, not '{word}'."
    return misuse(context, template, _form(context), name=name, wanted=wanted, word=word[: limits.NAME])


def reworded(error: typer.TyperException) -> Misuse:
    """Return our own wording of what Typer finds wrong before the command."""
    context, parameter = getattr(error, "ctx", None), getattr(error, "param", None)
    if flag := getattr(error, "option_name", ""):
        is_known = flag in ("-c", "--campaign")
        template = "{flag} needs a file." if is_known else "{flag} can't stand before the command."
        return misuse(context, template, flag=flag[: limits.NAME])
    if parameter:
        return misuse(
            context, "Can't use what is given for {name}.", name=parameter.metavar or parameter.name
        )
    return misuse(context, "That needs a command.")
