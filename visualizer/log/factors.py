"""Weights from factors. Where each update adds η·g·x, one number g says all that it did."""

import numpy as np

from ..data.dataset import Array
from ..errors import require
from ..vocabulary import MAX_LOGGED_WEIGHTS
from .scoring import snapped
from .settings import Settings


def weights_from(
    start: Array, factors: Array, inputs: Array, rows: Array, settings: Settings
) -> Array:
    """The weights that predict, from the start on. `rows` has the sample of each update."""
    require(len(factors) * len(start) <= MAX_LOGGED_WEIGHTS, "there are too many `factors`")
    sums = running_sums(start, settings.eta, factors, inputs[rows])
    return running_means(sums) if settings.averaged else sums


def running_sums(start: Array, eta: float, factors: Array, inputs: Array) -> Array:
    """The start, and the weights after each update. `inputs` has the x of each."""
    sums = np.vstack([start, (eta * factors)[:, None] * inputs]).cumsum(axis=0)
    return without_dust(sums)


def running_means(rows: Array) -> Array:
    """Row k is the mean of rows 1 to k. Row 0, the start, stays as it is."""
    totals = without_dust(rows[1:].cumsum(axis=0))
    return np.vstack([rows[0], totals / np.arange(1, len(rows))[:, None]])


def without_dust(sums: Array) -> Array:
    """0.1 + 0.2 − 0.3 is 0, as it is on the blackboard, and stays so until more is added."""
    changed = np.diff(sums, axis=0, prepend=sums[:1]) != 0
    earlier = np.maximum.accumulate(changed * (np.arange(len(sums))[:, None] - 1))
    return snapped(sums, abs(np.take_along_axis(sums, earlier, axis=0)))
