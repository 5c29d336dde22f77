"""Lines that are a few set words and then the user's own: notes, scenes, sessions and the story's time."""

import re

from cli import registry
from cli.prompt.reader.words import free_text
from cli.prompt.reading import Command
from ledger.domain import calendar
from ledger.domain.errors import Refusal

_GAP = r"(?:\s*[:,–—-]+\s*|\s+)"
_LEAD_IN = r"(?:(?:ok|okay|so|now|and|right|alright|please|we|i['’]?ll|just|quick),? )*"
_NOTE = (
    r"(?:(?:make|take|add|leave) a note(?: of this)?|(?:new|add) note|note to self"
    r"|note down|note|nb|n(?=:)|memo|fyi|reminder"
    r"|(?:worth )?(?:noting|remember(?:ing)?)(?: for later)?|(?:jot|write|put|note)(?: this| it)? down|jot"
    rf"|for the (?:record|log|notes)|(?:log|record)(?= that| this|:)(?: this)?|journal:?)(?:{_GAP}that\b)?"
)
_SET_AT = r"(?: (?:is|opens|starts|begins)\b(?-i: on\b)?)?(?: (?-i:at|in|called|named)\b)?"
_SCENE = (
    rf"(?:start |begin |open |(?:cut|move(?: on)?) to )?(?:a |the |our )?(?:new|next) scene{_SET_AT}"
    rf"|(?:start|begin|set|open|frame) (?:a |the )?scene{_SET_AT}"
    r"|scene change|change (?:of )?scene(?: to)?|(?:the )?scene (?:shifts|changes|moves|cuts) to"
    r"|scene|(?:smash )?cut to|open on"
)
_SCENE_ENDS = r"(?i)(?:end (?:of )?(?:the )?scene|(?:the )?scene (?:ends?|(?:is )?over))[.!]?"
_SESSION = (
    r"(?:(?:start|begin|open) (?:a |the )?(?:new |next )?session|(?:new|next) session"
    r"|session (?:starts|begins))(?: #?[0-9]+)?(?: (?:called|named)\b)?"
    r"|session #?[0-9]+(?: starts| begins)?"
)
_OPENERS = {
    "note": _NOTE,
    "scene": _SCENE,
    "session start": rf"(?:{_SESSION})(?! (?:was|is|we|will)\b)",
    "time": r"(?:the )?date(?: is)?(?: now)?|today is",
}
_FOR_ONE = (
    r"(?is)(?:note )?(?:whisper(?: to)?|tell only|(?:just|only) (?:for|to)|for(?=[^:]+ only:))"
    r" ([^:]+?)(?: only)?:\s*(.+)"
)
_PASSING = r"(?i)^(?:time(?: passes| skips?)?|skip(?: ahead)?|fast[ -]forward|wait|advance(?: time)?)\b"
_OF_BOTS = (
    (
        r"(?i)^(?:w(?:hisper)? (?:gm|mc|dm|self)|(?:gm|mc|dm)(?:[ -]?note)?|secret)\b:? (?=\S)",
        "secret note: ",
    ),
    (r"(?i)^(?:log|journal|notes?)(?: add| new)?:? (?=\S+ \S)", "note "),
    (r"(?i)^scene (?:set|new|start|add) ", "scene "),
    (r"(?i)^(?:gm|s|b)r(?:oll)? (.*)", r"roll \1 --secret"),
    (r"(?i)^r ", "roll "),
    (r" -t(?:arget)? ", " at "),
    (r" -d(?:ice)? (?=[0-9])", " dice "),
    (r" -(?=(?:hp|harm|dmg|damage|armor) [0-9]|ap\b)", " "),
    (r"(?i)^((?!note|scene|secret).*)", lambda whole: re.sub(r"(?<= )@(?=[^\W\d])", "", whole[0])),
)


def is_for_one_player(line: str) -> bool:
    """Say whether a line opens as a note to one player does."""
    return bool(re.fullmatch(_FOR_ONE, line))


def without_decoration(line: str) -> str:
    """Return a line without the marks of a chat: `--- scene: dawn ---`, or `||a secret||`."""
    line = re.sub(r"^\|\|(.+)\|\|$", r"secret note: \1", line)
    if line.partition(" ")[0].lower() not in registry.first_words() or re.match(
        r"(?i)roll [0-9]*d[0-9]", line
    ):
        line = re.sub(r"^([^#]*\b[0-9]*d[0-9][^#]*) # ", r"\1 ", line)  # a bot's label, and no comment
        line = re.sub(
            r"\((?:1?d[0-9]+=[0-9]+,? ?){2,}\)", lambda dice: re.sub("1?d[0-9]+=", "", dice[0]), line
        )
    line = re.sub(r"^s/([^/]+)/([^/]+)/?$", r"\2 not \1", line)
    return re.sub(r"^(?://+|([-=~*_]{3,})) ?(.+?) ?(?(1)\1)$", r"\2", line)


def without_a_bots_marks(line: str) -> str:
    """Return a line that is typed as for a dice bot, such as `/w gm …` or `!r 2d6 # evade`, in our words."""
    line = line[1:]
    for pattern, ours in _OF_BOTS:
        line = re.sub(pattern, ours, line)
    return line


def note(text: str, *flags: str) -> Command:
    """Return the command that writes this note."""
    return ("note", *flags, *free_text(text))


def out_of_its_sentence(text: str) -> str:
    """Return a text without its sentence's full stop: `make a note that the well is dry.`"""
    return text if "." in text[:-1] else text.removesuffix(".")


def opened(line: str) -> list[Command]:
    """Return what a line that opens as a note, a scene or a session does may mean, and none for any other."""
    if re.fullmatch(_SCENE_ENDS, line):
        return [("scene",)]
    if found := re.fullmatch(_FOR_ONE, line):
        return [note(found[2], "--to", found[1])]
    for command, opener in _OPENERS.items():
        found = re.fullmatch(rf"(?is){_LEAD_IN}(?:{opener})(?:{_GAP}(.+)|[.!:]?)", line)
        if found and (found[1] or command not in ("note", "time")):
            text, is_labelled = found[1] or "", ":" in line[: found.start(1)]
            texts = [text if is_labelled and command == "note" else out_of_its_sentence(text)]
            if command == "scene" and not is_labelled and re.match("the [A-Z][^'’]*$", text):
                texts.append(texts[0].removeprefix("the "))  # it may be the sentence's, or the title's
            if is_labelled or not text.endswith("?"):
                return [(*command.split(), *free_text(text)) for text in texts]
    deed = re.sub(r"\s(?:--)?secret$", "", line)
    span = _span(deed)
    return [("time", calendar.spelt(span), *(["--secret"] if deed != line else []))] if span else []


def _span(line: str) -> calendar.Span:
    """`three days pass`, `a week later`, `skip 2 days`. A span with no such word may be part of anything."""
    rest = re.sub(_PASSING, "", line)
    if rest == line and not re.search(r"(?i)\b(pass(es|ed)?|later|(go|goes|went) by|next)\b", line):
        return ()
    try:
        return calendar.read_span(re.sub(r"(?i)\bwent\b", "go", rest))
    except Refusal:
        return ()
