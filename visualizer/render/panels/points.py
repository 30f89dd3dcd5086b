"""The plane with the data on it, which several panels build on."""

import numpy as np

from ...log.run import TrainingLog
from ...story.geometry import Box, Span, around, window
from ...story.moments import Moment
from ..chart import Axis, Chart, Key, plot_area
from ..marks import SHAPES, Cloud, Field, Mark
from .base import Panel

WIDEST = 1.6  # the plane is at most this many times as wide as high, or as high as wide


def point_inks(log: TrainingLog) -> tuple[str, ...]:
    """Right and wrong for class 0, then for class 1. Online, blue belongs to the positive side."""
    inks = ("class0", "wrong0", "class1", "wrong1")
    return inks[2:] + inks[:2] if log.data.arriving else inks


def point_keys(log: TrainingLog) -> list[Key]:
    names = [text for name in log.data.classes for text in (name, f"{name}, wrong")]
    return [Key(SHAPES[n // 2], ink, names[n]) for n, ink in enumerate(point_inks(log))]


def verdict_ink(log: TrainingLog, moment: Moment) -> str:
    return "alert" if moment.before != moment.after and log.errors[moment.before] else "pocket"


def marker_size(count: int) -> float:
    """In ems: the more points, the smaller."""
    return float(np.interp(np.log10(count), (1, 2, 3.3, 5), (0.95, 0.55, 0.29, 0.18)))


def widened(span: Span, factor: float) -> Span:
    middle, half = sum(span) / 2, (span[1] - span[0]) / 2 * max(1, factor)
    return middle - half, middle + half


class PlanePanel(Panel):
    needs = (19, 19)
    leads = True

    def lay_out(self, box: Box, keys: list[Key]) -> None:
        data, view = self.log.data, window(self.log.data)
        x, y = Axis(view.x, data.features[0]), Axis(view.y, data.features[1])
        area = plot_area(self.above_legend(keys, box), self.em, y)
        width, height = min(area.width, WIDEST * area.height), min(area.height, WIDEST * area.width)
        self.chart = Chart(around(area.centre, width, height), self.em, x, y)
        if view.equal:
            area = self.chart.box
            x = x._replace(span=widened(view.x, area.width / area.height))
            y = y._replace(span=widened(view.y, area.height / area.width))
            self.chart = Chart(area, self.em, x, y)
        self.equal = view.equal
        self.backdrop += self.chart.axes(self.box)
        self.guides = self.chart.origin_lines()
        self.points = self.chart.points(*data.X.T)
        order = self.log.order
        self.field = Field(
            self.points[order], data.y[order], max(2.5, marker_size(len(data)) * self.em)
        )


class Arrivals(PlanePanel):
    """The points coming in, in the order that training will visit them."""

    def prepare(self) -> None:
        self.lay_out(self.box, point_keys(self.log)[::2])
        self.backdrop += [*self.guides, self.chart.outline()]

    def marks(self, moment: Moment) -> list[Mark]:
        return [Cloud(self.field, moment.visit, point_inks(self.log)[::2], self.field.classes)]
