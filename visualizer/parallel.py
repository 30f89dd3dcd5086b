"""Work on several threads, for libraries that let other threads run while they compute."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

A = TypeVar("A")
B = TypeVar("B")
CORES = min(4, os.cpu_count() or 1)


def in_parallel(
    work: Callable[[A], B], items: Iterable[A], threads: int = CORES
) -> Generator[B, None, None]:
    """Like `map`, on threads, with only a few items in hand at once so that memory stays flat."""
    with ThreadPoolExecutor(threads) as pool:
        waiting: deque[Future[B]] = deque()
        for item in items:
            waiting.append(pool.submit(work, item))
            if len(waiting) > threads:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
