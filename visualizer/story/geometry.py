"""Boxes, lines and limits. Nothing here divides by a weight."""

from collections.abc import Iterable
from math import ceil, floor, log10
from typing import NamedTuple

import numpy as np

from ..data.dataset import Array, Dataset
from ..errors import require
from ..vocabulary import MAX_MAGNITUDE

Point = tuple[float, float]
Span = tuple[float, float]
Plane = tuple[float, float, float]  # the side where a·x + b·y + c is positive


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    @property
    def corners(self) -> tuple[Point, ...]:
        left, top, right, bottom = self
        return (left, top), (right, top), (right, bottom), (left, bottom)

    def inset(self, left: float = 0, top: float = 0, right: float = 0, bottom: float = 0) -> "Box":
        return Box(self.left + left, self.top + top, self.right - right, self.bottom - bottom)

    def overlaps(self, other: "Box") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom

    def contains(self, point: Point) -> bool:
        return self.left <= point[0] <= self.right and self.top <= point[1] <= self.bottom

    def holds(self, other: "Box") -> bool:
        across = self.left <= other.left and other.right <= self.right
        return across and self.top <= other.top and other.bottom <= self.bottom

    def cut_by(self, plane: Plane) -> bool:
        (a, b, c), (left, top, right, bottom) = plane, self
        twice_z = a * (left + right) + b * (top + bottom) + 2 * c  # at the centre
        return abs(twice_z) < abs(a) * (right - left) + abs(b) * (bottom - top)


def around(centre: Point, width: float, height: float) -> Box:
    x, y = centre
    return Box(x - width / 2, y - height / 2, x + width / 2, y + height / 2)


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def cut(polygon: tuple[Point, ...], plane: Plane) -> tuple[tuple[Point, ...], tuple[Point, ...]]:
    """The part of a convex polygon on the positive side, and the ends of the cut."""
    a, b, c = plane
    scores = [a * x + b * y + c for x, y in polygon]
    inside, ends = [], []
    for n, point in enumerate(polygon):
        if (scores[n - 1] > 0) != (scores[n] > 0):
            ends.append(between(polygon[n - 1], point, scores[n - 1] / (scores[n - 1] - scores[n])))
            inside.append(ends[-1])
        if scores[n] > 0:
            inside.append(point)
    return tuple(inside), tuple(ends)


def intersection(box: Box, planes: Iterable[Plane], closed: int) -> tuple[Point, ...]:
    """The part of a box on the positive side of them all. The last `closed` may be all zero."""
    polygon = box.corners
    for place, plane in enumerate(reversed(list(planes))):
        if polygon and (place >= closed or any(plane)):
            polygon = cut(polygon, plane)[0]
    return polygon


def last_inside(box: Box, inner: Point, outer: Point) -> Point:
    """Where the way from `inner` to `outer` leaves the box, or `outer` if it never does."""
    share = 1.0
    for start, end, low, high in zip(inner, outer, box[:2], box[2:], strict=True):
        if not low <= end <= high and end != start:
            share = min(share, (min(max(end, low), high) - start) / (end - start))
    return between(inner, outer, share)


class Window(NamedTuple):
    """The part of the plane that pictures show."""

    x: Span
    y: Span
    equal: bool  # one unit is as long across as up, so right angles look right

    def at(self, shares: Array) -> Array:
        """The points that lie these shares of the way across and up."""
        low, high = np.transpose([self.x, self.y])
        return np.asarray(low + shares * (high - low))


class Limits(NamedTuple):
    """The spans of the plane that the user chose. None leaves one to us."""

    x: Span | None = None
    y: Span | None = None

    def check(self) -> None:
        for name, span in zip(("xlim", "ylim"), self, strict=True):
            low, high = span or (0, 1)
            size = max(abs(low), abs(high), 1 / MAX_MAGNITUDE)
            require(
                size <= MAX_MAGNITUDE and high - low > 1e-9 * size,
                f"`{name}` must run from a lower finite number to a higher one; got {low},{high}",
            )

    def on(self, usual: Window) -> Window:
        x, y = self.x or usual.x, self.y or usual.y
        shorter, longer = sorted((x[1] - x[0], y[1] - y[0]))
        return Window(x, y, usual.equal and longer <= 3 * shorter)

    def hold(self, X: Array) -> Array:
        """Which of the points are within them."""
        low, high = np.transpose([span or (-np.inf, np.inf) for span in self])
        return np.asarray(((low <= X[:, :2]) & (X[:, :2] <= high)).all(axis=1))


def window(data: Dataset, standardized: bool = False) -> Window:
    """Each axis fits its own column. Columns of a like size share a scale, and a near origin."""
    X = data.X if data.test_X is None else np.vstack([data.X, data.test_X])
    low, high = X.min(axis=0), X.max(axis=0)
    size = high - low
    equal = bool(0 < size.max() <= 3 * size.min() and not standardized)
    equal = equal and len(data.classes) == 2  # several classes have no one w to stand upright
    if data.truth is not None:  # a halfplane through the origin
        high = np.full(2, np.abs(X).max())
        low, equal = -high, True
    near = np.maximum(low, -high) <= 0.75 * (size.max() if equal else size)
    low, high = np.where(near, np.minimum(low, 0), low), np.where(near, np.maximum(high, 0), high)
    size = np.full(2, (high - low).max()) if equal else high - low
    size = np.where(size > 0, np.maximum(size, 1e-9 * abs(high)), np.where(high, abs(high), 1))
    half, middle = size * (0.8 if len(data) <= 20 else 0.58), (low + high) / 2
    (left, bottom), (right, top) = (middle - half).tolist(), (middle + half).tolist()
    return Window((left, right), (bottom, top), equal)


def padded(values: Array, share: float = 0.06) -> Span:
    low, high = float(np.min(values)), float(np.max(values))
    margin = share * (high - low) if high - low > 1e-9 * abs(high) else 0.1 * abs(high) or 1
    return low - margin, high + margin


def ticks(span: Span, most: float, least_step: float = 0) -> list[float]:
    """At most about `most` round values."""
    rough = max((span[1] - span[0]) / max(most, 2), least_step, 1e-300)
    power = 10.0 ** floor(log10(rough))
    step = next(m * power for m in (1, 2, 5, 10) if m * power >= rough * 0.999)
    first, last = ceil(span[0] / step - 1e-9), floor(span[1] / step + 1e-9)
    if last - first < 1 and step > least_step * 2:
        return ticks(span, max(most, 2) * 1.5, least_step)
    return [float(f"{n * step:.13g}") for n in range(first, last + 1)]
