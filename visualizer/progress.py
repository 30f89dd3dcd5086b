"""Long loops say how far they are. Only the command line listens."""

from collections.abc import Callable, Iterable
from contextvars import ContextVar
from typing import Any, TypeVar

T = TypeVar("T")
Watcher = Callable[[Iterable[Any], int, str], Iterable[Any]]

watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


def tracked(items: Iterable[T], count: int, label: str) -> Iterable[T]:
    watch = watcher.get()
    return watch(items, count, label) if watch else items
