"""The log of a run that was trained elsewhere, from the weights that it recorded."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import ArrayLike

from ..data.dataset import Array, Dataset
from ..data.history import as_written, history_table
from ..errors import require
from ..log.model import Linear
from ..log.route import UNKNOWN, Route
from ..log.run import TrainingLog
from ..progress import working
from ..vocabulary import MAX_LOGGED_WEIGHTS, MAX_MAGNITUDE, TIES
from .evidence import Evidence
from .explaining import explaining_rows
from .following import Reading, each_visit, tie_of
from .loops import CORRECT
from .reading import is_settled, read
from .replaying import some_epochs
from .setups import Setup, best_setup, without_bias_input

# What was found while a log was made, so that checking it does not search again.
READINGS: WeakKeyDictionary[TrainingLog, Reading] = WeakKeyDictionary()


@working("reading the weights")
def log_of(
    data: Dataset,
    history: Any,
    columns: Mapping[str, ArrayLike] | None = None,
    tie: str | None = None,
    standardize: bool = False,
) -> TrainingLog:
    """Entry k of the history is visit k, and an update if it differs from the entry before.

    Each of the `columns` has a number for each entry. A `tie` says that the weights are a
    known model's, so that their layout is not in question.
    """
    if len(data.classes) > 2:
        from .several_elsewhere import log_of_classes  # which builds on this module

        return log_of_classes(data, history, columns, standardize)
    given = history_table(history, len(data.features))
    if not tie:
        data, given = without_bias_input(data, given)
    finite = finite_start(given)
    bias = given.shape[1] > len(data.features)
    setup, written = Setup(data, Linear.on(data, bias, standardize=standardize)), given[finite]
    if tie:
        reading = read(setup.evidence(written), thorough=False)
    else:
        setup, reading = best_setup(setup, written)
    if reading.evidence.layout != "last" and (tie or not trusts_layout(reading)):
        reading = some_epochs(setup.evidence(written), CORRECT, reading.rate)._replace(departs=1)

    data, evidence, tie = setup.data, reading.evidence, tie or tie_of(reading)
    model = replace(setup.model, tie=tie if tie in TIES else "positive")
    kept, ends = np.append(0, evidence.changes), epoch_ends(reading)
    log = TrainingLog(
        data,
        evidence.table[kept],
        model,
        route=Route(rows_of(reading, model, data)),
        visits=evidence.changes,
        epoch_visits=ends,
        total_visits=evidence.steps,
        stopped=ending(reading, ends) if finite.all() else "overflow",
        columns={
            name: first_known(values, kept, evidence.steps + 1)
            for name, values in (columns or {}).items()
        },
        layout=evidence.layout,
    )
    if is_settled(reading):
        READINGS[log] = reading
    return log


def finite_start(given: Array) -> Array:
    """Which entries come before any blow-up."""
    finite = np.logical_and.accumulate((abs(given) <= MAX_MAGNITUDE).all(axis=1))
    require(finite[0], "the history must start with finite weights, no larger than 1e100")
    return np.asarray(finite)


def trusts_layout(reading: Reading) -> bool:
    """The bias is last, unless the history clearly makes sense only in another layout."""
    evidence = reading.evidence
    if reading.follow is some_epochs:
        solved = reading.departs is None and not len(evidence.wrong(evidence.steps))
        return solved and evidence.layout == "first"  # a sign is never turned on a guess
    return reading.departs is None or int(sum(evidence.changes < reading.departs)) > 3


def rows_of(reading: Reading, model: Linear, data: Dataset) -> Array:
    """The sample of each step, where it is known."""
    evidence, rows = reading.evidence, reading.rows.copy()
    if reading.departs:
        rows[reading.departs - 1 :] = UNKNOWN
    unknown = evidence.changes[rows[evidence.changes - 1] == UNKNOWN]
    rows[unknown - 1] = explaining_rows(evidence, unknown)
    # A visit that changes nothing is shown as predicted right, so it is named only if it was.
    idle = np.flatnonzero(~evidence.changed[1:] & (rows != UNKNOWN))
    rows[idle[model.scorer(data).paired_errors(evidence.table[idle], rows[idle]) != 0]] = UNKNOWN
    return rows if len(rows) else np.array([UNKNOWN])


def epoch_ends(reading: Reading) -> Array:
    """The entries by the end of each epoch, if the samples were visited in the data's order."""
    evidence, visits = reading.evidence, reading.visits
    if reading.departs or visits is None or not len(evidence.changes):
        return np.array([0])
    epochs = np.maximum.accumulate(visits.clip(0)) // len(evidence.y) + 1
    return np.asarray(epochs.searchsorted(np.arange(epochs[-1] + 1), "right"))


def ending(reading: Reading, ends: Array) -> str:
    evidence = reading.evidence
    if reading.follow is not each_visit or reading.loop is not CORRECT or len(ends) < 2:
        return "ended"
    whole, quiet = ends[-1] - ends[-2] == len(evidence.y), evidence.changes[-1] <= ends[-2]
    return "converged" if whole and quiet else "ended"


def evidence_of(log: TrainingLog) -> Evidence:
    """The history as it was written. That of our own trainer has an entry for each update."""
    weights = log.weights
    if log.settings is None:
        require(
            log.total_visits * weights.shape[1] <= 4 * MAX_LOGGED_WEIGHTS,
            f"a history of {log.total_visits:,} steps is too long to check",
        )
        weights = weights[log.visits.searchsorted(np.arange(log.total_visits + 1), "right")]
    return Evidence(as_written(weights, log.layout), log.inputs, log.data.y, log.model.bias)


def first_known(values: ArrayLike, kept: Array, count: int) -> Array:
    """For each stretch of entries with the same weights, the first number that was recorded."""
    numbers = np.append(np.asarray(values, float)[:count], np.nan)
    places = np.where(np.isnan(numbers), count, np.arange(count + 1))
    return np.asarray(numbers[np.minimum.reduceat(places, kept)])
