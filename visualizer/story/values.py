"""Values that change as a run goes on, written as data.

A view is described once, with one of these wherever something varies. A `reader` of it fills them
in for any moment. web/static/values.js does the same in a page, so the set is small and closed.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import hypot
from operator import itemgetter
from typing import Any

import numpy as np

from ..data.dataset import Array
from ..log.scoring import Scorer

Now = dict[Any, Any]  # the cursors of one moment, by name
Varying = Any  # a constant, or a Value that gives one
Reader = Callable[[Now], Any]
BLOCK = 256


class Value:
    def reader(self) -> Reader:
        raise NotImplementedError

    @cached_property
    def read(self) -> Reader:
        return self.reader()


def reader(thing: Varying) -> Reader:
    """A function that gives the thing with each Value in it replaced by what that is now.

    Making it once spares every frame a walk through the parts that never change.
    """
    if isinstance(thing, Value):
        return thing.read
    if is_fixed(thing):
        return lambda now: thing
    make = getattr(thing, "_make", type(thing))
    varying = [(place, reader(part)) for place, part in enumerate(thing) if not is_fixed(part)]

    def read(now: Now) -> Any:
        parts = list(thing)
        for place, part in varying:
            parts[place] = part(now)
        return make(parts)

    return read


def resolve(thing: Varying, now: Now) -> Any:
    return reader(thing)(now)


def is_fixed(thing: Varying) -> bool:
    if isinstance(thing, tuple | list):
        return all(map(is_fixed, thing))
    return not isinstance(thing, Value)


def flat(things: Any) -> list[Any]:
    """Lists within lists as one list, less any None."""
    found = []
    for thing in things if isinstance(things, list) else [things]:
        if isinstance(thing, list):
            found += flat(thing)
        elif thing is not None:
            found.append(thing)
    return found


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

    def reader(self) -> Reader:
        return itemgetter(self.name)


@dataclass(frozen=True, eq=False)
class Lookup(Value):
    """table[key]: a number or a row of an array, or one of several things."""

    table: Varying
    key: Varying

    def reader(self) -> Reader:
        key = reader(self.key)
        if isinstance(self.table, tuple | list):  # only the entry that is chosen is worked out
            entries = list(map(reader, self.table))
            return lambda now: entries[int(key(now))](now)
        if isinstance(array := self.table, np.ndarray):
            entry: Any = array.item if array.ndim == 1 else array.__getitem__
            return lambda now: entry(int(key(now)))
        table = reader(self.table)

        def read(now: Now) -> Any:
            found = table(now)[int(key(now))]
            return found.item() if isinstance(found, np.generic) else found

        return read


@dataclass(frozen=True, eq=False)
class When(Value):
    condition: Varying  # true unless it is 0, False, None or ""
    then: Varying
    otherwise: Varying = None

    def reader(self) -> Reader:
        condition, then, otherwise = map(reader, (self.condition, self.then, self.otherwise))
        return lambda now: then(now) if condition(now) else otherwise(now)


@dataclass(frozen=True, eq=False)
class Dot(Value):
    """A matrix times a vector."""

    matrix: Array
    vector: Varying

    def reader(self) -> Reader:
        vector = reader(self.vector)
        return lambda now: self.matrix @ vector(now)


@dataclass(frozen=True, eq=False)
class Minus(Value):
    """One vector less another."""

    first: Varying
    second: Varying

    def reader(self) -> Reader:
        first, second = reader(self.first), reader(self.second)
        return lambda now: np.subtract(first(now), second(now))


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

    def reader(self) -> Reader:
        start, end, share = map(reader, (self.start, self.end, self.share))
        return lambda now: self.between(start(now), end(now), share(now))

    def between(self, start: Any, end: Any, share: float) -> Any:
        if share in (0, 1):
            return end if share else start
        if self.gauge is not None:
            start, end = (part / (hypot(*self.gauge @ part) or 1) for part in (start, end))
        return start + np.subtract(end, start) * share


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

    def reader(self) -> Reader:
        weights, row = reader(self.weights), reader(self.row)
        if self.row is not None:
            return lambda now: float(self.scorer.paired_scores(weights(now), row(now)))
        # Several layers may ask for the same, as the lanes of ten classes do.
        latest = lru_cache(1)(lambda packed: self.of_all(np.frombuffer(packed)))
        return lambda now: latest(np.asarray(weights(now), float).tobytes())

    def of_all(self, weights: Array) -> Any:
        if self.part == "scores":
            return self.scorer.scores(weights)
        wrong = self.scorer.wrong(weights)
        if self.part == "wrong":
            return wrong
        count, mistakes = len(wrong), int(np.count_nonzero(wrong))
        return mistakes if self.part == "mistakes" else (count - mistakes) / count
