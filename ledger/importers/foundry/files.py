"""Reading the files of an import, and telling their kinds apart by what is in them."""

import json
import re
import tomllib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, Literal, NamedTuple

from ledger.disk import textfile
from ledger.domain import limits
from ledger.domain.errors import Refusal, Remedy, remedy
from ledger.importers.foundry.values import JsonObject, name, table, words
from ledger.rulesets import check_types

_TAKEN = "It takes Foundry's sheet configuration, actors and chat log; or a campaign exported as JSON Lines."
_AS_JSON = "Export the messages as JSON, as the manual's page on Foundry says."
_BY_START: dict[bytes, tuple[str, Remedy | str]] = {
    b"SQLite format 3": ("a campaign, or another database", remedy("see-command", command="merge")),
    b"PK\x03\x04": ("a zip archive", "Unpack it, and name the files inside."),
    b"\x1f\x8b": ("a compressed file", "Unpack it first."),
    b"%PDF": ("a PDF", _TAKEN),
    b"\x89PNG": ("a picture", _TAKEN),
    b"\xff\xd8\xff": ("a picture", _TAKEN),
    b"RIFF": ("a picture or a sound", _TAKEN),
}
_BY_PATTERN: dict[str, tuple[str, Remedy | str]] = {
    r"(?i)\A\s*<(!doctype|html|\?xml)": ("a web page", _TAKEN),
    r"(?m)\A\[\d+[/.]\d+[/.]\d+, \d+:\d+": (
        "Foundry's chat log as plain text, which lacks the dice's faces",
        _AS_JSON,
    ),
    r"Hooks\.|\bsheetConfig\b|(?m:^(export|import|const) )": (
        "JavaScript, which is never run",
        "Export the actors: they are enough.",
    ),
    r"(?m)^(new|add pc|session start)\b": ("a script of play", remedy("see-command", command="run")),
}
_IN_PARTS = "Import fewer files at once, split a chat log in two, or trim an actor."
_LEVELDB_END = bytes.fromhex("57fb808b247547db")
_DOCUMENTS = {
    "pages": "a journal",
    "walls": "a scene",
    "results": "a table",
    "scope": "a macro",
    "esmodules": "a manifest",
}


class Source(NamedTuple):
    """One file that has been read: a sheet configuration, some actors, or a chat log."""

    kind: Literal["sheet", "actors", "chat"]
    file: str
    records: list[JsonObject]


def _another_kind(path: Path, what: str, advice: Remedy | str = _TAKEN) -> Refusal:
    return Refusal(
        "other-kind", "{file} is {what}, and can't be imported.", advice, file=str(path), what=what
    )


def _start(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(4096)
    except (OSError, ValueError) as error:
        raise textfile.unreadable(path, error) from None


def is_an_export(path: Path) -> bool:
    """Return whether a file is this program's own JSON Lines, even damaged. Only its start is read."""
    start = _start(path).replace(b"\0", b"")
    is_foundrys = re.search(rb'"(_id|speaker|system|items)"\s*:', start)
    is_begun_so = re.match(rb'[^\w"]*"(hash|entry)"\s*:', start)
    return bool(is_begun_so) or (
        path.suffix == ".jsonl" and not is_foundrys and not start.startswith(tuple(_BY_START))
    )


def check_size(data: object, where: str) -> None:
    """Refuse one actor, message or roll that is nested too deeply, or has too many values."""
    level, count = [data], 0
    for _ in range(limits.FOUNDRY_DEPTH):
        holders = [
            one.values() if isinstance(one, dict) else one for one in level if isinstance(one, dict | list)
        ]
        count += sum(map(len, holders))
        if count > limits.FOUNDRY_VALUES:
            problem = f"{where} has an actor, message or roll that is too large"
            raise limits.too_large(problem, limits.FOUNDRY_VALUES, "values", "Trim it, or leave it out.")
        level = [inner for holder in holders for inner in holder]
        if not level:
            return
    raise too_deep(where)


def too_deep(where: str) -> Refusal:
    """Return the refusal for something that is nested too deeply."""
    return limits.too_large(
        f"{where} is nested too deeply", limits.FOUNDRY_DEPTH, "levels", "Export it again."
    )


def read(paths: Iterable[Path]) -> list[Source]:
    """Return what each file holds, or refuse one that is not Foundry's. They share one import's limits."""
    allowance = limits.Allowance(limits.FOUNDRY_PARTS, _IN_PARTS)
    return [_read(path, allowance) for path in paths]


def _read(path: Path, allowance: limits.Allowance) -> Source:
    start = _start(path)
    for mark, (what, advice) in _BY_START.items():
        if start.startswith(mark):
            raise _another_kind(path, what, advice)
    if path.suffix == ".ldb" or start.endswith(_LEVELDB_END) or (b"!messages!" in start and b"\0" in start):
        raise _another_kind(path, "part of Foundry's own database", _AS_JSON)
    text = textfile.read_text(path, limits.IMPORT_BYTES)
    if not text or text.isspace():
        raise _another_kind(path, "empty")
    allowance.take(text, str(path))
    try:
        if re.match(r"\s*(\{|\[\s*[{\]])", text):
            return _from_json(path, text)
        return _from_toml(path, text)
    except RecursionError:
        raise too_deep(str(path)) from None


def _some_other_text(path: Path, text: str, otherwise: str) -> Refusal:
    known = (kind for pattern, kind in _BY_PATTERN.items() if re.search(pattern, text[:20_000]))
    return _another_kind(path, *next(known, (otherwise, _TAKEN)))


def _from_toml(path: Path, text: str) -> Source:
    if len(text) > limits.FOUNDRY_SHEET:
        longest = f"the {limits.FOUNDRY_SHEET:,} characters of a sheet configuration"
        raise _some_other_text(path, text, f"text that is not JSON, and is longer than {longest}")
    try:
        if check_types.too_deep(text):
            raise ValueError(f"it nests more than {limits.RULESET_DEPTH} deep")
        found = tomllib.loads(text)
    except ValueError as error:
        if re.search(r"(?m)^[ \t]*(\[\s*(character|rollResults)\b|rollFormula\s*=)", text):
            template = "{file} is a sheet configuration with a fault: {fault}."
            raise Refusal(
                "not-toml", template, "Copy it from Foundry again.", file=str(path), fault=error
            ) from None
        raise _some_other_text(path, text, "text of no known kind") from None
    check_size(found, str(path))
    if isinstance(found.get("character"), dict):
        return Source("sheet", str(path), [found])
    if found.keys() & {"extends", "moves", "fields"}:
        raise _another_kind(path, "a ruleset of this program's", remedy("adopt"))
    raise _another_kind(path, "TOML, but no sheet configuration")


def _documents(path: Path, text: str) -> Iterator[Any]:
    """Yield each JSON document in a text: one, or several in a row, as in a database of one to a line."""
    decoder, gap, at = json.JSONDecoder(), re.compile(r"\s*"), 0
    while (at := gap.match(text, at).end()) < len(text):  # type: ignore[union-attr]
        try:
            found, at = decoder.raw_decode(text, at)
        except ValueError as error:
            line = error.lineno if isinstance(error, json.JSONDecodeError) else text.count("\n", 0, at) + 1
            template = "{file}, line {line}: this JSON is broken or cut short."
            advice = "Nothing was imported. Export or copy it again, with Foundry closed."
            raise Refusal("not-json", template, advice, file=str(path), line=line) from None
        yield from found if isinstance(found, list) else [found]


def _kind_of(record: JsonObject) -> str:
    if "timestamp" in record and record.keys() & {"speaker", "content", "roll", "rolls"}:
        return "chat"
    system = table(record.get("system") or record.get("data"))
    if (
        "name" in record
        and system.keys() & {"stats", "attributes", "attrTop", "attrLeft"}
        and "items" in record
    ):
        exported = table(table(record.get("flags")).get("exportSource"))
        made_by = name(table(record.get("_stats")).get("systemId") or exported.get("system"))
        is_like_pbta = "stats" in system or system.keys() & {"attrTop", "attrLeft"}
        return (
            "actors"
            if made_by == "pbta" or (is_like_pbta and not made_by)
            else f"an actor of {made_by or 'another system'}, not of pbta"
        )
    what = next((what for key, what in _DOCUMENTS.items() if key in record), "")
    what = what or (
        f"an {'actor of another system' if 'items' in record else 'item'}"
        if system and "name" in record
        else ""
    )
    return f"{what} from Foundry" if what else "JSON of no known kind"


def _from_json(path: Path, text: str) -> Source:
    """Return a file's records. Of those with one `_id` the last stands, and may say that it was deleted."""
    latest: dict[object, JsonObject] = {}
    for place, found in enumerate(_documents(path, text)):
        if place >= 2 * limits.FOUNDRY_CHAT:  # a database keeps the old versions of its records too
            raise limits.too_large(f"{path} has too many records", 2 * limits.FOUNDRY_CHAT, "", _IN_PARTS)
        check_size(found, str(path))
        record = found if isinstance(found, dict) else {}
        latest[words(record.get("_id")) or place] = record
    records = [one for one in latest.values() if not (one.get("$$deleted") or "$$indexCreated" in one)]
    kinds = list(dict.fromkeys(map(_kind_of, records)))
    if kinds == ["actors"]:
        return Source("actors", str(path), records)
    if kinds in (["chat"], []):
        return Source("chat", str(path), records)
    others = [kind for kind in kinds if kind not in ("actors", "chat")] or ["actors and messages together"]
    raise _another_kind(path, f"{'partly ' if kinds[1:] else ''}{others[0]}")
