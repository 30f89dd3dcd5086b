import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import Perceptron

import visualizer
from helpers import load
from visualizer.course import perceptron
from visualizer.course.activity import run_activity, summary
from visualizer.learners.training import rerun
from visualizer.log.huddle import counts_if_close, huddles
from visualizer.log.knockout import LARGE, Knockout
from visualizer.log.pocket import WORTH_THREADS
from visualizer.log.scoring import Scorer
from visualizer.log.settings import Settings

AS_GENERATED = [
    "w = (0.050497, 0.028872), b = −0.25",
    "26 (73 updates)",
    "100%",
    "37 (101 updates), 100%",
    "w = (0.054484, 0.048043), b = −0.07 (289 updates)",
    "50.15%",
    "71.10%: w = (0.010664, 0.008727), b = −0.07",
    "86 (update 247)",
]
SHUFFLED = [
    "w = (0.031891, 0.028736), b = −0.20",
    "2 (48 updates)",
    "100%",
    "2 (25 updates), 100%",
    "w = (0.068178, 0.096455), b = −0.46 (76,620 updates)",
    "64.85%",
    "70.70%: w = (0.070947, 0.065048), b = −0.48",
    "40 (update 30,008)",
]


@pytest.mark.parametrize(("order", "expected"), [("given", AS_GENERATED), ("shuffle", SHUFFLED)])
def test_the_activitys_published_results(order, expected):
    assert [value for _, value in summary(run_activity(Settings(order=order)))] == expected


@pytest.mark.parametrize("source", ["separable", "overlapping", "moons"])
@pytest.mark.parametrize("order", ["given", "shuffle"])
def test_scikit_learn_ends_at_the_same_weights(source, order):
    log = load(source, order=order, epochs=7)
    oracle = Perceptron(shuffle=False, tol=None, max_iter=log.epochs, eta0=0.01)
    X, y = log.data.X[log.order], log.data.y[log.order]
    oracle.fit(X, y, coef_init=np.array([log.weights_at(0)[0]]), intercept_init=np.zeros(1))
    np.testing.assert_allclose([*log.w, log.b], [*oracle.coef_[0], *oracle.intercept_], atol=1e-12)
    assert log.accuracy == oracle.score(X, y)


@given(st.integers(0, 10**6), st.integers(1, 5), st.integers(4, 60))
def test_every_update_is_the_plain_perceptrons(seed, features, count):
    rng = np.random.default_rng(seed)
    y = np.arange(count) % 2
    X = rng.normal(size=(count, features)) + y[:, None]
    log = visualizer.train(X, y, epochs=12, seed=seed)
    start = np.array(log.weights_at(0)[0])
    lines, per_epoch, pocket = perceptron.train(X, y, start, lambda _: range(count), 0.01, cap=12)
    for step, before, after in zip(log, lines[:-1], lines[1:], strict=True):
        x = X[step.sample - 1]
        assert (step.epoch, step.accuracy) == (after.epoch, after.accuracy)
        assert step.pocket.accuracy == max(line.accuracy for line in lines[: after.update + 1])
        np.testing.assert_allclose(
            [step.z, *step.w, step.b, *(0.01 * step.error * x)],
            [x @ before.w + before.b, *after.w, after.b, *(after.w - before.w)],
            atol=1e-12,
        )
    assert log.accuracy_per_epoch.tolist() == per_epoch
    assert (log.pocket.update, log.pocket.epoch) == (pocket.update, pocket.epoch)


@pytest.mark.parametrize(
    "options", [{}, {"bias": False}, {"standardize": True}, {"tie": "mistake"}]
)
def test_pruning_leaves_the_pocket_exact(options):
    log = load("overlapping", order="shuffle", epochs=15, **options)
    accuracy = (((log.weights @ log.inputs.T) >= 0) == log.data.y).sum(axis=1)
    records = np.flatnonzero(np.diff(np.maximum.accumulate(accuracy), prepend=-1))
    assert log.records[0].tolist() == records.tolist()


@pytest.mark.parametrize("rows", [15_000, LARGE + 1])
def test_the_pocket_of_a_large_table_is_exact_although_threads_share_the_search(rows):
    rng = np.random.default_rng(1)
    y = np.sort(rng.integers(0, 2, rows))  # so that the first rows are no fair sample
    X = rng.normal(size=(rows, 5)) + y[:, None] / 2
    log = visualizer.train(X, y, epochs=2, order="shuffle")
    assert log.updates * len(y) > WORTH_THREADS
    right = [np.count_nonzero((log.inputs @ w >= 0) == y) for w in log.weights]
    records = np.flatnonzero(np.diff(np.maximum.accumulate(right), prepend=-1))
    assert log.records[0].tolist() == records.tolist()


@pytest.mark.parametrize("rows", [3_000, LARGE + 1])
def test_so_is_the_pocket_of_several_classes(rows):
    rng = np.random.default_rng(2)
    y = rng.integers(0, 4, rows)
    log = visualizer.train(rng.normal(size=(rows, 4)) + 2.5 * np.eye(4)[y], y, epochs=1)
    tables = log.weights.reshape(-1, 4, 5)
    right = [np.count_nonzero((log.inputs @ table.T).argmax(axis=1) == y) for table in tables]
    records = np.flatnonzero(np.diff(np.maximum.accumulate(right), prepend=-1))
    assert log.records[0].tolist() == records.tolist()


@pytest.mark.parametrize("learner", ["averaged", "margin", "logistic"])
@pytest.mark.parametrize("scales", [(1, 1), (1, 3, 0.01)])
def test_so_is_the_pocket_of_a_learner_that_takes_small_steps(learner, scales):
    rng = np.random.default_rng(3)
    y = rng.integers(0, 2, 3000)
    X = (rng.normal(size=(len(y), len(scales))) + y[:, None]) * scales
    log = visualizer.train(X, y, epochs=3, learner=learner, eta=0.002)
    right = np.array([np.count_nonzero((log.inputs @ w >= 0) == y) for w in log.weights])
    records = np.flatnonzero(np.diff(np.maximum.accumulate(right), prepend=-1))
    assert log.records[0].tolist() == records.tolist()
    assert counts_if_close(log.scorer, log.weights[-200:]).tolist() == right[-200:].tolist()


def test_close_weights_keep_the_rule_for_ties():
    grid = np.mgrid[-20:21, -20:21].reshape(2, -1).T
    y = np.random.default_rng(4).integers(0, 2, len(grid))
    weights = np.array([[100, -100 - k % 3] for k in range(30)], float)
    scorer = Scorer(grid.astype(float), y, "mistake", "terms")
    right = (weights @ grid.T * (2 * y - 1) > 0).sum(axis=1)
    assert counts_if_close(scorer, weights).tolist() == right.tolist()


@pytest.mark.parametrize("features", [2, 3])
def test_every_accuracy_of_a_long_run_is_exact_although_like_weights_share_work(
    features, monkeypatch
):
    monkeypatch.setattr("visualizer.log.huddle.WORTH_SORTING", 0)
    rng = np.random.default_rng(5)
    y = rng.integers(0, 2, 1500)
    log = visualizer.train((rng.normal(size=(1500, features)) + y[:, None]) * 3, y, epochs=60)
    groups = huddles(log.scorer, log.weights)
    assert any(counts_if_close(log.scorer, log.weights[rows]) is not None for rows in groups)
    expected = [np.mean((log.inputs @ w >= 0) == y) for w in log.weights[1:]]
    assert [step.accuracy for step in log] == expected


def test_a_rival_that_wins_by_one_sample_in_a_large_table_is_never_ruled_out():
    """Its wins and its losses are half of the table each, so luck has all the room it can have."""
    for seed in range(20):
        sides = np.random.default_rng(seed).permutation(np.arange(LARGE + 1) % 2)
        inputs = np.column_stack([1.0 - 2 * sides, np.zeros((len(sides), 2))])
        scorer = Scorer(inputs, np.ones(len(sides), int), "positive", "terms")
        pocket, rival = np.array([[-1.0, 0, 0], [1, 0, 0]])
        assert Knockout(scorer, pocket[None]).ceilings(rival[None]) == LARGE // 2 + 1


def test_visits_that_changed_nothing_are_recoverable():
    log = load("tiny", order="reshuffle")
    steps = [log.visit(n) for n in range(1, log.total_visits + 1)]
    epochs = [[s.sample for s in steps if s.epoch == e + 1] for e in range(log.epochs)]
    assert all(sorted(epoch) == list(range(1, 9)) for epoch in epochs) and epochs[0] != epochs[1]
    assert [s for s in steps if s.updated] == list(log)
    for step in steps:
        assert step.z == np.dot(step.w_before, step.x) + step.b_before
        assert step.prediction == (step.z >= 0) and step.updated == (step.prediction != step.y)


def test_every_update_of_the_blackboard_example_moves_w():
    log = load("tiny")
    assert log.updates == 7 and all(step.w != step.w_before for step in log)
    third = log.update(3)
    assert (third.w_before, third.b_before, third.sample, third.z) == ((1, 4), 0, 8, 11)
    assert (third.w, third.b) == ((2, 1), -1)


def test_the_log_cannot_be_changed():
    log = load("tiny")
    with pytest.raises(AttributeError):
        log.weights = None
    for array in log.weights, log.visits, log.data.X, log.updates_per_epoch, log.records[0]:
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 1


@pytest.mark.parametrize(("tie", "updates"), [("positive", 11), ("negative", 10), ("mistake", 18)])
@pytest.mark.parametrize("eta", [1, 0.1, 0.01, 0.3])
def test_the_and_gate_gives_the_blackboards_count_at_any_rate(tie, updates, eta):
    log = load("and", init="zero", eta=eta, tie=tie)
    assert (log.updates, log.converged, log.accuracy) == (updates, True, 1)


def test_xor_ends_on_a_vertical_line_or_on_none():
    log = load("xor", init="zero", eta=1)
    assert (log.updates, log.w, log.b) == (398, (-1, 0), 0)
    assert load("xor", init="zero", eta=0.1, tie="mistake").w == (0, 0)


def test_standardized_weights_convert_to_the_original_units():
    log = load("moons", standardize=True)
    *w, b = log.in_original_units(log.weights[-1])
    np.testing.assert_allclose(log.data.X @ w + b, log.inputs @ log.weights[-1], atol=1e-12)
    np.testing.assert_allclose(log.inputs[:, :2].std(axis=0), 1)


def test_a_rerun_keeps_the_points_and_the_start():
    log = load("separable")
    other = rerun(log, order="shuffle")
    assert other.data is log.data and other.weights_at(0) == log.weights_at(0)
    assert sorted(other.order) == list(log.order) != list(other.order)


def test_a_chosen_start_leaves_the_points_alone():
    log = load("overlapping", init=(1.0, 2.0, 3.0), epochs=1)
    assert log.weights_at(0) == ((1, 2), 3)
    assert np.array_equal(log.data.X, load("overlapping").data.X)
