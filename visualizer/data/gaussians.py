"""The activity's data: two Gaussian clouds for each exercise."""

from typing import NamedTuple

import numpy as np

from .dataset import Array, Dataset

POINTS = 1000  # in each class


class Clouds(NamedTuple):
    means: list[tuple[float, float]]  # of class 0 and of class 1
    variance: float  # along each axis
    overlap: str  # the name of a draw that no line separates


EXERCISES = (
    Clouds([(1.5, 1.5), (5, 5)], 0.5, "Barely overlapping classes"),
    Clouds([(3, 3), (4, 4)], 1.5, "Overlapping classes"),
)


class Problem(NamedTuple):
    data: Dataset
    order: Array  # the samples, in the order of their visits
    start: Array  # the initial w


def pose(data: Dataset, shuffle: bool, rng: np.random.Generator) -> Problem:
    """Draw the visiting order, if it is shuffled, and then a small random start."""
    order = rng.permutation(len(data)) if shuffle else np.arange(len(data))
    return Problem(data, order, rng.normal(0, 0.01, size=len(data.features)))


def exercises(seed: int, points: int, shuffle: bool) -> list[Problem]:
    """Both exercises. They share one generator, so the order of the draws matters."""
    rng = np.random.default_rng(seed)
    problems = []
    for means, variance, overlap in EXERCISES:
        clouds = [rng.multivariate_normal(mean, variance * np.eye(2), points) for mean in means]
        y = np.repeat([0, 1], points)  # all of class 0, then all of class 1
        name = "Separable classes" if lie_apart(*clouds) else overlap
        problems.append(pose(Dataset(name, np.vstack(clouds), y), shuffle, rng))
    return problems


def lie_apart(zeros: Array, ones: Array) -> bool:
    """Whether a line passes between two clouds, by bisection on the angle of its normal."""
    dx, dy = ones.mean(axis=0) - zeros.mean(axis=0)
    angle = np.arctan2(dy, dx)  # a normal that works is within a quarter turn of this
    for turn in np.pi / 4 / 2.0 ** np.arange(40):
        normal = np.array([np.cos(angle), np.sin(angle)])
        worst = ones[(ones @ normal).argmin()] - zeros[(zeros @ normal).argmax()]
        if worst @ normal > 0:
            return True
        angle += np.copysign(turn, normal[0] * worst[1] - normal[1] * worst[0])  # towards `worst`
    return False
