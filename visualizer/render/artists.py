"""Marks become matplotlib artists, for a user's own axes."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

import numpy as np
from matplotlib import lines, patches, text
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.font_manager import FontProperties
from matplotlib.markers import MarkerStyle
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Transform

from .fonts import font_path
from .marks import RING_WIDTH, TRIANGLE, Area, Cells, Cloud, Line, Mark, Markers, Text, Trail
from .theme import THEMES


@cache
def face(name: str) -> FontProperties:
    return FontProperties(fname=font_path(name))


class Painter:
    """Paints a picture of `size` pixels over the whole of an axes."""

    def __init__(self, target: Axes, size: tuple[float, float], theme: str) -> None:
        self.target, self.colours = target, THEMES[theme]
        self.place: Transform = (
            Affine2D().scale(1 / size[0], -1 / size[1]).translate(0, 1) + target.transAxes
        )
        self.points = target.bbox.width / size[0] * 72 / target.figure.dpi  # to a pixel

    def paint(self, marks: Iterable[Mark]) -> list[Artist]:
        artists = [artist for mark in marks for artist in self.artists(mark)]
        for artist in artists:
            artist.set_transform(self.place)
            artist.set_zorder(1)  # so they are drawn in the order given
            artist.set_clip_on(False)
            self.target.add_artist(artist)
        return artists

    def artists(self, mark: Mark) -> Iterator[Artist]:
        match mark:
            case Text():
                yield self.text(mark)
            case Line():
                yield self.line(mark.points, mark)
            case Trail():
                yield self.line(mark.points, mark.path.style)
            case Area():
                yield patches.Polygon(mark.points, facecolor=self.colours[mark.ink], linewidth=0)
            case Markers():
                yield self.markers(mark)
            case Cloud():
                yield from map(self.markers, mark.as_markers())
            case Cells():
                for area in mark.as_areas():
                    yield from self.artists(area)

    def text(self, mark: Text) -> Artist:
        return text.Text(
            *mark.start,
            mark.text,
            color=self.colours[mark.ink],
            fontproperties=face(mark.face),
            fontsize=mark.size * self.points,
            rotation=90 * mark.upward,
            rotation_mode="anchor",
            parse_math=False,
            usetex=False,
        )

    def line(self, points: Any, style: Line) -> Artist:
        line = lines.Line2D(
            *np.reshape(points, (-1, 2)).T,
            color=self.colours[style.ink],
            linewidth=style.width * self.points,
            solid_capstyle="butt" if style.blunt else "round",
        )
        line.set_snap(False)
        if style.dash:
            line.set_dashes([length / style.width for length in style.dash])
        return line

    def markers(self, mark: Markers) -> Artist:
        colour, size = self.colours[mark.ink], mark.size * self.points
        marker, edge = MarkerStyle("o"), RING_WIDTH * size * (mark.shape == "ring")
        if mark.shape == "triangle":
            corners = np.array([*TRIANGLE, TRIANGLE[0]]) * (1, -1)
            # matplotlib scales a marker so that its farthest coordinate is half its size.
            marker, size = MarkerStyle(Path(corners, closed=True)), size * 2 * abs(corners).max()
        return lines.Line2D(
            *np.transpose(mark.points),
            linestyle="none",
            marker=marker,
            markersize=size - edge,
            markerfacecolor="none" if edge else colour,
            markeredgecolor=colour,
            markeredgewidth=edge,
        )
