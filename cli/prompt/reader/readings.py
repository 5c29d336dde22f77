"""The readings of a line. A command or a note is taken as it stands, and anything else is weighed."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from cli import app, registry
from cli.output import remedies
from cli.prompt.reader import formal, openers, secrecy
from cli.prompt.reader.context import Context
from cli.prompt.reader.verdict import Unplaced, weighed
from cli.prompt.reader.words import Word, scan
from cli.prompt.reading import Commands, Reading
from cli.table import Table
from ledger.domain.errors import LedgerError
from ledger.domain.state import State

Tiers = Iterator[list[Reading]]
"""Each is tried only if the words of the one before don't fit. One with several readings is in doubt."""

_BRIEF = 4  # words in the longest command that can hold no story
_PREFACE = re.compile(r"(?i)^(?:(?:can|could) you (?:please )?(?:put down|record|log) |let['’]?s (?=\w))")
_LABELLED = re.compile(r"(?i)(note|scene)\s+([-–—:]+\s|to self\b|that\b|change:|(ends?|over)[.!]?$)")


def readings(line: str, table: Table) -> Tiers:
    """Yield the readings of a tidied line, or raise `Unplaced`."""
    line = openers.without_decoration(line)
    is_for_a_bot = bool(re.match(r"[!/.][A-Za-z]", line))
    line = secrecy.with_the_flag(
        openers.without_a_bots_marks(line) if is_for_a_bot else _PREFACE.sub("", line)
    )
    first, rest = [*line.lower().split(maxsplit=1), ""][:2]
    is_a_command = first in registry.first_words()
    tried: set[Commands] = set()
    for tier in _in_turn(line, first if is_a_command else "", Context(table, is_for_a_bot=is_for_a_bot)):
        is_a_slip = (
            is_a_command
            and not (is_for_a_bot or "?" in line)
            and tier[0].only_looks
            and app.name_of(tier[0].commands[0]).split()[0] != first
        )
        if is_a_slip and (not rest or first in registry.GROUPS or app.takes(first, "secret")):
            continue  # a command that lacks a word asks nothing
        if is_a_command and first != "undo" and tier[0].story and len(line.split()) <= _BRIEF:
            continue  # the `lots` of `gain bryn xp lots` is no story
        if tier[1:] or tier[0].commands not in tried:
            tried.add(tier[0].commands)
            yield tier


def _in_turn(line: str, command: str, context: Context) -> Tiers:
    """Yield a line as its command, with its name first, and in English. Some commands take any words."""
    if openers.is_for_one_player(line) or secrecy.opening(line):  # it must never be read as a note for all
        yield from _in_english(line, context)
        return
    if command in ("new", "time") or (context.is_for_a_bot and command not in ("", "note", "scene")):
        with suppress(Unplaced if command == "new" else LedgerError):
            tiers = _in_english(line, context)
            yield from (tier for tier in tiers if command == "new" or _is_a_clear_deed(tier[0]))
    if command:
        yield from _formal(line, context.state)
    if swapped := formal.with_the_name_first(line, context.state):
        yield [Reading((swapped,), is_exact=False)]
    has_flags = re.search(r"\s--(?!secret|open|force|sure)[a-z]", line)
    if not has_flags or command in ("", "add", "item") or command in context.state.named:
        yield from _in_english(line, context)


def _is_a_clear_deed(reading: Reading) -> bool:
    return not (reading.doubt or reading.commands[0][0] == "sheet")


def rereadings(words: Sequence[str], table: Table, *, is_malformed: bool) -> Tiers:
    """Yield other readings of a shell's words, which were tried as they stand. They stay that command."""
    given = [Word(word, 0, 0, quoted=not re.fullmatch(r'[^\s"]+', word)) for word in words]
    for command in formal.mended(given, table.view.state()):
        if command != tuple(words):
            yield [Reading((command,))]
    name = app.name_of(words).replace("roll", "move")
    line = " ".join(remedies.word(one.text) if one.quoted else one.text for one in given)
    for tier in _in_english(line, Context(table)) if is_malformed else ():
        same = [one for one in tier if {app.name_of(command) for command in one.commands} == {name}]
        if same[:1] == tier[:1] and not tier[0].story:
            yield same


def _formal(line: str, state: State) -> Tiers:
    """`note that the well is dry` may be the command, or a sentence. With its full stop it is a sentence."""
    command = formal.as_typed(line)
    rival = openers.opened(line) if _LABELLED.match(line) and "--sure" not in command else []
    exact = [] if rival and re.fullmatch(r"Note that( \S+){3,}\.", line) else [Reading((command,))]
    yield [*exact, *(Reading((one,), is_exact=False) for one in rival if one != command or not exact)]
    if command[0] not in ("note", "scene"):
        yield from ([Reading((other,))] for other in formal.mended(list(scan(line)), state))


def _in_english(line: str, context: Context) -> Tiers:
    """After a word for secrecy, what can't be read as a deed, word for word, is a note."""
    line = re.sub(r"(?i)^fix ([0-9]+)(?= )", r"fix #\1", line)  # the command's first word is an entry
    if secret := secrecy.opening(line):
        text, deed = secret
        with suppress(LedgerError):
            for tier in readings(deed, context.table) if deed else ():
                if not (tier[0].guess or tier[0].story or tier[0].commands[0][0] == "sheet"):
                    yield tier
        yield [Reading((openers.note(text, "--secret"),), is_exact=False)]
    else:
        yield [Reading((one,), is_exact=False) for one in openers.opened(line)] or weighed(line, context)
