"""The perceptron, with a pocket. Labels are 0 and 1."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy import ndarray


class Line(NamedTuple):
    w: ndarray
    b: float
    accuracy: float  # on the whole data set
    epoch: int  # when it was reached
    update: int


def predict(x: ndarray, w: ndarray, b: float) -> ndarray:
    """ŷ for one sample, or for each row of a table."""
    z = x @ w + b
    return np.where(z >= 0, 1, 0)


def train(
    X: ndarray, y: ndarray, w: ndarray, order: Callable[[int], ndarray], eta: float, cap: int = 100
) -> tuple[list[Line], list[float], Line]:
    """Return every line from the first to the last, the accuracy per epoch, and the pocket."""
    b = 0.0
    pocket = Line(w.copy(), b, np.mean(predict(X, w, b) == y), epoch=0, update=0)
    lines, accuracy_per_epoch = [pocket], []
    for epoch in range(1, cap + 1):  # the cap ends a run that does not converge
        for i in order(epoch):
            error = y[i] - predict(X[i], w, b)  # 0 when right, else +1 or −1
            if error != 0:
                w = w + eta * error * X[i]
                b = b + eta * error
                accuracy = np.mean(predict(X, w, b) == y)
                lines.append(Line(w.copy(), b, accuracy, epoch, update=len(lines)))
                if accuracy > pocket.accuracy:  # strictly: on a tie the older line stays
                    pocket = lines[-1]  # a copy of (w, b), which training never reads
        accuracy_per_epoch.append(lines[-1].accuracy)
        if lines[-1].epoch < epoch:  # a whole epoch without an update: converged
            break
    return lines, accuracy_per_epoch, pocket
