"""A sentence is a list of plain pieces, so that each format can escape, stress and link them."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from ledger.domain import fields
from ledger.domain.state import State
from projections.entries.deeds import Mention
from projections.entries.linking import Link
from projections.words import nouns

Prose = list[str]


class MoveName(str):
    pass


class Clause(Struct, frozen=True):
    """Clauses in a row with one subject share a sentence. One without a subject is a sentence already."""

    who: Mention
    verb: str
    rest: Prose


def linked(text: str, links: Iterable[Link]) -> Prose:
    """Someone's own words, with each name in them as a mention."""
    found: Prose = []
    done = 0
    for start, end, who in links:
        found += [text[done:start], Mention(text[start:end], who)]
        done = end
    return [piece for piece in (*found, text[done:]) if piece]


def statement(
    state: State, subjects: Sequence[Mention], said: Sequence[Clause], *, each: bool = False
) -> Prose:
    """The subjects, and what they did, with each verb said once: "marks Armor and Gear, and spends 1 XP".

    With `each`, several did it singly. Whose the clauses are is not looked at.
    """
    if subjects[1:] or _is_a_plural_name(state, subjects[0]):
        said = [replace(clause, verb=_for_several(clause.verb)) for clause in said]
    says_each = each and subjects[1:] and not said[0].verb.startswith("are")
    return [*named(subjects), " each " if says_each else " ", *predicates(said)]


def predicates(said: Sequence[Clause]) -> Prose:
    if len(said) == 1:
        return [said[0].verb, " ", *said[0].rest] if said[0].rest else [said[0].verb]
    parts = []
    for verb, same in groupby(said, lambda clause: clause.verb):
        rest = listed([clause.rest for clause in same])
        parts.append([verb, " ", *rest] if rest else [verb])
    return listed(parts, ", and " if any(" and " in part for part in parts) else " and ")


def _is_a_plural_name(state: State, who: Mention) -> bool:
    """The Raiders are several, and James is not."""
    sheet = state.characters.get(who.id)
    if sheet is None or sheet.kind in ("pc", "place") or not nouns.is_plural(who):
        return False
    is_a_group = fields.number(state, sheet, state.rules.bound("count")) > 1
    return sheet.kind != "npc" or is_a_group or who.lower().startswith("the ")


def _for_several(verb: str) -> str:
    """`gains` as it follows several subjects."""
    first, space, rest = verb.partition(" ")
    return {"is": "are", "has": "have", "goes": "go"}.get(first, first.removesuffix("s")) + space + rest


def listed(parts: Sequence[Prose], joiner: str = " and ") -> Prose:
    found: Prose = []
    for index, part in enumerate(parts):
        found += [joiner if index == len(parts) - 1 else ", ", *part] if index else part
    return found


def named(characters: Sequence[Mention]) -> Prose:
    """Copies in a row share their name: `Goblin 1, 2 and 3`."""
    if len(characters) == 1:
        return [*characters]
    parts: list[Prose] = []
    previous = ""
    for who in characters:
        name, _, number = who.rpartition(" ")
        copy_of = name if number.isdigit() else ""
        parts.append([Mention(number, who.id) if copy_of and copy_of == previous else who])
        previous = copy_of
    return listed(parts)


def quoted(text: str) -> str:
    return f"“{' '.join(text.split())}”"


def closed(sentence: Prose) -> Prose:
    return sentence if sentence[-1].rstrip("”").endswith((".", "!", "?", "…")) else [*sentence, "."]
