import gc
import shutil

import pytest

import projections.entries.every  # noqa: F401 (it fails if an event has no presenter)
from tests.driver import Pbta, move_the_data_folder

gc.set_threshold(100_000)  # as the program does, in `cli.__main__`

_LONG_FIXTURES = {"slow", "game_and_seed", "garden", "browser", "serve"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Random play, injected faults, and whatever needs a browser or a server are left to `make test-long`."""
    for item in items:
        is_random = getattr(getattr(item, "function", None), "is_hypothesis_test", False)
        if is_random or item.path.parent.name == "faults" or _LONG_FIXTURES.intersection(item.fixturenames):
            item.add_marker("long")


def pytest_collection_finish():
    """Spare the collector from going through all that was imported and collected, again and again."""
    gc.freeze()


@pytest.fixture(autouse=True, scope="session")
def _no_real_backups(tmp_path_factory):
    """For the fixtures that outlive a test, which are made before its own."""
    with pytest.MonkeyPatch.context() as patch:
        move_the_data_folder(patch, tmp_path_factory.mktemp("data"))
        yield


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """Each test, with its subprocesses, has one of its own, outside the folder that it works in."""
    folder = tmp_path.with_name(f"{tmp_path.name}-data")
    move_the_data_folder(monkeypatch, folder)
    return folder


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    """Each test runs in an empty folder, at 80 columns, and sees none of the user's settings."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PBTA_CAMPAIGN", raising=False)
    monkeypatch.setenv("PBTA_AUTHOR", "gm")
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / ".state"))


@pytest.fixture
def pbta():
    """The program, with no campaign yet."""
    return Pbta()


@pytest.fixture
def vale(pbta):
    """A fantasy campaign in its first session. The next entry is #6."""
    pbta.start("""
        new Vale --game fantasy
        add pc Bryn --set wealth=20 --set supplies=4
        add pc Ila --set supplies=2
        add npc Ogre --set hp=4 --set size=large --set harm-die=best --open
        session start
    """)
    return pbta


@pytest.fixture
def ashfall(pbta):
    """An Apocalypse World campaign in its first session. The next entry is #5."""
    pbta.start("""
        new Ashfall --game apocalypse
        add pc Keeler --set hard=2 --set cool=1 --set sharp=-1 --set armor=1 --set barter=4
        add pc Marie --set sharp=1 --set weird=2 --set hx.Keeler=3
        session start
    """)
    return pbta


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("needs `chromium` on the PATH to test the pages in a browser")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        running = playwright.chromium.launch(executable_path=chromium)
        yield running
        running.close()


@pytest.fixture
def new_page(browser):
    """Opens a browser, by default a phone's. It may meet no script error, blocked resource or alert."""
    contexts, trouble = [], []

    def open_one(width=360, height=740, **more):
        contexts.append(browser.new_context(viewport={"width": width, "height": height}, **more))
        tab = contexts[-1].new_page()
        tab.on("pageerror", lambda error: trouble.append(error))
        tab.on(
            "console", lambda message: "Content Security Policy" in message.text and trouble.append(message)
        )
        tab.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))
        return tab

    yield open_one
    for context in contexts:
        context.close()
    assert trouble == []


@pytest.fixture
def page(new_page):
    return new_page()
