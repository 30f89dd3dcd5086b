"""Work on several threads, for libraries that let other threads run while they compute."""

import os
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from threading import RLock
from typing import TypeVar

A = TypeVar("A")
B = TypeVar("B")
CORES = min(4, os.cpu_count() or 1)
HELPERS = max(1, CORES - 1)
SPARE = 2  # items that wait for a helper, so that it is never idle
TURN = 5e-5  # seconds that a thread waits for its turn; Python's own 5 ms would idle a helper


def in_parallel(work: Callable[[A], B], items: Iterable[A]) -> Generator[B, None, None]:
    """Like `map`, with helper threads. While they are behind, the caller lends a hand.

    Only a few items are in hand at once, so that memory stays flat.
    """
    with sharing, ThreadPoolExecutor(HELPERS) as pool:
        waiting: deque[Future[B]] = deque()
        for item in items:
            if sum(not job.done() for job in waiting) < HELPERS + SPARE:
                waiting.append(pool.submit(work, item))
            else:
                waiting.append(Future())
                waiting[-1].set_result(work(item))
            while waiting and (waiting[0].done() or len(waiting) > 2 * (HELPERS + SPARE)):
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()


class Sharing:
    """Suits Python and NumPy to our threads, for as long as any call is using them."""

    def __init__(self) -> None:
        self.calls, self.lock, self.undo = 0, RLock(), ExitStack()

    def __enter__(self) -> None:
        with self.lock:
            if not self.calls:
                self.undo.callback(sys.setswitchinterval, sys.getswitchinterval())
                sys.setswitchinterval(TURN)
                if os.environ.get("OPENBLAS_NUM_THREADS") != "1":  # as the commands set it
                    from threadpoolctl import threadpool_limits

                    self.undo.enter_context(threadpool_limits(1, "blas"))  # they would compete
            self.calls += 1

    def __exit__(self, *_: object) -> None:
        with self.lock:
            self.calls -= 1
            if not self.calls:
                self.undo.close()


sharing = Sharing()
