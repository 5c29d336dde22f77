"""The lines of a sheet: what each is called, and the id under which the sheet keeps that."""

from msgspec import Struct

from ledger.domain import ids
from ledger.rulesets.field import Field
from ledger.rulesets.model import Trait


class Label(Struct, frozen=True, omit_defaults=True, gc=False):
    """What a line is called: by its own name, its subject's, both, or else by the entry that wrote it."""

    name: str = ""
    subject: str = ""
    entry: int = 0
    kind: str = ""


def item_line(key: str) -> str:
    """Return the id of an item's line."""
    return ids.keyed_line("item", key)


def particulars_line(key: str) -> str:
    """Return the key for what an item is like, apart from its name. No sheet lists it."""
    return ids.keyed_line("particulars", key)


def injury_line(key: str) -> str:
    """Return the id of an injury's line."""
    return ids.keyed_line("injury", key)


def question_line(question: str) -> str:
    """Return the id of the line for one of a trait's questions."""
    return ids.named_line("question", question)


def trait_fields(key: str, trait: Trait) -> dict[str, Field]:
    """Return the boxes that a trait puts on a sheet: its own, and one for each quality."""
    return {key: trait.field, **trait.quality_fields}
