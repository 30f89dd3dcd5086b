"""Which learning rates a history could have used."""

import numpy as np

from ..data.dataset import Array
from ..log.rounding import multiples
from .evidence import Evidence, Rate

VOTERS, MOST_RATES = 24, 8
USUAL = [
    Rate(float(f"{digits}e-{power}"))
    for power in (2, 1, 0, 3, 4)
    for digits in (1, 2, 5, 3, 4, 6, 7, 8, 9, 1.5, 2.5)
]


def step_rates(evidence: Evidence, features: int | None = None) -> list[Rate]:
    """If each change is one update: the rates that most changes of w fit, and that of b."""
    steps = evidence.changes[:VOTERS]
    changes, tolerance = abs(evidence.change(steps)), evidence.tolerance(steps)
    features = features or evidence.features
    # Column by column in memory, since NumPy is slow along short rows.
    x, noise = (np.asfortranarray(a[:, :features]) for a in (evidence.inputs, evidence.input_noise))
    x = abs(x)
    blur = noise / np.maximum(x.max(axis=1, keepdims=True), 1e-300)
    by_w = [
        multiples(change, allowed + blur * change.max(), x)
        for change, allowed in zip(changes[:, :features], tolerance[:, :features], strict=True)
    ]
    rates = elected(by_w)
    if evidence.bias:
        least, most = changes[:, -1:] - tolerance[:, -1:], changes[:, -1:] + tolerance[:, -1:]
        by_b = elected(list(zip(least, most, strict=True)))[:2]
        agreed = [w for w in rates for b in by_b if abs(w.value - b.value) <= w.slack + b.slack]
        rates = [*agreed, *rates, *by_b]
    return distinct(rates)


def distinct(rates: list[Rate]) -> list[Rate]:
    first: dict[float, Rate] = {}
    for rate in rates:
        first.setdefault(rate.value, rate)
    return list(first.values())


def elected(ballots: list[tuple[Array, Array]]) -> list[Rate]:
    """Each ballot is the ranges that one change allows. The rates in most ballots win."""
    kept = [(least > 0) & (least <= most) & np.isfinite(most) for least, most in ballots]
    ballots = [(a[k], b[k]) for (a, b), k in zip(ballots, kept, strict=True) if k.any()]
    if not ballots:
        return []
    points, places = np.unique(np.concatenate([a for a, _ in ballots])[:10_000], return_index=True)
    votes = sum(
        np.sort(least).searchsorted(points, "right") > np.sort(most).searchsorted(points)
        for least, most in ballots
    )
    won = votes == np.max(votes)
    waiting, rates = points[won][places[won].argsort()], list[Rate]()  # the earliest change first
    while len(waiting) and len(rates) < MOST_RATES:
        point = waiting[0]
        holding = [(a[k], b[k]) for a, b in ballots if (k := (a <= point) & (point <= b)).any()]
        least, most = max(a.min() for a, _ in holding), min(b.max() for _, b in holding)
        rates.append(Rate.between(float(least), float(most)))
        waiting = waiting[(waiting < least) | (waiting > most)]
    return rates
