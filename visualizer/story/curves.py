"""The boundary of a model that draws curves, as values for the views."""

from dataclasses import dataclass
from math import isqrt
from typing import Any

import numpy as np

from ..data.dataset import Array, Dataset
from ..log.lifts import with_terms
from ..log.outline import filled, lattice, outline_of
from ..log.run import TrainingLog
from ..log.sampled import Sampled
from ..log.scoring import Scorer
from .geometry import Window, window
from .moments import AFTER, BEFORE, GLIDE, SHOWN
from .values import Lookup, Mix, Now, Reader, Value, Varying, reader

PLACES = 81  # across the window, at which a boundary is traced
PROBES = 24  # and at which to judge how restless a run is
MOST_CHANGES = 6  # in a second, or it counts as flashing
RESTLESS_SHARE = 0.04  # of the window: too small a part of the picture to count
MOST_JUDGED = 5_000  # updates; a longer run is taken to be restless


@dataclass(frozen=True, eq=False)
class Outline(Value):
    """Where some weights predict the second class. The scorer's samples are a square lattice."""

    scorer: Scorer
    weights: Varying
    closed: bool  # z = 0 is inside

    def reader(self) -> Reader:
        read_weights, scorer = reader(self.weights), self.scorer

        def read(now: Now) -> Any:
            weights = read_weights(now)
            if (key := (self, weights.tobytes())) not in now:  # a zone and its border ask the same
                z = scorer.scores(weights).reshape(isqrt(len(scorer.y)), -1)
                now[key] = outline_of(z, self.closed)
            return now[key]

        return read


class Recorded:
    """The outlines that were kept when a model was sampled. There is none between two entries."""

    undefined = None

    def __init__(self, log: TrainingLog, model: Sampled) -> None:
        self.outlines, self.weights = model.outlines, Lookup(log.weights, SHOWN)
        (left, bottom), (right, top) = model.shift.tolist(), (model.shift + model.scale).tolist()
        self.window = Window((left, right), (bottom, top), window(log.data).equal)

    def outline(self, weights: Varying) -> Varying:
        return Lookup(self.outlines, Lookup(weights, 0))

    def sides(self) -> Array:
        return np.array([filled(o * PROBES, PROBES, PROBES).ravel() for o in self.outlines])


class Traced:
    """Outlines that are worked out from the weights, so that a long run needs none stored."""

    def __init__(self, log: TrainingLog) -> None:
        self.log, self.window = log, window(log.data.given)
        self.scorer, defined = self.on_lattice(PLACES)
        # Where a lifted input such as log(x1) has no value, nothing is predicted.
        self.undefined = None if defined.all() else outline_of(0.9 - defined.reshape(PLACES, -1))
        gauge = None
        if log.linear:  # only the direction of w matters, so each input weighs as it does here
            gauge = np.diag(np.median(abs(self.scorer.inputs), axis=0))
        self.weights = Mix(Lookup(log.weights, BEFORE), Lookup(log.weights, AFTER), GLIDE, gauge)

    def on_lattice(self, count: int) -> tuple[Scorer, Array]:
        model, points = self.log.model, self.window.at(lattice(count))
        points = with_terms(points, self.log.data.lift) if self.log.data.lift else points
        defined: Any = ~np.isnan(points).any(axis=1)
        points = np.where(np.isnan(points), model.shift, points)
        return model.scorer(Dataset("", points, np.ones(len(points)))), defined

    def of_one_unit(self) -> Scorer:
        """Scores a hidden unit's own weights on the same lattice."""
        return Scorer(self.scorer.inputs, self.scorer.y, "positive", "terms")

    def outline(self, weights: Varying) -> Varying:
        return Outline(self.scorer, weights, self.log.model.tie == "positive")

    def sides(self) -> Array:
        return judged_right(self.on_lattice(PROBES)[0], self.log.weights)


def curves_of(log: TrainingLog) -> Recorded | Traced:
    return Recorded(log, log.model) if isinstance(log.model, Sampled) else Traced(log)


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
