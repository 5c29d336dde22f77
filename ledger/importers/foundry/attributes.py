"""The stats and attributes of a sheet configuration or an actor, as fields and their values."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ledger.domain import limits
from ledger.importers.foundry import markup
from ledger.importers.foundry.values import JsonObject, as_id, name, table, whole, words
from ledger.rulesets.types import Value

_PLACES = ("attributes", "attributesTop", "attributesLeft", "attrTop", "attrLeft")
_PENALTY = r"\(\s*([-+−]\s*\d{1,2})\s*([^()]*)\)"
_RESOURCES: dict[str, JsonObject] = {"forward": {}, "ongoing": {}, "hold": {"type": "hold"}}


class Penalty(NamedTuple):
    """What a condition adds `to` some rolls, which only its label says."""

    add: int
    to: str


class Attribute(NamedTuple):
    """A field and its value. `field` is its definition, and is empty for one that every game has."""

    id: str
    field: JsonObject
    value: Value = 0
    penalty: Penalty | None = None
    is_xp: bool = False


def stats(sheet: JsonObject, left: list[str]) -> Iterator[Attribute]:
    """Yield a sheet's stats, adding to `left` any that can't be read."""
    for key, given in table(sheet.get("stats")).items():
        stat = given if isinstance(given, dict) else {"label": given}
        if key not in ("ask", "prompt", "formula"):  # which stand for ways to roll
            label = name(stat.get("label")) or name(key)
            yield Attribute(
                as_id(key), {"type": "stat", "group": "stat", "name": label}, _number(stat, label, left)
            )


def _number(attribute: JsonObject, label: str, left: list[str]) -> int:
    given = attribute.get("value", attribute.get("default"))
    if (found := whole(given)) is None and given not in (None, "", False):
        left.append(f"{label} is not a whole number: {words(given)[:20] or 'it has parts'}")
    return found or 0


def others(sheet: JsonObject, playbook: set[str] | None, left: list[str]) -> Iterator[Attribute]:
    """Yield all of a sheet's attributes but its stats, adding to `left` any that can't be carried over.

    An actor has every playbook's attributes, and only those of their own `playbook` count.
    """
    given = {key: one for place in _PLACES for key, one in table(sheet.get(place)).items()}
    of_others = 0
    for key, one in given.items():
        attribute = one if isinstance(one, dict) else {"type": one}
        tags = attribute.get("playbook")
        owners = {as_id(words(tag)) for tag in (tags if isinstance(tags, list) else [tags]) if words(tag)}
        if owners and playbook is not None and not owners & playbook:
            of_others += 1
        else:
            yield from _attribute(key, attribute, left)
    if of_others:
        left.append(f"attributes of other playbooks: {of_others}")
    for key, one in table(sheet.get("details")).items():
        if words(table(one).get("value")):
            yield from _attribute(key, table(one) | {"type": "LongText"}, left)
    for key, field in _RESOURCES.items():
        if held := _number(table(table(sheet.get("resources")).get(key)), key, left):
            yield Attribute(key, field, held)
    if taken := whole(sheet.get("advancements")):
        yield Attribute("advancements-taken", {"name": "Advancements taken"}, taken)


def _label(labelled: JsonObject) -> str:
    return markup.read(labelled.get("userLabel") or labelled.get("label")).text


def _attribute(key: str, attribute: JsonObject, left: list[str]) -> Iterator[Attribute]:
    kind, own = words(attribute.get("type")), as_id(key)
    label = name(_label(attribute)) or name(key)
    text = {"type": "text", "name": label, "group": "details"}
    if kind in ("Number", "Resource", "Track"):
        value = _number(attribute, label, left)
        is_signed = value < 0 or kind == "Track"
        yield Attribute(own, {"name": label, "group": "purse", **({"min": -99} if is_signed else {})}, value)
        if attribute.get("max"):
            left.append(f"the limit of {label}: {words(attribute['max'])[:20]}")
    elif kind in ("Clock", "Xp"):
        value = _number(attribute, label, left)
        boxes = max(whole(attribute.get("max")) or 1, value, 1)
        shape = {"type": "boxes", "boxes": boxes} if boxes <= limits.BOXES else {"max": boxes}
        group = "harm" if own == "harm" else "purse"
        yield Attribute(own, {**shape, "name": label, "group": group}, value, is_xp=kind == "Xp")
    elif kind == "Checkbox":
        is_ticked = attribute.get("value", attribute.get("default")) is True
        yield Attribute(own, {"type": "boxes", "name": label, "group": "status"}, int(is_ticked))
    elif kind == "ListMany" and (attribute.get("condition") is True or own == "conditions"):
        yield from filter(None, map(_condition, _options(attribute).values()))
    elif kind == "ListMany":
        yield Attribute(own, text, "; ".join(filter(None, map(_ticked, _options(attribute).values()))))
    elif kind == "ListOne":
        yield Attribute(own, text, _label(_options(attribute).get(words(attribute.get("value")), {})))
    elif kind in ("Text", "LongText", "Roll"):
        read = markup.read(attribute.get("value", attribute.get("default")))
        yield Attribute(own, text, read.text)
        if read.has_secrets:
            left.append(f"the secret part of {label}")
    else:
        left.append(f"{label}, whose type is {name(kind) or 'not given'}")


def _options(attribute: JsonObject) -> dict[str, JsonObject]:
    options = table(attribute.get("options")).items()
    return {key: one if isinstance(one, dict) else {"label": one} for key, one in options}


def _ticked(option: JsonObject) -> str:
    """Return an option's label if it is ticked, with a count if several of its boxes are."""
    boxes = [table(box).get("value") for box in table(option.get("values")).values()]
    count = sum(value is True for value in boxes) or int(option.get("value") is True)
    return "" if not count else _label(option) + (f" ×{count}" if count > 1 else "")


def _condition(option: JsonObject) -> Attribute | None:
    label = _label(option)
    found = re.search(_PENALTY, label)
    if not (called := name(label.replace(found[0], "") if found else label)):
        return None
    penalty = Penalty(whole("".join(found[1].split())) or 0, found[2].strip()) if found else None
    field = {"type": "boxes", "name": called, "group": "condition"}
    return Attribute(as_id(called), field, int(bool(_ticked(option))), penalty)
