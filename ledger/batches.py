"""Drawing on a stream some items at a time.

A long read is a chain of generators. Passing each item down the whole chain keeps pushing one stage's code
out of the processor's caches for the next's, and takes far longer than letting each stage run for a while.
"""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import TypeVar

T = TypeVar("T")

BATCH = 500


def batches(items: Iterable[T]) -> Iterator[list[T]]:
    """The items, and then any error that ended them. None may change once the next is made."""
    remaining = iter(items)
    while True:
        batch: list[T] = []
        try:
            batch.extend(islice(remaining, BATCH))
        except Exception:
            yield batch
            raise
        if not batch:
            return
        yield batch


def drawn_ahead(items: Iterable[T]) -> Iterator[T]:
    return chain.from_iterable(batches(items))
