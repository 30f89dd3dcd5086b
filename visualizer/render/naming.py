"""The words on a chart: each layer's label, at a place where it covers as little as it can."""

from collections.abc import Sequence

import numpy as np

from ..story.geometry import Box, around, between, cut
from ..views import layers
from ..views.layers import Layer
from .chart import SMALL, Chart
from .fonts import shortened
from .labels import ALONG, Crowding, Labeller
from .marks import Mark, Text
from .placing import area_of, plane_of, visible_part

# What is labelled first has first pick of the free places.
URGENCY = layers.Label, layers.Arrow, layers.Line, layers.Side, layers.Normal


class Namer:
    def __init__(self, chart: Chart, specimen: Sequence[Layer]) -> None:
        """Labels keep clear of the samples that stand still in the `specimen`."""
        self.chart, self.size = chart, SMALL * chart.em
        clouds = [part for part in specimen if isinstance(part, layers.Points) and not part.moving]
        places = [chart.points(cloud.x[cloud.rows], cloud.y[cloud.rows]) for cloud in clouds]
        reach = max((cloud.size for cloud in clouds), default=0) * chart.em / 2
        self.crowding = Crowding(np.vstack([np.zeros((0, 2)), *places]), chart.box, reach)

    def marks(self, shown: Sequence[Layer], taken: Sequence[Box] = ()) -> list[Mark]:
        named = [layer for kind in URGENCY for layer in shown if type(layer) is kind]
        if not named:
            return []
        labels = Labeller(self.crowding, self.size)
        labels.taken += taken
        for layer in shown:
            if isinstance(layer, layers.Line) and layer.avoided:
                labels.lines.append(plane_of(self.chart, layer.line))
            elif isinstance(layer, layers.Border) and not layer.dashed:
                labels.curves.append(self.chart.points(*layer.window.at(layer.outline).T))
            elif isinstance(layer, layers.Marker) and layer.shape == "ring":
                size = layer.size * self.chart.em
                labels.taken.append(around(self.chart.at(*map(float, layer.at)), size, size))
        return [mark for layer in named for mark in self.name(layer, labels)]

    def name(self, layer: Layer, labels: Labeller) -> list[Mark]:
        chart = self.chart
        match layer:
            case layers.Label():
                text = self.fixed(layer)
                labels.taken.append(text.box)
                return [text]
            case layers.Arrow() if layer.label:
                tail, tip = visible_part(chart, layer)
                return (
                    labels.near(layer.label, layer.ink, tail, tip, layer.midway)
                    if tail != tip
                    else []
                )
            case layers.Line() if layer.label or layer.absent:
                return self.line(layer, labels)
            case layers.Side() if layer.label and (area := area_of(chart, layer)):
                if len(layer.lines) > 1:
                    edges = [plane_of(chart, line) for line in layer.lines]
                    return labels.inside(layer.label, layer.label_ink, area, edges)
                side = plane_of(chart, layer.lines[0])
                return labels.in_corner(
                    layer.label, layer.label_ink, side if any(side) else (0, 0, 1)
                )
            case layers.Normal():
                plane = plane_of(chart, layer.line)
                if ends := cut(chart.box.corners, plane)[1]:
                    along = (between(min(ends), max(ends), share) for share in ALONG)
                    feet = [chart.at(*layer.foot)] if layer.foot else along
                    length = min(
                        layer.length * chart.em, 0.3 * min(chart.box.width, chart.box.height)
                    )
                    lengths = [length] if layer.foot else [length, 0.6 * length]
                    return labels.normal(layer.label, layer.ink, feet, plane, lengths)
        return []

    def fixed(self, label: layers.Label) -> Text:
        (x, y), (right, up), em = self.chart.at(*map(float, label.at)), label.shift, self.chart.em
        face = "bold" if label.bold else "sans"
        size = round(-label.height * self.chart.y_scale, 1) or self.size
        text = shortened(
            label.text, label.room * self.chart.box.width - abs(right) * em, size, face
        )
        baseline = y - up * em + 0.33 * size
        return Text(x + right * em, baseline, text, size, label.ink, label.align, face)

    def line(self, line: layers.Line, labels: Labeller) -> list[Mark]:
        plane = plane_of(self.chart, line.line)
        if not (ends := cut(self.chart.box.corners, plane)[1]):
            return labels.notice(line.absent[not any(plane[:2])], line.ink) if line.absent else []
        face = "bold" if line.bold else "sans"
        return labels.beside(line.label, line.ink, ends, plane, face) if line.label else []
