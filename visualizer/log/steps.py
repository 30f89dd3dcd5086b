"""The size of each update, for its arithmetic: w ← w + c·x and b ← b + d."""

from typing import NamedTuple

import numpy as np

from ..data.dataset import Array
from .rounding import SINGLE, is_coarse, multiples, rounding_of, tidiest


class Sizes(NamedTuple):
    w: Array  # c, or NaN where the change of w is no multiple of the sample
    b: Array  # d


def measured(weights: Array, samples: Array, bias: bool) -> Sizes:
    """From the weights alone, as the simplest numbers that their rounding allows."""
    noise = SINGLE * abs(weights) + (0 if is_coarse(weights) else rounding_of(weights))
    changes = np.diff(weights, axis=0)
    tolerance = noise[1:] + noise[:-1] + SINGLE * abs(changes)
    features = slice(weights.shape[1] - bias)
    whole, of_w, of_b = (
        simplest(*multiples(changes[:, part], tolerance[:, part], samples[:, part]))
        for part in (slice(None), features, slice(-1, None))
    )
    apart = np.isnan(whole)
    return Sizes(np.where(apart, of_w, whole), np.where(apart, of_b, whole))


def simplest(least: Array, most: Array) -> Array:
    """One size for as many of the ranges as share it, as a learning rate would be."""
    found = np.full(len(least), np.nan)
    found[(least <= 0) & (most >= 0)] = 0
    at = np.flatnonzero((least <= most) & np.isnan(found))
    if len(at):
        signs = np.sign(most[at])
        low, high = np.sort(abs(np.array([least[at], most[at]])), axis=0)
        middle = np.sort(low + high)[len(at) // 2] / 2
        shared = (low <= middle) & (middle <= high)
        common = tidiest(low[shared].max(), high[shared].min())
        found[at] = signs * np.where((low <= common) & (common <= high), common, tidiest(low, high))
    return found
