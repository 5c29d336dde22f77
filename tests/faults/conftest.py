import shutil

import pytest

from bench.campaigns import build
from tests.driver import ROOT
from tests.faults.harness import ENTRIES, FILE


@pytest.fixture(autouse=True)
def _quick_processes(tmp_path_factory, monkeypatch):
    """The many processes share one folder of bytecode, and buffer their output as they do for users."""
    monkeypatch.setenv("PYTHONPYCACHEPREFIX", str(tmp_path_factory.getbasetemp() / "bytecode"))
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    for name in ("PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED", "PYTHONDEVMODE"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(scope="session")
def _played(tmp_path_factory):
    path = tmp_path_factory.mktemp("played") / FILE
    build(path, ENTRIES)
    return path


@pytest.fixture
def road(pbta, _played):
    """The program, beside a seeded campaign that is long enough to have corrections and a cache."""
    shutil.copy(_played, FILE)
    return pbta
