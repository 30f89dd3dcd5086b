"""Runs that our perceptron did not make."""

import csv

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import SGDClassifier

import visualizer
from helpers import load
from visualizer import TrainingLog
from visualizer.data.dataset import Dataset
from visualizer.log.logfile import dumps, loads
from visualizer.log.model import Linear
from visualizer.log.route import Route
from visualizer.vocabulary import TIES


def reopened(log):
    again = loads(dumps(log))
    assert dumps(again) == dumps(log) and list(again) == list(log)
    return again


def test_scikit_learns_weights_give_scikit_learns_numbers(tmp_path):
    data, model = load("moons").data, SGDClassifier("log_loss", random_state=0)
    history, scores, decisions = [], [], []
    for _ in range(6):
        model.partial_fit(data.X, data.y, classes=[0, 1])
        history.append([*model.coef_[0], *model.intercept_])
        scores.append(model.score(data.X, data.y))
        decisions.append(model.decision_function(data.X + 1))

    log = reopened(TrainingLog(data, history, columns={"loss": [np.nan, 5, 4, 3, 2, 1]}))
    assert log.accuracies(np.arange(6)).tolist() == scores
    assert (log.pocket.accuracy, log.pocket.update) == (max(scores), np.argmax(scores))
    np.testing.assert_allclose([log.decision(k, data.X + 1) for k in range(6)], decisions)
    np.testing.assert_equal(log.columns["loss"], [np.nan, 5, 4, 3, 2, 1])
    assert (log.epochs, log.total_visits, log.stopped, log.settings) == (0, 5, "ended", None)
    assert (log.rows.tolist(), log.errors.tolist(), log.row_at(3)) == ([-1] * 5, [0] * 5, -1)
    assert log.order.tolist() == list(range(200)) and not len(log.accuracy_per_epoch)
    step = log.update(2)
    assert (step.epoch, step.sample, step.z, step.prediction) == (0, None, None, None)
    assert [*step.w, step.b] == history[2]

    visualizer.save(log, tmp_path / "steps.csv")
    second = list(csv.DictReader((tmp_path / "steps.csv").read_text().splitlines()))[1]
    assert {second[key] for key in ("epoch", "sample", "x1", "y", "z", "error")} == {""}
    assert float(second["accuracy"]) == scores[2]


def test_a_learner_that_moves_on_every_visit_in_its_own_order():
    data = load("tiny").data
    inputs, rows = np.column_stack([data.X, np.ones(8)]), [5, 2, 5, 0, 7, 2, 1, 0, 0, 3]
    history, zs = [np.array([0.1, -0.2, 0.3])], []
    for row in rows:  # Adaline
        zs.append(inputs[row] @ history[-1])
        history.append(history[-1] + 0.02 * (2 * data.y[row] - 1 - zs[-1]) * inputs[row])

    log = reopened(TrainingLog(data, history, route=Route(rows), epoch_visits=[0, 4, 8, 10]))
    assert [step.z for step in log] == pytest.approx(zs)
    assert [step.prediction for step in log] == [int(z >= 0) for z in zs]
    assert [step.epoch for step in log] == [1] * 4 + [2] * 4 + [3] * 2
    assert log.rows.tolist() == rows and log.order.tolist() == [5, 2, 0, 7, 1, 3, 4, 6]
    assert log.updates_per_epoch.tolist() == [4, 4, 2] and not log.converged


def test_a_mistake_that_changed_nothing_is_still_a_mistake():
    log = TrainingLog(load("and").data, [[0, 0, 1]], route=Route(range(4)), total_visits=4)
    steps = [reopened(log).visit(number) for number in (1, 4)]
    assert [(s.prediction, s.error, s.updated) for s in steps] == [(1, -1, False), (1, 0, False)]


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ({"weights": []}, "rows of 3 numbers"),
        ({"weights": [[1, 2]]}, "rows of 3 numbers"),
        ({"weights": [[1, 2, np.nan]]}, "finite"),
        ({"route": Route([4])}, "does not have"),
        ({"visits": [0]}, "out of order"),
        ({"visits": [9], "epoch_visits": [0, 4]}, "end at the last visit"),
        ({"route": Route([0]), "errors": [1]}, "labels"),
        ({"stopped": "bored"}, "`stopped`"),
        ({"columns": {"loss": [1, np.inf]}}, "'loss'"),
    ],
)
def test_a_log_that_could_not_be_opened_cannot_be_made(parts, cause):
    with pytest.raises(visualizer.InputError, match=cause):
        TrainingLog(load("and").data, **{"weights": np.eye(2, 3), **parts})


@pytest.mark.parametrize("order", ["given", "shuffle", "reshuffle"])
def test_visit_rows_repeated_give_every_visit(order):
    log = load("tiny", order=order)
    rows = [log.visit(number + 1).sample - 1 for number in range(log.total_visits)]
    assert np.resize(log.visit_rows, log.total_visits).tolist() == rows
    assert len(log.visit_rows) == (log.total_visits if order == "reshuffle" else 8)
    assert log.order.tolist() == rows[:8]


def test_a_small_score_is_not_a_tie():
    X = np.array([[1, 1], [2, 1], [4, 5], [5, 4]]) * 1e-13
    log = visualizer.train(X, [0, 0, 1, 1], init=(0.003, -0.01), epochs=1)
    assert (log.scorer.scores(log.weights[0]) < 0).all() and log.visits[0] == 3
    assert log.scorer.right(log.weights[0]).tolist() == [True, True, False, False]


def test_a_point_at_the_mean_is_still_a_tie_when_standardized():
    log = visualizer.train([0.1, 0.2, 0.3], [0, 1, 1], standardize=True, init=[1])
    assert (log.visit(2).z, log.updates) == (0, 0)


@given(
    st.integers(0, 10**6), st.sampled_from(TIES), st.sampled_from([2, 20]), st.sampled_from([1, 30])
)
def test_ties_are_those_of_exact_arithmetic_in_any_units(seed, tie, features, powers):
    rng = np.random.default_rng(seed)
    X, weights = rng.integers(-3, 4, (30, features)), rng.integers(-3, 4, (9, features + 1))
    y, units = rng.integers(0, 2, 30), 0.3 * 10.0 ** rng.integers(-powers, powers, features)
    z = weights[:, :-1] @ X.T + weights[:, -1:]
    guesses = np.where(z == 0, {"positive": 1, "negative": 0, "mistake": 1 - y}[tie], z > 0)
    data = Dataset("grid", X * units, y)
    log = TrainingLog(data, 0.1 * weights / [*units, 1], Linear.on(data, tie=tie))
    assert (np.sign(log.scorer.scores(log.weights)) == np.sign(z)).all()
    assert (log.scorer.right(log.weights) == (guesses == y)).all()
    assert (log.accuracies(np.arange(9)) == (guesses == y).mean(axis=1)).all()
    assert log.pocket.accuracy == (guesses == y).mean(axis=1).max()
