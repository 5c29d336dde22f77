"""Where this user's own things are kept, apart from any campaign."""

import os
from pathlib import Path

from platformdirs import user_state_path


def path(name: str) -> Path:
    """Return the place of a file or folder, which may not exist yet. Raise `RuntimeError` without a home.

    What version 1.1 or earlier kept in another place, as on macOS, stays in use there.
    """
    usual = user_state_path("pbta", appauthor=False) / name
    base = os.environ.get("XDG_STATE_HOME") or os.environ.get("LOCALAPPDATA") or "~/.local/state"
    former = Path(base, "pbta", name).expanduser()
    return former if former.exists() and not usual.exists() else usual
