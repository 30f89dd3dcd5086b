"""Which point of a field shows at each pixel.

The points never move, so this is worked out once. A frame then only looks up each pixel's
owner, which costs about the same for 100,000 points as for 2,000.
"""

import numpy as np

from .coverage import Coverage, centres, of_marker
from .marks import SHAPES, Field
from .palette import FULL

POINTS_AT_ONCE = 2048


class Stamps:
    def __init__(self, field: Field, size: tuple[int, int]) -> None:
        self.field, self.stride = field, size[0]
        self.centres = centres(field.points, self.stride)
        # Only the rows that markers can reach are kept.
        margin = (int(field.size) + 2) * self.stride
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
            for label, shape in enumerate(SHAPES):
                members = batch[self.field.classes[batch] == label]
                offsets, amounts = of_marker(shape, self.field.size, self.stride)
                pixels = (self.centres[members, None] - self.first + offsets).ravel()
                # A marker's body outranks any faint edge; after that, the upper layer wins.
                rank = self.field.layer[members, None] + 100 * (amounts > FULL << 7)
                claims = rank * count + members[:, None]
                np.maximum.at(self.claim, pixels, claims.ravel().astype(np.int32))
                np.maximum.at(self.amount, pixels, np.tile(amounts.astype(np.int16), len(members)))
        covered = np.flatnonzero(self.amount > 0)
        self.coverage = Coverage(covered + self.first, self.amount[covered].astype(np.intp))
        self.owners, self.arrived = (self.claim[covered] % count).astype(np.intp), arrived
