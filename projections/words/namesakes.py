"""Telling apart characters of one name, wherever they are counted or listed side by side."""

from ledger.domain.state import State


def distinct_names(state: State) -> dict[str, str]:
    """Return each name by id. It stays with whom it means today; the others gain their entry's number."""
    found: dict[str, str] = {}
    taken: set[str] = set()
    for sheet in sorted(state.characters.values(), key=lambda sheet: (sheet.retired, -sheet.entry)):
        which = f"retired, #{sheet.entry}" if sheet.retired else f"#{sheet.entry}"
        found[sheet.id] = f"{sheet.name} ({which})" if sheet.name in taken else sheet.name
        taken.add(sheet.name)
    return found
