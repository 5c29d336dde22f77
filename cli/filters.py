"""The filters of the log, the rolls and luck, as a terminal or a page gives them."""

from cli import params
from ledger.dice.bands import BEST, USUAL
from ledger.domain import limits, names
from ledger.domain.state import State
from ledger.mechanics.moves.commands import find_move
from ledger.rulesets.model import Ruleset
from projections.index import labels
from projections.index.history import Filter


def bands(rules: Ruleset) -> list[str]:
    """Return the bands that a game's rolls can fall in."""
    own = (band for move in rules.moves.values() for band in move.bands)
    return list(dict.fromkeys((*rules.rolls.bands, *own)))


def read_filter(
    state: State,
    who: str | None = None,
    move: str | None = None,
    sessions: str | None = None,
    band: str | None = None,
    kind: str | None = None,
    since: str | None = None,
    until: str | None = None,
    text: str = "",
) -> Filter:
    """Return the filter that these words ask for, or refuse any that name nothing."""
    results = [*bands(state.rules), *USUAL, BEST, "miss", "partial"]
    kinds_hint = f"Kinds: {', '.join(labels.ENTRY_KINDS)}"
    return Filter(
        who=state.find(who).id if who else "",
        move=find_move(state.rules, move) if move else "",
        sessions=params.sessions(sessions, state),
        band=names.match_id(band, results, "band") if band else "",
        kind=names.match_id(kind, labels.kinds(state), "kind", kinds_hint) if kind else "",
        since=limits.day(since) if since else "",
        until=limits.day(until) if until else "",
        text=text,
    )
