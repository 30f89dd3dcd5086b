"""Two ways to hurry `perceptron.learn`. Neither changes a single weight.

A sample that is plainly right changes nothing, so NumPy looks ahead and leaves such visits out.
And long vectors are NumPy's arrays, though short ones are quicker as lists.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ..data.dataset import Array
from ..log.scoring import ROUNDING
from .laps import Laps
from .perceptron import Vector, Visit, learn

LONG = 16  # components
RARE = 16  # with short vectors, looking ahead pays once updates are this many visits apart
NEAREST, FARTHEST = 16, 4096  # visits looked at in one go
TINY = 1e-290  # a smaller score has lost digits, so it is never plainly right


class Hurried:
    def __init__(self, laps: Laps, start: Vector, eta: float) -> None:
        self.laps, self.eta, self.long = laps, eta, len(start) >= LONG
        self.w: Any = np.array(start) if self.long else start
        self.updates = len(laps.labels)  # in the latest epoch. Expect many in the first
        self.longest = float(abs(laps.inputs).sum(axis=1).max())
        self.growth = eta * abs(laps.inputs).sum(axis=0)  # the most that an epoch adds to |w|

    def learn(self, on_the_line: tuple[int, int]) -> Iterator[tuple[int, int, Vector]]:
        sums = (predict, add) if self.long else ()
        for update in learn(self.epochs(), self.w, self.eta, on_the_line, None, *sums):
            self.w = update[2]
            self.updates += 1
            yield update

    def epochs(self) -> Iterator[Iterator[Visit]]:
        previous, signed = None, np.empty(0)
        for done, order in enumerate(self.laps.orders()):
            apart, self.updates = len(order) // self.updates, 0
            if self.long or apart >= RARE:
                if order is not previous:
                    previous, signed = order, self.laps.inputs[order]
                    signed *= 2 * self.laps.labels[order, None] - 1
                yield self.doubtful(done, order, signed, min(max(2 * apart, NEAREST), FARTHEST))
            else:
                yield self.laps.every_visit(done, order)

    def doubtful(self, epochs_done: int, order: Array, signed: Array, span: int) -> Iterator[Visit]:
        """The visits of one epoch that the weights of the moment may get wrong."""
        largest = (np.abs(self.w) + self.growth).max()
        plainly = np.array(2 * ROUNDING * largest * self.longest + TINY)
        inputs, labels, count, done = self.laps.inputs, self.laps.labels, len(order), 0
        while done < count:
            right = signed[done : done + span].dot(self.w) > plainly
            place = int(right.argmin())
            if right[place]:
                done += span
                continue
            row, done = order.item(done + place), done + place + 1
            x: Any = inputs[row] if self.long else inputs[row].tolist()
            yield epochs_done * count + done, (x, labels.item(row))


def predict(w: Any, x: Any, on_the_line: int) -> int:
    z = float(w.dot(x))
    return on_the_line if abs(z) <= ROUNDING * abs(w).dot(abs(x)) else int(z > 0)


def add(w: Any, step: float, x: Any) -> Any:
    new = w + step * x
    new[abs(new) <= ROUNDING * abs(w)] = 0
    return new
