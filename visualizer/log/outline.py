"""Where a score is positive, as rings. web/static/outline.js traces the same in a page.

An outline is an array of points, with a row of NaN after each closed ring. A ring has the
positive side on its left, so a hole runs the other way. Places are shares of a window, from 0 to
1, and an area that reaches the window's edge is closed outside it.
"""

from collections.abc import Iterable
from functools import cache

import numpy as np

from ..data.dataset import Array

GAP = np.full((1, 2), np.nan)
OUTSIDE = 1 / 64
AROUND = np.array([(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)]) * (1 + 2 * OUTSIDE) - OUTSIDE
EVERYWHERE, NOWHERE = np.vstack([AROUND, GAP]), GAP[:0]
STRAY = 1 / 5000  # a point this near the line between its neighbours adds nothing
TINY = 1e-200


def lattice(count: int) -> Array:
    """`count` × `count` places over the window, row by row from the bottom."""
    steps = np.linspace(0, 1, count)
    return np.column_stack([np.tile(steps, count), steps.repeat(count)])


def outline_of(z: Array, closed: bool = False) -> Array:
    """From the scores on a square lattice. If `closed`, z = 0 is inside."""
    from contourpy import contour_generator

    bordered = np.full((len(z) + 2, len(z) + 2), -1.0)
    bordered[1:-1, 1:-1] = np.where(z == 0, TINY if closed else -TINY, z)
    # Mirrored scores close each ring halfway to a border of extra places.
    for grid in bordered, bordered.T:
        grid[0], grid[-1] = -abs(grid[1]), -abs(grid[-2])
    x, y = bordered_lattice(len(z))
    tracer = contour_generator(x, y, bordered, line_type="ChunkCombinedNan")
    (points,) = tracer.lines(0.0)[0]
    return NOWHERE if points is None else thinned(np.vstack([points, GAP]))


@cache
def bordered_lattice(count: int) -> tuple[Array, ...]:
    steps = np.concatenate([[-2 * OUTSIDE], np.linspace(0, 1, count), [1 + 2 * OUTSIDE]])
    return tuple(np.meshgrid(steps, steps))


def thinned(points: Array) -> Array:
    """Every other point is dropped where the outline is straight, a few times over."""
    places = points.view(complex).ravel()  # x + iy, so that each step is one operation
    for _ in range(4):
        middles, chords = places[1:-1:2], places[2::2] - places[:-2:2]
        straight = abs(((middles - places[:-2:2]).conj() * chords).imag) < STRAY * abs(chords)
        on_the_edge = (abs(middles.real - 0.5) == 0.5) | (abs(middles.imag - 0.5) == 0.5)
        kept = np.ones(len(places), bool)
        kept[1:-1:2] = on_the_edge | ~straight
        places = places[kept]
    return places.view(float).reshape(-1, 2)


def rings_in(outline: Array) -> list[Array]:
    ends = np.flatnonzero(np.isnan(outline[:, 0])) + 1
    return [ring[:-1] for ring in np.split(outline, ends)[:-1]]


def from_rings(rings: Iterable[Array]) -> Array:
    return np.vstack([NOWHERE, *(part for ring in rings for part in (ring, GAP))])


def inside_window(outline: Array) -> Array:
    """The boundary itself: the same points, with gaps where they only go round the window."""
    beyond = abs(outline - 0.5) > 0.5 + 1e-9
    return np.where(beyond[:, :1] | beyond[:, 1:], np.nan, outline)


def filled(rings: Array, width: int, height: int) -> Array:
    """For each cell of a grid, whether the rings hold its middle. They are measured in cells."""
    (x0, y0), (x1, y1) = rings[:-1].T, rings[1:].T
    levels = np.ceil(rings[:, 1] - 0.5).clip(0, height)
    first = np.minimum(levels[:-1], levels[1:])
    counts = np.fmax(abs(levels[1:] - levels[:-1]), 0).astype(np.intp)  # none across a gap
    edge = np.arange(len(counts)).repeat(counts)
    rows = first[edge] + np.arange(len(edge)) - (counts.cumsum() - counts)[edge]
    across = x0[edge] + (rows + 0.5 - y0[edge]) * (x1 - x0)[edge] / (y1 - y0)[edge]
    # Read like a page, the grid changes between outside and inside at each crossing.
    changes = np.sort(rows * width + np.clip(np.ceil(across - 0.5), 0, width)).astype(np.intp)
    lengths = np.diff(changes, prepend=0, append=width * height)
    inside: Array = np.arange(len(lengths)) % 2 == 1
    return inside.repeat(lengths).reshape(height, width)
