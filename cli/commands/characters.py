"""Adding characters, and writing on their sheets."""

from typing import Annotated

from cli.params import Who, argument, as_parts, option, records
from cli.recording import record
from cli.table import Answer, Table
from ledger import requests


@records(requests.Add)
def add(
    table: Table,
    kind: Annotated[
        str, argument("KIND", "pc, npc or clock; in Apocalypse World also gang or vehicle.", "kind")
    ],
    name: Annotated[str, argument("NAME", "What they are called.")],
    values: Annotated[
        list[str] | None, option("--set", "FIELD=VALUE", "A starting value; see `rules fields`.")
    ] = None,
    playbook: Annotated[
        str, option("--playbook", "NAME", "Start from a playbook; see `rules playbooks`.", "playbook")
    ] = "",
) -> Answer:
    """Add a character, a group or a countdown clock.

    Example: pbta add npc Troll --set hp=5 --set size=large --set harm-die=best
    """
    return record(table, requests.Add(kind, name, playbook=playbook, **as_parts({"values": values})))


@records(requests.Rename)
def rename(table: Table, who: Who, name: Annotated[str, argument("NEW", "The new name.")]) -> Answer:
    """Give a character a new name. Their history follows them.

    Example: pbta rename Ogre "Old Grint"
    """
    return record(table, requests.Rename(who, name))


@records(requests.Retire)
def retire(table: Table, who: Who) -> Answer:
    """Take a character out of play. Their sheet can still be read.

    Example: pbta retire Ogre
    """
    return record(table, requests.Retire(who))


@records(requests.Trait)
def trait(
    table: Table,
    who: Who,
    name: Annotated[str, argument("TRAIT", "A new trait, or one to add to.")],
    boxes: Annotated[int, argument("[BOXES]", "How many boxes; 2 for a new trait if left out.")] = 0,
    qualities: Annotated[
        list[str] | None, option("--quality", "WORD", "A quality, with a box of its own.")
    ] = None,
    questions: Annotated[
        list[str] | None, option("--question", "TEXT", "A question that it lets them ask.")
    ] = None,
) -> Answer:
    """Give a character a trait, with its qualities and questions.

    Example: pbta trait Bryn Keen 2 --quality sharp-eyed --question "What is out of place?"
    """
    return record(table, requests.Trait(who, name, boxes, qualities or (), questions or ()))


@records(requests.Learn)
def learn(
    table: Table,
    who: Who,
    move: Annotated[str, argument("MOVE", "A move that has to be learned, such as a magic.", "move")],
    form: Annotated[str, option("--form", "NAME", "A form mastered, for a move that takes forms.")] = "",
) -> Answer:
    """Learn a magic, or master a form.

    Example: pbta learn Ila metamorphosis --form heron
    """
    return record(table, requests.Learn(who, move, form))


@records(requests.Bond)
def bond(
    table: Table,
    who: Who,
    subject: Annotated[str, argument("SUBJECT", "A character, place or thing.", "who")],
    text: Annotated[str, argument("TEXT", "What the bond says.")],
) -> Answer:
    """Write a starting bond. Later ones come at the end of a session.

    Example: pbta bond Ila Bryn "I owe her my life"
    """
    return record(table, requests.Bond(who, subject, text))


@records(requests.Key)
def key(
    table: Table,
    who: Who,
    name: Annotated[str, argument("KEY", "A playbook's key, or a new one.")],
    text: Annotated[str, argument("[TEXT]", "What a new key rewards.")] = "",
) -> Answer:
    """Take a key. Its XP is marked with `mark WHO xp --for KEY`.

    Example: pbta key Ila Meddler
    """
    return record(table, requests.Key(who, name, text))


@records(requests.Remove)
def remove(
    table: Table, who: Who, name: Annotated[str, argument("NAME", "What it is called on the sheet.")]
) -> Answer:
    """End a ward, curse or spirit; drop a bond, key or trait.

    Example: pbta remove Bryn Fierce
    """
    return record(table, requests.Remove(who, name))
