"""Each sample's number beside it, wherever there is no doubt whose number it is."""

from itertools import product

import numpy as np

from ...data.dataset import Array
from ...story.geometry import Box, around
from ...story.moments import ARRIVED
from ...story.telling import Story
from ...story.values import Lookup, When
from ...story.wording import joined, words
from ..layers import Caption, Label
from ..plane import marker_size, window_of
from . import Overlay

FEW, MOST_SAMPLES, MOST_AT_ONE_PLACE = 12, 300, 3
PLANE = Box(0, 0, 17, 17)  # in ems: about the smallest that the plane is ever drawn
DIGIT, HEIGHT = 0.6, 0.8  # in ems


def overlay(story: Story) -> Overlay:
    data = story.log.data
    labels, numbered = [], 0
    if len(data) <= MOST_SAMPLES:
        arrival = story.log.order.argsort()
        for rows, label in legible(story):
            arrived = Lookup(np.arange(len(data) + 1) > arrival[rows].max(), ARRIVED)
            labels.append(When(arrived, label) if data.arriving else label)
            numbered += len(rows)
    key = "numbers.some" if numbered else "numbers.none"
    note = Caption(words(key, count=numbered, total=len(data)), "muted")
    return Overlay(above=labels, notes=note if numbered < len(data) else None)


def legible(story: Story) -> list[tuple[Array, Label]]:
    """The rows at each place that has room for their numbers, and the label that gives them."""
    X, (across, up, _) = story.log.data.X, window_of(story)
    spots, size = np.unique(X, axis=0), marker_size(len(X))
    places = (spots - (across[0], up[0])) / np.ptp([across, up], axis=1) * PLANE.width
    # The last frame stays longest, so the numbers keep off its line.
    w1, w2, b = story.to_data_units @ story.log.weights[-1]
    slopes = (w1, w2) * np.ptp([across, up], axis=1) / PLANE.width
    last_line = np.append(slopes, w1 * across[0] + w2 * up[0] + b)
    close = 0.36 * size + 0.12
    # Among a few samples, a number can stand far enough off to clear the ring of a visit too.
    gaps = (close + 0.38, close) if len(X) <= FEW else (close,)
    found, taken = [], [around((x, y), 0.7 * size, 0.7 * size) for x, y in places.tolist()]
    for spot, place in zip(spots, places, strict=True):
        rows = np.flatnonzero((spot == X).all(axis=1))
        if len(rows) > MOST_AT_ONE_PLACE or not story.limits.hold(X[rows]).all():
            continue
        text = joined("format.list", [str(row + 1) for row in rows])
        # Outwards first: lines and arrows mostly cross the middle.
        ways = [(1, -1) if outer else (-1, 1) for outer in place >= places.mean(axis=0)]
        choices = []
        for gap, right, rise in product(gaps, *ways):
            shift = right * gap, rise * (gap + HEIGHT / 2)
            x, y = (place + shift).tolist()
            width = DIGIT * len(text)
            choices.append((around((x + right * width / 2, y), width + 0.2, HEIGHT + 0.1), shift))
        for box, shift in sorted(choices, key=lambda choice: parted(choice[0], place, last_line)):
            distances = np.hypot(*(places - box.centre).T)
            its_own = np.count_nonzero(distances <= 1.2 * np.hypot(*(place - box.centre))) == 1
            if its_own and PLANE.holds(box) and not any(map(box.overlaps, taken)):
                taken.append(box)
                align = int(shift[0] < 0)
                found.append((rows, Label(text, tuple(spot.tolist()), "ink", align, shift)))
                break
    return found


def parted(box: Box, place: Array, line: Array) -> bool:
    """Whether the line runs through the box, or between it and the place."""
    z = np.array([*box.corners, place]) @ line[:2] + line[2]
    return bool(z.min() < 0 < z.max())
