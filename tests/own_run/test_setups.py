"""Loops that prepare their data in their own way, and slips that are not on the list."""

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_iris
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

import visualizer
from students import Habits, loop

IRIS = load_iris()
X, Y = IRIS.data[:100, [0, 2]], IRIS.target[:100]
NAMES = IRIS.target_names[Y]
PLAIN = Habits(eta=0.1, zero_start=True, epochs=30)


def test_exact_weights_with_few_digits_ring_the_very_sample():
    rng, w = np.random.default_rng(0), np.zeros(3)
    history, used = [w], []
    for i in rng.integers(0, 100, 300):
        if error := Y[i] - (w @ [*X[i], 1] >= 0):
            history.append(w := w + 0.1 * error * np.append(X[i], 1))
            used.append(X[i].tolist())
    log = visualizer.from_weights(X, Y, history)
    assert [list(step.x) for step in log] == used and visualizer.check(log).eta == 0.1


@pytest.mark.parametrize("order", ["given", "reshuffle"])
@pytest.mark.parametrize("record", ["visit", "update", "epoch"])
def test_either_class_may_be_the_positive_one(record, order):
    history = loop(X, 1 - Y, PLAIN.but(record=record, order=order, zero_start=False), seed=1)
    log = visualizer.from_weights(X, NAMES, history)
    verdict = visualizer.check(log)
    assert verdict.ok and "Its positive class is setosa." in verdict.message
    assert log.weights[-1].tolist() == history[-1].tolist()
    assert log.predict(X).tolist() == NAMES.tolist()


@pytest.mark.parametrize("seed", [4, 5])
def test_a_wrong_sign_is_not_taken_for_the_other_class(seed):
    rng = np.random.default_rng(seed)
    y = np.arange(20) % 2
    X = rng.integers(-2, 3, (20, 2)) + np.outer(2 * y - 1, (0, 3))
    history = loop(X, y, Habits(mistake="sign", record="epoch", epochs=6), seed)
    log = visualizer.from_weights(X, y, history)
    assert log.accuracy == 0 and visualizer.check(log).cause == "wrong_sign"


@pytest.mark.parametrize("ddof", [0, 1])
def test_standardized_columns_are_recognised(ddof):
    X, y = IRIS.data[50:, :2], IRIS.target[50:] - 1
    scaled = (X - X.mean(axis=0)) / X.std(axis=0, ddof=ddof)
    history = loop(scaled, y, PLAIN.but(epochs=2))
    log = visualizer.from_weights(X, y, history)
    assert visualizer.check(log).verified and "standardized" in visualizer.check(log).message
    np.testing.assert_allclose(log.inputs[:, :2], scaled, atol=1e-12)


@pytest.mark.parametrize(("place", "value"), [(0, 1), (2, 1), (0, -1)])
def test_a_column_of_ones_is_the_bias(place, value):
    wide = np.insert(X, place, value, axis=1)
    history = loop(wide, Y, PLAIN.but(bias=False))
    log = visualizer.from_weights(wide, Y, history)
    assert log.data.features == ("x₁", "x₂") and log.b == value * history[-1, place]
    assert log.accuracy == 1 and visualizer.check(log).verified


def test_the_sign_of_b_is_not_turned_on_a_guess():
    gate = visualizer.load("or").data
    history = loop(gate.X, gate.y, PLAIN.but(mistake="always", record="epoch", epochs=6))
    log = visualizer.from_weights(gate.X, gate.y, history)
    assert log.weights[-1].tolist() == history[-1].tolist() and log.accuracy == 0.75
    assert "threshold" not in visualizer.check(log).message


def test_a_score_that_leaves_out_b_is_found_and_not_misnamed():
    X, y = IRIS.data[50:, [0, 2]], IRIS.target[50:] - 1
    w, history, slips = np.array([0.144, 0.949, 0.312]), [], []
    for x, label in [*zip(np.column_stack([X, np.ones(100)]), y, strict=True)] * 6:
        history.append(w)
        slips.append((w[:2] @ x[:2] >= 0) != (w @ x >= 0))
        w = w + 0.1 * (label - (w[:2] @ x[:2] >= 0)) * x
    log = visualizer.from_weights(X, y, [*history, w])
    verdict = visualizer.check(log)
    assert (verdict.ok, verdict.step, verdict.cause) == (False, slips.index(True) + 1, None)
    assert log.b == w[2]


@pytest.mark.parametrize(("eta", "decimals"), [(0.1, 1), (0.0001, 4)])
@pytest.mark.parametrize("seed", range(6))
def test_rounding_that_hides_the_steps_is_no_mistake(eta, decimals, seed):
    X = np.random.default_rng(seed).uniform(0, 3, (30, 2)).round(2)
    habits = PLAIN.but(eta=eta, decimals=decimals, record=["visit", "update"][seed % 2], epochs=6)
    y = (X.sum(axis=1) > 3) * 1
    assert visualizer.check(visualizer.from_weights(X, y, loop(X, y, habits))).ok


def test_weights_go_by_the_features_names_and_the_data_is_no_history(tmp_path):
    table, file = tmp_path / "iris.csv", tmp_path / "w.csv"
    pd.DataFrame(X, columns=["sepal", "petal"]).assign(species=NAMES).to_csv(table, index=False)
    history = loop(X, Y, PLAIN)
    pd.DataFrame(history[:, ::-1], columns=["bias", "petal", "sepal"]).to_csv(file, index=False)
    np.testing.assert_allclose(visualizer.load(table, weights=file).weights, history, atol=1e-12)
    with pytest.raises(visualizer.InputError, match="these are the samples"):
        visualizer.load(table, weights=table)


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_a_model_that_fails_only_off_the_samples_is_told_so():
    model = make_pipeline(FunctionTransformer(np.log), LogisticRegression())
    petals = IRIS.data[:100, 2:]
    with pytest.raises(visualizer.InputError, match="scores the samples, but not all the points"):
        visualizer.Recorder(petals, Y).add(model.fit(petals, Y))
