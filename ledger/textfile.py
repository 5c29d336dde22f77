"""Reading the text files that people save: any BOM, any line ending."""

import codecs
from pathlib import Path

from ledger.errors import Refusal

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_text(path: Path, limit: int) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise Refusal(f"Can't read {path}: {reason}.", "Check the name and the folder.") from None
    if len(data) > limit:
        raise Refusal(f"{path} is too large: the limit is {limit:,} bytes.", "Split it or shorten it.")
    return decode(data, str(path))


def decode(data: bytes, name: str) -> str:
    """UTF-8 or UTF-16 text with plain newlines. Old code pages can't be told apart, so are refused."""
    encoding = next((codec for bom, codec in _BOMS if data.startswith(bom)), "utf-8-sig")
    if encoding == "utf-8-sig" and b"\0" in data[:2]:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].count(b"\n") + 1
        raise Refusal(f"{name}, line {line}: this is not UTF-8 text.", "Save the file as UTF-8.") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")
