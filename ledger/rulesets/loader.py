"""From TOML to a checked ruleset. A ruleset is only ever data: nothing in it is run."""

import tomllib
from collections.abc import Callable, Iterable
from functools import cache, reduce
from itertools import chain, islice
from pathlib import Path
from typing import Any, Literal, NamedTuple, get_args

import msgspec

from ledger.disk.textfile import read_text
from ledger.domain import limits, names
from ledger.domain.errors import Refusal, remedy
from ledger.rulesets.check_mistakes import likely_mistakes
from ledger.rulesets.check_ruleset import check, unused_words
from ledger.rulesets.check_types import FAULTS, pruned, too_deep
from ledger.rulesets.checking import Fault, suggestion
from ledger.rulesets.model import Ruleset
from ledger.rulesets.upcast import upcast

Game = Literal["fantasy", "apocalypse", "dungeon-world"]
GAMES: tuple[str, ...] = get_args(Game)

_Check = Callable[[Ruleset], Iterable[Fault]]

_FOLDER = Path(__file__).parent / "builtin"
_BY_ID = (
    "moves", "tags", "items", "playbooks", "settings", "gm", "rolls", "harm", "inventory", "reads", "lookups",
    "improvements", "words", "monsters", "advances", "casting", "spells", "tables", "creation",
)  # fmt: skip

NEXT_FILE = "\f"
"""Separates the house files in a campaign's `source`. TOML can't hold it."""

_PASTED = (
    ("“”‘’", 'Use straight quotes (") around text.'),
    ("\xa0", "Retype any non-breaking spaces as plain ones."),
    (("```",), "Delete the ``` lines."),
)


class _File(Ruleset, frozen=True, kw_only=True):
    """A homebrew file is a ruleset with two more keys."""

    extends: Game | None = None
    remove: tuple[str, ...] = ()


class Loaded(NamedTuple):
    """A resolved ruleset, and the homebrew text that it came from, if any."""

    rules: Ruleset
    source: str = ""


class Faulty(Refusal):
    """The refusal of a ruleset, which lists its faults."""

    def __init__(self, file: str, faults: list[Fault]) -> None:
        count = f"more than {FAULTS} faults" if len(faults) > FAULTS else names.plural(len(faults), "fault")
        self.faults = faults[:FAULTS]
        super().__init__(
            "faulty-ruleset",
            "{file} has {count}:",
            *(f"{file}: {fault}" for fault in self.faults),
            file=file,
            count=count,
        )


def load(game: str, folder: Path = Path()) -> Loaded:
    """Return the rules of a built-in game by its name, or those of a TOML file."""
    if game.lower().endswith(".toml") or Path(game).name != game:
        source = _one_file(game, folder)
        return Loaded(parse(source, game, likely_mistakes), source)
    return Loaded(builtin(names.match_id(game, GAMES, "built-in game", "Or give a ruleset file: FILE.toml")))


def load_onto(rules: Ruleset, source: str, file: str, folder: Path = Path()) -> Loaded:
    """Return a campaign's rules with a house file laid on them, refusing only mistakes that it brings."""
    had = set(likely_mistakes(rules))

    def brought(new: Ruleset) -> Iterable[Fault]:
        return (fault for fault in likely_mistakes(new) if fault not in had)

    return parse_onto(rules, source, _one_file(file, folder), file, brought)


def parse_onto(
    rules: Ruleset, source: str, text: str, file: str, further: _Check = lambda rules: ()
) -> Loaded:
    """Return a campaign's rules with some TOML laid on them, and on the files that they came from."""
    layers = (source or f'extends = "{_base(rules)}"') + NEXT_FILE + text
    return Loaded(parse(layers, file, further), layers)


def _base(rules: Ruleset) -> str:
    if rules.base not in GAMES:
        raise Refusal("no-base", "{game} builds on no built-in game.", remedy("adopt"), game=rules.name)
    return rules.base


def _one_file(file: str, folder: Path) -> str:
    text = read_text(folder / file, limits.RULESET_BYTES)
    if NEXT_FILE in text:
        _toml(text, file)  # which refuses it, so that it can't pass for several
    return text


def warnings(loaded: Loaded) -> list[str]:
    """Return a warning for each thing in a table's own rules that does nothing."""
    return list(map(str, unused_words(loaded.rules))) if loaded.source else []


@cache
def builtin(game: str) -> Ruleset:
    """Return the rules of a built-in game."""
    return msgspec.convert(_builtin_table(game), Ruleset)


def newer_builtin(rules: Ruleset) -> int | None:
    """Return the version of the built-in game under `rules`, if this program has a later one."""
    if rules.base in GAMES and builtin(rules.base).version > rules.version:
        return builtin(rules.base).version
    return None


def newest(rules: Ruleset, source: str) -> Loaded:
    """Return the latest version of the built-in game under `rules`, with the table's `source` laid on it."""
    latest = builtin(_base(rules))
    if latest.version < rules.version:
        raise Refusal(
            "too-new", "The campaign's rules are newer than this program's.", "Upgrade pbta-ledger."
        )
    return Loaded(parse(source, "the campaign's own ruleset") if source else latest, source)


def parse(source: str, file: str, further: _Check = lambda rules: ()) -> Ruleset:
    """Return the ruleset that a text gives, or refuse it for failing the usual checks or `further` ones."""
    faults: list[Fault] = []
    merged: dict[str, Any] = {}
    for text in source.split(NEXT_FILE):
        merged = _laid_on(merged, _toml(text, file), faults, file)
    rules = msgspec.convert(merged, Ruleset)
    if faults := [*faults, *islice(chain(check(rules), further(rules)), FAULTS + 1)]:
        raise Faulty(file, faults)
    return rules


def _laid_on(
    under: dict[str, Any], written: dict[str, Any], faults: list[Fault], file: str
) -> dict[str, Any]:
    """Return one file laid on those before it; or, if it is the first, on the game that it extends."""
    upcast(written)
    extends = "extends" in written
    builds_on = extends or bool(under)
    table = pruned({"name": ""} | written if builds_on else written, _File, faults)
    if not isinstance(table, dict) or (extends and "extends" not in table):
        raise Faulty(file, faults)  # with no game under it, every name would look unknown
    game = table.pop("extends", "")
    if under and game not in ("", under.get("base")):
        faults.append(Fault("extends", f"the campaign's rules don't build on {game}", "Remove extends."))
    under = under or (_builtin_table(game) if game else _read_builtin("base"))
    for key in ("base", "version") if builds_on else ("base",):
        table.pop(key, None)  # these two follow the game that is extended
    if builds_on and not table["name"]:
        del table["name"]
    removals = table.pop("remove", ())
    merged = _merged(under, table)
    for path in removals:
        _remove(merged, path, faults)
    return merged


def check_stored(rules: Ruleset, origin: str) -> None:
    """Refuse a ruleset from elsewhere, such as a stranger's campaign, if it fails the usual checks."""
    faults: list[Fault] = []
    pruned(msgspec.json.decode(msgspec.json.encode(rules)), Ruleset, faults)
    if faults := faults or list(islice(check(rules), FAULTS + 1)):
        raise Faulty(origin, faults)


def _toml(source: str, file: str) -> dict[str, Any]:
    if too_deep(source):
        raise Refusal(
            "too-deep",
            "{file} nests more than {limit} deep.",
            "Check its brackets and dots.",
            file=file,
            limit=limits.RULESET_DEPTH,
        )
    try:
        return tomllib.loads(source)
    except (ValueError, RecursionError) as error:
        pasted = (advice for marks, advice in _PASTED if any(mark in source for mark in marks))
        advice = " ".join(("Check the quotes, commas and brackets there.", *pasted))
        template = "{file} is not valid TOML: {reason}."
        raise Refusal("not-toml", template, advice, file=file, reason=str(error)) from None


def _read_builtin(name: str) -> dict[str, Any]:
    return tomllib.loads((_FOLDER / f"{name}.toml").read_text(encoding="utf-8"))


def _builtin_table(game: str) -> dict[str, Any]:
    parts = sorted(path.stem for path in _FOLDER.glob(f"{game}-*.toml"))
    return reduce(_merged, map(_read_builtin, ("base", game, *parts)))


def _merged(under: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    """Return `over` laid on `under`. A move, field, item and so on replaces the one with its id, whole."""
    merged = under | over
    for key in _BY_ID:
        merged[key] = under.get(key, {}) | over.get(key, {})
    lines = (line for side in (under, over) for line in side.get("rolls", {}).get("modifiers", ()))
    if by_id := {line["id"]: line for line in lines}:
        merged["rolls"]["modifiers"] = list(by_id.values())
    old, new = under.get("fields", {}), over.get("fields", {})
    merged["fields"] = {kind: old.get(kind, {}) | new.get(kind, {}) for kind in old | new}
    return merged


def _remove(table: dict[str, Any], path: str, faults: list[Fault]) -> None:
    *parents, name = path.split(".")
    node: Any = {}
    if len(parents) == 2 and parents[0] == "fields":
        node = table["fields"].get(parents[1], {})
    elif parents == ["rolls", "modifiers"]:
        node = {line["id"]: line for line in table["rolls"].get("modifiers", ())}
        table["rolls"]["modifiers"] = [line for key, line in node.items() if key != name]
    elif len(parents) == 1 and parents[0] in _BY_ID:
        node = table[parents[0]]
    if node.pop(name, None) is None:
        advice = suggestion(name, node) if node else 'Write it like "moves.fight" or "fields.pc.wealth".'
        faults.append(Fault("remove", f"there is no '{path}'", advice))
