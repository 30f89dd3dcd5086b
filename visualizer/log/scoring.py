"""Which side of the line a point is on, for many points and many weights at once."""

from collections.abc import Callable
from functools import cached_property
from math import hypot

import numpy as np

from ..data.dataset import Array

ROUNDING = 1e-12  # anything this small beside its own terms is a rounding error of 0
# ŷ when z = 0, for a sample of class 0 and of class 1.
ON_THE_LINE = {"positive": (1, 1), "negative": (0, 0), "mistake": (1, 0)}
BLOCK = 1 << 18  # scores at a time: they stay in the processor's cache
NARROW = 12  # with so few weights in a row, writing the scores costs more than multiplying


def lengths(vectors: Array) -> Array:
    """Lengths along the last axis, safe from overflow and underflow."""
    return np.asarray(np.hypot.reduce(vectors, axis=-1, initial=0.0))


def directions(vectors: Array) -> Array:
    """Unit vectors. A zero vector stays zero."""
    if vectors.ndim == 1:
        return vectors / (hypot(*vectors.tolist()) or 1)
    size = lengths(vectors)[..., None]
    return np.asarray(vectors / np.where(size > 0, size, 1))


# z is a tie when |z| ≤ ROUNDING · sizes(w)·sizes(x). Logs of format version 1 used the lengths.
SIZES: dict[str, Callable[[Array], Array]] = {
    "terms": np.abs,
    "lengths": lambda vectors: lengths(vectors)[..., None],
}


def snapped(z: Array, size: Array) -> Array:
    return np.where(abs(z) <= ROUNDING * size, 0.0, z)


def trues(table: Array) -> Array:
    """How many are true in each row."""
    return np.asarray(np.bitwise_count(np.packbits(table, 1)).sum(1))


class Scorer:
    """Scores weights on one set of samples."""

    packed: tuple[str, ...] = ("inputs", "y", "tie_is_right", "tolerance")  # what a page needs

    def __init__(self, inputs: Array, y: Array, tie: str, tolerance: str) -> None:
        self.inputs, self.y, self.tie, self.tolerance = inputs, y, tie, tolerance
        self.sizes = SIZES[tolerance]
        self.tie_is_right = np.take(ON_THE_LINE[tie], y) == y
        self.batch = max(16, BLOCK // len(y))
        # One product with (w, sizes(w)) gives ±z plus or minus the allowance for rounding.
        allowance = np.where(self.tie_is_right, ROUNDING, -ROUNDING) * self.sizes(inputs).T
        self.signed = np.ascontiguousarray(np.vstack([inputs.T * (2 * y - 1), allowance]))
        self.threshold = np.where(self.tie_is_right, np.nextafter(0, -1), 0)

    def reordered(self, order: Array) -> "Scorer":
        return Scorer(self.inputs[order], self.y[order], self.tie, self.tolerance)

    def scores(self, weights: Array) -> Array:
        """z of every sample, exactly 0 for a tie: one row for each row of weights."""
        return snapped(weights @ self.inputs.T, self.sizes(weights) @ self.sizes(self.inputs).T)

    def right(self, weights: Array) -> Array:
        """Which samples are classified correctly: one row for each row of weights."""
        with_sizes = np.concatenate([weights, self.sizes(weights)], axis=-1)
        return np.asarray(with_sizes @ self.signed > self.threshold)

    def count(self, weights: Array) -> Array:
        """How many samples each row of weights gets right."""
        counts = np.zeros(len(weights), np.int64)
        for start in range(0, len(weights), self.batch):
            batch = weights[start : start + self.batch]
            wide = batch.shape[1] > NARROW
            counts[start : start + self.batch] = (
                self.count_wide(batch) if wide else trues(self.right(batch))
            )
        return counts

    def count_wide(self, weights: Array) -> Array:
        """Half the multiplying: the allowance is worked out only for weights near a tie."""
        cosines = directions(weights) @ self.signed_directions
        counts = trues(cosines > 2 * ROUNDING)
        near = trues(cosines > -2 * ROUNDING) != counts
        counts[near] = trues(self.right(weights[near]))
        return counts

    @cached_property
    def signed_directions(self) -> Array:
        return np.ascontiguousarray(directions(self.inputs).T * (2 * self.y - 1))

    def paired_scores(self, weights: Array, rows: Array) -> Array:
        """z of each of these samples under its own row of weights."""
        x = self.inputs[rows]
        return snapped(np.vecdot(weights, x), np.vecdot(self.sizes(weights), self.sizes(x)))

    def paired_each(self, weights: Array, rows: Array) -> Array:
        """As `paired_scores`, but where there are several classes, the z of each of them."""
        return self.paired_scores(weights, rows)

    def paired_errors(self, weights: Array, rows: Array) -> Array:
        """y − ŷ of each of these samples under its own row of weights."""
        z, signs = self.paired_scores(weights, rows), 2 * self.y[rows] - 1
        return np.where(np.where(z == 0, self.tie_is_right[rows], z * signs > 0), 0, signs)


class CurvedScorer(Scorer):
    """For a model whose z is not w·x. A subclass gives `scores` and `paired_scores`."""

    def __init__(self, inputs: Array, y: Array, tie: str) -> None:
        super().__init__(inputs, y, tie, "terms")

    def right(self, weights: Array) -> Array:
        z = self.scores(weights)
        return np.asarray(np.where(z == 0, self.tie_is_right, (z > 0) == self.y))

    def count_wide(self, weights: Array) -> Array:
        return trues(self.right(weights))
