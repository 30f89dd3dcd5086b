"""The widest empty band between the classes, and the convergence theorem's γ and R.

The theorem measures the vectors that the perceptron sees. Without a bias those are the points:
γ is half the band's width, and R is the longest x. With one they are (x, 1), in a space of three
dimensions, where γ is smaller than half the band's width and R² = ‖x‖² + 1.
"""

import numpy as np

from ...analysis import theory
from ...analysis.band import Band, widest_band
from ...data.dataset import Array
from ...log.scoring import lengths
from ...story.moments import SLOW
from ...story.numbers import rough
from ...story.telling import Story
from ...story.values import When
from ...story.wording import words
from ..layers import Arrow, Caption, Line, Side
from . import Overlay


def overlay(story: Story) -> Overlay:
    log = story.log
    kind = "with_b" if log.model.bias else "without_b"
    if (band := widest_band(log)) is None:
        why = "narrow" if theory.is_separable(log) else f"none_{kind}"
        return Overlay(notes=Caption(words(f"band.{why}"), "muted"))

    middle, reach = log.in_original_units(band.middle), np.array([0, 0, band.reach])
    edges = [tuple(edge.tolist()) for edge in (reach + middle, reach - middle)]
    points, heights = log.inputs[:, :2], log.inputs @ band.middle
    nearest, farthest = abs(heights).argmin(), lengths(points).argmax()
    foot = points[nearest] - heights[nearest] * band.middle[:2]
    ends = [(foot, points[nearest]), (np.zeros(2), points[farthest])]
    # Names dodge the ring of a visit, so they would jump about in fast steps.
    names = [When(SLOW, words(f"band.{key}_{kind}")) for key in ("across", "longest")]
    arrows = [
        Arrow(placed(story, tail), placed(story, tip), "muted", 0.09, name)
        for (tail, tip), name in zip(ends, names, strict=True)
    ]
    filling = [Side(edges, "grid"), Line(tuple(middle.tolist()), "paper", 0.08, avoided=False)]
    beneath = [
        None if log.data.truth else filling,  # it would hide the true line
        [Line(edge, "muted", avoided=False) for edge in edges],
    ]
    return Overlay(beneath, arrows, [Caption(text, "muted") for text in notes(story, band)])


def placed(story: Story, point: Array) -> tuple[float, ...]:
    """From the units that the perceptron sees to those of the axes."""
    return tuple((story.log.model.shift + story.log.model.scale * point).tolist())


def notes(story: Story, band: Band) -> list[str]:
    log = story.log
    reach, radius = rough(band.reach), rough(theory.radius(log))
    if not log.model.bias:
        first = story.in_its_units(words("band.band_without_b", reach=reach))
        return [first, words("band.radius", radius=radius)]
    found = [story.in_its_units(words("band.band_with_b", reach=reach))]
    if margin := theory.largest_margin(log):
        found.append(words("band.theorem", gamma=rough(margin.gamma), radius=radius))
    return found
