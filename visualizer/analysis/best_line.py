"""The most samples that any line in the plane gets right, exactly."""

from functools import lru_cache

import numpy as np

from ..data.dataset import Array
from ..log.fan import Fan, most_right
from ..log.pocket import records
from ..log.run import TrainingLog
from ..log.scoring import Scorer
from ..vocabulary import MAX_BEST_LINE_POINTS

SAME_ANGLE = 1e-11
SPLIT = 4
MAX_SECTORS = 2048


@lru_cache(maxsize=8)
def best_accuracy(log: TrainingLog) -> float | None:
    """What the best of all lines scores; None outside the plane or above the size limit."""
    if log.pocket.accuracy == 1:
        return 1.0
    if not log.data.planar or len(log.data) > MAX_BEST_LINE_POINTS:
        return None
    return max(best_count(log.scorer, log.model.bias) / len(log.data), log.pocket.accuracy)


def best_count(scorer: Scorer, bias: bool) -> int:
    points, y = scorer.inputs[:, :2], scorer.y
    if not bias:
        return best_through_origin(scorer)
    # A best line can slide until it touches a point, so turn a line around each that might be it.
    fan = Fan(points, y)
    best, promise = promising_pivots(fan)
    spots, first, spot_of = np.unique(fan.points, axis=0, return_index=True, return_inverse=True)
    ones = np.bincount(spot_of, y)
    zeros = np.bincount(spot_of) - ones
    for pivot in np.argsort(-promise[first], kind="stable"):
        if promise[first[pivot]] <= best:
            break
        best = max(best, sweep(spots, zeros, ones, pivot))
    return best


def promising_pivots(fan: Fan) -> tuple[int, Array]:
    """A count that some line reaches, and for each point the most a line through it could."""
    best = max(len(members) for members, _ in fan.classes)
    width = 2 * np.pi / 32
    angles = np.arange(32) * width
    while True:
        hopes = np.array([best_offset(fan, angle, width / 2) for angle in angles])
        best = max(best, best_offset(fan, angles[hopes.argmax()], -SAME_ANGLE, gap=SAME_ANGLE))
        angles = angles[hopes > best]
        if not 0 < len(angles) * SPLIT <= MAX_SECTORS or width < 1 / len(fan.points):
            break
        width /= SPLIT
        angles = (angles[:, None] + width * (np.arange(SPLIT) - (SPLIT - 1) / 2)).ravel()

    promise = np.zeros(len(fan.points), int)
    doubt = fan.radii * width / 2 + SAME_ANGLE
    for angle in angles:
        offsets = fan.points @ (np.cos(angle), np.sin(angle))
        hope = most_right(fan.project(angle, width / 2), offsets - doubt, offsets + doubt)
        np.maximum(promise, hope, out=promise)
    return best, promise


def best_offset(fan: Fan, angle: float, slack: float, gap: float = 0) -> int:
    """The best score over all offsets. With a `gap`, points on the line count as wrong."""
    low, high = projections = fan.project(angle, slack)
    offsets = high - 2 * gap
    return int(most_right(projections, offsets + gap, offsets - gap).max(initial=len(low)))


def sweep(spots: Array, zeros: Array, ones: Array, pivot: int) -> int:
    """Turn a line half a circle around one spot; each other spot changes sides once."""
    others = np.arange(len(spots)) != pivot
    dx, dy = (spots[others] - spots[pivot]).T
    angles = np.arctan2(dy, dx)
    angles[angles > np.pi - SAME_ANGLE] -= 2 * np.pi
    left = angles >= -SAME_ANGLE
    crossing = np.where(left, angles, angles + np.pi)
    order = np.argsort(crossing)
    lead = (ones - zeros)[others]
    at_first = zeros[others].sum() + lead[left].sum()
    right = at_first + np.cumsum(np.where(left, -lead, lead)[order])
    # Spots in a row with the pivot cross together: no line stops between them.
    right = np.append(right[:-1][np.diff(crossing[order]) > SAME_ANGLE], at_first)
    total = (zeros + ones)[others].sum()
    return int(max(right.max(), total - right.min()) + max(zeros[pivot], ones[pivot]))


def best_through_origin(scorer: Scorer) -> int:
    """Try the line through each point, one between each two neighbours, and w = 0."""
    x1, x2 = scorer.inputs.T
    through = np.concatenate([np.column_stack([-x2, x1]), np.column_stack([x2, -x1])])
    angles = np.unique(np.arctan2(through[:, 1], through[:, 0]))
    between = angles + np.diff(angles, append=angles[0] + 2 * np.pi) / 2
    lines = np.vstack([through, np.column_stack([np.cos(between), np.sin(between)]), [[0, 0]]])
    return int(records(scorer, lines, planar=True)[1][-1])
