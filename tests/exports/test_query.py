import pytest

from projections.index import query as database
from tests.exports.hostile import SECRET
from tests.exports.reading import files_in

ENDLESS = "with recursive n(x) as (select 1 union all select x + 1 from n) "


def test_rows_as_a_table_and_as_json(tale):
    asked = "select who, count(*) as rolls, avg(total) mean from ROLLS where not undone group by who"
    assert tale(["query", asked]) == [
        {"who": "Bryn", "rolls": 2, "mean": 9.0},
        {"who": "Ila", "rolls": 1, "mean": 8.0},
    ]
    assert tale.text(["query", asked]).splitlines() == [
        "who   rolls  mean",
        "────  ─────  ────",
        "Bryn  2      9",
        "Ila   1      8",
    ]


def test_no_rows(tale):
    assert tale("query 'select * from rolls where 0'") == []
    assert "No rows." in tale.text("query 'select * from rolls where 0'")


@pytest.mark.parametrize(
    ("asked", "rows"),
    [
        ("select count(*) n from rolls join modifiers using (entry)", [{"n": 2}]),
        ("select rowid from entries_fts('quiet')", [{"rowid": 14}]),
        ("select value from json_each('[4]');", [{"value": 4}]),
        ("select name from pragma_table_info('needs') where pk", [{"name": "need"}]),
        ("select 1 a, 2 a, x'ff' b, 9e999 c, null d", [{"a": 1, "a_2": 2, "b": "ff", "c": "inf", "d": None}]),
    ],
)
def test_what_sqlite_can_read(tale, asked, rows):
    assert tale(["query", asked]) == rows


@pytest.mark.parametrize(
    "statement",
    [
        "delete from rolls",
        "with gone as (select 1) update rolls set total = 12 returning *",
        "drop table rolls",
        "create temp table mine (x)",
        "update sqlite_master set sql = ''",
        "insert into entries_fts (entries_fts) values ('rebuild')",
        "attach 'vale.pbta' as campaign",
        "attach 'new.db' as other",
        "vacuum into 'new.db'",
        "pragma query_only = off",
        "pragma writable_schema = on",
        "select load_extension('nothing')",
    ],
)
def test_it_only_reads(tale, statement):
    before = files_in()
    assert "can only read" in tale.refused(["query", statement])
    assert files_in() == before


@pytest.mark.parametrize(
    "asked", ["select * from dice", "selec 1", "", "select 1; select 2", "select '\udcff'"]
)
def test_a_mistake_lists_the_tables(tale, asked):
    assert "rolls, modifiers, changes" in tale.refused(["query", asked])


def test_an_unknown_column_lists_the_columns(tale):
    assert "sessions: session, date, title" in tale.refused("query 'select day from sessions'")


def test_a_runaway_query_is_stopped(tale, monkeypatch):
    monkeypatch.setattr(database, "ROWS", 100)
    assert "LIMIT" in tale.refused(["query", ENDLESS + "select x from n"])
    assert "too big" in tale.refused("query 'select zeroblob(1000000000)'")
    monkeypatch.setattr(database, "SECONDS", 0)
    assert "stopped" in tale.refused(["query", ENDLESS + "select count(*) from n"])


def test_the_gm_sees_secrets_and_players_do_not(hostile):
    asked = ["query", f"select summary from entries_fts('{SECRET}')"]
    assert hostile(asked)
    assert hostile([*asked, "--players"]) == []
