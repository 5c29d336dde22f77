"""The end-of-session move as an interview: questions go out, answers come in, and a request results."""

from collections.abc import Generator, Iterator
from typing import NamedTuple

from ledger import requests
from ledger.domain import fields, targets
from ledger.domain.state import Character, State
from ledger.rulesets.move import Move
from projections.table import offers


class Question(NamedTuple):
    """An empty answer skips it. `about` is what it concerns, and `listed` are possible answers."""

    text: str
    about: str = ""
    listed: tuple[tuple[str, str], ...] = ()
    yes_or_no: bool = False


Asking = Generator[Question, str, list[str]]
"""Ends with the picks that the answers come to."""


class Review(NamedTuple):
    """One PC's turn. `known` is the players' state, so that what they don't know is marked."""

    state: State
    known: State
    character: Character
    move_id: str

    @property
    def move(self) -> Move:
        """Return the move that ends a session."""
        return self.state.rules.moves[self.move_id]

    def interview(self) -> Generator[Question, str, requests.Move | None]:
        """Yield each question and take its answer, then return the move to record, if any."""
        target = ""
        if self.move.target == "other-pc" and not (target := (yield Question("Which PC do they name?"))):
            return None
        picks = yield from self._bonds_and_keys() if self.move.can("act-on-bond") else self._plain_options()
        return requests.Move(self.character.id, self.move_id, picks=picks, target=target) if picks else None

    def _plain_options(self) -> Asking:
        listed = tuple((str(number), option.text) for number, option in enumerate(self.move.options, 1))
        return (yield Question("Which?", listed=listed)).split()

    def _marked(self, line: str, text: str) -> str:
        theirs = self.known.characters.get(self.character.id)
        seen = theirs.features.get(line) if theirs else None
        true = self.character.features[line]
        name = self.state.feature_name(true)
        is_known = seen and seen.text == true.text and self.known.feature_name(seen) == name
        return text if is_known else f"{text} [secret]"

    def _bonds_and_keys(self) -> Asking:
        option = {effect.do: option.id for option in self.move.options for effect in option.effects}
        picks = []
        for bond in self.character.features_of("bond"):
            about = self._marked(bond.id, f"{self.state.feature_name(bond)}: “{bond.text}”")
            if (yield Question("Acted on it?", about, yes_or_no=True)).lower().startswith("y"):
                picks.append(f"{option['act-on-bond']}:{bond.id}")
            if "rewrite-bond" in option and (text := (yield Question("New wording, if it no longer fits:"))):
                picks.append(f"{option['rewrite-bond']}:{bond.id}={text}")
        if "new-bond" in option and (subject := (yield Question("A new bond, for 1 XP. With whom or what?"))):
            text = yield Question("What does it say?")
            picks.append(f"{option['new-bond']}:{subject}={text}")
        keys = ", ".join(self._marked(key.id, key.name) for key in self.character.features_of("key"))
        if "swap-key" in option and keys and (old := (yield Question(f"Trade a key ({keys})? Which?"))):
            new = yield Question("For which?", listed=tuple(offers.free_keys(self.state)))
            picks.append(f"{option['swap-key']}:{old}={new}")
        return picks


def reviews(state: State, known: State) -> Iterator[Review]:
    """Yield the end-of-session moves that are still due this session."""
    for name, move in state.rules.moves.items():
        for character in targets.present(state) if move.ends_session else ():
            if character.id not in state.reviewed and _has_something_to_review(state, character, move):
                yield Review(state, known, character, name)


def _has_something_to_review(state: State, character: Character, move: Move) -> bool:
    """Someone to name; and bonds or keys, or with neither, the price of a first bond."""
    if move.target == "other-pc" and len(state.active("pc")) < 2:
        return False
    if not move.can("act-on-bond") or character.features_of("bond") or character.features_of("key"):
        return True
    prices = (effect.field for effect in move.effects if effect.do == "new-bond")
    return any(fields.number(state, character, price) > 0 for price in prices)
