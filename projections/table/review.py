"""The end-of-session move as an interview: questions go out, answers come in, and a request results."""

from collections.abc import Generator, Iterator
from typing import NamedTuple

from ledger import requests
from ledger.domain import fields, names, targets
from ledger.domain.state import Character, Feature, State
from ledger.rulesets.move import Move, Option, asking
from projections.table import offers
from projections.words import wording
from projections.words.untyped import untyped

_ANY = "Which of these hold? Give their numbers:"
_ABOUT = {"act-on-bond": "bond", "rewrite-bond": "bond", "resolve-bond": "bond", "swap-key": "key"}
"""The effects that name a line of the sheet, each with its kind."""


class Question(NamedTuple):
    """An empty answer skips it. `listed` are possible answers, each with what it stands for."""

    text: str
    listed: tuple[tuple[str, str], ...] = ()


Asking = Generator[Question, str, list[str]]
"""Ends with the picks that the answers come to."""


class Line(NamedTuple):
    """Something that can be picked at a session's end. The `pick` may be only its start."""

    text: str
    option: Option
    pick: str


def _which(text: str, lines: list[Line]) -> Generator[Question, str, list[Line]]:
    """Ask once, for any of these lines by their numbers, or by their options' ids."""
    numbered = {str(number): line for number, line in enumerate(lines, 1)}
    answer = yield Question(text, tuple((number, line.text) for number, line in numbered.items()))
    by_id = [(line.option.id, line) for line in lines]
    words = dict.fromkeys(answer.replace(",", " ").split())
    return [numbered.get(word) or names.match(word, by_id, "line", "Give its number.") for word in words]


class SharedReview(NamedTuple):
    """The questions that are the whole table's, which are asked once."""

    state: State
    move_id: str

    @property
    def title(self) -> str:
        """Return whose turn it is."""
        return f"Everyone · {self.state.rules.moves[self.move_id].name}"

    def interview(self) -> Generator[Question, str, requests.Request | None]:
        """Yield the question and take its answer, then return what to record for all who are present."""
        lines = yield from _which(_ANY, self.lines())
        return self.request([line.pick for line in lines])

    def lines(self) -> list[Line]:
        """Return what the table can pick."""
        options = self.state.rules.moves[self.move_id].options
        return [Line(untyped(one.text), one, one.id) for one in options if one.shared]

    def request(self, picked: list[str]) -> requests.Request | None:
        """Return what gives these picks to each PC who has not had them, if any has not."""
        due = {
            pc.id: [pick for pick in picked if (pc.id, pick) not in self.state.credited]
            for pc in _at_the_close(self.state)
        }
        steps = [requests.Move(who, self.move_id, picks=picks) for who, picks in due.items() if picks]
        return requests.Several(steps) if steps else None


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

    @property
    def title(self) -> str:
        """Return whose turn it is."""
        return f"{self.character.name} · {self.move.name}"

    def interview(self) -> Generator[Question, str, requests.Request | None]:
        """Yield one question, and then any that its answer calls for. Return the move to record, if any."""
        target = ""
        if self.move.target == "other-pc" and not (target := (yield Question("Which PC do they name?"))):
            return None
        picks = []
        for line in (yield from _which("Which?" if target else _ANY, self.lines())):
            picks += yield from self._completed(line)
        return requests.Move(self.character.id, self.move_id, picks=picks, target=target) if picks else None

    def lines(self) -> list[Line]:
        """Return what is their own to pick, with a line for each bond or key that an option can name."""
        found = []
        for option in (one for one in self.move.options if not one.shared):
            text = untyped(option.text)
            if kind := next((_ABOUT[effect.do] for effect in option.effects if effect.do in _ABOUT), ""):
                own = self.character.features_of(kind)
                found += [Line(f"{text}: {self._named(one)}", option, f"{option.id}:{one.id}") for one in own]
                if not own and option.effects[0].do == "resolve-bond":  # it may never have been written down
                    found.append(Line(text, option, option.id))
            else:
                found.append(Line(text, option, option.id))
        return found

    def _named(self, true: Feature) -> str:
        theirs = self.known.characters.get(self.character.id)
        seen = theirs.features.get(true.id) if theirs else None
        name = self.state.feature_name(true)
        is_known = seen and seen.text == true.text and self.known.feature_name(seen) == name
        text = wording.aside(name, f"“{true.text}”" if true.kind == "bond" and true.text else "")
        return wording.marked(text, "" if is_known else "secret")

    def _completed(self, line: Line) -> Asking:
        does, pick = {effect.do for effect in line.option.effects}, line.pick
        if "new-bond" in does:
            subject = yield Question("The new bond: with whom or what?")
            return [f"{pick}:{subject}={(yield Question('What does it say?'))}"] if subject else []
        if "swap-key" in does:
            new = yield Question("For which key?", tuple(offers.free_keys(self.state)))
            return [f"{pick}={new}"] if new else []
        if does & {"rewrite-bond", "resolve-bond"} and pick != line.option.id:
            words = yield Question(f"{line.text}. Its new words:")
            return [f"{pick}={words}"] if words else [pick] if "resolve-bond" in does else []
        if asking(line.option.effects) or any(effect.who == "named" for effect in line.option.effects):
            return [f"{pick}:{(yield Question(f'{line.text}. Which?'))}"]
        return [pick]


def _at_the_close(state: State) -> list[Character]:
    """The PCs who are at the table; or between sessions, those who were as the last one ended."""
    is_over = state.sessions and not state.session
    return [pc for pc in targets.present(state) if pc.id in state.owing or not is_over]


def shared_reviews(state: State) -> Iterator[SharedReview]:
    """Yield the table's own questions, unless everyone present has been asked them."""
    asked = {*state.reviewed, *(who for who, _ in state.credited)}
    for name, move in state.rules.moves.items():
        has_shared = any(option.shared for option in move.options)
        if has_shared and any(pc.id not in asked for pc in _at_the_close(state)):
            yield SharedReview(state, name)


def reviews(state: State, known: State) -> Iterator[Review]:
    """Yield the end-of-session moves that are still due this session."""
    for name, move in state.rules.moves.items():
        for character in _at_the_close(state) if move.ends_session else ():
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


class Turn(NamedTuple):
    """One PC's end-of-session questions; or with no `who`, the table's."""

    who: str
    name: str
    move: str
    is_answered: bool


def turns(state: State) -> list[Turn]:
    """Return the turns of the session under way or the last: the table's, those due, and those taken."""
    closing = [key for key, move in state.rules.moves.items() if move.ends_session]
    due = [one.move_id for one in shared_reviews(state)]
    shared = (key for key in closing if any(option.shared for option in state.rules.moves[key].options))
    done = (pc for pc in state.active("pc") if pc.id in state.reviewed)
    return [
        *(Turn("", "The whole table", key, key not in due) for key in shared if key in due or state.credited),
        *(Turn(one.character.id, one.character.name, one.move_id, False) for one in reviews(state, state)),
        *(Turn(pc.id, pc.name, "", True) for pc in done),
    ]
