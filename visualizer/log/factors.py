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
    terms = np.vstack([start, inputs])
    terms[1:] *= (eta * factors)[:, None]
    add_up(terms)
    return terms


def running_means(rows: Array) -> Array:
    """Row k is the mean of rows 1 to k. Row 0, the start, stays as it is."""
    means = rows.copy()
    add_up(means[1:])
    means[1:] /= np.arange(1, len(rows))[:, None]
    return means


def add_up(terms: Array) -> None:
    """Turn each column into its running total, in place since a long run's are large.

    0.1 + 0.2 − 0.3 is 0, as it is on the blackboard, and stays so until more is added.
    """
    for column in terms.T:
        sums = column.cumsum()
        changed = np.diff(sums, prepend=sums[:1]) != 0
        earlier = np.maximum.accumulate(changed * np.arange(-1, len(sums) - 1))
        column[:] = snapped(sums, abs(sums[earlier]))
