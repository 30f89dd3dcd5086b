"""One line on a terminal that says what a slow command is doing. It is gone when that ends."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from ..progress import Task, watcher

PATIENCE = 1.0  # seconds before the line appears
TICK = 0.2
BAR = 24  # characters


def describe(tasks: list[Task], seconds: float) -> str:
    """The outermost task whose parts are counted, or else the innermost."""
    counted = [task for task in tasks if task.count]
    if not counted:
        return f"{tasks[-1].label if tasks else 'working'}  {seconds:.0f} s"
    share = min(counted[0].done / counted[0].count, 1)
    return f"{counted[0].label}  [{'#' * int(share * BAR):-<{BAR}}] {share:4.0%}  {seconds:.0f} s"


class StatusLine:
    """A thread draws it, so that even one long call into a library is not silent."""

    def __init__(self) -> None:
        self.lock, self.ended, self.shown = threading.RLock(), threading.Event(), ""

    def __enter__(self) -> None:
        tasks: list[Task] | None = [] if sys.stderr.isatty() else None
        self.ended = threading.Event()
        watcher.set(tasks)
        if tasks is not None:
            threading.Thread(target=self.follow, args=(tasks, self.ended), daemon=True).start()

    def __exit__(self, *_: object) -> None:
        with self.cleared():
            self.ended.set()

    def follow(self, tasks: list[Task], ended: threading.Event) -> None:
        began = time.monotonic()
        while not ended.wait(TICK):
            with self.lock:
                if (seconds := time.monotonic() - began) > PATIENCE and not ended.is_set():
                    self.show(describe(list(tasks), seconds))

    @contextmanager
    def cleared(self) -> Iterator[None]:
        """The terminal is free for other output within this block."""
        with self.lock:
            self.show("")
            yield

    def show(self, text: str) -> None:
        if text != self.shown:
            with suppress(OSError):  # the terminal may have closed
                sys.stderr.write(f"\r{text:{len(self.shown)}}\r")
                sys.stderr.flush()
            self.shown = text


status_line = StatusLine()
