"""Sorting a command's words into flags and arguments, and saying what is wrong with them in our own words."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import typer

from cli import params
from ledger.domain import limits, names
from ledger.domain.errors import LedgerError

_FLAG = r"-[A-Za-z].*|--[A-Za-z][\w-]*(=.*)?"
_HELP = ("--help", "-h")


class Misuse(LedgerError):
    """The words don't fit the command's form, whatever the campaign holds."""


def misuse(context: Any, template: str, *remedies: str, **facts: object) -> Misuse:
    see = f"See: {context.command_path if context else 'pbta'} --help"
    return Misuse("usage", template, *remedies, see, **facts)


def asks_for_help(words: Sequence[str]) -> bool:
    return any(word in _HELP for word in words)


@lru_cache(maxsize=1024)
def is_like_secret(letters: str) -> bool:
    """Whether a word is `secret`, or a slip of the finger for it."""
    word = letters.lower()
    is_another_word = word in ("secure", "secrets", "secrecy", "secrete", "sect", "select")
    could_be = 4 < len(word) < 9 and word[0] in "se" and not is_another_word
    return could_be and bool(names.close_to(word, ["secret"]))


def is_nearly_secret(word: str) -> bool:
    """Whether a word is the secret flag as a phone, a word processor or a guess leaves it."""
    if not word or (word[0].isalnum() and "=" not in word):  # spares most commands the pattern's compiling
        return False
    found = re.fullmatch(r"(?i)([-‐-―−]+|[#/*!_(\[])?([a-z]{1,9})(=(?:true|yes|on|1))?[*_)\]]?[.!:]?", word)
    if not found or not (found[1] or found[3]):
        return False
    letters, is_dashed = found[2].lower(), bool(found[1]) and found[1] not in "#/*!_(["
    is_a_guess = is_dashed and ("secret".startswith(letters) or letters in ("gm", "hide"))
    return is_a_guess or letters in ("hidden", "private") or is_like_secret(letters)


class Sorted(NamedTuple):
    """A command's words. `values` are those of its flags, by parameter."""

    switches: list[str]
    values: dict[Any, list[str]]
    arguments: list[str]

    def value(self, flag: str) -> str:
        return next((given[-1] for p, given in self.values.items() if flag in p.opts), "")

    def words(self) -> list[str]:
        """The flags and then the arguments, so that `-1` and `- a note` can be arguments."""
        valued = (word for p, given in self.values.items() for value in given for word in (p.opts[0], value))
        return [*self.switches, *valued, *(("--", *self.arguments) if self.arguments else ())]


def arranged(command: Any, context: Any, words: Sequence[str]) -> list[str]:
    """The words in an order that Typer can't misread, once they are found to fit the command's form."""
    parts = sorted_words(command, context, words)
    if context.resilient_parsing or asks_for_help(parts.switches):
        return parts.words()
    taken = {p: given if p.multiple else [_one_of(p.opts[0], given)] for p, given in parts.values.items()}
    _check(command, context, taken, parts.arguments)
    return parts._replace(values=taken).words()


def sorted_words(command: Any, context: Any, words: Sequence[str]) -> Sorted:
    valued = {flag: p for p in command.params if not getattr(p, "is_flag", True) for flag in p.opts}
    switches = [*(flag for p in command.params if _is_a_switch(p) for flag in _spellings(p)), *_HELP]
    flags: list[str] = []
    values: dict[Any, list[str]] = {}
    arguments: list[str] = []
    rest = iter(words)
    for word in rest:
        flag, equals, value = word.partition("=")
        if word == "--":
            arguments += rest
        elif word not in (*switches, *valued) and "--secret" in switches and is_nearly_secret(word):
            flags.append("--secret")
        elif not re.fullmatch(_FLAG, word, re.DOTALL):
            arguments.append(word)
        elif word in switches:
            flags.append(word)
        elif flag in valued and (given := value if equals else next(rest, None)) is not None:
            values.setdefault(valued[flag], []).append(given)
        elif word[:2] in valued and word[2:]:  # -n5
            values.setdefault(valued[word[:2]], []).append(word[2:])
        elif not context.resilient_parsing:
            raise _bad_flag(context, flag, list(valued), switches)
    return Sorted(flags, values, arguments)


def _is_a_switch(parameter: Any) -> bool:
    return bool(getattr(parameter, "is_flag", False))


def _spellings(parameter: Any) -> list[str]:
    return [*parameter.opts, *parameter.secondary_opts]


def arguments_of(command: Any) -> list[Any]:
    return [p for p in command.params if p.param_type_name == "argument"]


def _bad_flag(context: Any, flag: str, valued: list[str], switches: list[str]) -> Misuse:
    if flag in valued or flag in switches:
        template = "{flag} needs a value." if flag in valued else "{flag} takes no value."
        return misuse(context, template, flag=flag)
    if flag in ("-c", "--campaign"):
        return misuse(context, "The campaign goes before the command: pbta -c FILE COMMAND …")
    known = [name for name in (*valued, *switches) if name.startswith("--") and name not in _HELP]
    close = names.close_to(flag, map(names.fold, known))
    advice = f"Did you mean -{close}?" if close else f"It takes {names.either(known, 'and')}."
    hints = [advice] if known and (close or len(known) < 25) else []
    return misuse(
        context, "`{name}` has no flag {flag}.", *hints, name=_name(context), flag=flag[: limits.NAME]
    )


def _name(context: Any) -> str:
    return str(context.command_path).removeprefix("pbta ")


def _one_of(flag: str, values: list[str]) -> str:
    """Typer would keep only the last value of a flag that is repeated."""
    if flag == "--mod" and values[1:]:
        return str(sum(limits.integer(value, flag) for value in values))
    if len(set(values)) > 1 or (flag == "--dice" and values[1:]):  # 5 and 5 are two faces
        raise params.given_twice(flag, values)
    return values[0]


def _check(command: Any, context: Any, values: dict[Any, list[str]], arguments: list[str]) -> None:
    places = arguments_of(command)
    form = f"It goes: {' '.join((_name(context), *(p.metavar for p in places)))}"
    if len(arguments) > len(places) and not any(p.nargs < 0 for p in places):
        quote = "Put a text of several words in quotes."
        word = arguments[len(places)][: limits.NAME]
        raise misuse(context, "Can't place '{word}'.", form, *([quote] if places else []), word=word)
    given = values | {p: [word] for p, word in zip(places, arguments, strict=False)}
    for parameter in command.params:
        name = parameter.metavar.strip("[].") if parameter in places else parameter.opts[0]
        if parameter.required and parameter not in given:
            raise misuse(
                context, "That needs {name}.", form if parameter in places else parameter.help, name=name
            )
        for word in given.get(parameter, ()):
            if wanted := _wanted_instead(parameter, word):
                template = "{name} takes {wanted}, not '{word}'."
                raise misuse(context, template, form, name=name, wanted=wanted, word=word[: limits.NAME])


def _wanted_instead(parameter: Any, word: str) -> str:
    """What the parameter takes, if this word won't do."""
    choices = getattr(parameter.type, "choices", ())
    if choices:
        return "" if word in choices else names.either(choices)
    if parameter.type.name in ("int", "integer"):
        try:
            int(word)
        except ValueError:
            return "a whole number"
    return ""


def reworded(error: typer.TyperException) -> Misuse:
    """What Typer still finds by itself: faults before the command, and files that can't be used."""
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
