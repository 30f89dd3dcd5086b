"""Which point of a field shows at each pixel.

The points never move, so this is worked out once. A frame then only looks up each pixel's
owner, which costs about the same for 100,000 points as for 2,000.
"""

from functools import cache

import numpy as np

from ..data.dataset import Array
from ..views.layers import SHAPES
from .coverage import Coverage, centres, of_marker
from .marks import LAYERS, Field, core_size
from .palette import FULL, Palette

POINTS_AT_ONCE = 2048
LEVELS = FULL + 1


class Stamps:
    def __init__(self, field: Field, size: tuple[int, int]) -> None:
        self.field, self.stride = field, size[0]
        self.centres = centres(field.points, self.stride)
        # Only the rows that markers can reach are kept.
        self.margin = margin = (int(field.size) + 2) * self.stride
        self.first = int(self.centres.min()) - margin
        self.span = int(self.centres.max()) + margin - self.first
        self.restart()

    def restart(self) -> None:
        self.arrived = 0
        self.claim = np.zeros(self.span, np.int32)
        self.amount = np.zeros(self.span, np.int16)
        self.coverage, self.owners = Coverage(np.zeros(0, int), np.zeros(0, int)), np.zeros(0, int)

    def advance(self, arrived: int) -> None:
        """Bring `coverage` and `owners` to the moment when this many points have arrived."""
        if arrived < self.arrived:
            self.restart()
        if arrived == self.arrived:
            return
        count = len(self.centres)
        for start in range(self.arrived, arrived, POINTS_AT_ONCE):
            batch = np.arange(start, min(arrived, start + POINTS_AT_ONCE))
            for label in self.field.labels:
                shape = SHAPES[label]
                members = batch[self.field.classes[batch] == label]
                offsets, amounts = of_marker(shape, self.field.size, self.stride)
                pixels = (self.centres[members, None] - self.first + offsets).ravel()
                # A marker's body outranks any faint edge; after that, the upper layer wins.
                rank = self.field.layer[members, None] + LAYERS * len(SHAPES) * (
                    amounts > FULL << 7
                )
                claims = rank * count + members[:, None]
                np.maximum.at(self.claim, pixels, claims.ravel().astype(np.int32))
                np.maximum.at(self.amount, pixels, np.tile(amounts.astype(np.int16), len(members)))
        covered = np.flatnonzero(self.amount > 0)
        self.owners, self.arrived = (self.claim[covered] % count).astype(np.intp), arrived
        pixels = covered + self.first
        kinds = self.field.classes[self.owners].astype(np.intp) * LEVELS + self.core_at(pixels)
        self.coverage = Coverage(pixels, (kinds * LEVELS << 8) + self.amount[covered])

    def core_at(self, pixels: Array) -> Array:
        """How much of each pixel lies in its owner's core, which is blank if that is hollow."""
        within, core = pixels - self.centres[self.owners], np.zeros(len(pixels), np.intp)
        for label in self.field.labels:
            shape = SHAPES[label]
            offsets, amounts = of_marker(shape, core_size(shape, self.field.size), self.stride)
            by_offset = np.zeros(2 * self.margin + 1, np.intp)
            by_offset[offsets + self.margin] = amounts >> 8
            mine = self.field.classes[self.owners] == label
            core[mine] = by_offset[within[mine] + self.margin]
        return core


@cache
def looks(palette: Palette) -> Array:
    """What a pixel becomes: [hollow, class, core, body, the palette index underneath]."""
    blend = palette.tables
    labels = range(palette.classes)
    filled = [[blend[f"class{label}"]] * LEVELS for label in labels]
    hollow = [blend["paper"][:, blend[f"wrong{label}"]] for label in labels]
    return np.array([filled, hollow])
