"""Counting things in English, and measuring text for a terminal."""

import pytest

from cli.output import console, layout
from projections.words import wording


@pytest.mark.parametrize(
    ("one", "three"),
    [
        ("torch", "3 torches"),
        ("coil of rope", "3 coils of rope"),
        ("throwing knife", "3 throwing knives"),
        ("wolf", "3 wolves"),
        ("staff", "3 staves"),
        ("talisman", "3 talismans"),
        ("cow", "3 cows"),
        ("chalk", "3 lots of chalk"),
    ],
)
def test_several_of_a_thing(one, three):
    assert wording.thing(one, 3) == three


@pytest.mark.parametrize(
    ("label", "one"),
    [("pouches", "1 pouch"), ("lives", "1 life"), ("chaos", "1 chaos"), ("Supplies", "1 Supplies")],
)
def test_one_of_a_counter(label, one):
    assert wording.counted(1, label) == one


@pytest.mark.parametrize(
    ("text", "columns"), [("7–9 ✓", 5), ("谷间", 4), ("Zoe\u0308", 3), ("🎲", 2), ("👩\u200d🚀", 2)]
)
def test_the_columns_that_a_text_fills(text, columns):
    assert layout.columns(text) == columns


def test_the_programs_own_marks_fill_one_column_each():
    marks = "".join(mark for mark in console.NARROW if mark.isprintable())
    assert layout.columns(marks + "谷") == len(marks) + 2
