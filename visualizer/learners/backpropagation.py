"""A network with one hidden layer. Each bias is a last weight, whose input is always 1."""

from collections.abc import Iterator

import numpy as np

from ..data.dataset import Array


def log_loss(z: Array, y: Array) -> float:
    """The mean of −log σ(z) where y is 1, and of −log(1 − σ(z)) where it is 0."""
    return float(np.mean(np.logaddexp(0, z) - y * z))


def loss_and_slopes(W: Array, v: Array, X: Array, y: Array) -> tuple[float, Array, Array]:
    """The loss, and how fast it grows with each weight.

    W has a row for each hidden unit, v is the output's weights, and each row of X ends in 1.
    """
    # Forwards, from the inputs to the prediction.
    h = np.tanh(X @ W.T)
    z = h @ v[:-1] + v[-1]
    p = (1 + np.tanh(z / 2)) / 2  # σ(z), the probability of class 1, written so as not to overflow

    # Backwards, by the chain rule.
    z_slope = (p - y) / len(y)
    v_slope = np.append(z_slope @ h, z_slope.sum())
    h_slope = np.outer(z_slope, v[:-1])
    W_slope = (h_slope * (1 - h**2)).T @ X  # the slope of tanh is 1 − tanh²
    return log_loss(z, y), W_slope, v_slope


def learn(
    W: Array, v: Array, X: Array, y: Array, eta: float
) -> Iterator[tuple[Array, Array, float]]:
    """Yield the weights and their loss, at the start and after each step downhill."""
    while True:
        loss, W_slope, v_slope = loss_and_slopes(W, v, X, y)
        yield W, v, loss
        W, v = W - eta * W_slope, v - eta * v_slope
