"""The views that only Figures 1–6 use."""

import numpy as np

from ..story.moments import ARRIVED, ROW, SHOWN, by_kind
from ..story.telling import Story
from ..story.values import Lookup, Varying, When
from ..story.wording import Percent, Vector, words
from ..views import accuracy, boundary
from ..views.layers import Caption, Line, View
from ..views.plane import (
    ORIGIN_LINES,
    class_keys,
    hollow_when_slow,
    marker_size,
    moving_weights,
    plane,
    samples,
    spotlight,
)


def arrivals(story: Story) -> View:
    """The points coming in, in the order that training will visit them."""
    layers = [ORIGIN_LINES, samples(story, None, arriving=True)]
    return plane(story, layers, class_keys(story, with_wrong=False))


def census(story: Story) -> View:
    """How many points of each class have arrived, and where they are centred."""
    data, order = story.log.data, story.log.order
    notes = []
    for label, name in enumerate(story.classes):
        members = np.append(False, data.y[order] == label)
        counts = members.cumsum()
        sums = (np.vstack([(0, 0), data.X[order]]) * members[:, None]).cumsum(axis=0)
        count, mean = (Lookup(c, ARRIVED) for c in (counts, sums / counts.clip(1)[:, None]))
        notes += [
            words("figures.class", name=name, count=count, total=int(counts[-1])),
            When(count, words("figures.mean", mean=Vector(mean, (2, 2), 2)), ""),
        ]
    heading = [Caption(words("count.points", count=ARRIVED))]
    return View(None, None, [], heading, [Caption(n, mono=True) for n in notes], needs=(22, 9))


def accuracy_alone(story: Story) -> View:
    return accuracy.view(story, with_pocket=False)


def final_line(story: Story) -> View:
    title = by_kind(words("figures.current"), end=words("figures.final"))
    weights, data = moving_weights(story), story.log.data
    ring = spotlight(story, Lookup(data.X, ROW), marker_size(len(data)), story.wrong(weights))
    earlier = boundary.earlier_line(story)
    other = faint(story, story.pocket, "pocket", words("figures.pocket_label"))
    return captioned(story, weights, SHOWN, Caption(title), [other, earlier, ring])


def pocket_line(story: Story) -> View:
    title = Caption(words("figures.pocket", epoch=story.pocket_epoch), "pocket")
    label = by_kind("", end=words("figures.final_label"))
    other = faint(story, SHOWN, "ink", label)._replace(avoided=label)
    return captioned(story, story.weights(story.pocket), story.pocket, title, [other])


def faint(story: Story, state: Varying, ink: str, label: Varying) -> Line:
    """The line of the panel beside this one."""
    return Line(story.line(story.weights(state)), ink, 0.1, "dashed", label)


def captioned(
    story: Story, weights: Varying, state: Varying, title: Caption, more: Varying
) -> View:
    """A boundary that carries its own numbers, for standing beside another."""
    line = story.line(weights)
    layers = [
        boundary.sides(story, weights),
        ORIGIN_LINES,
        samples(story, hollow_when_slow(story.wrong(weights)), arriving=False),
        boundary.own_line(line, title.ink),
        more,
        boundary.normals(story, line, title.ink),
    ]
    score = words("accuracy.now", accuracy=Percent(story.accuracy(state)))
    return plane(story, layers, class_keys(story))._replace(
        heading=[title, Caption(score, title.ink)],
        notes=[Caption(story.weights_text(state), "muted")],
        leads=False,
        needs=(19, 21),
    )
