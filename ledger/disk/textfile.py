"""Reading the text files that people save: UTF-8, or UTF-16 with its BOM, with any line endings."""

from pathlib import Path

import webencodings  # type: ignore[import-untyped]

from ledger.disk import files, windows
from ledger.domain import limits
from ledger.domain.errors import LedgerError, Refusal


def unreadable(path: Path, error: Exception) -> LedgerError:
    """Return the error that says why a file could not be read."""
    if isinstance(error, PermissionError) and windows.is_held(path):
        return files.held(path)
    reason = error.strerror if isinstance(error, OSError) else error
    template = "Can't read {path}: {reason}."
    return Refusal("unreadable", template, "Check the name and the folder.", path=path, reason=reason)


def read_text(path: Path, limit: int) -> str:
    """Return a file's text with plain newlines. Refuse one over `limit` bytes, or in another encoding."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except (OSError, ValueError) as error:
        raise unreadable(path, error) from None
    if len(data) > limit:
        raise limits.too_large(f"{path} is too large", limit, "bytes", "Split it or shorten it.")
    try:
        text: str = webencodings.decode(data, "utf-8", errors="strict")[0]
    except UnicodeDecodeError as error:
        raise _not_text(path, error.object[: error.start].count(b"\n") + 1) from None
    if "\0" in text:
        raise _not_text(path, text.count("\n", 0, text.index("\0")) + 1)
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _not_text(path: Path, line: int) -> Refusal:
    template = "{file}, line {line}: this is not UTF-8 text."
    return Refusal("not-text", template, "Save the file as UTF-8.", file=str(path), line=line)
