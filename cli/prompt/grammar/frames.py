"""What the grammar is made of. A frame is one thing that a clause can say: its verbs, and its slots."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from cli.prompt.grammar import english
from cli.prompt.grammar.english import Words
from cli.prompt.grammar.scope import Scope, Who
from cli.prompt.grammar.terms import Finder, among, either, phrases
from cli.prompt.grammar.tokens import Tokens
from cli.prompt.reading import Command, Commands
from ledger.domain.state import Character


class Slot(NamedTuple):
    """A place for one sort of thing, or for `many`. It can stand `after` any run of those words.

    One that is not `bare` must. A terse line has only the `terse` slots, and no small words.
    """

    name: str
    finder: Finder
    after: str = ""
    bare: bool = True
    many: bool = False
    needed: bool = False
    terse: bool = False


class Filled(dict[str, list[str]]):
    """What was found for each slot, in the order typed; and how many words were `passed` over."""

    passed = 0

    def one(self, name: str, default: str = "") -> str:
        """Return the first value of a slot, or the default."""
        return self[name][0] if name in self else default

    def flags(self) -> Command:
        """The slots that are named after flags, as those flags. A switch has no value."""
        given = ((name, value) for name, values in self.items() if name.startswith("--") for value in values)
        return tuple(word for name, value in given for word in ([name] if value == name else [name, value]))


Build = Callable[[Filled], Iterable[Command | Sequence[Command]]]
"""Gives each reading of a clause whose slots are filled so: one command, several, or nothing at all."""


class Shape(NamedTuple):
    """`idle` are more words that change nothing here. `colour` says which tokens may be mere narration."""

    slots: Sequence[Slot]
    build: Build
    idle: str = ""
    colour: Callable[[int], bool] = lambda at: False
    cost: int = 0


class Span(NamedTuple):
    """A subject or a verb. One that is carried over from the clause before has no tokens."""

    start: int
    end: int
    value: str
    cost: int = 0

    @property
    def is_said(self) -> bool:
        """Say whether it covers any token."""
        return self.end > self.start


class Clause(NamedTuple):
    """What is known of a clause before its slots. `tokens` are the line's, up to the clause's end."""

    scope: Scope
    tokens: Tokens
    start: int
    named: Span
    said: Span
    before: Commands

    @property
    def who(self) -> str:
        """Return the word that names the subject in a command."""
        return self.named.value

    @property
    def subject(self) -> Who:
        """Return whoever the clause is about."""
        return self.scope.who(self.who)

    @property
    def sheet(self) -> Character:
        """Return the subject's sheet."""
        return self.subject.sheet

    @property
    def verb(self) -> str:
        """Return the value of the verb that was found."""
        return self.said.value

    @property
    def is_an_order(self) -> bool:
        """Whether the verb comes before the subject."""
        return self.said.is_said and self.said.start < self.named.start

    @property
    def own(self) -> Tokens:
        """Return the tokens from the clause's start on."""
        return self.tokens[self.start :]

    @property
    def is_the_last(self) -> bool:
        """Say whether only punctuation follows it in the line."""
        return not self.scope.line[self.tokens[-1].end :].strip(" .!")

    def is_scenery(self, at: int) -> bool:
        """Whether a token is in a phrase that only says where or when: `in the strongbox`."""
        places = range(max(self.said.end, self.named.end, self.start), min(at + 1, len(self.tokens) - 1))
        return self.said.is_said and any(
            self.tokens[place].stem in english.PLACES
            and all(token.kind == "word" or token.is_idle for token in self.tokens[place:])
            for place in places
        )

    def has(self, words: str) -> bool:
        """Say whether it holds any of these words, in any form."""
        wanted = Words(words)
        return any(token.stem in wanted for token in self.own)

    def first(self, finder: Finder) -> int | None:
        """Where it first finds anything."""
        places = range(self.start, len(self.tokens))
        return next((at for at in places if any(finder.find(self.tokens, at))), None)


HEADING = "…"
"""Starts what a clause such as `everyone evades:` gives. It records nothing, and lends its verb onward."""

NARRATION = "“”"
"""All that a clause such as `ila slips` gives. It records nothing, and lends its subject onward."""

Subject = Literal["needed", "optional", "none"]
Verbs = Callable[[Scope, Who | None], Finder]
Shaper = Callable[[Clause], Shape | None]
"""It gives nothing where the frame can't fit this subject or this game."""


@dataclass(eq=False)
class Frame:
    """One thing that a clause can say, declared as a decorator on the function that gives its `shape`.

    With no `verbs`, a clause is only its subject and slots. The subject comes first; or follows the verb,
    perhaps after one of the words in `to`. Where `agent` is set they do the deed, so that
    `ila is hit by the ogre` is the ogre's.
    """

    verbs: Verbs | None = None
    subject: Subject = "needed"
    to: str = ""
    agent: bool = False
    verb_anywhere: bool = False
    terse: bool = False

    def __call__(self, shape: Shaper) -> Shaper:
        """Enter the frame in `FRAMES`, with the function that gives its shape."""
        self.shape = shape
        FRAMES.append(self)
        return shape


FRAMES: list[Frame] = []


def saying(plain: str | Mapping[str, str], terse: str = "") -> Verbs:
    """Verbs with commas between them; or several such lists, each under the value that it gives."""
    lists = {"": plain} if isinstance(plain, str) else plain
    in_english = either("", *(phrases("", text, value) for value, text in lists.items()))
    in_short = among("a command", terse.split(), terse=True)
    return lambda scope, who: in_short if scope.terse else in_english
