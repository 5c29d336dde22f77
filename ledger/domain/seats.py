"""Who is asking: the GM, who may do anything, or the player of some characters."""

from typing import NamedTuple

from ledger.domain import ids


class Seat(NamedTuple):
    """A player's seat has the ids of their characters. Entries from it carry `name` as their author.

    Without `own_dice`, only the program may roll for it.
    """

    characters: tuple[str, ...] | None = None
    name: str = ""
    own_dice: bool = True

    @property
    def is_gm(self) -> bool:
        """Say whether it is the GM's."""
        return self.characters is None

    def plays(self, who: str) -> bool:
        """Say whether this character is theirs to play. The party's own sheet is every player's."""
        return self.characters is None or who in (*self.characters, ids.PARTY)


GM = Seat()
