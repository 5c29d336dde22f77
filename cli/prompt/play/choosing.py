"""Asking a question at a terminal, where one key answers."""

from collections.abc import Sequence

from prompt_toolkit import PromptSession
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent

from cli.output import console
from cli.output.layout import styled, wrap
from ledger.domain import names
from ledger.domain.errors import Refusal


class Unchosen(Refusal):
    """Another key was pressed than those offered. `begun` is its letter, if it has one."""

    def __init__(self, pressed: str) -> None:
        super().__init__("unchosen", "Nothing was recorded.")
        self.begun = pressed if pressed.isprintable() else ""


def choose(question: str, answers: Sequence[str]) -> int:
    """Ask a question at the terminal, and return the index of the answer that is chosen."""
    numbers = [str(number) for number in range(1, len(answers) + 1)]
    rows = (line for n, answer in zip(numbers, answers, strict=True) for line in wrap(answer, f"  {n}  "))
    console.say([*styled(wrap(question), "warn"), *rows])
    keys = KeyBindings()

    @keys.add("<any>")
    @keys.add("enter")
    @keys.add("backspace")
    @keys.add("c-c")
    @keys.add("escape", eager=True)
    def take(event: KeyPressEvent) -> None:
        event.app.exit(result=event.data)

    asking: PromptSession[str] = PromptSession(key_bindings=keys)
    pressed = asking.prompt(f"Press {names.either(numbers)}, or Esc to go back: ")
    if pressed not in numbers:
        raise Unchosen(pressed)
    return numbers.index(pressed)
