"""Ways in which an open entry could give away a secret. The table has Bryn, Ila and the Ogre; next is #6."""

import pytest


@pytest.mark.parametrize(
    ("line", "change"),
    [
        ("note The well is dry", "--text Zebra"),
        ("add npc Orc", "--name Zebra"),
        ("set Ogre about Tall", "--value Zebra"),
        ("move Bryn warding --pick 1,2 --dice 6,6 --about Door", "--about Zebra"),
    ],
)
def test_words_in_a_secret_fix_stay_secret(vale, line, change):
    before = vale.play(f"{line} \n log --players")
    assert vale(f"fix 6 {change} --secret")["secret"]
    assert "Zebra" in vale.text("show 6")
    assert "Zebra" not in "".join(
        vale.text(f"{reader} --players") for reader in ("log", "list", "sheet Bryn")
    )
    vale("undo")
    assert [entry["headline"] for entry in vale("log --players")] == [entry["headline"] for entry in before]


def test_a_number_set_in_a_secret_fix_stays_secret_but_dice_keep_their_trail(vale):
    vale.play("set Bryn wealth 5 \n fix 6 --value 77 --secret \n move Bryn observe --dice 3,4")
    assert (vale.get("Bryn", "wealth"), vale.get("Bryn", "wealth", "--players")) == (77, 20)
    vale("fix 8 --dice 5,5 --secret --why Zebra")
    assert "dice 3,4 → 5,5" in vale.text("show 8 --players")


def test_replaced_words_go_and_the_dice_stay(vale):
    vale.play("move Bryn observe --dice 3,4 --about 'Is Okapi guilty?' \n fix 6 --about Who? --dice 5,5")
    assert "Okapi" in vale.text("show 6")
    seen = vale("show 6 --players")
    assert [part["part"] for part in seen["revisions"][0]["parts"]][:2] == ["dice", "result"]
    assert (seen["text"], "Okapi" in str(seen)) == ("Who?", False)
    vale("undo 6")
    seen = vale("show 6 --players")
    assert (seen["text"], seen["roll"]["total"], seen["undone"]) == ("", 10, True)


def test_the_past_has_its_own_numbers_in_todays_words(vale):
    vale.play("add npc Okapi --set hp=3 \n fix 6 --name Orc --set hp=5")
    assert vale("get Orc hp --at 6 --players") | {"secrecy": ""} == {
        "who": "Orc", "field": "hp", "value": 3, "secrecy": "",
    }  # fmt: skip


@pytest.mark.parametrize(
    "line",
    [
        "note vex harrow is watching",
        "note 'Véx Harrow’s dog barks'",
        "bond Bryn Ila 'We both fear Vex Harrow'",
        "gain Bryn wealth --for 'paid by Vex Harrow'",
        "scene Vex Harrow at home",
        "move Bryn observe --dice 3,4 --about 'Where is Vex Harrow?'",
        "goal add Bryn 'Find Vex Harrow' --need Luck",
        "add npc 'Vex Harrow’s brother'",
        "fix 7 --text 'Vex Harrow waits'",
        "undo 7 --why 'it was Vex Harrow'",
        "reveal 8",
        "note 'Vex Harrow was there' --after 5",
    ],
)
def test_open_words_that_hold_a_secret_name_are_refused(vale, line):
    vale.play("add npc 'Vex Harrow' --secret \n note Rain \n note 'Vex Harrow lies' --secret")
    assert "--open" in vale.refused(line)
    assert not vale(f"{line} --open")["secret"]


def test_part_of_a_secret_name_or_a_known_name_is_no_leak(vale):
    vale.play("add npc 'Vex Harrow' --secret \n add npc Reed --secret \n add npc 'Captain Reed' --open")
    for line in ("note They harrow the field", "note Captain Reed is late", "gain Bryn xp"):
        assert not vale(line)["secret"]


def test_a_secret_new_name_and_a_line_that_a_clock_reaches_are_guarded_too(vale):
    vale.play("rename Ogre Grindle --secret \n add clock Flood \n set Flood 1 'Grindle swims'")
    assert "Grindle" in vale.refused("note Grindle roars")
    assert "Grindle" in vale.refused("tick Flood")


def test_a_secret_bonus_counts_without_its_label(vale):
    vale.play("gain Bryn forward 2 --secret \n move Bryn observe --dice 3,4")
    assert [(term["amount"], term["reason"]) for term in vale("show 7")["roll"]["modifiers"]] == [
        (2, "forward")
    ]
    seen = vale("show 7 --players")
    assert [(term["amount"], term["reason"]) for term in seen["roll"]["modifiers"]] == [(2, "situation")]
    assert "forward" not in str(seen)


def test_an_open_item_is_there_without_the_particulars_of_a_secret_one(vale):
    vale.play(
        "item add Bryn gem --load 3 --tag cursed --secret \n item add Bryn gem \n item drop Bryn gem --to Ila"
    )
    assert [(item["name"], item["count"], item["tags"]) for item in vale("sheet Ila --players")["items"]] == [
        ("gem", 1, [])
    ]
    assert [item["name"] for item in vale("sheet Bryn --at 7 --players")["items"]] == ["gem"]


def test_the_players_are_given_no_fingerprint(vale):
    assert vale("status")["fingerprint"]
    assert vale("status --players")["fingerprint"] is None


def test_get_and_json_mark_what_is_secret(vale):
    vale.play("gain Bryn wealth 5 --secret \n item add Bryn rope --secret \n item add Bryn sword")
    assert (vale.text("get Bryn wealth"), vale.text("get Bryn xp")) == ("25 [secret]\n", "0\n")
    assert (vale("get Bryn wealth")["secrecy"], vale("get Bryn xp")["secrecy"]) == ("secret", "")
    sheet = vale("sheet Bryn")
    assert sheet["secret_fields"] == {"wealth": "secret"}
    assert [item["secrecy"] for item in sheet["items"]] == ["secret", ""]
    assert vale("sheet Bryn --players")["secret_fields"] == {}


def test_a_secret_scene_tells_the_players_nothing(vale):
    before = vale.play("move Bryn observe --dice 5,5 \n sheet Bryn --players")
    vale("scene The crypt --secret")
    assert vale("sheet Bryn --players") == before
    assert vale("log --players")[-1]["entry"] == 6


def test_a_goal_has_one_number_for_everyone(vale):
    vale.play("""
        goal add Ila Revenge --need Poison --secret
        goal add Bryn Tower --need Stone
        goal need 2 Bribe --secret
        goal need 2 Mason
    """)
    (seen,) = vale("goal show --players")
    assert (seen["number"], [(need["number"], need["text"]) for need in seen["needs"]]) == (
        "2", [("2.1", "Stone"), ("2.3", "Mason")],
    )  # fmt: skip
    assert vale("goal show 2.3")["text"] == vale("goal show 2.3 --players")["text"] == "Tower"


def test_hiding_a_ward_again_takes_back_the_xp_of_revealing_it(vale):
    vale.play("move Bryn warding --pick 1,2 --dice 1,1 \n reveal 6")
    assert vale.get("Bryn", "xp") == 1
    vale("hide 6")
    assert (vale.get("Bryn", "xp"), vale.get("Bryn", "xp", "--players")) == (0, 0)
    assert "XP" not in vale.text("log --players")
    vale("reveal 6")
    assert vale.get("Bryn", "xp") == 1


def test_the_gm_can_go_on_using_the_name_that_the_table_knows(vale):
    vale.play("rename Ogre Demon --secret \n hit Bryn Ogre --dice 1,1,1")
    assert (vale("show last")["target"], vale("show last --players")["target"]) == ("Demon", "Ogre")


def test_the_gms_sheet_does_not_call_a_line_secret_that_the_players_can_read(vale):
    vale.play("add npc Zor --secret \n bond Bryn Zor 'I owe him'")
    assert "someone: I owe him" in vale.text("sheet Bryn --players")
    assert "Zor: I owe him [partly secret]" in vale.text("sheet Bryn")


def test_a_secret_new_name_for_copies_is_kept_from_the_players(vale):
    vale.play("add npc Guard --copies 2 \n fix last --text Doppelganger --secret")
    assert "Doppelganger" not in vale.text("log --players") + vale.text("list npcs --players")
