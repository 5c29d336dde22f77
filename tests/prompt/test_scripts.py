"""`run`, and `play` without a terminal."""

import subprocess
from pathlib import Path

import pytest

from tests.driver import PROGRAM

SCRIPT = 'bryn fight 3,4 armed\nblow\nnote Zoë’s “late”\nspend bryn wealth 2 --for "a mule"\n'


@pytest.mark.parametrize(
    "data",
    [
        SCRIPT.encode(),
        SCRIPT.encode("utf-8-sig"),
        SCRIPT.encode("utf-16"),
        f"\ufeff{SCRIPT}".encode("utf-16-be"),
        SCRIPT.replace("\n", "\r\n").encode(),
        SCRIPT.replace("\n", "\r").encode(),
        SCRIPT.replace('"a mule"', "“a mule”").encode(),
        SCRIPT.replace("\n", "\n\n  # a comment\n\t").encode(),
        "".join(line[0].upper() + line[1:] for line in SCRIPT.splitlines(True)).encode(),
        "".join(f"pbta {line}" for line in SCRIPT.splitlines(True)).encode(),
    ],
)
def test_a_script_reads_alike_however_it_was_saved(vale, data):
    Path("notes.txt").write_bytes(data)
    assert vale("run notes.txt")["recorded"] == 4
    assert [entry["headline"] for entry in vale("log -n 4")] == [
        "Bryn · Fight",
        "Bryn · pick for #6",
        "Zoë’s “late”",
        "Bryn spends 2 Wealth (a mule)",
    ]


@pytest.mark.parametrize(
    "bad", ["bryn -99 wealth", "roll bryn", "frobnicate", "backup x.pbta", "run notes.txt", "new Again"]
)
def test_a_bad_line_is_named_and_nothing_lands(vale, bad):
    Path("notes.txt").write_text(f"bryn xp\n\n{bad}\nila xp\n")
    assert f"notes.txt, line 3: {bad}" in vale.refused("run notes.txt")


def test_a_dry_run_checks_and_records_nothing(vale):
    Path("notes.txt").write_text("bryn xp\nundo\nredo\nget bryn xp\n")
    assert "would record 3 entries" in vale.text("run notes.txt --dry-run")
    assert vale("status")["entries"] == 5


def test_a_script_can_be_run_in_secret(vale):
    Path("notes.txt").write_text("note hush\nsheet\ngoal add bryn Tower --need Stone\n")
    vale("run notes.txt --secret")
    assert len(vale("log --players")) == 5


def test_a_script_that_is_run_in_the_open_keeps_its_own_secrets(vale):
    Path("notes.txt").write_text("note Bells ring\nnote Zebra --secret\nnote for ila only: Okapi\n")
    vale("run notes.txt --open")
    seen = vale.text("log --players")
    assert ("Bells" in seen, "Zebra" in seen, "Okapi" in seen) == (True, False, False)
    Path("notes.txt").write_text("note Quagga did it secret\n")
    assert "Say which you mean" in vale.refused("run notes.txt --open")


def test_a_script_that_opens_with_new_makes_its_file_only_if_all_goes_well(pbta):
    Path("bad.txt").write_text("# ours\nnew Vale\nadd pc Bryn\nila xp\n")
    Path("good.txt").write_text("# ours\nnew Vale\nadd pc Bryn\nsession start --date 2020-02-02\nbryn xp\n")
    assert pbta.run("run bad.txt").code == 1
    pbta("run good.txt --dry-run")
    assert sorted(path.name for path in Path().iterdir()) == ["bad.txt", "good.txt"]
    assert pbta("run good.txt")["entry"] == 4
    assert pbta("show 4")["date"] == "2020-02-02"
    assert "already exists" in pbta.refused("run good.txt")


@pytest.mark.parametrize(
    ("data", "says"),
    [(b"note ok\nnote caf\xe9\n", "line 2"), (b"\n" * 500_001, "500,000"), (None, "Can't read")],
)
def test_a_script_that_cannot_be_read(vale, data, says):
    if data:
        Path("notes.txt").write_bytes(data)
    assert says in vale.refused("run notes.txt")


def test_piped_lines_are_played_one_by_one_past_any_error(vale):
    lines = f"\ufeffbryn xp\r\nnonsense\n{'x' * 50_000}\nbryn +2 xp\nquit\nbryn xp\n"
    result = subprocess.run([*PROGRAM, "play"], input=lines.encode(), capture_output=True, timeout=60)
    assert (result.returncode, vale.get("Bryn", "xp")) == (1, 3)
    assert b"nonsense" in result.stderr and result.stderr.count(b"too long") == 1


@pytest.mark.parametrize("ending", ["", "\n"])
@pytest.mark.parametrize(("count", "is_echoed"), [(200, True), (201, False)])
def test_only_a_script_of_more_than_200_lines_keeps_its_answers_back(vale, count, ending, is_echoed):
    Path("long.play").write_text("# padding\n" * (count - 1) + "note The bell rings" + ending)
    assert ("The bell rings" in vale.text("run long.play")) == is_echoed
