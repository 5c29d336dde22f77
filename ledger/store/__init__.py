"""The campaign file: eventsourcing's datastore, recorder and mappers, fitted to docs/reference/format.md."""

import os
from importlib import import_module

# eventsourcing reads this one setting as it is imported, and imports whatever module the setting names.
if (_setting := os.environ.pop("TZINFO_TOPIC", None)) is not None:
    try:
        import_module("eventsourcing.domain")
    finally:
        os.environ["TZINFO_TOPIC"] = _setting
