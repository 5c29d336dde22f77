"""The account of one entry, from which every view of the history starts.

Each event has a presenter, in the file here that is named after its mechanic. Importing this package loads
them all, and fails if an event has none.
"""

from importlib import import_module
from pkgutil import iter_modules

from ledger.mechanics import EVENTS
from projections.entries.presenter import require_presenters

for _module in iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")
require_presenters(EVENTS)
