"""The measurements that the report's answers rest on, extra runs included."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..analysis import theory
from ..analysis.best_line import best_accuracy
from ..data.dataset import Array
from ..learners.training import rerun
from ..log.run import TrainingLog
from ..log.scoring import directions, lengths
from .activity import Activity

NEAR = 0.02  # a line this close to the best accuracy counts as a good one
LONGER = 10  # times the epochs, in the run that asks whether more would help


class Placement(NamedTuple):
    """Where a line sits, measured from the origin along its own w."""

    line: float
    centres: list[float]  # of the two classes
    ones: float  # the share of all points that it predicts as class 1

    @property
    def between(self) -> bool:
        return self.centres[0] < self.line < self.centres[1]


def centres(log: TrainingLog) -> Array:
    return np.array([log.data.X[log.data.y == label].mean(axis=0) for label in (0, 1)])


def placement(log: TrainingLog, k: int) -> Placement:
    w, b = log.weights_at(k)
    return Placement(
        -b / float(lengths(np.array(w))),
        (centres(log) @ directions(np.array(w))).tolist(),
        float((log.decision(k, log.data.X) >= 0).mean()),
    )


def mean_length(log: TrainingLog) -> float:
    return float(lengths(log.data.X).mean())


def fewest_wrong(log: TrainingLog) -> int:
    best = best_accuracy(log)
    assert best is not None
    return round((1 - best) * len(log.data))


def first_difference(a: TrainingLog, b: TrainingLog) -> int | None:
    """The first update that two runs do not make at the same visit; None if there is none."""
    unshared = np.setxor1d(a.visits, b.visits)
    return a.updates_by(unshared[0] - 1) + 1 if len(unshared) else None


@dataclass(frozen=True)
class Evidence:
    activity: Activity

    # Exercise 1.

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
        return first_difference(slow, fast) is None and np.allclose(
            slow.weights / self.activity.settings.eta, fast.weights, atol=1e-9
        )

    # Exercise 2.

    @cached_property
    def longer(self) -> TrainingLog:
        return rerun(self.activity.overlapping, epochs=LONGER * self.activity.settings.epochs)

    @cached_property
    def gentler(self) -> TrainingLog:
        return rerun(self.activity.overlapping, eta=self.activity.settings.eta / 10)

    @cached_property
    def right(self) -> Array:
        """How many points each of the run's lines gets right."""
        log = self.activity.overlapping
        return log.scorer.count(log.weights)

    @cached_property
    def good(self) -> Array:
        """Which of those lines are near the best."""
        log = self.activity.overlapping
        return np.asarray(len(log.data) - self.right - fewest_wrong(log) <= NEAR * len(log.data))

    @property
    def worst_update(self) -> int:
        """The update that lost the most accuracy."""
        return int(np.diff(self.right).argmin()) + 1

    @property
    def midway(self) -> float:
        """−b/‖w‖ for the line that passes squarely between the centres of the classes."""
        zero, one = centres(self.activity.overlapping)
        return float((zero + one) / 2 @ directions(one - zero))

    @property
    def last_step_share(self) -> float:
        """The last update's change to w, as a share of the final w."""
        before, after = self.activity.overlapping.weights[-2:, :2]
        return float(lengths(after - before) / lengths(after))
