"""What comes out of the printer."""

import pytest

from tests.exports.browsing import make_traceable, pages_in, play_many, traced_in, visit


def print_the_sheets(page, paper="A4"):
    page.evaluate("window.print = () => {}; null")
    page.get_by_text("Print the sheets").click()
    return page.pdf(format=paper)


def give(pbta, who, count):
    play_many(pbta, [f'item add "{who}" "curious thing {n}" --tag odd' for n in range(count)])


@pytest.mark.parametrize("game", ["fantasy", "apocalypse", "dungeon-world"])
def test_each_sheet_keeps_to_one_page_with_eight_more_items(page, pbta, game):
    pbta(f"-c demo.pbta demo --game {game}")
    party = [sheet["name"] for sheet in pbta("sheet") if sheet["kind"] == "pc"]
    for who in party:
        give(pbta, who, 8)
    visit(page, pbta)
    for paper in ("A4", "Letter"):
        assert pages_in(print_the_sheets(page, paper)) == len(party) + 1  # the party has one too


def test_a_sheet_that_needs_more_pages_has_its_name_on_each(page, vale):
    give(vale, "Bryn", 90)
    visit(page, vale)
    make_traceable(page, ".sheet h3")
    pdf = print_the_sheets(page)
    pages_with_a_name = pdf.count(b"/Annots")
    assert (pages_in(pdf), pages_with_a_name, set(traced_in(pdf))) == (3, 3, {"Bryn", "Ila"})


def test_a_retired_pc_is_on_the_page_but_not_printed_with_the_party(page, vale):
    vale("retire Bryn")
    visit(page, vale)
    assert page.locator(".others:has(h2:text-is('Retired')) h3").all_inner_texts() == ["Bryn"]
    make_traceable(page, ".sheet h3")
    pdf = print_the_sheets(page)
    assert (pages_in(pdf), traced_in(pdf)) == (1, ["Ila"])


def test_every_roll_that_is_counted_is_printed_and_so_is_the_filter(page, vale):
    play_many(vale, ["move Bryn get-answers --dice 3,4"] * 110 + ["move Ila get-answers --dice 3,4"] * 16)
    visit(page, vale)
    make_traceable(page, "#rolls td:first-child")
    assert (page.inner_text("#count"), len(traced_in(page.pdf()))) == ("126 of 126", 126)
    page.get_by_label("Character").select_option("Bryn")
    assert (page.inner_text("#count"), len(traced_in(page.pdf()))) == ("110 of 126", 110)
    page.emulate_media(media="print")
    assert page.locator("#filtered:visible").inner_text() == "Only: \u2068Bryn\u2069"


def test_printed_sheets_have_their_notes_and_the_partys_own(page, vale):
    vale.play("""
        note Limps --about Bryn
        gain party wealth 3
        note Indebted --about party
        note Smells --about Ogre
    """)
    visit(page, vale)
    make_traceable(page, ".sheet h3, .lore .written")
    pdf = print_the_sheets(page)
    printed = [text.partition("%20session")[0] for text in traced_in(pdf)]
    assert (pages_in(pdf), set(printed)) == (3, {"Bryn", "Limps", "Ila", "The%20party", "Indebted"})
