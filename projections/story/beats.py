"""The unit of the chronicle: an entry in prose, with the entries that answer it."""

from operator import attrgetter

from msgspec import Struct

from ledger.mechanics.characters.events import CharacterAdded
from projections.entries.account import Account
from projections.entries.presenter import Deed
from projections.entries.story import ABOUT
from projections.story.highlights import Turn
from projections.words.prose import Prose

_SECRECY = attrgetter("secrecy")


class Beat(Struct, frozen=True):
    """One entry, with the entries that answer it. `kind` is `scene`, `note` or `play`."""

    kind: str
    prose: Prose
    views: list[Account]
    told_at: int
    turns: tuple[Turn, ...] = ()
    is_revealed: bool = False

    @property
    def lead(self) -> str:
        """Return the words that go before a revealed one. A revealed character simply enters the story."""
        if not self.is_revealed or arrives(self.view):
            return ""
        return "Revealed," if self.prose[0] == ABOUT.lower() else "Revealed:"

    @property
    def deeds(self) -> list[Deed]:
        """Return the deeds of all its entries."""
        return [deed for view in self.views for deed in view.deeds]

    @property
    def secrecy(self) -> str:
        """Return the mark for how much of it the players lack, or nothing."""
        return self.views[0].secrecy or ("partly secret" if any(map(_SECRECY, self.views)) else "")

    @property
    def view(self) -> Account:
        """Return the account of its first entry."""
        return self.views[0]

    @property
    def mechanics(self) -> str:
        """Return the arithmetic and the rules' own words, led by the entry's number."""
        view = self.view
        parts = [" ".join(v.sums.replace("   ", ", ").split()) for v in self.views]
        if view.kind in ("move", "pick"):
            parts += [view.outcome, *("; ".join(map(str, v.details)) for v in self.views)]
        parts += [change for v in self.views for change in v.changes]
        if view.rulings or view.flagged:
            parts.append("a ruling")
        return " · ".join((f"#{view.entry}", *filter(None, parts)))


def arrives(view: Account) -> bool:
    """Say whether an entry adds a character."""
    return CharacterAdded in [type(deed.event) for deed in view.deeds]
