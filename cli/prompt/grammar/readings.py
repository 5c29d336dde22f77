"""A line is read as a command, as shorthand and as plain English, in that order.

The first that fits is what it means. The last two use the same frames, and differ in how words are matched.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

from cli import app, registry
from cli.prompt.grammar import clauses, english, formal, openers, secrecy, trouble, vocabulary  # noqa: F401 (FRAMES)
from cli.prompt.grammar.parser import Parse, Parser
from cli.prompt.grammar.scope import Scope
from cli.prompt.grammar.tokens import Tokens, tokens_of
from cli.prompt.grammar.words import Word, scan
from cli.prompt.reading import Commands, Reading
from ledger.domain.errors import Refusal
from ledger.history.timeline import Timeline

Tiers = Iterator[list[Reading]]
"""The likeliest readings first, with those that are as likely together. At the end it raises `Unplaced`."""

_COURTESY = re.compile(r"(?i)^(?:(?:can|could) you (?:please )?(?:put down|record|log) |let['’]s (?=\w))")
_LABELLED = re.compile(r"(?i)(note|scene)\s+([-–—:]+\s|to self\b|that\b|change:|(ends?|over)[.!]?$)")


def readings(line: str, view: Timeline) -> Tiers:
    """Of a tidied line."""
    line = secrecy.with_the_flag(_COURTESY.sub("", line))
    first, rest = [*line.lower().split(maxsplit=1), ""][:2]
    if first not in registry.first_words():
        styles = [_terse, _plain]
    elif openers.is_for_one_player(line) or secrecy.opening(line):
        styles = [_plain]  # it must never be read as a note for all
    elif first == "new":  # at a table that has its campaign, it is English first
        styles = [_plain_if_any, _formal]
    elif first == "time":  # any words would do for a date, even `skip 2 days`
        styles = [_opened, _formal, _plain]
    elif rest and first in view.state().named:  # a PC called Mark
        styles = [_formal, _terse, _plain]
    else:
        has_flags = re.search(r"\s--(?!secret|open|force|sure)[a-z]", line)
        styles = [_formal] if has_flags and first not in ("add", "item") else [_formal, _plain]
    tried: set[Commands] = set()
    for tied in (tied for style in styles for tied in style(line, view)):
        if fresh := [reading for reading in tied if reading.commands not in tried]:
            tried.update(reading.commands for reading in fresh)
            yield fresh


def rereadings(words: Sequence[str], view: Timeline, *, is_malformed: bool) -> Tiers:
    """Of a shell's words, which have been tried as they stand. They stay the command that they name."""
    given = [Word(word, 0, 0, quoted=not re.fullmatch(r'[^\s"]+', word)) for word in words]
    for command in formal.mended(given, view.state()):
        if command != tuple(words):
            yield [Reading((command,))]
    for tied in _plain(" ".join(map(_as_typed, given)), view) if is_malformed else ():
        names = {app.name_of(command) for reading in tied for command in reading.commands}
        if names == {app.name_of(words).replace("roll", "move")} and not tied[0].passed:
            yield tied


def _as_typed(word: Word) -> str:
    escaped = word.text.replace("\\", "\\\\").replace('"', '\\"')
    return f'"{escaped}"' if word.quoted else word.text


def parser(line: str, view: Timeline, *, terse: bool) -> Parser:
    """Return a parser for the line, as shorthand or as plain English."""
    scope = Scope(line, view, terse=terse)
    tokens = tokens_of(line, terse=terse, takes_a_number=partial(vocabulary.takes_a_number, scope))
    return Parser(scope, secrecy.with_flag_tokens(tokens, terse=terse))


def _formal(line: str, view: Timeline) -> Tiers:
    command = formal.as_typed(line)
    rival = openers.opened(line) if _LABELLED.match(line) else None
    yield [Reading((command,), rival=(rival,) if rival and rival != command else ())]
    if command[0] not in ("note", "scene"):
        yield from ([Reading((other,))] for other in formal.mended(list(scan(line)), view.state()))


def _terse(line: str, view: Timeline) -> Tiers:
    try:
        reader = parser(line, view, terse=True)
    except Refusal:  # an open quote, in what may yet be a note
        return
    found = [Reading(parse.commands, "terse") for parse in reader.parses()]
    small = tuple(token.key for token in reader.tokens if token.key in english.SMALL)
    if len(found) == 1 and small:
        found = [found[0]._replace(rival=_without_clipping(line, view, found[0].commands, small))]
    if found:
        yield found


def _without_clipping(line: str, view: Timeline, terse: Commands, small: tuple[str, ...]) -> Commands:
    """The line as plain English, if shorthand took `a` for `armed`, or the like."""
    plain = parser(line, view, terse=False).parses()
    if len(plain) != 1 or plain[0].passed:
        return ()
    extra = _words(terse) - _words(plain[0].commands)
    return plain[0].commands if any(word.startswith(small) and word not in small for word in extra) else ()


def _words(commands: Commands) -> set[str]:
    return {word.lower() for command in commands for word in command}


def _opened(line: str, view: Timeline) -> Tiers:
    if command := openers.opened(line):
        yield [Reading((command,), "plain")]


def _plain_if_any(line: str, view: Timeline) -> Tiers:
    with suppress(trouble.Unplaced):
        yield from _plain(line, view)


def _plain(line: str, view: Timeline) -> Tiers:
    if secret := secrecy.opening(line):
        yield from _in_secret(*secret, view)
    elif command := openers.opened(line):
        yield [Reading((command,), "plain")]
    else:
        reader = parser(line, view, terse=False)
        parses = reader.parses()
        if _is_a_question(reader.scope, reader.tokens):
            parses = [parse for parse in parses if parse.commands[0][0] == "pick"]
            if not parses:
                raise trouble.a_question()
        if not parses:
            raise trouble.unplaced(reader)
        yield [_in_english(parse, reader) for parse in parses]


def _in_english(parse: Parse, reader: Parser) -> Reading:
    """If words that may matter have no part in it, the line may be only a piece of the story."""
    passed = [token for token in parse.passed if token.stem not in english.GLUE]
    if not passed or _lead_up_to_dice(passed, parse.commands, reader.tokens):
        return Reading(parse.commands, "plain")
    story = reader.scope.text([token for token in reader.tokens if token.kind != "flag"])
    note = ("note", *reader.shared_flags, "--", story)
    return Reading(parse.commands, "plain", tuple(token.text for token in passed), rival=(note,))


def _lead_up_to_dice(passed: Tokens, commands: Commands, tokens: Tokens) -> bool:
    """Colour can't change a move whose dice are then called: `vega dives for cover and evades, 3 and 4`."""
    after = [token for token in tokens if token.start > passed[-1].start]
    numbers = sum({"number": 1, "faces": 2}.get(token.kind, 0) for token in after)
    are_called = numbers > 1 or (numbers == 1 and any(token.stem in ("roll", "get") for token in after))
    names_a_stranger = any(token.start and token.text.istitle() for token in passed)
    are_rolls = all(command[0] == "move" and "--dice" in command for command in commands)
    return are_rolls and are_called and not names_a_stranger


def _is_a_question(scope: Scope, tokens: Tokens) -> bool:
    """One that a line only reports is none: `ila asks: who rang?`"""
    if not tokens or any(token.stem == "ask" or token.key == ":" for token in tokens):
        return False
    is_an_order = tokens[0].key == "do" or any(token.stem in ("have", "be") for token in tokens[1:2])
    opens_like_one = tokens[0].stem in english.QUESTIONS and not any(scope.character.find(tokens, 0))
    return (opens_like_one and not is_an_order) or (tokens[-1].kind == "pause" and "?" in tokens[-1].key)


def _in_secret(text: str, deed: str, view: Timeline) -> Tiers:
    """What can't be read as a deed, word for word, is a note."""
    with suppress(Refusal):
        for tied in readings(deed, view) if deed else ():
            if whole := [reading for reading in tied if not reading.passed]:
                yield whole
    yield [Reading((openers.note(text, "--secret"),), "plain")]
