"""Values that change as a run goes on, written as data.

A view is described once, with one of these wherever something varies. `resolve` fills them in
for one moment. web/static/values.js does the same in a page, so the set is small and closed.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from math import hypot
from typing import Any

import numpy as np

from ..data.dataset import Array
from ..log.scoring import Scorer

Now = dict[Any, Any]  # the cursors of one moment, by name
Varying = Any  # a constant, or a Value that gives one
BLOCK = 256


class Value(ABC):
    @abstractmethod
    def at(self, now: Now) -> Any: ...


def resolve(thing: Varying, now: Now) -> Any:
    """The same thing, with every Value in it replaced by what it is now."""
    if isinstance(thing, Value):
        return thing.at(now)
    if not isinstance(thing, tuple | list):
        return thing
    parts = [resolve(part, now) for part in thing]
    return getattr(thing, "_make", type(thing))(parts)


def is_fixed(thing: Varying) -> bool:
    if isinstance(thing, tuple | list):
        return all(map(is_fixed, thing))
    return not isinstance(thing, Value)


def flat(things: Any) -> list[Any]:
    """Lists within lists as one list, less any None."""
    if isinstance(things, list):
        return [part for thing in things for part in flat(thing)]
    return [] if things is None else [things]


class Column:
    """A long column of whole numbers, worked out a block at a time as it is looked into."""

    def __init__(self, compute: Callable[[Array], Array], length: int) -> None:
        self.compute, self.length = compute, length
        self.block = lru_cache(4)(lambda start: self.part(start, start + BLOCK))

    def part(self, start: int, stop: int) -> Array:
        return self.compute(np.arange(start, min(stop, self.length)))

    def __getitem__(self, index: int) -> Any:
        return self.block(index - index % BLOCK)[index % BLOCK]


@dataclass(frozen=True, eq=False)
class Cursor(Value):
    """Where the run is now. story/moments.py lists the names."""

    name: str

    def at(self, now: Now) -> Any:
        return now[self.name]


@dataclass(frozen=True, eq=False)
class Lookup(Value):
    """table[key]: a number or a row of an array, or one of several things."""

    table: Varying
    key: Varying

    def at(self, now: Now) -> Any:
        table = self.table.at(now) if isinstance(self.table, Value) else self.table
        entry = table[int(resolve(self.key, now))]
        return entry.item() if isinstance(entry, np.generic) else resolve(entry, now)


@dataclass(frozen=True, eq=False)
class When(Value):
    condition: Varying  # true unless it is 0, False, None or ""
    then: Varying
    otherwise: Varying = None

    def at(self, now: Now) -> Any:
        return resolve(self.then if resolve(self.condition, now) else self.otherwise, now)


@dataclass(frozen=True, eq=False)
class Dot(Value):
    """A matrix times a vector."""

    matrix: Array
    vector: Varying

    def at(self, now: Now) -> Any:
        return self.matrix @ resolve(self.vector, now)


@dataclass(frozen=True, eq=False)
class Minus(Value):
    """One vector less another."""

    first: Varying
    second: Varying

    def at(self, now: Now) -> Any:
        return np.subtract(resolve(self.first, now), resolve(self.second, now))


@dataclass(frozen=True, eq=False)
class Mix(Value):
    """A vector on its way from `start` to `end`.

    Where only directions matter, as for a line, each end is first divided by the length of
    `gauge` times it. The line then turns evenly, however long the two vectors are.
    """

    start: Varying
    end: Varying
    share: Varying
    gauge: Array | None = None

    def at(self, now: Now) -> Any:
        share = resolve(self.share, now)
        if share in (0, 1):
            return resolve(self.end if share else self.start, now)
        start, end = (np.asarray(resolve(part, now)) for part in (self.start, self.end))
        if self.gauge is not None:
            start, end = (part / (hypot(*self.gauge @ part) or 1) for part in (start, end))
        return start + (end - start) * share


@dataclass(frozen=True, eq=False)
class Judged(Value):
    """How the samples fare under some weights.

    The `part` is each sample's `scores`, which of them are `wrong`, the count of `mistakes`, or
    the `accuracy`. With a `row`, it is that one sample's score.
    """

    scorer: Scorer
    weights: Varying
    part: str
    row: Varying = None

    def at(self, now: Now) -> Any:
        weights = resolve(self.weights, now)
        if self.row is not None:
            return float(self.scorer.paired_scores(weights, resolve(self.row, now)))
        if self.part == "scores":
            return self.scorer.scores(weights)
        key = self.scorer, weights.tobytes()  # several layers ask the same of one frame
        if key not in now:
            now[key] = ~self.scorer.right(weights)
        if self.part == "wrong":
            return now[key]
        count, mistakes = len(now[key]), int(np.count_nonzero(now[key]))
        return mistakes if self.part == "mistakes" else (count - mistakes) / count
