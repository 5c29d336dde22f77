"""Expands a line of play into an ordinary command. Where a word could be read two ways, it asks."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from cli import registry
from cli.play import vocabulary
from cli.play.words import Quoted, free_text, split
from ledger import fields, names
from ledger.errors import Refusal, Unknown
from ledger.rules.model import Move
from ledger.state import Character, State

VERBS = {
    **{
        verb: [verb]
        for verb in ("mark", "clear", "gain", "spend", "set", "give", "learn", "sheet", "get", "why")
    },
    **{verb: [verb] for verb in ("hit", "harm", "heal", "injury", "tick", "bond", "key", "trait", "retire")},
    "soak": ["harm"],
    "buy": ["item", "buy"],
    "drop": ["item", "drop"],
}

_SWITCHES = {"--secret", "--force", "--json", "--cascade", "--ap", "--help", "--players"}
_LONGEST_NAME = 5


class Reading(NamedTuple):
    """One thing that a word could mean: `flag value`, or for the word after a character, its kind and id."""

    flag: str
    value: str = ""

    def __str__(self) -> str:
        return f"{self.flag} {self.value}".strip()


Readings = list[tuple[str, Reading]]


def _each(flag: str, words: list[str]) -> Readings:
    return [(word, Reading(flag, word)) for word in words]


def expand(line: str, state: State) -> list[str]:
    """The command that a tidied line stands for."""
    first, rest = [*line.split(maxsplit=1), ""][:2]
    verb = first.lower()
    is_command = verb in registry.first_words()
    namesake = any(character.key == verb for character in state.characters.values() if not character.retired)
    if is_command and namesake and rest:
        return _command_or_character(line, state)
    if verb in ("note", "scene"):
        return [verb, *free_text(rest)]
    words = split(line)
    if is_command:
        return [verb, *words[1:]]
    return _without_a_command(words, state) if words else []


def _command_or_character(line: str, state: State) -> list[str]:
    """For a character called Mark, `mark fight 7` is hers and `mark bryn xp` is the command."""
    words = split(line)
    as_command = [words[0].lower(), *words[1:]]
    known = vocabulary.characters(state)
    if len(words) < 2 or names.fold(words[1]) in map(names.fold, known):
        return as_command
    try:
        as_character = _character_first(words, state)
    except Refusal:
        return as_command
    if vocabulary.starting_with(words[1], known):
        raise _two_readings(line, [f"the command {as_command[0]}", f"something that {words[0]} does"])
    return as_character


def _two_readings(typed: str, readings: list[str]) -> Refusal:
    return Refusal(
        f"'{typed}' could be {names.either(readings[:8])}.",
        "Type more of the word, or spell out the one you mean.",
    )


def _without_a_command(words: list[str], state: State) -> list[str]:
    head = words[0].partition(":")[0]
    if re.fullmatch(r"[0-9][0-9,]*", head):
        return ["pick", *words]
    named = [*_each("pick", vocabulary.answers(state)), *_each("character", vocabulary.characters(state))]
    found = names.matches(head, named)
    if not found:
        commands = _each("command", registry.first_words())
        try:
            state.find(words[0])
        except Unknown:
            meant = names.match(
                head,
                [*named, *commands],
                "command, character or open option",
                "Type help to see what can be typed.",
            )
            raise Refusal(f"There is no command '{head}'.", f"Did you mean {meant.value}?") from None
    kinds = {reading.flag for reading in found}
    if kinds == {"pick"}:
        return ["pick", *words]
    if len(kinds) == 2:
        try:
            expanded = _character_first(words, state)
        except Refusal:
            return ["pick", *words]
        if len(words) == 1 or names.matches(words[1], _each("pick", vocabulary.answers(state))):
            raise _two_readings(head, list(map(str, found)))
        return expanded
    return _character_first(words, state)


def take_character(words: list[str], state: State) -> tuple[Character, list[str]]:
    """The character that the first words name, and the rest. A full name needs no quotes."""
    keys = {character.key: character for character in state.active()} if len(words) > 1 else {}
    for count in range(min(len(words), _LONGEST_NAME), 1, -1):
        if character := keys.get(names.fold(" ".join(words[:count]))):
            return character, words[count:]
    return state.find(words[0]), words[1:]


def _take(words: list[str], named: Readings, what: str) -> tuple[Reading, list[str]]:
    """The one reading of the longest run of words that is a whole name, or else of the first word."""
    whole = {names.fold(name) for name, _ in named}
    count = next(
        (n for n in range(min(len(words), _LONGEST_NAME), 1, -1) if names.fold(" ".join(words[:n])) in whole),
        1,
    )
    typed = " ".join(words[:count])
    found = names.matches(typed, named)
    if not found and len(typed) > 3:  # the word that people remember: aggro, jingle, risk
        found = names.matches(typed, ((part, it) for name, it in named for part in name.split("-")[1:]))
    if len(found) > 1:
        raise _two_readings(typed, list(map(str, found)))
    return found[0] if found else names.match(
        typed, named, what, "At the prompt, Tab lists what fits."
    ), words[count:]


def actions(state: State, character: Character) -> Readings:
    """What can follow a character: a move, a verb, or boxes to mark."""
    moves = {
        key: move for key, move in state.rules.moves.items() if character.kind == "pc" and not move.command
    }
    named = [(name, Reading("move", key)) for key, move in moves.items() for name in (key, move.name)]
    named += _each("verb", [verb for verb in VERBS if verb not in moves])
    marks = [
        *vocabulary.field_names(state, character, "boxes"),
        *([state.rules.rolls.xp] if character.kind == "pc" else []),
    ]
    return named + _each("mark", [name for name in marks if name not in moves and name not in VERBS])


def take_action(words: list[str], state: State, character: Character) -> tuple[Reading, list[str]]:
    return _take(words, actions(state, character), f"move, verb or box for {character.name} called")


def _character_first(words: list[str], state: State) -> list[str]:
    character, rest = take_character(words, state)
    who = character.id
    if not rest or rest[0].startswith("--"):
        return ["sheet", who, *rest]
    if signed := re.fullmatch(r"([+-])([0-9]*)([^\W\d].*)?", rest[0]):
        return _signed(state, character, signed, rest[1:])
    action, rest = take_action(rest, state, character)
    if action.flag == "mark":
        return ["mark", who, action.value, *rest]
    if action.flag == "move":
        return [
            "move",
            who,
            action.value,
            *_move_flags(state, character, state.rules.moves[action.value], rest),
        ]
    if action.value == "hit" and rest:
        target, rest = take_character(rest, state)
        return ["hit", who, target.id, *_flags(rest, hit_words(state, character, target))]
    if action.value in ("harm", "soak"):
        amount = rest[:1] if rest and re.fullmatch(r"[0-9]+|\S*[0-9]d[0-9]\S*", rest[0]) else []
        return [
            "harm",
            who,
            *amount,
            *_flags(rest[len(amount) :], harm_words(state, character), text="--injury"),
        ]
    if action.value == "heal" and rest:
        patient, rest = take_character(rest, state)
        return ["heal", patient.id, "--by", who, *rest]
    if action.value in ("buy", "drop") and rest and not any(word.startswith("--") for word in rest):
        count = rest[-1:] if len(rest) > 1 and rest[-1].isdigit() else []
        rest = [" ".join(rest[: len(rest) - len(count)]), *count]
    return [*VERBS[action.value], who, *rest]


def _signed(state: State, character: Character, signed: re.Match[str], rest: list[str]) -> list[str]:
    """`+2 wealth`, `-1 supplies`, `-scared`."""
    sign, amount, attached = signed.groups()
    if not attached and not rest:
        raise Refusal(f"{signed[0]} what?", f"Name the field: {names.word(character.name)} {signed[0]} FIELD")
    typed, rest = (attached, rest) if attached else (rest[0], rest[1:])
    name = fields.resolve(state, character, typed)
    kind = getattr(fields.define(state, character, name), "type", "")
    rest = ["--for", *rest] if rest and isinstance(rest[0], Quoted) else rest
    if sign == "+" or kind in ("stat", "forward", "ongoing"):
        return ["gain", character.id, name, f"{sign}{amount or 1}", *rest]
    return ["clear" if kind == "boxes" else "spend", character.id, name, amount or "1", *rest]


def move_words(state: State, character: Character, move: Move) -> Readings:
    marks = vocabulary.move_marks(state, character, move)
    named = _each("--if", [modifier.id for modifier in move.modifiers]) + _each("--mark", marks)
    named += _each("--use", [name for name in vocabulary.holds(state, character) if name not in marks])
    named += _each("--pick", vocabulary.option_words(state, character, vocabulary.move_options(move)))
    named += _each("--target", [name for name in vocabulary.characters(state) if name != character.name])
    if any(effect.do == "produce" for effect in move.effects()):
        named += _items("--item", state, None)
    return named + _each(
        "--about", [form.name for form in character.features_of("form")] if not move.roll else []
    )


def _items(flag: str, state: State, character: Character | None) -> Readings:
    named = _each(flag, vocabulary.items(state, character))
    return named + [(item.name, Reading(flag, key)) for key, item in state.rules.items.items() if item.name]


def hit_words(state: State, attacker: Character, target: Character) -> Readings:
    named = _items("--with", state, attacker) + _each("--tag", list(state.rules.tags))
    return named + _each("--soak", vocabulary.soaks(state, target))


def harm_words(state: State, character: Character) -> Readings:
    named = _each("--soak", vocabulary.soaks(state, character)) + _each(
        "--mark", vocabulary.harm_marks(state, character)
    )
    others = [name for name in vocabulary.characters(state) if name != character.name]
    return [*named, *_each("--from", others), ("ap", Reading("--ap"))]


def _move_flags(state: State, character: Character, move: Move, words: list[str]) -> list[str]:
    flags = []
    for index, word in enumerate(words[1:]):
        if move.stake and words[index].isdigit() and names.fold(word) == move.stake.field:
            flags, words = ["--stake", words[index]], words[:index] + words[index + 2 :]
            break
    number = "--dice" if move.roll else "--pick"
    return flags + _flags(words, move_words(state, character, move), number=number, text="--about")


def _flags(words: list[str], named: Readings, *, number: str = "--dice", text: str = "") -> list[str]:
    flags = [part for reading in _readings(words, named, number, text) for part in reading if part]
    for flag in ("--dice", "--target", "--with", "--item", "--on", "--goal", "--about", "--from", "--injury"):
        if flags.count(flag) > 1:
            hint = "Join the faces with a comma: 3,4" if flag == "--dice" else "Give one."
            raise Refusal(f"That gives {flag} twice.", hint)
    mods = [
        int(flags[index + 1])
        for index, flag in enumerate(flags[:-1])
        if flag == "--mod" and re.fullmatch(r"[+-]?[0-9]{1,9}", flags[index + 1])
    ]
    return [*flags, "--mod", str(sum(mods))] if len(mods) > 1 else flags


def _readings(words: list[str], named: Readings, number: str, text: str) -> Iterator[Reading]:
    named = [*named, ("secret", Reading("--secret"))]
    known = {names.fold(name) for name, _ in named}
    shapes = (
        (r"[0-9]+(,[0-9]+)*,?", number),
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
            reading, words = _take([word, *words], named, "modifier, option or name here called")
            yield reading
