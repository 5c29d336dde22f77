"""Partylog 1.0, Roberto Bisceglie's notation for group play, in its Markdown form."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from projections.entries.lookup import Reason
from projections.exports import direction, markdown
from projections.exports import partylog_marks as marks
from projections.exports.partylog_tags import Tags
from projections.exports.partylog_tracker import Tracker
from projections.exports.text import escaped, yaml_value
from projections.story.beats import Beat
from projections.story.chronicle import Chapter, Chronicle
from projections.story.selection import Selection
from projections.story.sentences import tell
from projections.words import wording
from projections.words.prose import Mention

Block = str | list[str]
"""Markdown, or some lines of notation."""

_PLAIN_YAML = re.compile(
    r"(?!(?i:y|n|yes|no|on|off|true|false|null)$)(\d+ )?[^\W\d_]([^\W_]|[ ,.'’–-])*(?<! )"
)


def document(selection: Selection) -> Iterator[str]:
    """Yield the text of the log, piece by piece."""
    yield _campaign_header(selection)
    yield markdown.heading(1, marks.plain(selection.now.title))
    for is_markdown, blocks in groupby(_Log(selection).blocks(), lambda block: isinstance(block, str)):
        write = _as_they_are if is_markdown else _fenced
        yield from write(blocks)
    yield markdown.aside([selection.now.rules.credit])


def _as_they_are(blocks: Iterable[Block]) -> Iterator[str]:
    return map(str, blocks)


def _fenced(blocks: Iterable[Block]) -> Iterator[str]:
    """Each line opens with a symbol, so none can close the fence."""
    yield "```partylog"
    for lines in blocks:
        yield "\n" + "".join(f"{marks.narration(line)}\n" for line in lines)
    yield "```\n\n"


def _campaign_header(selection: Selection) -> str:
    """Its readers take it line by line and keep any quotation marks, so it has them only where YAML must."""
    pcs = "".join(f"\n  - {_scalar(sheet.name)}" for sheet in selection.cast if sheet.kind == "pc")
    notes = ", ".join(selection.caption[1:])
    lines = [f"title: {_scalar(selection.now.title)}", f"ruleset: {_scalar(selection.now.rules.name)}"]
    if pcs:
        lines.append(f"pcs:{pcs}")
    if selection.sessions:
        lines += (f"start_date: {selection.sessions[0].date}", f"last_update: {selection.sessions[-1].date}")
    if notes:
        lines.append(f"notes: {_scalar(notes)}")
    return "\n".join(("---", *lines, "---\n\n"))


def _scalar(words: str) -> str:
    return words if _PLAIN_YAML.fullmatch(words) else yaml_value(words)


class _Log:
    """Writes the chronicle's beats as blocks. It is the `Notation` in which presenters write their lines."""

    def __init__(self, selection: Selection) -> None:
        self.selection, self.state = selection, selection.now
        self.tags = Tags(selection.now)
        self.tracker = Tracker(selection, self.tags)
        self.scenes = 0

    def blocks(self) -> Iterator[Block]:
        """Yield the whole log."""
        for chapter, beats in Chronicle(self.selection).chapters():
            yield from (
                self._session(chapter, beats) if chapter.is_session else self._interlude(chapter, beats)
            )
        yield from self.tracker.closing()

    def _session(self, chapter: Chapter, beats: Iterable[Beat]) -> Iterator[Block]:
        session = self.state.find_session(chapter.number)
        yield f"## {chapter.name}\n*Date: {chapter.date}*\n\n" + markdown.aside([marks.plain(chapter.title)])
        if not self.selection.in_session(chapter.number - 1):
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
        narrator, entry = self.selection.narrator, beat.view.entry
        lines, unsaid = [], []
        for deed in beat.deeds:
            if own := list(deed.notation(self)):
                lines += own
            elif deed.beyond_sheets():
                unsaid.append(deed)
        lines += (f"=> {marks.text(text)}" for view in beat.views for text in view.picked)
        said = marks.plain(wording.joined(" ", beat.lead, "".join(beat.prose)))
        said = direction.own(said) if beat.kind == "note" else direction.isolated(said)
        if beat.view.kind == "rules":
            lines.append(marks.aside("rule", said))
        is_narrated = not lines and (not changes or unsaid or beat.lead or beat.kind == "note")
        if is_narrated:
            lines.append(" ".join(("!", said, *self._references(beat))))
        yield from lines
        yield from (f"=> {line}" if lines and line.startswith("[") else line for line in changes)
        if not is_narrated and (rest := "".join(tell(narrator, entry, unsaid, beat.turns))):
            yield f"=> {marks.text(rest)}"
        yield from (marks.aside("rule", marks.text(text)) for view in beat.views for text in view.rulings)
        if beat.is_revealed and not is_narrated:
            yield marks.aside("note", "a secret until now")
        if beat.secrecy:
            yield marks.aside("note", marks.text(beat.secrecy))

    def name(self, who: Mention) -> str:
        """Return a character's name as their tags have it. A speaker at another table has no tags."""
        return self.tags.name(who.id) or (who and marks.name(who))

    def text(self, words: str) -> str:
        """Return any other words, with none of the notation's marks in them."""
        return marks.text(words)

    def dice(self, expression: str, faces: Sequence[int], reasons: Iterable[Reason] = ()) -> str:
        """Return what was rolled. Square brackets hold its context, so `b[3d6]` is written `b(3d6)`."""
        dice = ",".join(map(str, faces))
        mods = ", ".join(
            wording.joined(" from ", marks.text(reason.text), direction.own(marks.name(reason.by)))
            + f" {reason.amount:+}"
            for reason in reasons
        )
        context = wording.joined(" | ", dice and f"dice: {dice}", mods and f"mods: {mods}")
        return expression.replace("[", "(").replace("]", ")") + (f" [{context}]" if context else "")

    def _references(self, beat: Beat) -> list[str]:
        """A tag for each name in a note, by which a search finds all that is known of them."""
        named = dict.fromkeys(piece.id for piece in beat.prose if isinstance(piece, Mention))
        return [self.tags.reference(who) for who in named if beat.kind == "note"]
