"""Work that is spared must change no answer."""

import ast
import inspect
import re
import shutil
from pathlib import Path

import pytest

from ledger import Campaign
from ledger.domain import fields
from projections.entries import narrator
from projections.index import history, search, why
from projections.index.word_sieve import OWN_WORDS
from projections.words import wording

FROZEN = sorted(Path(__file__).parent.parent.glob("frozen/*/*.pbta"))


def _searches(view, word):
    logged = list(history.log(view, history.Filter(text=word)))
    return logged, search.find(view, word).entries


def _check_searches(view, monkeypatch, choose):
    said = " ".join(part for account in history.log(view, history.Filter()) for part in account.words())
    words = choose(sorted(set(re.findall(r"[^\W\d_]{3,}", said))))
    sifted = [_searches(view, word) for word in words]
    with monkeypatch.context() as patch:
        for module in (history, search):
            patch.setattr(module, "sifted_for", lambda timeline, words: timeline)
        for word, found in zip(words, sifted, strict=True):
            assert found[0] and found == _searches(view, word), word


def test_a_search_finds_what_reading_every_entry_would(table, monkeypatch):
    assert len(list(table.mixed(200))) > 40
    for view in (table.view, table.view.for_players):
        _check_searches(view, monkeypatch, lambda words: table.random.sample(words, 12))


@pytest.mark.parametrize("path", FROZEN, ids=lambda path: f"{path.parent.name}-{path.stem}")
@pytest.mark.parametrize("players", [False, True])
def test_every_word_of_an_account_passes_its_entry(path, players):
    with Campaign.open(shutil.copy(path, "frozen.pbta")) as campaign:
        _check_every_word(campaign.view(players=players))


def _check_every_word(view):
    """But for those that stand in the entry's own line."""
    saying = {}
    for account in history.log(view, history.Filter()):
        (row,) = view.log.rows(account.entry - 1, account.entry)
        for word in re.findall(r"[^\W\d_]+", " ".join(account.words()).lower()):
            if word.encode() not in row.line.lower():
                saying.setdefault(word, set()).add(account.entry)
    assert len(saying) > 5
    for word, numbers in saying.items():
        assert numbers <= {standing.number for standing in history.sifted_for(view, [word]).entries()}, word


def test_every_word_of_random_play_passes_its_entry(table):
    assert len(list(table.mixed(200))) > 40
    _check_every_word(table.view)


@pytest.mark.parametrize("module", [narrator, wording], ids=lambda one: one.__name__)
def test_the_programs_own_words_are_all_listed(module):
    """A text with a space in it is a phrase, rather than an id."""
    tree = ast.parse(inspect.getsource(module))
    docstrings = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    texts = [
        node.value for node in ast.walk(tree) if isinstance(node, ast.Constant) and node not in docstrings
    ]
    phrases = " ".join(text for text in texts if isinstance(text, str) and " " in text)
    words = set(re.findall("[a-z]+", phrases.lower()))
    assert words and {word for word in words if word not in OWN_WORDS} == set()


def test_why_is_what_reading_every_entry_would_give(table, monkeypatch):
    assert len(list(table.mixed(200))) > 40
    state = table.state
    every = [(sheet.id, name) for sheet in state.all_ever() for name in fields.every(state, sheet)]
    derived = [(who, name) for who, name in every if fields.define(state, state.characters[who], name).derive]
    held = [(who, name) for who, name in every if name in state.characters[who].values]
    asked = [*derived[:5], *table.random.sample(held, min(len(held), 15))]
    sifted = [why.why(table.view, *one) for one in asked]
    monkeypatch.setattr(why, "Sifted", lambda timeline, sieve: timeline)
    assert any(sifted) and sifted == [why.why(table.view, *one) for one in asked]


def test_why_knows_that_the_retired_keep_their_holds(pbta):
    pbta.play("""
        new Crew --game apocalypse
        add pc Ana
        gain Ana read-a-person 2
        retire Ana
        add pc Marie
        gain Marie read-a-person 1
        scene Two
    """)
    assert [(step["entry"], step["value"]) for step in pbta("why Ana read-a-person")] == [(3, 2)]


def test_a_roll_that_a_search_passes_over_still_ends_a_reroll(vale):
    vale.play("roll Bryn fight --dice 1,1 \n undo \n roll Bryn fight --dice 6,6")
    vale("roll Bryn fight --dice 5,5 --about zeppelin")
    (found,) = vale("log --text zeppelin")
    assert not found["rerolls"]
    vale.play("undo \n roll Bryn fight --dice 4,4 --about zeppelin")
    assert vale("log --text zeppelin")[-1]["rerolls"] == found["entry"]
