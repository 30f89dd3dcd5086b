"""An update as a sum of arrows: the old w, the step added to its tip, and the new w."""

import numpy as np

from ..data.dataset import SUBSCRIPTS
from ..log.scoring import lengths
from ..story.geometry import padded
from ..story.moments import AFTER, BEFORE, GLIDE, MOVED, SAMPLED
from ..story.telling import Story
from ..story.values import Dot, Lookup, Minus, Mix, Varying, When
from ..story.wording import Vector, words
from .layers import Arrow, Axis, Caption, View
from .plane import ORIGIN_LINES

READABLE = 1 / 12  # a usual step is at least this share of the view


def view(story: Story) -> View:
    """One scale serves the whole run. If steps would be too small to see, it follows w's tip."""
    first_two = np.eye(2, story.log.weights.shape[1])
    tips = story.log.weights @ first_two.T
    old, new = (Dot(first_two, story.weights(state)) for state in (BEFORE, AFTER))
    step = Minus(new, old)
    spans = [padded(np.append(column, 0), 0.08) for column in tips.T]
    names, title = component_names(story), "vectors.from_origin"
    origin: Varying = (0, 0)
    tail: Varying = old
    tip: Varying = new

    steps = np.sort(lengths(np.diff(tips, axis=0)))
    if len(steps) and 0 < steps[len(steps) // 2] < READABLE * np.ptp(spans, axis=1).max():
        reach = 1.1 * steps[len(steps) * 19 // 20]
        spans, title = [(-reach, reach)] * 2, "vectors.near_tip"
        names = [words("vectors.change", name=name) for name in names]
        origin, tail, tip = Minus((0, 0), old), (0, 0), step

    layers = [
        ORIGIN_LINES,
        When(MOVED, [Arrow(origin, tail, "frame", 0.2), Arrow(tail, tip, "alert")]),
        Arrow(origin, Mix(tail, tip, GLIDE), "ink", 0.16),
    ]
    x, y = map(Axis, spans, names)
    heading = [Caption(words(title))]
    notes = sum_lines(story)
    return View(x, y, layers, heading, notes, boxed=True, equal=True, needs=(20, 18))


def component_names(story: Story) -> list[str]:
    names = [words("vectors.component", index=index.translate(SUBSCRIPTS)) for index in "12"]
    if story.features == 1:
        names[1] = words("vectors.b") if story.log.model.bias else ""
    return names


def sum_lines(story: Story) -> Varying:
    settings = story.log.settings
    change = Minus(story.weights(AFTER), story.weights(BEFORE))
    step, plus, minus = (
        words(f"vectors.{key}", w=Vector(change, story.digits.w, story.features))
        for key in ("step", "plus", "minus")
    )
    if settings and settings.standard:
        step = When(SAMPLED, Lookup((minus, plus), story.label), step)
    moved = [
        Caption(words("vectors.old", w=story.w_text(BEFORE)), "muted", mono=True),
        Caption(step, "alert", mono=True),
        Caption(story.in_its_units(words("vectors.new", w=story.w_text(AFTER))), mono=True),
    ]
    return When(MOVED, moved, [Caption(story.weights_text(), mono=True)])
