"""Perceptrons as students write them, right and wrong. They share no code with the checker."""

from dataclasses import dataclass, replace

import numpy as np

MISTAKES = {
    "b in the feature loop": "bias_per_feature",
    "sign": "wrong_sign",
    "sign in w": "wrong_sign_w",
    "sign in b": "wrong_sign_b",
    "y times x": "zero_one_labels",
    "no b update": "bias_never_updated",
    "b without eta": "bias_without_eta",
    "error again": "error_recomputed",
    "predict first": "stale_predictions",
    "always": "updates_when_right",
    "unit w": "normalised",
    "unit w and b": "normalised",
}


@dataclass(frozen=True)
class Habits:
    eta: float = 0.01
    epochs: int = 8
    order: str = "given"
    signed: bool = False
    tie: str = "positive"
    threshold: bool = False
    bias_first: bool = False
    bias: bool = True
    dtype: type = np.float64
    decimals: int | None = None
    record: str = "update"
    zero_start: bool = False
    stop: bool = True
    cut: float = 1.0  # the share of the history that is handed in
    mistake: str | None = None

    def but(self, **changes):
        return replace(self, **changes)


def some_habits(rng):
    def one_of(*choices):
        return choices[rng.integers(len(choices))]

    bias = rng.random() < 0.8
    return Habits(
        eta=one_of(0.01, 0.01, 0.1, 0.5, 1.0, 0.037, 1 / 3),
        epochs=one_of(3, 8, 20),
        order=one_of("given", "given", "shuffle", "reshuffle", "reversed", "drawn"),
        signed=one_of(False, True),
        tie=one_of("positive", "negative", "mistake", "sign"),
        threshold=bias and rng.random() < 0.25,
        bias_first=bias and rng.random() < 0.25,
        bias=bias,
        dtype=one_of(np.float64, np.float64, np.float32),
        decimals=one_of(None, None, 4, 6),
        record=one_of("visit", "update", "epoch"),
        zero_start=one_of(False, True),
        stop=one_of(False, True),
        cut=one_of(1.0, 1.0, 1.0, rng.uniform(0.1, 1)),
    )


def some_data(rng, grid=None):
    """Two clouds, which may overlap, lie on a grid or repeat samples."""
    count, features = rng.choice([6, 20, 50, 120]), rng.choice([1, 2, 2, 2, 3, 6])
    y = np.arange(count) % 2
    y = rng.permutation(y) if rng.random() < 0.7 else np.sort(y)
    X = rng.normal(size=(count, features)) + rng.choice([1, 2, 4]) * y[:, None] + rng.normal()
    if rng.random() < 0.25 if grid is None else grid:
        X = X.round(rng.integers(2))
    if rng.random() < 0.2:
        X, y = np.vstack([X, X[:3]]), np.append(y, y[:3])
    return X, y


def loop(X, y, habits, seed=0):
    """The history, as rows."""
    h, rng = habits, np.random.default_rng(seed)
    X, (count, features) = X.astype(h.dtype), X.shape
    w = (np.zeros(features) if h.zero_start else rng.normal(0, 0.01, features)).astype(h.dtype)
    b, eta = h.dtype(0), h.dtype(h.eta)

    def error_of(i):
        z = w @ X[i] + b
        guess = float(z > 0)
        if z == 0:
            guess = {"positive": 1, "negative": 0, "mistake": 1 - y[i], "sign": 0.5}[h.tie]
        return h.dtype((y[i] - guess) * (2 if h.signed else 1))

    def row():
        last = [-b if h.threshold else b] if h.bias else []
        return [*last, *w] if h.bias_first else [*w, *last]

    history, order = [row()], np.arange(count)
    order = {"shuffle": rng.permutation(count), "reversed": order[::-1]}.get(h.order, order)
    for _ in range(h.epochs):
        if h.order in ("reshuffle", "drawn"):
            order = rng.choice(count, count, replace=h.order == "drawn")
        at_first, updates = [error_of(i) for i in range(count) if h.mistake == "predict first"], 0
        for i in order:
            error = at_first[i] if at_first else error_of(i)
            if h.mistake == "always":
                error = h.dtype((2 * y[i] - 1) * (2 if h.signed else 1))
            if error:
                updates += 1
                if h.mistake == "y times x":
                    error *= h.dtype(y[i])
                for j in range(features):
                    if h.mistake == "error again":
                        error = error_of(i)
                    w[j] += (
                        eta * error * X[i, j] * (-1 if h.mistake in ("sign", "sign in w") else 1)
                    )
                if h.bias:
                    b += {
                        "b in the feature loop": features * eta * error,
                        "sign": -eta * error,
                        "sign in b": -eta * error,
                        "no b update": 0,
                        "b without eta": error,
                        "error again": eta * error_of(i),
                    }.get(h.mistake, eta * error)
                if h.mistake == "unit w":
                    w /= np.linalg.norm(w) or 1
                if h.mistake == "unit w and b":
                    size = np.linalg.norm([*w, b]) or 1
                    w, b = w / size, b / size
                if h.record == "update":
                    history.append(row())
            if h.record == "visit":
                history.append(row())
        if h.record == "epoch":
            history.append(row())
        if h.stop and not updates:
            break
    history = np.array(history[: max(1, round(h.cut * len(history)))])
    return history if h.decimals is None else history.round(h.decimals)
