from contextlib import suppress
from random import Random

import pytest
from hypothesis import HealthCheck, given, note, settings
from hypothesis import strategies as st

from ledger.domain.errors import Refusal
from ledger.rulesets import loader
from ledger.rulesets.model import Ruleset
from tests.rulesets import mutants
from tests.rulesets.files import HOUSE, LIGHTHOUSE, as_toml
from tests.rulesets.playing import Player

RANDOMS = st.randoms(use_true_random=True)
JUNK = st.recursive(
    st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=4), inner, max_size=2),
    max_leaves=3,
)


def quickly(examples):
    return settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )


def loads_or_explains(text):
    try:
        return isinstance(loader.parse(text, "own.toml"), Ruleset)
    except Refusal as refusal:
        return "own.toml" in refusal.message and bool(refusal.hints)


@quickly(200)
@given(st.text() | st.text("[]{}=.,\"'\\#\n a1"))
def test_any_text_is_a_ruleset_or_is_refused(text):
    assert loads_or_explains(text)


@quickly(100)
@given(st.sampled_from([HOUSE, LIGHTHOUSE]), RANDOMS, st.text(max_size=3))
def test_a_slip_of_the_keyboard_gives_a_ruleset_or_a_refusal(file, random, typed):
    text = file.read_text(encoding="utf-8")
    at = random.randrange(len(text))
    assert loads_or_explains(text[:at] + typed + text[at + random.choice((0, 1, 1, 8, 60)) :])


@quickly(100)
@given(RANDOMS, JUNK)
def test_any_values_in_any_places_give_a_ruleset_or_a_refusal(random, junk):
    table = mutants.small_game(random)
    for node, key, value in list(mutants.changes(random, table, 8)):
        node[key] = junk if random.random() < 0.3 else value
    assert loads_or_explains(as_toml(table))


@quickly(20)
@given(RANDOMS)
def test_any_ruleset_that_passes_the_checks_can_be_played_and_decided_again(random):
    text = as_toml(mutants.sound_mutant(random))
    note(text)
    with suppress(loader.Faulty):  # the file is laid on the base, which can bring back what a change removed
        recorded, different = Player(loader.parse(text, "own.toml"), random).play()
        assert recorded > 5
        assert different == []


@pytest.mark.parametrize("game", ["fantasy", "apocalypse", str(LIGHTHOUSE)], ids=lambda game: game[-15:])
def test_the_shipped_games_stand_the_same_play(game):
    rules = loader.load(game).rules
    recorded, different = Player(rules, Random(0)).play()
    assert recorded > 3 * len(rules.moves)
    assert different == []
