"""Work that is spared must change no answer."""

import ast
import inspect
import re
import shutil
from pathlib import Path

import pytest

from ledger import Campaign, Refusal
from ledger import requests as r
from ledger.domain import fields
from ledger.history.corrections import replaying
from ledger.history.corrections.divergence import Divergence
from ledger.store import codec
from projections.entries import deeds, details, narrator
from projections.index import history, search, why
from projections.index.word_sieve import OWN_WORDS
from projections.words import wording

FROZEN = sorted(Path(__file__).parent.parent.glob("frozen/*/*.pbta"))


def _counted(monkeypatch, owner, name):
    calls, original = [], getattr(owner, name)

    def counting(*arguments, **options):
        calls.append(arguments)
        return original(*arguments, **options)

    monkeypatch.setattr(owner, name, counting)
    return calls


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


@pytest.mark.parametrize("module", [narrator, details, deeds, wording], ids=lambda one: one.__name__)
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


def _outcome_of_undoing(campaign, number, policy):
    def undo():
        try:
            entry = campaign.submit(r.Undo(number), **policy).entry
        except Refusal as refusal:
            return refusal.code, refusal.facts
        return campaign.log.entry(entry).corrections, campaign.view().state()

    return campaign.transaction(undo, dry_run=True)


def test_a_correction_finds_what_deciding_every_entry_would(table, monkeypatch):
    for step, _ in enumerate(table.mixed(250)):
        if step % 4 == 0:
            table.attempt(r.Scene())
    early = table.random.sample(range(2, table.view.head // 2), 20)
    asked = [(number, table.policy(("", "cascade", "force"))) for number in early]
    decided = _counted(monkeypatch, replaying, "decide")
    spared = [_outcome_of_undoing(table.campaign, *one) for one in asked]
    count = len(decided)
    monkeypatch.setattr(Divergence, "may_reach", lambda self, standing: True)
    assert spared == [_outcome_of_undoing(table.campaign, *one) for one in asked]
    assert count < len(decided) - count


def test_a_roll_rests_on_a_sheet_that_later_rules_came_to_share(pbta):
    Path("crew.toml").write_text('extends = "apocalypse"\n[fields.team]\npool = {}\n')
    Path("shared.toml").write_text(
        'shared = "team"\n[moves.rally]\nname = "Rally"\nstat = "shared.pool"\nresults.hit.text = "Onward."\n'
    )
    pbta.play("""
        new Crew --game crew.toml
        add pc Ana
        add team Crew
        gain Crew pool 2
        scene One
        ruleset adopt shared.toml --add
    """)
    assert pbta("roll Ana rally --dice 3,3")["roll"]["total"] == 3 + 3 + 2
    assert "#7 rests on it" in pbta.refused("undo 4")


_BRIBE = """
extends = "apocalypse"
[moves.bribe]
name = "Bribe"
modifiers = [{ id = "rich", text = "well off", only_if = "Barter >= 1" }]
results.hit.text = "Yes."
"""


@pytest.mark.parametrize(
    "move, learning", [("go-aggro", "learn Ana go-aggro --stat barter"), ("bribe", "note Rain")]
)
def test_a_roll_rests_on_a_field_that_it_does_not_name(pbta, move, learning):
    """With no barter left, neither the swapped stat nor the line adds anything that the entry would show."""
    Path("bribes.toml").write_text(_BRIBE)
    pbta.play(f"""
        new Crew --game bribes.toml
        add pc Ana barter=2
        {learning}
        spend Ana barter 2
        scene One
    """)
    assert pbta(f"roll Ana {move} --dice 4,4")["roll"]["modifiers"] == []
    assert "#6 rests on it" in pbta.refused("undo 4")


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


@pytest.mark.parametrize("run", [300, 600])
def test_each_of_a_run_of_undos_reads_about_as_much(run, monkeypatch):
    with Campaign.create("notes.pbta", "Notes") as campaign:

        def play(request):
            campaign.transaction(lambda: [campaign.submit(request) for _ in range(run)])

        play(r.Note("Rain"))
        read = _counted(monkeypatch, codec, "unseal")
        play(r.Undo())
        assert len(read) < 60 * run
        assert [s.number for s in campaign.view().entries(0, run + 1) if not s.undone_by] == [1]
