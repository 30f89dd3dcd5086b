"""Three inputs in a box, and the plane that cuts it."""

import numpy as np

from ..data.dataset import Array
from ..story.geometry import Window
from ..story.moments import AFTER, BEFORE, GLIDE, RESTING, ROW, SHOWN, SLOW
from ..story.numbers import decimals_for, number
from ..story.space import CORNERS, EDGES, FEW, Section, best_camera
from ..story.telling import Story
from ..story.values import Dot, Lookup, Mix, Varying, When, resolve
from ..story.wording import Number, joined, name, unmarked, words
from .layers import Axis, Border, Caption, Curve, Label, View, Zone
from .plane import class_keys, held_points, hollow_when_slow, marker_size, samples, spotlight

SIDE, ABOVE, BELOW = 0.42, 0.08, 0.2  # room for the labels, in lengths of the box's side
LINE, SHORT_NAME = 46, 6  # characters; a longer name goes beneath the numbers of its edge


def view(story: Story) -> View:
    log, X = story.log, story.log.data.X
    every = X if log.data.test_X is None else np.vstack([X, log.data.test_X])
    low, high = every.min(axis=0), every.max(axis=0)
    spare = np.where(high > low, 0, np.maximum(abs(low), 1))  # a column that never changes
    low, high = low - spare, high + spare
    places = (X - low) / (high - low)
    # The matrix that turns a row of weights into the same plane within the box.
    in_box = np.block([[np.diag(high - low), np.zeros((3, 1))], [low, 1]]) @ story.to_data_units
    camera = best_camera(places, in_box @ log.weights[log.pocket.update])
    corners, seen = CORNERS @ camera[:2].T, places @ camera[:2].T
    (left, bottom), (right, top) = corners.min(axis=0).tolist(), corners.max(axis=0).tolist()
    window = Window((left - SIDE, right + SIDE), (bottom - BELOW, top + ABOVE), equal=True)
    shares = (corners - window.at(np.zeros(2))) / np.ptp(window[:2], axis=1)

    weights = Mix(story.weights(BEFORE), story.weights(AFTER), GLIDE, in_box)
    plane, wrong = Dot(in_box, weights), story.wrong(weights)
    cut = Section(plane, shares)
    behind = ((CORNERS @ camera[2]).argmin() == EDGES).any(axis=1)
    floor = (places * (1, 1, 0)) @ camera[:2].T
    missing = Label(words("box.missed"), tuple(corners.mean(axis=0)), "ink", 0.5, bold=True)
    held = (every[len(X) :] - low) / (high - low) @ camera[:2].T
    layers = [
        When(SLOW, Zone(cut, window, "both_tint")),
        strokes(corners[EDGES[behind]], "grid"),
        strokes(np.stack([floor, seen], axis=1), "frame") if len(X) <= FEW else None,
        strokes(corners[EDGES[~behind]], "frame"),
        Border(cut, window, "ink", 0.14),
        samples(story, hollow_when_slow(wrong), log.data.arriving, seen),
        held_points(story, held) if len(held) else None,
        spotlight(story, Lookup(seen, ROW), marker_size(len(X)), wrong),
        [edge_labels(story, corners, axis, low[axis], high[axis]) for axis in range(3)],
        When(SLOW, When(RESTING, When(Section(plane, shares, "missed"), missing))),
    ]
    notes = [Caption(equation(story), mono=True)]
    if log.data.lift and log.data.given.planar:
        notes.append(Caption(words("box.lifted"), "muted"))
    x, y = (Axis(span, ticks="none") for span in window[:2])
    return View(x, y, layers, None, notes, class_keys(story), equal=True, needs=(21, 19))


def strokes(pairs: Array, ink: str) -> list[Curve]:
    """A straight stroke between the two points of each pair."""
    return [Curve(x.copy(), y.copy(), ink, 0.07) for x, y in pairs.mT]


def edge_labels(story: Story, corners: Array, axis: int, low: float, high: float) -> list[Label]:
    """An input's name and range, outside the lowest or the leftmost edge that runs along it."""
    along = corners[EDGES[(CORNERS[EDGES[:, 0], axis] != CORNERS[EDGES[:, 1], axis])]]
    start, end = along[along.mean(axis=1)[:, 0 if axis == 2 else 1].argmin()]
    side = -1 if axis == 2 or start[0] + end[0] < 2 * corners[:, 0].mean() else 1
    title, decimals = name(story.feature_names[axis]), decimals_for(np.array([low, high]), 2)

    def beside(text: str, share: float, ink: str, out: float) -> Label:
        place = tuple((start + share * (end - start)).tolist())
        if axis == 2:
            return Label(text, place, ink, 1, (-0.9, 0), room=0.26)
        # Two edges meet at the front, so each keeps its words on its own side.
        return Label(text, place, ink, (1 - side) / 2, (side * 0.4, -out), room=0.34)

    return [
        beside(number(low, decimals), 0, "muted", 1),
        beside(number(high, decimals), 1, "muted", 1),
        beside(title, 0.5, "ink", 1.1 if len(unmarked(title)) <= SHORT_NAME else 2.2),
    ]


def equation(story: Story) -> Varying:
    """z = 1·x₁ + 1·x₂ + (−3)·x₁x₂ + (−1), or just w and b if that would be too long."""
    weights, terms = story.weights(SHOWN), []
    for j, feature in enumerate(story.feature_names):
        weight = Number(Lookup(weights, j), story.digits.w[j], bracketed=j > 0)
        factor = (
            words("box.bracketed", term=name(feature))
            if "+" in feature or "−" in feature
            else name(feature)
        )
        terms.append(words("format.product", first=weight, second=factor))
    if story.log.model.bias:
        terms.append(Number(Lookup(weights, 3), story.digits.b, bracketed=True))
    text = story.in_its_units(words("box.equation", terms=joined("format.sum", terms)))
    fits = all(len(unmarked(resolve(text, now))) <= LINE for now in story.trials)
    return text if fits else story.weights_text()
