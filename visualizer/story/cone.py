"""The weights that get every sample right, where they meet a plane in weight space."""

from typing import NamedTuple

import numpy as np

from ..data.dataset import Array
from ..log.scoring import ROUNDING
from .geometry import Box, Point, cut

SPECK = 1e-15  # a smaller share of the box is a rounding error of a line or a point
MOST_WALLS = 200  # the deepest cuts come first, so any more would not change a pixel


class Slice(NamedTuple):
    walls: list[int]  # the samples that decide its outline, or that together rule it out
    empty: bool


def cone_slice(lines: Array, tie_is_right: Array, reach: tuple[float, float]) -> Slice:
    """Where a·x + b·y + c > 0 for each sample's (a, b, c), within `reach` of the origin.

    A box is cut down by whichever sample most objects to one of its corners, until none does.
    """
    level = ~lines[:, :2].any(axis=1)  # these are right everywhere in the plane, or nowhere
    never = level & np.where(tie_is_right, lines[:, 2] < 0, lines[:, 2] <= 0)
    if never.any():
        return Slice([int(never.argmax())], True)
    scaled = lines * (*reach, 1)
    scaled = scaled / np.where(level, 1, np.hypot(*scaled[:, :2].T))[:, None]
    corners, walls = Box(-1, -1, 1, 1).corners, list[int]()
    while len(walls) < MOST_WALLS:
        objections = depths(corners, scaled)
        if objections[worst := int(objections.argmin())] >= -ROUNDING:
            break
        walls.append(worst)
        corners = cut(corners, scaled[worst].tolist())[0]
        if area(corners) <= SPECK:
            return Slice(walls, True)
    touching = depths(corners, scaled[walls]) <= 1000 * ROUNDING
    return Slice([wall for wall, touches in zip(walls, touching, strict=True) if touches], False)


def share_within(lines: Array, box: Box) -> float:
    """How much of a box is on the positive side of all the lines."""
    corners = box.corners
    for line in lines.tolist():
        corners = cut(corners, line)[0]
    return area(corners) / abs(box.width * box.height)


def area(corners: tuple[Point, ...]) -> float:
    x, y = (np.reshape(corners, (-1, 2)) - np.reshape(corners[:1], (-1, 2))).T
    return float(abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2)


def depths(corners: tuple[Point, ...], lines: Array) -> Array:
    """For each line, how far inside it the outermost corner is."""
    return np.asarray((np.array(corners) @ lines[:, :2].T).min(axis=0) + lines[:, 2])
