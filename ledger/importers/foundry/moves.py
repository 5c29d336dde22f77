"""One of an actor's moves, as a ruleset has it."""

import re
from collections.abc import Collection, Mapping

from ledger.dice.bands import BEST
from ledger.dice.notation import parse_expression
from ledger.domain import limits, names
from ledger.domain.errors import Refusal
from ledger.importers.foundry import markup
from ledger.importers.foundry.attributes import Attribute
from ledger.importers.foundry.values import JsonObject, as_id, name, table, whole, words
from ledger.rulesets.move import MAIN_LIST

_HOW_MANY = r"(?i)\b(?:choose|pick|ask|select)s?\s+(up to\s+)?(one|two|three|four|five|[1-5])\b"
_REFERENCE = r"@(?:system\.|data\.)?(?:stats|attributes|attrTop|attrLeft)\.(\w+)\.value"
_NUMBER = "What is added to the roll?"


def data_of(document: JsonObject) -> JsonObject:
    """Return a document's `system` table, which older files call `data`."""
    return table(document.get("system") or document.get("data"))


def move(
    item: JsonObject, bands: Mapping[str, str], stats: list[str], numbers: Collection[str], left: list[str]
) -> JsonObject:
    """Return a move's table for a ruleset, adding to `left` what can't be carried over.

    `numbers` are the fields that a roll can add, and `stats` those of them that are stats.
    """
    data, title = data_of(item), name(item.get("name"))
    description = markup.read(data.get("description"))
    made: JsonObject = {
        "name": title,
        "when": description.text,
        "group": as_id(words(data.get("moveType")) or "other"),
    }
    made |= _roll(data, title, stats, numbers, left)
    if description.has_secrets:
        left.append(f"the secret part of {title}")
    if whole(data.get("uses")):
        left.append(f"the uses of {title}: {name(data['uses'])}")
    choices = markup.read(data.get("choices"))
    if choices.items:
        made["options"] = _options(choices.items)
    if choices.prose:
        made["when"] = f"{made['when']}\n{choices.prose}".strip()
    if made.get("roll") is False:
        return made | (
            {"results": {"always": {"pick": len(choices.items), "least": 0}}} if choices.items else {}
        )
    if bonus := whole(data.get("rollMod")):
        made["modifiers"] = [{"id": "own", "text": "the move's own", "add": bonus, "only_if": "1"}]
    for key, result in table(data.get("moveResults")).items():
        told = markup.read(table(result).get("value"))
        if told.text and key not in bands:
            left.append(f"{title}'s text for {name(key)}, which is no band here")
        elif told.text:
            made.setdefault("results", {})[bands[key]] = _result(made, as_id(key), told, choices)
    for key, band in bands.items() if "results" in made else ():  # a ruleset leaves no band without a word
        if key != "critical" or band != BEST:
            label = name(table(table(data.get("moveResults")).get(key)).get("label"))
            made["results"].setdefault(band, {"text": label or name(key).capitalize()})
    return made


def _roll(
    data: JsonObject, title: str, stats: list[str], numbers: Collection[str], left: list[str]
) -> JsonObject:
    kind = words(data.get("rollType"))
    if not kind:
        return {"roll": False}
    if kind.lower() == "ask" and stats:
        return {"stats": stats}
    if as_id(kind) in numbers:
        return {"stat": as_id(kind)}
    if kind.lower() == "formula" and (found := _formula(words(data.get("rollFormula")), numbers)) is not None:
        return found
    if kind.lower() != "prompt":
        rolled = name(data.get("rollFormula")) if kind.lower() == "formula" else name(kind)
        left.append(f"{title} rolls {rolled}, so it asks for the number to add")
    return {"number": _NUMBER}


def _formula(text: str, numbers: Collection[str]) -> JsonObject | None:
    """Return the `dice` and `stat` of a formula that only adds the sheet's numbers to dice, or None."""
    if len(text) > limits.FORMULA:
        return None
    added = [(sign, as_id(key)) for sign, key in re.findall(rf"([-+])\s*{_REFERENCE}", text)]
    try:
        dice = str(parse_expression(re.sub(rf"[-+]\s*{_REFERENCE}", "", text))) if text else ""
    except Refusal:
        return None
    if not all(key in numbers for _, key in added):
        return None
    stat = " ".join(f"{sign} {key}" for sign, key in added)
    return {"dice": dice, "stat": f"0 {stat}" if stat.startswith("-") else stat.removeprefix("+ ")}


def _options(texts: list[str]) -> list[JsonObject]:
    """Return options, each called by its first telling word that no other has taken."""
    options: dict[str, str] = {"none": ""}
    for place, text in enumerate(texts, 1):
        telling = (
            word
            for word in as_id(text).split("-")
            if len(word) > 3 and word not in ("your", "they", "what", "their")
        )
        key = next((word for word in telling if word not in options and word[0].isalpha()), f"option-{place}")
        options[key] = text
    return [{"id": key, "text": text} for key, text in options.items() if text]


def _result(made: JsonObject, key: str, told: markup.PlainText, choices: markup.PlainText) -> JsonObject:
    """Return a band's result. Its list becomes a choice only if the text says, once, how many to choose."""
    counts = re.findall(_HOW_MANY, told.prose)
    offered = told.items or choices.items
    if len(counts) != 1 or not offered:
        return {"text": told.text}
    is_a_limit, count = counts[0]
    most = min(names.NUMBER_WORDS.get(count.lower()) or int(count), len(offered))
    if told.items:
        made.setdefault("lists", {})[key] = _options(told.items)
    chooser = re.search(r"(?i)\b(?:(the GM|the MC)|they)\s+(?:chooses?|picks?)\b", told.prose)
    return {
        "text": told.prose,
        "pick": most,
        "list": key if told.items else MAIN_LIST,
        **({"least": 0} if is_a_limit else {}),
        **({"by": "GM" if chooser[1] else "target"} if chooser else {}),
    }


def conditions_by_word(conditions: Collection[Attribute]) -> dict[str, dict[int, JsonObject]]:
    """Return each condition's modifier, by each word for what it applies to and then by its place."""
    found: dict[str, dict[int, JsonObject]] = {}
    for place, (key, field, _, penalty, _) in enumerate(conditions):
        if penalty:
            line = {"id": key, "text": field["name"], "add": penalty.add, "only_if": key}
            for word in as_id(penalty.to).split("-"):
                found.setdefault(word, {})[place] = line
    return found


def penalties(title: str, by_word: Mapping[str, dict[int, JsonObject]]) -> list[JsonObject]:
    """Return the modifiers of the conditions that name this move, as `-2 to engage` does Directly Engage."""
    own = set(as_id(title).split("-")) - names.SMALL_WORDS - {"your"}
    lines = {place: line for word in own for place, line in by_word.get(word, {}).items()}
    return [lines[place] for place in sorted(lines)]
