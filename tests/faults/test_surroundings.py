"""Old terminals, closed pipes and a hostile environment."""

import json
import os
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.driver import not_on_windows
from tests.faults.harness import ENTRIES, FILE, process, store

TEXT = "Zoë — 谷 🎲"


@pytest.mark.parametrize("encoding", ["ascii", "cp1252", "cp437"])
def test_an_old_terminal_shows_what_it_can_and_the_text_is_kept(road, encoding):
    road(["note", TEXT])
    lines = "log -n 1\nsheet Bryn\nrules\nbryn fight 3,4\nrules 'no such move'\nshow 321 --json\n"
    result = process("play", lines, {"PYTHONIOENCODING": encoding}, encoding)
    assert ("Zoe - ? ?" if encoding == "ascii" else "Zoë") in result.out
    assert "3+4" in result.out and "no such move" in result.err and "pbta failed" not in result.err
    assert TEXT in json.dumps(json.loads(result.out.splitlines()[-1]), ensure_ascii=False)


@not_on_windows("Windows has no C locale")
def test_the_c_locale_stores_no_garbled_text(road):
    plain = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    assert process("sheet Bryn", env=plain, encoding="ascii").code == 0
    if process(["note", TEXT], env=plain, encoding="ascii").code == 0:
        assert TEXT in road.text("show last")
    else:
        assert road("verify")["entries"] == ENTRIES


@contextmanager
def closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w") as pipe:
        yield pipe


@pytest.mark.parametrize("line", ["log", "log --json", "demo", "--help", "merge --help"])
def test_a_closed_pipe_ends_the_output_quietly(road, line):
    with closed_pipe() as pipe:
        assert process(line, stdout=pipe) == (0, "", "")


@pytest.mark.parametrize(("first", "code"), [("", 0), ("spend Nobody wealth 1\n", 1)])
def test_a_closed_pipe_stops_the_prompt_and_is_no_failure_itself(road, first, code):
    with closed_pipe() as pipe:
        result = process("play", f"{first}note one\nnote two\n", stdout=pipe)
    assert result.code == code and bool(result.err) == bool(first)
    assert road("verify")["entries"] == ENTRIES + 1


def test_an_entry_is_recorded_though_nobody_reads_the_answer(road):
    with closed_pipe() as pipe:
        assert process("note one", stdout=pipe) == (0, "", "")
    assert road("verify")["entries"] == ENTRIES + 1


@not_on_windows("needs a process to start without its streams")
def test_an_entry_is_recorded_with_every_stream_closed(road):
    assert process("note one", preexec_fn=lambda: os.closerange(0, 3)).code == 0
    assert road("verify")["entries"] == ENTRIES + 1


def test_a_closed_pipe_does_not_hide_a_failure(road):
    store(9, b"")
    with closed_pipe() as pipe:
        assert process("verify --json", stdout=pipe, stderr=pipe).code == 1


SETTINGS = [
    "PERSISTENCE_MODULE", "INFRASTRUCTURE_FACTORY", "FACTORY_TOPIC", "APPLICATION_RECORDER_TOPIC",
    "TRANSCODER_TOPIC", "MAPPER_TOPIC", "COMPRESSOR_TOPIC", "CIPHER_TOPIC", "CIPHER_KEY", "SQLITE_DBNAME",
    "SQLITE_LOCK_TIMEOUT", "CREATE_TABLE", "ORIGINATOR_ID_TYPE", "IS_SNAPSHOTTING_ENABLED",
    "AGGREGATE_CACHE_MAXSIZE", "SINGLE_ROW_TRACKING", "TZINFO_TOPIC",
]  # fmt: skip


@pytest.mark.parametrize("junk", ["planted:Thing", "", "%s ü"])
def test_the_settings_of_eventsourcing_are_not_obeyed(road, junk):
    Path("planted.py").write_text("open('imported', 'w')")
    names = (prefix + name for name in SETTINGS for prefix in ("", "CAMPAIGN_", "APPLICATION_"))
    assert process("note hello", env=dict.fromkeys(names, junk)).err == ""
    assert road("verify")["entries"] == ENTRIES + 1
    assert {path.name for path in Path().iterdir()} == {str(FILE), "planted.py"}
