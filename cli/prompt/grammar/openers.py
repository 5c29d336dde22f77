"""Lines that are a few set words and then the user's own: notes, scenes, sessions and the story's time."""

import re

from cli.prompt.grammar.words import free_text
from cli.prompt.reading import Command
from ledger.domain import calendar
from ledger.domain.errors import Refusal

_GAP = r"(?:\s*[:,–—-]+\s*|\s+)"
_NOTE = (
    r"(?:(?:make|take|add) a note|new note|note to self|note|nb|remember|jot down|jot|write down"
    rf"|for the record)(?:{_GAP}that\b)?"
)
_SCENE = (
    r"(?:start |begin )?(?:a |the )?(?:new|next) scene(?: (?:at|is|called|named)\b)?"
    r"|(?:start|begin|set) (?:a |the )?scene(?: (?:at|called|named)\b)?"
    r"|scene change|change scene|scene|cut to"
)
_SCENE_ENDS = r"(?i)(?:end (?:of )?(?:the )?scene|(?:the )?scene (?:ends?|(?:is )?over))[.!]?"
_SESSION = (
    r"(?:(?:start|begin|open) (?:a |the )?(?:new |next )?session|(?:new|next) session"
    r"|session (?:starts|begins))(?: #?[0-9]+)?(?: (?:called|named)\b)?"
    r"|session #?[0-9]+(?: starts| begins)?"
)
_DATE = r"(?:the )?date(?: is)?(?: now)?|today is"
_FOR_ONE = (
    r"(?is)(?:note )?(?:whisper(?: to)?|tell only|(?:just|only) (?:for|to)|for(?=[^:]+ only:))"
    r" ([^:]+?)(?: only)?:\s*(.+)"
)
_PASSING = r"(?i)^(?:time(?: passes| skips?)?|skip(?: ahead)?|fast[ -]forward|wait|advance(?: time)?)\b"


def is_for_one_player(line: str) -> bool:
    """Say whether a line opens as a note to one player does."""
    return bool(re.fullmatch(_FOR_ONE, line))


def note(text: str, *flags: str) -> Command:
    """Return the command that writes this note."""
    return ("note", *flags, *free_text(text))


def opened(line: str) -> Command | None:
    """Return the command for a line that opens as a note, a scene or a session does, if it is one."""
    if re.fullmatch(_SCENE_ENDS, line):
        return ("scene",)
    if found := re.fullmatch(_FOR_ONE, line):
        return note(found[2], "--to", found[1])
    for opener, command, needs_text in (
        (_NOTE, "note", True),
        (_SCENE, "scene", False),
        (_SESSION, "session start", False),
        (_DATE, "time", True),
    ):
        found = re.fullmatch(rf"(?is)(?:{opener})(?:{_GAP}(.+)|[.!:]?)", line)
        if found and (found[1] or not needs_text):
            return (*command.split(), *free_text(found[1] or ""))
    deed = re.sub(r"\s(?:--)?secret$", "", line)
    span = _span(deed)
    return ("time", calendar.spelt(span), *(["--secret"] if deed != line else [])) if span else None


def _span(line: str) -> calendar.Span:
    """`three days pass`, `a week later`, `skip 2 days`. A span with no such word may be part of anything."""
    rest = re.sub(_PASSING, "", line)
    if rest == line and not re.search(r"(?i)\b(pass(es|ed)?|later|(go|goes|went) by|next)\b", line):
        return ()
    try:
        return calendar.read_span(re.sub(r"(?i)\bwent\b", "go", rest))
    except Refusal:
        return ()
