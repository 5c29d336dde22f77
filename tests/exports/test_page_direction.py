"""Right-to-left words and a note's layout, by where the browser puts each letter."""

import pytest

from projections.exports.obsidian import file_stem
from projections.exports.text import printable
from tests.exports.browsing import visit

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
