"""The words after a move or a blow, in any order, turned into flags."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from cli.play.words import Quoted
from ledger import fields, names
from ledger.errors import Refusal
from ledger.rules.move import Move
from ledger.state import Character, State
from projections import offers

LONGEST_NAME = 5  # in words
_LEANINGS = {word: f"--{flag}" for flag in ("advantage", "disadvantage") for word in (flag, flag[:3])}
_SWITCHES = {
    "--secret",
    "--force",
    "--json",
    "--cascade",
    "--ap",
    "--help",
    "--players",
    "--advantage",
    "--disadvantage",
}


class Reading(NamedTuple):
    """One thing that a word could mean: `flag value`, or for the word after a character, its kind and id."""

    flag: str
    value: str = ""

    def __str__(self) -> str:
        return f"{self.flag} {self.value}".strip()


Readings = list[tuple[str, Reading]]


def each(flag: str, words: list[str]) -> Readings:
    return [(word, Reading(flag, word)) for word in words]


def two_readings(typed: str, readings: list[str]) -> Refusal:
    return names.ambiguous(typed, readings[:8], "Type more of the word, or spell out the one you mean.")


def take(words: list[str], named: Readings, what: str) -> tuple[Reading, list[str]]:
    """The one reading of the longest run of words that is a whole name, or else of the first word."""
    whole = {names.fold(name) for name, _ in named}
    runs = range(min(len(words), LONGEST_NAME), 1, -1)
    count = next((n for n in runs if names.fold(" ".join(words[:n])) in whole), 1)
    typed = " ".join(words[:count])
    found = names.matches(typed, named) or by_later_word(typed, named)
    if len(found) > 1 and words[count:]:  # the next word may settle it: read person
        settled = by_later_word(words[count], [pair for pair in named if pair[1] in found])
        found, count = (settled, count + 1) if len(settled) == 1 else (found, count)
    if len(found) > 1:
        raise two_readings(typed, list(map(str, found)))
    reading = found[0] if found else names.match(typed, named, what, "At the prompt, Tab lists what fits.")
    return reading, words[count:]


def by_later_word(typed: str, named: Readings) -> list[Reading]:
    """By the word that people remember: aggro, risk, Sexton."""
    plain = ((name, reading) for name, reading in named if "." not in name)  # not advanced.go-aggro
    later = ((part, reading) for name, reading in plain for part in names.fold(name).split("-")[1:])
    return names.matches(typed, later) if len(typed) > 3 else []


def move_words(state: State, character: Character, move: Move) -> Readings:
    marks = offers.move_marks(state, character, move)
    named = each("--if", [modifier.id for modifier in move.modifiers]) + each("--mark", marks)
    named += each("--use", [name for name in offers.holds(state, character) if name not in marks])
    named += each("--pick", offers.option_words(state, character, offers.move_options(move)))
    named += each("--target", [name for name in offers.characters(state) if name != character.name])
    if move.can("produce"):
        named += _items("--item", state, None)
    if move.can("take-form"):
        named += each("--about", [form.name for form in character.features_of("form")])
    return named


def _items(flag: str, state: State, character: Character | None) -> Readings:
    named = each(flag, offers.items(state, character))
    return named + [(item.name, Reading(flag, key)) for key, item in state.rules.items.items() if item.name]


def hit_words(state: State, attacker: Character, target: Character) -> Readings:
    named = _items("--with", state, attacker) + each("--tag", list(state.rules.tags))
    return named + each("--soak", offers.soaks(state, target))


def harm_words(state: State, character: Character) -> Readings:
    named = each("--soak", offers.soaks(state, character))
    named += each("--mark", offers.harm_marks(state, character))
    others = [name for name in offers.characters(state) if name != character.name]
    return [*named, *each("--from", others), ("ap", Reading("--ap"))]


def move_flags(state: State, character: Character, move: Move, words: list[str]) -> list[str]:
    flags = []
    for index, word in enumerate(words[1:]):
        if move.stake and words[index].isdigit() and names.fold(word) == move.stake.field:
            flags, words = ["--stake", words[index]], words[:index] + words[index + 2 :]
            break
    number = "--dice" if move.roll else "--pick"
    named = move_words(state, character, move)
    if move.roll:
        stats = [*move.stats, *fields.stats(state, character)]
        words = [
            word
            if before.startswith("--") and before not in _SWITCHES
            else _about_the_roll(word, stats, named)
            for before, word in pairwise(["", *words])
        ]
    return flags + as_flags(words, named, number=number, text="--about")


def _about_the_roll(word: str, stats: list[str], named: Readings) -> str:
    """A stat, as `+cool` or in full; or advantage. Any other meaning that the word has comes first."""
    stat = names.fold(word).removeprefix("+")
    if isinstance(word, Quoted) or names.matches(word, named):
        return word
    if stat in stats or re.fullmatch(r"\+[^\W\d].*", word):
        return f"--stat={stat}"
    return _LEANINGS.get(stat, word)


def as_flags(words: list[str], named: Readings, *, number: str = "--dice", text: str = "") -> list[str]:
    return [part for reading in _readings(words, named, number, text) for part in reading if part]


def _readings(words: list[str], named: Readings, number: str, text: str) -> Iterator[Reading]:
    named = [*named, ("secret", Reading("--secret"))]
    known = {names.fold(name) for name, _ in named}
    shapes = (
        (r"[0-9]+([,+][0-9]+)*,?", number),
        (r"[+-][0-9]+", "--mod"),
        (r"#[0-9]+|last", "--on"),
        (r"[0-9]+(\.[0-9]+)+", "--goal"),
        (r"[0-9][a-f]", "--if"),
        (r"[\w-]+:.*", "--pick"),
    )
    while words:
        word, words = words[0], words[1:]
        if text and isinstance(word, Quoted) and names.fold(word.partition(":")[0]) not in known:
            yield Reading(text, word)
        elif word.startswith("--"):
            takes_value = word not in _SWITCHES and "=" not in word and words
            yield Reading(word, words[0] if takes_value else "")
            words = words[1:] if takes_value else words
        elif flag := next((flag for shape, flag in shapes if re.fullmatch(shape, word, re.DOTALL)), ""):
            while word.endswith(",") and words:  # 3, 4
                word, words = word + words[0], words[1:]
            yield Reading(flag, word)
        else:
            reading, words = take([word, *words], named, "modifier, option or name here called")
            yield reading
