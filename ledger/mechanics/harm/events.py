"""A blow on its way, and the harm that it comes to."""

from msgspec.structs import replace

from ledger.dice.throws import Throw
from ledger.domain import limits, lines
from ledger.domain.events import Event, Personal, SheetChanged
from ledger.domain.ids import CharacterId, EntryNumber
from ledger.domain.marks import Keyword
from ledger.domain.parts import Term
from ledger.domain.sight import Sight
from ledger.domain.state import Blow, Character, State, Struck, Wound


class BlowStruck(Personal, frozen=True, tag="blow-struck.v2"):
    """Harm is on its way to `who`, from the attacker's `item`. One that `waits` is settled by a later entry.

    `allies` struck it with the attacker, as a group.
    """

    entry: EntryNumber
    harm: int
    by: CharacterId = ""
    item: Keyword = ""
    expression: Keyword = ""
    dice: Throw | None = None
    terms: tuple[Term, ...] = ()
    tags: tuple[Keyword, ...] = ()
    pierces: int = 0
    waits: bool = False
    allies: tuple[CharacterId, ...] = ()

    may_be_of_a_stranger = True

    def evolve(self, state: State, number: int) -> None:
        state.struck = (*state.struck[-limits.OPEN_CHOICES :], Struck(number, self.by, self.who))
        if state.unspent:
            spent = {(term.entry, term.amount) for term in self.terms}
            state.unspent = tuple(edge for edge in state.unspent if (edge.entry, edge.amount) not in spent)
        if self.waits and self.who in state.characters:
            state.blows += (self.kept_as(Blow),)

    def as_seen(self, sight: Sight) -> Event | None:
        """It is seen if either side is known, even where its target is not."""
        known = sight.known.characters
        if self.who not in known and self.by not in known:
            return None
        seen = replace(self, allies=tuple(who for who in self.allies if who in known))
        is_withheld = self.item and not self._is_with_a_known_weapon(sight)
        if is_withheld or sight.withholds(self.by, lines.particulars_line(self.item)):
            terms = sight.terms(self.by, self.terms, self.tags)
            return replace(seen, item="" if is_withheld else self.item, tags=(), pierces=0, terms=terms)
        tags = tuple(filter(sight.may_quote, self.tags))
        return replace(seen, tags=tags, terms=sight.terms(self.by, self.terms))

    def _is_with_a_known_weapon(self, sight: Sight) -> bool:
        line = lines.item_line(self.item)
        if sight.is_past and self.item not in sight.known.rules.items:
            return sight.knows(self.by, line)
        return not sight.withholds(self.by, line)


class HarmSuffered(SheetChanged, frozen=True, tag="harm-suffered.v1"):
    """This much was left of the blow in `entry` after `terms`.

    `tipped`: its last segment rolled Hx over. `overran`: it was more than the clock had room for.
    `by_hand`: there was no blow, and the harm was only marked.
    """

    entry: EntryNumber
    harm: int
    by: CharacterId = ""
    terms: tuple[Term, ...] = ()
    outcome: Keyword = ""
    through: int | None = None
    tipped: bool = False
    overran: bool = False
    by_hand: bool = False

    def change(self, state: State, sheet: Character) -> Character:
        if state.blows:
            state.blows = tuple(b for b in state.blows if (b.entry, b.who) != (self.entry, self.who))
        return replace(sheet, last_harm=self.kept_as(Wound), since_harm=())

    def as_seen(self, sight: Sight) -> Event | None:
        return replace(self, terms=sight.terms(self.who, self.terms)) if self.terms else self
