"""Whatever `import` is fed, it makes a whole campaign or gives a clear error and makes nothing."""

import json
from functools import reduce
from operator import getitem
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.faults.harness import rechained, refusal, stored_lines, times

SOURCE, MADE = Path("in.jsonl"), Path("made.db")

examples = settings(
    max_examples=times(30, 2000),
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)

scalars = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8)
values = st.sampled_from(["@2", "@99", "xp", "hx.@3", 0, -1, 2, 10**30]) | st.recursive(
    scalars,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3),
)


@pytest.fixture
def lines(road):
    return stored_lines()[:60]


def imported(pbta, data):
    """The lines of the campaign that was made, or None."""
    SOURCE.write_bytes(data)
    MADE.unlink(missing_ok=True)
    result = pbta.run(f"-c {MADE} import {SOURCE}")
    assert not list(Path().glob(".pbta-*"))
    if result.code:
        assert refusal(result) and not MADE.exists()
        return None
    assert pbta(f"-c {MADE} verify")["ok"]
    return stored_lines(MADE)


@examples
@given(st.binary() | st.text().map(str.encode) | values.map(lambda value: json.dumps(value).encode()))
def test_arbitrary_text_is_refused(pbta, data):
    assert imported(pbta, data) is None


@examples
@given(st.data())
def test_a_mutated_export_never_imports_as_another_history(pbta, lines, data):
    changed = lines.copy()
    index = data.draw(st.integers(0, len(lines) - 1))
    start = data.draw(st.integers(0, len(lines[index])))
    cut, put = (
        data.draw(st.integers(0, 20)),
        data.draw(st.binary(max_size=4) | st.sampled_from([b" ", b"\n"])),
    )
    changed[index] = lines[index][:start] + put + lines[index][start + cut :]
    assert imported(pbta, b"\n".join(changed)) in (None, lines)


def places(node, path=()):
    for key, child in node.items() if isinstance(node, dict) else enumerate(node):
        yield (*path, key)
        if isinstance(child, dict | list):
            yield from places(child, (*path, key))


@examples
@given(st.data())
def test_a_mutated_export_with_its_hashes_mended_is_refused_or_whole(pbta, lines, data):
    entries = [json.loads(line)["entry"] for line in lines]
    entry = entries[data.draw(st.integers(0, len(entries) - 1))]
    *path, key = data.draw(st.sampled_from(list(places(entry))))
    reduce(getitem, path, entry)[key] = data.draw(values)
    forged = rechained(entries)
    assert imported(pbta, b"\n".join(forged)) in (None, forged)


@pytest.mark.parametrize(
    "data",
    [b"", b"\xff\xfe\x00", b"[" * 100_000, b"9" * 100_000, b'"\\ud800"', b"\xff\xfe\x00\xd8" * 9],
    ids=["empty", "odd UTF-16", "deep", "long number", "lone surrogate", "broken UTF-16"],
)
def test_awkward_text_is_refused(pbta, data):
    assert imported(pbta, data) is None


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_export_survives_a_windows_editor(pbta, lines, encoding):
    assert imported(pbta, b"\r\n\r\n".join(lines).decode().encode(encoding)) == lines
