"""Real processes, and the other programs that might get at a campaign file."""

import json
import os
import shlex
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from hashlib import sha256
from pathlib import Path

from tests.driver import PROGRAM, Result

FULL = os.environ.get("PBTA_FAULTS") == "full"
FILE = Path("road.pbta")
JOURNAL = Path("road.pbta-journal")
ENTRIES = 320
PAGE = 4096


def times(small, full):
    return full if FULL else small


def command(line):
    return [*PROGRAM, *(shlex.split(line) if isinstance(line, str) else map(str, line))]


def process(line, stdin="", env=None, encoding="utf-8", **options):
    """Run `pbta` to its end. Whatever else happens, it must not show a traceback."""
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    done = subprocess.run(
        command(line), input=stdin, env=os.environ | (env or {}), encoding=encoding, timeout=120, **options
    )
    result = Result(done.returncode, done.stdout or "", done.stderr or "")
    assert "Traceback" not in result.err and "Exception ignored" not in result.err, result.err
    return result


@contextmanager
def running(line):
    pipe = subprocess.PIPE
    with subprocess.Popen(command(line), stdin=pipe, stdout=pipe, stderr=pipe, encoding="utf-8") as child:
        try:
            yield child
        finally:
            child.kill()


def say(prompt, line):
    prompt.stdin.write(f"{line} --json\n")
    prompt.stdin.flush()
    return json.loads(prompt.stdout.readline())


def refusal(result):
    """The message of a command that must have failed on purpose, with a cause and a remedy."""
    assert result.code == 1, result
    assert len(result.err.splitlines()) > 1 and "pbta failed" not in result.err, result.err
    return result.err


def sql(statement, *values, path=FILE):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement, values).fetchall()


def stored_lines(path=FILE):
    rows = sql("SELECT state FROM stored_events ORDER BY originator_version", path=path)
    return [line for (line,) in rows]


def store(number, line):
    sql("UPDATE stored_events SET state=? WHERE originator_version=?", line, number)


def sealed(entry):
    """An entry's line, hashed as anyone who has read the format could."""
    body = json.dumps(entry, separators=(",", ":"), ensure_ascii=False).encode()
    return b'{"hash":"%b","entry":%b}' % (sha256(body).hexdigest().encode(), body)


def rechained(entries):
    """The lines of a forged history whose every hash is right."""
    lines = []
    for entry in entries:
        lines.append(sealed(entry | ({"prev": json.loads(lines[-1])["hash"]} if lines else {})))
    return lines


def forge(change):
    """Let `change` alter the list of entries, then mend the chain around what it did."""
    entries = [json.loads(line)["entry"] for line in stored_lines()]
    change(entries)
    rows = [
        (entry["number"], "correction.v1" if entry.get("corrections") else "entry.v1", line)
        for entry, line in zip(entries, rechained(entries), strict=True)
    ]
    with closing(sqlite3.connect(FILE)) as connection, connection:
        connection.execute("DELETE FROM stored_events")
        connection.executemany("INSERT INTO stored_events VALUES ('campaign',?,?,?)", rows)


def overwrite(offset, data):
    with FILE.open("r+b") as file:
        file.seek(offset)
        file.write(data)


CRASH = """
import os, sqlite3, sys
connection = sqlite3.connect(sys.argv[1], isolation_level=None)
connection.executescript("PRAGMA cache_size=1; BEGIN; UPDATE stored_events SET state=zeroblob(3000)")
os._exit(0)
"""


def crash_in_a_write():
    """Leave the file half changed, beside the journal that can undo it."""
    subprocess.run([sys.executable, "-c", CRASH, FILE], check=True)
    assert any(JOURNAL.read_bytes()[:8])


def root_page(name):
    """The offset in the file of a table's or an index's first page."""
    return (sql("SELECT rootpage FROM sqlite_master WHERE name=?", name)[0][0] - 1) * PAGE
