"""A correction notices whatever a later entry read, whether or not the entry names it."""

from pathlib import Path
from unittest.mock import Mock

import pytest

from ledger import Campaign
from ledger import requests as r
from ledger.store import codec

_CREW = """
extends = "apocalypse"
shared = "team"
[fields.team]
pool = {}
[moves.rally]
name = "Rally"
stat = "shared.pool"
results.hit.text = "Onward."
"""


@pytest.mark.parametrize("correction", ["undo 4", "fix 4 --amount 1", "gain Team pool 1 --after 4"])
def test_a_roll_rests_on_the_shared_sheet(pbta, correction):
    Path("crew.toml").write_text(_CREW)
    pbta.play("""
        new Crew --game crew.toml
        add pc Ana
        note Rain
        gain Team pool 2
        scene One
        scene Two
    """)
    assert pbta("roll Ana rally --dice 3,3")["roll"]["total"] == 3 + 3 + 2
    assert "#7 Ana · Rally: It would have come out differently" in pbta.refused(correction)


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


@pytest.mark.parametrize("run", [300, 600])
def test_each_of_a_run_of_undos_reads_about_as_much(run, monkeypatch):
    with Campaign.create("notes.pbta", "Notes") as campaign:

        def play(request):
            campaign.transaction(lambda: [campaign.submit(request) for _ in range(run)])

        play(r.Note("Rain"))
        monkeypatch.setattr(codec, "unseal", unseal := Mock(wraps=codec.unseal))
        play(r.Undo())
        assert run < unseal.call_count < 60 * run
        assert [s.number for s in campaign.view().entries(0, run + 1) if not s.undone_by] == [1]
