"""Reading the text files that people save: any BOM, any line ending."""

import codecs
from pathlib import Path

from ledger.disk import files, windows
from ledger.domain import limits
from ledger.domain.errors import LedgerError, Refusal

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def unreadable(path: Path, error: Exception) -> LedgerError:
    if isinstance(error, PermissionError) and windows.is_held(path):
        return files.held(path)
    reason = error.strerror if isinstance(error, OSError) else error
    template = "Can't read {path}: {reason}."
    return Refusal("unreadable", template, "Check the name and the folder.", path=path, reason=reason)


def read_text(path: Path, limit: int) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except (OSError, ValueError) as error:
        raise unreadable(path, error) from None
    if len(data) > limit:
        raise limits.too_large(f"{path} is too large", limit, "bytes", "Split it or shorten it.")
    return decode(data, str(path))


def wide_encoding(start: bytes) -> str | None:
    """The kind of UTF-16 or UTF-32 that a text's first bytes show, if any."""
    if marked := next((codec for bom, codec in _BOMS if start.startswith(bom)), None):
        return marked
    if b"\0" in start[:2]:
        return "utf-16-be" if start[0] == 0 else "utf-16-le"
    return None


def decode(data: bytes, name: str) -> str:
    """UTF-8 or UTF-16 text with plain newlines. Old code pages can't be told apart, so are refused."""
    try:
        text = data.decode(wide_encoding(data) or "utf-8-sig")
    except UnicodeDecodeError as error:
        line = data[: error.start].count(b"\n") + 1
        raise Refusal(
            "not-text",
            "{file}, line {line}: this is not UTF-8 text.",
            "Save the file as UTF-8.",
            file=name,
            line=line,
        ) from None
    return text.replace("\r\n", "\n").replace("\r", "\n")
