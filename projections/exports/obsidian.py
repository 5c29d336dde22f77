"""An Obsidian vault: a note for each chapter, sheet and goal, linked to one another."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial

from pathvalidate import sanitize_filename
from pathvalidate.handler import ReservedNameHandler

from ledger.disk import windows
from ledger.domain import fields
from ledger.domain.state import Character
from projections.entries.linking import linked
from projections.exports import direction, markdown
from projections.exports.text import front_matter, one_line, printable
from projections.sheets.lore import Note
from projections.story.beats import Beat
from projections.story.chronicle import Chapter, Chronicle
from projections.story.selection import Selection
from projections.words.prose import Mention

Notes = Iterator[tuple[str, Iterable[str]]]
"""Each note's path in the vault, and its text, which must be read before the next note is asked for."""

_TYPES = {"Characters": "character", "Places": "place", "Factions": "faction", "Threats": "threat"}
_MARKUP = re.compile(r"[#^\[\]`_~$%=;{}\ufffd\u202a-\u202e\u2066-\u2069]")
_STEM_BYTES = 120


def notes(selection: Selection, mechanics: bool = False) -> Notes:
    """Yield the path and text of each note in the vault."""
    return _Vault(selection, mechanics).notes()


class _Vault:
    def __init__(self, selection: Selection, mechanics: bool) -> None:
        self.selection, self.mechanics = selection, mechanics
        self.linker = selection.narrator.linker
        self.taken: dict[str, int] = {}
        self.home = self._claim("", selection.now.title)
        # Oldest first, so that a newcomer with a like name never takes over an earlier note.
        cast = sorted(selection.cast, key=lambda character: character.entry)
        self.paths = {sheet.id: self._claim(f"{selection.part_of(sheet)}/", sheet.name) for sheet in cast}
        self.paths |= {key: self._claim("Goals/", goal.text) for key, goal in selection.goals.items()}
        self.chapters: list[str] = []
        self.appears: dict[str, dict[str, None]] = {}

    def _claim(self, folder: str, name: str) -> str:
        """A path that no other note has, even where case and Unicode form are ignored."""
        path = folder + file_stem(name)
        key = unicodedata.normalize("NFKD", path).casefold()
        self.taken[key] = self.taken.get(key, 0) + 1
        return path if self.taken[key] == 1 else f"{path} ~{self.taken[key]}"  # no stem has a tilde

    def _link(self, mention: Mention) -> str:
        return _wiki(self.paths[mention.id], mention) if mention.id in self.paths else markdown.bold(mention)

    def _linked(self, subject: Character, note: Note) -> str:
        """A note on someone's page, with links to whoever else it names."""
        text = one_line(note.text)
        links = (link for link in self.linker.links(text, note.entry) if link.who != subject.id)
        return markdown.own_words(linked(text, links), self._link)

    def notes(self) -> Notes:
        for chapter, beats in Chronicle(self.selection, only_prose=not self.mechanics).chapters():
            name = chapter.name if chapter.is_session or not chapter.number else f"Interlude {chapter.number}"
            self.chapters.append(self._claim("Sessions/", name))
            yield f"{self.chapters[-1]}.md", self._chapter(chapter, beats)
        for character in self.selection.cast:
            yield f"{self.paths[character.id]}.md", self._character(character)
        for key in self.selection.goals:
            yield f"{self.paths[key]}.md", self._goal(key)
        yield f"{self.home}.md", self._home()

    def _top(self, kind: str, title: str, /, **more: object) -> str:
        values = {"title": title, "type": kind, "campaign": self.selection.now.title, **more}
        return front_matter(values | {"tags": [f"pbta/{kind}"]}) + markdown.heading(1, title)

    def _chapter(self, chapter: Chapter, beats: Iterable[Beat]) -> Iterator[str]:
        if chapter.is_session:
            yield self._top("session", chapter.heading, session=chapter.number, date=chapter.date)
        else:
            yield self._top("interlude", chapter.heading, after_session=chapter.number or None)
        yield markdown.aside([chapter.when])
        yield from markdown.story(self._noting(beats), 2, self.mechanics, self._link)
        before = [f"Before this: {_wiki(path)}" for path in self.chapters[-2:-1]]
        yield "---\n\n" + " · ".join((*before, _wiki(self.home))) + "\n"

    def _noting(self, beats: Iterable[Beat]) -> Iterator[Beat]:
        for beat in beats:
            named = [piece.id for piece in beat.prose if isinstance(piece, Mention)]
            if beat.kind == "scene":
                named += [link.who for link in self.linker.links(beat.view.text, beat.view.entry)]
            for who in named:
                self.appears.setdefault(who, {})[self.chapters[-1]] = None
            yield beat

    def _character(self, character: Character) -> Iterator[str]:
        state = self.selection.state
        xp = state.rules.rolls.xp
        earned = fields.value(state, character, xp) if fields.define(state, character, xp) else None
        yield self._top(
            _TYPES[self.selection.part_of(character)],
            character.name,
            aliases=[character.name, *character.former_names],
            kind=character.kind,
            playbook=character.playbook,
            retired=character.retired,
            xp=earned,
        )
        yield from markdown.sheet_lines(self.selection.sheet(character), partial(self._linked, character))
        goals = (self.paths[key] for key in self.selection.goals if state.goals[key].who == character.id)
        yield from _links("Goals", goals)
        yield from _links("Appears in", self.appears.get(character.id, ()))

    def _goal(self, key: str) -> Iterator[str]:
        goal = self.selection.goals[key]
        yield self._top("goal", goal.text, who=goal.who, status=markdown.goal_status(goal))
        yield from markdown.goal_lines(
            goal, self._link(Mention(goal.who, self.selection.state.goals[key].who))
        )
        yield from _links("Appears in", self.appears.get(key, ()))

    def _home(self) -> Iterator[str]:
        yield self._top("campaign", self.selection.now.title, game=self.selection.now.rules.name)
        yield markdown.aside(self.selection.caption)
        yield from _links("Chronicle", self.chapters, top=".")
        for title, members in self.selection.parts.items():
            yield from _links(title, (self.paths[character.id] for character in members), top=".")
        yield from _links("Goals", (self.paths[key] for key in self.selection.goals), top=".")
        yield markdown.aside([self.selection.now.rules.credit])


@lru_cache(maxsize=1024)
def file_stem(name: str) -> str:
    """Return a name that every file system takes, and that is plain text inside a wiki link."""
    plain = " ".join(_MARKUP.sub(" ", printable(unicodedata.normalize("NFC", name))).split())
    safe = sanitize_filename(plain, " ", fs_encoding="utf-8", reserved_name_handler=ReservedNameHandler.as_is)
    stem = " ".join(safe.split())
    stem = stem.encode()[:_STEM_BYTES].decode(errors="ignore").strip(". ") or "Unnamed"
    return f"The {stem}" if windows.is_a_device(stem) else stem


def _wiki(path: str, words: str = "", top: str = "..") -> str:
    """`top` is the way from the linking note to the export's folder.

    Any path that is not relative is looked for first at the root of the vault, which may be a larger one. A
    name with a dot may be taken for another file's whole name. Nothing can be escaped inside a wiki link, so
    its words are made as plain as a file's name.
    """
    stem = path.rpartition("/")[2]
    shown = file_stem(words) if words else stem.partition(" ~")[0]
    return f"[[{top}/{path}{'.md' if '.' in stem else ''}|{direction.isolated(shown)}]]"


def _links(title: str, paths: Iterable[str], top: str = "..") -> Iterator[str]:
    if lines := [f"- {_wiki(path, top=top)}\n" for path in paths]:
        yield from (markdown.heading(2, title), *lines, "\n")
