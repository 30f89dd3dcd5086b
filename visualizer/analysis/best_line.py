"""The line in the plane that gets the most samples right, exactly.

A best line can slide until it touches a point, so turning a line around every point finds it.
That is quadratic. The fan's bounds rule out first most directions, and then most points.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..data.dataset import Array
from ..log.fan import Fan, most_right, typical_place
from ..log.pocket import records
from ..log.run import TrainingLog
from ..log.scoring import Scorer, directions
from ..log.tally import Tally
from ..vocabulary import MAX_BEST_LINE_POINTS
from .sweep import PRECISION, Spots, best_cuts, sweep

SPLIT = 4
FIRST_SECTORS, MAX_SECTORS = 32, 2048
ASKEW = 0.1  # radians: so that no direction tried is exactly that of a row of a grid
STEEPEST = 1e150  # a slope whose square is still finite


class Best(NamedTuple):
    right: int
    weights: Array  # of a line that gets so many right, unless rounding spoils it


@lru_cache(maxsize=8)
def best_line(log: TrainingLog) -> Best | None:
    """None outside the plane or above the size limit, unless the run itself made no mistake."""
    if log.several:
        return None
    reached = int(log.records[1][-1]) if log.linear else 0  # by a line
    pocket = Best(reached, log.weights[log.records[0][-1]])
    if pocket.right == len(log.data):
        return pocket
    if not log.data.planar or len(log.data) > MAX_BEST_LINE_POINTS:
        return None
    if log.model.bias or not log.linear:
        search = Search(log.data.X, log.data.y)
        right = search.finish()
        found = Best(right, best_facing(search.normal * log.model.scale, log))
    else:
        found = best_through_origin(log.scorer)
    return found if found.right >= pocket.right else pocket


def best_accuracy(log: TrainingLog) -> float | None:
    """What the best of all lines scores."""
    best = best_line(log)
    return best.right / len(log.data) if best else None


def best_weights(log: TrainingLog) -> Array | None:
    """Weights that really score that, as a linear run would score them."""
    best = best_line(log)
    return best.weights if best and log.scorer.right(best.weights).sum() == best.right else None


def best_facing(normal: Array, log: TrainingLog) -> Array:
    """The best line with this normal or its opposite, midway between the samples next to it."""
    w = directions(normal)
    heights, level_of = np.unique(log.model.inputs(log.data.X)[:, :2] @ w, return_inverse=True)
    gains = np.append(0, np.bincount(level_of, 1 - 2 * log.data.y).cumsum())
    right = log.data.y.sum() + gains  # with the line below each level, or above them all
    either_way = np.maximum(right, len(log.data) - right)
    gaps = np.concatenate([[0], np.diff(heights), [0]])
    cut = int(np.where(either_way == either_way.max(), gaps, -1).argmax())
    if not gaps[cut]:  # no line beats calling every sample the commoner class
        return np.array([0, 0, 1.0 if 2 * log.data.y.sum() > len(log.data) else -1.0])
    weights = np.append(w, -heights[cut - 1 : cut + 1].mean())
    return weights if right[cut] == either_way[cut] else -weights


class Search:
    """A line with this `normal` gets `best` right. Only the sectors at `angles` could beat it."""

    def __init__(self, points: Array, y: Array) -> None:
        places, self.first, spot_of = np.unique(
            points, axis=0, return_index=True, return_inverse=True
        )
        self.spot_of = spot_of.ravel()  # NumPy 2.0.0 gives a column
        ones = np.bincount(self.spot_of, y)
        self.spots = Spots(places, np.bincount(self.spot_of) - ones, ones)
        self.fan = Fan(untilted(points), y)
        self.best, self.normal = 0, np.array([1.0, 0])
        self.width = 2 * np.pi / FIRST_SECTORS
        self.angles = ASKEW + np.arange(FIRST_SECTORS) * self.width

    def finish(self) -> int:
        row = self.narrow()
        promise, pivots = np.zeros(len(self.first)), np.arange(len(self.first))
        if 2 * len(row) > len(pivots):  # most spots are in one row, whose promises come cheaper
            promise[row], pivots = self.promises_in(row), np.setdiff1d(pivots, row)
        promise[pivots] = self.promises(pivots)
        while promise.max() > self.best:
            pivot = int(promise.argmax())
            row = self.turn_around(pivot)
            promise[pivot] = 0
            # The fan thinks that a line along a row could get all of it right. None can.
            if np.count_nonzero(promise[row] > self.best) > len(self.angles):
                promise[row] = np.minimum(promise[row], self.promises_in(row))
        return self.best

    def turn_around(self, pivot: int) -> Array:
        """Try every line through the pivot, and return a row of spots that it came across."""
        best, row, normal = sweep(self.spots, pivot)
        if best > self.best:
            self.best, self.normal = best, np.array(normal, float)
        # From far enough away any cloud looks like a row, so look again from inside it.
        inside = int(row[self.fan.radii[self.first[row]].argmin()])
        return row if len(row) <= 2 or inside == pivot else sweep(self.spots, inside).row

    def narrow(self) -> Array:
        """Split the sectors that might hold a better line, drop the others, and return a row."""
        while True:
            hopes = np.array([self.best_offset(a, self.width / 2)[0] for a in self.angles])
            spaced = self.angles[:: 1 + len(self.angles) // FIRST_SECTORS]
            tried = [self.best_offset(a, 0) for a in (*spaced, self.angles[hopes.argmax()])]
            row = self.turn_around(self.nearest_spot(*max(tried)[1:]))
            if len(row) == len(self.first):
                self.best, hopes = int(best_cuts(self.spots, row).max()), np.zeros_like(hopes)
                self.normal = along(self.spots.places)
            self.angles, self.hopes = self.angles[hopes > self.best], hopes[hopes > self.best]
            fine_enough = self.width < 1 / len(self.spot_of)
            if fine_enough or not 0 < len(self.angles) * SPLIT <= MAX_SECTORS:
                return row
            self.width /= SPLIT
            parts = self.width * (np.arange(SPLIT) - (SPLIT - 1) / 2)
            self.angles = (self.angles[:, None] + parts).ravel()

    def best_offset(self, angle: float, slack: float) -> tuple[int, float, float]:
        """The fan's highest count in one direction, with that angle and the line's offset."""
        low, high = projections = self.fan.project(angle, slack)
        offsets = np.append(high, low[-1:])
        counts = most_right(projections, offsets, offsets)
        return int(counts.max()), angle, float(offsets[counts.argmax()])

    def nearest_spot(self, angle: float, offset: float) -> int:
        distances = abs(self.fan.points @ (np.cos(angle), np.sin(angle)) - offset)
        return int(self.spot_of[distances.argmin()])

    def offsets(self, pivots: Array, angle: float) -> tuple[Array, Array]:
        """The lowest and highest offset of a line of this sector through each pivot."""
        samples = self.first[pivots]
        middle = self.fan.points[samples] @ (np.cos(angle), np.sin(angle))
        doubt = self.fan.radii[samples] * self.width / 2
        return middle - doubt, middle + doubt

    def promises(self, pivots: Array) -> Array:
        """For each pivot, a count that no line through it in these sectors exceeds."""
        promise = np.zeros(len(pivots))
        for angle, hope in zip(self.angles, self.hopes, strict=True):
            counts = most_right(
                self.fan.project(angle, self.width / 2), *self.offsets(pivots, angle)
            )
            np.maximum(promise, np.minimum(counts, hope), out=promise)
        return promise

    def promises_in(self, row: Array) -> Array:
        """The same for a row of pivots: exact for the row itself, and the fan's for the rest."""
        rest = self.fan.only(~np.isin(self.spot_of, row))
        elsewhere = np.zeros(len(row))
        for angle in self.angles:
            counts = most_right(rest.project(angle, self.width / 2), *self.offsets(row, angle))
            np.maximum(elsewhere, counts, out=elsewhere)
        return np.asarray(elsewhere + best_cuts(self.spots, row))


def along(row: Array) -> Array:
    """The direction of a row of places."""
    ends = row[:, np.ptp(row, axis=0).argmax()]
    return np.asarray(row[ends.argmax()] - row[ends.argmin()])


def untilted(points: Array) -> Array:
    """Sheared so that a thin slanting cloud lies flat. Lines stay lines, so no count changes."""
    centre, scale = typical_place(points)
    u, v = ((points - centre) / scale).T
    order, half = np.argsort(u), len(u) // 2
    left, right = order[:half], order[len(u) - half :]
    run, rise = u[right] - u[left], v[right] - v[left]
    gentle = abs(rise) < SPLIT * run
    tilt = np.median(rise[gentle] / run[gentle]) if gentle.any() else 0
    # A row must lie quite flat, or the fan would take its rounding errors for the cloud's height.
    heights = v - tilt * u
    heights -= np.sort(heights)[half]
    doubt = PRECISION * (abs(points) + abs(centre)) / scale @ (abs(tilt), 1)
    return np.column_stack([u, np.where(abs(heights) <= doubt, 0, heights)])


def best_through_origin(scorer: Scorer) -> Best:
    """Try the line through each point, one between each two neighbours, and w = 0."""
    x1, x2 = scorer.inputs.T
    with np.errstate(over="ignore"):
        slopes = np.clip(x2[x1 != 0] / x1[x1 != 0], -STEEPEST, STEEPEST)
    beyond = 2 * abs(slopes).max(initial=1)
    slopes = np.unique([-beyond, *slopes, beyond])
    between = (slopes[:-1] + slopes[1:]) / 2
    normals = np.vstack(
        [np.column_stack([-x2, x1]), np.column_stack([-between, np.ones_like(between)])]
    )
    lines = directions(np.vstack([normals, -normals, [[0, 0]]]))
    places, counts = records(Tally(scorer, lines), planar=True)
    return Best(int(counts[-1]), lines[places[-1]])
