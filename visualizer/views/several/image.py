"""Each class's w as a picture. A mistake adds the sample to one and takes it from another."""

import numpy as np

from ...story.geometry import Point
from ...story.moments import AFTER, BEFORE, GLIDE, HELD, MOVED, ROW, SAMPLE, SAMPLED, SECRET, SLOW
from ...story.numbers import decimals_for
from ...story.telling import Story
from ...story.values import Lookup, Mix, Varying, When
from ...story.wording import Number, words
from ..image import largest_so_far, picture, proportions
from ..layers import VOTES, Axis, Caption, Image, Key, Label, View
from . import arithmetic

# The longer side of a picture is 1.
ACROSS, GAP, BENEATH, SAMPLE_ROOM = 5, 0.14, 0.36, 1.4


def view(story: Story) -> View:
    log, data, count = story.log, story.log.data, len(story.classes)
    assert data.shape
    width, height = proportions(data)
    corners, (near, high) = places(count, width, height, story.upright)
    right, bottom = max(x for x, _ in corners) + width, corners[-1][1] - height - BENEATH
    table = log.weights.reshape(len(log.weights), count, -1)
    sizes = largest_so_far(table[..., : story.features].reshape(len(table), -1))
    span = [Lookup(sign * sizes, When(SLOW, AFTER, HELD)) for sign in (-1, 1)]

    layers: list[Varying] = []
    room = (width + GAP * (1 + story.upright)) / right
    for label, (left, top) in enumerate(corners):
        old, new, held = (Lookup(Lookup(table, state), label) for state in (BEFORE, AFTER, HELD))
        values = When(SLOW, Mix(old, new, GLIDE), held)
        text, ink = caption(story, label)
        layers += [
            Image(values, data.shape, (left, left + width), (top - height, top), span, VOTES),
            Label(text, (left + width / 2, top - height), ink, 0.5, (0, -0.8), True, room),
        ]
    sample = [
        picture(data, Lookup(data.X, ROW), (near, near + width), (high - height, high)),
        Label(
            words("image.sample", sample=SAMPLE),
            (near + width / 2, high - height),
            "ink",
            0.5,
            (0, -0.8),
        ),
    ]
    layers.append(When(SLOW, When(SAMPLED, sample)))

    lag = Caption(words("image.update", update=HELD))
    score = When(SECRET, None, Caption(story.accuracies_text(HELD)))
    heading: Varying = [When(SLOW, arithmetic.view(story).heading, lag), score]
    if story.upright:  # the same words stand beside it
        heading = When(SLOW, None, lag)
    largest = Number(span[1], decimals_for(np.append(sizes, 0)))
    return View(
        Axis((-0.02, right + 0.02), ticks="none"),
        Axis((bottom, 0.02), ticks="none"),
        layers,
        heading,
        [Caption(words("several.shades", largest=largest), "muted")],
        [
            Key("band", VOTES[-2], words("several.for")),
            Key("band", VOTES[1], words("several.against")),
        ],
        equal=True,
        leads=True,
        needs=(30, 17),
    )


def places(count: int, width: float, height: float, upright: bool) -> tuple[list[Point], Point]:
    """The top left corner of each class's picture, and of the sample's."""
    across, down = width + GAP, height + BENEATH
    if upright:  # the sample has the first place of a narrow grid
        columns = 2 if count < 6 else 3
        grid = [(n % columns * (across + GAP), -(n // columns) * down) for n in range(count + 1)]
        return grid[1:], grid[0]
    columns = count if count <= ACROSS else -(-count // 2)
    grid = [(SAMPLE_ROOM + n % columns * across, -(n // columns) * down) for n in range(count)]
    return grid, (0, grid[-1][1] / 2)


def caption(story: Story, label: int) -> tuple[Varying, Varying]:
    """The class's name and its ink, which tell when it gains the sample or loses it."""
    log, name = story.log, story.labels[label]
    actual = log.data.y[log.rows]
    change = (actual == label) + 2 * (actual - log.errors == label)
    which = When(SLOW, When(SAMPLED, When(MOVED, Lookup(change, BEFORE), 0), 0), 0)
    texts = [name, words("several.gains", name=name), words("several.loses", name=name)]
    return Lookup(texts, which), Lookup(("ink", "pocket", "alert"), which)
