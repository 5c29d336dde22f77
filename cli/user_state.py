"""Where this user's own things are kept, apart from any campaign."""

import os
from pathlib import Path


def folder() -> Path:
    """It may not exist yet. Raises `RuntimeError` for a user with no home."""
    base = os.environ.get("XDG_STATE_HOME") or os.environ.get("LOCALAPPDATA") or "~/.local/state"
    return Path(base).expanduser() / "pbta"
