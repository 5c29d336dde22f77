"""The rules that a user names: a built-in game, a ruleset file, or another campaign."""

from contextlib import closing

from cli.table import SUFFIX, Table
from ledger import Campaign
from ledger.importers.rules import rules_of
from ledger.rulesets import loader
from ledger.rulesets.loader import Loaded


def load(table: Table, game: str, onto: Loaded | None = None) -> Loaded:
    """Return those rules by themselves, or laid `onto` a campaign's."""
    if game.lower().endswith(SUFFIX):
        with closing(Campaign.open(table.folder / game, read_only=True)) as other:
            state = other.view().state()
            return rules_of(state, other.view().source(state), game, onto)
    if onto:
        return loader.load_onto(onto.rules, onto.source, game, table.folder)
    return loader.load(game, table.folder)
