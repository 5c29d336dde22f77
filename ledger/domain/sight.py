"""What the players know, by which each event says what they see of it."""

from typing import NamedTuple

from ledger.domain import fields, ids, world
from ledger.domain.parts import Term
from ledger.domain.state import State


class Sight(NamedTuple):
    """What the players know, as it bears on one version of an entry.

    `bonuses` are the secret ones that counted in it. One that `is_past` can teach them no new line.
    """

    known: State
    bonuses: tuple[str, ...] = ()
    is_past: bool = False

    def knows(self, who: str, line: str) -> bool:
        """Say whether they know of a line on a character's sheet."""
        character = self.known.characters.get(who)
        return character is not None and line in character.lines

    def withholds(self, who: str, line: str) -> bool:
        """Say whether a line is being kept from them, so that even its id, which spells it, must be."""
        return line in self.known.withheld.lines.get(who, ()) and not self.knows(who, line)

    def knows_field(self, who: str, field: str) -> bool:
        """Say whether they know that a character has a field."""
        character = self.known.characters[who]
        if other := ids.character_in(field):
            return other in self.known.characters
        is_on_their_sheet = (
            field in character.values
            or field in self.known.rules.fields.get(character.kind, ())
            or ids.field_name(field).family in world.fields_of(self.known.rules, character.kind)
        )
        if is_on_their_sheet or self.knows(who, ids.line_behind(field)):
            return True
        defined = fields.define(self.known, character, field) if self.is_past else None
        if self.is_past and not (defined and defined.per in ("stat", "move")):
            return False
        return not self.withholds(who, ids.line_behind(field))

    def may_quote(self, words: str) -> bool:
        """Say whether they may read these words of the table's own, which another entry wrote."""
        return self.known.withheld.quoted.get(words, True)

    def terms(self, who: str, terms: tuple[Term, ...], hidden: tuple[str, ...] = ()) -> tuple[Term, ...]:
        """Return modifiers as they see them: one from a secret still counts, but doesn't say what it is."""
        shown = []
        for term in terms:
            is_secret_help = term.secret or term.entry in self.known.withheld.entries
            is_secret_field = bool(term.field) and not self.knows_field(who, term.field)
            is_secret = is_secret_help or is_secret_field or term.reason in (*hidden, *self.bonuses)
            shown.append(Term(term.amount, "situation") if is_secret else term)
        return tuple(shown)
