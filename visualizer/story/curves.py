"""The boundary of a model that draws curves, as values for the views."""

from dataclasses import dataclass
from math import isqrt
from typing import Any

import numpy as np

from ..data.dataset import Array
from ..log.outline import filled, outline_of
from ..log.sampled import Sampled
from ..log.scoring import Scorer
from .geometry import Window, window
from .telling import Story
from .values import Lookup, Now, Reader, Value, Varying, reader

PROBES = 24  # places across the window, at which to judge how restless a run is
MOST_CHANGES = 6  # in a second, or it counts as flashing
RESTLESS_SHARE = 0.04  # of the window: too small a part of the picture to count


@dataclass(frozen=True, eq=False)
class Outline(Value):
    """Where some weights predict the second class. The scorer's samples are a square lattice."""

    scorer: Scorer
    weights: Varying

    def reader(self) -> Reader:
        read_weights, scorer = reader(self.weights), self.scorer

        def read(now: Now) -> Any:
            weights = read_weights(now)
            if (key := (scorer, "outline", weights.tobytes())) not in now:
                z = scorer.scores(weights).reshape(isqrt(len(scorer.y)), -1)
                now[key] = outline_of(z, scorer.tie == "positive")
            return now[key]

        return read


class Recorded:
    """The outlines that were kept when a model was sampled. There is none between two entries."""

    def __init__(self, story: Story, model: Sampled) -> None:
        self.outlines = model.outlines
        (left, bottom), (right, top) = model.shift.tolist(), (model.shift + model.scale).tolist()
        self.window = Window((left, right), (bottom, top), window(story.log.data).equal)

    def at(self, state: Varying) -> Varying:
        return Lookup(self.outlines, state)

    def sides(self) -> Array:
        return np.array([filled(o * PROBES, PROBES, PROBES).ravel() for o in self.outlines])


def is_calm(sides: Array) -> bool:
    """Whether too little swings back and forth to flash, however fast the run is played.

    `sides` has a row for each step, and a column for each place.
    """
    changes = (sides[1:] != sides[:-1]).sum(axis=0)
    return bool(np.mean(changes > MOST_CHANGES) <= RESTLESS_SHARE)
