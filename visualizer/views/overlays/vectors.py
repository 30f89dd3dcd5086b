"""w as an arrow among the samples, and each update as ±ηx added to its tip."""

from math import floor, log10

import numpy as np

from ...data.dataset import Array
from ...story.moments import AFTER, BEFORE, GLIDE, MOVED, RESTING, SAMPLED, SHOWN, SLOW
from ...story.numbers import tick_label
from ...story.telling import Story
from ...story.values import Dot, Lookup, Minus, Mix, Varying, When
from ...story.wording import words
from ..layers import Arrow, Caption
from ..plane import window_of
from . import Overlay

ROOM = 0.94  # of the way to the window's edge, which the longest arrow may take
READABLE = 4  # arrows keep their true size unless there is room for this many times more


def overlay(story: Story) -> Overlay:
    log, shown = story.log, window_of(story)
    to_plane = np.eye(2, log.weights.shape[1]) * log.model.scale[:, None]
    arrows, limits = log.weights @ to_plane.T, np.array([shown.x, shown.y])
    # Arrows start at the origin, unless it is out of sight or too near an edge to leave them room.
    origin, middle = log.model.shift, limits.mean(axis=1)
    displaced = most_scale(arrows, origin, limits) < most_scale(arrows, middle, limits) / READABLE
    start = middle if displaced else origin
    scale = round_scale(most_scale(arrows, start, limits))

    tail = tuple(start.tolist())
    old, new, now = (
        Minus(tail, Dot(-scale * to_plane, story.weights(state)))
        for state in (BEFORE, AFTER, SHOWN)
    )
    change = [
        Arrow(tail, old, "frame", 0.16),
        Arrow(old, Mix(old, new, GLIDE), "alert", 0.16, When(SLOW, step_name(story)), midway=True),
    ]
    # A line on its way belongs to no w that the run had.
    current = When(RESTING, Arrow(tail, now, "ink", 0.16, When(SLOW, words("plane.w"))))
    remarks = {"scaled": scale != 1, "displaced": displaced, "slanted": not shown.equal}
    notes = [words(f"arrows.{key}", scale=tick_label(scale)) for key, on in remarks.items() if on]
    return Overlay(None, [When(MOVED, change), current], [Caption(text, "muted") for text in notes])


def most_scale(arrows: Array, start: Array, limits: Array) -> float:
    """The most that the arrows can be stretched, and all stay within the limits."""
    room = np.append(start - limits[:, 0], limits[:, 1] - start)
    if room.min() <= 0:
        return 0
    needed = float((np.append(-arrows.min(axis=0), arrows.max(axis=0)) / room).max())
    return ROOM / needed if needed > 0 else 1


def round_scale(most: float) -> float:
    if 1 <= most < READABLE:
        return 1
    power = 10.0 ** floor(log10(most))
    return next((factor * power for factor in (5, 2) if factor * power <= most), power)


def step_name(story: Story) -> Varying:
    settings, step = story.log.settings, words("arrows.step")
    if not (settings and settings.standard):
        return step
    return When(SAMPLED, Lookup((words("arrows.minus"), words("arrows.plus")), story.label), step)
