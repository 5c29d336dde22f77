"""What a GM on Windows meets. These run everywhere, but for the few that need Windows itself."""

import pytest

from tests.driver import ROOT


@pytest.fixture(autouse=True)
def _as_a_user_runs_it(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    for name in ("PYTHONIOENCODING", "PYTHONUTF8", "PYTHONUNBUFFERED"):
        monkeypatch.delenv(name, raising=False)
