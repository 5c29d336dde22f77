"""An update may stop at any step. The next one finishes it, and never hides that secrets may remain."""

import hashlib
import json
import os
import shutil
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import pytest

from projections.exports import destination
from projections.exports.vault import MANIFEST
from tests.exports.hostile import SECRET
from tests.exports.reading import files_in

CHANGES = [(os, "mkdir"), (os, "rmdir"), (os, "fsync"), (destination, "write_text")]
CHANGES += [(Path, "replace"), (Path, "rename"), (Path, "unlink")]


@pytest.fixture
def plot(pbta):
    pbta.play(f"""
        new Vale --game fantasy
        add pc Bryn
        add threat {SECRET} --secret
        note 'Bryn serves {SECRET}' --secret
    """)
    Path("shared").mkdir()
    return pbta


def export(flags=""):
    return f"export obsidian -o shared/vault --force {flags}"


@contextmanager
def killed_at(step):
    """The change to the disk with this number never happens, nor any after it, nor any tidying up."""
    steps = count()

    def guarded(change):
        def attempt(*arguments, **keywords):
            if next(steps) >= step:
                raise KeyboardInterrupt
            return change(*arguments, **keywords)

        return attempt

    with pytest.MonkeyPatch.context() as patch:
        for owner, name in CHANGES:
            patch.setattr(owner, name, guarded(getattr(owner, name)))
        patch.setattr(shutil, "rmtree", lambda *_, **__: None)
        yield


def everything():
    return files_in("shared"), sorted(Path("shared").rglob("*"))


@pytest.mark.parametrize(
    ("first", "stopped", "last"),
    [(None, "--gm", ""), ("", "--gm", ""), ("--gm", "", ""), ("--gm", "", "--gm"), ("", "--gm", "--gm")],
)
def test_wherever_an_export_stops_the_next_gives_what_a_fresh_one_would(plot, first, stopped, last):
    plot(export(last))
    fresh = everything()
    for step in count():
        shutil.rmtree("shared/vault")
        if first is not None:
            plot(export(first))
        with killed_at(step):
            code = plot.run(export(stopped)).code
        assert plot(export(last))["kept"] == [], step
        assert everything() == fresh, step
        if code == 0:
            break
    assert step > 8


def test_two_updates_in_a_row_may_stop_and_an_edit_outlasts_both(plot):
    note = Path("shared/vault/Sessions/Prologue.md")
    for step in count():
        shutil.rmtree("shared/vault", ignore_errors=True)
        plot(export())
        note.write_text("Mine")
        codes = []
        for flags in ("--gm", ""):
            plot("gain Bryn xp 1")
            with killed_at(step):
                codes.append(plot.run(export(flags)).code)
        plot("gain Bryn xp 1")
        assert plot(export())["kept"] == ["Sessions/Prologue.md"], step
        assert (note.read_text(), SECRET in repr(everything())) == ("Mine", False), step
        if codes == [0, 0]:
            break


def test_an_edited_note_from_the_gms_copy_is_not_called_free_of_secrets(plot):
    plot(export("--gm"))
    with Path("shared/vault/Characters/Bryn.md").open("a") as note:
        note.write("My remark")
    assert "without secrets" not in plot.text(export())
    assert plot(export())["may_hold_secrets"] == ["Characters/Bryn.md"]
    assert plot(export("--gm"))["may_hold_secrets"] == []


def test_exported_notes_that_the_manifest_has_lost_are_named(plot):
    plot(export("--gm"))
    Path("shared/vault", MANIFEST).unlink()
    assert f"Threats/{SECRET}.md" in plot(export())["may_hold_secrets"]


def test_the_users_own_notes_and_another_export_raise_no_alarm(plot):
    Path("shared/vault/Characters").mkdir(parents=True)
    Path("shared/vault/Characters/Bryn.md").write_text("Mine")
    plot("export obsidian -o shared/vault/Other")
    assert plot(export())["kept"] == ["Characters/Bryn.md"]
    assert "without secrets" in plot.text(export())


def test_a_vault_as_version_1_left_it_is_updated(plot):
    """It filed clocks under Characters, and a killed update left its scratch folder."""
    old = {"Vale.md": b"[[Characters/Bryn|Bryn]]", f"Characters/{SECRET}.md": b"A clock"}
    for name, data in (old | {".pbta-0123456789ab.tmp/Vale.md": SECRET.encode()}).items():
        Path("shared/vault", name).parent.mkdir(parents=True, exist_ok=True)
        Path("shared/vault", name).write_bytes(data)
    digests = {name: hashlib.sha256(data).hexdigest() for name, data in old.items()}
    Path("shared/vault", MANIFEST).write_text(json.dumps(digests))
    assert plot(export())["kept"] == []
    assert SECRET not in repr(everything())
    assert b"[[./Characters/Bryn|Bryn]]" in files_in("shared/vault")["Vale.md"]
