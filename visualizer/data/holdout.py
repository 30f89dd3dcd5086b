"""Test points: samples that are scored but never trained on."""

from dataclasses import replace

import numpy as np

from ..errors import require
from .dataset import Array
from .gaussians import Problem

STREAM = 1  # the split draws from a stream of its own, so it changes no other draw


def hold_out(problem: Problem, share: float, seed: int) -> Problem:
    """Set aside this share of each class. The other rows keep their order of visits."""
    data = problem.data
    rng = np.random.default_rng([seed, STREAM])
    held = np.zeros(len(data), bool)
    for label, count in enumerate(quotas(np.bincount(data.y), share)):
        members = np.flatnonzero(data.y == label)
        require(
            count < len(members) or not count,
            f"`holdout={share:g}` leaves no sample of {data.classes[label]} to train on",
        )
        held[rng.permutation(members)[:count]] = True
    require(held.any(), f"`holdout={share:g}` of {len(data):,} rows is less than one row")
    kept = replace(data, X=data.X[~held], y=data.y[~held], test_X=data.X[held], test_y=data.y[held])
    order = (np.cumsum(~held) - 1)[problem.order[~held[problem.order]]]
    return problem._replace(data=kept, order=order)


def quotas(sizes: Array, share: float) -> list[int]:
    """Each class's share, rounded so that together they are the share of the whole."""
    exact = share * sizes
    counts = np.floor(exact).astype(int)
    short = int(share * sizes.sum() + 0.5) - counts.sum()
    counts[np.argsort(counts - exact, kind="stable")[:short]] += 1
    return list(counts.tolist())
