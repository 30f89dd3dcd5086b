from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import visualizer
from helpers import load
from visualizer.analysis import best_line
from visualizer.analysis.best_line import Search, best_accuracy, best_weights

seeds = st.integers(0, 10**6)


def best_cut(places, labels):
    """The most that a threshold on one number gets right."""
    places, labels = np.asarray(places), np.asarray(labels, bool)
    order = np.argsort(places)
    gains = np.cumsum(np.where(labels[order], -1, 1))
    last_of_equals = np.append(places[order][1:] != places[order][:-1], True)
    right = labels.sum() + np.append(0, gains[last_of_equals])
    return max(right.max(), len(labels) - right.min())


def exact_best(X, y):
    """In fractions: the line through each two points, turned a little about any place on it."""
    points = np.array([[Fraction(value) for value in row] for row in X.tolist()])
    best = max(y.sum(), len(y) - y.sum())
    for p, q in combinations(points, 2):
        if (p != q).any():
            sides = (points - p) @ [p[1] - q[1], q[0] - p[0]]
            on = sides == 0
            right = ((sides > 0) == y)[~on].sum()
            along = best_cut(points[on] @ (q - p), y[on])
            best = max(best, max(right, (~on).sum() - right) + along)
    return best


def labels(rng, count):
    return np.append([0, 1], rng.integers(0, 2, count - 2))


@given(seeds, st.integers(3, 16), st.sampled_from([1, 0.1, 1e-200]), st.sampled_from([0, 2000]))
def test_it_is_exact_on_a_grid_in_any_units(seed, count, unit, offset):
    rng = np.random.default_rng(seed)
    X, y = rng.integers(0, 4, (count, 2)), labels(rng, count)
    assert Search((X + offset) * [unit, 0.3], y).finish() == exact_best(X, y)


@given(seeds, st.integers(4, 12), st.sampled_from([3, 99999, -1e20, 1e100]), st.booleans())
def test_it_is_exact_with_a_huge_cell_or_row(seed, count, huge, whole_row):
    rng = np.random.default_rng(seed)
    X, y = rng.normal(size=(count, 2)), labels(rng, count)
    X[0, : 1 + whole_row] = huge
    assert Search(X, y).finish() == exact_best(X, y)


@pytest.mark.parametrize("seed", range(6))
def test_the_bounds_discard_nothing_on_rows_of_points(seed):
    rng = np.random.default_rng(seed)
    X = np.column_stack([rng.normal(size=400), rng.integers(0, 1 + seed % 3, 400)])
    X[:2] = rng.normal(size=(2, 2))
    search = Search(X, (X[:, 0] + rng.normal(0, 3, 400) > 0).astype(int))
    assert search.finish() == max(best_line.sweep(search.spots, n).best for n in range(400))


@given(seeds, st.sampled_from([1, 2, 4]), st.sampled_from([1, 0.1, 1e-100]), st.booleans())
def test_the_line_itself_scores_that_count(seed, rows, unit, standardize):
    rng = np.random.default_rng(seed)
    X, y = rng.integers(0, (5, rows), (12, 2))[:, rng.permutation(2)], labels(rng, 12)
    log = visualizer.train((X + 7) * [unit, 0.3], y, epochs=1, standardize=standardize)
    *w, b = log.in_original_units(best_weights(log))
    assert ((log.data.X @ w + b >= 0) == y).sum() == exact_best(X, y)


def test_a_sentinel_leaves_the_data_separable():
    X = [[1, 3], [2, 1], [3, 0], [2, 4], [3, 2], [4, 1], [0, 1e20]]
    assert best_accuracy(visualizer.train(X, [0, 0, 0, 1, 1, 1, 1], epochs=5)) == 1


@pytest.fixture
def sweeps(monkeypatch):
    pivots, real = [], best_line.sweep
    monkeypatch.setattr(best_line, "sweep", lambda s, pivot: pivots.append(pivot) or real(s, pivot))
    return pivots


def test_one_huge_cell_does_not_make_it_quadratic(sweeps):
    rng = np.random.default_rng(0)
    y = labels(rng, 20_000)
    X = rng.normal(size=(len(y), 2)) + y[:, None]
    X[1, 1] = 99999  # of class 1, and on its side of any good line
    assert Search(X, y).finish() == Search(X[np.arange(len(y)) != 1], np.delete(y, 1)).finish() + 1
    assert len(sweeps) < 100


def test_collinear_points_do_not_make_it_quadratic(sweeps):
    rng = np.random.default_rng(0)
    t, y = rng.normal(size=20_000), labels(rng, 20_000)
    assert Search(np.column_stack([t, 0.3 * t + 0.1]), y).finish() == best_cut(t, y)
    assert len(sweeps) < 100


def test_two_slanting_rows_do_not_make_it_quadratic(sweeps):
    rng = np.random.default_rng(1)
    t, y, upper = rng.normal(size=2000), labels(rng, 2000), np.arange(2000) < 900
    slanting = Search(np.column_stack([t, 0.3 * t + upper]), y).finish()
    assert len(sweeps) < 100 and slanting == Search(np.column_stack([t, upper]), y).finish()


@pytest.mark.parametrize("units", [(1, 1), (1e20, 1), (1e-200, 1e-200)])
def test_through_the_origin(units):
    data = load("moons").data
    turns = np.linspace(0, 2 * np.pi, 20000)
    scores = np.column_stack([np.cos(turns), np.sin(turns)]) @ data.X.T
    log = visualizer.train(data.X * units, data.y, bias=False, epochs=1)
    assert best_accuracy(log) == ((scores >= 0) == data.y).mean(axis=1).max()
