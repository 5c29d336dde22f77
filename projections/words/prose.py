"""A sentence is a list of plain pieces, so that each format can escape, stress and link them."""

from collections.abc import Sequence
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from ledger.domain import fields
from ledger.domain.state import State
from projections.words import nouns

Prose = list[str]


class Mention(str):
    """The name of a character or a goal, which a format may link by its `id`."""

    id: str

    def __new__(cls, text: str, key: str) -> "Mention":
        mention = super().__new__(cls, text)
        mention.id = key
        return mention


NOBODY = Mention("", "")


class MoveName(str):
    """The name of a move, which a format may stress."""


class Clause(Struct, frozen=True):
    """Who did what. Clauses in a row with one subject share a sentence. One with none stands alone."""

    who: Mention
    verb: str
    rest: Prose

    @property
    def predicate(self) -> str:
        """Return it without its subject."""
        return " ".join(filter(None, (self.verb, "".join(self.rest))))

    def __str__(self) -> str:
        return f"{self.who} {self.predicate}" if self.who else self.predicate


def sentence(*pieces: str) -> Clause:
    """Return a clause that stands by itself."""
    return Clause(NOBODY, "", list(pieces))


def together(state: State, subjects: Sequence[Mention], verb: str, *rest: str) -> Prose:
    """Return the sentence in which one or more subjects do one thing."""
    return statement(state, subjects, [Clause(subjects[0], verb, list(rest))])


def statement(
    state: State, subjects: Sequence[Mention], said: Sequence[Clause], *, each: bool = False
) -> Prose:
    """Return the subjects, and what they did.

    With `each`, several did it singly. Whose the clauses are is not looked at.
    """
    if subjects[1:] or _is_a_plural_name(state, subjects[0]):
        said = [replace(clause, verb=_for_several(clause.verb)) for clause in said]
    says_each = each and subjects[1:] and not said[0].verb.startswith("are")
    return [*named(subjects), " each " if says_each else " ", *predicates(said)]


def predicates(said: Sequence[Clause]) -> Prose:
    """Return what was done, with each verb said once: "marks Armor and Gear, and spends 1 XP"."""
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
    irregular = {"is": "are", "has": "have", "goes": "go", "tries": "try"}
    return irregular.get(first, first.removesuffix("s")) + space + rest


def listed(parts: Sequence[Prose], joiner: str = " and ") -> Prose:
    """Return the parts with commas between them, and the joiner before the last."""
    found: Prose = []
    for index, part in enumerate(parts):
        found += [joiner if index == len(parts) - 1 else ", ", *part] if index else part
    return found


def named(characters: Sequence[Mention]) -> Prose:
    """Return a list of names, in which copies are counted: `Bryn and three Goblins`."""
    if len(characters) == 1:
        return [*characters]
    alike: dict[str, list[Mention]] = {}
    for who in characters:
        name, _, number = who.rpartition(" ")
        alike.setdefault(name if name and number.isdigit() else who.id + who, []).append(who)
    return listed(
        [
            [f"{nouns.number(len(same))} ", Mention(nouns.several(name, lots=False), same[0].id)]
            if same[1:]
            else [same[0]]
            for name, same in alike.items()
        ]
    )


def run_together(clauses: Sequence[Clause]) -> str:
    """Return clauses on one line, without a name being said twice in a row."""
    runs = []
    for subject, same in groupby(clauses, key=lambda clause: clause.who):
        predicates = (clause.predicate for clause in same)
        runs.append(f"{subject} {', '.join(predicates)}" if subject else "; ".join(predicates))
    return "; ".join(runs)


def asking(who: Mention, other: Mention, *questions: str) -> Prose:
    """Return the sentence in which someone asks, perhaps of an `other`."""
    return [who, *([" asks ", other] if other else [" asks"]), ", ", *questions]


def quoted(text: str) -> str:
    """Return a user's words on one line, in quotation marks."""
    return f"“{' '.join(text.split())}”"


def closed(pieces: Prose) -> Prose:
    """Return a sentence with a full stop, unless it has an ending already."""
    return pieces if pieces[-1].rstrip("”").endswith((".", "!", "?", "…")) else [*pieces, "."]
