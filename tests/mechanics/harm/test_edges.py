"""What a move adds to a later blow or takes from it. Such a pick never falls on another blow."""

import pytest
from msgspec.structs import replace

from ledger.mechanics.characters.cast import Own
from ledger.mechanics.moves.events import OptionPicked
from ledger.mechanics.story.sessions import EndSession, Scene
from tests.mechanics.scenario import (
    ANN,
    BO,
    FOE,
    harm,
    hit,
    mark,
    move,
    pick,
)


def seize(*picks):
    return move(ANN, "seize-by-force", 6, *picks)


BOTH = seize("terrible", "little")
DEALT, TAKEN = hit(ANN, FOE, item="pistol"), hit(FOE, ANN)
"""Each is 2 harm."""


@pytest.mark.parametrize(
    ("picks", "dealt", "suffered"),
    [("hold impress", 2, 2), ("terrible hold", 3, 2), ("little hold", 2, 1), ("terrible little", 3, 1)],
)
def test_seizing_changes_every_blow_that_is_linked_to_it(apocalypse, picks, dealt, suffered):
    on = apocalypse.play(seize()).number
    apocalypse.play(pick(*picks.split()))
    blows = replace(DEALT, on=on), replace(TAKEN, on=on), harm(ANN, 2, on=on), DEALT
    assert [apocalypse.play(blow).harm for blow in blows] == [dealt, suffered, suffered, 2]


def test_the_picks_count_once_each_way_unasked(apocalypse):
    apocalypse.play(BOTH)
    assert [apocalypse.play(blow).harm for blow in (DEALT, DEALT, TAKEN, TAKEN)] == [3, 2, 1, 2]


@pytest.mark.parametrize("between", [Scene(), EndSession(), move(ANN, "act-under-fire", 7)])
def test_they_do_not_wait_for_ever(apocalypse, between):
    assert apocalypse.play(BOTH, between, DEALT).harm == 2


def test_one_that_is_passed_by_warns(apocalypse):
    assert list(apocalypse.play(BOTH, move(ANN, "act-under-fire", 7)).advice) == ["edge-lapsed"]


def test_they_outlast_the_harm_roll_and_are_no_one_elses(apocalypse):
    assert apocalypse.play(BOTH, TAKEN, move(ANN, "suffer-harm", 7), hit(BO, FOE, mod=2)).harm == 2
    assert apocalypse.when(DEALT).harm == 3


@pytest.mark.parametrize(("owner", "is_linked"), [(ANN, False), (ANN, True), ("", True)])
def test_they_count_for_the_seizers_gang(apocalypse, owner, is_linked):
    wolves = apocalypse.add("gang", "Wolves", "weapon=2", owner=owner)
    on = apocalypse.play(BOTH).number * is_linked
    assert apocalypse.play(hit(wolves, FOE, on=on)).harm == 2 + 1 + 1
    assert apocalypse.play(hit(FOE, wolves, on=on)).harm == 2 - 1 - 1


def test_between_two_gangs_that_no_one_owns_it_asks_whose(apocalypse):
    wolves, rats = apocalypse.add("gang", "Wolves", "weapon=2"), apocalypse.add("gang", "Rats")
    blow = hit(wolves, rats, on=apocalypse.play(BOTH).number)
    assert apocalypse.refuses(blow) == "no-side"
    assert apocalypse.play(Own(ANN, wolves), blow).harm == 2 + 1


def test_advanced_seize_takes_all_four_and_doubles_one(apocalypse):
    seized = apocalypse.play(mark(ANN, "advanced.seize-by-force"), move(ANN, "seize-by-force", 10))
    assert (len(seized.all(OptionPicked)), apocalypse.offer()[0]) == (4, 1)
    apocalypse.play(pick("terrible"))
    assert [apocalypse.play(replace(blow, on=seized.number)).harm for blow in (DEALT, TAKEN)] == [
        2 + 2,
        2 - 1,
    ]


def test_only_a_move_can_be_linked_to(apocalypse):
    assert apocalypse.refuses(replace(DEALT, on=apocalypse.play(Scene()).number)) == "not-a-move"


@pytest.mark.parametrize(
    ("blow", "option"), [(DEALT, "terrible"), (TAKEN, "little"), (harm(ANN, 2), "little")]
)
def test_a_pick_after_its_blow_is_refused(apocalypse, blow, option):
    apocalypse.play(seize(), blow)
    assert apocalypse.refuses(pick(option)) == "edge-late"


def test_a_blow_dealt_does_not_bar_a_pick_for_the_blow_taken(apocalypse):
    assert apocalypse.play(seize(), DEALT, pick("little"), TAKEN).harm == 1


def test_nor_does_anothers_blow(apocalypse):
    assert apocalypse.play(seize(), hit(BO, FOE, mod=1), pick("terrible"), DEALT).harm == 3


def test_nor_one_that_is_linked_to_another_move(apocalypse):
    first, second = (apocalypse.play(seize()).number for _ in range(2))
    assert apocalypse.play(replace(DEALT, on=first), pick("terrible", on=second), DEALT).harm == 3


@pytest.mark.parametrize(("owner", "is_linked"), [(ANN, False), ("", True)])
def test_the_blow_of_their_gang_is_theirs(apocalypse, owner, is_linked):
    on = apocalypse.play(seize()).number * is_linked
    apocalypse.play(hit(apocalypse.add("gang", "Wolves", "weapon=2", owner=owner), FOE, on=on))
    assert apocalypse.refuses(pick("terrible")) == "edge-late"


def test_one_that_is_forced_counts_in_no_later_blow(apocalypse):
    apocalypse.play(seize(), DEALT, pick("terrible"), force=True)
    assert apocalypse.when(hit(ANN, BO, mod=2)).harm == 2


def test_pressing_on_after_the_blow_hurts_nobody_else(dungeon):
    wolf = dungeon.add("npc", "Wolf")
    dungeon.play(move(ANN, "hack-and-slash", 10), hit(ANN, FOE, 3))
    assert dungeon.refuses(pick("press:4")) == "edge-late"
    assert dungeon.when(hit(ANN, wolf, 3)).harm == 3
