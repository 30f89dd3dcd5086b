"""The perceptron's relatives. Each visit does w ← w + η·g·x, and they differ in the factor g.

A label y is 0 or 1, and its target t = 2y − 1 is −1 or +1.
"""

from collections.abc import Callable, Iterable, Iterator
from math import exp, fsum
from operator import mul
from typing import NamedTuple

import numpy as np

from ..data.dataset import Array
from ..log.scoring import ROUNDING
from .perceptron import Vector, Visit

Factor = Callable[[float, int], float]


def margin(z: float, y: int) -> float:
    t = 2 * y - 1
    return t if t * z <= 1 + ROUNDING else 0


def adaline(z: float, y: int) -> float:
    t = 2 * y - 1
    return t - z


def logistic(z: float, y: int) -> float:
    sigma = 1 / (1 + exp(min(-z, 700)))  # exp(710) overflows
    return y - sigma


def descend(
    epochs: Iterable[Iterable[Visit]], w: Vector, eta: float, factor: Factor
) -> Iterator[tuple[int, float]]:
    """Visit the samples epoch by epoch. Yield (visit, g) for every update."""
    for visits in epochs:
        updated = False
        for visit, (x, y) in visits:
            g = factor(fsum(map(mul, w, x)), y)
            if abs(g) > ROUNDING:
                w, updated = [wc + eta * g * xc for wc, xc in zip(w, x, strict=True)], True
                yield visit, g
        if not updated:
            return


class Relative(NamedTuple):
    factor: Factor | None = None  # None takes the perceptron's own steps, and predicts by the mean
    loss: Callable[[Array], Array] | None = None  # of one sample, given its tz
    rests: bool = True  # whether a sample that is right enough changes nothing
    guides: tuple[float, ...] = ()  # the values of z, other than 0, that the rule cares about

    def factors(self, z: Array, y: Array) -> Array:
        """g for many visits, and 0 for those that would not update."""
        assert self.factor
        g = np.array(list(map(self.factor, z.tolist(), y.tolist())), float)
        return np.where(abs(g) > ROUNDING, g, 0)


RELATIVES = {
    "averaged": Relative(),
    "margin": Relative(margin, lambda tz: np.maximum(0, 1 - tz), guides=(-1, 1)),
    "adaline": Relative(adaline, lambda tz: (1 - tz) ** 2 / 2, rests=False),
    "logistic": Relative(logistic, lambda tz: np.logaddexp(0, -tz), rests=False),
}
