"""An update as a sum of arrows: the old w, the step added to its tip, and the new w."""

from typing import NamedTuple

import numpy as np

from ...data.dataset import Array
from ...log.run import TrainingLog
from ...log.scoring import lengths
from ...story.geometry import Point, between, last_inside, ticks
from ...story.moments import Moment
from ...story.numbers import tick_label, vector
from ..chart import SMALL, Axis, Chart
from ..fonts import fitting_size, shortened
from ..marks import Line, Mark, Markers, Text, arrow
from .base import Panel

READABLE = 1 / 12  # a usual step is at least this share of the view


class Stage(NamedTuple):
    """One scale for the whole run. If steps would be too small to see, the view follows w's tip."""

    centre: Point
    width: float
    height: float
    follows: bool
    title: str


def tips_of(log: TrainingLog) -> Array:
    """The first two weights after each update."""
    return np.pad(log.weights[:, :2], ((0, 0), (0, max(0, 2 - log.weights.shape[1]))))


def stage_of(log: TrainingLog) -> Stage:
    tips = tips_of(log)
    low, high = tips.min(axis=0, initial=0), tips.max(axis=0, initial=0)
    steps = np.sort(lengths(np.diff(tips, axis=0)))
    size = np.maximum(high - low, (high - low).max() / 4 or 1) * 1.15
    follows = bool(len(steps) and 0 < steps[len(steps) // 2] < READABLE * size.max())
    if follows:
        size = np.full(2, 1.3 * steps[len(steps) * 19 // 20])
    features = len(log.data.features)
    title = (
        "w"
        if features == 2
        else "w₁ and w₂"
        if features > 2
        else "w and b"
        if log.settings.bias
        else "w"
    )
    x, y = ((low + high) / 2).tolist()
    return Stage(
        (x, y),
        float(size[0]),
        float(size[1]),
        follows,
        title + (", near the tip" if follows else ", from the origin"),
    )


class Vectors(Panel):
    needs = (20, 15)

    def prepare(self) -> None:
        self.tips, self.stage, em = tips_of(self.log), stage_of(self.log), self.em
        area = self.box.inset(top=1.6 * em, bottom=4.1 * em, left=1, right=1)
        scale = min(area.width / self.stage.width, area.height / self.stage.height)
        x, y = (
            Axis((centre - pixels / scale / 2, centre + pixels / scale / 2))
            for centre, pixels in zip(
                self.stage.centre,
                (int(area.right) - int(area.left), int(area.bottom) - int(area.top)),
                strict=True,
            )
        )
        self.chart = chart = Chart(area, em, x, y)
        self.backdrop += [] if self.stage.follows else chart.origin_lines()
        self.backdrop += [
            chart.outline(),
            *self.heading(self.heading_size(self.stage.title + "0" * 12), self.stage.title),
        ]
        unit = ticks((0, 4 * em / scale), 2)[1]
        right, row = chart.box.right, int(self.box.top + 0.65 * em) + 0.5
        bar = Line(
            ((right - unit * scale, row), (right, row)), 2 * chart.hairline, "muted", blunt=True
        )
        self.backdrop += [
            bar,
            Text(
                bar.points[0][0] - 0.3 * em,
                self.box.top + em,
                tick_label(unit),
                SMALL * em,
                "muted",
                1,
            ),
        ]
        widest = vector([-abs(self.tips).max()] * 2, self.words.decimals["w"])
        self.size = fitting_size([f"new w = {widest}"], self.box.width, SMALL * em, "mono")

    def marks(self, moment: Moment) -> list[Mark]:
        chart, em = self.chart, self.em
        old, new = self.tips[moment.before], self.tips[moment.after]
        shift = (old + new) / 2 - self.stage.centre if self.stage.follows else np.zeros(2)
        origin, tail, tip = (
            chart.at(*(point - shift).tolist()) for point in (np.zeros(2), old, new)
        )
        rows = [("w", new, "ink")]
        arrows = [(origin, between(tail, tip, moment.glide), em / 6, "ink")]
        if moment.before != moment.after:
            rows = [
                ("old w", old, "muted"),
                (self.step_name(moment), new - old, "alert"),
                ("new w", new, "ink"),
            ]
            arrows = [(origin, tail, em / 5, "frame"), (tail, tip, em / 7, "alert"), *arrows]
        marks: list[Mark] = (
            [] if self.stage.follows else [Markers((origin,), "circle", 0.4 * em, "muted")]
        )
        for start, end, width, ink in arrows:
            end = last_inside(chart.box, chart.box.centre, end)
            marks += arrow(last_inside(chart.box, end, start), end, width, ink)
        for row, (name, value, ink) in enumerate(rows):
            text = shortened(
                f"{name:5} = {vector(value, self.words.decimals['w'])}",
                self.box.width,
                self.size,
                "mono",
            )
            marks.append(
                Text(
                    self.box.left,
                    chart.box.bottom + 1.25 * em * (row + 1),
                    text,
                    self.size,
                    ink,
                    face="mono",
                )
            )
        return marks

    def step_name(self, moment: Moment) -> str:
        if moment.kind != "visit" or not self.log.settings.rules_at(moment.visit).standard:
            return "step"
        return "+ηx" if self.log.errors[moment.before] > 0 else "−ηx"
