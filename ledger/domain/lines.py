"""The lines of a sheet: which event names each, and so where a reader can learn that name."""

from collections.abc import Iterator

from msgspec import Struct

from ledger.domain import events as e
from ledger.domain import ids, names
from ledger.rulesets.field import Field
from ledger.rulesets.model import Trait


class Label(Struct, frozen=True, omit_defaults=True, gc=False):
    """What a line is called: by its own name, its subject's, both, or else by the entry that wrote it."""

    name: str = ""
    subject: str = ""
    entry: int = 0
    kind: str = ""


def label_of(feature: e.FeatureWritten) -> Label:
    return Label(feature.name, feature.subject, feature.entry, feature.kind)


def item_line(key: str) -> str:
    return ids.keyed_line("item", key)


def particulars_line(key: str) -> str:
    """Return the key for what an item is like, apart from its name. No sheet lists it."""
    return ids.keyed_line("particulars", key)


def injury_line(key: str) -> str:
    return ids.keyed_line("injury", key)


def question_line(question: str) -> str:
    return ids.named_line("question", question)


def introduced(event: e.Event) -> Iterator[tuple[str, Label]]:
    """The lines that this event writes on the sheet of its character."""
    match event:
        case e.ItemGained():
            yield item_line(event.id), Label(event.item.name)
        case e.FeatureWritten():
            yield event.id, label_of(event)
        case e.InjuryNoted():
            yield injury_line(event.id), Label(event.text)
        case e.TraitAdded():
            yield ids.line_behind(event.id), Label(event.trait.name)
            for quality in event.trait.qualities:
                yield ids.line_behind(names.fold(quality)), Label(quality)
            for question in event.trait.questions:
                yield question_line(question), Label(question)


def trait_fields(key: str, trait: Trait) -> dict[str, Field]:
    """The boxes that a trait puts on a sheet: its own, and one for each quality."""
    return {key: trait.field, **trait.quality_fields}
