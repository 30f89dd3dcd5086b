"""The samples alone, with no line."""

from dataclasses import replace

import numpy as np

from ..data.dataset import Array, Dataset
from ..log.model import spread
from ..story.geometry import padded, window
from ..story.telling import Story
from ..story.values import Varying
from ..story.wording import name, words
from .image import picture, proportions
from .layers import SHAPES, Axis, Caption, Key, Label, Line, Points, View
from .plane import ORIGIN_LINES, held_points, marker_size, plane, samples

EXAMPLES = 6  # pictures of each class
FEW = 20  # so many different values stand in a row
GOLDEN = 0.618034  # its multiples scatter evenly, and suggest no trend
LANE = 0.12, 0.88  # the part of a lane's height that its samples take


def view(story: Story) -> View:
    data = story.log.data.given
    if data.shape:
        return examples(story)
    counts = np.bincount(data.y, minlength=len(story.classes)).tolist()
    keys = [
        Key(SHAPES[c], f"class{c}", words("data.class", name=title, count=count))
        for c, title, count in sorted(zip(story.looks, story.classes, counts, strict=True))
    ]
    if len(data.features) == 1:
        return lanes(story)._replace(legend=keys)
    if any(story.limits) and data.planar:
        return plane(story, [ORIGIN_LINES, samples(story, None, data.arriving)], keys)
    notes, pair = [], data
    if not data.planar:
        first, second = np.sort(np.argsort(-contrasts(data), kind="stable")[:2]).tolist()
        names = story.feature_names[first], story.feature_names[second]
        test_X = None if data.test_X is None else data.test_X[:, [first, second]]
        pair = replace(
            data, X=data.X[:, [first, second]], features=names, test_X=test_X, truth=None
        )
        notes = [Caption(words("data.two_of", count=len(data.features)), "muted")]
    shown = window(pair, story.log.model.standardized)
    x, y = (Axis(span, name(text)) for span, text in zip(shown[:2], pair.features, strict=True))
    layers = [ORIGIN_LINES, samples(story, None, data.arriving, pair.X)]
    if pair.test_X is not None:
        layers.append([held_points(story, pair.test_X, judged=False)])
        keys.append(Key("cross", "ink", words("test.key")))
    return View(x, y, layers, None, notes, keys, True, shown.equal, True, (19, 19))


def contrasts(data: Dataset) -> Array:
    """How far apart the classes' means are along each feature, for the spread of that feature."""
    means = np.array([data.X[data.y == label].mean(axis=0) for label in np.unique(data.y)])
    spreads = np.where(np.ptp(data.X, axis=0) > 0, spread(data.X), np.inf)
    return np.asarray(np.ptp(means, axis=0) / spreads)


def lanes(story: Story) -> View:
    """One feature, with a lane for each class so that equal values do not hide each other."""
    data = story.log.data.given
    heights = data.y + 0.5
    if len(data) > FEW or len(np.unique(data.X)) < len(data):
        heights = data.y + np.interp(np.arange(len(data)) * GOLDEN % 1, (0, 1), LANE)
    points = Points(data.X[:, 0].copy(), heights, data.y, story.log.order, marker_size(len(data)))
    x, y = Axis(padded(data.X), name(story.feature_names[0])), Axis((0, 2), ticks="none")
    return View(x, y, [Line((0, 1, -1), "frame"), points], boxed=True, leads=True)


def examples(story: Story) -> View:
    """Pixels make sense only as pictures."""
    data = story.log.data
    if len(story.classes) > 3:
        return columns_of_examples(story)
    width, height = proportions(data)
    across, down = width + 0.1, height + 0.5
    layers: list[Varying] = []
    for label, title in enumerate(story.classes):
        rows, top = np.flatnonzero(data.y == label), -label * down
        text = words("data.first", name=title, shown=len(rows[:EXAMPLES]), count=len(rows))
        layers.append(Label(text, (0, top), "ink", shift=(0, 0.8), bold=True))
        for place, row in enumerate(rows[:EXAMPLES]):
            left = place * across
            layers.append(picture(data, data.X[row], (left, left + width), (top - height, top)))
    x = Axis((-0.05, EXAMPLES * across - 0.05), ticks="none")
    y = Axis((0.45 - len(story.classes) * down, 0.5), ticks="none")
    return View(x, y, layers, equal=True, leads=True)


def columns_of_examples(story: Story) -> View:
    """Many classes fit a page only side by side."""
    data, count = story.log.data, len(story.classes)
    width, height = proportions(data)
    across, down, shown = width + 0.15, height + 0.1, EXAMPLES - 1
    layers: list[Varying] = []
    for label, title in enumerate(story.labels):
        left = label * across
        layers.append(Label(title, (left + width / 2, 0), "ink", 0.5, (0, 0.8), True, 1 / count))
        for place, row in enumerate(np.flatnonzero(data.y == label)[:shown]):
            top = -place * down
            layers.append(picture(data, data.X[row], (left, left + width), (top - height, top)))
    x = Axis((-0.05, count * across - 0.05), ticks="none")
    y = Axis((-shown * down, 0.7), ticks="none")
    note = Caption(words("data.columns", shown=shown), "muted")
    return View(x, y, layers, None, [note], equal=True, leads=True)
