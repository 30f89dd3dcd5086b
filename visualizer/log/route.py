"""Which sample each visit went to."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ..data.dataset import Array, frozen, whole_numbers
from ..errors import require, require_whole
from ..vocabulary import MAX_SEED

UNKNOWN = -1  # in place of a row of the data


@lru_cache(maxsize=4)
def reshuffled(seed: int, lap: int, count: int) -> Array:
    # NumPy never changes RandomState's stream, so a saved log need not list every order.
    return frozen(np.random.RandomState([seed, lap]).permutation(count), np.int64)


@dataclass(frozen=True, eq=False)
class Route:
    """Rows of the data, from 0, visited lap after lap. With a seed, later laps are reshuffled."""

    rows: Array
    seed: int | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "rows", whole_numbers("the route's `rows`", self.rows))
        require(len(self.rows), "the route's `rows` must not be empty")
        if self.seed is not None:
            require_whole("the route's `seed`", self.seed, 0, MAX_SEED)
            object.__setattr__(self, "seed", int(self.seed))

    def lap(self, number: int) -> Array:
        """The rows of one lap, counted from 1."""
        if self.seed is None or number == 1:
            return self.rows
        return reshuffled(self.seed, number, len(self.rows))

    def row_at(self, visit: int) -> int:
        laps, place = divmod(visit - 1, len(self.rows))
        return int(self.lap(laps + 1)[place])

    def rows_at(self, visits: Array) -> Array:
        """The rows of many visits, which must be in rising order."""
        laps, places = np.divmod(visits - 1, len(self.rows))
        if self.seed is None or not len(visits):
            return np.asarray(self.rows[places])
        numbers, starts = np.unique(laps + 1, return_index=True)
        parts = zip(numbers.tolist(), np.split(places, starts[1:]), strict=True)
        return np.concatenate([self.lap(number)[part] for number, part in parts])

    def cycle(self, visits: int) -> Array:
        """Rows that, repeated, cover so many visits."""
        if self.seed is None:
            return self.rows
        laps = range(1, (max(visits, 1) - 1) // len(self.rows) + 2)
        return np.concatenate([self.lap(number) for number in laps])[: max(visits, 1)]

    def arrivals(self, count: int) -> Array:
        """All `count` rows in the order of their first visits, and then any never visited."""
        rows = np.concatenate([self.rows[self.rows != UNKNOWN], np.arange(count)])
        return np.asarray(np.unique(rows, return_index=True)[1].argsort())
