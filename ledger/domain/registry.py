"""How the core is handed a procedure's parts without knowing the procedure."""

from collections.abc import Callable
from typing import Any, TypeVar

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


class Hooks(list[V]):
    """Functions that are all run, in the order entered. It is the decorator that enters one."""

    def __call__(self, function: V) -> V:
        self.append(function)
        return function
