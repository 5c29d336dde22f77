import pytest

from projections.index.schema import TABLES
from tests.exports.hostile import NAMES, NOTES
from tests.exports.reading import sql


def export(pbta, flags=""):
    pbta(f"export sqlite -o out --force {flags}")


def test_rolls_and_their_modifiers(tale):
    export(tale)
    assert sql("select entry, die1, dice, total, band, undone, corrected, rerolls from rolls") == [
        (7, 3, 6, 7, "7-9", 0, 0, None),
        (10, 1, 3, 3, "6-", 1, 0, None),
        (12, None, 9, 8, "7-9", 0, 0, 10),
        (17, 6, 11, 11, "10+", 0, 1, None),
    ]
    assert sql("select entry, amount from modifiers") == [(7, 1), (12, -1)]


def test_sessions_goals_and_needs(tale):
    export(tale)
    assert sql("select * from sessions") == [
        (1, "2026-03-07", "Arrival", 4, 13),
        (2, "2026-03-14", "Below", 15, 21),
    ]
    assert sql("select title, who, need, text, needs.done from goals join needs using (goal)") == [
        ("Build a boat", "Bryn", "1.1", "Timber", 1),
        ("Build a boat", "Bryn", "1.2", "Tar", 0),
    ]


def test_changes_add_up_to_the_sheet_through_rollovers_lapsed_holds_and_undos(ashfall):
    ashfall.play("""
        gain Keeler xp 6
        spend Keeler barter 3
        undo
        move Marie read-a-person --dice 6,6
        scene Later
    """)
    export(ashfall)
    assert sql("select event, amount, value from changes where field in ('xp', 'read-a-person')") == [
        ("gained", 5, 5), ("field-set", -5, 0), ("gained", 1, 1), ("gained", 3, 3), ("holds-ended", -3, 0),
    ]  # fmt: skip
    totals = sql(
        "select who, field, sum(amount), s.value from changes join sheets s using (who, field) group by 1, 2"
    )
    assert {("Keeler", "barter", 4, 4), ("Marie", "hx.Keeler", 3, 3)} <= set(totals)
    assert all(total == value == ashfall.get(who, field) for who, field, total, value in totals)


@pytest.mark.parametrize("flags", ["", "--gm", "--who Bryn", "--session 1 --who Bryn --gm"])
def test_every_table_has_keys_that_hold(hostile, flags):
    hostile.play("gain Bryn insight 2\nscene Next\nadd pc Gone\nmove Gone evade --dice 3,4\nundo\nundo")
    export(hostile, flags)
    assert sql("pragma integrity_check") == [("ok",)]
    assert sql("pragma foreign_key_check") == []
    assert all(sql(f"select name from pragma_table_info('{table}') where pk") for table in TABLES)
    assert {row[2] for row in sql("pragma foreign_key_list(rolls)")} == {"entries", "sessions", "characters"}


def test_full_text_search(tale):
    export(tale)
    assert sql("select rowid from entries_fts where entries_fts match 'shiver'") == [(6,)]


def test_text_is_stored_as_it_was_typed(hostile):
    export(hostile)
    assert [name for (name,) in sql("select name from characters")] == ["Bryn", *NAMES]
    assert [text for (text,) in sql("select text from entries where kind = 'note'")][:-1] == NOTES


def test_query_reads_the_same_tables(tale):
    export(tale, "--gm")
    for table in TABLES:
        asked = [tuple(row.values()) for row in tale(["query", f"select * from {table}"])]
        assert asked == sql(f"select * from {table}") != []
