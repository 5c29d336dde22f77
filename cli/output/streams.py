"""The standard streams on Windows, when they are files or pipes."""

import errno
import io
import os
import sys
from typing import Any, TextIO


class _Redirected(io.FileIO):
    def isatty(self) -> bool:
        """Windows takes NUL for a terminal."""
        return False

    def write(self, data: Any) -> int:
        """Windows calls a pipe that nobody reads an invalid argument."""
        try:
            return super().write(data)
        except OSError as error:
            if error.errno == errno.EINVAL:
                raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE)) from None
            raise


def reopened(stream: TextIO) -> TextIO:
    """Return the stream in UTF-8, unless the user chose otherwise. Windows' code pages lack most letters."""
    is_chosen = os.environ.get("PYTHONIOENCODING", "").partition(":")[0]
    is_input = stream.readable()
    file = _Redirected(stream.fileno(), "r" if is_input else "w", closefd=False)
    return io.TextIOWrapper(
        io.BufferedReader(file) if is_input else io.BufferedWriter(file),
        encoding=stream.encoding if is_chosen else "utf-8",
        errors=stream.errors,
        line_buffering=bool(stream.line_buffering),
    )


def reopen_redirected() -> None:
    """Reopen each stream but a console, which Python talks to in Unicode, or one that a caller put there."""
    if os.environ.get("PYTHONLEGACYWINDOWSSTDIO"):
        return
    for name in ("stdin", "stdout", "stderr"):
        stream = getattr(sys, name)
        is_the_systems = stream is not None and stream is getattr(sys, f"__{name}__")
        if is_the_systems and isinstance(getattr(stream.buffer, "raw", stream.buffer), io.FileIO):
            setattr(sys, name, reopened(stream))
