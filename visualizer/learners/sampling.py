"""Find a model's boundary from its scores: the line if it is one, and otherwise an outline."""

from functools import cache

import numpy as np

from ..data.dataset import Array
from ..errors import require
from ..log.outline import NOWHERE, lattice, outline_of
from ..vocabulary import MAX_MAGNITUDE
from .scores import Score

COARSE, DENSE = 33, 161  # places across the window, for smooth scores and for others
FINER = 3  # near the boundary, the places are this many times closer
FLAT = 1e-5  # scores this near a plane, beside their own size, are one with rounding errors


class Sampler:
    def __init__(self, X: Array, corner: Array, size: Array) -> None:
        self.corner, self.size, self.count = corner, size, len(X)
        self.planar = len(size) == 2
        # Off the samples too, since any scores on a few samples fit a plane.
        features = len(size)
        others = np.random.default_rng(0).random((features + 200, features))
        shares = np.vstack([(X - corner) / size, lattice(COARSE) if self.planar else others])
        self.points = np.vstack([X, corner + size * shares[len(X) :]])
        self.inputs = np.column_stack([shares, np.ones(len(shares))])
        self.fit = np.linalg.pinv(self.inputs[len(X) :])

    def plane(self, z: Array) -> Array:
        """The (w, b) that come nearest to the scores at `points`: a row for each column of z."""
        fitted = (self.fit @ z[self.count :]).T
        w = fitted[..., :-1] / self.size
        return np.concatenate([w, fitted[..., -1:] - w @ self.corner[:, None]], axis=-1)

    def line(self, z: Array, own: Array | None) -> Array | None:
        """The (w, b) that give these scores at `points`, if any do. `own` is tried first."""
        if not np.isfinite(z).all():
            return None
        for weights in own, self.plane(z):
            if weights is not None and len(weights) == len(self.size) + 1:
                flat = self.points @ weights[:-1] + weights[-1]
                same_side = ((flat > 0) == (z > 0))[: self.count].all()
                if same_side and abs(flat - z).max() <= FLAT * abs(z).max():
                    return weights
        return None

    def outline(self, score: Score, z: Array) -> Array:
        """Given the scores at `points`, ask for more only near the boundary."""
        if not self.planar:
            return NOWHERE
        grid = self.checked(z[self.count :]).reshape(COARSE, COARSE)
        # A tree's scores jump, so they cannot say where in a gap the boundary lies.
        if len(np.unique(grid)) < grid.size / 4 or self.misses_a_sample(grid, z[: self.count]):
            grid = self.at(score, lattice(DENSE)).reshape(DENSE, DENSE)
        return outline_of(self.refined(score, grid))

    def rough(self, z: Array) -> Array:
        """The outline from the scores at `points` alone."""
        return outline_of(z[self.count :].reshape(COARSE, COARSE)) if self.planar else NOWHERE

    def misses_a_sample(self, grid: Array, z: Array) -> bool:
        """Whether some sample has an island of its own, which falls between the places."""
        columns, rows = np.rint(self.inputs[: self.count, :2] * (COARSE - 1)).astype(int).T
        differs = (grid[rows, columns] > 0) != (z > 0)
        return bool((differs & ~near_boundary(grid)[rows, columns]).any())

    def refined(self, score: Score, grid: Array) -> Array:
        stretch = stretching(len(grid))
        finer: Array = stretch @ grid @ stretch.T
        wanted = stretch @ near_boundary(grid) @ stretch.T > 0.3
        wanted[::FINER, ::FINER] = False
        rows, columns = wanted.nonzero()
        if len(rows):
            finer[wanted] = self.at(score, np.column_stack([columns, rows]) / (len(finer) - 1))
        return finer

    def at(self, score: Score, shares: Array) -> Array:
        return self.checked(score(self.corner + self.size * shares))

    def checked(self, z: Array) -> Array:
        require(
            not np.isnan(z).any(),
            "the model gives NaN for some points near the samples, so its boundary is not known",
        )
        return np.clip(z, -MAX_MAGNITUDE, MAX_MAGNITUDE)


def near_boundary(grid: Array) -> Array:
    """The places that have a neighbour on the other side."""
    side, near = grid > 0, np.zeros(grid.shape, bool)
    across, up = side[:, 1:] != side[:, :-1], side[1:] != side[:-1]
    near[:, 1:] |= across
    near[:, :-1] |= across
    near[1:] |= up
    near[:-1] |= up
    return near


@cache
def stretching(count: int) -> Array:
    """The matrix that puts evenly spaced values in each gap between `count` of them."""
    places = np.arange((count - 1) * FINER + 1) / FINER
    return np.asarray(np.maximum(0, 1 - abs(places[:, None] - np.arange(count))))
