"""Files that another program has open, which on Windows can't be replaced, and may not even be read."""

import errno
import stat
from contextlib import contextmanager
from pathlib import Path

import pytest

from ledger import Campaign
from ledger.disk import files
from ledger.domain.errors import StoreError
from ledger.requests import Note
from tests.driver import windows_only

pytestmark = windows_only

READERS = 1


@contextmanager
def shared_with_nobody(name, but=0):
    import _winapi

    handle = _winapi.CreateFile(name, _winapi.GENERIC_READ, but, 0, _winapi.OPEN_EXISTING, 0, 0)
    try:
        yield
    finally:
        _winapi.CloseHandle(handle)


def holding(name):
    return f"Another program is holding {name}.\n  Close it, then try again.\n"


@pytest.mark.parametrize("hold", [open, shared_with_nobody])
@pytest.mark.parametrize("form", ["csv", "sqlite", "jsonl"])
def test_an_export_over_an_open_file_says_so_and_works_once_it_is_closed(vale, form, hold):
    Path("out").write_text("before")
    with hold("out"):
        assert vale.refused(f"export {form} -o out --force") == holding("out")
    assert Path("out").read_text() == "before"
    assert sorted(Path().iterdir()) == [Path("out"), Path("vale.pbta")]
    vale(f"export {form} -o out --force")
    assert Path("out").read_bytes() != b"before"


def test_an_update_of_a_vault_names_the_note_that_is_open(vale):
    vale("export obsidian -o vault")
    (note,) = Path("vault").glob("*/Bryn.md")
    vale("set Bryn wealth 777")
    with note.open():
        assert vale.refused("export obsidian -o vault --force") == holding(note)
    assert vale("export obsidian -o vault --force")["kept"] == []
    assert "777" in note.read_text("utf-8")


@pytest.mark.parametrize("line", ["run held", "import held", "ruleset check ./held"])
def test_a_file_that_is_held_against_readers_says_so(vale, line):
    Path("held").touch()
    with shared_with_nobody("held"):
        assert vale.refused(line) == holding("held")


@pytest.mark.parametrize("line", ["status", "note hello", "verify", "salvage saved.pbta"])
def test_a_campaign_that_is_held_is_not_called_damaged(vale, line):
    with shared_with_nobody("vale.pbta"):
        assert vale.run(line) == (1, "", holding("vale.pbta"))
    assert vale("verify")["entries"] == 5


def test_a_campaign_held_against_writers_is_read_and_records_again_once_it_is_let_go(vale):
    with shared_with_nobody("vale.pbta", but=READERS):
        assert vale.refused("note hello") == holding("vale.pbta")
        campaign = Campaign.open("vale.pbta")
        with pytest.raises(StoreError, match="holding"):
            campaign.submit(Note("too soon"))
    with campaign:
        assert campaign.submit(Note("hello")).entry == 6


def test_a_read_only_file_that_cannot_be_replaced_does_not_blame_the_folder():
    """The refusal is made here, since Wine would replace the file."""
    Path("out").touch()
    Path("out").chmod(stat.S_IREAD)
    refusal = PermissionError(errno.EACCES, "Access is denied", "scratch", None, "out")
    assert files.unwritable(Path("out"), refusal).message == "out is read-only, and was left as it is."
