"""One panel on a user's own matplotlib axes."""

from matplotlib.axes import Axes

from ..errors import require_choice
from ..log.run import TrainingLog
from ..story.geometry import Box
from ..story.moments import Moment
from .artists import Painter
from .layout import room
from .marks import Area
from .panels import panels_for
from .theme import THEMES

POINTS = 11  # the type size, where there is room for it


def draw_on(ax: Axes | None, log: TrainingLog, view: str, moment: Moment, theme: str) -> Axes:
    require_choice("theme", theme, THEMES)
    (kind,) = panels_for(log, [view])
    if ax is None:
        from matplotlib import pyplot

        ax = pyplot.gca()
    box = Box(0, 0, ax.bbox.width, ax.bbox.height)
    panel = kind(log, box, min(POINTS * ax.figure.dpi / 72, room(kind, box)))
    marks = [Area(box.corners, "paper"), *panel.backdrop, *panel.marks(moment)]
    Painter(ax, (box.width, box.height), theme).paint(marks)
    ax.set_axis_off()
    ax.set_box_aspect(box.height / box.width)
    if hasattr(panel, "chart"):
        (left, top), (right, bottom) = (panel.chart.value_at(*p) for p in box.corners[::2])
        ax.set_xlim(left, right)
        ax.set_ylim(bottom, top)
    return ax
