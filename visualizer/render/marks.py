"""The few things that pictures are made of. Places are in pixels from the top left."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, takewhile
from math import hypot
from typing import Any, NamedTuple

import numpy as np

from ..data.dataset import Array
from ..story.geometry import Box, Point
from ..views.layers import SHAPES
from .fonts import text_width
from .symbols import INRADIUS

RING_WIDTH = 0.13
LAYERS = 12  # the classes take turns this many times, so that neither hides the other


class Text(NamedTuple):
    x: float
    y: float  # of the baseline
    text: str
    size: float
    ink: str = "ink"
    align: float = 0  # 0 starts at x, 0.5 is centred on it, 1 ends there
    face: str = "sans"
    upward: bool = False  # reads from the bottom up, aligned on y

    @property
    def start(self) -> Point:
        """Where the baseline begins."""
        shift = self.align and self.align * text_width(self.text, self.size, self.face)
        return (self.x, self.y + shift) if self.upward else (self.x - shift, self.y)

    @property
    def box(self) -> Box:
        width, above, below = (
            text_width(self.text, self.size, self.face),
            0.78 * self.size,
            0.22 * self.size,
        )
        if self.upward:
            bottom = self.y + self.align * width
            return Box(self.x - above, bottom - width, self.x + below, bottom)
        left = self.x - self.align * width
        return Box(left, self.y - above, left + width, self.y + below)


class Line(NamedTuple):
    points: Any  # pairs; only a Wire has an array
    width: float
    ink: str
    dash: tuple[float, float] | None = None  # pixels on, pixels off
    blunt: bool = False  # square ends that stop at the points


class Area(NamedTuple):
    """A filled polygon. A large one needs no smoothing: a line covers its edge."""

    points: Any  # pairs; only Rings have an array
    ink: str
    smooth: bool = False


class Rings(Area):
    """An area whose points are an array of closed rings, each followed by a gap."""


class Wire(Line):
    """A winding line that is drawn only once. Its points are an array, and a NaN is a gap."""


class Markers(NamedTuple):
    points: Array | tuple[Point, ...]
    shape: str  # circle, ring, or one of the POLYGONS
    size: float
    ink: str


@dataclass(frozen=True, eq=False)
class Path:
    """A curve that is known in advance. A NaN point is a gap."""

    points: Array
    width: float
    ink: str
    blunt: bool = False

    @property
    def style(self) -> Line:
        return Line((), self.width, self.ink, blunt=self.blunt)


class Trail(NamedTuple):
    """The first points of a path."""

    path: Path
    length: int

    @property
    def points(self) -> Array:
        return self.path.points[: self.length]


@dataclass(frozen=True, eq=False)
class Field:
    """Points that never move, listed in the order of their arrival."""

    points: Array
    classes: Array
    size: float

    @cached_property
    def labels(self) -> list[int]:
        """The classes that are present."""
        return list(np.flatnonzero(np.bincount(self.classes)).tolist())

    @cached_property
    def layer(self) -> Array:
        """Later layers lie on top. Each holds one class."""
        layer = np.zeros(len(self.classes), int)
        for label in self.labels:
            members = np.flatnonzero(self.classes == label)
            layer[members] = np.arange(len(members)) % LAYERS * len(SHAPES) + label
        return layer


class Cloud(NamedTuple):
    """The points of a field that have arrived, some of them hollow."""

    field: Field
    arrived: int
    hollow: Array

    def as_markers(self) -> Iterator[Markers]:
        points, layer, hollow = (
            a[: self.arrived] for a in (self.field.points, self.field.layer, self.hollow)
        )
        for number in np.unique(layer).tolist():
            here = layer == number
            yield from of_class(points[here], number % len(SHAPES), self.field.size, hollow[here])


def of_class(points: Array, label: int, size: float, hollow: Array) -> list[Markers]:
    filled = Markers(points[~hollow], SHAPES[label], size, f"class{label}")
    rims = Markers(points[hollow], SHAPES[label], size, f"wrong{label}")
    return [markers for markers in (filled, *hollowed(rims)) if len(markers.points)]


def crosses(points: Array, size: float) -> Array:
    """Two strokes through each point, with a NaN after each stroke."""
    strokes = np.array([(-1, 0), (1, 0), (np.nan, np.nan), (0, -1), (0, 1), (np.nan, np.nan)])
    return np.reshape(np.floor(points)[:, None] + 0.5 + strokes * size / 2, (-1, 2))


def hollowed(markers: Markers) -> list[Markers]:
    """Only the rims of these markers, by painting their cores in the paper's colour."""
    return [markers, markers._replace(size=core_size(markers.shape, markers.size), ink="paper")]


def core_size(shape: str, size: float) -> float:
    rim = 0.35 + 0.085 * size
    return max(1.0, size - rim / INRADIUS[shape])


class Cells(NamedTuple):
    """A grid of coloured rectangles, whose edges are on whole pixels."""

    across: Array  # the edges, from the left
    down: Array  # and from the top
    levels: Array  # for each cell, which of the inks it has
    inks: tuple[str, ...]

    def as_areas(self) -> Iterator[Area]:
        """Each run of like cells reaches under the next, so that no seam shows between them."""
        across, down = self.across.tolist(), self.down.tolist()
        for row, levels in enumerate(self.levels):
            bottom = min(down[row + 1] + 1, down[-1])
            starts = np.flatnonzero(np.diff(levels, prepend=-1)).tolist()
            for start, end in pairwise([*starts, len(levels)]):
                box = Box(across[start], down[row], min(across[end] + 1, across[-1]), bottom)
                yield Area(box.corners, self.inks[levels[start]])


Mark = Text | Line | Area | Markers | Trail | Cloud | Cells


def lowest_trails(marks: Sequence[Mark]) -> tuple[Trail, ...]:
    """The trails that come before any other mark."""
    return tuple(takewhile(lambda mark: isinstance(mark, Trail), marks))  # type: ignore[arg-type]


def dotted(start: Point, end: Point, em: float, ink: str) -> Markers:
    """Dots a whole number of pixels apart along the longer axis, so that they space evenly."""
    way = end[0] - start[0], end[1] - start[1]
    longer = max(1.0, *map(abs, way))
    gap = max(3, round(0.5 * em * longer / max(1.0, hypot(*way))))
    shares = np.arange(0, 1, gap / longer)[:, None]
    return Markers(shares * way + start, "circle", em / 5.4, ink)


def arrow(tail: Point, tip: Point, width: float, ink: str) -> list[Mark]:
    length = hypot(tip[0] - tail[0], tip[1] - tail[1])
    if length < 1:
        return []
    head = min(4.5 * width, 0.6 * length)
    dx, dy = (tip[0] - tail[0]) * head / length, (tip[1] - tail[1]) * head / length
    x, y = tip[0] - dx, tip[1] - dy
    barbs = (x - 0.45 * dy, y + 0.45 * dx), (x + 0.45 * dy, y - 0.45 * dx)
    return [Line((tail, (x, y)), width, ink), Area((tip, *barbs), ink, smooth=True)]
