"""Telling apart characters of one name, wherever they are counted or listed side by side."""

from ledger.domain.state import State


def distinct_names(state: State) -> dict[str, str]:
    """By id. A name stays with whom it means today; the others gain the entry that added them."""
    found: dict[str, str] = {}
    taken: set[str] = set()
    for sheet in sorted(state.characters.values(), key=lambda sheet: (sheet.retired, -sheet.entry)):
        which = f"retired, #{sheet.entry}" if sheet.retired else f"#{sheet.entry}"
        found[sheet.id] = f"{sheet.name} ({which})" if sheet.name in taken else sheet.name
        taken.add(sheet.name)
    return found
