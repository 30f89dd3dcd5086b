"""How many samples each row of a run's weights gets right. No row is scored twice."""

import numpy as np

from ..data.dataset import Array
from ..progress import tracked
from .huddle import counts_if_close, huddles
from .scoring import Scorer


class Tally:
    def __init__(self, scorer: Scorer, weights: Array) -> None:
        self.scorer, self.weights, self.known = scorer, weights, np.full(len(weights), -1)

    def counts(self, rows: Array) -> Array:
        new = np.unique(rows[self.known[rows] < 0])
        weights = self.weights[new]
        if groups := huddles(self.scorer, weights):
            for group in tracked(groups, len(groups), "scoring"):
                alike = weights[group]
                close = counts_if_close(self.scorer, alike)
                self.known[new[group]] = self.scorer.count(alike) if close is None else close
        else:
            self.known[new] = self.scorer.count(weights)
        return np.asarray(self.known[rows])
