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

MOST_DOTS = 300  # of each of two classes; a larger class is drawn as a histogram
BINS, MOST_NAMES = 60, 6
LANE = 0.08, 0.76  # the part of a lane's height that its samples take; its name is above them


def view(story: Story) -> View:
    log, y = story.log, story.log.data.y
    weights = Mix(story.weights(BEFORE), story.weights(AFTER), GLIDE)
    scores, wrong = Judged(log.scorer, weights, "scores"), story.wrong(weights)
    span, size = score_span(log), min(0.7, marker_size(min(len(y), 2 * MOST_DOTS)))
    counts, hollow = np.bincount(y, minlength=len(story.classes)), hollow_when_slow(wrong)
    heights, names, crowds = np.zeros(len(y)), [], list[Varying]()
    for label, count in enumerate(counts.tolist()):
        rows, lane = np.flatnonzero(y == label), (label + LANE[0], label + LANE[1])
        heights[rows] = np.interp((np.arange(count) + 0.5) / max(1, count), (0, 1), lane)
        title = words("scores.lane", name=story.classes[label], count=count)
        room = -span[0] / (span[1] - span[0])
        names.append(Label(title, (span[0], label + 1), "ink", 0, (0.4, -0.75), True, room))
        if count > 2 * MOST_DOTS / len(counts):
            crowds.append(Histogram(scores, rows, edges(span), lane, story.looks[label], hollow))
        else:
            crowds.append(
                Points(scores, heights, story.sample_looks, rows, size, hollow, moving=True)
            )

    height = Lookup(heights, ROW)
    was, now = (story.z(), height), (Judged(log.scorer, weights, "scores", ROW), height)
    journey = [Marker(was, "ring", "muted", size + 0.6), Arrow(was, now, "muted", 0.1)]
    tints, heading, axis = sides(story)
    layers = [
        tints,
        [Line((0, 1, -label), "frame") for label in range(1, len(counts))],
        Line((1, 0, 0), "ink", 0.14),
        names,
        crowds,
        When(SAMPLED, When(MOVED, journey)),
        spotlight(story, now, size, wrong),
    ]
    if any(isinstance(crowd, Histogram) for crowd in crowds):
        axis = words("scores.histogram", axis=axis)
    x, lanes = Axis(span, axis), Axis((0, len(counts)), ticks="none")
    notes = [Caption(column_names(story), "muted")]
    return View(x, lanes, layers, heading, notes, class_keys(story), True, False, True, (21, 17))


def sides(story: Story) -> tuple[list[Side], list[Caption], Varying]:
    """The tint and the meaning of each side of 0, and the name of the axis."""
    if story.log.several:
        heading = [Caption(words(f"several.{key}")) for key in ("behind", "ahead")]
        return [], heading, words("several.axis")
    tints = [Side([(sign, 0, 0)], f"tint{n}") for sign, n in zip((-1, 1), story.looks, strict=True)]
    heading = [
        Caption(words("plane.predicts", guess=label), f"wrong{look}")
        for label, look in zip(story.labels, story.looks, strict=True)
    ]
    return tints, heading, words("scores.axis", formula=formula(story))


def column_names(story: Story) -> Varying:
    """No axis is named after a column here, so a note says what x holds."""
    names = [name(feature) for feature in story.log.data.features]
    if len(names) > MOST_NAMES:
        names[2:-1] = ["…"]
    text = words("scores.columns", names=joined("format.list", names))
    return story.in_its_units(text)


def score_span(log: TrainingLog) -> Span:
    """One axis for the whole run, always with room on both sides of 0."""
    rows = sampled(len(log.data) - 1, 1000)
    scores = [log.scorer.paired_scores(w, rows) for w in log.weights[sampled(log.updates, 100)]]
    low, high = padded(np.append(scores, 0))
    return min(low, -high / 2), max(high, -low / 2)


def edges(span: Span) -> np.ndarray:
    """The edges of the bins. One falls on 0, so that no bin straddles the boundary."""
    width = (span[1] - span[0]) / BINS
    return width * np.arange(np.ceil(span[0] / width), np.floor(span[1] / width) + 1)
