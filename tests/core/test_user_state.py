"""The seats' links and the prompt's history are kept in the user's state folder."""

import pytest

from cli import user_state


@pytest.fixture
def on_a_mac(tmp_path, monkeypatch):
    """Its state folder, which is not the `.local/state` that version 1.1 used."""
    for name in ("XDG_STATE_HOME", "LOCALAPPDATA"):
        monkeypatch.delenv(name, raising=False)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    folder = tmp_path / "Library/Application Support/pbta"
    (folder / "backups").mkdir(parents=True)
    monkeypatch.setattr(user_state, "user_state_path", lambda *_, **__: folder)
    return folder


def test_new_links_go_in_the_systems_own_folder(vale, on_a_mac, tmp_path):
    vale("seats")
    assert list(on_a_mac.glob("seats/*/gm")) and not (tmp_path / ".local").exists()


def test_links_and_history_in_the_former_folder_stay_in_use(vale, on_a_mac, tmp_path):
    links, former = vale("seats"), tmp_path / ".local/state/pbta"
    former.mkdir(parents=True)
    (on_a_mac / "seats").rename(former / "seats")
    (former / "history").write_text("+bryn xp\n")
    assert vale("seats") == links
    assert user_state.path("history").read_text() == "+bryn xp\n"
