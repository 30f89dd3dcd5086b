"""Directions u with signed·u > 0, where each row of `signed` is an input times its label, ±1."""

import numpy as np

from ..data.dataset import Array
from ..log.scoring import directions, lengths

WIDE = 200  # inputs: beyond this, the search for the widest separator is slow
NEWTON_STEPS = 40
NO_ROOM = 1e-13  # a margin that rounding would hide
SHARES = 0.5 ** np.arange(12)  # of a step


def has_separator(signed: Array) -> bool:
    """The rows are unit vectors."""
    verdict = by_newton(signed) if signed.shape[1] > WIDE else None
    return widest_separator(signed) is not None if verdict is None else verdict


def by_newton(signed: Array) -> bool | None:
    """Shrink the squares of the amounts by which scores fall short of 1. None if that is slow.

    Either all the scores become positive, or the rows cancel out when their shortfalls weigh
    them. Then no direction can agree with all of them (Gordan's theorem).
    """
    scores = np.zeros(len(signed))
    v = np.zeros(signed.shape[1])
    for _ in range(NEWTON_STEPS):
        if scores.min() > NO_ROOM * lengths(v):
            return True
        short, shortfalls = signed[scores < 1], 1 - scores[scores < 1]
        pull = shortfalls @ short
        if lengths(pull) < NO_ROOM * shortfalls.sum():
            return False
        curvature = short.T @ short
        step = np.linalg.solve(curvature + NO_ROOM * len(short) * np.eye(len(v)), pull)
        left = np.maximum(1 - scores - np.outer(SHARES, signed @ step), 0)
        losses = np.vecdot(left, left)
        v += step * SHARES[losses <= losses.min() * (1 + 1e-9)][0]  # the longest of the best
        scores = signed @ v
    return None


def widest_separator(signed: Array) -> Array | None:
    """The direction u with the largest min(signed·u), if that is positive.

    The shortest v with signed·v ≥ 1 is a least-distance problem, which non-negative least
    squares solves (Lawson and Hanson). It is solved for the rows that bind, found a few at a time.
    """
    from scipy.optimize import nnls  # slow to import, and rarely needed

    signed = signed / (np.abs(signed).max() or 1)
    target = np.append(np.zeros(signed.shape[1]), 1)
    # A round is slow where rows are long, so begin with those that least squares finds hardest.
    fit = np.linalg.lstsq(signed.T @ signed, signed.sum(axis=0))[0]
    rows = np.argsort(signed @ fit)[: max(500, 2 * signed.shape[1])]
    longest = 0.0
    while True:
        system = np.vstack([signed[rows].T, np.ones(len(rows))])
        binding = signed[rows[nnls(system, target, maxiter=50 * len(rows))[0] > 0]]
        v = np.linalg.lstsq(binding, np.ones(len(binding)))[0]
        scores = signed @ v
        if scores[rows].min() < 0.5:
            return None
        worst = np.argsort(scores)[:500]
        missed = np.setdiff1d(worst[scores[worst] < 1 - 1e-9], rows)
        if not len(missed):
            return directions(v)
        if lengths(v) > 1.001 * longest:  # while v grows, no set of rows can come round again
            longest, rows = float(lengths(v)), rows[scores[rows].argsort()[: len(binding) + 200]]
        rows = np.concatenate([rows, missed])
