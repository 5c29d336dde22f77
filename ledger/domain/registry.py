"""How the core is handed a mechanic's parts without knowing the mechanic."""

from collections.abc import Callable, Iterator
from typing import Any, Generic, TypeVar

K = TypeVar("K")
V = TypeVar("V")
F = TypeVar("F", bound=Callable[..., Any])


class Registry(dict[K, V]):
    """Functions by key. Called with keys, it is the decorator that enters a function under them."""

    def __call__(self, *keys: K) -> Callable[[F], F]:
        def enter(function: Any) -> Any:
            self.update(dict.fromkeys(keys, function))
            return function

        return enter


class Hooks(Generic[V]):
    """Functions that are all run. It is the decorator that enters one.

    They run in the order of their modules' names, so that the order of imports changes no result.
    """

    def __init__(self) -> None:
        self._entered: list[tuple[bool, str, V]] = []
        self._in_order: list[V] = []

    def __call__(self, function: V, *, is_first: bool = False) -> V:
        self._entered.append((not is_first, function.__module__, function))
        self._in_order = [each for *_, each in sorted(self._entered, key=lambda entered: entered[:2])]
        return function

    def first(self, function: V) -> V:
        """Enter a function to run before those that are entered plainly."""
        return self(function, is_first=True)

    def __iter__(self) -> Iterator[V]:
        return iter(self._in_order)
