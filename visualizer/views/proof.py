"""The convergence proof: ‖w‖ lies between two bounds, which must cross."""

import numpy as np

from ..analysis import theory
from ..log.scoring import lengths
from ..story.geometry import padded
from ..story.moments import SHOWN
from ..story.numbers import as_shown, decimals_for, rough
from ..story.telling import Story
from ..story.values import Lookup
from ..story.wording import Number, words
from .layers import Axis, Caption, Curve, Key, View
from .series import counting_axis, dot, drawn


def view(story: Story) -> View:
    log, settings = story.log, story.log.settings
    sizes, x = lengths(log.weights), drawn(log.updates)
    smooth = np.linspace(0, 1, 60) ** 2 * max(log.updates, 1)
    bounds, margin = {}, None
    if settings and settings.standard:
        margin = theory.largest_margin(log)
        upper = theory.longest(sizes[0], settings.eta * theory.radius(log), smooth)
        bounds[Key("line", "alert", words("proof.upper"))] = upper
    if margin:
        bounds[Key("line", "pocket", words("proof.lower"))] = margin.lower(smooth)

    decimals = decimals_for(sizes)
    size = Lookup(as_shown(sizes, decimals), SHOWN)
    title = "proof.length_with_b" if log.model.bias else "proof.length"
    return View(
        counting_axis(log.updates, words("proof.axis")),
        Axis((0, padded(np.concatenate([[0], sizes, *bounds.values()]))[1])),
        [
            [Curve(smooth, values, key.ink) for key, values in bounds.items()],
            Curve(x, sizes[x], "ink", 0.11, SHOWN),
            dot(SHOWN, size, "ink"),
        ],
        [Caption(words(title, length=Number(size, decimals)))],
        verdict(story, margin),
        list(bounds),
        needs=(22, 17),
    )


def verdict(story: Story, margin: theory.Margin | None) -> list[Caption]:
    if margin:
        lines = [
            words("proof.margin", gamma=rough(margin.gamma), radius=rough(margin.radius)),
            words("proof.bound", count=margin.bound),
        ]
        return [Caption(line, "muted") for line in lines]
    why = theory.why_no_mistake_bound(story.log)
    ink = "muted" if why == "margin" else "alert"
    return [Caption(words(f"proof.{key}"), ink) for key in (f"void_{why}", f"void_{why}_so")]
