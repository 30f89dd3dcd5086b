"""What every panel is: a fixed backdrop, and marks that are a function of the moment."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from ...log.run import TrainingLog
from ...story.geometry import Box
from ...story.moments import Moment
from ...story.words import narrator
from ..chart import Axis, Chart, Key, legend, plot_area
from ..fonts import fitting_size, shortened, text_width
from ..marks import Mark, Text


class Panel(ABC):
    needs: ClassVar[tuple[float, float]] = (21, 13)  # the least width and height, in ems
    leads: ClassVar[bool] = False  # gets the largest share of a scene
    chart: Chart

    def __init__(self, log: TrainingLog, box: Box, em: float) -> None:
        self.log, self.box, self.em = log, box, em
        self.words = narrator(log)
        self.backdrop: list[Mark] = []
        self.prepare()

    @abstractmethod
    def prepare(self) -> None:
        """Lay the panel out, and fill `backdrop`."""

    @abstractmethod
    def marks(self, moment: Moment) -> list[Mark]: ...

    def above_legend(self, keys: Sequence[Key], box: Box) -> Box:
        marks, height = legend(keys, box, self.em)
        self.backdrop += marks
        return box.inset(bottom=height)

    def add_chart(self, box: Box, x: Axis, y: Axis) -> None:
        self.chart = Chart(plot_area(box, self.em, y), self.em, x, y)
        self.backdrop += self.chart.axes(self.box)

    def heading_size(self, *texts: str) -> float:
        """A size at which these, the longest that the heading will be, fit side by side."""
        return fitting_size(["  ".join(texts)], self.box.width, 1.05 * self.em, "bold")

    def heading(
        self, size: float, left: str, right: str = "", inks: tuple[str, str] = ("ink", "ink")
    ) -> list[Mark]:
        box, y = self.box, self.box.top + self.em
        left = shortened(left, box.width, size, "bold")
        right = right and shortened(
            right, box.width - text_width(left + " ", size, "bold"), size, "bold"
        )
        return [
            Text(box.left, y, left, size, inks[0], 0, "bold"),
            Text(box.right, y, right, size, inks[1], 1, "bold"),
        ]

    def note(self, row: int, text: str, ink: str = "muted", size: float = 0) -> Text:
        """A line of small text under the heading."""
        size = size or fitting_size([text], self.box.width, 0.92 * self.em)
        y = self.box.top + (1.1 + 1.3 * row) * self.em
        return Text(self.box.left, y, shortened(text, self.box.width, size), size, ink)
