"""Whether a run has fallen into a cycle that it can never leave.

If every epoch visits the samples in one order, under a rule that ignores the time, then an epoch
depends on nothing but the weights that it starts from. Once those recur, so does all that follows.
"""

from functools import lru_cache
from math import fsum
from typing import NamedTuple

import numpy as np

from ..data.dataset import Array
from ..log.expressions import TOKEN
from ..log.run import TrainingLog
from ..log.settings import FUNCTION, spelled
from .theory import follows_standard_rule

NEARLY = 1e-9  # weights this close are worth the exact test
MOST_TRIES = 20


class Cycle(NamedTuple):
    first_epoch: int  # of its first lap
    epochs: int  # in a lap
    updates: int  # in a lap


@lru_cache(maxsize=8)
def cycle_of(log: TrainingLog) -> Cycle | None:
    if log.stopped != "cap" or not is_timeless(log):
        return None
    ends = log.weights[log.epoch_ends]
    size = np.maximum(log.weights.max(axis=0), -log.weights.min(axis=0))
    near = np.flatnonzero((abs(ends[:-1] - ends[-1]) <= NEARLY * size).all(axis=1))
    for start in near[::-1][:MOST_TRIES].tolist():
        epochs = log.epochs - start
        if comes_back(log, start, log.epochs):
            updates = log.updates - int(log.epoch_ends[start])
            return Cycle(first_lap(log, epochs, updates), epochs, updates)
    return None


def is_timeless(log: TrainingLog) -> bool:
    """Of a Python function it cannot be known: it may count its calls, or draw random numbers."""
    if log.settings is None or log.route.seed is not None or len(log.settings.rules) > 1:
        return False
    if log.settings.relative or log.settings.hidden:
        return False  # these need never rest, so a repeat is no sign of failure
    formulas = map(spelled, log.settings.rules[0][:2])
    return not any(text.startswith(FUNCTION) or "t" in TOKEN.findall(text) for text in formulas)


def comes_back(log: TrainingLog, earlier: int, later: int) -> bool:
    """Whether two epochs end at the same weights.

    Under the standard rule they do if the samples added and subtracted in between cancel. That
    holds at any η and from any start, however the weights were rounded on the way.
    """
    first, last = log.epoch_ends[[earlier, later]]
    if not follows_standard_rule(log):
        return bool((log.weights[first] == log.weights[last]).all())
    rows = log.rows[first:last]
    actual = log.data.y[rows]
    guessed = actual - log.errors[first:last]
    inputs = log.inputs
    if log.model.bias and log.model.standardized:  # the same sums, without the scaling's errors
        inputs = np.column_stack([log.data.X, np.ones(len(log.data))])
    # How often each sample was added for each class, less how often it was subtracted.
    times = np.zeros((len(log.data.classes), len(log.data)))
    np.add.at(times, (actual, rows), 1)
    np.add.at(times, (guessed, rows), -1)
    return all(cancels(counts * column) for counts in times for column in inputs.T)


def cancels(terms: Array) -> bool:
    """To within the last binary digit of each, as 0.1 + 0.2 − 0.3 does."""
    return bool(abs(fsum(terms)) <= np.finfo(float).eps * abs(terms).sum())


def first_lap(log: TrainingLog, epochs: int, updates: int) -> int:
    """The first epoch from which every update is made again one lap later."""
    again = log.visits[updates:] - log.visits[:-updates] == epochs * len(log.data)
    if not follows_standard_rule(log):
        again &= (log.weights[updates:-1] == log.weights[: -updates - 1]).all(axis=1)
    settled = np.flatnonzero(~again).max(initial=-1) + 1
    ends = log.epoch_ends
    whole_laps = (ends[:-epochs] >= settled) & (ends[epochs:] - ends[:-epochs] == updates)
    return int(whole_laps.argmax()) + 1
