"""Long work, such as a deep correction or a backup, and telling those who wait for it.

A request that can't be answered soon is told so, with status 202, and goes on being worked on. Sent again,
it joins that work. So nothing is dropped or done twice, and no browser or proxy gives up on it.
"""

import asyncio
from collections.abc import Callable, Coroutine, Hashable
from concurrent.futures import ThreadPoolExecutor
from time import monotonic
from typing import Any, Generic, TypeVar

T = TypeVar("T")

SOON_SECONDS = 0.5
_KEPT_SECONDS = 5  # for which an answer waits to be fetched
_MOST = 256  # requests that may be left at work. Any more wait for their answers


class Worker:
    """One thread, on which pieces of work take turns."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1)
        self._begun = float("inf")

    @property
    def is_held_up(self) -> bool:
        """Say whether the piece of work in hand is a long one."""
        return monotonic() - self._begun > SOON_SECONDS

    async def do(self, work: Callable[[], T]) -> T:
        """Return what the work gives, once it has had its turn."""

        def timed() -> T:
            self._begun = monotonic()
            try:
                return work()
            finally:
                self._begun = float("inf")

        return await asyncio.get_running_loop().run_in_executor(self._thread, timed)

    def stop(self) -> None:
        """Finish the piece of work in hand, and drop the rest."""
        self._thread.shutdown(cancel_futures=True)


class Unanswered(Generic[T]):
    """The requests that have been told to ask again, each under a ticket that an equal request has too."""

    def __init__(self) -> None:
        self._tasks: dict[Hashable, asyncio.Task[T]] = {}

    async def answer(
        self, ticket: Hashable, work: Callable[[], Coroutine[Any, Any, T]], is_overdue: Callable[[], bool]
    ) -> T | None:
        """Return the request's answer; or nothing if it `is_overdue`, and then leave it at work."""
        task = self._tasks.get(ticket) or asyncio.create_task(work())
        while not task.done():
            await asyncio.wait([task], timeout=SOON_SECONDS / 2)
            if not task.done() and is_overdue() and self._leave(ticket, task):
                return None
        self._forget(ticket, task)
        return task.result()

    def _leave(self, ticket: Hashable, task: asyncio.Task[T]) -> bool:
        if ticket not in self._tasks and len(self._tasks) < _MOST:
            self._tasks[ticket] = task
            loop = task.get_loop()
            task.add_done_callback(lambda _: loop.call_later(_KEPT_SECONDS, self._forget, ticket, task))
        return self._tasks.get(ticket) is task

    def _forget(self, ticket: Hashable, task: asyncio.Task[T]) -> None:
        if self._tasks.get(ticket) is task:
            del self._tasks[ticket]
