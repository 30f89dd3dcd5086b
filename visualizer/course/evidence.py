"""The measurements that the report's answers rest on, extra runs included."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..analysis import theory
from ..analysis.best_line import best_accuracy
from ..learners.training import rerun
from ..log.run import TrainingLog
from ..log.scoring import directions, lengths
from .activity import Activity

NEAR = 0.02  # a line this close to the best accuracy counts as a good one


class Placement(NamedTuple):
    """Where a line sits, measured from the origin along its own w."""

    line: float
    centres: tuple[float, float]  # of the two classes
    ones: float  # the share of all points that it predicts as class 1

    @property
    def between(self) -> bool:
        return self.centres[0] < self.line < self.centres[1]


def placement(log: TrainingLog, k: int) -> Placement:
    w, b = log.weights_at(k)
    along = log.data.X @ directions(np.array(w))
    line = -b / float(lengths(np.array(w)))
    zero, one = (float(along[log.data.y == label].mean()) for label in (0, 1))
    return Placement(line, (zero, one), float((along >= line).mean()))


def mean_length(log: TrainingLog) -> float:
    return float(lengths(log.data.X).mean())


def fewest_wrong(log: TrainingLog) -> int:
    best = best_accuracy(log)
    assert best is not None
    return round((1 - best) * len(log.data))


@dataclass(frozen=True)
class Evidence:
    activity: Activity

    @property
    def margin(self) -> theory.Margin | None:
        return theory.largest_margin(self.activity.separable)

    @property
    def angle(self) -> float | None:
        return theory.angle_between(*(np.array(log.w) for log in self.activity[:2]))

    @property
    def start_length(self) -> float:
        return float(lengths(self.activity.separable.weights[0]))

    @cached_property
    def from_zero(self) -> list[TrainingLog]:
        return [rerun(log, init="zero") for log in self.activity[:2]]

    @property
    def zero_starts_agree(self) -> bool:
        """The same mistakes, and weights in the ratio of the two rates after every one."""
        slow, fast = self.from_zero
        return np.array_equal(slow.visits, fast.visits) and np.allclose(
            slow.weights / slow.settings.eta, fast.weights / fast.settings.eta, atol=1e-9
        )

    @cached_property
    def longer(self) -> TrainingLog:
        log = self.activity.overlapping
        return rerun(log, epochs=10 * log.settings.epochs)

    @cached_property
    def gentler(self) -> TrainingLog:
        log = self.activity.overlapping
        return rerun(log, eta=log.settings.eta / 10)

    @cached_property
    def good_updates(self) -> int:
        """How many of Exercise 2's updates left a line near the best."""
        log = self.activity.overlapping
        best = best_accuracy(log)
        assert best is not None
        accuracies = log.accuracies(np.arange(1, log.updates + 1))
        return int((accuracies >= best - NEAR - 1e-12).sum())

    @property
    def step_share(self) -> float:
        """A usual step in Exercise 2, ηx, as a share of its final w."""
        log = self.activity.overlapping
        return log.settings.eta * mean_length(log) / float(lengths(np.array(log.w)))
