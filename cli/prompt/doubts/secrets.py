"""Doubts about who will see an entry: its words say that it is secret, and its flags don't.

Patterns are matched only near the two ends of a text, so that a long one costs little.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import dropwhile
from typing import NamedTuple

from cli import app, registry, usage
from cli.prompt.doubts.asking import Doubt
from cli.prompt.reading import Command
from ledger.dice.notation import purpose_of
from ledger.domain import limits, names
from ledger.domain.errors import Refusal
from ledger.domain.state import State

_REACH = 120
_PHRASE = (
    r"(?:for (?:the )?)?(?:gm|mc|dm)(?:(?:['’]?s)? eyes)?[ -](?:only|secret)|for (?:me|my eyes) only"
    r"|(?:do not|don['’]?t) (?:tell|show) (?:the )?players|not for (?:the )?players"
)
_ENDING = (
    rf"(?i)(?<![\w'’])(?:in )?(?:(?P<phrase>{_PHRASE})|(?P<word>[a-z]+))"
    r"(?: from (?:the )?(?:players|party|pcs))?(?:,? (?:for now|please))?$"
)
_OPENING = rf"(?i)(?:in |top[ -])?(?:(?P<phrase>{_PHRASE})|(?P<word>[a-z]+))(?![\w'’])"
_ADJECTIVES = ("hidden", "private", "confidential")
_BEFORE_A_NOUN = r"(?i)(?:\b(?:a|the|his|her|their|its|our|my|your|no|whose)|['’]s) $"
_BEFORE_AN_ADJECTIVE = r"(?i)\b(?:is|are|was|were|stays?|remains?|well|be|been|keeps?|kept) $"
_OF_THE_LINE = (
    r"(?i)(?:\b(?:this|that|it)(?: is|['’]s| stays| remains)|\bkeep(?: this| that| it)?"
    r"|[,;:.(–—-] ?(?:stays|remains|a))(?: a)? $"
)
"""What says that the line is secret, and not something in the story."""

_ANY_WORDS = ("TEXT", "TITLE", "VALUE")
"""The arguments and flags in which a single word is free text too. In others it is an id."""


class _Text(NamedTuple):
    """Free text that fills some of a command's `words`, after a `lead` such as `about=`."""

    words: list[str]
    place: slice
    lead: str
    text: str


def doubts_about(command: Command, state: State) -> Iterator[Doubt]:
    """Yield a doubt if the command's words ask for secrecy and its flags don't."""
    name = app.name_of(command)
    if name in registry.TASKS["Rules"]:
        return
    parts = app.parsed(command)
    if "--open" in parts.switches or _is_private(name, parts):
        return
    for found in _texts(name, parts):
        said = _at_the_end(found.text) or _at_the_start(found.text)
        if said and not _is_a_name(found.text, state):
            word, rest = said
            why = f"That says '{word}', which may mean that the players are not to see it."
            yield Doubt(why, _in_secret(name, parts, found, rest), ("not secret", "in secret"), likelier=True)
            return
    if name == "note":
        yield from _for_one_player(parts, state)


def may_be_private(command: Command, state: State) -> bool:
    """Say whether a command is kept from the players, or is in doubt because it may be meant to be."""
    return _is_private(app.name_of(command), app.parsed(command)) or any(doubts_about(command, state))


def _is_private(name: str, parts: usage.Parsed) -> bool:
    return "--secret" in parts.switches or (name == "note" and bool(parts.value("--to")))


def _texts(name: str, parts: usage.Parsed) -> Iterator[_Text]:
    given = [
        (parameter, words, slice(at, at + 1))
        for parameter, words in parts.values.items()
        for at in range(len(words))
    ]
    for at, parameter in enumerate(usage.arguments_of(app.command(name))):
        places = range(at, len(parts.arguments) if parameter.nargs < 0 else at + 1)
        if parameter.nargs < 0 and not parameter.metavar.endswith("..."):  # its words make one text
            given.append((parameter, parts.arguments, slice(at, None)))
        else:
            given += ((parameter, parts.arguments, slice(place, place + 1)) for place in places)
    for parameter, words, place in given:
        whole, kind = " ".join(words[place]), (parameter.metavar or "").strip("[].")
        start = _start_of_text(whole, kind)
        if kind in _ANY_WORDS or len(whole.split(maxsplit=1)) > 1:
            yield _Text(words, place, whole[:start], whole[start:])


def _start_of_text(whole: str, kind: str) -> int:
    if kind == "EXPRESSION":
        with suppress(Refusal):
            return whole.rfind(purpose_of(whole.strip()))
    return whole.find("=") + 1 if kind == "FIELD=VALUE" else whole.find(":") + 1 if "OPTION" in kind else 0


def _from_a_word_on(text: str) -> str:
    """Without the punctuation, emoji and the like before its first word."""
    return "".join(dropwhile(lambda letter: not letter.isalnum(), text))


def _is_secrecy(found: re.Match[str]) -> bool:
    word = (found["word"] or "").lower()
    return bool(found["phrase"]) or word in (*_ADJECTIVES, "privately") or usage.is_like_secret(word)


def _at_the_end(text: str) -> tuple[str, str] | None:
    """The words for secrecy, and the text without them unless they may belong to it.

    `the door is hidden` and `it is her secret` have none.
    """
    trimmed = _from_a_word_on(text[::-1])[::-1]
    found = re.search(_ENDING, trimmed[-_REACH:])
    if not (found and _is_secrecy(found)):
        return None
    before = trimmed.removesuffix(found[0])
    near, word = before[-_REACH:], found["word"] or ""
    if re.search(_OF_THE_LINE, near):
        return found[0], text
    is_in_the_story = re.search(_BEFORE_A_NOUN, near) or (
        word.lower() in _ADJECTIVES and re.search(_BEFORE_AN_ADJECTIVE, near)
    )
    if is_in_the_story and found[0] == word:
        return None
    is_in_a_title = word.istitle() and near.rstrip()[-1:].isalnum()
    if is_in_a_title or re.search(_BEFORE_AN_ADJECTIVE, near):
        return found[0], text
    rest = before.rstrip(" \t,;:([{<*_#/-‐–—−")
    in_quotes = re.fullmatch(r'["“]([^"“”]+)["”]', rest)
    return found[0], in_quotes[1] if in_quotes else rest


def _at_the_start(text: str) -> tuple[str, str] | None:
    """As `_at_the_end`. The word of `secret door` may belong to the text."""
    trimmed = _from_a_word_on(text)
    found = re.match(_OPENING, trimmed[:_REACH])
    if not (found and _is_secrecy(found)):
        return None
    after = trimmed[found.end() :]
    stands_apart = found["phrase"] or re.match(r"[^\w\s-]| [^\w\s]| (?:the|an?) ", after)
    return found[0], after.lstrip(" \t.,;:!)]}>*_-‐–—−") if stands_apart else text


def _is_a_name(text: str, state: State) -> bool:
    """Whether it is all the name of something that the campaign has, such as a Hidden Valley."""
    sheets, rules = [*state.active(), *state.party()], state.rules
    known = (
        *(sheet.name for sheet in sheets),
        *(key for sheet in sheets for key in sheet.items),
        *(feature.name for sheet in sheets for feature in sheet.features.values()),
        *(move.name for move in rules.moves.values()),
        *(item.name or key for key, item in rules.items.items()),
    )
    return " " in text and names.fold(text) in map(names.fold, known)


def _in_secret(name: str, parts: usage.Parsed, found: _Text, rest: str) -> Command:
    """It changes `parts`. A text that was only the word is left out, if the command can do without."""
    places = usage.arguments_of(app.command(name))
    is_spare = found.words is parts.arguments and found.place.start >= sum(p.required for p in places)
    if rest:
        found.words[found.place] = [found.lead + rest]
    elif found.lead.strip() and not found.lead.endswith("="):
        found.words[found.place] = [found.lead.rstrip(" :,")]
    elif is_spare:
        del found.words[found.place]
    flags = parts._replace(switches=[], arguments=[]).words()
    if any(word.startswith("-") or usage.is_nearly_secret(word) for word in parts.arguments):
        return (*name.split(), *flags, *parts.switches, "--secret", "--", *parts.arguments)
    return (*name.split(), *parts.arguments, *flags, *parts.switches, "--secret")


def _for_one_player(parts: usage.Parsed, state: State) -> Iterator[Doubt]:
    label, _, text = " ".join(parts.arguments).partition(":")
    if len(label) > limits.NAME or not text.strip():
        return
    found = re.fullmatch(r"(?i)(?:only )?(?:to|for) (.+?)(?: only| alone)?", " ".join(label.split()))
    with suppress(Refusal):
        if found and (reader := state.find(found[1])).kind == "pc":
            private = ("note", "--to", reader.name, *parts._replace(arguments=[text.strip()]).words())
            why = f"That is addressed to {reader.name}, and may be for their eyes alone."
            yield Doubt(why, private, ("not private", "for one player"), likelier=True)
