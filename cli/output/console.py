"""The one way out to the terminal. Whatever users typed is written as text, never as escapes."""

import codecs
import io
import os
import re
import shutil
import sys
import time
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, BinaryIO, TextIO

import msgspec

_UNSAFE = "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
_CODES = {
    "bold": "1",
    "dim": "2",
    "struck": "2;9",
    "miss": "1;31",
    "weak": "1;33",
    "strong": "1;32",
    "best": "1;36",
    "warn": "33",
}
_PLAIN = dict(zip("■□·–−—×✓━─│├└╭╮╰╯█░‘’“”", "Xo----xx=-||`/\\\\/#.''\"\"", strict=True)) | {
    "→": "->",
    "±": "+/-",
}
NARROW = frozenset((*map(chr, range(128)), *_PLAIN))
"""ASCII and the program's own marks, which each fill one column."""


class Styled(str):
    """A line with a style, which is shown only where colour is wanted. The text must read well without."""

    style: str

    def __new__(cls, text: str, style: str) -> "Styled":
        line = super().__new__(cls, text)
        line.style = style
        return line


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    """For terminals that can't show a character: a look-alike, the letter without its accent, or `?`."""
    assert isinstance(error, UnicodeEncodeError)
    letter = error.object[error.start]
    bare = unicodedata.normalize("NFKD", letter).encode("ascii", "ignore").decode()
    return _PLAIN.get(letter) or bare or "?", error.start + 1


def prepare_streams() -> None:
    """Make the standard streams able to take any text."""
    codecs.register_error("pbta", _stand_in)
    if sys.platform == "win32":
        from cli.output import streams

        streams.reopen_redirected()
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # closed by the caller
            setattr(sys, name, io.StringIO())
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="pbta")


def harmless(text: str) -> str:
    """Return the text with its control characters spelt out, so that they can't steer the terminal."""
    if text.isprintable():  # spares most commands the pattern's compiling
        return text
    return re.sub(_UNSAFE, lambda found: found[0].encode("unicode_escape").decode(), text)


def _write(stream: TextIO, lines: Iterable[str]) -> None:
    colour = stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    colour = colour and (os.name != "nt" or "WT_SESSION" in os.environ)
    for line in lines:
        text = harmless(line).rstrip()
        if colour and isinstance(line, Styled) and line.style:
            text = f"\x1b[{_CODES[line.style]}m{text}\x1b[0m"
        _progress.clear()
        stream.write(text + "\n")
    stream.flush()


def say(lines: Iterable[str]) -> None:
    """Print lines on standard output."""
    _write(sys.stdout, lines)


def complain(message: str, *hints: str) -> None:
    """Print a message, and its hints indented below it, on standard error."""
    with suppress(OSError):  # there is nowhere left to say so
        _write(sys.stderr, [message, *(f"  {hint}" for hint in hints)])


def say_json(data: Any) -> None:
    """Print one JSON document, in ASCII. An iterator is written as a list, an item at a time."""
    import json

    _progress.clear()
    if not isinstance(data, Iterator):
        sys.stdout.write(json.dumps(msgspec.to_builtins(data)) + "\n")
    else:
        opener = "["
        for item in data:
            sys.stdout.write(opener + json.dumps(msgspec.to_builtins(item)))
            opener = ",\n"
        sys.stdout.write("[]\n" if opener == "[" else "]\n")
    sys.stdout.flush()


@contextmanager
def document() -> Iterator[BinaryIO]:
    """Yield where to write a text in UTF-8 for standard output. A file or a pipe gets it byte for byte."""
    if sys.stdout.isatty() or not hasattr(sys.stdout, "buffer"):
        yield (text := io.BytesIO())
        say(line.decode(errors="replace") for line in text.getvalue().splitlines())
    else:
        yield sys.stdout.buffer
        _progress.clear()
        sys.stdout.flush()


def width() -> int:
    """Return the number of columns to fill."""
    return min(max(shutil.get_terminal_size().columns, 40), 100)


def is_interactive() -> bool:
    """Say whether both input and output are a terminal."""
    return sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()


class _Progress:
    """A count on the terminal's last line, once the work has taken a second."""

    def __init__(self) -> None:
        self.started, self.shown = time.monotonic(), 0

    def report(self, done: int, total: int) -> None:
        if time.monotonic() - self.started > 1 and sys.stderr.isatty():
            text = f"Working: {done:,} of {total:,}".ljust(self.shown)
            self.shown = sys.stderr.write(f"\r{text}")
            sys.stderr.flush()

    def clear(self) -> None:
        if self.shown:
            sys.stderr.write("\r" + " " * self.shown + "\r")
            sys.stderr.flush()
            self.shown = 0

    def restart(self) -> None:
        self.started = time.monotonic()


_progress = _Progress()
progress, restart_progress = _progress.report, _progress.restart
