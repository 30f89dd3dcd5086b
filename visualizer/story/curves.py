"""The boundary of a model that draws curves, as values for the views."""

from dataclasses import dataclass
from functools import lru_cache
from math import isqrt
from typing import Any

import numpy as np

from ..data.dataset import Array, Dataset
from ..log.lifts import with_terms
from ..log.outline import filled, lattice, outline_of
from ..log.run import TrainingLog
from ..log.sampled import Sampled
from ..log.scoring import Scorer
from .geometry import Limits, Window, window
from .moments import AFTER, BEFORE, GLIDE, SHOWN
from .values import Lookup, Mix, Reader, Value, Varying, reader

PLACES = 81  # across the window, at which a boundary is traced
PROBES = 24  # and at which to judge how restless a run is
MOST_CHANGES = 6  # in a second, or it counts as flashing
RESTLESS_SHARE = 0.04  # of the window: too small a part of the picture to count
MOST_JUDGED = 5_000  # updates; a longer run is taken to be restless


@dataclass(frozen=True, eq=False)
class Outline(Value):
    """Where some weights give a positive score. The scorer's samples are a square lattice."""

    scorer: Scorer
    weights: Varying
    closed: bool  # z = 0 is inside

    def reader(self) -> Reader:
        weights = reader(self.weights)
        return lambda now: traced(self.scorer, weights(now).tobytes(), self.closed)


@lru_cache(32)
def traced(scorer: Scorer, weights: bytes, closed: bool) -> Array:
    """A zone and its border ask the same, and so do the pocket and the line before, later on."""
    return outline_of(
        scorer.scores(np.frombuffer(weights)).reshape(isqrt(len(scorer.y)), -1), closed
    )


class Recorded:
    """The outlines that were kept when a model was sampled. There is none between two entries."""

    undefined = None

    def __init__(self, log: TrainingLog, model: Sampled) -> None:
        self.kept, self.weights = model.outlines, Lookup(log.weights, SHOWN)
        (left, bottom), (right, top) = model.shift.tolist(), (model.shift + model.scale).tolist()
        self.window = Window((left, right), (bottom, top), window(log.data).equal)

    def outlines(self, weights: Varying) -> list[Varying]:
        return [Lookup(self.kept, Lookup(weights, 0))]

    def sides(self) -> Array:
        return np.array([filled(o * PROBES, PROBES, PROBES).ravel() for o in self.kept])


class Traced:
    """Outlines that are worked out from the weights, so that a long run needs none stored."""

    def __init__(self, log: TrainingLog, limits: Limits) -> None:
        self.log, self.window = log, limits.on(window(log.data.given))
        points, defined = self.on_lattice(PLACES)
        # Each takes every place to be of one class, so its scores are positive where that wins.
        self.scorers = [self.scorer(points, label) for label in range(1, len(log.data.classes))]
        inputs = self.scorers[0].inputs
        for scorer in self.scorers:
            scorer.inputs = inputs  # so that a page holds them once
        # Where a lifted input such as log(x1) has no value, nothing is predicted.
        self.undefined = None if defined.all() else outline_of(0.9 - defined.reshape(PLACES, -1))
        # Of a linear model's w only the direction matters. Each input weighs as it does here.
        gauge = np.diag(np.median(abs(inputs), axis=0)) if log.linear else None
        self.weights = Mix(Lookup(log.weights, BEFORE), Lookup(log.weights, AFTER), GLIDE, gauge)

    def on_lattice(self, count: int) -> tuple[Array, Any]:
        """Places with their lifted inputs, and which of them have values for all."""
        points = self.window.at(lattice(count))
        points = with_terms(points, self.log.data.lift) if self.log.data.lift else points
        gaps = np.isnan(points)
        return np.where(gaps, self.log.model.shift, points), ~gaps.any(axis=1)

    def scorer(self, points: Array, label: int) -> Scorer:
        labels = np.full(len(points), label)
        return self.log.model.scorer(Dataset("", points, labels, classes=self.log.data.classes))

    def of_one_unit(self) -> Scorer:
        """Scores a hidden unit's own weights on the same lattice."""
        return Scorer(self.scorers[0].inputs, self.scorers[0].y, "positive", "terms")

    def outlines(self, weights: Varying) -> list[Varying]:
        closed = self.log.model.tie == "positive" and not self.log.several
        return [Outline(scorer, weights, closed) for scorer in self.scorers]

    def sides(self) -> Array:
        points, labels = self.on_lattice(PROBES)[0], range(1, len(self.scorers) + 1)
        won = [c * judged_right(self.scorer(points, c), self.log.weights) for c in labels]
        return np.asarray(np.sum(won, axis=0))


def curves_of(log: TrainingLog, limits: Limits) -> Recorded | Traced:
    """Either gives `outlines`: one for each class but the first, which has what is left."""
    return Recorded(log, log.model) if isinstance(log.model, Sampled) else Traced(log, limits)


def judged_right(scorer: Scorer, weights: Array) -> Array:
    starts = range(0, len(weights), scorer.batch)
    return np.vstack([scorer.right(weights[start : start + scorer.batch]) for start in starts])


def is_calm(log: TrainingLog, curves: Recorded | Traced) -> bool:
    """Whether too little swings back and forth to flash, however fast the run is played."""

    def restless(sides: Array) -> bool:
        changes = (sides[1:] != sides[:-1]).sum(axis=0)
        return bool(np.mean(changes > MOST_CHANGES) > RESTLESS_SHARE)

    if log.updates > MOST_JUDGED or log.updates * len(log.data) > 10_000 * MOST_JUDGED:
        return False
    return not (restless(curves.sides()) or restless(judged_right(log.scorer, log.weights)))
