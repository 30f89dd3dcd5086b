"""Each sample's z, in a lane for each class. It works with any number of features."""

import numpy as np

from ..data.dataset import Array
from ..log.run import TrainingLog
from ..log.scoring import Scorer
from ..story.geometry import Span, padded
from ..story.moments import MOVED, ROW, SAMPLED, SECRET, SLOW, Phase, from_phase
from ..story.numbers import sampled
from ..story.sums import formula
from ..story.telling import Story
from ..story.values import Judged, Lookup, Varying, When
from ..story.wording import joined, name, words
from .layers import Arrow, Axis, Caption, Histogram, Label, Line, Marker, Points, Side, View
from .plane import class_keys, held_note, held_when_fast, hollow_when_slow, marker_size, spotlight

MOST_DOTS = 300  # of each of two classes; a larger class is drawn as a histogram
BINS, MOST_NAMES = 60, 6
LANE = 0.08, 0.76  # the part of a lane's height that its samples take; its name is above them
SHARED_LANE, TEST_LANE = (0.06, 0.46), (0.56, 0.78)  # where test points stand above the others


def view(story: Story) -> View:
    log, y = story.log, story.log.data.y
    weights = held_when_fast(story)
    span, size = score_span(log), min(0.7, marker_size(min(len(y), 2 * MOST_DOTS)))
    counts, room = np.bincount(y, minlength=len(story.classes)), -span[0] / (span[1] - span[0])
    names = []
    for label, count in enumerate(counts.tolist()):
        title = words("scores.lane", name=story.classes[label], count=count)
        names.append(Label(title, (span[0], label + 1), "ink", 0, (0.4, -0.75), True, room))
    lane = SHARED_LANE if log.test_scorer else LANE
    crowds, heights = in_lanes(story, log.scorer, weights, span, size, lane)
    if log.test_scorer:
        crowds += in_lanes(story, log.test_scorer, weights, span, size, TEST_LANE)[0]
        for top in np.arange(len(counts)) + TEST_LANE[1]:
            names.append(Label(words("test.key"), (span[1], top), align=1, shift=(-0.4, -0.3)))

    height = Lookup(heights, ROW)
    was, now = (story.z(), height), (Judged(log.scorer, weights, "scores", ROW), height)
    journey = [Marker(was, "ring", "muted", size + 0.6), Arrow(was, now, "muted", 0.1)]
    tints, heading, axis = sides(story)
    ring = spotlight(story, now, size, story.wrong(weights))
    layers = [
        tints,
        [Line((0, 1, -label), "frame") for label in range(1, len(counts))],
        Line((1, 0, 0), "ink", 0.14),
        names,
        crowds,
        When(SLOW, When(SAMPLED, When(MOVED, journey))),
        When(SLOW, When(SECRET, from_phase(Phase.SCORE, ring), ring)),  # its place is its z
    ]
    if any(isinstance(crowd, Histogram) for crowd in crowds):
        axis = words("scores.histogram", axis=axis)
    x, lanes = Axis(span, axis), Axis((0, len(counts)), ticks="none")
    notes = [held_note(Caption(column_names(story), "muted"))]
    return View(x, lanes, layers, heading, notes, class_keys(story), True, False, True, (21, 17))


def in_lanes(
    story: Story, scorer: Scorer, weights: Varying, span: Span, size: float, part: Span
) -> tuple[list[Varying], Array]:
    """The scorer's samples, in this part of their classes' lanes, and the height of each."""
    scores = Judged(scorer, weights, "scores")
    hollow = hollow_when_slow(Judged(scorer, weights, "wrong"))
    heights, looks = np.zeros(len(scorer.y)), np.take(story.looks, scorer.y)
    layers: list[Varying] = []
    for label in np.unique(scorer.y).tolist():
        rows, lane = np.flatnonzero(scorer.y == label), (label + part[0], label + part[1])
        heights[rows] = np.interp((np.arange(len(rows)) + 0.5) / len(rows), (0, 1), lane)
        if len(rows) > 2 * MOST_DOTS / len(story.classes):
            layers.append(Histogram(scores, rows, edges(span), lane, story.looks[label], hollow))
        else:
            test = scorer is story.log.test_scorer
            layers.append(Points(scores, heights, looks, rows, size, hollow, None, True, test))
    return layers, heights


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
    names = [name(feature) for feature in story.feature_names]
    if len(names) > MOST_NAMES:
        names[2:-1] = ["…"]
    text = words("scores.columns", names=joined("format.list", names))
    return story.in_its_units(text)


def score_span(log: TrainingLog) -> Span:
    """One axis for the whole run, always with room on both sides of 0."""
    scores: list[Array] = []
    # The widest swings are where the weights that count most are at their extremes.
    sizes = np.resize(abs(log.inputs).mean(axis=0), log.weights.shape[1])
    spreads = np.ptp(log.weights, axis=0) * sizes
    leading = log.weights[:, spreads.argsort()[-8:]]
    states = np.concatenate([sampled(log.updates, 100), leading.argmin(0), leading.argmax(0)])
    for scorer in filter(None, (log.scorer, log.test_scorer)):
        rows = sampled(len(scorer.y) - 1, 1000)
        scores += [scorer.paired_scores(w, rows) for w in log.weights[states]]
    low, high = padded(np.hstack([*scores, 0]))
    return min(low, -high / 2), max(high, -low / 2)


def edges(span: Span) -> np.ndarray:
    """The edges of the bins. One falls on 0, so that no bin straddles the boundary."""
    width = (span[1] - span[0]) / BINS
    return width * np.arange(np.ceil(span[0] / width), np.floor(span[1] / width) + 1)
