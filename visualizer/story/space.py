"""Three inputs, seen from one angle. web/static/outline.js cuts the same plane in a page.

Places are shares of the box around the samples, from 0 to 1 along each of its three sides.
"""

from dataclasses import dataclass
from itertools import combinations, product

import numpy as np

from ..data.dataset import Array
from ..log.outline import NOWHERE, from_rings
from .numbers import sampled
from .values import Reader, Value, Varying, reader

CORNERS = np.array(list(product((0.0, 1.0), repeat=3)))
EDGES = np.array([(a, b) for a, b in combinations(range(8), 2) if (a ^ b).bit_count() == 1])
TURNS = np.radians(
    [turn + 90 * side for side in (0, -1, 1, 2) for turn in (30, 25, 35, 20, 55, 60, 65, 70)]
)
RISES = np.radians([20, 14, 26, 32, 10])
FEW = 30  # samples: so few must not hide one another
CLEARANCE = 0.06  # a sample nearer to the plane's outline than this seems to touch it
TILT = 0.22  # the sine of the angle at which the final plane is best seen


def camera(turn: float, rise: float) -> Array:
    """Its rows point to the right, upwards, and at the viewer. The third input is upright."""
    right = np.array([np.cos(turn), np.sin(turn), 0])
    towards = np.array([np.sin(turn) * np.cos(rise), -np.cos(turn) * np.cos(rise), np.sin(rise)])
    return np.array([right, np.cross(towards, right), towards])


def best_camera(places: Array, plane: Array) -> Array:
    """Nearly along the plane, so that the samples show on their own sides of it."""
    normal = plane[:3] / (np.hypot.reduce(plane[:3]) or 1)
    some = np.unique(places[sampled(len(places) - 1, 200)], axis=0)

    def fault(view: Array) -> float:
        seen, ring = some @ view[:2].T, section(plane, CORNERS @ view[:2].T)[:-1]
        (ax, ay), (bx, by) = np.diff(ring, axis=0).T[..., None], (seen - ring[:-1, None]).T.mT
        within = ax * by - ay * bx >= -CLEARANCE * np.hypot(ax, ay)  # of each of its sides
        covered = np.mean(within.all(axis=0)) if len(ring) else 0
        crowding = 0.0
        if 1 < len(some) <= FEW:
            gaps = np.hypot.reduce(seen - seen[:, None], axis=-1) + np.eye(len(seen))
            crowding = 4 * max(0, 0.2 - gaps.min())
        # Other things being equal, the first two inputs rise to the right, as they are read.
        backwards = 0.1 * np.count_nonzero(view[0, :2] < 0)
        return float(2 * abs(abs(normal @ view[2]) - TILT) + 2 * covered + crowding + backwards)

    return min((camera(turn, rise) for rise in RISES for turn in TURNS), key=fault)


def section(plane: Array, seen: Array) -> Array:
    """The outline of a plane (a, b, c, d) in the box, whose corners are `seen` here."""
    z = CORNERS @ plane[:3] + plane[3]
    first, second = EDGES[(z[EDGES[:, 0]] >= 0) != (z[EDGES[:, 1]] >= 0)].T
    if not len(first):
        return NOWHERE
    shares = z[first] / (z[first] - z[second])
    points = seen[first] + shares[:, None] * (seen[second] - seen[first])
    across, up = (points - points.mean(axis=0)).T
    points = points[np.arctan2(up, across).argsort()]
    return from_rings([np.vstack([points, points[:1]])])


@dataclass(frozen=True, eq=False)
class Section(Value):
    """The `outline` of a plane within the box, or whether it has `missed` the box."""

    plane: Varying
    seen: Array
    part: str = "outline"

    def reader(self) -> Reader:
        plane = reader(self.plane)
        if self.part == "missed":
            return lambda now: not len(section(plane(now), self.seen))
        return lambda now: section(plane(now), self.seen)
