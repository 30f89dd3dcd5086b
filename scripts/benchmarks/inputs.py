"""Seeded data for the benchmark, and a student's loop whose history can be checked."""

import numpy as np


def noisy(rows: int, features: int, classes: int = 2) -> tuple[np.ndarray, np.ndarray]:
    """Clouds whose centres are about two standard deviations apart, so training never ends."""
    rng = np.random.default_rng(7)
    y = rng.integers(0, classes, rows)
    centres = np.outer([0, 2], np.ones(features))
    if classes > 2:
        centres = rng.normal(0, 1.5, (classes, features))
    return rng.normal(size=(rows, features)) + centres[y] / features**0.5, y


def pixels(rows: int) -> tuple[np.ndarray, np.ndarray]:
    """28 by 28 grey levels, mostly 0, in two classes that differ a little."""
    rng = np.random.default_rng(7)
    y = rng.integers(0, 2, rows)
    inked = 0.35 * rng.random(784) + 0.2 * rng.random((2, 784)) * (rng.random(784) < 0.5)
    return (rng.random((rows, 784)) < inked[y]) * rng.integers(1, 256, (rows, 784)), y


def write_table(path: str, X: np.ndarray, y: np.ndarray, prefix: str = "f") -> None:
    header = ",".join(["label", *(f"{prefix}{j}" for j in range(X.shape[1]))])
    style = "%d" if X.dtype.kind == "i" else "%.6g"
    np.savetxt(path, np.column_stack([y, X]), style, ",", header=header, comments="")


def history(X: np.ndarray, y: np.ndarray, epochs: int) -> list[np.ndarray]:
    """The weights after every visit, with the bias last."""
    inputs = np.column_stack([X, np.ones(len(X))])
    entries = [w := np.zeros(inputs.shape[1])]
    for _ in range(epochs):
        for x, label in zip(inputs, y, strict=True):
            if error := label - int(x @ w >= 0):
                w = w + 0.01 * error * x
            entries.append(w)
    return entries
