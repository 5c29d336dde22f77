"""The campaign ledger: rules, events, corrections and storage. It knows no terminal.

docs/python.md describes the names below, which are public. Nothing else in this package is.
"""

from ledger import requests
from ledger.application import Campaign, Receipt
from ledger.domain.errors import LedgerError, Notice, Refusal

__all__ = ["Campaign", "LedgerError", "Notice", "Receipt", "Refusal", "requests"]
