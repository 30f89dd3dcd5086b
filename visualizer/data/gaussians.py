"""The activity's data: two Gaussian clouds for each exercise."""

from typing import NamedTuple

import numpy as np

from .dataset import Array, Dataset

POINTS = 1000  # in each class
# Title, the mean of each class, and the variance along each axis.
EXERCISES = (
    ("Separable classes", [(1.5, 1.5), (5, 5)], 0.5),
    ("Overlapping classes", [(3, 3), (4, 4)], 1.5),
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
    for title, means, variance in EXERCISES:
        X = np.vstack([rng.multivariate_normal(m, variance * np.eye(2), points) for m in means])
        y = np.repeat([0, 1], points)  # all of class 0, then all of class 1
        problems.append(pose(Dataset(title, X, y), shuffle, rng))
    return problems
