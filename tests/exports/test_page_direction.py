"""Right-to-left words and a note's layout, by where the browser puts each letter."""

import pytest

from projections.exports import direction
from projections.exports.obsidian import file_stem
from projections.exports.text import printable
from tests.exports.browsing import visit
from tests.exports.reading import MARKDOWN, csv_rows, exported, rendered

DANA, YUSUF, HELLO = "דנה", "يوسف", "שלום"
RLE, PDF, RLO, RLI, PDI, RLM = "\u202b", "\u202c", "\u202e", "\u2067", "\u2069", "\u200f"

_LEFT_EDGE = """(element, words) => {
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
        const at = walker.currentNode.data.indexOf(words), range = new Range();
        if (at < 0) continue;
        range.setStart(walker.currentNode, at);
        range.setEnd(walker.currentNode, at + words.length);
        return range.getBoundingClientRect().left;
    }
}"""


def left_to_right(element, *words):
    return sorted(words, key=lambda word: element.evaluate(_LEFT_EDGE, word))


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        (f"a {RLI}{HELLO}!{PDI} b", None),
        (f"{RLE}x {RLI}y{PDI}{PDF}{RLM}", None),
        (f"\u202d+1 555{PDF}", None),
        (f"a {RLO}b{PDF} c", "a \ufffdb c"),
        (f"a{PDI} {RLE}b", "a b"),
        (f"{RLI}a{PDF}", "a"),
        (f"{RLE}a\nb{PDF}", "a\nb"),
        (f"<td>{RLI}a</td><td>b{PDI}</td>", "<td>a</td><td>b</td>"),
        ("a bell\x07", "a bell\ufffd"),
    ],
)
def test_direction_marks_stay_only_where_they_cannot_turn_other_text(typed, kept):
    assert printable(typed) == (kept or typed)


def test_a_file_name_has_no_direction_marks():
    assert file_stem(f"{RLI}{DANA}{PDI}") == DANA


def test_in_a_browser_names_and_the_sums_beside_them_keep_their_order(new_page, vale):
    vale.play(f"""
        add pc {DANA}
        add pc {YUSUF}
        move {DANA} fight --target {YUSUF} --dice 3,4
        fix last --dice 5,6
        gain {DANA} wealth 37
        bond {DANA} {YUSUF} '{HELLO}!'
    """)
    page = new_page(1400)
    visit(page, vale)
    was = page.locator("#rolls small").first
    assert left_to_right(was, "3+4", "= 7", YUSUF, DANA) == [DANA, YUSUF, "3+4", "= 7"]
    legend = page.locator(".legend span", has_text="37")
    assert left_to_right(legend, "37", DANA) == [DANA, "37"]
    assert left_to_right(page.locator(".luck h4").first, "1 roll", DANA) == [DANA, "1 roll"]
    for bond in (page.locator(".cell", has_text=HELLO), page.locator(".beat", has_text=HELLO)):
        assert left_to_right(bond, HELLO, "!", YUSUF) == [YUSUF, "!", HELLO]


def test_in_a_browser_each_line_of_a_note_has_its_own_direction_and_indent(new_page, vale):
    vale(["note", f"{HELLO} Bryn {DANA}!\nThen English?"])
    vale(["note", f"He said {RLI}Bob {HELLO}{PDI} twice"])
    vale(["note", "  first\n      second\nthird Ila"])
    vale(["note", f"{YUSUF} 3!", "--about", "Ila"])
    page = new_page(1400)
    visit(page, vale)
    assert "\ufffd" not in page.content()
    mixed, marked, indented, about = page.locator(".note").all()
    for note in (mixed, page.locator(".lore p", has_text="English")):
        assert left_to_right(note, HELLO, "Bryn", DANA, "!") == ["!", DANA, "Bryn", HELLO]
        assert left_to_right(note, "?", "Then") == ["Then", "?"]
    assert left_to_right(marked, "Bob", HELLO, "said", "twice") == ["said", HELLO, "Bob", "twice"]
    for note in (indented, page.locator(".lore p", has_text="second")):
        assert left_to_right(note, "second", "first", "third") == ["third", "first", "second"]
    assert left_to_right(about, YUSUF, "3", "!", "Ila", "About") == ["About", "Ila", "!", "3", YUSUF]


WIZARD, SAID, GOLD, DAVID, GREAT = "הקוסם", "אמר", "זהב", "דוד", "הגדול"


@pytest.mark.parametrize(
    ("line", "apart"),
    [
        (f"gets {WIZARD} 2.", [f"{WIZARD} 2"]),
        (f"{DANA} · Fight → {DAVID} Smith {GREAT}, 3+4 = 7", [DANA, f"{DAVID} Smith {GREAT}"]),
        (f"+1 help from {YUSUF} = 3", [YUSUF]),
        (f"from {DANA} 3+4", [DANA]),
        (f"of {GOLD} 0 → 3", [GOLD]),
        (f"{DANA} hits {YUSUF}", [DANA, YUSUF]),
        (f"{WIZARD} 2:", [f"{WIZARD} 2"]),
        (f"“Why?” and “{HELLO} Bob!”", [f"{HELLO} Bob!"]),
    ],
)
def test_a_name_is_set_apart_whole(line, apart):
    pieces = list(direction.phrases(line))
    assert "".join(piece for piece, _ in pieces) == line
    assert [piece for piece, is_apart in pieces if is_apart] == apart


@pytest.fixture
def mixed(vale):
    vale.play(f"""
        add pc {DANA}
        add pc {YUSUF}
        track {DANA} {GOLD}
        gain {DANA} {GOLD} 37
        move {DANA} fight --target {YUSUF} --dice 3,4
        fix last --dice 5,6
        note "Bob {SAID} {HELLO}!"
        note "{DANA} went home early"
        note "{YUSUF} 9?"
    """)
    return vale


def check_the_notes(having):
    assert left_to_right(having("Bob"), "Bob", SAID, HELLO) == [HELLO, SAID, "Bob"]
    assert left_to_right(having("went home"), "went", DANA, "early") == [DANA, "went", "early"]
    assert left_to_right(having("9?"), "9", YUSUF, "?") == ["?", "9", YUSUF]


def test_in_a_browser_a_note_runs_as_most_of_its_words_do(new_page, mixed):
    page = new_page(1400)
    visit(page, mixed)
    check_the_notes(lambda words: page.locator(".note", has_text=words))


@pytest.mark.parametrize("way", ["ltr", "auto"])
def test_in_a_browser_markdown_keeps_its_order_whichever_way_the_reader_goes(new_page, mixed, way):
    page = new_page(1400)
    page.set_content(MARKDOWN.render(exported(mixed, "markdown", "--mechanics")))
    page.eval_on_selector_all("p, li", "(found, way) => found.forEach(one => one.dir = way)", way)
    check_the_notes(lambda words: page.locator("p", has_text=words).first)
    roll = page.locator("li", has_text="Fight").first
    assert left_to_right(roll, YUSUF, "Fight", DANA) == [DANA, "Fight", YUSUF]
    cells = page.locator("li", has_text="Supplies").filter(has_text=GOLD)
    assert left_to_right(cells, "37", GOLD) == [GOLD, "37"]


def test_in_a_browser_partylog_and_a_spreadsheets_line_keep_their_order(new_page, mixed):
    page = new_page(1400)
    lines = [*exported(mixed, "partylog").splitlines(), csv_rows(mixed)[0]["was"]]
    page.set_content("".join(f"<p>{line}</p>" for line in lines))
    check_the_notes(lambda words: page.locator("p", has_text=words).first)
    assert left_to_right(page.locator("p", has_text="37]"), "37", GOLD, DANA) == [DANA, GOLD, "37"]
    assert left_to_right(page.locator("p").last, "3+4", "= 7", YUSUF, DANA) == [DANA, YUSUF, "3+4", "= 7"]
    assert f"@({DANA}) Fight on {YUSUF}" in lines  # names stay as they are, for the programs that match them


def test_a_mark_of_direction_never_joins_an_address_or_undoes_a_names_bold(vale):
    vale.play(f"note '{HELLO} {SAID} https://example.org/a' \n add npc '{WIZARD}!'")
    text = exported(vale, "markdown")
    assert "https://example.org/a " in text
    assert any(f"{WIZARD}!" in name for name in rendered(text).texts("strong"))
