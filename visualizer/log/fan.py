"""An upper bound on what any line can score, given roughly which way it faces.

Turning a line's normal by δ moves a point's projection by at most δ times its distance from
the centre. Give every point that benefit of the doubt, sort, and one binary search bounds a line.
"""

from copy import copy

import numpy as np

from ..data.dataset import Array

WIDEST = 1e100  # no point is more usual distances from the middle than this


def typical_place(points: Array) -> tuple[Array, Array]:
    """Each column's middle, and a usual distance from it. One huge cell moves neither."""
    centre = np.median(points, axis=0)
    scale = [
        max(np.median(far[far > 0]), far.max() / WIDEST) if far.any() else 1.0
        for far in abs(points - centre).T
    ]
    return centre, np.array(scale)


class Fan:
    def __init__(self, points: Array, y: Array) -> None:
        self.centre, self.scale = typical_place(points)
        self.points, self.y = (points - self.centre) / self.scale, y
        self.radii = np.hypot(*self.points.T)
        self.classes = [(self.points[y == c], self.radii[y == c]) for c in (0, 1)]

    def only(self, kept: Array) -> "Fan":
        """A fan in the same coordinates that counts only some of the points."""
        fan = copy(self)
        members = [kept & (self.y == c) for c in (0, 1)]
        fan.classes = [(self.points[rows], self.radii[rows]) for rows in members]
        return fan

    def project(self, angle: float, slack: float) -> tuple[Array, Array]:
        """Sorted projections: class 0 as low as it can be, class 1 as high."""
        normal = np.array([np.cos(angle), np.sin(angle)])
        (zeros, zero_radii), (ones, one_radii) = self.classes
        low, high = zeros @ normal - slack * zero_radii, ones @ normal + slack * one_radii
        return np.sort(low), np.sort(high)


def most_right(projections: tuple[Array, Array], lowest: Array, highest: Array) -> Array:
    """The most that a line can score if its offset is between `lowest` and `highest`."""
    low, high = projections
    zeros = np.searchsorted(low, highest, side="right")
    return np.asarray(zeros + len(high) - np.searchsorted(high, lowest, side="left"))
