"""One view on a user's own matplotlib axes, as ordinary artists in the data's coordinates."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib import patches, rcParams
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.image import AxesImage
from matplotlib.lines import AxLine, Line2D
from matplotlib.path import Path

from ..log.outline import inside_window, rings_in
from ..story.geometry import Box, intersection
from ..story.values import Now, flat, resolve
from ..story.wording import unmarked
from ..views import layers
from ..views.histograms import shapes_of
from ..views.layers import CROSS, CROSS_INK, CROSS_WIDTH, SHAPES, Axis, Caption, Key, Layer, View
from . import marks
from .axes_words import borrow_letters, set_ticks
from .chart import Chart
from .naming import Namer
from .placing import grid_of, reached
from .symbols import POLYGONS
from .theme import THEMES, Theme

MARKERS: dict[str, Any] = dict(zip((*SHAPES, "ring"), "o^sDv_<|>*o", strict=True))
MARKERS |= {shape: POLYGONS[shape] for shape in ("wide", "tall")}
STYLES = {"solid": "-", "dashed": "--", "dotted": ":"}
# A user's names are text, never TeX.
PLAIN: dict[str, Any] = {"parse_math": False, "usetex": False}
AROUND = (0, 0, 1, 1, 0, 0)  # which end of each span, on the way round a rectangle
AREAS, LINES = 0.4, 1.0  # z-orders: under the grid, and under what the user adds


def draw_on(ax: Axes | None, view: View, now: Now, theme: str) -> Axes:
    if ax is None:
        from matplotlib import pyplot

        ax = pyplot.gca()
    view = resolve(view, now)
    drawing = Drawing(ax, theme)
    if theme != "light":
        ax.set_facecolor(drawing.colours["paper"])
    if view.x and view.y:
        drawing.chart(view, view.x, view.y)
    else:
        drawing.passage([*flat(view.heading), *flat(view.notes)])
    for text in ax.title, ax.xaxis.label, ax.yaxis.label, *ax.texts:
        if text.get_text() and not text.get_parse_math():  # ours
            borrow_letters(text)
    return ax


class SidePatch(patches.Polygon):
    """A Side, cut afresh to whatever limits the axes have when it is drawn."""

    def __init__(self, ax: Axes, side: layers.Side, colours: Theme) -> None:
        face, edge = (colours.get(ink, "none") for ink in (side.ink, side.edge))
        layer = LINES if side.edge else AREAS
        super().__init__(np.zeros((3, 2)), fc=face, ec=edge, linewidth=1.5, zorder=layer)
        self.limits, self.side = ax.viewLim, side

    def get_path(self) -> Path:
        polygon = intersection(Box(*self.limits.extents), self.side.lines, self.side.closed)
        return Path(np.reshape([*polygon, *polygon[:1]], (-1, 2)), closed=bool(polygon))


class Drawing:
    def __init__(self, ax: Axes, theme: str) -> None:
        self.ax, self.colours, self.em = ax, THEMES[theme], float(rcParams["font.size"])

    def passage(self, lines: list[Caption]) -> None:
        self.ax.set(xticks=[], yticks=[])
        self.ax.spines[:].set_visible(False)
        for row, line in enumerate(lines):
            style: Any = {"family": "monospace"} if line.mono else {"weight": "bold"}
            self.ax.annotate(
                unmarked(line.text),
                (0, 1),
                (0, -1.2 - 1.7 * row),
                xycoords="axes fraction",
                textcoords="offset fontsize",
                color=self.colours[line.ink],
                **style | PLAIN,
            )

    def chart(self, view: View, x: Axis, y: Axis) -> None:
        ax, shown = self.ax, flat(view.layers)
        # As any plot does, this asks for room and leaves limits that the user has set alone.
        room = Line2D(x.span, y.span, visible=False)
        room.sticky_edges.x[:], room.sticky_edges.y[:] = x.span, y.span
        ax.add_line(room)
        ax.autoscale_view()
        for own, axis in (ax.xaxis, x), (ax.yaxis, y):
            if not own.get_label_text():
                own.set_label_text(unmarked(axis.label), **PLAIN)
            set_ticks(own, axis.ticks)
        if not view.boxed and x.ticks == y.ticks == "none":  # a diagram
            ax.spines[:].set_visible(False)
        if view.equal:
            ax.set_aspect("equal")
        for layer in shown:
            self.draw(layer)

        title = [" · ".join(part.text for part in flat(view.heading))]
        title += [note.text for note in flat(view.notes)]
        if any(title) and not ax.get_title():
            ax.set_title(unmarked("\n".join(filter(None, title))), fontsize="medium", **PLAIN)
        ax.apply_aspect()
        self.name(shown, [self.add_legend(view.legend)] if view.legend else [])

    def add_legend(self, keys: Sequence[Key]) -> Box:
        """It stays where matplotlib first puts it, so that labels can keep clear of that box."""
        for key in keys:
            self.add_key(key)
        legend, whole = self.ax.legend(fontsize="small"), self.ax.bbox
        for text in legend.get_texts():
            borrow_letters(text)
        left, bottom, right, top = legend.get_window_extent().extents - np.tile(whole.p0, 2)
        legend.set_loc((left / whole.width, bottom / whole.height))
        return Box(left, whole.height - top, right, whole.height - bottom)

    def draw(self, layer: Layer) -> None:
        ax, em = self.ax, self.em
        colour = self.colours[getattr(layer, "ink", "") or "ink"]
        match layer:
            case layers.Side():
                ax.add_artist(SidePatch(ax, layer, self.colours))
            case layers.Line() if any(layer.line[:2]):
                a, b, c = np.divide(layer.line, np.hypot(*layer.line[:2]))
                slope = -a / b if b else np.inf
                style: Any = {"lw": layer.width * em or 0.8, "ls": STYLES[layer.style]}
                ax.add_artist(
                    AxLine((-a * c, -b * c), None, slope, color=colour, zorder=LINES, **style)
                )
            case layers.Region():
                corners = np.column_stack([layer.x, layer.y])
                ax.add_artist(patches.Polygon(corners, facecolor=colour, linewidth=0))
            case layers.Zone():
                rings = rings_in(layer.window.at(layer.outline.clip(0, 1)))
                path = Path.make_compound_path(*(Path(ring, closed=True) for ring in rings))
                ax.add_artist(patches.PathPatch(path, fc=colour, linewidth=0, zorder=AREAS))
            case layers.Border():
                x, y = layer.window.at(inside_window(layer.outline)).T
                style = {"lw": layer.width * em, "ls": "--" if layer.dashed else "-"}
                ax.add_artist(Line2D(x, y, color=colour, zorder=LINES, **style))
            case layers.Curve():
                x, y = so_far(layer, layer.y)
                ax.add_artist(Line2D(x, y, linewidth=layer.width * em, color=colour, zorder=LINES))
            case layers.Bars():
                width = 0.72 * layer.spacing
                for x, low, high in zip(*so_far(layer, layer.low, layer.high), strict=True):
                    bar = patches.Rectangle(
                        (x - width / 2, low), width, high - low, fc=colour, lw=0
                    )
                    ax.add_artist(bar)
            case layers.Histogram():
                for shape in shapes_of(layer):
                    self.draw(shape)
            case layers.Points():
                self.points(layer)
            case layers.Image():
                self.image(layer)
            case layers.Marker():
                x, y = layer.at
                self.scatter([x], [y], layer.shape, colour, layer.size, layer.hollow)
            case layers.Arrow():
                style = {
                    "mutation_scale": 1.2 * em,
                    "shrinkA": 0,
                    "shrinkB": 0,
                    "lw": layer.width * em,
                }
                ends = tuple(layer.tail), tuple(layer.tip)
                ax.add_artist(
                    patches.FancyArrowPatch(*ends, arrowstyle="-|>", color=colour, **style)
                )

    def image(self, layer: layers.Image) -> None:
        inks = ListedColormap([self.colours[ink] for ink in layer.inks])
        extent = *layer.x, *layer.y
        image = AxesImage(
            self.ax, cmap=inks, interpolation="nearest", origin="upper", extent=extent
        )
        image.set_data(grid_of(layer))
        # The first ink and the last are centred on the ends of the span.
        half = (layer.span[1] - layer.span[0]) / (len(layer.inks) - 1) / 2
        image.set_clim(layer.span[0] - half, layer.span[1] + half)
        self.ax.add_image(image)
        self.draw(
            layers.Curve(np.take(layer.x, AROUND[1:]), np.take(layer.y, AROUND[:-1]), "frame", 0.07)
        )

    def points(self, layer: layers.Points) -> None:
        rows = layer.rows[: layer.arrived]
        hollow = np.zeros(len(rows), bool) if layer.hollow is None else layer.hollow[rows]
        if layer.test:
            size = layer.size * self.em
            style: Any = {"color": self.colours[CROSS_INK], "linewidths": CROSS_WIDTH * size}
            self.ax.scatter(
                layer.x[rows], layer.y[rows], (CROSS * size) ** 2, marker="+", zorder=LINES, **style
            )
        for label, shape in enumerate(SHAPES):
            for look, ink in (False, f"class{label}"), (True, f"wrong{label}"):
                if len(some := rows[(layer.classes[rows] == label) & (hollow == look)]):
                    self.scatter(
                        layer.x[some], layer.y[some], shape, self.colours[ink], layer.size, look
                    )

    def scatter(self, x: Any, y: Any, shape: str, colour: str, size: float, hollow: bool) -> None:
        face = "none" if shape == "ring" else self.colours["paper"] if hollow else colour
        points = size * self.em
        style: Any = {"facecolors": face, "edgecolors": colour, "linewidths": 0.4 + 0.08 * points}
        self.ax.scatter(x, y, points**2, marker=MARKERS[shape], zorder=LINES, **style)

    def name(self, shown: list[Layer], taken: list[Box]) -> None:
        """Labels find their places as in our own pictures, and then belong to the data."""
        ax = self.ax
        x, y = (Axis(sorted(limits)) for limits in (ax.get_xlim(), ax.get_ylim()))
        chart = Chart(Box(0, 0, *ax.bbox.size), self.em * ax.figure.dpi / 72, x, y)
        for mark in Namer(chart, shown).marks(shown, taken):
            if isinstance(mark, marks.Text):
                style: Any = {
                    "ha": ("left", "center", "right")[int(2 * mark.align)],
                    "size": 0.9 * mark.size * 72 / ax.figure.dpi,
                }
                style |= {"weight": "bold"} if mark.face == "bold" else {}
                place = chart.value_at(mark.x, mark.y)
                ax.text(
                    *place, mark.text, color=self.colours[mark.ink], clip_on=True, **style | PLAIN
                )
            elif isinstance(mark, marks.Line | marks.Area):
                across, up = np.transpose([chart.value_at(*point) for point in mark.points])
                shape = layers.Curve if isinstance(mark, marks.Line) else layers.Region
                self.draw(shape(across, up, mark.ink))

    def add_key(self, key: Key) -> None:
        """An empty artist with a label, which any later `ax.legend()` finds as well."""
        styles: dict[str, Any] = {
            "line": {},
            "thick": {"linewidth": 0.26 * self.em},
            "dashes": {"linestyle": "--"},
            "cross": {"linestyle": "", "marker": "+", "markersize": self.em},
            "band": {"linewidth": 0.6 * self.em, "solid_capstyle": "butt"},
            "hollow": {"linestyle": "", "marker": "o", "markerfacecolor": self.colours["paper"]},
        }
        style = styles.get(key.symbol, {"linestyle": "", "marker": MARKERS.get(key.symbol)})
        # matplotlib leaves out a label that begins with an underscore, and reads $ as TeX.
        label = unmarked(key.text).replace("$", r"\$")
        label = f" {label}" if label.startswith("_") else label
        self.ax.add_artist(Line2D([], [], color=self.colours[key.ink], label=label, **style))


def so_far(layer: layers.Curve | layers.Bars, *columns: Any) -> list[Any]:
    return [np.asarray(column)[: reached(layer)] for column in (layer.x, *columns)]
