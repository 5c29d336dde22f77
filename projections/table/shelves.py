"""The GM's prep, sorted by kind and searched. Only the rows that are shown are worked out."""

from functools import lru_cache
from typing import NamedTuple

from ledger.domain import fields, ids, world
from ledger.domain.phrases import key_of
from ledger.domain.state import Character, State
from ledger.mechanics import tables
from ledger.rulesets.table import Table
from projections.sheets import sheets
from projections.table import knowledge, stage
from projections.words import secrecy, wording

UNMET = "not-met"
RETIRED = "retired-ones"
_TITLES = {UNMET: "Not yet met", RETIRED: "Retired"}


class Shelf(NamedTuple):
    """The sheets of one kind, newest first; or under `UNMET` or `RETIRED`, of any kind."""

    key: str
    sheets: list[Character]

    @property
    def title(self) -> str:
        """Return what they are called together."""
        return _TITLES.get(self.key) or f"{wording.capital(wording.kind(self.key)).removesuffix('s')}s"


class Row(NamedTuple):
    """One sheet in a line. `facts` are its numbers in short, and `secrecy` is the mark on its name."""

    id: str
    name: str
    about: str
    facts: list[str]
    level: knowledge.Level
    secrecy: str
    is_retired: bool


def kinds(state: State) -> list[str]:
    """Return the kinds of sheet that the GM prepares: creatures, places and factions, and countdowns."""
    every = dict.fromkeys((*state.rules.fields, *world.KINDS))
    found = (kind for kind in every if kind not in ("pc", state.rules.shared))
    return sorted(found, key=lambda kind: (not world.is_a_creature(kind), kind in world.COUNTDOWNS))


@lru_cache(maxsize=16_384)
def _folded(text: str) -> str:
    return " ".join(key_of(text))


def has_words(words: str, *texts: object) -> bool:
    """Say whether each of the words is somewhere in these texts, in any case and with any accents."""
    whole = " ".join(_folded(text) for text in texts if isinstance(text, str))
    return all(word in whole for word in _folded(words).split())


def shelves(state: State, known: State, words: str = "") -> list[Shelf]:
    """Return each shelf that has anything with these words. Those that are named so come first."""
    found: dict[str, list[Character]] = {key: [] for key in (*kinds(state), UNMET, RETIRED)}
    every = [one for one in reversed(state.characters.values()) if one.kind != "pc" and one.id != ids.PARTY]
    if words:
        every = [one for one in every if has_words(words, one.name, one.playbook, *one.values.values())]
        every.sort(key=lambda one: not has_words(words, one.name))
    for sheet in every:
        found.setdefault(RETIRED if sheet.retired else sheet.kind, []).append(sheet)
        if not sheet.retired and sheet.id not in known.characters:
            found[UNMET].append(sheet)
    return [Shelf(key, held) for key, held in found.items() if held]


def row(state: State, sheet: Character, known: State) -> Row:
    """Return the line for one sheet."""
    about = sheet.values.get("about") or sheet.values.get("impulse") or ""
    facts = [sheet.playbook if sheet.playbook not in sheet.name else "", sheets.status(state, sheet)]
    if sheet.kind in world.COUNTDOWNS:
        facts.append(f"{fields.number(state, sheet, 'ticks')} of {fields.number(state, sheet, 'segments')}")
    elif sheets.has_numbers(state, sheet) and stage.is_a_foe(sheet):
        vitals = stage.vitals(state, sheet)
        facts += [
            f"{vitals.left}/{vitals.most} HP" if vitals.most else vitals.harm,
            *stage.arms(state, sheet),
        ]
    level, mark = knowledge.level(state, sheet, known), secrecy.of_name(sheet, known)
    return Row(sheet.id, sheet.name, str(about), list(filter(None, facts)), level, mark, sheet.retired)


class TableRow(NamedTuple):
    """A rollable table under its id, with the mark of one that the players lack."""

    key: str
    table: Table
    secrecy: str


def table_rows(state: State, known: State, words: str = "") -> list[TableRow]:
    """Return the tables with these words, newest first."""
    return [
        TableRow(key, table, secrecy.of_table(known, key))
        for key, table in reversed(tables.every(state).items())
        if not words or has_words(words, table.name, *table.rows.values())
    ]
