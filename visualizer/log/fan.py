"""An upper bound on what any line can score, given roughly which way it faces.

Turning a line's normal by δ moves a point's projection by at most δ times its distance from
the centre. Give every point that benefit of the doubt, sort, and one binary search bounds a line.
"""

import numpy as np

from ..data.dataset import Array


class Fan:
    def __init__(self, points: Array, y: Array) -> None:
        spread = points.std(axis=0)
        self.centre, self.scale = points.mean(axis=0), np.where(spread > 0, spread, 1)
        self.points = (points - self.centre) / self.scale
        self.radii = np.hypot(*self.points.T)
        self.classes = [(self.points[y == c], self.radii[y == c]) for c in (0, 1)]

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
