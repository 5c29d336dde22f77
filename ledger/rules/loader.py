"""From TOML to a checked ruleset. A ruleset is only ever data: nothing in it is run."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from ledger import limits, names
from ledger.errors import Refusal
from ledger.rules.checks import check
from ledger.rules.model import Ruleset
from ledger.rules.shape import Fault, pruned, suggestion, too_deep
from ledger.textfile import read_text

GAMES = ("fantasy", "apocalypse")

_FOLDER = Path(__file__).parent / "builtin"
_BY_ID = ("moves", "tags", "items", "playbooks", "settings", "gm", "rolls", "harm", "inventory")


class Loaded(NamedTuple):
    """A resolved ruleset, and the homebrew text that it came from, if any."""

    rules: Ruleset
    source: str = ""


class Faulty(Refusal):
    def __init__(self, file: str, faults: list[Fault]) -> None:
        super().__init__(
            f"{file} has {len(faults)} fault{'s' * (len(faults) > 1)}:",
            *(f"{file}: {fault.key}: {fault.problem}. {fault.remedy}" for fault in faults),
        )
        self.faults = faults


def load(game: str, folder: Path = Path()) -> Loaded:
    """A built-in game by name, or a TOML file."""
    if game.lower().endswith(".toml") or Path(game).name != game:
        source = read_text(folder / game, limits.RULESET_BYTES)
        return Loaded(parse(source, game), source)
    return Loaded(builtin(names.match_id(game, GAMES, "built-in game", "Or give a ruleset file: FILE.toml")))


@cache
def builtin(game: str) -> Ruleset:
    return msgspec.convert(_builtin_table(game), Ruleset)


def newer_builtin(rules: Ruleset) -> int | None:
    """The version of the built-in game under `rules`, if this program has a later one."""
    if rules.base in GAMES and builtin(rules.base).version > rules.version:
        return builtin(rules.base).version
    return None


def parse(source: str, file: str) -> Ruleset:
    table = _toml(source, file)
    faults: list[Fault] = []
    game, removals = table.pop("extends", None), table.pop("remove", [])
    if game is not None and game not in GAMES:
        raise Faulty(
            file, [Fault("extends", f"there is no built-in game '{game}'", suggestion(str(game), GAMES))]
        )
    for key in ("base", "version") if game else ("base",):
        table.pop(key, None)  # these two follow the game that is extended
    under = _builtin_table(game) if game else _read_builtin("base")
    if game:
        table.setdefault("name", under["name"])
    merged = _merged(under, pruned(table, Ruleset, faults))
    removals = pruned(removals, tuple[str, ...], faults, "remove")
    for path in removals if isinstance(removals, list) else ():
        _remove(merged, path, faults)
    rules = msgspec.convert(merged, Ruleset)
    if faults := [*faults, *check(rules)]:
        raise Faulty(file, faults)
    return rules


def _toml(source: str, file: str) -> dict[str, Any]:
    if too_deep(source):
        raise Refusal(f"{file} nests more than {limits.RULESET_DEPTH} deep.", "Check its brackets and dots.")
    try:
        return tomllib.loads(source)
    except (ValueError, RecursionError) as error:
        curly = any(quote in source for quote in "“”‘’")
        remedy = (
            'Use straight quotes (") around text.'
            if curly
            else "Check the quotes, commas and brackets there."
        )
        raise Refusal(f"{file} is not valid TOML: {error}.", remedy) from None


def _read_builtin(name: str) -> dict[str, Any]:
    return tomllib.loads((_FOLDER / f"{name}.toml").read_text(encoding="utf-8"))


def _builtin_table(game: str) -> dict[str, Any]:
    table = _merged(_read_builtin("base"), _read_builtin(game))
    return _merged(table, _read_builtin(f"{game}-goods"))


def _merged(under: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    """`over` laid on `under`. A move, field, item and so on replaces the one with its id, whole."""
    merged = under | over
    for key in _BY_ID:
        merged[key] = under.get(key, {}) | over.get(key, {})
    old, new = under.get("fields", {}), over.get("fields", {})
    merged["fields"] = {kind: old.get(kind, {}) | new.get(kind, {}) for kind in old | new}
    return merged


def _remove(table: dict[str, Any], path: str, faults: list[Fault]) -> None:
    *parents, name = path.split(".")
    node: Any = {}
    if len(parents) == 2 and parents[0] == "fields":
        node = table["fields"].get(parents[1], {})
    elif len(parents) == 1 and parents[0] in _BY_ID:
        node = table[parents[0]]
    if node.pop(name, None) is None:
        remedy = suggestion(name, node) if node else 'Write it like "moves.fight" or "fields.pc.wealth".'
        faults.append(Fault("remove", f"there is no '{path}'", remedy))
