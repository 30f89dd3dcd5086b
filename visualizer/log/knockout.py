"""Rule out the weights that cannot beat the pocket, without scoring them on every sample.

The samples come in rounds, and a rival drops out once it is too far behind to catch up. In a large
table they come in a random order, so that it can drop out sooner. Only the samples on which a rival
and the pocket disagree tell them apart, and a better rival wins most of those. By Hoeffding's
inequality, its chance of being t behind after m of them is below exp(−t² / 2m).
"""

from math import log

import numpy as np

from ..data.dataset import Array
from .scoring import BLOCK, Scorer, rough_directions

LARGE = 20_000  # samples
CHANCE = 1e-15  # that a round in a large table rules out a better rival
SEED = 0x706F636B6574  # not one that a user's own shuffle is likely to share
ROUNDS, SMALLEST_ROUND = 12, 512  # and their samples
FEWEST_RIVALS = 64  # that are multiplied at once


class Knockout:
    def __init__(self, scorer: Scorer, weights: Array) -> None:
        self.scorer, self.random = scorer, len(scorer.y) > LARGE
        self.groups = at_random(len(scorer.y)) if self.random else hardest_first(scorer, weights)
        self.rounds = [scorer.only(rows) for rows in self.groups]
        self.hold(weights[0])

    def hold(self, weights: Array) -> None:
        """These are the weights to beat. For each round, keep a bit for each of their mistakes."""
        wrong = ~self.scorer.right(weights)
        self.pocket = [np.packbits(wrong[rows]) for rows in self.groups]

    def ceilings(self, rivals: Array) -> Array:
        """For each row of weights, a count that it cannot exceed, or 0 if it has dropped out."""
        pocket = self.pocket  # another thread may `hold` new weights meanwhile
        rows, rough = np.arange(len(rivals)), rough_directions(rivals)
        behind, disagreed = np.zeros((2, len(rows)), np.int64)
        to_come = sum(map(ones, pocket))
        to_beat = len(self.scorer.y) - to_come
        for samples, theirs in zip(self.rounds, pocket, strict=True):
            if not len(rows):
                break
            wrong, mistakes = surely_wrong(samples, rough), ones(theirs)
            behind += ones(wrong) - mistakes
            to_come -= mistakes  # only these let a rival catch up
            still_in = behind < to_come
            if self.random:
                disagreed += ones(wrong ^ theirs)
                still_in &= behind <= np.sqrt(-2 * log(CHANCE) * disagreed)
            rows, rough, behind, disagreed = (a[still_in] for a in (rows, rough, behind, disagreed))
        ceilings = np.zeros(len(rivals), np.int64)
        ceilings[rows] = to_beat - behind
        return ceilings


def hardest_first(scorer: Scorer, weights: Array) -> list[Array]:
    """The samples in groups, beginning with those that the run most often gets wrong."""
    some = weights[np.linspace(0, len(weights) - 1, 64).astype(int)]
    order = scorer.rough_scores(rough_directions(some)).mean(axis=0).argsort()
    return np.array_split(order, np.clip(len(order) // SMALLEST_ROUND, 1, ROUNDS))


def at_random(count: int) -> list[Array]:
    """Later groups are larger, since few rivals reach them."""
    ends = np.geomspace(2 * SMALLEST_ROUND, count, ROUNDS).astype(int)
    return np.split(np.random.default_rng(SEED).permutation(count), ends[:-1])


def surely_wrong(samples: Scorer, rough: Array) -> Array:
    """A bit for each row of weights and each sample."""
    step = max(FEWEST_RIVALS, BLOCK // len(samples.y))
    parts = (rough[start : start + step] for start in range(0, len(rough), step))
    return np.vstack([np.packbits(samples.rough_scores(p) < -samples.doubt, 1) for p in parts])


def ones(bits: Array) -> Array:
    return np.asarray(np.bitwise_count(bits).sum(axis=-1, dtype=np.int64))
