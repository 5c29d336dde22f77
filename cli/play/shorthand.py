"""Expands a line of play into an ordinary command. Where a word could be read two ways, it asks."""

import re

from cli import registry
from cli.play.phrases import (
    LONGEST_NAME,
    Reading,
    Readings,
    as_flags,
    by_later_word,
    each,
    harm_words,
    hit_words,
    move_flags,
    take,
    two_readings,
)
from cli.play.words import Quoted, free_text, split
from cli.remedies import word as one_word
from ledger import fields, names, world
from ledger.errors import Refusal, Unknown
from ledger.state import Character, State
from projections import offers

_PLAIN_VERBS = (
    "mark clear gain spend set give learn sheet get why hit harm heal injury tick bond key trait retire"
)
_IN_FULL = ("improve", "highlight", "playbook", "own")
"""Verbs that take no prefix, so that none makes a shorter word for a move ambiguous."""

VERBS = {verb: [verb] for verb in _PLAIN_VERBS.split()}
VERBS |= {"soak": ["harm"], "buy": ["item", "buy"], "drop": ["item", "drop"]}


def expand(line: str, state: State) -> list[str]:
    """The command that a tidied line stands for."""
    first, rest = [*line.split(maxsplit=1), ""][:2]
    verb = first.lower()
    is_command = verb in registry.first_words()
    namesake = any(character.key == verb for character in state.active())
    if is_command and namesake and rest:
        return _command_or_character(line, state)
    if verb in ("note", "scene"):
        return [verb, *free_text(rest)]
    words = split(line)
    if verb == "fix" and len(words) > 2 and re.fullmatch(r"[0-9]+(,[0-9]+)+", words[2]):
        words.insert(2, "--dice")
    if is_command:
        return [verb, *words[1:]]
    return _without_a_command(words, state) if words else []


def _command_or_character(line: str, state: State) -> list[str]:
    """For a character called Mark, `mark fight 7` is hers and `mark bryn xp` is the command."""
    words = split(line)
    as_command = [words[0].lower(), *words[1:]]
    known = offers.characters(state)
    if len(words) < 2 or names.fold(words[1]) in map(names.fold, known):
        return as_command
    try:
        as_character = _character_first(words, state)
    except Refusal:
        return as_command
    if offers.starting_with(words[1], known):
        raise two_readings(line, [f"the command {as_command[0]}", f"something that {words[0]} does"])
    return as_character


def _without_a_command(words: list[str], state: State) -> list[str]:
    head = words[0].partition(":")[0]
    if re.fullmatch(r"[0-9][0-9,]*", head):
        return ["pick", *words]
    if re.fullmatch(r"[0-9]*d[0-9%]\S*|[0-9]+d[fF]\S*|[wmb]\[\S+", head):
        return ["dice", *words]
    named = [*each("pick", offers.answers(state)), *each("character", offers.characters(state))]
    found = names.matches(head, named)
    if not found:
        commands = each("command", registry.first_words())
        try:
            take_character(words, state)
        except Unknown:
            meant = names.match(
                head,
                [*named, *commands],
                "command, character or open option",
                "Type help to see what can be typed.",
            )
            raise Refusal(
                "unknown", "There is no command '{typed}'.", f"Did you mean {meant.value}?", typed=head
            ) from None
    kinds = {reading.flag for reading in found}
    if kinds == {"pick"}:
        return ["pick", *words]
    if len(kinds) == 2 and _all_answers(words[1:], state):
        try:
            _character_first(words, state)
        except Refusal:
            return ["pick", *words]
        raise two_readings(head, list(map(str, found)))
    return _character_first(words, state)


def _all_answers(words: list[str], state: State) -> bool:
    answers = offers.answers(state)
    return all(word.isdigit() or offers.starting_with(word.partition(":")[0], answers) for word in words)


def take_character(words: list[str], state: State) -> tuple[Character, list[str]]:
    """The character that the first words name, and the rest. A full name needs no quotes."""
    keys = {character.key: character for character in state.active()} if len(words) > 1 else {}
    for count in range(min(len(words), LONGEST_NAME), 1, -1):
        if character := keys.get(names.fold(" ".join(words[:count]))):
            return character, words[count:]
    try:
        return state.find(words[0]), words[1:]
    except Unknown:
        found = by_later_word(words[0], each("character", offers.characters(state)))
        if len(found) != 1:
            raise
        return state.find(found[0].value), words[1:]


def actions(state: State, character: Character) -> Readings:
    """What can follow a character: a move, a verb, or boxes to mark."""
    moves = offers.moves(state, character)
    named = [(name, Reading("move", key)) for key, move in moves.items() for name in (key, move.name)]
    named += each("verb", [verb for verb in VERBS if verb not in moves])
    marks = [
        *offers.field_names(state, character, "boxes"),
        *([state.rules.rolls.xp] if character.kind == "pc" else []),
    ]
    return named + each("mark", [name for name in marks if name not in moves and name not in VERBS])


def take_action(words: list[str], state: State, character: Character) -> tuple[Reading, list[str]]:
    return take(words, actions(state, character), f"move, verb or box for {character.name} called")


def _character_first(words: list[str], state: State) -> list[str]:
    character, rest = take_character(words, state)
    who = character.id
    if not rest or rest[0].startswith("--"):
        return ["sheet", who, *rest]
    if (
        rest[-1] == "secret"
        and rest[1:]
        and not isinstance(rest[-1], Quoted)
        and not rest[-2].startswith("--")
    ):
        rest = [*rest[:-1], "--secret"]
    if signed := re.fullmatch(r"([+-])([0-9]*)([^\W\d].*)?", rest[0]):
        return _signed(state, character, signed, rest[1:])
    try:
        action, rest = take_action(rest, state, character)
    except Unknown:
        if rest[1:] and (signed := re.fullmatch(r"([+-])([0-9]+)()", rest[1])):  # wealth -1
            return _signed(state, character, signed, [rest[0], *rest[2:]])
        if rest[0].lower() in _IN_FULL:
            return [rest[0].lower(), who, *rest[1:]]
        bare = rest[1:] if rest[0].lower() in ("roll", "rolls") else rest
        if bare and names.fold(bare[0]).removeprefix("+") in fields.stats(state, character):
            return ["move", who, *move_flags(state, character, state.rules.move(""), bare)]
        theirs = [n for n, choice in state.choices.items() if who in (choice.who, choice.target)]
        if theirs and max(theirs) == max(state.choices) and _all_answers(rest[:1], state):
            return ["pick", *rest]
        raise
    if action.flag == "mark":
        return ["mark", who, action.value, *rest]
    if action.flag == "move":
        move = state.rules.move(action.value)
        return ["move", who, action.value, *move_flags(state, character, move, rest)]
    if action.value == "hit" and rest:
        target, rest = take_character(rest, state)
        return ["hit", who, target.id, *as_flags(rest, hit_words(state, character, target))]
    if action.value in ("harm", "soak"):
        amount = rest[:1] if rest and re.fullmatch(r"[0-9]+|\S*[0-9]d[0-9]\S*", rest[0]) else []
        flags = as_flags(rest[len(amount) :], harm_words(state, character), text="--injury")
        return ["harm", who, *amount, *flags]
    if action.value == "heal" and rest and not rest[0].isdigit():
        patient, rest = take_character(rest, state)
        return ["heal", patient.id, "--by", who, *rest]
    if action.value in ("buy", "drop") and rest and not any(word.startswith("--") for word in rest):
        count = rest[-1:] if len(rest) > 1 and rest[-1].isdigit() else []
        rest = [" ".join(rest[: len(rest) - len(count)]), *count]
    return [*VERBS[action.value], who, *rest]


def _signed(state: State, character: Character, signed: re.Match[str], rest: list[str]) -> list[str]:
    """`+2 wealth`, `-1 supplies`, `-scared`."""
    sign, amount, attached = signed.groups()
    if character.kind in world.COUNTDOWNS and not attached:
        return ["tick", character.id, f"{sign}{amount or 1}", *rest]
    if not attached and not rest:
        raise Refusal(
            "which-field",
            "{change} what?",
            f"Name the field: {one_word(character.name)} {signed[0]} FIELD",
            change=signed[0],
        )
    typed, rest = (attached, rest) if attached else (rest[0], rest[1:])
    name = fields.resolve(state, character, typed)
    kind = getattr(fields.define(state, character, name), "type", "")
    rest = ["--for", *rest] if rest and isinstance(rest[0], Quoted) else rest
    if sign == "+" or kind in ("stat", "forward", "ongoing"):
        return ["gain", character.id, name, f"{sign}{amount or 1}", *rest]
    return ["clear" if kind == "boxes" else "spend", character.id, name, amount or "1", *rest]
