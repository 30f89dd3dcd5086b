"""The line's distance from the origin, over a band that shows the samples' distances."""

import numpy as np

from ..log.scoring import lengths
from ..story.geometry import padded
from ..story.moments import SHOWN
from ..story.numbers import as_shown, decimals_for, sampled
from ..story.telling import Story
from ..story.values import Lookup, When
from ..story.wording import Number, words
from .layers import Axis, Caption, Key, Line, Side, View
from .series import Series, dot


def view(story: Story) -> View:
    log, data = story.log, story.log.data
    weights = log.in_original_units(log.weights)
    size = lengths(weights[:, :-1])
    offsets = -weights[:, -1] / np.where(size > 0, size, np.nan)
    series = Series(story, offsets.take)

    distances, many = lengths(data.X), len(data) > 10
    near, far = np.sort(distances)[sampled(len(data) - 1, 10)[[1, -2]] if many else [0, -1]]
    # A short w sends the line far away. Such spikes must not set the scale.
    usual = np.sort(offsets[size > 0])
    usual = usual[len(usual) // 20 : len(usual) - len(usual) // 20]
    decimals = decimals_for(usual)
    offset = Lookup(as_shown(np.nan_to_num(offsets), decimals), SHOWN)
    has_line = Lookup(size > 0, SHOWN)

    present = [label for label in range(len(data.classes)) if (data.y == label).any()]
    layers = [
        Side([(0, 1, -near), (0, -1, far)], "both_tint"),
        Line((0, 1, 0), "grid"),
        series.layers(),
        [
            Line((0, 1, -distances[data.y == c].mean()), f"wrong{story.looks[c]}", style="dashed")
            for c in present
        ],
        When(has_line, dot(series.place, offset, "alert")),
    ]
    keys = [
        Key("dashes", f"wrong{story.looks[c]}", words("offset.mean", name=story.classes[c]))
        for c in present
    ]
    title = words("offset.heading", offset=Number(offset, decimals))
    return View(
        series.axis,
        Axis(padded(np.concatenate([[0, near, far], usual]), 0.12), words("offset.axis")),
        layers,
        [Caption(When(has_line, title, words("plane.no_line")))],
        [Caption(words("offset.most" if many else "offset.all"), "muted")],
        [*keys, *series.keys],
        needs=(22, 16),
    )
