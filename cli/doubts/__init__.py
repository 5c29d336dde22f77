"""Requests that can be recorded, and yet probably mean something else."""

from contextlib import suppress
from itertools import chain

from cli.doubts import harm, rolls, sheets  # noqa: F401 (for `doubters`)
from cli.doubts.asking import Asked, Doubt, doubters
from cli.doubts.goals import numbered_by_players
from cli.doubts.secrets import called_secret
from ledger import requests
from ledger.errors import Refusal

__all__ = ["Asked", "Doubt", "doubt_about"]


def doubt_about(request: requests.Request, asked: Asked) -> Doubt | None:
    """A request that names what isn't there raises none: it will be refused."""
    own = doubters[type(request)](request, asked) if type(request) in doubters else ()
    with suppress(Refusal):
        return next(chain(called_secret(request, asked), numbered_by_players(request, asked), own), None)
    return None
