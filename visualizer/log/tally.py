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
        if groups := huddles(self.scorer, self.weights[new]):
            for group in tracked(groups, len(groups), "scoring"):
                weights = self.weights[new[group]]
                close = counts_if_close(self.scorer, weights)
                self.known[new[group]] = self.scorer.count(weights) if close is None else close
        else:
            self.known[new] = self.scorer.count(self.weights[new])
        return np.asarray(self.known[rows])
