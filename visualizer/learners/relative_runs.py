"""Run one of the perceptron's relatives, and keep its factors, its ending and its loss."""

from array import array
from collections.abc import Iterable
from math import inf
from typing import NamedTuple

import numpy as np

from ..data.dataset import Array, Dataset
from ..errors import require
from ..log.logfile import SizeWatch
from ..log.model import Model
from ..log.run import TrainingLog
from ..log.scoring import BLOCK, ON_THE_LINE, Scorer, lengths
from ..log.settings import Settings
from .limits import most_updates, too_many_updates
from .perceptron import Vector, Visit, learn
from .relatives import RELATIVES, descend

RUNAWAY = 1e6  # a factor this many times the start's largest error means that the run diverged
LOSS_WORK = 10_000_000  # weights × samples: a longer run's loss is measured only now and then
OPENING = 100  # updates whose loss is always measured


class Course(NamedTuple):
    visits: Array
    factors: Array
    last_change: int  # the visit of the last factor that was not 0
    diverged: bool = False


def check_length(settings: Settings, rows: int, width: int) -> None:
    """A learner that never rests will update at every visit."""
    most = most_updates(width)
    if not RELATIVES[settings.learner].rests and settings.epochs * rows > most:
        raise too_many_updates(most, most + 1, rows)


def course_of(
    epochs: Iterable[Iterable[Visit]],
    start: Vector,
    inputs: Array,
    settings: Settings,
    watch: SizeWatch | None,
) -> Course:
    relative, eta, count = RELATIVES[settings.learner], settings.eta, len(inputs)
    check_length(settings, count, len(start))
    most = most_updates(len(start))
    visits, factors = array("q"), array("d")

    if relative.factor is None:
        for visit, error, _ in learn(epochs, start, eta, ON_THE_LINE[settings.tie]):
            if visit > most:
                raise too_many_updates(most, most + 1, count)
            visits.append(visit)
            factors.append(error)
        last = visits[-1] if visits else 0
        every = np.zeros(min(settings.epochs, -(-last // count) + 1) * count)  # each moves the mean
        every[np.array(visits, int) - 1] = factors
        if len(every) > most:
            raise too_many_updates(most, most + 1, count)
        return Course(np.arange(len(every)) + 1, every, last)

    limit = RUNAWAY * (1 + abs(inputs @ start).max()) if eta > safe_eta(inputs) else inf
    diverged = False
    for visit, g in descend(epochs, start, eta, relative.factor):
        if diverged := abs(g) > limit:
            break
        if len(visits) == most:
            raise too_many_updates(most, visit, count)
        if watch:
            watch.look_at(factors)
        visits.append(visit)
        factors.append(g)
    return Course(np.array(visits), np.array(factors), visits[-1] if visits else 0, diverged)


def safe_eta(inputs: Array) -> float:
    """Up to this η, no step of Adaline's leaves its sample farther from its target."""
    return 2 / max(float(lengths(inputs).max()) ** 2, 1e-200)


def loss_columns(
    learner: str, weights: Array, model: Model, data: Dataset, ends: Array
) -> dict[str, Array]:
    if not RELATIVES[learner].loss:
        return {}
    parts = {name: part for name, part in (("loss", data), ("test loss", data.test)) if part}
    rows = sum(map(len, parts.values()))
    return {
        name: loss_column(learner, weights, model.scorer(part), ends, rows)
        for name, part in parts.items()
    }


def loss_column(learner: str, weights: Array, scorer: Scorer, ends: Array, rows: int) -> Array:
    """The mean loss on the scorer's samples, or NaN where it was not measured.

    `ends` counts the updates made by the end of each epoch, and `rows` all the samples.
    """
    loss = RELATIVES[learner].loss
    assert loss
    signed, count = scorer.inputs.T * (2 * scorer.y - 1), len(weights)
    affordable = LOSS_WORK // rows
    spread = np.linspace(0, count - 1, min(count, affordable)).round().astype(int)
    measured = np.unique(np.concatenate([np.arange(min(count, OPENING + 1)), ends, spread]))
    losses = np.full(count, np.nan)
    for some in np.array_split(measured, len(measured) * len(scorer.y) // BLOCK + 1):
        losses[some] = loss(np.clip(weights[some] @ signed, -1e150, 1e150)).mean(axis=1)
    return losses


def check_factors(log: TrainingLog) -> None:
    """A saved run's factors must be those that its rule gives. log/audit.py checks the rest."""
    if log.settings is None or log.factors is None:
        return
    relative = RELATIVES[log.settings.learner]
    due = log.errors
    if relative.factor:
        z = log.scorer.paired_scores(log.weights[:-1], log.rows)
        due = relative.factors(z, log.data.y[log.rows])
    require(
        np.allclose(log.factors, due, 1e-6, 1e-6),
        f"the log is damaged: its updates do not follow the rule of {log.settings.learner}",
    )
