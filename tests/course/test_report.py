"""The report's claims, checked against plain loops that use nothing of the package.

The sweep draws small clouds, to stay quick. `SWEEP_POINTS=1000` runs it at the report's own size.
"""

import os
import re
from math import atan2, degrees
from types import SimpleNamespace

import numpy as np
import pytest
from scipy.optimize import linprog

from visualizer.course import evidence
from visualizer.course.activity import run_activity
from visualizer.course.report import report_markdown
from visualizer.data.gaussians import exercises
from visualizer.log.settings import Settings

SWEEP_POINTS = int(os.environ.get("SWEEP_POINTS", 60))


def draw(seed, order, points):
    rng = np.random.default_rng(seed)
    for means, variance in ((1.5, 5), 0.5), ((3, 4), 1.5):
        X = np.vstack(
            [rng.multivariate_normal([m, m], variance * np.eye(2), points) for m in means]
        )
        rows = np.arange(2 * points) if order == "given" else rng.permutation(2 * points)
        yield X[rows], (rows >= points).astype(int), rng.normal(0, 0.01, 2)


def run(X, y, start, eta=0.01, cap=100):
    (w1, w2), b = map(float, start), 0.0
    samples, lines, visits, counts = np.c_[X, y].tolist(), [(w1, w2, b)], [], []
    while len(counts) < cap and 0 not in counts[-1:]:
        for i, (x1, x2, label) in enumerate(samples):
            if error := label - (w1 * x1 + w2 * x2 + b >= 0):
                w1, w2, b = w1 + eta * error * x1, w2 + eta * error * x2, b + eta * error
                lines.append((w1, w2, b))
                visits.append((len(counts), i))
        counts.append(len(visits) - sum(counts))
    lines, inputs = np.array(lines), np.c_[X, np.ones(len(X))].T
    parts = np.array_split(lines, len(lines) // 100 + 1)
    right = np.concatenate([((part @ inputs >= 0) == y.astype(bool)).sum(axis=1) for part in parts])
    return SimpleNamespace(
        lines=lines,
        w=lines[-1, :2],
        b=b,
        visits=visits,
        counts=counts,
        right=right,
        accuracy=right / len(y),
        converged=counts[-1] == 0,
    )


def is_separable(X, y):
    signed = np.c_[X, np.ones(len(X))] * (2 * y[:, None] - 1)
    return linprog(np.zeros(3), -signed, -np.ones(len(X)), bounds=(None, None)).success


def most_right(X, y):
    """Turn a line about every point, which can itself be put on either side."""
    best = 0
    for pivot in range(len(X)):
        dx, dy = np.delete(X - X[pivot], pivot, axis=0).T
        right = (dy > 0) == np.delete(y, pivot)
        scores = right.sum() + np.cumsum(1 - 2 * right[np.argsort(np.arctan2(dy, dx) % np.pi)])
        best = max(best, scores.max() + 1, len(X) - scores.min())
    return best


def parting(a, b):
    pairs = zip([*a.visits, None], [*b.visits, None], strict=False)
    return next((k for k, (mine, theirs) in enumerate(pairs, 1) if mine != theirs), None)


def percent(share):
    return "100%" if share == 1 else f"{share + 1e-9:.2%}"


def weights(line):
    return f"w = ({line[0]:.6f}, {line[1]:.6f}), b = {line[2]:z.2f}"


def exercise_1_claims(X, y, start, order):
    """Pairs of some words and whether the report must say them, or else must not."""
    one, fast, zero = run(X, y, start), run(X, y, start, 1.0), run(X, y, (0, 0), 1.0)
    separable, epochs, updates = is_separable(X, y), len(one.counts), len(one.visits)
    final = percent(one.accuracy[-1])
    for words in "with and without a line", "A line can separate them", "which allows at most":
        yield words, separable
    for words in "when there is no line to find", "this draw is not", "even Exercise 1 fails":
        yield words, not separable
    if not separable:
        yield f"even the best line gets {len(X) - most_right(X, y)} point", True
    for words in "a perfect line exists", "it must converge", "Figure 3 meets that assumption":
        yield words, separable and not one.converged
    yield f"[stops by itself](exercise1.html#end) after {epochs} epochs", one.converged
    yield (
        f"[last update](exercise1.html#update={updates}) came in epoch {epochs - 1}.",
        one.converged,
    )
    yield "the promise kept", one.converged
    yield f"the last epoch still made {one.counts[-1]} update", not one.converged
    yield "No point is misclassified", one.accuracy[-1] == 1
    yield f"ending at an accuracy of {final}", True
    yield f"makes {updates:,} update", True
    yield f"ends at {weights(one.lines[-1])}, with an accuracy of {final}", True
    yield f"per epoch were [{', '.join(map(str, one.counts[:40]))}", True
    yield f"No epoch made more than {max(one.counts)} update", order == "given"
    yield "all of class 0, then all of class 1.", order == "given"
    yield "shuffled once", order == "shuffle"

    angle = degrees(abs(atan2(*one.w) - atan2(*fast.w)))
    yield f"are {angle:.3f}° apart", True
    yield "nearly the same", angle < 1
    both = one.converged and fast.converged
    yield "took more epochs", both and len(fast.counts) > epochs
    yield "took fewer epochs", both and len(fast.counts) < epochs
    yield "took just as many epochs", both and len(fast.counts) == epochs
    yield "Only the smaller rate", one.converged and not both
    yield "Only the larger rate", fast.converged and not both
    share = np.linalg.norm(start) / np.linalg.norm(X, axis=1).mean()
    yield f"is {100 * share:.1%} of an average step, and with η = 1.0 it is {share:.3%}", True
    yield f"the two runs part at update {parting(one, fast)}.", one.visits != fast.visits
    yield "both runs make the very same mistakes", one.visits == fast.visits
    yield f"at update {parting(fast, zero)} the run with η = 1.0 parts", fast.visits != zero.visits
    yield "the start alone makes the predictions", fast.visits[0] != zero.visits[0]
    yield "exactly the mistakes of a run that starts at zero", fast.visits == zero.visits
    yield f"| {len(zero.visits):,} | {weights(zero.lines[-1])} |", True
    yield "update on exactly the same visits", run(X, y, (0, 0)).visits == zero.visits


def exercise_2_claims(X, y, start, order, longer):
    two, best, size = run(X, y, start), most_right(X, y), len(X)
    pocket, ends = two.right.argmax(), two.accuracy[np.cumsum(two.counts)]
    yield f"[at {percent(two.accuracy[-1])}](exercise2.html#end)", True
    yield f"(exercise2.html#update={pocket}) scores {percent(two.accuracy[pocket])}", True
    yield f"[Pocket, from epoch {two.visits[pocket - 1][0] + 1 if pocket else 0}]", True
    yield f"at the end of any epoch is {percent(ends.max())}", True
    yield f"stayed between {percent(ends.min())} and {percent(ends.max())}", True
    yield f"made at least {min(two.counts):,} update", min(two.counts) > 0
    yield f"the best gets {best:,} of {size:,} points right", True
    yield f"the best of {len(two.lines):,} lines", True
    for subject, k in ("The pocket is", pocket), ("the final weights are", -1):
        gap = 100 * (best - two.right[k]) / size
        yield f"{subject} {gap:.2f} percentage points below", gap > 0
        yield f"{subject} as accurate as", gap == 0
    good = 50 * (best - two.right) <= size
    yield "stopped on a good line", good[-1]
    yield f"{good.sum():,} came within 2 points", good.any()
    yield "never came within", not good.any()

    centres = np.array([X[y == label].mean(axis=0) for label in (0, 1)])
    sides, ones = (centres @ two.w + two.b > 0).tolist(), X @ two.w + two.b >= 0
    yield f"The final line is at {-two.b / np.linalg.norm(two.w):z.2f},", True
    yield "It passes between them, and", sides == [False, True]
    yield "faces the wrong way", sides == [True, False]
    yield "It falls short of both", all(sides)
    yield "It lies beyond both", not any(sides)
    yield f"calls {percent(ones.mean())} of all points class 1", True
    clear = two.b < 0 and ones.mean() >= 0.98
    yield "between the origin and the clouds", clear
    yield f"the clouds, with {np.sum(~ones)} point", clear
    last_label = y[two.visits[-1][1]]
    yield "The order decides", order == "given" and ones.mean() > 0.75 and last_label == 1
    across = centres[1] - centres[0]
    yield f"must be {centres.mean(axis=0) @ across / np.linalg.norm(across):.1f} times", True
    step = 0.01 * np.linalg.norm(X[two.visits[-1][1]]) / np.linalg.norm(two.w)
    yield f"#update={len(two.visits)}&view=vectors) is {step:.0%} of the length", True
    worst = np.diff(two.right).argmin() + 1
    before, after = map(percent, two.accuracy[worst - 1 : worst + 1])
    yield f"(exercise2.html#update={worst}) took the accuracy from {before} to {after}", True

    for eta, cap in (0.01, 100 * longer), (0.001, 100):
        other = run(X, y, start, eta, cap)
        scores = f"{percent(other.accuracy[-1])} | {percent(other.accuracy.max())}"
        yield f"| η = {eta}, {cap:,} epochs | {other.counts[-1]:,} | {scores} |", True
        yield "All three were still updating", not other.converged


def check(seed, order, points):
    activity = run_activity(Settings(seed=seed, order=order), points)
    text = " ".join(report_markdown(activity, "html", "").split())
    text = re.sub(r"−(?=\d)", "-", text)
    first, second = draw(seed, order, points)
    claims = [
        *exercise_1_claims(*first, order),
        *exercise_2_claims(*second, order, evidence.LONGER),
    ]
    assert [(words, holds) for words, holds in claims if (words in text) != holds] == []
    return text


@pytest.mark.parametrize("order", ["given", "shuffle"])
@pytest.mark.parametrize("seed", range(40))
def test_the_claims_hold_for_any_seed(seed, order, monkeypatch):
    monkeypatch.setattr(evidence, "LONGER", 2)
    check(seed, order, SWEEP_POINTS)


@pytest.mark.parametrize(
    ("seed", "order", "words"),
    [
        (42, "shuffle", "It falls short of both"),
        (2, "given", "when there is no line to find"),
        (3, "given", "Even the smaller share counts"),
        (59, "given", "it must converge"),
    ],
)
def test_the_claims_hold_in_the_rarer_cases(seed, order, words, monkeypatch):
    monkeypatch.setattr(evidence, "LONGER", 1)
    assert words in check(seed, order, 1000)


def test_the_claims_hold_in_the_default_report():
    assert "is 95% of the length of the final w" in check(42, "given", 1000)


@pytest.mark.parametrize("points", [1, 3, 1000])
def test_only_separable_draws_are_called_separable(points):
    for seed in range(40):
        for data, _, _ in exercises(seed, points, shuffle=False):
            assert ("separable" in data.name.lower()) == is_separable(data.X, data.y)
