"""Telling from an entry's stored line that its account can't have a word, which spares a search most entries.

Every word of an account is in the entry's line, or in the name of something that the line refers to, or is
one of `OWN_WORDS`.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import compress, count
from operator import not_

from ledger.domain import ids, names, world
from ledger.domain.phrases import words_of
from ledger.domain.state import State
from ledger.history.sifting import Page, Sieve, Sifted
from ledger.history.timeline import Timeline
from projections.words import nouns
from projections.words.letters import plain

OWN_WORDS = """
about absent added advances alone and are armor back band begins bonus boxes brings called can changes
clears clock date days dead defeated description dice disadvantage done effects entries entry fight fix for
from gains gear gets given goal goes harm has help hides highlighting highlights hits holds hours injury
inside keeps learns leaves line load loses makes marks merge minutes modifiers months more move needs new
next none nothing now npc off pack particulars partly parts passes picks playbook played prep present puts
reach redo result reveal rolled rolls rules run scene seasons secret segments session sets setting sheet
situation someone something spends stops stows tags takes target than that the those trait undo unlocks
unsaid up uses waiting weapon weeks who with working years
"""
"""All that accounts say in the program's words. A search for one of these, or for part of one, reads all."""

_QUOTES = b"'\"\\"
_ODD = b"\0"
_PLAINLY = bytes(0 if byte > 127 or byte in b"&'\\" else byte for byte in bytes(range(256)).lower())
"""To lower case, and to `_ODD` for whatever takes more than that to compare."""


def sifted_for(timeline: Timeline, words: Iterable[str]) -> Timeline:
    """With every entry whose account may have all these, as words or parts of words."""
    runs = (run for word in words for run in re.findall(r"[^\W\d_]+", _letters(word)))
    stems = (run.removesuffix("s") for run in runs)  # which may be a plural's, or a possessive's
    if telling := [stem for stem in stems if stem not in OWN_WORDS]:
        return Sifted(timeline, sieve_for(timeline.state(), max(telling, key=len)))
    return timeline


def _letters(text: str) -> str:
    return plain(names.fold.__wrapped__(text))


def sieve_for(state: State, stem: str) -> Sieve:
    signs = {
        stem,
        *(_letters(key).partition("-")[0] for name, key in _in_the_rules(state) if stem in _letters(name)),
    }
    signs.update(_linking_words(state, stem))
    related = (made for name, made in _in_play(state) if stem in _letters(name))
    unrelated = ids.as_makers((*state.characters, *state.goals)) - ids.as_makers(related)
    encoded = [sign.encode() for sign in signs]

    def has_a_sign(line: bytes) -> bool:
        text = _letters(line.translate(None, _QUOTES).decode(errors="replace")).encode()
        return any(map(text.count, encoded))

    def may_have_it(page: Page) -> set[int]:
        plainly = page.translated(_PLAINLY)
        odd = {index for index in plainly.having(_ODD) if has_a_sign(page.lines[index])}
        are_unrelated = map(unrelated.issuperset, map(ids.makers_in, page.lines))
        naming = compress(count(), map(not_, are_unrelated))
        return plainly.having(*encoded, b"misfit").union(odd, naming)

    return may_have_it


def _in_the_rules(state: State) -> Iterator[tuple[str, str]]:
    """Each name that is looked up there, with its id."""
    rules = state.rules
    sheets = (*rules.fields.values(), world.fields_of(rules, world.PARTY))
    for key, field in (pair for sheet in sheets for pair in sheet.items()):
        yield f"{field.name} {nouns.singular(field.name or key.replace('-', ' '))}", key
    yield from ((move.name, key) for key, move in rules.moves.items())
    yield from ((item.name, key) for key, item in rules.items.items())


def _in_play(state: State) -> Iterator[tuple[str, str]]:
    """Each name that is looked up in the campaign, with the character or goal that it is found under."""
    for sheet in state.characters.values():
        yield " ".join((*sheet.former_names, sheet.name)), sheet.id
        yield from (
            (f"{state.spell(label)} {nouns.singular(label.name)}", sheet.id) for label in sheet.lines.values()
        )
    for key, goal in state.goals.items():
        yield " ".join((state.name(goal.who), *(need.text for _, need in goal.root.walk()))), key


def _linking_words(state: State, stem: str) -> Iterator[str]:
    """Those by which a note may name someone who has, or once had, the stem in another of their names."""
    for sheet in state.characters.values():
        every_name = (*sheet.former_names, sheet.name)
        if stem in _letters(" ".join(every_name)):
            for words in map(words_of, every_name):
                yield from map(_letters, [*filter(names.is_telling, words)] or words[:1])
