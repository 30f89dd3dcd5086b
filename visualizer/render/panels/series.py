"""What the charts that grow from left to right have in common."""

import numpy as np

from ...data.dataset import Array
from ...story.words import sampled
from ..chart import Axis
from ..marks import Mark, Markers, Path, Trail
from .base import Panel

DRAWN = 1000  # a longer series is drawn from an even sample of this many values


def counting_axis(count: int, noun: str) -> Axis:
    thinned = f" (1 in {round(count / DRAWN):,} drawn)" if count >= 1.5 * DRAWN else ""
    return Axis((0, max(count, 1)), noun + thinned, least_step=1)


def drawn(count: int) -> Array:
    return sampled(count, count if count < 1.5 * DRAWN else DRAWN)


class Series(Panel):
    xs: Array

    def curve(self, values: Array, ink: str, width: float) -> Path:
        return Path(self.chart.points(self.xs, values), width * self.em, ink)

    def staircase(self, values: Array, ink: str, width: float) -> Path:
        """Level until the next value: two points for each after the first."""
        points = self.chart.points(self.xs.repeat(2)[1:], values.repeat(2)[:-1])
        return Path(points, width * self.em, ink)

    def so_far(self, path: Path, x: int) -> Trail:
        reached = int(self.xs.searchsorted(x, side="right"))
        return Trail(path, reached if len(path.points) == len(self.xs) else 2 * reached - 1)

    def dot(self, x: float, y: float, ink: str, size: float = 0.6) -> list[Mark]:
        if not self.chart.y.span[0] <= y <= self.chart.y.span[1]:
            return []
        return [Markers(np.array([self.chart.at(x, y)]), "circle", size * self.em, ink)]
