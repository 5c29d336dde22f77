"""The campaign ledger: rules, events, corrections and storage. It knows no terminal.

docs/reference/python.md describes the names below, which are public. Nothing else in this package is.
"""

import ledger.store  # noqa: F401 (it must be the first to import eventsourcing)
from ledger import requests
from ledger.application import Campaign, Receipt
from ledger.domain.errors import LedgerError, Notice, Refusal

__all__ = ["Campaign", "LedgerError", "Notice", "Receipt", "Refusal", "requests"]
