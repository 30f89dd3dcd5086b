"""The fast painter: marks become palette indices directly, with nothing drawn twice."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache, partial

import numpy as np

from ..data.dataset import Array
from ..log.outline import filled
from . import coverage
from .coverage import Coverage
from .marks import Area, Cells, Cloud, Line, Mark, Markers, Rings, Text, Trail, Wire, lowest_trails
from .palette import palette_of
from .stamps import Stamps, looks


class Compositor:
    def __init__(
        self, size: tuple[int, int], theme: str, backdrop: Iterable[Mark], classes: int = 2
    ) -> None:
        self.palette = palette_of(theme, classes)
        self.stride = stride = size[0]
        self.of_text = lru_cache(256)(lambda text: coverage.of_text(text, stride))
        self.of_line = lru_cache(256)(lambda line: coverage.of_line(line, stride))
        self.of_path = cache(lambda path: coverage.of_path(path, stride))
        self.stamps = cache(lambda field: Stamps(field, size))
        paper = np.full(size[::-1], self.palette.index("paper"), np.uint8)
        self.backdrop = self.painted(paper, backdrop)
        self.ground = lru_cache(1)(partial(self.painted, self.backdrop))

    def frame(self, marks: Sequence[Mark]) -> Array:
        """The trails at the bottom are large and seldom grow, so they are kept painted."""
        trails = lowest_trails(marks)
        return self.painted(self.ground(trails), marks[len(trails) :])

    def painted(self, under: Array, marks: Iterable[Mark]) -> Array:
        frame = under.copy()
        for mark in marks:
            match mark:
                case Text():
                    self.blend(frame, self.of_text(mark), mark.ink)
                case Wire():
                    self.blend(frame, coverage.of_wire(mark, self.stride), mark.ink)
                case Rings():
                    self.fill_rings(frame, mark)
                case Line():
                    self.blend(frame, self.of_line(mark), mark.ink)
                case Area(smooth=True):
                    self.blend(frame, coverage.of_polygon(mark.points, self.stride), mark.ink)
                case Area():
                    self.fill(frame, mark)
                case Markers():
                    self.scatter(frame, mark)
                case Trail():
                    (pixels, amounts), reached_by = self.of_path(mark.path)
                    count = reached_by.searchsorted(mark.length)
                    self.blend(frame, Coverage(pixels[:count], amounts[:count]), mark.path.ink)
                case Cloud():
                    self.cloud(frame, mark)
                case Cells():
                    self.tile(frame, mark)
        return frame

    def blend(self, frame: Array, covered: Coverage, ink: str) -> None:
        mix(frame, covered, self.palette.tables[ink])

    def fill(self, frame: Array, area: Area) -> None:
        xs, ys = zip(*area.points, strict=True)
        if len(xs) == 4 and len(set(xs)) == len(set(ys)) == 2:
            rows, columns = (slice(int(min(ends)), int(max(ends)) + 1) for ends in (ys, xs))
            frame[rows, columns] = self.palette.index(area.ink)
        else:
            coverage.drawing_on(frame).polygon(area.points, self.palette.index(area.ink))

    def fill_rings(self, frame: Array, area: Rings) -> None:
        corner = np.nanmin(area.points, axis=0).astype(int)
        (left, top), (right, bottom) = corner, np.nanmax(area.points, axis=0).astype(int) + 1
        inside = filled(area.points - corner, right - left, bottom - top)
        np.copyto(frame[top:bottom, left:right], self.palette.index(area.ink), where=inside)

    def tile(self, frame: Array, cells: Cells) -> None:
        across, down, levels, inks = cells
        indices = np.array([self.palette.index(ink) for ink in inks], np.uint8)[levels]
        pixels = indices.repeat(np.diff(across), axis=1).repeat(np.diff(down), axis=0)
        frame[down[0] : down[-1], across[0] : across[-1]] = pixels

    def scatter(self, frame: Array, markers: Markers) -> None:
        offsets, amounts = coverage.of_marker(markers.shape, markers.size, self.stride)
        if len(markers.points) == 1:
            ((x, y),) = markers.points
            covered = Coverage(offsets + (int(y) * self.stride + int(x)), amounts)
        else:
            centres = coverage.centres(markers.points, self.stride)
            covered = Coverage((offsets[:, None] + centres).ravel(), amounts.repeat(len(centres)))
        self.blend(frame, covered, markers.ink)

    def cloud(self, frame: Array, cloud: Cloud) -> None:
        stamps = self.stamps(cloud.field)
        stamps.advance(cloud.arrived)
        tables = looks(self.palette)
        starts = cloud.hollow * tables[0].size
        pixels, amounts = stamps.coverage
        mix(frame, Coverage(pixels, amounts + starts.take(stamps.owners)), tables)


def mix(frame: Array, covered: Coverage, table: Array) -> None:
    flat, (pixels, amounts) = frame.ravel(), covered
    flat[pixels] = table.take(amounts + flat[pixels])
