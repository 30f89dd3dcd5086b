from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linprog
from sklearn.svm import LinearSVC

import visualizer
from helpers import load
from visualizer.analysis import theory
from visualizer.analysis.best_line import best_accuracy
from visualizer.analysis.findings import findings

seeds = st.integers(0, 10**6)


def test_the_activitys_reference_figures():
    margin = theory.largest_margin(load("separable"))
    assert (margin.radius, margin.gamma) == pytest.approx((9.17356, 0.0506015), rel=1e-6)
    assert best_accuracy(load("overlapping")) == 1439 / 2000


def test_the_margin_is_a_support_vector_machines():
    log = load("tiny")
    machine = LinearSVC(C=1e5, loss="hinge", fit_intercept=False, tol=1e-10, max_iter=10**6)
    gamma = 1 / np.linalg.norm(machine.fit(log.inputs, log.data.y).coef_)
    assert theory.largest_margin(log).gamma == pytest.approx(gamma, rel=1e-4)


def brute_force_best(X, y):
    """Every line near two of the points, nudged each way at each of them."""
    best = max(y.sum(), len(y) - y.sum())
    for p, q in combinations(np.unique(X, axis=0), 2):
        for a, b in product((-1e-6, 1e-6), repeat=2):
            normal = np.array([p[1] - q[1], q[0] - p[0]])
            start, along = p + a * normal, q - p + (b - a) * normal
            right = (((X - start) @ [-along[1], along[0]] > 0) == y).sum()
            best = max(best, right, len(y) - right)
    return best


@given(seeds, st.integers(4, 22), st.booleans())
def test_the_best_line_is_exact_even_on_a_grid(seed, count, grid):
    rng = np.random.default_rng(seed)
    X = rng.integers(0, 4, (count, 2)) * 0.1 if grid else rng.normal(size=(count, 2))
    X[0], y = (0.1, 0.7), np.append([0, 1], rng.integers(0, 2, count - 2))
    assert best_accuracy(visualizer.train(X, y, epochs=1)) == brute_force_best(X, y) / count


def test_the_best_line_through_the_origin():
    log = load("moons", bias=False, epochs=1)
    turns = np.linspace(0, 2 * np.pi, 20000)
    scores = np.column_stack([np.cos(turns), np.sin(turns)]) @ log.data.X.T
    assert best_accuracy(log) == ((scores >= 0) == log.data.y).mean(axis=1).max()


@given(seeds, st.integers(1, 6), st.booleans(), st.sampled_from([1e-3, 1, 1e5]))
def test_separability_agrees_with_linear_programming(seed, features, bias, scale):
    rng = np.random.default_rng(seed)
    y = np.arange(2 * features + 3) % 2
    X = rng.normal(size=(len(y), features))
    signed = np.column_stack([X, np.full(len(y), float(bias))]) * (2 * y[:, None] - 1)
    program = linprog(np.zeros(features + 1), -signed, -np.ones(len(y)), bounds=(None, None))
    X[:, 0] *= scale
    assert theory.is_separable(visualizer.train(X, y, epochs=1, bias=bias)) == program.success


@given(seeds, st.sampled_from([0.01, 1.0]), st.sampled_from([0, 0.1, 5]))
def test_the_weights_stay_between_the_proofs_bounds(seed, eta, spread):
    start = tuple(np.random.default_rng(seed).normal(0, spread, 3))
    log = visualizer.load("margin", seed=seed, points=15, eta=eta, init=start, epochs=5000)
    margin, k = theory.largest_margin(log), np.arange(log.updates + 1)
    size = np.linalg.norm(log.weights, axis=1)
    assert log.converged and log.updates <= margin.bound
    assert (margin.lower(k) <= size + 1e-9).all() and (size <= margin.upper(k) + 1e-9).all()
    assert margin.lower(margin.bound + 1) > margin.upper(margin.bound + 1)


@given(seeds, st.sampled_from([0, 0.2]), st.sampled_from([(1, 0.5), (-9, 4), (0.1, 0)]))
def test_online_mistakes_never_pass_the_bound(seed, noise, truth):
    terms = theory.online_bound(visualizer.load("halfplane", seed=seed, noise=noise, truth=truth))
    assert terms.mistakes[-1] > 0 and (terms.mistakes <= terms.bound).all()


@pytest.mark.parametrize("options", [{"on_mistake": "wc + 2*y*xc"}, {"init": "random"}])
def test_no_online_bound_where_the_theorem_does_not_apply(options):
    assert theory.online_bound(load("halfplane", **options)) is None


def test_the_epoch_cap_is_not_taken_for_inseparable():
    X = [[100, 100], [101, 100], [102, 103], [103, 103]]
    found = findings(visualizer.train(X, [0, 0, 1, 1]))
    assert (found["converged"], found["separable"]) == (False, True)
    assert "`standardize=True`" in " ".join(found["notes"])
    assert visualizer.train(X, [0, 0, 1, 1], standardize=True).converged


def test_a_costly_figure_is_left_out_and_said():
    found = findings(load("overlapping", points=10001, epochs=1))
    assert (found["separable"], found["best_accuracy"]) == (False, None)
    assert "20,000" in found["notes"][0]
