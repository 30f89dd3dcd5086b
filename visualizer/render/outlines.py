"""Marks as outlines to fill or stroke: all that a PNG or an SVG needs to know.

Letters become outlines here too. matplotlib's figures and text obey settings that the whole
program shares, and a still must neither depend on those nor change them.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from matplotlib.ft2font import FT2Font, LoadFlags
from matplotlib.path import Path

from ..data.dataset import Array
from .fonts import advances
from .marks import RING_WIDTH, Area, Cells, Cloud, Line, Mark, Markers, Text, Trail
from .symbols import POLYGONS
from .typefaces import UNITS, drawing_file, note_drawn


class Outline(NamedTuple):
    path: Path
    ink: str
    pen: Line | None = None  # without one, it is filled
    places: Array | None = None  # a letter or a marker is repeated at each of these


def outlines(mark: Mark) -> Iterator[Outline]:
    match mark:
        case Text():
            yield from letters(mark)
        case Line():
            yield Outline(path_of(mark.points), mark.ink, mark)
        case Trail():
            yield Outline(path_of(mark.points), mark.path.ink, mark.path.style)
        case Area():
            yield Outline(path_of(mark.points), mark.ink)
        case Markers():
            yield markers(mark)
        case Cloud():
            yield from map(markers, mark.as_markers())
        case Cells():
            yield from (Outline(path_of(area.points), area.ink) for area in mark.as_areas())


def path_of(points: Any, codes: Any = None) -> Path:
    path = Path(np.reshape(points, (-1, 2)), codes)
    path.should_simplify = False
    return path


def markers(mark: Markers) -> Outline:
    places, circle = np.reshape(mark.points, (-1, 2)), Path.unit_circle()
    if mark.shape in POLYGONS:
        return Outline(
            path_of(np.multiply(POLYGONS[mark.shape], mark.size)), mark.ink, None, places
        )
    pen = Line((), RING_WIDTH * mark.size, mark.ink) if mark.shape == "ring" else None
    radius = (mark.size - pen.width if pen else mark.size) / 2
    return Outline(
        path_of(np.multiply(circle.vertices, radius), circle.codes), mark.ink, pen, places
    )


def letters(mark: Text) -> Iterator[Outline]:
    note_drawn(mark.text, mark.face)
    # Where a letter's own x and y point on the page.
    axes = mark.size * np.array([(0, -1), (-1, 0)] if mark.upward else [(1, 0), (0, -1)])
    offsets, along = defaultdict(list), 0.0
    for letter in mark.text:
        offsets[letter].append((along, 0))
        along += advances(mark.face)[letter]
    for letter, starts in offsets.items():
        points, codes = glyph(str(drawing_file(mark.face, letter)), letter)
        if len(points):
            yield Outline(path_of(points @ axes, codes), mark.ink, None, starts @ axes + mark.start)


@lru_cache(maxsize=1024)
def glyph(file: str, letter: str) -> tuple[Array, Array]:
    """Its outline at size 1. A font holds one glyph at a time, so threads cannot share one."""
    font: Any = FT2Font(file)
    font.set_size(UNITS, 72)
    font.load_glyph(font.get_char_index(ord(letter)), LoadFlags.NO_HINTING)
    points, codes = font.get_path()
    return points / UNITS, codes
