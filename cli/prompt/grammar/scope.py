"""What a line is read against: the campaign as its speaker knows it, and who can be named in it."""

import tomllib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache, cached_property
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from cli.prompt.grammar import english
from cli.prompt.grammar.terms import LATER_WORD, PART, PREFIX, SPAN, Finder, Found, Term, among, phrases
from cli.prompt.grammar.tokens import Token, Tokens
from ledger.domain import fields, ids, limits, names, targets
from ledger.domain.commands import Clerical, steps
from ledger.domain.errors import Refusal
from ledger.domain.state import Character
from ledger.entry import CurrentEntry
from ledger.history.timeline import Timeline
from ledger.mechanics.harm.commands import Harm, Hit
from ledger.mechanics.moves.commands import Pick
from ledger.mechanics.moves.events import MoveMade
from ledger.mechanics.story.notes import Note
from projections.table import offers

_FOLDER = Path(__file__).parent / "games"
_LOOK_BACK = 200
_LISTS = 300
_CROWD = 9
_EVERYONE = phrases(
    "everyone",
    """everyone, everybody, all, each, they each, they all, pcs, all pcs, each pc, every pc, whole party,
    players, whole group, all of them, each of them""",
    targets.EVERYONE[0],
)
_PARTY = phrases("the party", "party, group, stash, kitty, party stash, party purse, party fund", "party")


class Who(NamedTuple):
    """`word` names them in a command. For a crowd, `sheet` is that of one of them."""

    word: str
    sheet: Character
    crowd: tuple[Character, ...] = ()


@cache
def words_of_game(base: str) -> dict[str, list[str]]:
    """Kept out of the stored rules, so that every campaign has the latest."""
    known = {path.stem: path for path in _FOLDER.glob("*.toml")}
    return tomllib.loads(known[base].read_text(encoding="utf-8"))["words"] if base in known else {}


class Scope:
    """One line, and what its words can name in the campaign."""

    def __init__(self, line: str, view: Timeline, *, terse: bool) -> None:
        self.line = line
        self.view = view
        self.terse = terse
        self.state = view.state()
        self.rules = self.state.rules
        self.finders: dict[tuple[object, ...], Finder] = {}
        self._named: dict[str, Who] = {}
        self._lists: set[str] = set()

    def also(self, key: str) -> tuple[str, ...]:
        """The other words that a table uses for a part of the rules."""
        if self.terse:
            return ()
        return (*self.rules.words.get(key, ()), *words_of_game(self.rules.base).get(key, ()))

    def among(self, what: str, terms: Iterable[Term | str], *, whole: bool = False) -> Finder:
        """Return a finder of these terms, as strict as the line's style."""
        return among(what, terms, terse=self.terse, whole=whole)

    def text(self, tokens: Tokens) -> str:
        """As it was typed."""
        if len(tokens) == 1 and tokens[0].kind == "quoted":
            return tokens[0].text
        return self.line[tokens[0].start : tokens[-1].end]

    # Characters

    def who(self, word: str) -> Who:
        """What a finder of characters has found."""
        if word not in self._named:
            crowd = targets.several(self.state, word)
            self._named[word] = (
                Who(word, crowd[0], tuple(crowd)) if crowd else Who(word, self.state.find(word))
            )
        return self._named[word]

    @cached_property
    def character(self) -> Finder:
        """One who is in play."""
        return self.among("a name", offers.characters(self.state))

    @cached_property
    def anyone(self) -> Finder:
        """Also the party, a list, or the plural of some copies."""
        return self.character._replace(find=self._find_terse if self.terse else self._find_several)

    def _find_terse(self, tokens: Tokens, at: int) -> Iterator[Found]:
        """A name of several words in full; or one word, as any command takes it."""
        found = list(self.character.find(tokens, at))
        yield from (one for one in found if one.end > at + 1)
        text = tokens[at].text
        with suppress(Refusal):
            who = (
                self.who(text) if tokens[at].kind != "flag" and (found or self._may_be_a_name(text)) else None
            )
            if who and not who.crowd:
                rank = min((one.cost for one in found if one.value == who.sheet.name), default=LATER_WORD)
                is_hidden_by_a_namesake = self.state.find(who.sheet.name) is not who.sheet
                yield Found(at + 1, text if is_hidden_by_a_namesake else who.sheet.name, min(rank, PREFIX))

    def _may_be_a_name(self, text: str) -> bool:
        """It spares a search for near misses among all who have ever been, for a word such as `the`."""
        key, state = names.fold(text), self.state
        starts_one = any(sheet.key.startswith(key) for sheet in state.characters.values())
        in_play = [(sheet.name, sheet.id) for sheet in state.active()]
        return (
            starts_one or ids.is_id(text) or key.endswith("party") or bool(names.by_any_word(text, in_play))
        )

    def _find_one(self, tokens: Tokens, at: int) -> Iterator[Found]:
        token = tokens[at]
        found = list(self.character.find(tokens, at))
        if len(found) > 1 and token.key.endswith(("s", "men")):
            with suppress(Refusal):
                if targets.several(self.state, token.key):
                    yield Found(at + 1, token.key)
        yield from found
        if self._present:
            yield from self._everyone(tokens, at)
        if not found and ids.PARTY in self.state.characters:
            yield from _PARTY.find(tokens, at)

    def _everyone(self, tokens: Tokens, at: int) -> Iterator[Found]:
        """The party, too, where its own sheet won't do."""
        word = ",".join(pc.name for pc in self._present) if self._has_namesake else targets.EVERYONE[0]
        is_of_something = tokens[at].key == "all" and [token.key for token in tokens[at + 1 :][:1]] == ["of"]
        for found in _EVERYONE.find(tokens, at):
            if found.end > at + 1 or not is_of_something:
                yield found._replace(value=word)
        yield from (Found(found.end, word, SPAN + PART) for found in _PARTY.find(tokens, at))

    @cached_property
    def _present(self) -> list[Character]:
        return targets.present(self.state)

    @cached_property
    def _has_namesake(self) -> bool:
        return any(sheet.key.startswith(targets.EVERYONE[0]) for sheet in self.state.active())

    def _find_several(self, tokens: Tokens, at: int, before: tuple[str, ...] = ()) -> Iterator[Found]:
        named = list(self._find_one(tokens, at))
        whole = max((found.end for found in named if found.cost <= SPAN), default=0)
        for found in named:
            is_overtaken = found.end < whole and (before or len(named) > _CROWD)  # `wolf` in `wolf 12`
            if found.value in before or is_overtaken:
                continue
            listed = (*before, found.value)
            word = ",".join(listed)
            if not self._can_be_listed(word):
                continue
            yield found._replace(value=word)
            after = found.end
            while after < len(tokens) and (_links(tokens[after]) or tokens[after].stem in english.ARTICLES):
                after += 1
            if after < len(tokens) and found.end < after and _links(tokens[found.end]):
                for more in self._find_several(tokens, after, listed):
                    yield more._replace(cost=more.cost + found.cost - SPAN)

    def _can_be_listed(self, word: str) -> bool:
        """Among many wolves, `wolf, wolf, wolf` can be more lists than could ever be tried."""
        if "," in word:
            self._lists.add(word)
        if len(self._lists) > _LISTS:
            advice = "Give each name in full, or a plural such as wolves."
            raise limits.too_large("Those names can be listed in too many ways", _LISTS, "", advice)
        with suppress(Refusal):
            return bool(self.who(word))
        return False

    # The story so far

    def recent(self) -> Iterator[CurrentEntry]:
        """The play that stands, the latest first."""
        entries = islice(self.view.newest_first(), _LOOK_BACK)
        return (s for s in entries if not s.undone_by and not isinstance(s.command, Clerical))

    def last_move(self) -> MoveMade | None:
        """The latest in this stretch of play, looking past the picks and blows that followed from it."""
        for entry in self.recent():
            if made := entry.first(MoveMade):
                return made
            if not all(isinstance(step, Pick | Hit | Harm | Note) for step in steps(entry.command)):
                break
        return None

    @cached_property
    def goods(self) -> frozenset[str]:
        """The stems of what the PCs carry."""
        return frozenset(english.stem(key) for pc in self.state.active("pc") for key in pc.items)

    @cached_property
    def meaningful(self) -> frozenset[str]:
        """The stems that name anything on a sheet or in the rules, and so are never mere narration."""
        state, rules = self.state, self.rules
        declared = (name for pc in state.active("pc") for name in fields.declared(state, pc))
        known = (key for key, move in rules.moves.items() if not move.learned)
        single = (name for name in {*declared, *known} if "-" not in name)
        named = (word for sheet in state.active() for word in english.words_of(sheet.name))
        return frozenset(map(english.stem, (*single, *filter(names.is_telling, named)))) | self.goods


def _links(token: Token) -> bool:
    return token.key in (",", "+") or token.stem == "and"
