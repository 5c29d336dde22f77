"""Creating a campaign, adopting rules, and each setting, which acts from then on."""

import pytest

from ledger.domain.decide import Circumstances, decide
from ledger.domain.events import FORMAT
from ledger.domain.state import State
from ledger.mechanics.characters.cast import Add
from ledger.mechanics.characters.events import CharacterAdded
from ledger.mechanics.goals.pursuit import AddGoal
from ledger.mechanics.rules.adopting import Adopt, CampaignCreated, ChangeSetting, New, RulesetAdopted
from ledger.mechanics.story.sessions import EndSession, Scene
from ledger.rulesets import loader
from tests.mechanics.scenario import (
    ANN,
    BO,
    Given,
    gain,
    harm,
    house,
    move,
    spend,
)

LUCKY = 'extends = "fantasy"\nfields.pc.luck = {}'
CREW = 'extends = "fantasy"\nshared = "crew"\nfields.crew.heat = {}'


def test_a_campaign_is_created_by_its_first_entry_and_by_no_other(fantasy):
    rules = loader.builtin("fantasy")
    decision = decide(State(), New("Vale", rules), Circumstances(1))
    assert (decision.events, decision.command) == (
        (CampaignCreated("Vale", FORMAT), RulesetAdopted(rules)),
        New("Vale"),
    )
    assert fantasy.refuses(New("Vale", rules)) == "created-already"


def test_new_rules_keep_the_tables_settings(fantasy):
    fantasy.play(ChangeSetting("miss-xp", "1"), Adopt(house(LUCKY)), gain(ANN, "luck"), move(ANN, "fight", 2))
    assert fantasy.values(ANN, "luck xp") == (1, 1)
    assert fantasy.refuses(Adopt(house(LUCKY))) == "same-rules"


def test_rules_may_drop_a_field_only_if_nobody_has_any():
    given, plain = Given(house(LUCKY), gain(ANN, "luck")), Adopt(loader.builtin("fantasy"))
    assert given.refuses(plain) == "rules-lack-field"
    given.play(spend(ANN, "luck"), plain)
    assert given.refuses(gain(ANN, "luck")) == "unknown"


def test_a_choice_closes_when_its_move_is_dropped(fantasy):
    kept = fantasy.play(move(ANN, "fight", 7), move(BO, "evade", 7)).number
    fantasy.play(Adopt(house('extends = "fantasy"\nremove = ["moves.fight"]')))
    assert list(fantasy.state.choices) == [kept]


def test_rules_bring_their_one_shared_sheet(fantasy):
    added = fantasy.play(Adopt(house(CREW))).first(CharacterAdded)
    assert (added.kind, added.name, fantasy.refuses(Add("crew", "Another"))) == (
        "crew",
        "Crew",
        "shared-already",
    )


def test_a_setting_must_exist_and_be_within_its_limits(fantasy):
    assert fantasy.refuses(ChangeSetting("gravity", "1")) == "unknown"
    assert fantasy.refuses(ChangeSetting("roughed-up-boxes", "99")) == "bad-setting"


def test_miss_xp(fantasy):
    fantasy.play(
        move(ANN, "fight", 6), ChangeSetting("miss-xp", "1"), move(ANN, "fight", 6), move(ANN, "fight", 7)
    )
    assert fantasy.value(ANN, "xp") == 1


def test_the_harm_roll_gives_no_xp_for_a_miss(apocalypse):
    apocalypse.play(
        ChangeSetting("miss-xp", "1"), move(ANN, "act-under-fire", 2), move(ANN, "suffer-harm", 2)
    )
    assert apocalypse.values(ANN, "xp improvements") == (1, 0)


def test_modifier_cap(fantasy):
    fantasy.play(ChangeSetting("modifier-cap", "3"))
    assert [fantasy.total(move(ANN, "fight", 7, ifs="1 2", mod=mod)) for mod in (1, 2, -7)] == [10, 10, 4]


@pytest.mark.parametrize(("stack", "total"), [("on", 7), ("off", 6)])
def test_helpers_stack(fantasy, stack, total):
    helpers = BO, fantasy.add("pc", "Cy")
    fantasy.play(
        ChangeSetting("helpers-stack", stack),
        *(move(who, "help", target=ANN, field="steady") for who in helpers),
    )
    assert fantasy.total(move(ANN, "fight", 5)) == total


@pytest.mark.parametrize(("settings", "total"), [([], 9), ([ChangeSetting("helpers-stack", "on")], 10)])
def test_one_helper_counts_in_apocalypse_world_unless_the_table_says_otherwise(apocalypse, settings, total):
    helpers = BO, apocalypse.add("pc", "Cy")
    apocalypse.play(*settings, *(move(who, "help", 10, target=ANN) for who in helpers))
    assert apocalypse.total(move(ANN, "act-under-fire", 7)) == total


@pytest.mark.parametrize("box", ["roughed-up", "wounded", "dying", "out-of-action", "maimed"])
def test_harm_boxes(fantasy, box):
    fantasy.play(ChangeSetting(f"{box}-boxes", "4"), harm(BO, 12))
    assert fantasy.value(BO, box) == 4


def test_dead_boxes(fantasy):
    fantasy.play(ChangeSetting("dead-boxes", "2"), harm(BO, 2, marks="dead dead"))
    assert fantasy.value(BO, "dead") == 2


def test_soak_limit(fantasy):
    fantasy.play(ChangeSetting("soak-limit", "1"))
    assert "At most 1" in fantasy.says(harm(BO, 4, soaks="grip dazed"))
    assert fantasy.play(ChangeSetting("soak-limit", "3"), harm(BO, 4, soaks="grip dazed footing")).harm == 1


@pytest.mark.parametrize(("ends", "held"), [("scene", [0, 0]), ("session", [2, 0]), ("never", [2, 2])])
def test_insight_ends(fantasy, ends, held):
    fantasy.play(ChangeSetting("insight-ends", ends), move(ANN, "observe", 10))
    for ending, expected in zip((Scene(), EndSession()), held, strict=True):
        fantasy.play(ending)
        assert fantasy.value(ANN, "insight") == expected


@pytest.mark.parametrize(
    ("stacking", "held"), [("higher", [2, 2, 3]), ("replace", [2, 1, 3]), ("add", [2, 3, 6])]
)
def test_readiness_stacking(fantasy, stacking, held):
    fantasy.play(ChangeSetting("readiness-stacking", stacking))
    for time, expected in zip(("week", "day", "month"), held, strict=True):
        fantasy.play(move(ANN, "prepare", None, time))
        assert fantasy.value(ANN, "readiness") == expected


@pytest.mark.parametrize(("name", "goal"), [("squander-riches", ""), ("pursue-a-goal", "1.1")])
@pytest.mark.parametrize(("carry", "totals", "xp"), [("off", [2, 2, 2], 0), ("on", [2, 3, 3], 2)])
def test_remainders_carry(fantasy, name, goal, carry, totals, xp):
    fantasy.play(ChangeSetting("remainders-carry", carry), AddGoal(ANN, "Tower", ("Stone",)))
    assert [fantasy.total(move(ANN, name, 2, goal=goal, amount=wealth)) for wealth in (4, 3, 3)] == totals
    assert fantasy.values(ANN, "xp wealth") == (xp, 10)
