"""The right answers, from plain loops that share nothing with the product."""

from dataclasses import dataclass
from functools import cache
from itertools import combinations

import numpy as np
from scipy.optimize import minimize


@dataclass
class Run:
    """Row k of `weights` is (w₁, w₂, b) after k updates. Update k has index k − 1 in the lists."""

    X: np.ndarray
    y: np.ndarray
    eta: float
    weights: np.ndarray
    rows: list
    epoch_of: list
    epochs: int

    @property
    def updates(self):
        return len(self.rows)

    def scores(self, k):
        return self.X @ self.weights[k, :2] + self.weights[k, 2]

    def wrong(self, k):
        return (self.scores(k) >= 0) != self.y

    def accuracies(self):
        return np.array([1 - self.wrong(k).mean() for k in range(self.updates + 1)])

    def updates_per_epoch(self, k):
        return np.bincount(self.epoch_of[:k], minlength=self.epochs + 1)[1:]

    def angle_to(self, other, k):
        """In degrees, between the two w."""
        return abs(np.angle(complex(*self.weights[k, :2]) / complex(*other.weights[k, :2]), True))

    def signed_inputs(self):
        return np.column_stack([self.X, np.ones(len(self.X))]) * (2 * self.y[:, None] - 1)


def perceptron(X, y, start, eta, epochs):
    weights, rows, epoch_of = [np.array(start, float)], [], []
    inputs = np.column_stack([X, np.ones(len(X))])
    for epoch in range(1, epochs + 1):
        for row, (x, label) in enumerate(zip(inputs, y.tolist(), strict=True)):
            error = label - int(weights[-1] @ x >= 0)
            if error:
                weights.append(weights[-1] + eta * error * x)
                rows.append(row)
                epoch_of.append(epoch)
        if epoch not in epoch_of:
            break
    return Run(X, y, eta, np.array(weights), rows, epoch_of, epoch)


def clouds(seed, count, gap):
    """Two classes that take turns, centred `gap` apart and away from the origin."""
    y = np.arange(count) % 2
    noise = np.random.default_rng(seed).normal(size=(count, 2))
    return noise + np.array([0.5, -0.5]) + gap * np.outer(y, (0.8, 0.6)), y


@cache
def exercises():
    """The activity's separable and overlapping runs, drawn from one generator."""
    rng, runs = np.random.default_rng(42), []
    for means, variance in ((1.5, 5), 0.5), ((3, 4), 1.5):
        X = np.vstack([rng.multivariate_normal((m, m), variance * np.eye(2), 1000) for m in means])
        start = (*rng.normal(0, 0.01, size=2), 0)
        runs.append(perceptron(X, np.repeat([0, 1], 1000), start, 0.01, 100))
    return runs


def largest_margin(run):
    """The margin γ and the unit vector u that has it."""
    inputs = run.signed_inputs()
    clear = {"type": "ineq", "fun": lambda u: inputs @ u - 1}
    u = minimize(lambda u: u @ u, run.weights[-1], constraints=clear, tol=1e-10).x
    return 1 / np.linalg.norm(u), u / np.linalg.norm(u)


def best_accuracy(run):
    """Some best line passes just by two of the points, and gets both right."""
    most = 0
    for i, j in combinations(range(len(run.X)), 2):
        dx, dy = run.X[j] - run.X[i]
        right = np.delete(((run.X - run.X[i]) @ (-dy, dx) > 0) == run.y, [i, j])
        most = max(most, 2 + right.sum(), 2 + (~right).sum())
    return most / len(run.X)


@dataclass
class OnlineRun:
    """Each list has an entry for the start, and one for each round."""

    X: np.ndarray
    y: np.ndarray
    truth: np.ndarray
    weights: list
    mistakes: list
    bounds: list


def online(seed, count, truth):
    """The preset `halfplane`: points from a disc of radius 3, and w ← w + yx from w = 0."""
    square = np.random.default_rng(seed).uniform(-3, 3, (4096, 2))
    X, u = square[np.hypot(*square.T) <= 3][:count], np.array(truth)
    signs = np.sign(X @ u)
    w, mistakes, loss, radius = np.zeros(2), 0, 0, 0
    history = [(w, 0, 0)]
    for x, sign in zip(X, signs, strict=True):
        radius = max(radius, np.linalg.norm(x))
        if sign * (w @ x) <= 0:
            w, mistakes, loss = w + sign * x, mistakes + 1, loss + max(0, 1 - sign * (u @ x))
        reach = radius * np.linalg.norm(u)
        history.append((w, mistakes, loss + reach * np.sqrt(loss) + reach**2))
    return OnlineRun(X, (signs > 0).astype(int), u, *map(list, zip(*history, strict=True)))
