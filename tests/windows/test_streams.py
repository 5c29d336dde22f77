"""Text through pipes and redirections."""

import errno
import os
import subprocess
from pathlib import Path

import pytest

from cli.output import streams
from tests.driver import PROGRAM
from tests.faults.harness import process

TEXT = "Zoë met Борис — 谷 🎲"


def piped(data):
    return subprocess.run([*PROGRAM, "play"], input=data, capture_output=True, timeout=120)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_piped_text_is_stored_as_it_was_written(vale, encoding):
    assert piped(f"note {TEXT}\r\ngain Bryn wealth 2\r\n".encode(encoding)).returncode == 0
    assert TEXT in vale.text("show 6")
    assert vale.get("Bryn", "wealth") == 22


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be"])
def test_piped_utf_16_is_refused_with_its_cause(vale, encoding):
    done = piped("note Hello\r\ngain Bryn wealth 2\r\n".encode(encoding))
    assert done.returncode == 1 and b"not UTF-8" in done.stderr and b"pbta run FILE" in done.stderr
    assert vale("status")["entries"] == 5


def test_a_piped_line_in_a_code_page_is_refused_alone(vale):
    done = piped("gain Bryn wealth 2\nnote Zoë\n".encode("cp1252"))
    assert done.returncode == 1 and b"save its file as UTF-8" in done.stderr
    assert (vale("status")["entries"], vale.get("Bryn", "wealth")) == (6, 22)


def test_redirected_answers_and_refusals_keep_every_letter(vale):
    vale(["note", TEXT])
    with Path("log.txt").open("wb") as file:
        assert process("log -n 1", stdout=file).code == 0
    assert TEXT in Path("log.txt").read_text("utf-8")
    assert "Борис" in process("sheet Борис").err


def test_nothing_is_asked_of_the_null_device(vale):
    null = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL}
    done = subprocess.run([*PROGRAM, "play"], **null, stderr=subprocess.PIPE, timeout=120)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize(("chosen", "written"), [("", "utf-8"), (":strict", "utf-8"), ("cp1251", "cp1251")])
def test_a_code_page_is_used_only_if_the_user_chose_it(monkeypatch, chosen, written):
    monkeypatch.setenv("PYTHONIOENCODING", chosen)
    with Path("out").open("w", encoding="cp1251") as given, streams.reopened(given) as stream:
        stream.write("Борис")
    assert Path("out").read_bytes() == "Борис".encode(written)
    with Path("out").open(encoding="cp1251") as given, streams.reopened(given) as stream:
        assert stream.read() == "Борис"


def test_a_pipe_that_nobody_reads_is_a_broken_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w") as given, pytest.raises(BrokenPipeError) as raised:
        stream = streams.reopened(given)
        stream.write("Anyone?")
        stream.close()
    assert raised.value.errno == errno.EPIPE
