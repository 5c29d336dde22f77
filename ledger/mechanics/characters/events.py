"""A character's arrival, names and retirement."""

from msgspec.structs import replace

from ledger.domain import names
from ledger.domain.events import Personal, SheetChanged, whole
from ledger.domain.marks import Keyword, Words
from ledger.domain.state import Character, State


class CharacterAdded(Personal, frozen=True, tag="character-added.v1"):
    """Someone or something was given a sheet."""

    kind: Keyword
    name: Words
    playbook: Words = ""

    may_be_of_a_stranger = True
    as_seen = whole

    def evolve(self, state: State, number: int) -> None:
        key = names.fold(self.name)
        state.characters[self.who] = Character(self.who, self.kind, self.name, key, self.playbook)
        state.in_play += (self.who,)
        _name(state, key, self.who)


class CharacterRenamed(Personal, frozen=True, tag="character-renamed.v1"):
    """A character took another name."""

    name: Words

    as_seen = whole

    def evolve(self, state: State, number: int) -> None:
        if sheet := state.characters.get(self.who):
            if self.who in state.in_play:
                _unname(state, sheet)
                _name(state, names.fold(self.name), self.who)
            state.characters[self.who] = replace(
                sheet,
                name=self.name,
                key=names.fold(self.name),
                former_names=(*sheet.former_names, sheet.name),
                renamed_in=(*sheet.renamed_in, number),
            )


NAMING = (CharacterAdded, CharacterRenamed)
"""The events that give a character a name."""


class CharacterRetired(SheetChanged, frozen=True, tag="character-retired.v1"):
    """A character left play, and with them whatever waited for them."""

    as_seen = whole

    def change(self, state: State, sheet: Character) -> Character:
        state.choices = {n: choice for n, choice in state.choices.items() if choice.who != self.who}
        state.blows = tuple(blow for blow in state.blows if blow.who != self.who)
        state.in_play = tuple(who for who in state.in_play if who != self.who)
        _unname(state, sheet)
        return replace(sheet, retired=True)


def _name(state: State, key: str, who: str) -> None:
    state.named[key] = (*state.named.get(key, ()), who)


def _unname(state: State, sheet: Character) -> None:
    if others := tuple(who for who in state.named.pop(sheet.key, ()) if who != sheet.id):
        state.named[sheet.key] = others
