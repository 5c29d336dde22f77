"""Making the next entry of a log from a proposal."""

from msgspec import Struct
from msgspec.structs import asdict

from ledger.domain.events import FORMAT
from ledger.entry import Entry
from ledger.history.corrections.proposal import Proposal
from ledger.history.timeline import Timeline


class Signature(Struct, frozen=True):
    """When and by whom an entry was made. `origin` is the hash that it had where it was first recorded."""

    at: str
    author: str = ""
    seat: tuple[str, ...] = ()
    key: str = ""
    origin: str = ""


def next_entry(view: Timeline, proposal: Proposal, signature: Signature) -> Entry:
    """Return the entry that follows the view's last, and names its hash."""
    return Entry(
        format=FORMAT,
        number=view.head + 1,
        session=view.state().session or (proposal.state.session if proposal.state else 0),
        secret=proposal.secret,
        prep=proposal.prep,
        command=proposal.command,
        events=proposal.events,
        corrections=proposal.corrections,
        rulings=tuple(objection.code for objection in proposal.overruled),
        overruled=proposal.overruled,
        misfit=proposal.misfit,
        prev=view.head_hash,
        **asdict(signature),
    )
