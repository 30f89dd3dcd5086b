"""The log of a run that was trained elsewhere, from the weights that it recorded."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..data.dataset import Array, Dataset
from ..data.history import history_table
from ..errors import require
from ..log.model import Linear
from ..log.run import TrainingLog
from ..vocabulary import MAX_MAGNITUDE


def log_of(
    data: Dataset,
    history: Any,
    columns: Mapping[str, ArrayLike] | None = None,
    tie: str | None = None,
) -> TrainingLog:
    """Entry k of the history is visit k, and an update if it differs from the entry before.

    Each of the `columns` has a number for each entry.
    """
    given = history_table(history, len(data.features))
    finite = np.logical_and.accumulate((abs(given) <= MAX_MAGNITUDE).all(axis=1))
    require(finite[0], "the history must start with finite weights, no larger than 1e100")
    table = given[finite]
    visits = np.flatnonzero((table[1:] != table[:-1]).any(axis=1)) + 1
    kept = np.append(0, visits)
    return TrainingLog(
        data,
        table[kept],
        Linear.on(data, bias=table.shape[1] > len(data.features), tie=tie or "positive"),
        visits=visits,
        total_visits=len(table) - 1,
        stopped="ended" if finite.all() else "overflow",
        columns={
            name: first_known(values, kept, len(table)) for name, values in (columns or {}).items()
        },
    )


def first_known(values: ArrayLike, kept: Array, count: int) -> Array:
    """For each stretch of entries with the same weights, the first number that was recorded."""
    numbers = np.append(np.asarray(values, float)[:count], np.nan)
    places = np.where(np.isnan(numbers), count, np.arange(count + 1))
    return np.asarray(numbers[np.minimum.reduceat(places, kept)])
