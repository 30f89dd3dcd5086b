"""`perceptron.predict` for many points and many weights at once."""

from math import hypot

import numpy as np

from ..data.dataset import Array
from ..learners.perceptron import ROUNDING
from .settings import ON_THE_LINE

BLOCK = 1 << 18  # scores at a time: they stay in the processor's cache


def lengths(vectors: Array) -> Array:
    """Lengths along the last axis, safe from overflow and underflow."""
    return np.asarray(np.hypot.reduce(vectors, axis=-1, initial=0.0))


def directions(vectors: Array) -> Array:
    """Unit vectors. A zero vector stays zero."""
    if vectors.ndim == 1:
        return vectors / (hypot(*vectors.tolist()) or 1)
    size = lengths(vectors)[..., None]
    return np.asarray(vectors / np.where(size > 0, size, 1))


class Scorer:
    def __init__(self, inputs: Array, y: Array, tie: str) -> None:
        self.inputs, self.y, self.tie = inputs, y, tie
        self.signed = np.ascontiguousarray(directions(inputs).T * (2 * y - 1))
        tie_is_right = np.take(ON_THE_LINE[tie], y) == y
        self.threshold = np.where(tie_is_right, -ROUNDING, ROUNDING)
        self.batch = max(16, BLOCK // len(y))

    def reordered(self, order: Array) -> "Scorer":
        return Scorer(self.inputs[order], self.y[order], self.tie)

    def right(self, weights: Array) -> Array:
        """Which samples are classified correctly: one row for each row of weights."""
        return np.asarray(directions(weights) @ self.signed > self.threshold)

    def count(self, weights: Array) -> Array:
        """How many samples each row of weights gets right."""
        counts = [
            np.bitwise_count(np.packbits(self.right(weights[at : at + self.batch]), 1)).sum(1)
            for at in range(0, len(weights), self.batch)
        ]
        return np.concatenate(counts).astype(np.int64)
