"""What can be known about a run beyond its log: separability, margins and mistake bounds."""

from decimal import Context, Decimal, localcontext
from functools import lru_cache
from math import degrees, floor
from typing import NamedTuple

import numpy as np

from ..data.dataset import Array
from ..log.fan import WIDEST, typical_place
from ..log.model import Linear
from ..log.run import TrainingLog
from ..log.scoring import directions, lengths
from .best_line import best_accuracy
from .separators import has_separator, widest_separator


class Margin(NamedTuple):
    """The widest separation of the vectors that the perceptron sees."""

    gamma: float
    radius: float  # R, the longest vector
    head_start: float  # how far the initial weights already point along the best direction
    start_length: float
    eta: float

    def lower(self, k: Array) -> Array:
        """Each update moves w at least ηγ along the best direction."""
        return np.maximum(0, self.head_start + k * self.eta * self.gamma)

    def upper(self, k: Array) -> Array:
        return longest(self.start_length, self.eta * self.radius, k)

    @property
    def bound(self) -> int:
        """The last k at which the lower curve is still under the upper one."""
        return floor(Context(prec=2000).multiply(self.root(), Decimal("1.000000001")))

    @property
    def crossing(self) -> tuple[float, float]:
        """The k at which the curves meet, and their height there."""
        k = float(self.root())
        return k, float(self.upper(np.array(k)))

    def root(self) -> Decimal:
        with localcontext(Context(prec=2000)):  # these squares can pass the range of a float
            gamma, radius, head_start, start_length, eta = map(Decimal, self)
            gain, step = gamma / radius, eta * radius
            ahead, start = head_start / step, start_length / step
            half = Decimal("0.5") - ahead * gain
            return (
                half + (half**2 + gain**2 * max(Decimal(0), start**2 - ahead**2)).sqrt()
            ) / gain**2


def longest(start_length: float, step: float, k: Array) -> Array:
    """Each mistake adds at most (ηR)² to ‖w‖², whether or not the data is separable."""
    return np.asarray(np.hypot(start_length, step * np.sqrt(k)))


def follows_standard_rule(log: TrainingLog) -> bool:
    """The theorems need it. Of someone else's run it is not known."""
    return log.settings is not None and log.settings.standard


def radius(log: TrainingLog) -> float:
    return float(lengths(log.inputs).max())


def signed_inputs(log: TrainingLog) -> Array:
    return np.asarray(log.inputs * (2 * log.data.y[:, None] - 1))


@lru_cache(maxsize=4)
def is_separable(log: TrainingLog) -> bool:
    """Whether some weights get every sample right, whatever this run found."""
    if (best := best_accuracy(log)) is not None:
        return best == 1
    # Separability survives any linear map, and any stretching of one vector. So ask it of
    # well-conditioned vectors.
    model = log.model if log.linear else Linear.on(log.data)
    inputs = np.array(model.inputs(log.data.X))
    if model.bias:
        inputs[:, :-1] -= typical_place(inputs[:, :-1])[0]
    sizes = [np.median(column[column > 0]) if column.any() else 1 for column in abs(inputs).T]
    sizes = np.maximum(sizes, abs(inputs).max(axis=0) / WIDEST)
    signed = directions(inputs / sizes) * (2 * log.data.y[:, None] - 1)
    return has_separator(signed)


@lru_cache(maxsize=4)
def largest_margin(log: TrainingLog) -> Margin | None:
    """None unless a separator leaves measurable room on both sides, and η is known."""
    if log.settings is None or not log.linear:
        return None
    signed = signed_inputs(log)
    u = widest_separator(signed) if is_separable(log) else None
    if u is None:
        return None
    start = log.weights[0]
    gamma = float((signed @ u).min())
    return Margin(gamma, radius(log), float(start @ u), float(lengths(start)), log.settings.eta)


def why_no_mistake_bound(log: TrainingLog) -> str | None:
    """One of "rule", "inseparable", or "margin": separable, by too little to measure."""
    if not follows_standard_rule(log):
        return "rule"
    if not is_separable(log):
        return "inseparable"
    return None if largest_margin(log) else "margin"


def angle_between(a: Array, b: Array) -> float | None:
    """In degrees; None if either has no direction."""
    if not (np.any(a) and np.any(b)):
        return None
    a, b = directions(a), directions(b)
    return degrees(2 * np.arctan2(lengths(a - b), lengths(a + b)))


class OnlineBound(NamedTuple):
    """M ≤ L + R‖u‖√L + R²‖u‖², with one entry for each round that was asked about."""

    mistakes: Array
    radius: Array
    loss: Array
    norm: float
    bound: Array


def why_no_online_bound(log: TrainingLog) -> str | None:
    """The assumption that fails: "rule", "truth", "start" or "standardized"."""
    if not follows_standard_rule(log):
        return "rule"
    if log.data.truth is None:
        return "truth"
    if log.weights[0].any():
        return "start"
    if log.model.standardized:
        return "standardized"
    return None


def mistakes_by_round(log: TrainingLog, rounds: Array) -> Array | None:
    """None for someone else's run, which may have made mistakes that changed nothing."""
    if log.settings is None:
        return None
    return np.asarray(log.visits[log.errors != 0].searchsorted(rounds, side="right"))


def online_bound(log: TrainingLog, rounds: Array | None = None) -> OnlineBound | None:
    """By default, at the last round only: a run may have millions."""
    if log.data.truth is None or why_no_online_bound(log):
        return None
    rounds = np.array([log.total_visits]) if rounds is None else rounds
    u, count = np.array(log.data.truth), len(log.data)
    hinge = np.maximum(0, 1 - signed_inputs(log)[log.rows, : len(u)] @ u)
    mistakes = log.visits.searchsorted(rounds, side="right")
    loss = np.append(0, np.cumsum(hinge))[mistakes]
    reach = np.append(0, np.maximum.accumulate(lengths(log.inputs)[log.order]))
    reach = reach[np.minimum(rounds, count)]
    norm = float(lengths(u))
    bound = loss + reach * norm * np.sqrt(loss) + (reach * norm) ** 2
    return OnlineBound(mistakes, reach, loss, norm, bound)
