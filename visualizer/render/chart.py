"""Axes: the way from data to pixels, with ticks and labels around them."""

import numpy as np
from numpy.typing import ArrayLike

from ..data.dataset import Array
from ..story.geometry import Box, Plane, Point, around, ticks
from ..story.numbers import general, power_label, tick_label
from ..views.layers import Axis
from .fonts import shortened, text_width
from .marks import Line, Mark, Text

SMALL = 0.92  # ticks, legends and notes, in ems


WIDEST = 1.6  # a leading chart is at most this many times as wide as high, or as high as wide


def labelled(axis: Axis, most: float) -> list[tuple[float, str]]:
    """At most about `most` ticks, each with its label."""
    if axis.ticks == "percent":
        shares = ticks((max(axis.span[0], 0), min(axis.span[1], 1)), most, 0.01)
        return [(share, f"{general(100 * share)}%") for share in shares]
    if axis.ticks == "powers":
        return [(exponent, power_label(exponent)) for exponent in ticks(axis.span, most, 1)]
    values = [] if axis.ticks == "none" else ticks(axis.span, most, axis.ticks == "whole")
    return [(value, tick_label(value)) for value in values]


def widened(axis: Axis, length: float) -> Axis:
    middle = sum(axis.span) / 2
    return axis._replace(span=(middle - length / 2, middle + length / 2))


def crisp(box: Box) -> Box:
    """Edges through the middles of pixels, so that thin lines are sharp."""
    return Box(*(int(round(edge, 3)) + 0.5 for edge in box))


def stays_level(label: str, em: float) -> bool:
    return text_width(label, em) <= 1.6 * em


def plot_area(box: Box, em: float, x: Axis, y: Axis) -> Box:
    """What is left of a box once ticks and axis labels have their room."""
    labels = [text for most in (3, box.height / (2.6 * em)) for _, text in labelled(y, most)]
    left = 0.8 * em + max((text_width(text, SMALL * em) for text in labels), default=0)
    left += 1.6 * em if y.label else 0
    bottom = 2.9 * em if x.label else 1.6 * em if x.ticks != "none" else 0.4 * em
    return box.inset(left=left, top=0.4 * em, right=0.3 * em, bottom=bottom)


def shrunk_chart_in(box: Box, em: float, x: Axis, y: Axis) -> "Chart":
    """The largest chart of just these spans in which one unit is as long across as up."""
    area, across, up = plot_area(box, em, x, y), float(np.ptp(x.span)), float(np.ptp(y.span))
    unit = max(across / area.width, up / area.height)
    return Chart(around(area.centre, round(across / unit), round(up / unit)), em, x, y)


def chart_in(box: Box, em: float, x: Axis, y: Axis, equal: bool, squarish: bool) -> "Chart":
    """A chart that fits the box with its ticks. To be `equal`, one of its spans widens."""
    shown = y
    for _ in range(2):  # a wider span may bring longer labels, which take room in their turn
        area = plot_area(box, em, x, shown)
        if squarish:
            width, height = area.width, area.height
            area = around(area.centre, min(width, WIDEST * height), min(height, WIDEST * width))
        area = crisp(area)
        if not equal:
            return Chart(area, em, x, y)
        unit = max(np.ptp(x.span) / area.width, np.ptp(y.span) / area.height)
        shown = widened(y, float(unit * area.height))
    return Chart(area, em, widened(x, float(unit * area.width)), shown)


class Chart:
    def __init__(self, box: Box, em: float, x: Axis, y: Axis) -> None:
        self.box, self.em, self.x, self.y = crisp(box), em, x, y
        self.x_scale = self.box.width / (x.span[1] - x.span[0])
        self.y_scale = -self.box.height / (y.span[1] - y.span[0])
        self.corner = self.value_at(0, 0)  # the picture's top left, in the data's units
        self.hairline = max(1, round(em / 15))

    def at(self, x: float, y: float) -> Point:
        return (
            self.box.left + (x - self.x.span[0]) * self.x_scale,
            self.box.bottom + (y - self.y.span[0]) * self.y_scale,
        )

    def value_at(self, x: float, y: float) -> Point:
        return (
            self.x.span[0] + (x - self.box.left) / self.x_scale,
            self.y.span[0] + (y - self.box.bottom) / self.y_scale,
        )

    def points(self, xs: ArrayLike, ys: ArrayLike) -> Array:
        """Pixels for many values. Any beyond the axes are held at the edge."""
        held = np.clip(xs, *self.x.span), np.clip(ys, *self.y.span)
        return np.column_stack(self.at(*held))  # type: ignore[arg-type]

    def plane(self, w1: float, w2: float, b: float) -> Plane:
        """The same z, as a function of pixels."""
        x, y = self.corner
        return w1 / self.x_scale, w2 / self.y_scale, w1 * x + w2 * y + b

    def frame(self, boxed: bool) -> list[Mark]:
        top_left, top_right, bottom_right, bottom_left = self.box.corners
        if not boxed and self.x.ticks == self.y.ticks == "none":
            return []
        corners: tuple[Point, ...] = top_left, bottom_left, bottom_right
        return [Line((*corners, top_right, top_left) if boxed else corners, self.hairline, "frame")]

    def x_axis(self, within: Box) -> list[Mark]:
        box, em = self.box, self.em
        widest = max(text_width(text, em) for _, text in [(0, "0"), *labelled(self.x, 6)])
        marks: list[Mark] = []
        for value, text in labelled(self.x, min(8, box.width / max(3.2 * em, widest + em))):
            x = int(self.at(value, 0)[0]) + 0.5
            label = Text(x, box.bottom + 1.35 * em, text, SMALL * em, "muted", 0.5)
            nudge = max(0, within.left - label.box.left) + min(0, within.right - label.box.right)
            marks.append(
                Line(((x, box.bottom), (x, box.bottom + 0.3 * em)), self.hairline, "muted")
            )
            if abs(nudge) < 0.6 * em:
                marks.append(label._replace(x=x + nudge))
        name = shortened(self.x.label, box.width, em)
        return [*marks, Text(box.centre[0], box.bottom + 2.6 * em, name, em, "muted", 0.5)]

    def y_axis(self) -> list[Mark]:
        box, em = self.box, self.em
        marks: list[Mark] = []
        left = box.left
        for value, text in labelled(self.y, min(8, box.height / (2.6 * em))):
            y = int(self.at(0, value)[1]) + 0.5
            label = Text(box.left - 0.55 * em, y + 0.33 * em, text, SMALL * em, "muted", 1)
            marks += [
                Line(((box.left - 0.3 * em, y), (box.left, y)), self.hairline, "muted"),
                label,
            ]
            left = min(left, label.box.left)
        name, middle = shortened(self.y.label, box.height, em), box.centre[1]
        if stays_level(name, em):
            return [*marks, Text(left - 0.4 * em, middle + 0.3 * em, name, em, "muted", 1)]
        return [*marks, Text(left - 0.6 * em, middle, name, em, "muted", 0.5, upward=True)]

    def axes(self, within: Box) -> list[Mark]:
        return self.x_axis(within) + self.y_axis()
