from hashlib import sha256

import msgspec
import pytest

from ledger.rulesets import loader
from ledger.rulesets.check_ruleset import check

RELEASED = {
    "fantasy": {
        1: "deac1452273b418e",
        2: "e67f3fcfeccb4766",
        3: "8250b9f48b05bba0",
        4: "6779f1c5c7b2dcc6",
        5: "2603198a4fe0724a",
    },
    "apocalypse": {1: "2a818f2eb4d276e5", 2: "cb35b71856efd76b", 3: "46c39e773876db92"},
    "dungeon-world": {
        1: "7634ce39b72639bc",
        2: "b35ce887fafa844c",
        3: "84889ef62fd3ad33",
        4: "834beca65f09fcbd",
        5: "bffdc5105c8e0212",
        6: "dfdae2937f8eef9a",
        7: "1f57d1558aee1f09",
        8: "8e5a6ea6a7ee2714",
    },
}
"""The digest of each version of a game. A change adds a version here, and never edits one."""


@pytest.mark.parametrize("game", loader.GAMES)
def test_a_built_in_game_passes_the_checks_and_extending_it_with_nothing_changes_nothing(game):
    assert list(check(loader.builtin(game))) == []
    assert loader.parse(f'extends = "{game}"', "own.toml") == loader.builtin(game)


@pytest.mark.parametrize("game", RELEASED)
def test_a_built_in_game_changes_only_with_a_higher_version(game):
    rules = loader.builtin(game)
    digest = sha256(msgspec.json.encode(rules)).hexdigest()[:16]
    assert (rules.version, digest) == max(RELEASED[game].items()), "Raise `version`, and add it to RELEASED."
