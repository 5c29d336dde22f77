"""Lines that start with a command: as they stand, and with names of several words put together."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from cli import app
from cli.prompt.reader.shorthand import named
from cli.prompt.reader.tokens import LONGEST
from cli.prompt.reader.words import Word, free_text, scan
from cli.prompt.reading import Command
from ledger.domain import fields, names
from ledger.domain.errors import LedgerError
from ledger.domain.state import State

_LONGEST_NAME = 5
_AFTER_A_NAME = "get why set sheet learn injury trait key retire track"
_CUT_SHORT = "improve highlight playbook own"
"""The commands that the shorthand takes word for word, with the name before them."""


def as_typed(line: str) -> Command:
    """Return a line that starts with a command as that command's words."""
    first, rest = [*line.split(maxsplit=1), ""][:2]
    if first.lower() in ("note", "scene"):
        return (first.lower(), *free_text(rest))
    words = [word.text for word in scan(line)]
    if first.lower() == "fix" and len(words) > 2 and re.fullmatch(r"[0-9]+(,[0-9]+)+", words[2]):
        words.insert(2, "--dice")
    return (first.lower(), *words[1:])


def with_the_name_first(line: str, state: State) -> Command:
    """Return the command in a line such as `bryn why xp`, if it is one. A move of that name goes first."""
    with suppress(LedgerError):
        words = list(scan(line))
        for at, word in enumerate(words[1:_LONGEST_NAME], 1):
            typed = word.text.lower()
            cut = (verb for verb in _CUT_SHORT.split() if typed[2:] and verb.startswith(typed))
            verb = typed if typed in _AFTER_A_NAME.split() else next(cut, "") if words[at + 1 :] else ""
            if verb and (sheet := named(" ".join(one.text for one in words[:at]), state)):
                rest = list(_with_whole_names(words[at + 1 :], state))
                is_a_move = any(key.startswith(typed) for key in state.rules.moves)
                is_of_a_field = rest and names.matching_ids(rest[0], fields.every(state, sheet))
                return (verb, sheet.name, *rest) if is_of_a_field or not is_a_move else ()
    return ()


def mended(words: Sequence[Word], state: State) -> Iterator[Command]:
    """Without a phone's full stop; and then with each run of words that is one name as one word."""
    if len(words) > LONGEST:
        return
    *rest, last = words
    if not last.quoted and last.text.endswith("."):
        words = [*rest, last._replace(text=last.text.rstrip("."))] if last.text.rstrip(".") else rest
    depth = len(app.name_of([word.text for word in words]).split())
    command = tuple(word.text.lower() for word in words[:depth])
    yield (*command, *(word.text for word in words[depth:]))
    if command == ("recap",) and words[1:]:  # `recap 2`, `recap session 1-3`
        yield (*command, "--session", *(word.text for word in words[1:] if word.text != "session"))
    yield (*command, *_with_whole_names(words[depth:], state))


def _with_whole_names(words: Sequence[Word], state: State) -> Iterator[str]:
    rules = state.rules
    people = [(sheet.name, sheet.id) for sheet in state.all_ever()]
    declared = (name for sheet in state.active("pc") for name in fields.declared(state, sheet))
    moves = (names.fold(move.name) for move in rules.moves.values())
    things = {*rules.moves, *moves, *rules.items, *rules.playbooks, *rules.tags, *declared}

    def is_a_name(run: Sequence[Word]) -> bool:
        if any(word.quoted or word.text.startswith("-") for word in run):
            return False
        typed = " ".join(word.text for word in run)
        family, dot, member = typed.partition(".")
        person = member if dot and " " not in family else typed
        return names.fold(typed) in things or len(names.by_any_word(person, people)) == 1

    at = 0
    while at < len(words):
        longest = min(len(words) - at, _LONGEST_NAME)
        count = next((n for n in range(longest, 1, -1) if is_a_name(words[at : at + n])), 1)
        yield " ".join(word.text for word in words[at : at + count])
        at += count
