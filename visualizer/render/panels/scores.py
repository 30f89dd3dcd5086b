"""Each sample's z, by class. It works with any number of features."""

import numpy as np

from ...data.dataset import Array
from ...log.run import TrainingLog
from ...story.geometry import Box, Point, Span, padded
from ...story.moments import Moment
from ...story.words import sampled
from ..chart import SMALL, Axis, Chart, plot_area
from ..fonts import shortened
from ..marks import SHAPES, Area, Line, Mark, Markers, Text, dotted
from .base import Panel
from .points import marker_size, point_inks, point_keys, verdict_ink

MOST_DOTS = 600  # more samples than this are drawn as a histogram
BINS = 60


def score_span(log: TrainingLog) -> Span:
    """One axis for the whole run, always with room on both sides of 0."""
    scores = log.weights[sampled(log.updates, 200)] @ log.inputs[sampled(len(log.data) - 1, 2000)].T
    low, high = padded(np.append(scores, 0))
    return min(low, -high / 2), max(high, -low / 2)


def lane_places(log: TrainingLog) -> Array:
    """A fixed height, from 0 to 1, for each sample within its class's lane."""
    places = np.zeros(len(log.data))
    for label in 0, 1:
        members = log.data.y == label
        places[members] = (np.arange(members.sum()) + 0.5) / max(1, members.sum())
    return places


class Scores(Panel):
    needs = (21, 16)
    leads = True

    def prepare(self) -> None:
        log, em = self.log, self.em
        self.dots = len(log.data) <= MOST_DOTS
        keys = [key if self.dots else key._replace(symbol="circle") for key in point_keys(log)]
        area = plot_area(self.above_legend(keys, self.box), em, None).inset(top=1.1 * em)
        name = f"z = w·x{' + b' * log.settings.bias}"
        x = Axis(score_span(log), name if self.dots else f"{name}, as a histogram")
        self.chart = chart = Chart(area, em, x, Axis((0, 1)))
        box, self.zero = chart.box, int(chart.at(0, 0)[0]) + 0.5
        middle = int(box.centre[1]) + 0.5
        self.lanes = box._replace(top=middle), box._replace(bottom=middle)
        self.backdrop += [
            Area(box.corners, "tint0"),
            Area(box._replace(left=self.zero).corners, "tint1"),
        ]
        self.backdrop += [Line(self.lanes[0].corners[:2], chart.hairline, "frame"), chart.outline()]
        self.backdrop += chart.x_axis(self.box)
        for label, (edge, lane) in enumerate(zip((box.left, box.right), self.lanes, strict=True)):
            side = self.words.say("predicts", guess=self.words.short_names[label])
            side = shortened(side, 0.48 * box.width, SMALL * em)
            name = shortened(log.data.classes[label], self.zero - box.left - em, SMALL * em, "bold")
            self.backdrop += [
                Text(edge, box.top - 0.45 * em, side, SMALL * em, f"wrong{label}", label),
                Text(box.left + 0.4 * em, lane.top + 1.15 * em, name, SMALL * em, face="bold"),
            ]
        self.size = max(2.5, min(0.7, marker_size(len(log.data))) * em)
        self.lanes = self.lanes[0].inset(top=1.6 * em), self.lanes[1].inset(top=1.6 * em)
        bottoms = np.take([lane.bottom for lane in self.lanes], log.data.y) - self.size
        self.heights = bottoms - lane_places(log) * (self.lanes[0].height - 2 * self.size)

    def marks(self, moment: Moment) -> list[Mark]:
        log, box = self.log, self.chart.box
        before, after = log.weights[moment.before], log.weights[moment.after]
        weights = after if moment.glide == 1 else before + (after - before) * moment.glide
        look = (2 * log.data.y + 1 - log.scorer.right(weights)).astype(np.intp)
        xs = np.clip(
            self.zero + (log.inputs @ weights) * self.chart.x_scale, box.left + 2, box.right - 2
        )
        marks: list[Mark] = [] if self.dots else self.histogram(xs, look)
        marks.append(Line(((self.zero, box.top), (self.zero, box.bottom)), self.em / 7, "ink"))
        if self.dots:
            points = np.column_stack([xs, self.heights])
            for place, ink in enumerate(point_inks(log)):
                marks.append(Markers(points[look == place], SHAPES[place // 2], self.size, ink))
        if moment.kind == "visit":
            marks += self.visited(moment, xs)
        return marks

    def visited(self, moment: Moment, xs: Array) -> list[Mark]:
        """A ring on the sample, and a dotted line back to the z that it had."""
        log, box, row = self.log, self.chart.box, self.log.row_at(moment.visit)
        was = self.zero + float(log.inputs[row] @ log.weights[moment.before]) * self.chart.x_scale
        here: Point = (float(xs[row]), float(self.heights[row]))
        ink = verdict_ink(log, moment)
        way = (min(max(was, box.left), box.right), here[1]), here
        ring = Markers((here,), "ring", self.size + self.em, ink)
        return [dotted(*way, self.em, ink), ring]

    def histogram(self, xs: Array, look: Array) -> list[Mark]:
        box = self.chart.box
        width = box.width / BINS
        first = self.zero - np.ceil((self.zero - box.left) / width) * width  # an edge falls on 0
        edges = np.clip(first + width * np.arange(BINS + 3), box.left + 1, box.right - 1)
        bins = ((xs - first) / width).astype(np.intp)
        counts = np.bincount(look * (BINS + 2) + bins, minlength=4 * (BINS + 2)).reshape(2, 2, -1)
        tallest, marks = counts.sum(axis=1).max(), []
        for label, lane in enumerate(self.lanes):
            inks = point_inks(self.log)[2 * label :]
            for ink, tally in (inks[0], counts[label].sum(axis=0)), (inks[1], counts[label, 1]):
                marks += skyline(edges, tally * lane.height / tallest, lane, ink)
        return list(marks)


def skyline(edges: Array, heights: Array, lane: Box, ink: str) -> list[Area]:
    filled = np.flatnonzero(heights)
    if not len(filled):
        return []
    first, last, floor = filled[0], filled[-1] + 1, lane.bottom - 1
    ys = np.concatenate([[floor], (floor - heights[first:last]).repeat(2), [floor]])
    return [
        Area(tuple(zip(edges[first : last + 1].repeat(2).tolist(), ys.tolist(), strict=True)), ink)
    ]
