"""All that a line can mention: English, and the names in the rules and on the sheets."""

import tomllib
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from cli.prompt.reader import english
from cli.prompt.reader.lexicon import Lexicon, Term, lexicon
from cli.prompt.reader.scale import GUESS
from ledger.domain import fields, world
from ledger.domain.state import Character, Choice, State
from ledger.mechanics import tables
from ledger.mechanics.bonds import printed_keys
from ledger.mechanics.moves.choices import on_offer
from ledger.rulesets.model import Ruleset
from ledger.rulesets.move import Move, Option
from projections.table import offers

ANY_HOLD = "hold"
"""Stands for whichever hold a character has."""

_FOLDER = Path(__file__).parent / "games"
_BY_ROLE = {
    "xp": ("xp", "exp", "experience", "experience point"),
    "money": ("money", "gold", "coin", "gp", "cash", "gold piece", "gold coin"),
    "hp": ("hit points", "health", "hitpoints"),
    "forward": ("fwd", "fw", "next roll", "next move"),
}
_CHOICES = 12
_CLIPPED = english.DATA["lists"]["clipped"].split()

_latest: list[tuple[Ruleset, Lexicon]] = []


@cache
def words_of_game(base: str) -> dict[str, list[str]]:
    """Return a built-in game's other words. They are not in the stored rules, so that all have the latest."""
    known = {path.stem: path for path in _FOLDER.glob("*.toml")}
    return tomllib.loads(known[base].read_text(encoding="utf-8"))["words"] if base in known else {}


def _also(rules: Ruleset, key: str) -> tuple[str, ...]:
    return (*rules.words.get(key, ()), *words_of_game(rules.base).get(key, ()))


@cache
def of_english() -> Lexicon:
    """Return the words that every game shares."""
    terms = []
    for key, listed in english.DATA["words"].items():
        kind, _, value = key.partition(".")
        for phrase in map(str.strip, listed.split(",")):
            terms.append(Term(kind, value or phrase, phrase, "name" if phrase in _CLIPPED else "phrase"))
    return Lexicon(tuple(terms))


def _named(kind: str, key: str, *texts: str, also: Iterable[str] = ()) -> Iterator[Term]:
    yield from (Term(kind, key, text, "name") for text in dict.fromkeys((key, *texts)) if text)
    yield from (Term(kind, key, text) for text in also)


def _initials(name: str) -> list[str]:
    """`sbf`, `dd`, `h&s`."""
    words = english.words_of(name)
    letters = "".join(" & " if word == "and" else word[0] for word in words)
    return [letters] if words[1:] and english.stem(letters) not in english.VAGUE else []


def _can_be_made(move: Move) -> bool:
    """Some moves only say what is always so."""
    return bool(move.roll or move.effects or move.options)


def _moves(rules: Ruleset, keys: Iterable[str]) -> Iterator[Term]:
    for key in keys:
        move = rules.moves[key]
        also = _also(rules, f"moves.{key}")
        pairs = (english.words_of(text) for text in (move.name, *also) if text.count(" ") == 1)
        yield from _named("MOVE", key, move.name, also=(*also, *_initials(move.name), *map("".join, pairs)))
        if move.roll:
            yield Term("MOVE", key, move.when, "hint", cost=GUESS)


def _of_the_rules(rules: Ruleset) -> Iterator[Term]:
    yield from _moves(rules, (key for key, move in rules.moves.items() if not (move.learned or move.command)))
    for key, move in rules.moves.items():
        if move.learned:  # until someone has it, it is known only by its whole name
            texts = (key, move.name, *_also(rules, f"moves.{key}"))
            yield from (Term("LESSON", key, text) for text in texts)
            if move.roll and (key not in rules.advanced_moves or "-" in key):
                yield from (Term("MOVE", key, text) for text in texts)
    roles = {rules.rolls.xp: "xp", rules.inventory.money: "money", rules.bound("hp"): "hp"}
    kinds = dict.fromkeys((*rules.fields, *world.KINDS))
    for kind in kinds:
        yield Term("KIND", kind, kind)
        for name, field in (world.fields_of(rules, kind) | rules.fields.get(kind, {})).items():
            also = (*_also(rules, f"fields.{name}"), *_BY_ROLE.get(roles.get(name, field.type), ()))
            yield from _named("FIELD", name, field.name, also=also)
            yield from (Term("LEVEL", level, level, of=name) for level in field.levels)
    yield Term("FIELD", ANY_HOLD, "hold")
    for key, item in rules.items.items():
        as_armor = [f"{key.partition('-')[0]} armor"] if item.armor and "-" in key else []
        yield from _named("ITEM", key, item.name, also=(*_also(rules, f"items.{key}"), *as_armor))
    for key in rules.tags:
        yield from _named("TAG", key, also=_also(rules, f"tags.{key}"))
    for key, text in (rules.harm.soaks | rules.harm.npc_soaks).items():
        yield from _named("SOAK", key)
        yield from (Term("SOAK", key, hint, "hint") for hint in (text, *_also(rules, f"harm.{key}")))
    for key, book in rules.playbooks.items():
        yield from (Term("PLAYBOOK", key, text) for text in (key, book.name))
        for race in (one for one in book.offers if one.endswith(f"-{key}")):  # a fighter is `human`
            yield from (Term("OFFER", race, text, of=key) for text in (race, race.removesuffix(f"-{key}")))
    yield from (Term("SPELL", key, text) for key, spell in rules.spells.items() for text in (key, spell.name))
    yield from (Term("MONSTER", key, text) for key, one in rules.monsters.items() for text in (key, one.name))
    yield from (Term("KEY", key, key) for key in printed_keys(rules))


def of_the_rules(rules: Ruleset) -> Lexicon:
    """Return the names in a ruleset."""
    if not _latest or _latest[0][0] is not rules:
        _latest[:] = [(rules, lexicon(_of_the_rules(rules)))]
    return _latest[0][1]


def _of_a_sheet(state: State, sheet: Character) -> Iterator[Term]:
    rules = state.rules
    yield Term("WHO", sheet.name, sheet.name, "name", sheet.kind)
    if sheet.name.count(" ") == 1:
        yield Term("WHO", sheet.name, sheet.name.replace(" ", ""), of=sheet.kind)
    for key, held in sheet.items.items():
        yield from (term._replace(of="carried") for term in _named("ITEM", key, held.item.name))
    if sheet.kind != "pc" and not sheet.traits:
        return
    learned = (key for key in rules.moves if sheet.knows(key))
    yield from _moves(rules, (key for key in learned if _can_be_made(rules.moves[key])))
    yield from (Term("KEY", key.name, key.name, "name") for key in sheet.features_of("key"))
    yield from (Term("FORM", form.name, form.name, "name") for form in sheet.features_of("form"))
    for name, field in fields.declared(state, sheet).items():
        if field.per and field.per != "character":
            spelt = fields.spellings(state, sheet, fields.members(state, sheet, name, field))
            yield from (Term("FIELD", member, typed) for typed, member in spelt)
        elif name not in rules.fields.get(sheet.kind, {}):
            yield from _named("FIELD", name, field.name)


def of_the_table(state: State) -> Lexicon:
    """Return the names of those in play, and of what they have."""
    terms = [term for sheet in (*state.active(), *state.party()) for term in _of_a_sheet(state, sheet)]
    terms += (Term("TABLE", table.name, table.name, "name") for table in tables.every(state).values())
    return lexicon(term for term in terms if term.of != world.PARTY)


def of_the_goals(state: State) -> Lexicon:
    """Return the words of the requirements that are not yet met."""
    needs = ((path, need) for path, goal, need in state.numbered_needs() if not (goal.dropped or need.done))
    return lexicon(Term("NEED", path, need.text, "hint") for path, need in needs)


def of_a_move(
    state: State, key: str, of: str, options: Iterable[Option], sheets: Iterable[Character]
) -> Lexicon:
    """Return the words for a move's modifiers and for some of its options, as belonging `of` something."""
    rules, options, sheets = state.rules, list(options), list(sheets)
    lines = (line for line in rules.move(key).modifiers if of == key and not line.only_if)
    parts = [("MODIFIER", one.id, one.text) for one in lines if any(pc.is_offered(one) for pc in sheets)]
    parts += [("OPTION", one.id, one.text) for one in options]
    terms = []
    for kind, part, text in parts:
        terms.append(Term(kind, part, part, "name", of))
        terms += (Term(kind, part, hint, "hint", of) for hint in (text, *_also(rules, f"moves.{key}.{part}")))
    words = (word for sheet in sheets for word in offers.option_words(state, sheet, options))
    terms += (Term("OPTION", word, word, "name", of) for word in words)
    terms += (Term("OPTION", "none", word, of=of) for word in ("neither", "nothing else") if options)
    return lexicon(terms)


def of_a_choice(state: State, choice: Choice) -> Lexicon:
    """Return the words for the options on offer, and for those that a pick could open."""
    move = state.rules.moves[choice.move]
    offered = [option for offer in choice.offers for option in on_offer(move, offer)]
    opened = (effect.list for one in offered for effect in one.effects if effect.do in ("offer", "ask"))
    options = [*offered, *(option for name in opened for option in move.options_in(name))]
    return of_a_move(state, choice.move, f"#{choice.entry}", options, [state.characters[choice.who]])


def of_a_line(state: State) -> list[Lexicon]:
    """Return all that any line may mention just now."""
    choices = (one for _, one in sorted(state.choices.items())[-_CHOICES:] if one.move in state.rules.moves)
    shared = of_the_table(state), of_the_rules(state.rules), of_english()
    return [*shared, *(of_a_choice(state, choice) for choice in choices)]


def takes_a_number(state: State, stem: str) -> bool:
    """Say whether digits that are joined to this word are an amount: `2xp`, `hp7`, `3-harm`, `flood-1`."""
    clocks = (sheet.name for sheet in state.active() if sheet.kind in world.COUNTDOWNS)
    terms = (*of_english().terms, *of_the_rules(state.rules).terms)
    counted = (term.text for term in terms if term.kind in ("FIELD", "UNIT", "PIERCING", "PROPERTY", "ROLL"))
    return any(
        stem == english.stem(word) for text in (*counted, *clocks) for word in english.words_of(text)[-1:]
    )
