"""The chronicle, sheets and goals as Markdown: in one file here, and as the notes of a vault."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial

from ledger.domain.limits import BOXES
from projections.exports import chapters, direction
from projections.exports.text import addresses, directed, escaped, inline, one_line, opening, paragraphs
from projections.sheets.goals import GoalView, NeedView
from projections.sheets.lore import NOTES_ON_A_PAGE, Note
from projections.sheets.sheets import Cell, Sheet
from projections.story.beats import Beat
from projections.story.chronicle import Chronicle, kind_of
from projections.story.selection import Selection
from projections.words import wording
from projections.words.prose import Mention, MoveName, Prose

Link = Callable[[Mention], str]


@lru_cache(maxsize=1024)
def bold(text: str) -> str:
    """Return words in bold, on one line."""
    return f"**{inline(text)}**"


def heading(level: int, text: str) -> str:
    """Return a heading of this level, and the blank line after it."""
    return f"{'#' * level} {inline(text)}\n\n"


def aside(parts: Iterable[str]) -> str:
    """Return a line in italics, or nothing."""
    text = inline(" · ".join(filter(None, parts)))
    return f"*{text}*\n\n" if text else ""


def _secrecy(secrecy: str) -> str:
    return f" *({inline(secrecy)})*" if secrecy else ""


def _piece(piece: str, link: Link) -> str:
    if type(piece) is Mention:
        return link(piece)
    return f"*{inline(piece)}*" if type(piece) is MoveName else escaped(piece)


def _with_whole_addresses(prose: Prose) -> Prose:
    """A name inside a web address is only part of the address."""
    spans = list(addresses("".join(prose)))
    if not spans:
        return prose
    found, end = [""], 0
    for piece in prose:
        start, end = end, end + len(piece)
        is_marked = isinstance(piece, Mention | MoveName)
        if is_marked and not any(first < start < last for first, last in spans):
            found += (piece, "")
        else:
            found[-1] += piece
    return [piece for piece in found if piece]


def sentences(prose: Prose, link: Link) -> str:
    """Return the program's prose as one line of Markdown, with each name as `link` writes it."""
    pieces = [
        direction.isolated(piece) if type(piece) is str else piece for piece in _with_whole_addresses(prose)
    ]
    return opening("".join([_piece(piece, link) for piece in pieces]))


def own_words(prose: Prose, link: Link) -> str:
    """Return a note as one line of Markdown, likewise."""
    return directed("".join([_piece(piece, link) for piece in _with_whole_addresses(prose)]))


def story(beats: Iterable[Beat], level: int, mechanics: bool, link: Link | None = None) -> Iterator[str]:
    """Yield notes as paragraphs, and the play between them as a list. Without `link`, its names are bold."""
    in_list = False
    for beat in beats:
        if in_list and beat.kind != "play":
            yield "\n"
        in_list = beat.kind == "play"
        secret = _secrecy(beat.secrecy)
        lead = f"*{beat.lead}* " if beat.lead else ""
        if beat.kind == "scene":
            yield heading(level, wording.aside(beat.prose[0], beat.secrecy))
        elif beat.kind == "note":
            prose = _with_whole_addresses(beat.prose) if link else ["".join(beat.prose)]
            yield f"{lead}{paragraphs(prose, partial(_piece, link=link or escaped))}{secret}\n\n"
        else:
            workings = f"  \n  *{inline(beat.mechanics)}*" if mechanics else ""
            yield f"- {lead}{sentences(beat.prose, link or bold)}{secret}{workings}\n"
    if in_list:
        yield "\n"


def _cell(cell: Cell) -> str:
    boxes = "■" * cell.marks + "□" * (cell.boxes - cell.marks) if cell.boxes <= BOXES else f"{cell.marks}"
    hour = f"({cell.dial[cell.marks - 1]})" if cell.dial and cell.marks > 0 else ""
    words = " ".join((*(direction.isolated(one_line(part)) for part in (cell.label, cell.text)), boxes, hour))
    return escaped(one_line(words)) + _secrecy(cell.secrecy)


def _plain(note: Note) -> str:
    return directed(escaped(one_line(note.text)))


def sheet_lines(full: Sheet, written: Callable[[Note], str] = _plain) -> Iterator[str]:
    """Yield a sheet as a list, with each of its notes as `written` gives it."""
    yield aside([kind_of(full), full.lore.met if full.lore else ""])
    for section in full.sections:
        rows = [" · ".join(map(_cell, row)) for row in section.rows]
        if not section.title:
            yield from (f"- {opening(row)}\n" for row in rows)
        elif len(rows) == 1:
            yield f"- {bold(section.title + ':')} {rows[0]}\n"
        else:
            yield f"- {bold(section.title + ':')}\n"
            yield from (f"  - {opening(row)}\n" for row in rows)
    notes, left_out = full.lore.latest(NOTES_ON_A_PAGE) if full.lore else ([], "")
    if notes:
        yield f"- {bold('Notes:')}{f' *(and {left_out})*' if left_out else ''}\n"
    for note in notes:
        yield f"  - {written(note)} *({note.when})*{_secrecy(note.secrecy)}\n"
    if full.sections or notes:
        yield "\n"


def goal_status(goal: GoalView) -> str:
    """Return whether a goal is done, given up or under way."""
    return "done" if goal.done else "given up" if goal.dropped else "under way"


def goal_facts(goal: GoalView) -> list[str]:
    """Return the phrases that follow a goal's status, such as what is invested in it."""
    facts = {
        goal.secrecy: goal.secrecy,
        "any one will do": goal.any,
        f"{goal.invested:,} invested": goal.invested,
        f"{goal.xp:,} XP earned": goal.xp,
        f"{wording.signed(goal.progress)} banked": goal.progress,
    }
    return [fact for fact, holds in facts.items() if holds]


def goal_lines(goal: GoalView, owner: str) -> Iterator[str]:
    """Yield a goal's status and its checklist. `owner` is Markdown already."""
    yield " · ".join((owner, goal_status(goal), *goal_facts(goal))) + "\n\n"
    yield from _needs(goal, "")
    if goal.needs:
        yield "\n"


def _needs(parent: NeedView, indent: str) -> Iterator[str]:
    for need in parent.needs:
        either = " *(any one of these)*" if need.any else ""
        box = "[x]" if need.done else "[ ]"
        yield f"{indent}- {box} {inline(need.text)}{either}{_secrecy(need.secrecy)}\n"
        yield from _needs(need, indent + "  ")


def _chapters(selection: Selection, mechanics: bool) -> Iterator[chapters.Written]:
    for chapter, beats in Chronicle(selection, only_prose=not mechanics).chapters():
        yield (
            chapter,
            "".join((heading(2, chapter.heading), aside([chapter.when]), *story(beats, 3, mechanics))),
        )


def document(selection: Selection, mechanics: bool = False) -> Iterator[str]:
    """Yield the text of the file, piece by piece. With `mechanics`, each beat shows its sums."""
    yield heading(1, selection.now.title)
    yield aside(selection.caption)
    for part in chapters.parts(selection, _chapters, mechanics):
        yield from (text for _, text in part.chapters)
    if not selection.only_story:
        yield from _sheets_and_goals(selection)
    yield aside([selection.now.rules.credit])


def _sheets_and_goals(selection: Selection) -> Iterator[str]:
    for title, members in selection.parts.items():
        yield heading(2, title)
        for character in members:
            yield heading(3, character.name)
            yield from sheet_lines(selection.sheet(character))
    if selection.goals:
        yield heading(2, "Goals")
    for goal in selection.goals.values():
        yield heading(3, goal.text)
        yield from goal_lines(goal, bold(goal.who))
