"""Entries and state in, plain data or text out. Nothing here prints.

docs/reference/python.md describes the names below, which are public. Nothing else in this package is.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from projections.public import Change, Entry, Roll, Sheet, read_entries, read_sheets

__all__ = ["Change", "Entry", "Roll", "Sheet", "read_entries", "read_sheets"]


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """They are loaded on first use, to keep them off the start-up path of every command."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from projections import public

        return getattr(public, name)
