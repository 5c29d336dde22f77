"""Valid rulesets, changed at random."""

from copy import deepcopy
from functools import cache
from types import UnionType
from typing import Literal, Union, get_args, get_origin

import msgspec
from msgspec import Struct, structs

from ledger.rulesets import loader
from ledger.rulesets.check_ruleset import check
from ledger.rulesets.model import Ruleset
from tests.rulesets.files import LIGHTHOUSE

_NUMBERS = (-1_000_000, -7, -1, 0, 1, 1, 2, 2, 3, 5, 24, 101, 1_000_000)
_WORDS = (
    *("", "a", "1", "é", "a b", "3:00", "1d6", "1d4-9", "2d6", "none", "options", "before", "always", "hit"),
    *("6-", "7-9", "10+", "12+", "pc", "npc", "harm", "hp", "armor", "size", "count", "leader", "weapon"),
    *("stabilized", "harm-die", "pack-slots", "trait", "quality", "bonus", "bond", "key", "move", "form"),
    *("level + 7", "hp - 1", "target.harm", "{armor}d6", "4dF", "out()", "total() > 9", "3-", "4+", "0 - 3"),
    *("stable", "healed", "containers", "hx.target", "hx.self", "form.wolf", "highlight.cool"),
)
_BARE_BOOK = {"items": [], "moves": [], "offers": [], "swaps": {}}
_fields = cache(structs.fields)


@cache
def _games():
    rulesets = (*map(loader.builtin, loader.GAMES), loader.load(str(LIGHTHOUSE)).rules)
    return [msgspec.json.encode(rules) for rules in rulesets]


def small_game(random):
    """One of the games as a table, with only a few of its moves and items, so that it plays quickly."""
    table = msgspec.json.decode(random.choice(_games()))
    moves = {*random.sample(sorted(table["moves"]), 3), table["harm"].get("overflow")}
    table["moves"] = {name: move for name, move in table["moves"].items() if name in moves}
    items = table.get("items", {})
    table["items"] = {name: items[name] for name in random.sample(sorted(items), min(len(items), 2))}
    table["settings"] = {n: s for n, s in table["settings"].items() if not s["sets"][0].startswith("moves.")}
    table["playbooks"] = {n: b | deepcopy(_BARE_BOOK) for n, b in table.get("playbooks", {}).items()}
    del table["gm"]
    return table


def _places(node, kind, path=()):
    """Every key that the model allows anywhere in the table, whether it is there or not."""
    origin, args = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        yield from _places(node, args[0], path)
    elif origin in (dict, tuple):
        inner = args[origin is dict]
        for key, part in node.items() if origin is dict else enumerate(node):
            yield node, key, inner, (*path, key)
            yield from _places(part, inner, (*path, key))
    elif origin is None and issubclass(kind, Struct):
        for field in _fields(kind):
            yield node, field.name, field.type, (*path, field.name)
            if node.get(field.name) is not None:
                yield from _places(node[field.name], field.type, (*path, field.name))


def _value(random, kind, words):
    origin, args = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        return _value(random, random.choice([arg for arg in args if arg is not type(None)]), words)
    if origin is Literal:
        return random.choice(args)
    if origin is tuple:
        return [_value(random, args[0], words) for _ in range(random.choice((0, 1, 1, 2)))]
    if origin is dict:
        return {random.choice(words): _value(random, args[1], words) for _ in range(random.randrange(3))}
    if issubclass(kind, Struct):
        chosen = (f for f in _fields(kind) if f.required or random.random() < 2 / len(_fields(kind)))
        return {field.name: _value(random, field.type, words) for field in chosen}
    return random.choice({bool: (True, False), int: _NUMBERS, str: words}[kind])


def changes(random, table, count):
    """Places in the table, each with a new value of the right type."""
    places = list(_places(table, Ruleset))
    words = [*_WORDS, *table["fields"]["pc"], *table["fields"]["pc"], *table["moves"]]
    paths = [".".join(map(str, path)) for _, _, kind, path in places if kind not in (str, tuple[str, ...])]
    parts = ("moves", "moves", "moves", "fields", "fields", "")
    by_part = {part: [p for p in places if part == p[3][0] or not part] for part in set(parts)}
    for _ in range(count):
        if random.random() < 0.05:
            yield table["settings"], "own", {"text": "Own", "sets": [random.choice(paths)]}
        else:
            node, key, kind, _ = random.choice(by_part[random.choice(parts)])
            yield node, key, _value(random, kind, words)


def sound_mutant(random, count=60):
    """A small game after every one of `count` random changes that the checks let through."""
    table = small_game(random)
    for node, key, value in changes(random, table, count):
        before = deepcopy(node[key]) if isinstance(node, list) or key in node else None
        node[key] = value
        try:
            sound = next(check(msgspec.convert(table, Ruleset)), None) is None
        except msgspec.ValidationError:
            sound = False
        if not sound and before is None:
            del node[key]
        elif not sound:
            node[key] = before
    return table
