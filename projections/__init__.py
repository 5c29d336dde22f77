"""Entries and state in, plain data or text out. Nothing here prints.

docs/python.md describes the names below, which are public. Nothing else in this package is.
"""

from projections.public import Change, Entry, Roll, Sheet, read_entries, read_sheets

__all__ = ["Change", "Entry", "Roll", "Sheet", "read_entries", "read_sheets"]
