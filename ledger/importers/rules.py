"""Taking one campaign's own rules, with the moves and playbooks written at its table, into another."""

from ledger.domain.state import State
from ledger.rulesets import loader, printing
from ledger.rulesets.loader import Loaded


def _written_in_play(state: State) -> str:
    """As a house file. A move that a file has since replaced is left to that."""
    rules = state.rules
    written = {key: one for key, one in state.written.items() if rules.moves.get(key) == one.move}
    books = {one.playbook for one in written.values()}
    paths = [
        *(("moves", key) for key in written),
        *(("fields", "pc", key) for key, one in written.items() if one.hold),
        *(("playbooks", key) for key, book in rules.playbooks.items() if book.name in books),
    ]
    return printing.at_paths(rules, paths)


def rules_of(old: State, source: str, file: str, onto: Loaded | None = None) -> Loaded:
    """Return a campaign's rules on the newest version of its game; or laid `onto` those of another.

    `source` has its house files.
    """
    own = _written_in_play(old)
    if onto:
        return loader.parse_onto(*onto, loader.NEXT_FILE.join(filter(None, (source, own))), file)
    if own:
        return loader.parse_onto(old.rules, source, own, file)
    return loader.newest(old.rules, source) if old.rules.base else Loaded(old.rules, source)
