"""Long work says what it is, and how far along. Only the command line listens."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")


@dataclass(eq=False)
class Task:
    label: str
    count: int = 0  # of its parts, if they are known
    done: int = 0


# The tasks under way, outermost first, while someone is listening.
watcher: ContextVar[list[Task] | None] = ContextVar("watcher", default=None)


@contextmanager
def working(label: str, count: int = 0) -> Iterator[Task]:
    """Around a block, or as a function's decorator."""
    task, tasks = Task(label, count), watcher.get()
    tasks = [] if tasks is None else tasks
    tasks.append(task)
    try:
        yield task
    finally:
        tasks.remove(task)


def tracked(items: Iterable[T], count: int, label: str) -> Iterator[T]:
    with working(label, count) as task:
        for item in items:
            yield item
            task.done += 1
