"""Axes: the way from data to pixels, with ticks, labels and a legend around them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from ..data.dataset import Array
from ..story.geometry import Box, Plane, Point, Span, ticks
from ..story.numbers import tick_label
from .fonts import shortened, text_width
from .marks import Line, Mark, Markers, Text

SMALL = 0.92  # ticks, legends and notes, in ems


class Axis(NamedTuple):
    span: Span
    label: str = ""
    least_step: float = 0
    spell: Callable[[float], str] = tick_label
    last_tick: float = np.inf

    def labelled(self, most: float) -> list[tuple[float, str]]:
        span = self.span[0], min(self.span[1], self.last_tick)
        return [(value, self.spell(value)) for value in ticks(span, most, self.least_step)]


def crisp(box: Box) -> Box:
    """Edges through the middles of pixels, so that thin lines are sharp."""
    return Box(*(int(round(edge, 3)) + 0.5 for edge in box))


def stays_level(label: str, em: float) -> bool:
    return text_width(label, em) <= 1.6 * em


def plot_area(box: Box, em: float, y: Axis | None) -> Box:
    """What is left of a box once ticks and axis labels have their room."""
    left = 0.8 * em
    if y:
        labels = [text for most in (3, box.height / (2.6 * em)) for _, text in y.labelled(most)]
        left += max(text_width(text, SMALL * em) for text in ["0", *labels])
        left += 1.6 * em * bool(y.label)
    return box.inset(left=left, top=0.4 * em, right=0.3 * em, bottom=2.9 * em)


class Chart:
    def __init__(self, box: Box, em: float, x: Axis, y: Axis) -> None:
        self.box, self.em, self.x, self.y = crisp(box), em, x, y
        self.x_scale = self.box.width / (x.span[1] - x.span[0])
        self.y_scale = -self.box.height / (y.span[1] - y.span[0])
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

    def points(self, xs: Array, ys: Array) -> Array:
        """Pixels for many values. Any beyond the axes are held at the edge."""
        held = np.clip(xs, *self.x.span), np.clip(ys, *self.y.span)
        return np.column_stack(self.at(*held))  # type: ignore[arg-type]

    def plane(self, w1: float, w2: float, b: float) -> Plane:
        """The same z, as a function of pixels."""
        x, y = self.value_at(0, 0)
        return w1 / self.x_scale, w2 / self.y_scale, w1 * x + w2 * y + b

    def level(self, y: float, ink: str, dashed: bool = False) -> Line:
        row = int(self.at(0, y)[1]) + 0.5
        dash = (0.35 * self.em, 0.2 * self.em) if dashed else None
        return Line(((self.box.left, row), (self.box.right, row)), self.hairline, ink, dash)

    def upright(self, x: float, ink: str) -> Line:
        column = int(self.at(x, 0)[0]) + 0.5
        return Line(((column, self.box.top), (column, self.box.bottom)), self.hairline, ink)

    def origin_lines(self) -> list[Mark]:
        across: list[Mark] = [self.level(0, "grid")] if self.y.span[0] < 0 < self.y.span[1] else []
        return across + ([self.upright(0, "grid")] if self.x.span[0] < 0 < self.x.span[1] else [])

    def outline(self) -> Line:
        return Line((*self.box.corners, self.box.corners[0]), self.hairline, "frame")

    def x_axis(self, within: Box) -> list[Mark]:
        box, em = self.box, self.em
        widest = max(text_width(text, em) for _, text in [(0, "0"), *self.x.labelled(6)])
        marks: list[Mark] = [Line(box.corners[2:], self.hairline, "frame")]
        for value, text in self.x.labelled(min(8, box.width / max(3.2 * em, widest + em))):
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
        marks: list[Mark] = [Line(box.corners[::3], self.hairline, "frame")]
        left = box.left
        for value, text in self.y.labelled(min(8, box.height / (2.6 * em))):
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


class Key(NamedTuple):
    symbol: str  # a marker's shape, "line" or "dashes"
    ink: str
    text: str


def legend(keys: Sequence[Key], box: Box, em: float) -> tuple[list[Mark], float]:
    """Keys along the bottom of a box, in as few rows as fit; and the height that they take."""
    size = SMALL * em
    lead = (1.7 if any(key.symbol in ("line", "dashes") for key in keys) else 1.05) * size
    widths = [lead + text_width(key.text, size) + 0.9 * size for key in keys]
    for columns in len(keys), 2, 1:
        spans = [max(widths[column::columns], default=0) for column in range(columns)]
        if sum(spans) <= box.width + 0.9 * size:
            break
        if columns == 2 and len(keys) > 3:
            spans = [box.width / 2] * 2
            break
    rows = -(-len(keys) // columns)
    spans = [min(span, box.width + 0.9 * size) for span in spans]
    marks: list[Mark] = []
    for n, key in enumerate(keys):
        row, column = divmod(n, columns)
        x = box.centre[0] - (sum(spans) - 0.9 * size) / 2 + sum(spans[:column])
        y = box.bottom - 0.3 * size - (rows - 1 - row) * 1.35 * size
        middle = int(y - 0.35 * size) + 0.5
        if key.symbol in ("line", "dashes"):
            dash = (0.35 * em, 0.2 * em) if key.symbol == "dashes" else None
            marks.append(Line(((x, middle), (x + 1.3 * size, middle)), em / 7, key.ink, dash))
        else:
            marks.append(Markers(((x + 0.35 * size, middle),), key.symbol, 0.68 * size, key.ink))
        marks.append(
            Text(x + lead, y, shortened(key.text, spans[column] - lead - 0.85 * size, size), size)
        )
    return marks, rows * 1.35 * size + 0.15 * em
