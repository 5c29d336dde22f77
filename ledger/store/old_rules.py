"""The rulesets in a stored line, brought up to date as it is read."""

import msgspec

from ledger.rulesets.upcast import upcast


def upcast_line(body: bytes) -> bytes:
    """Return the same entry, with no old key in any ruleset that it holds."""
    entry = msgspec.json.decode(body)
    _upcast_within(entry)
    return msgspec.json.encode(entry)


def _upcast_within(part: object) -> None:
    """Upcast each ruleset, which may be in the command, an event, or a correction's version of either."""
    if isinstance(part, dict) and isinstance(part.get("rules"), dict):
        upcast(part["rules"])
    elif isinstance(part, dict | list):
        for inner in part.values() if isinstance(part, dict) else part:
            _upcast_within(inner)
