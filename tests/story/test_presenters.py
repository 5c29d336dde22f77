"""A presenter that gives only a detail is enough for every view, and an event can't go without one."""

import os
import subprocess
import sys

import pytest

from ledger.mechanics import EVENTS
from ledger.mechanics.characters.playbooks import PlaybookTaken
from ledger.mechanics.sheets.events import Gained
from projections.entries.presenter import PRESENTERS, Presenter, require_presenters
from tests.driver import ROOT
from tests.exports.reading import Page, exported, rendered
from tests.story.reading import chronicle, recapped

OPENING = "new Vale --game fantasy \n add pc Bryn \n session start \n"


@pytest.fixture
def least_presenter(monkeypatch):
    """Gains are told as those of a new mechanic would be."""
    monkeypatch.delitem(PRESENTERS, Gained)

    class GainedPresenter(Presenter[Gained]):
        def detail(self):
            return self.does("hoards", f"{self.event.amount} acorns")


@pytest.fixture
def hoard(pbta, least_presenter):
    pbta.play(OPENING + "gain Bryn xp 3")
    return pbta


def test_a_detail_is_the_headline_of_an_entry_that_nothing_else_heads(pbta, least_presenter):
    pbta.play(OPENING)
    assert pbta.text("gain Bryn xp 3").startswith("#4   Bryn hoards 3 acorns\n")
    assert [pbta("show 4")[key] for key in ("kind", "who")] == ["change", "Bryn"]


@pytest.mark.parametrize("view", ["", "--players"])
@pytest.mark.parametrize("line", ["log", "show 4", "recap", "find acorns", "query 'select * from entries'"])
def test_a_detail_is_told_by_each_command_that_reads(hoard, line, view):
    assert "Bryn hoards 3 acorns" in str(hoard(f"{line} {view}"))


def test_a_detail_is_told_in_each_export_of_the_story(hoard):
    told = "Bryn hoards 3 acorns."
    assert rendered(exported(hoard, "markdown")).texts("li")[1] == told
    assert Page(exported(hoard, "html")).texts("div", css="beat")[1].startswith(told)
    assert f"\n! {told}\n" in exported(hoard, "partylog")


def test_a_detail_is_told_beside_the_move_that_brought_it(pbta, least_presenter):
    pbta.play("new Vale --game dungeon-world \n add pc Bryn \n session start")
    assert "Bryn hoards 1 acorns" in pbta.text("move Bryn defy-danger --stat dex --dice 1,1")
    assert chronicle(pbta)[-1].endswith(", and hoards 1 acorns.")
    assert "\n=> Bryn hoards 1 acorns.\n" in exported(pbta, "partylog")


def test_a_detail_is_kept_from_the_players_with_its_entry(hoard):
    hoard.play("gain Bryn xp 5 --secret")
    assert chronicle(hoard, "--gm")[-1] == "Bryn hoards 5 acorns. (secret)"
    assert chronicle(hoard)[-1] == recapped(hoard)[-1] == "Bryn hoards 3 acorns."


def test_an_event_without_a_presenter_is_refused_with_what_to_write(monkeypatch):
    monkeypatch.delitem(PRESENTERS, PlaybookTaken)
    with pytest.raises(TypeError) as refused:
        require_presenters(EVENTS)
    assert "projections/entries/characters.py" in str(refused.value)
    assert "class PlaybookTakenPresenter(Presenter[PlaybookTaken]):" in str(refused.value)


def test_an_event_has_only_one_presenter():
    with pytest.raises(TypeError, match="Gained has a presenter already: GainedPresenter"):

        class Another(Presenter[Gained]):
            pass


def in_a_new_process(line):
    """What a command prints, and the modules that it loads."""
    program = f"import sys; from cli.__main__ import run; run({line.split()}); print(*sys.modules)"
    env = os.environ | {"PYTHONPATH": str(ROOT), "PYTHONIOENCODING": "utf-8"}
    output = subprocess.check_output([sys.executable, "-c", program], env=env, encoding="utf-8")
    *said, loaded = output.splitlines()
    return said, set(loaded.split())


def test_a_roll_loads_no_presenter_of_another_mechanic_and_nothing_for_corrections(vale):
    said, loaded = in_a_new_process("roll bryn fight --dice 3,4")
    assert "3+4 = 7" in said[0]
    assert loaded.isdisjoint({"projections.entries.goals", "ledger.history.corrections.rework"})
    assert loaded.isdisjoint({"ledger.rulesets.loader", "tomllib", "cli.prompt.reader"})


def test_a_presenter_is_found_in_a_file_of_any_name(vale):
    said, loaded = in_a_new_process("bond bryn ila Sisters")
    assert "Sisters" in said[0]
    assert "projections.entries.features" in loaded
