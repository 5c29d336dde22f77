"""Partylog 1.0, Roberto Bisceglie's notation for group play, in its Markdown form."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from ledger.mechanics.characters.events import CharacterRenamed
from ledger.mechanics.dice import DiceRolled
from ledger.mechanics.harm.events import BlowStruck, HarmSuffered
from ledger.mechanics.inventory.events import ItemGained
from ledger.mechanics.moves.events import MoveMade, Roll
from ledger.mechanics.story.notes import NoteWritten
from ledger.mechanics.story.sessions import AttendanceNoted
from ledger.mechanics.story.time import TimePassed
from projections.entries.deeds import Deed, Mention, Reason
from projections.exports import markdown
from projections.exports import partylog_marks as marks
from projections.exports.partylog_tags import Tags
from projections.exports.partylog_tracker import Tracker
from projections.exports.text import escaped, yaml_value
from projections.story.chronicle import Beat, Chapter, Chronicle
from projections.story.scope import Scope
from projections.story.sentences import tell
from projections.words import wording

Block = str | list[str]
"""Markdown, or some lines of notation."""

_OUTCOMES = {"miss": "Miss", "weak": "Weak Hit", "strong": "Strong Hit", "best": "Strong Hit"}
_NEVER_TAGGED = (NoteWritten, TimePassed, AttendanceNoted, CharacterRenamed)
_PLAIN_YAML = re.compile(
    r"(?!(?i:y|n|yes|no|on|off|true|false|null)$)(\d+ )?[^\W\d_]([^\W_]|[ ,.'’–-])*(?<! )"
)


def document(scope: Scope) -> Iterator[str]:
    yield _campaign_header(scope)
    yield markdown.heading(1, marks.text(scope.now.title))
    for is_markdown, blocks in groupby(_Log(scope).blocks(), lambda block: isinstance(block, str)):
        write = _as_they_are if is_markdown else _fenced
        yield from write(blocks)


def _as_they_are(blocks: Iterable[Block]) -> Iterator[str]:
    return map(str, blocks)


def _fenced(blocks: Iterable[Block]) -> Iterator[str]:
    """Each line opens with a symbol, so none can close the fence."""
    yield "```partylog"
    for lines in blocks:
        yield "\n" + "".join(f"{marks.narration(line)}\n" for line in lines)
    yield "```\n\n"


def _campaign_header(scope: Scope) -> str:
    """Its readers take it line by line and keep any quotation marks, so it has them only where YAML must."""
    pcs = "".join(f"\n  - {_scalar(sheet.name)}" for sheet in scope.cast if sheet.kind == "pc")
    notes = ", ".join(scope.caption[1:])
    lines = [f"title: {_scalar(scope.now.title)}", f"ruleset: {_scalar(scope.now.rules.name)}"]
    if pcs:
        lines.append(f"pcs:{pcs}")
    if scope.sessions:
        lines += (f"start_date: {scope.sessions[0].date}", f"last_update: {scope.sessions[-1].date}")
    if notes:
        lines.append(f"notes: {_scalar(notes)}")
    return "\n".join(("---", *lines, "---\n\n"))


def _scalar(words: str) -> str:
    return words if _PLAIN_YAML.fullmatch(words) else yaml_value(words)


class _Log:
    def __init__(self, scope: Scope) -> None:
        self.scope, self.state = scope, scope.now
        self.tags = Tags(scope.now)
        self.tracker = Tracker(scope, self.tags)
        self.scenes = 0

    def blocks(self) -> Iterator[Block]:
        for chapter, beats in Chronicle(self.scope).chapters():
            yield from (
                self._session(chapter, beats) if chapter.is_session else self._interlude(chapter, beats)
            )
        yield from self.tracker.closing()

    def _session(self, chapter: Chapter, beats: Iterable[Beat]) -> Iterator[Block]:
        session = self.state.find_session(chapter.number)
        yield f"## {chapter.name}\n*Date: {chapter.date}*\n\n" + markdown.aside([marks.text(chapter.title)])
        if not self.scope.in_session(chapter.number - 1):
            yield from self.tracker.opening(session.start)
        yield from self._beats(beats)
        yield from self.tracker.up_to(self.state.last_of(session), including=bool(session.end))

    def _interlude(self, chapter: Chapter, beats: Iterable[Beat]) -> Iterator[Block]:
        yield f"## Interlude: {chapter.when or 'Before play'}\n\n"
        yield from self._beats(beats)
        following = self.state.sessions[chapter.number :]
        yield from self.tracker.up_to(following[0].start if following else 0)

    def _beats(self, beats: Iterable[Beat]) -> Iterator[Block]:
        for beat in beats:
            yield from self.tracker.up_to(beat.told_at)
            changes = self.tracker.during(beat)
            if beat.kind != "scene":
                yield list(self._lines(beat, changes))
                continue
            if changes:  # the holds that the last scene took with it
                yield changes
            self.scenes += 1
            title = marks.text(wording.aside(beat.prose[0], beat.secrecy)).replace("*", "∗")
            yield f"### S{self.scenes} *{escaped(title)}*\n\n"

    def _lines(self, beat: Beat, changes: list[str]) -> Iterator[str]:
        lines = [line for deed in beat.deeds for line in self._action(deed)]
        lines += (f"=> {marks.text(text)}" for view in beat.views for text in view.picked)
        said = marks.text(wording.joined(" ", beat.lead, "".join(beat.prose)))
        if beat.view.kind == "rules":
            lines.append(marks.aside("rule", said))
        is_narrated = not lines and (not changes or _says_more_than_tags(beat))
        if is_narrated:
            lines.append(" ".join(("!", said, *self._references(beat))))
        yield from lines
        yield from (f"=> {line}" if lines and line.startswith("[") else line for line in changes)
        if not is_narrated and (turns := "".join(tell(self.state, beat.view.entry, (), beat.turns))):
            yield f"=> {marks.text(turns)}"
        yield from (marks.aside("rule", marks.text(text)) for view in beat.views for text in view.rulings)
        if beat.is_revealed and not is_narrated:
            yield marks.aside("note", "a secret until now")
        if beat.secrecy:
            yield marks.aside("note", marks.text(beat.secrecy))

    def _action(self, deed: Deed) -> Iterator[str]:
        who, other = self._name(deed.who), self._name(deed.other)
        match event := deed.event:
            case MoveMade():
                about = f": “{marks.text(deed.what)}”" if deed.what else ""
                yield f"@({who}) {wording.joined(' on ', marks.text(event.name), other)}{about}"
                if event.roll:
                    yield f"d({who}): {self._roll(event.move, event.roll, deed.reasons)}"
            case BlowStruck():
                weapon = f" with the {marks.text(deed.what)}" if deed.what else ""
                attackers = "+".join((other, *(self.tags.name(ally.id) for ally in deed.allies)))
                yield f"@({attackers}) Hit {who}{weapon}" if other else f"! Harm comes to {who}"
                context = _context(event.dice.faces if event.dice else (), deed.reasons)
                yield f"d: {_expression(event.expression) or 'no roll'}{context} -> {event.harm} harm"
            case HarmSuffered():
                yield f"=> {who} takes {event.harm} harm. {marks.text(wording.harm_outcome(event))}".rstrip()
            case DiceRolled():
                result = marks.text(event.reason) or event.total
                context = _context(event.dice.faces, ())
                yield f"d: {_expression(event.expression)}{context} = {event.total} -> {result}"
            case ItemGained() if event.item.service:  # it leaves nothing on the sheet
                yield f"@({who}) Get {marks.text(wording.times(deed.what, event.count))}"

    def _name(self, mention: Mention) -> str:
        """A speaker at another table has no sheet."""
        return self.tags.name(mention.id) or (mention and marks.name(mention))

    def _roll(self, move: str, roll: Roll, reasons: Iterable[Reason]) -> str:
        is_plain = not roll.band or roll.scale.high_is_bad or self.state.rules.answers_a_blow(move)
        band = marks.text(roll.band) or str(roll.total)
        outcome = band if is_plain else f"{_OUTCOMES[roll.scale.tone(roll.band)]} ({band})"
        added = f"{roll.modifier:+}" if roll.modifier else ""
        context = _context(roll.dice.faces, reasons)
        return f"{_expression(roll.scale.dice)}{added}{context} = {roll.total} -> {outcome}"

    def _references(self, beat: Beat) -> list[str]:
        """A tag for each name in a note, by which a search finds all that is known of them."""
        named = dict.fromkeys(piece.id for piece in beat.prose if isinstance(piece, Mention))
        return [self.tags.reference(who) for who in named if beat.kind == "note"]


def _says_more_than_tags(beat: Beat) -> bool:
    return bool(beat.lead) or any(isinstance(deed.event, _NEVER_TAGGED) for deed in beat.deeds)


def _context(faces: tuple[int, ...], reasons: Iterable[Reason]) -> str:
    dice = ",".join(map(str, faces))
    mods = ", ".join(
        f"{wording.joined(' from ', marks.text(reason.text), marks.name(reason.by))} {reason.amount:+}"
        for reason in reasons
    )
    parts = wording.joined(" | ", dice and f"dice: {dice}", mods and f"mods: {mods}")
    return f" [{parts}]" if parts else ""


def _expression(expression: str) -> str:
    """Square brackets hold a roll's context here, so `b[3d6]` is written `b(3d6)`."""
    return expression.replace("[", "(").replace("]", ")")
