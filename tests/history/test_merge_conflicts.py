"""A merge loses no play, keeps the sessions as they were played, and opens no secret."""

import re
import shutil

import pytest

from tests.history.test_merge import Copy, notes


@pytest.fixture
def apart(vale):
    """Plays some lines in the campaign, which is then copied; some more here; and some in the copy."""

    def play(here, there, shared="note Parting"):
        vale.play(shared)
        shutil.copy("vale.pbta", "laptop")
        laptop = Copy(vale, "laptop")
        vale.play(here)
        laptop.play(there)
        return laptop

    return play


def follow(pbta, refusal):
    """Type the commands that a refusal gives."""
    commands = re.findall(r"Take back: pbta (.*)", refusal)
    assert commands
    pbta.play("\n".join(commands))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("gain Bryn wealth 40", "set Bryn wealth 4"),
        ("set Bryn wealth 30", "set Bryn wealth 4"),
        ("set Ogre about Sleepy", "set Ogre about Hungry"),
        ("rename Ogre Grint", "rename Ogre Gront"),
        ("rename Ogre Grint", "rename Ogre Gront \n rename Gront Grint"),
        ("time 3 days", "time 'First of Frostfall'"),
        ("session end \n session start \n set Bryn wealth 4", "gain Bryn wealth 40"),
        ("gain party wealth 3", "set party wealth 9"),
    ],
)
def test_changes_that_do_not_commute_are_refused_in_both_directions(vale, apart, one, other):
    apart(one, other)
    assert "order would matter" in vale.refused("-c laptop merge vale.pbta")
    said = vale.refused("merge laptop")
    assert "order would matter" in said
    follow(vale, said)
    assert vale("merge laptop")["warnings"] == []


@pytest.mark.parametrize(
    ("here", "there", "wealth"),
    [
        ("gain Bryn wealth 40", "spend Bryn wealth 5", 20 + 40 - 5),
        ("set Bryn wealth 4", "set Bryn wealth 4", 4),
        ("set Bryn wealth 4", "set Bryn supplies 1 \n set Ila wealth 9", 4),
        ("gain Bryn wealth 40", "set Bryn wealth 4 \n undo", 60),
        ("item add Bryn rope \n key Bryn Glory", "item add Bryn torch \n key Bryn Coin", 20),
        ("scene Ford \n add npc Cat \n harm Ogre 1", "scene Mill \n add npc Dog \n harm Ogre 2", 20),
    ],
)
def test_changes_that_commute_are_merged(vale, apart, here, there, wealth):
    laptop = apart(here, there)
    vale("merge laptop")
    laptop("merge vale.pbta")
    assert vale.get("Bryn", "wealth") == laptop("get Bryn wealth")["value"] == wealth


@pytest.mark.parametrize("setter", ["here", "there"])
def test_the_refusal_names_what_clashes_and_its_remedy_keeps_the_play(vale, apart, setter):
    play, sets = "note Rain \n gain Bryn wealth 40", "set Bryn wealth 4 \n gain Ila xp \n set Bryn wealth 5"
    apart(*((sets, play) if setter == "here" else (play, sets)))
    said = vale.refused("merge laptop")
    assert "Bryn: Wealth would be" in said and "45" in said and "Bryn gains 40 Wealth" in said
    assert "Rain" not in said and "Ila" not in said
    follow(vale, said)
    vale("merge laptop")
    assert (vale.get("Bryn", "wealth"), vale.get("Ila", "xp")) == (60, 1)


def test_a_change_to_what_a_number_starts_from_is_named_too(pbta):
    pbta.play("new Delve --game dungeon-world \n add pc Cy \n backup laptop \n harm Cy 4")
    pbta("-c laptop gain Cy class-hp 2")
    said = pbta.refused("merge laptop")
    assert "Cy: HP would be" in said and "#3 of laptop" in said
    follow(pbta, said)
    assert pbta("merge laptop")["warnings"] == []


def test_a_conflict_that_was_overruled_is_told_once(vale, apart):
    laptop = apart("gain Bryn wealth 40", "set Bryn wealth 4")
    assert "44" in vale("merge laptop --force")["warnings"][0]
    laptop("gain Bryn wealth 1")
    assert vale("merge laptop")["warnings"] == []
    assert vale.get("Bryn", "wealth") == 4 + 1


def test_a_set_that_came_after_the_merge_has_seen_the_play(vale, apart):
    laptop = apart("gain Bryn wealth 40", "note Rain")
    laptop.play("merge vale.pbta \n set Bryn wealth 4")
    vale.play("note Sun \n merge laptop")
    assert vale.get("Bryn", "wealth") == 4


def test_a_scene_does_not_end_a_hold_that_the_other_copy_still_has(ashfall):
    ashfall.play("backup laptop \n move Marie read-a-person --target Keeler --dice 6,6")
    ashfall("-c laptop scene Elsewhere")
    assert "order would matter" in ashfall.refused("merge laptop")


def test_a_hold_of_a_session_that_is_over_is_no_conflict(ashfall):
    ashfall.play("backup laptop \n move Marie read-a-person --target Keeler --dice 6,6")
    Copy(ashfall, "laptop").play("session end \n session start \n scene Elsewhere")
    assert ashfall("merge laptop")["warnings"] == []


# Sessions


def absent(pbta, flags=""):
    return re.findall(r"(\w+) \(absent\)", pbta.text(f"{flags} status"))


@pytest.mark.parametrize(
    ("here", "there", "away"),
    [
        ("session start", "session start --absent Ila", ["Ila"]),
        ("session start --absent Bryn \n note Rain", "session start --absent Ila", ["Bryn", "Ila"]),
        ("session start --absent Ila", "session start \n session absent Ila", ["Ila"]),
        ("session start --absent Ila \n session present Ila", "session start --absent Ila", []),
        ("session start", "session start --absent Ila \n session present Ila", []),
    ],
)
def test_one_session_has_the_absences_of_both(vale, apart, here, there, away):
    laptop = apart(here, there, shared="session end")
    for _ in range(2):
        vale("merge laptop")
        laptop("merge vale.pbta")
        assert absent(vale) == absent(vale, "-c laptop") == away


def test_an_absence_in_each_of_two_sessions_is_two(vale, apart):
    apart("session absent Ila", "session end \n session start \n session absent Ila")
    vale("merge laptop")
    assert (vale("status")["session"], absent(vale)) == (2, ["Ila"])


def test_the_end_of_session_move_of_each_of_two_sessions_is_two(vale, apart):
    move = "move Bryn end-of-session"
    apart(move, f"session end \n session start \n {move}")
    vale("merge laptop")
    assert [entry["session"] for entry in vale("log --kind move")] == [1, 2]


def evening(day, end=True):
    return f"session start --date 2026-03-{day} \n note day{day} \n {'session end' if end else ''} \n"


@pytest.mark.parametrize("ended", [True, False])
def test_sessions_go_in_the_order_that_they_were_played(vale, apart, ended):
    laptop = apart(evening(14) + evening(28, ended), evening("07") + evening(21, ended), shared="session end")
    vale("merge laptop")
    laptop("merge vale.pbta")
    for copy in (vale, laptop):
        assert sorted(notes(copy)) == [("day07", 2), ("day14", 3), ("day21", 4), ("day28", 5)]
        assert copy("status")["session"] == (vale("status")["session"] if ended else 5)
        assert not any(entry["flagged"] for entry in copy("log"))
    assert vale("merge laptop")["recorded"] == laptop("merge vale.pbta")["recorded"] == 0


def test_a_third_copy_gets_the_same_order_and_an_undo_takes_it_back(vale, apart):
    apart(evening(14), evening("07"), shared="session end \n backup phone")
    vale("merge laptop")
    phone = Copy(vale, "phone")
    phone("merge vale.pbta")
    assert sorted(notes(phone)) == [("day07", 2), ("day14", 3)]
    vale("undo")
    assert notes(vale) == [("day14", 2)]


# Secrets

SECRET_MOLE = "add npc Mole --secret \n set Mole about 'Sells the maps'"


def public(pbta):
    return pbta.text("log --players") + pbta.text("list --players")


@pytest.mark.parametrize(("here", "there"), [("add npc Mole", SECRET_MOLE), (SECRET_MOLE, "add npc Mole")])
def test_a_secret_and_an_open_entry_are_not_the_same_even_by_force(vale, apart, here, there):
    apart(here, there)
    assert "not equally secret" in vale.refused("merge laptop")
    vale("merge laptop --force")
    assert "maps" not in public(vale) and "maps" in vale.text("log")


def test_they_are_the_same_once_both_are_secret(vale, apart):
    apart("add npc Mole \n hide Mole", SECRET_MOLE)
    vale("merge laptop")
    assert vale.get("Mole", "about") == "Sells the maps"
    assert "Mole" not in public(vale)


def test_a_secret_title_is_not_taken_for_an_open_one(vale, apart):
    apart("session start Heist", "session start Heist --secret", shared="session end")
    assert "not equally secret" in vale.refused("merge laptop")


@pytest.mark.parametrize("force", ["", "--force"])
def test_a_reveal_does_not_open_words_that_its_copy_never_saw(vale, apart, force):
    laptop = apart("fix 6 --text 'The abbot did it'", "reveal 6", shared="note 'Someone did it' --secret")
    assert "#6" in vale.refused(f"merge laptop {force}")
    vale.play("-c laptop backup other \n -c other merge vale.pbta")  # there, the secret fix hides it again
    assert "abbot" not in public(vale) + str(laptop("log --players")) + vale.text("-c other log --players")
    vale.play("reveal 6 \n merge laptop")
    assert "abbot" in public(vale)


def test_a_reveal_does_not_open_what_the_other_copy_hid_for_itself(vale, apart):
    apart("note Rain \n hide 6", "hide 6 \n reveal 6", shared="note 'The abbot did it'")
    assert "would show the players" in vale.refused("merge laptop")


def test_a_reveal_of_what_both_had_is_merged(vale, apart):
    apart("note Rain", "reveal 6", shared="note 'The abbot did it' --secret")
    vale("merge laptop")
    assert "abbot" in public(vale)
