"""Selling, handing over, wearing and stowing. Light armor has 1 box, heavy 2, and a shield adds 1."""

import pytest

from tests.world.reading import each, names


@pytest.fixture
def armed(trio):
    trio.play("item add Bryn heavy-armor \n item add Bryn sword")
    return trio


def boxes(pbta, who):
    """The Armor on a sheet, as it is drawn."""
    return pbta.text(f"sheet {who}").partition("Armor ")[2].partition("\n")[0].split(" ")[0]


def test_a_sale_fetches_the_listed_cost_or_the_price_agreed(armed):
    armed.play("item sell Bryn sword \n item sell Bryn heavy --cost 7")
    assert (armed.get("Bryn", "wealth"), armed("sheet Bryn")["items"]) == (10 + 2 + 7, [])


def test_a_buyer_with_a_purse_pays_from_it(armed):
    assert "Ila has 0 Wealth" in armed.refused("item sell Bryn sword --to Ila")
    armed.play("gain Ila wealth 3 \n item sell Bryn sword --to Ila")
    assert each(armed, "wealth", "Bryn", "Ila") == [12, 1]
    assert names(armed("sheet Ila")["items"]) == ["sword"]


def test_what_has_no_cost_needs_a_price(trio):
    trio("item add Bryn torch 3")
    assert "--cost" in trio.refused("item sell Bryn torch")
    trio.refused("item sell Bryn torch --cost -1")
    trio("item sell Bryn torch 2 --cost 1")
    assert (trio.get("Bryn", "wealth"), trio("sheet Bryn")["items"][0]["count"]) == (12, 1)


def test_a_whole_kit_is_handed_over_with_its_marks_and_supplies(armed):
    armed.play("mark Bryn armor 1 \n item drop Bryn all --to Ila")
    assert (armed("sheet Bryn")["items"], len(armed("sheet Ila")["items"])) == ([], 2)
    assert (each(armed, "armor", "Bryn", "Ila"), each(armed, "supplies", "Bryn", "Ila")) == ([0, 1], [0, 2])
    armed("undo")
    assert each(armed, "armor", "Bryn", "Ila") == [1, 0]


def test_the_dead_and_the_retired_leave_their_kit(armed):
    armed.play("mark Bryn dead \n retire Bryn \n item drop Bryn all --to party")
    assert len(armed("sheet party")["items"]) == 2


def test_everyones_kit_goes_to_one_of_them_though_another_has_none(armed):
    armed.play("item add Ila rope \n item drop everyone all --to Ila")
    assert len(armed("sheet Ila")["items"]) == 3
    assert "carries nothing" in armed.refused("item drop Corvo all")


def test_marks_last_through_the_stash(armed):
    armed.play("mark Bryn armor 2 \n item drop Bryn heavy --to party \n item drop party heavy --to Ila")
    assert boxes(armed, "Ila") == "■■"


def test_gear_marks_go_with_their_container(trio):
    trio.play("item add Bryn backpack \n mark Bryn gear 3 \n item drop Bryn all --to Ila")
    assert each(trio, "gear", "Bryn", "Ila") == [0, 3]


@pytest.mark.parametrize(
    ("item", "drawn"),
    [("heavy-armor", "□□"), ("light-armor", "□□"), ("full-plate", "□□□"), ("shield", "□□□")],
)
def test_only_the_best_suit_protects_but_a_shield_adds_to_it(armed, item, drawn):
    armed(f"item add Bryn {item}")
    assert boxes(armed, "Bryn") == drawn


def test_what_is_stowed_does_not_protect_and_is_not_mended_by_it(armed):
    armed.play("mark Bryn armor 1 \n item stow Bryn heavy")
    armed.refused("mark Bryn armor")
    assert "already" in armed.refused("item stow Bryn heavy")
    armed("item wear Bryn heavy")
    assert boxes(armed, "Bryn") == "■□"


def test_to_wear_one_suit_is_to_stow_the_other(armed):
    armed.play("item add Bryn light-armor \n item wear Bryn light")
    assert boxes(armed, "Bryn") == "□"
    assert [item["name"] for item in armed("sheet Bryn")["items"] if item["stowed"]] == ["heavy armor"]


@pytest.mark.parametrize("line", ["item drop Bryn heavy", "item stow Bryn heavy", "item sell Bryn heavy"])
def test_a_battered_spare_is_still_battered_when_it_comes_to_protect(armed, line):
    armed.play(f"item add Ila light-armor \n mark Ila armor \n item drop Ila light --to Bryn \n {line}")
    assert boxes(armed, "Bryn") == "■"


def test_the_pack_shows_the_supplies_that_fill_it(trio):
    sheet = trio.text("sheet Bryn")
    assert "Supplies ×2" in sheet and "pack 2/6" in sheet


def test_a_secret_item_stays_secret_when_the_kit_changes_hands(armed):
    armed.play(
        "item add Bryn Zither --load 1 --secret \n item stow Bryn Zither \n item drop Bryn all --to Ila"
    )
    assert "Zither" in armed.text("sheet Ila")
    assert "Zither" not in armed.text("sheet Ila --players") + armed.text("log --players")
