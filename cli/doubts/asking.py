"""A doubt, and what is known of how a request came about."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from cli.reading import Command, Commands, Style
from ledger.errors import Refusal
from ledger.history.timeline import Timeline
from ledger.registry import Registry
from ledger.state import State


class Doubt(NamedTuple):
    """`instead` is the other reading. If that is `likelier`, a line in plain English means it.

    `labels` say in a few words what each of the two does.
    """

    why: str
    instead: Commands
    labels: tuple[str, str] = ("", "")
    likelier: bool = False
    code: str = "doubtful"


class Asked(NamedTuple):
    """How a request came about."""

    command: Command
    style: Style
    view: Timeline
    secret: bool

    @property
    def state(self) -> State:
        return self.view.state()

    def with_text(self, old: str, *new: str) -> Command:
        """The command with other words for a text of its own, whether that came as one word or as several."""
        words = list(self.command)
        for start in range(len(words) - 1, 0, -1):
            for end in range(start + 1, len(words) + 1):
                if " ".join(words[start:end]) == old:
                    return (*words[:start], *new, *words[end:])
        raise Refusal("unplaced", "That text is not in the command.")


doubters: Registry[type, Callable[[Any, Asked], Iterator[Doubt]]] = Registry()


def repeated(flag: str, values: Iterable[str]) -> Command:
    return tuple(word for value in values if value for word in (flag, value))
