"""The loss as training goes on, with any other numbers that were recorded by name."""

import numpy as np

from ..data.dataset import Array
from ..story.geometry import padded
from ..story.moments import SHOWN
from ..story.names import translated
from ..story.numbers import decimals_for
from ..story.telling import Story
from ..story.values import Lookup, Minus, Varying, When
from ..story.wording import Number, joined, name, words
from .layers import Axis, Caption, Curve, Key, View
from .series import Series, dot

# Each has its own width too, so that they can be told apart in grey.
PENS = (("ink", 0.11), ("learner", 0.26), ("pocket", 0.17), ("class1", 0.26))


def view(story: Story) -> View:
    recorded = {
        translated("recorded", key): held(values) for key, values in story.log.columns.items()
    }
    shown = list(recorded.items())[: len(PENS)]
    layers: list[Varying] = []
    captions, keys, drawn = [], [], []
    for (key, values), (ink, width) in zip(shown, PENS, strict=False):
        series = Series(story, values.take)
        known, value = Lookup(~np.isnan(values), SHOWN), Lookup(values, SHOWN)
        curve = Curve(series.x, series.y, ink, width, series.upto)
        marker = When(known, dot(series.place, value, ink, 0.45))
        layers[:0] = series.layers() if len(shown) == 1 else curve, marker  # the first is on top
        now = words("loss.now", name=name(key), value=Number(value, decimals_for(values)))
        captions.append(When(known, now, words("loss.not_yet", name=name(key))))
        keys.append(Key("thick" if width > 0.2 else "line", ink, name(key)))
        drawn.append(series.every)
    legend = series.keys if len(shown) == 1 else keys
    left_out = len(recorded) - len(shown)
    notes = [Caption(words("loss.left_out", count=left_out), "muted")] if left_out else []
    if story.log.factors is not None and np.isnan(first := story.log.columns["loss"]).any():
        latest = Lookup(latest_known(first), SHOWN)  # of a long run, which is measured now and then
        stale = Lookup(Minus([SHOWN], [latest]), 0)
        notes.append(Caption(When(stale, words("loss.measured", update=latest), ""), "muted"))
        if len(shown) == 1:
            legend = series.legend(complete=False)
    return View(
        series.axis,
        Axis(padded(np.append(np.nan_to_num(np.concatenate(drawn)), 0))),
        layers,
        [Caption(joined("format.parts", captions))],
        notes,
        legend,
        needs=(21, 14 if legend else 13),
    )


def held(values: Array) -> Array:
    """Where nothing was recorded, the latest number stands."""
    return np.asarray(values[latest_known(values)])


def latest_known(values: Array) -> Array:
    return np.maximum.accumulate(np.where(np.isnan(values), 0, np.arange(len(values))))
