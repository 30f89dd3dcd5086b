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


@given(seeds, st.integers(1, 6), st.booleans(), st.sampled_from([1e-3, 1, 1e5]))
def test_separability_agrees_with_linear_programming(seed, features, bias, scale):
    rng = np.random.default_rng(seed)
    y = np.arange(2 * features + 3) % 2
    X = rng.normal(size=(len(y), features))
    signed = np.column_stack([X, np.full(len(y), float(bias))]) * (2 * y[:, None] - 1)
    program = linprog(np.zeros(features + 1), -signed, -np.ones(len(y)), bounds=(None, None))
    X[:, 0] *= scale
    assert theory.is_separable(visualizer.train(X, y, epochs=1, bias=bias)) == program.success


@pytest.mark.parametrize("rows", [30, 380, 400, 410, 420, 430, 450, 900])
@pytest.mark.parametrize("repeats", [False, True])
def test_wide_tables_are_judged_as_linear_programming_judges_them(rows, repeats):
    rng = np.random.default_rng(rows)  # random labels stop being separable near 2 × 211 rows
    X, y = rng.normal(size=(rows, 210)), rng.integers(0, 2, rows)
    if repeats:
        X[:, 0], X[:, 1] = 0, X[:, 2]
    signed = np.column_stack([X, np.ones(rows)]) * (2 * y[:, None] - 1)
    # The largest t with signed·u ≥ t, for u in a cube. It is 0 unless a separator exists.
    cube, goal = [(-1, 1)] * 212, np.append(np.zeros(211), -1)
    t = -linprog(goal, np.column_stack([-signed, np.ones(rows)]), np.zeros(rows), bounds=cube).fun
    scales = 10.0 ** rng.integers(-3, 6, 210)
    assert theory.is_separable(visualizer.train(X * scales, y, epochs=1)) == (t > 1e-7)


def test_one_contradiction_or_one_thin_gap_decides_a_wide_table():
    X, y = np.random.default_rng(0).normal(size=(100, 210)), np.arange(100) % 2
    X[1] = X[0]
    assert not theory.is_separable(visualizer.train(X, y, epochs=1))
    X[1, 5] += 1e-6
    assert theory.is_separable(visualizer.train(X, y, epochs=1))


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
    log = visualizer.load("halfplane", seed=seed, noise=noise, truth=truth)
    terms = theory.online_bound(log, np.arange(log.total_visits + 1))
    assert terms.mistakes[-1] > 0 and (terms.mistakes <= terms.bound).all()


@pytest.mark.parametrize(
    ("source", "options", "reason"),
    [
        ("halfplane", {"on_mistake": "wc + 2*y*xc"}, "rule"),
        ("tiny", {}, "truth"),
        ("halfplane", {"init": "random"}, "start"),
        ("halfplane", {"standardize": True}, "standardized"),
    ],
)
def test_no_online_bound_where_the_theorem_does_not_apply(source, options, reason):
    log = load(source, **options)
    assert (theory.online_bound(log), theory.why_no_online_bound(log)) == (None, reason)


def test_no_theorem_is_claimed_for_someone_elses_run():
    ours = load("halfplane")
    log = visualizer.TrainingLog(ours.data, ours.weights, ours.model)
    assert theory.is_separable(log)
    assert theory.largest_margin(log) is theory.online_bound(log) is None
    assert theory.mistakes_by_round(log, np.arange(3)) is None


def test_one_huge_cell_does_not_hide_a_separator_in_three_dimensions():
    X = [[1, 3, 0], [2, 1, 1], [3, 0, 0], [2, 4, 1], [3, 2, 0], [4, 1, 1], [0, 1e20, 0]]
    assert theory.is_separable(visualizer.train(X, [0, 0, 0, 1, 1, 1, 1], epochs=1))


def test_a_margin_too_small_to_measure_is_not_taken_for_none():
    X = [[1, 3], [2, 1], [3, 0], [2, 4], [3, 2], [4, 1], [0, 1e20]]
    log = visualizer.train(X, [0, 0, 0, 1, 1, 1, 1], epochs=1)
    assert theory.is_separable(log) and theory.why_no_mistake_bound(log) == "margin"
    assert theory.why_no_mistake_bound(load("xor")) == "inseparable"
    assert theory.why_no_mistake_bound(load("tiny", on_correct="0.9*wc")) == "rule"


def test_a_bound_past_the_range_of_a_float():
    """With γ = R = η = 1, −s + k = √(s² + k) at k = 2s + 1."""
    assert theory.Margin(1.0, 1.0, -3.0, 3.0, 1.0).bound == 7
    huge = theory.Margin(1e-200, 1e-200, -1e100, 1e100, 1e-100).bound
    assert huge / 10**400 == pytest.approx(2)
