"""Each sample's z, in a lane for each class. It works with any number of features."""

import numpy as np

from ..log.run import TrainingLog
from ..story.geometry import Span, padded
from ..story.moments import AFTER, BEFORE, GLIDE, MOVED, ROW, SAMPLED
from ..story.numbers import sampled
from ..story.sums import formula
from ..story.telling import Story
from ..story.values import Judged, Lookup, Mix, Varying, When
from ..story.wording import joined, name, words
from .layers import Arrow, Axis, Caption, Histogram, Label, Line, Marker, Points, Side, View
from .plane import class_keys, hollow_when_slow, marker_size, spotlight

MOST_DOTS = 300  # a class with more samples is drawn as a histogram
BINS, MOST_NAMES = 60, 6
LANE = 0.08, 0.76  # the part of a lane's height that its samples take; its name is above them


def view(story: Story) -> View:
    log, y = story.log, story.log.data.y
    weights = Mix(story.weights(BEFORE), story.weights(AFTER), GLIDE)
    scores, wrong = Judged(log.scorer, weights, "scores"), story.wrong(weights)
    members = [np.flatnonzero(y == label) for label in (0, 1)]
    span, size = score_span(log), min(0.7, marker_size(min(len(y), 2 * MOST_DOTS)))
    heights = np.zeros(len(y))
    layers: list[Varying] = [
        Side([(-1, 0, 0)], f"tint{story.looks[0]}"),
        Side([(1, 0, 0)], f"tint{story.looks[1]}"),
        Line((0, 1, -1), "frame"),
        Line((1, 0, 0), "ink", 0.14),
    ]
    for label, rows in enumerate(members):
        lane = label + LANE[0], label + LANE[1]
        heights[rows] = np.interp((np.arange(len(rows)) + 0.5) / max(1, len(rows)), (0, 1), lane)
        title = words("scores.lane", name=story.classes[label], count=len(rows))
        room = -span[0] / (span[1] - span[0])
        layers.insert(4, Label(title, (span[0], label + 1), "ink", 0, (0.4, -0.85), True, room))
        if len(rows) > MOST_DOTS:
            layers.append(
                Histogram(
                    scores, rows, edges(span), lane, story.looks[label], hollow_when_slow(wrong)
                )
            )
        else:
            layers.append(
                Points(
                    scores,
                    heights,
                    story.sample_looks,
                    rows,
                    size,
                    hollow_when_slow(wrong),
                    moving=True,
                )
            )

    height = Lookup(heights, ROW)
    was, now = (story.z(), height), (Judged(log.scorer, weights, "scores", ROW), height)
    journey = [Marker(was, "ring", "muted", size + 0.6), Arrow(was, now, "muted", 0.1)]
    layers += [When(SAMPLED, When(MOVED, journey)), spotlight(story, now, size, wrong)]

    axis = "scores.histogram" if max(map(len, members)) > MOST_DOTS else "scores.axis"
    heading = [
        Caption(words("plane.predicts", guess=story.labels[label]), f"wrong{story.looks[label]}")
        for label in (0, 1)
    ]
    x, lanes = Axis(span, words(axis, formula=formula(story))), Axis((0, 2), ticks="none")
    notes = [Caption(column_names(story), "muted")]
    return View(x, lanes, layers, heading, notes, class_keys(story), True, False, True, (21, 17))


def column_names(story: Story) -> Varying:
    """No axis is named after a column here, so a note says what x holds."""
    names = [name(feature) for feature in story.log.data.features]
    if len(names) > MOST_NAMES:
        names[2:-1] = ["…"]
    text = words("scores.columns", names=joined("format.list", names))
    return story.in_its_units(text)


def score_span(log: TrainingLog) -> Span:
    """One axis for the whole run, always with room on both sides of 0."""
    scores = log.weights[sampled(log.updates, 200)] @ log.inputs[sampled(len(log.data) - 1, 2000)].T
    low, high = padded(np.append(scores, 0))
    return min(low, -high / 2), max(high, -low / 2)


def edges(span: Span) -> np.ndarray:
    """The edges of the bins. One falls on 0, so that no bin straddles the boundary."""
    width = (span[1] - span[0]) / BINS
    return width * np.arange(np.ceil(span[0] / width), np.floor(span[1] / width) + 1)
