"""Whether some words of a text mean the one who is called by them. Where that is in doubt, they don't."""

import re
from collections.abc import Container
from typing import NamedTuple

from ledger.domain import english, names, world
from ledger.domain.phrases import WORD, Phrase, words_of

_WITHIN_A_NAME = " -'’."
_BEFORE_A_SENTENCE = frozenset('.!?…:;\n"“‘(*—–•')
_APOSTROPHES = ("'", "’")
_BEFORE_A_DATE = ("in", "of", "on", "by", "last", "next", "until", "till", "since", "early", "late", "mid")
_OF_AN_EPITHET = ("ed", "ing", "less", "ful", "ous")
_ADVERBS = ("never", "always", "just", "still", "then", "now", "also", "only", "already")


class Name(NamedTuple):
    """A name's words, less any leading `the`. It may be a person's, or else a thing's or a description."""

    words: tuple[str, ...]
    is_personal: bool
    is_a_pcs: bool

    @classmethod
    def of(cls, name: str, kind: str) -> "Name":
        """Return the name of a sheet of this kind."""
        has_an_article = name.lower().startswith("the ")
        return cls(words_of(name), world.is_a_creature(kind) and not has_an_article, kind == "pc")

    @property
    def parts(self) -> list[str]:
        """Return the words that may each stand for it: not a title, a homeland, an owner or a copy's name."""
        words = self.words
        if not words[1:] or words[-1].isdigit():
            return []
        if "s" in words:
            words = words[words.index("s") + 1 :]
        end = next((n for n, word in enumerate(words) if n and word in ("of", "from", "the")), len(words))
        *first, last = words[:end] or ("",)
        given = (word for word in first if self.is_personal and word not in english.BEINGS)
        found = (*(word for word in given if word not in english.QUALITIES), last)
        return [word for word in found if names.is_telling(word)]


class _Word(NamedTuple):
    """A word as it is compared, what stands between it and the one before, and whether it has a capital."""

    key: str = ""
    gap: str = "\n"
    has_a_capital: bool = False


class Reading:
    """A text, word by word. `others` are the whole names of one word that its reader knows."""

    def __init__(self, text: str, others: Container[str] = ()) -> None:
        self.tokens = list(re.finditer(WORD, text))
        ends = [0, *(token.end() for token in self.tokens)]
        self._words = [
            _Word(names.fold(token[0]), text[end : token.start()], token[0][0].isupper())
            for token, end in zip(self.tokens, ends, strict=False)
        ]
        self._has_capitals = not text.islower()
        self._others = others

    def means(self, start: int, end: int, name: Name) -> bool:
        """Say whether these words, which are a name or a part of it, are used as that name."""
        if any(word.gap.strip(_WITHIN_A_NAME) for word in self._words[start + 1 : end]):
            return False
        if self._runs_on(end, name, is_whole=end - start == len(name.words)) or self._follows_on(
            start, end, name
        ):
            return False
        return self._is_one_word_meant(start, name) if end - start == 1 else self._are_meant(start, end, name)

    def _at(self, index: int) -> _Word:
        return self._words[index] if 0 <= index < len(self._words) else _Word()

    def _before(self, index: int) -> str:
        """The word just before this one, if nothing but a space parts them."""
        return self._at(index - 1).key if self._at(index).gap == " " else ""

    def _next(self, index: int) -> str:
        return self._at(index + 1).key if self._at(index + 1).gap == " " else ""

    def _opens_a_sentence(self, index: int) -> bool:
        gap = self._at(index).gap
        if gap == ". " and self._at(index - 1).key in english.ABBREVIATIONS:
            return False
        return index == 0 or not _BEFORE_A_SENTENCE.isdisjoint(gap) or gap.endswith((" '", "- "))

    # Is it within a longer name, or a longer word?

    def _runs_on(self, end: int, name: Name, *, is_whole: bool) -> bool:
        """Tom Baker, Reed's Landing, Will-o'-the-wisp, don't."""
        following = self._at(end)
        if following.gap == "-" or (following.gap in _APOSTROPHES and following.key == "t"):
            return True
        if following.gap in _APOSTROPHES and following.key == "s":
            owned = self._at(end + 1)
            return owned.gap == " " and owned.has_a_capital and owned.key in english.PLACES
        if following.gap != " " or not following.has_a_capital or following.key in name.words:
            return False
        is_ordinary = following.key in english.GRAMMAR or (
            english.is_a_verb(following.key) and following.key not in english.PLAIN
        )
        return not (is_ordinary or (is_whole and following.key in self._others))

    def _follows_on(self, start: int, end: int, name: Name) -> bool:
        """Jonas Reed, Port Reed, O'Reed, the Order of the Reed; and Lieutenant Reed, if he is a captain."""
        gap, (key, _, has_a_capital) = self._at(start).gap, self._at(start - 1)
        if key and (gap == "-" or gap in _APOSTROPHES):
            return True
        if self._before(start) == "another":
            return True
        of = start - 1 - (self._before(start) == "the")
        is_one_word = name.is_personal and end - start == 1
        if is_one_word and self._at(of).key == "of" and self._at(of - 1).has_a_capital:
            return self._at(of).gap == " " and not self._opens_a_sentence(of - 1)
        is_beside = gap == " " or (gap == ". " and key in english.ABBREVIATIONS)
        if not (is_beside and has_a_capital) or key in name.words or key in english.GRAMMAR:
            return False
        if key in english.PLACES:
            return True
        if key in english.TITLES or key in english.QUALITIES:
            own = name.words[0]
            return bool(name.words[1:]) and (own in english.TITLES or own in english.QUALITIES)
        is_a_verb = key in english.DEEDS or key in english.OTHER_VERBS or english.is_a_verb(key)
        is_ordinary = is_a_verb or key.endswith(("ly", "ing", "ed"))
        return not ((is_ordinary and self._opens_a_sentence(start - 1)) or self._is_a_list(key, name))

    def _is_a_list(self, neighbour: str, name: Name) -> bool:
        """Two whole names side by side: `tells Bryn Marta lies`."""
        return neighbour in self._others and not name.words[1:]

    # Is it a plain word?

    def _are_meant(self, start: int, end: int, name: Name) -> bool:
        """The Old Mill is not `an old mill`."""
        if any(word.has_a_capital for word in self._words[start + 1 : end]):
            return True
        before = self._before(start)
        is_plain = all(word in english.PLAIN for word in name.words)
        if before == "the" or before in english.DETERMINERS:
            return before == "the" and not (is_plain and name.is_personal)
        return not is_plain or (name.is_personal and english.is_a_deed(self._next(end - 1)))

    def _is_one_word_meant(self, index: int, name: Name) -> bool:
        key, before = self._at(index).key, self._before(index)
        is_part, is_lower = bool(name.words[1:]), self.tokens[index][0].islower()
        if before == "the":
            return self._is_the_one(key, name, is_lower=is_lower)
        if is_part and (not name.is_personal or key in english.TITLES):
            return False
        if key in english.CALENDAR and (
            before in _BEFORE_A_DATE or (before + self._next(index))[:1].isdigit()
        ):
            return False
        if before in english.DETERMINERS and (is_lower or (before == "your" and key in english.PLAIN)):
            return False
        if is_lower and self._has_capitals:
            return False
        is_beside_a_capital = before and self._at(index - 1).has_a_capital and before in english.GRAMMAR
        is_a_headline = is_beside_a_capital and not self._opens_a_sentence(index - 1)
        if not (is_lower or self._opens_a_sentence(index) or is_a_headline):
            return True
        if is_part and key != name.words[-1] and key.endswith(_OF_AN_EPITHET) and not name.is_a_pcs:
            return english.is_a_deed(self._next(index))
        return key not in english.PLAIN or self._acts(index, name)

    @staticmethod
    def _is_the_one(key: str, name: Name, *, is_lower: bool) -> bool:
        """`The ogre` and `the wight` are Ogre and Salt Wight, but `the quill` is not Marta Quill."""
        if name.is_a_pcs and name.is_personal:
            return not (is_lower or name.words[1:] or key in english.PLAIN)
        if not name.words[1:]:
            return not (name.is_personal and key in english.PLAIN and is_lower)
        if key != name.words[-1] and name.is_personal:
            return False
        return key in english.BEINGS or not (is_lower or name.is_personal)

    def _acts(self, index: int, name: Name) -> bool:
        """Whether what follows a plain word shows it to be someone: `Will sailed`, `Hope's knife`."""
        following = self._at(index + 1)
        if following.gap in _APOSTROPHES or following.gap == ": ":
            return True
        if following.gap == ", " or self._next(index) == "and":
            other = self._at(index + 1 + (following.key == "and"))
            return other.has_a_capital or other.key in self._others
        is_qualified = following.key.endswith("ly") or following.key in _ADVERBS
        at = index + is_qualified
        verb, after = self._next(at), self._next(at + 1)
        is_a_plural = verb.endswith("s") and (after in english.OTHER_VERBS or after.endswith("ed"))
        if is_a_plural and verb not in ("is", "was", "has"):  # Reed beds line the river
            return False
        if name.is_personal and self._at(index).key in english.STUFF:
            return english.is_a_deed(verb)
        return english.is_a_verb(verb) or verb.endswith(("ed", "s") if name.is_a_pcs else "ed")


def is_written_as_a_name(text: str, at: Phrase, name: str, kind: str) -> bool:
    """Say whether a whole name is meant where a text has it. One word needs a capital, or `the`."""
    return at.is_set_apart and Reading(text).means(at.start, at.end, Name.of(name, kind))
