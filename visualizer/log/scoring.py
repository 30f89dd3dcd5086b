"""Which side of the line a point is on, for many points and many weights at once."""

from collections.abc import Callable, Mapping
from functools import cached_property
from math import hypot
from types import MappingProxyType

import numpy as np

from ..data.dataset import Array
from ..progress import tracked

ROUNDING = 1e-12  # anything this small beside its own terms is a rounding error of 0
# ŷ when z = 0, for a sample of class 0 and of class 1.
ON_THE_LINE = {"positive": (1, 1), "negative": (0, 0), "mistake": (1, 0)}
BLOCK = 1 << 18  # scores at a time: they stay in the processor's cache
REMEMBERED = 8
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


def rough_directions(vectors: Array) -> Array:
    """Unit rows in single precision, which multiplies twice as fast."""
    largest = abs(vectors).max(axis=1, keepdims=True)
    rough = (vectors / np.where(largest > 0, largest, 1)).astype(np.float32)
    return np.asarray(rough / np.sqrt(np.vecdot(rough, rough).clip(1))[:, None])


def trues(table: Array) -> Array:
    """How many are true in each row."""
    return np.asarray(np.bitwise_count(np.packbits(table, 1)).sum(1))


class Scorer:
    """Scores weights on one set of samples."""

    packed: tuple[str, ...] = ("inputs", "y", "tie_is_right", "tolerance")  # what a page needs
    recent: Mapping[bytes, Array] = MappingProxyType({})
    screens = True  # whether it has `rough_scores`
    straight = True  # whether a score is one w·x

    def __init__(self, inputs: Array, y: Array, tie: str, tolerance: str) -> None:
        self.inputs, self.y, self.tie, self.tolerance = inputs, y, tie, tolerance
        self.sizes = SIZES[tolerance]
        self.tie_is_right = np.take(ON_THE_LINE[tie], y) == y
        self.batch = max(128 if inputs.shape[1] > NARROW else 16, BLOCK // len(y))
        self.threshold = np.where(self.tie_is_right, np.nextafter(0, -1), 0)

    @cached_property
    def signed(self) -> Array:
        """One product with (w, sizes(w)) gives ±z plus or minus the allowance for rounding."""
        allowance = np.where(self.tie_is_right, ROUNDING, -ROUNDING) * self.sizes(self.inputs).T
        return np.ascontiguousarray(np.vstack([self.inputs.T * (2 * self.y - 1), allowance]))

    @property
    def cost(self) -> int:
        """Of scoring one row of weights, in units of one sample in the plane."""
        return len(self.y) * (1 + int(self.inputs.shape[1]) // 32)

    def only(self, rows: Array) -> "Scorer":
        return Scorer(self.inputs[rows], self.y[rows], self.tie, self.tolerance)

    def scores(self, weights: Array) -> Array:
        """z of every sample, exactly 0 for a tie: one row for each row of weights."""
        return snapped(weights @ self.inputs.T, self.sizes(weights) @ self.sizes(self.inputs).T)

    def right(self, weights: Array) -> Array:
        """Which samples are classified correctly: one row for each row of weights."""
        long = self.screens and weights.shape[-1] > NARROW
        if not (long and weights.size * len(self.y) > BLOCK):
            return self.right_in_full(weights)
        right = self.right_by_screen(np.atleast_2d(weights))
        return right.reshape(*weights.shape[:-1], len(self.y))

    def right_in_full(self, weights: Array) -> Array:
        with_sizes = np.concatenate([weights, self.sizes(weights)], axis=-1)
        return np.asarray(with_sizes @ self.signed > self.threshold)

    def wrong(self, weights: Array) -> Array:
        """Which samples are misclassified. Remembered, since many frames ask the same."""
        key, recent = weights.tobytes(), self.recent
        if key in recent:
            return recent[key]
        wrong = ~self.right(weights)
        wrong.flags.writeable = False
        self.recent = dict([*recent.items(), (key, wrong)][-REMEMBERED:])
        return wrong

    def count(self, weights: Array) -> Array:
        """How many samples each row of weights gets right."""
        counts = np.zeros(len(weights), np.int64)
        starts = range(0, len(weights), self.batch)
        for start in tracked(starts, len(starts), "scoring"):
            batch = weights[start : start + self.batch]
            counts[start : start + self.batch] = trues(self.right(batch))
        return counts

    def right_by_screen(self, weights: Array) -> Array:
        """Only the samples that are too close to call are scored in full."""
        rough = self.rough_scores(rough_directions(weights))
        right = rough > self.doubt
        (close,) = np.nonzero(((rough > -self.doubt) != right).any(axis=0))
        if len(close) > len(self.y) // 4:
            return self.right_in_full(weights)
        if len(close):
            right[:, close] = self.only(close).right_in_full(weights)
        return right

    def rough_scores(self, rough: Array) -> Array:
        """Given the weights' `rough_directions`: above `doubt` where a sample is surely right,
        and below −`doubt` where it is surely wrong."""
        return np.asarray(rough @ self.rough_inputs)

    @property
    def doubt(self) -> float:
        """Twice what single precision can lose in a product of two unit vectors."""
        return (int(self.inputs.shape[1]) + 4) / 2**23

    @cached_property
    def rough_inputs(self) -> Array:
        return np.ascontiguousarray(rough_directions(self.inputs).T * (2 * self.y - 1), np.float32)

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

    screens = straight = False

    def __init__(self, inputs: Array, y: Array, tie: str) -> None:
        super().__init__(inputs, y, tie, "terms")

    def right_in_full(self, weights: Array) -> Array:
        z = self.scores(weights)
        return np.asarray(np.where(z == 0, self.tie_is_right, (z > 0) == self.y))
