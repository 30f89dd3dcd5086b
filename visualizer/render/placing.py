"""A view's layers, placed on a chart: from the data's coordinates to marks in pixels."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..data.dataset import Array
from ..log.outline import inside_window
from ..story.geometry import Box, Plane, Point, between, cut, intersection, last_inside
from ..views import layers
from ..views.histograms import shapes_of
from ..views.layers import CROSS, CROSS_INK, CROSS_WIDTH, Layer
from .chart import Chart
from .marks import (
    Area,
    Cells,
    Cloud,
    Field,
    Line,
    Mark,
    Markers,
    Path,
    Rings,
    Trail,
    Wire,
    arrow,
    crosses,
    dotted,
    hollowed,
    of_class,
)

SMALLEST_POINT = 2.5  # pixels
BAR, WIDEST_BAR = 0.72, 3  # of the bars' spacing; in ems


def plane_of(chart: Chart, line: Any) -> Plane:
    return chart.plane(*(line.tolist() if isinstance(line, np.ndarray) else line))


def area_of(chart: Chart, side: layers.Side) -> tuple[Point, ...]:
    return intersection(chart.box, (plane_of(chart, line) for line in side.lines), side.closed)


def visible_part(chart: Chart, layer: layers.Arrow) -> tuple[Point, Point]:
    tail, tip = (chart.at(*map(float, end)) for end in (layer.tail, layer.tip))
    # Both ends may be out of sight, so aim from the shaft's point that is nearest the middle.
    way, box = np.subtract(tip, tail), chart.box
    share = np.clip(way @ np.subtract(box.centre, tail) / (way @ way or 1), 0, 1)
    x, y = (tail + share * way).tolist()
    inner = min(max(x, box.left), box.right), min(max(y, box.top), box.bottom)
    return last_inside(box, inner, tail), last_inside(box, inner, tip)


def reached(layer: layers.Curve | layers.Bars) -> int:
    """How many of its points are drawn."""
    clock = getattr(layer, "clock", None)
    clock = layer.x if clock is None else clock
    return len(clock) if layer.upto is None else int(clock.searchsorted(layer.upto, side="right"))


def grid_of(image: layers.Image) -> Array:
    rows, columns = image.shape
    return np.reshape(image.values[: rows * columns], image.shape)


class Placer:
    """Draws shapes. The words that go with them are placed afterwards, by render/naming.py."""

    def __init__(self, chart: Chart, scale: float = 1) -> None:
        self.chart, self.em = chart, scale * chart.em
        # What is known in advance is placed once. Keeping the layer keeps its arrays' ids unique.
        self.known: dict[tuple[int, ...], tuple[Layer, Any]] = {}

    def marks(self, layer: Layer) -> Sequence[Mark]:
        match layer:
            case layers.Side():
                return self.side(layer)
            case layers.Line():
                return self.line(layer)
            case layers.Region():
                return [Area(pairs(self.chart.points(layer.x, layer.y)), layer.ink)]
            case layers.Zone() if len(layer.outline):
                return [Rings(self.chart.points(*layer.window.at(layer.outline).T), layer.ink)]
            case layers.Border():
                return self.border(layer)
            case layers.Curve():
                return self.curve(layer)
            case layers.Bars():
                return self.bars(layer)
            case layers.Histogram():
                return self.histogram(layer)
            case layers.Points():
                return [*self.crosses(layer), *self.points(layer)]
            case layers.Image():
                return self.image(layer)
            case layers.Marker():
                return self.marker(layer)
            case layers.Arrow():
                return arrow(*visible_part(self.chart, layer), layer.width * self.em, layer.ink)
        return []

    def side(self, layer: layers.Side) -> list[Mark]:
        if not (layer.ink or layer.edge):  # it is there for its label
            return []
        polygon, box = area_of(self.chart, layer), self.chart.box
        marks: list[Mark] = [Area(polygon, layer.ink)] if polygon and layer.ink else []
        for start, end in (
            zip(polygon, polygon[1:] + polygon[:1], strict=True) if layer.edge else ()
        ):
            if box.inset(0.01, 0.01, 0.01, 0.01).contains(between(start, end, 0.5)):
                marks.append(
                    Line(tuple(sorted((start, end))), layer.edge_width * self.em, layer.edge)
                )
        return marks

    def line(self, layer: layers.Line) -> list[Mark]:
        ends, em = cut(self.chart.box.corners, plane_of(self.chart, layer.line))[1], self.em
        if not ends:
            return []
        if layer.style == "dotted":
            return [dotted(ends[0], ends[1], em, layer.ink)]
        if not layer.width:  # a hairline is sharp only through the middles of pixels
            ends = tuple((int(x) + 0.5, int(y) + 0.5) for x, y in sorted(ends))
        dash = (0.35 * em, 0.2 * em) if layer.style == "dashed" else None
        return [Line(ends, layer.width * em or self.chart.hairline, layer.ink, dash)]

    def border(self, layer: layers.Border) -> list[Mark]:
        places = layer.window.at(inside_window(layer.outline))
        points = self.chart.points(*places.T)
        # Where the axes show less than the window, the rest must not run along their edge.
        points[abs(points - np.column_stack(self.chart.at(*places.T))).max(axis=1) > 1] = np.nan
        dash = (0.35 * self.em, 0.2 * self.em) if layer.dashed else None
        wire = Wire(points, layer.width * self.em, layer.ink, dash)
        return [wire] if np.isfinite(np.diff(points[:, 0])).any() else []

    def curve(self, layer: layers.Curve) -> list[Mark]:
        width = layer.width * self.em
        if layer.upto is None:
            return [Line(pairs(self.chart.points(layer.x, layer.y)), width, layer.ink)]
        if (key := (id(layer.x), id(layer.y))) not in self.known:
            self.known[key] = layer, Path(self.chart.points(layer.x, layer.y), width, layer.ink)
        return [Trail(self.known[key][1], reached(layer))]

    def histogram(self, layer: layers.Histogram) -> list[Mark]:
        """Its outline has many corners and changes at every step, so it is a wire."""
        *filled, outline = shapes_of(layer)
        assert isinstance(outline, layers.Curve)
        wire = Wire(self.chart.points(outline.x, outline.y), outline.width * self.em, outline.ink)
        return [*(mark for region in filled for mark in self.marks(region)), wire]

    def bars(self, layer: layers.Bars) -> list[Mark]:
        width = max(1.0, min(BAR * layer.spacing * self.chart.x_scale, WIDEST_BAR * self.em))

        def ends() -> Array:
            tops = np.where(np.equal(layer.low, layer.high), np.nan, layer.high)
            heights = np.column_stack([layer.low, tops, np.nan * tops]).ravel()
            return self.chart.points(np.repeat(layer.x, 3), heights)

        if layer.upto is None:
            bars = ends().reshape(-1, 3, 2)[:, :2]
            return [
                Line(pairs(b), width, layer.ink, blunt=True) for b in bars if np.isfinite(b).all()
            ]
        if (key := (id(layer.x), id(layer.low), id(layer.high))) not in self.known:
            self.known[key] = layer, Path(ends(), width, layer.ink, blunt=True)
        return [Trail(self.known[key][1], 3 * reached(layer))]

    def points(self, layer: layers.Points) -> Sequence[Mark]:
        rows = layer.rows
        hollow = np.zeros(len(rows), bool) if layer.hollow is None else layer.hollow[rows]
        count = len(rows) if layer.arrived is None else layer.arrived
        if not layer.moving:
            if (key := (id(rows),)) not in self.known:
                self.known[key] = layer, self.field(layer)
            return [Cloud(self.known[key][1], count, hollow)]
        field, marks = self.field(layer), []
        for label in field.labels:
            some = np.flatnonzero(field.classes[:count] == label)
            marks += of_class(field.points[some], label, field.size, hollow[some])
        return marks

    def crosses(self, layer: layers.Points) -> list[Mark]:
        if not layer.test:
            return []
        if layer.moving or (id(layer.rows), 0) not in self.known:
            field = self.field(layer)
            strokes, width = crosses(field.points, CROSS * field.size), CROSS_WIDTH * field.size
            self.known[id(layer.rows), 0] = layer, Path(strokes, max(1, width), CROSS_INK, True)
        path = self.known[id(layer.rows), 0][1]
        return [Trail(path, len(path.points))]

    def field(self, layer: layers.Points) -> Field:
        places = self.chart.points(layer.x[layer.rows], layer.y[layer.rows])
        return Field(places, layer.classes[layer.rows], max(SMALLEST_POINT, layer.size * self.em))

    def image(self, layer: layers.Image) -> Sequence[Mark]:
        (left, bottom), (right, top) = self.chart.points(layer.x, layer.y).round().tolist()
        (rows, columns), last = layer.shape, len(layer.inks) - 1
        across = np.linspace(left, right, columns + 1).round().astype(int)
        down = np.linspace(top, bottom, rows + 1).round().astype(int)
        levels = (np.interp(grid_of(layer), layer.span, (0, last)) + 0.5).astype(int)
        corners = Box(left - 0.5, top - 0.5, right + 0.5, bottom + 0.5).corners
        frame = Line((*corners, corners[0]), self.chart.hairline, "frame")
        return [Cells(across, down, levels, layer.inks), frame]

    def marker(self, layer: layers.Marker) -> Sequence[Mark]:
        x, y = self.chart.at(*map(float, layer.at))
        if not self.chart.box.inset(-1, -1, -1, -1).contains((x, y)):
            return []
        markers = Markers(
            ((x, y),), layer.shape, max(SMALLEST_POINT, layer.size * self.em), layer.ink
        )
        return hollowed(markers) if layer.hollow else [markers]


def pairs(points: Array) -> tuple[Point, ...]:
    return tuple(map(tuple, points.tolist()))
