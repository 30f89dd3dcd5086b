"""The hidden layer, against finite differences and scikit-learn."""

import warnings

import numpy as np
import pytest
from sklearn.metrics import log_loss
from sklearn.neural_network import MLPClassifier

import visualizer
from visualizer import InputError
from visualizer.learners.backpropagation import loss_and_slopes
from visualizer.learners.comparison import compared
from visualizer.story.account import summary


def test_the_slopes_are_those_of_the_loss():
    rng = np.random.default_rng(0)
    X, y = np.column_stack([rng.normal(size=(20, 3)), np.ones(20)]), rng.integers(2, size=20)
    weights = rng.normal(size=26)

    def at(row):
        return loss_and_slopes(row[:20].reshape(5, 4), row[20:], X, y)

    measured = [(at(weights + d)[0] - at(weights - d)[0]) / 2e-6 for d in 1e-6 * np.eye(26)]
    np.testing.assert_allclose(np.append(*at(weights)[1:]), measured, atol=1e-8)


def test_it_takes_the_steps_that_scikit_learn_takes():
    log = visualizer.load("moons", hidden=3, epochs=20)
    X, y = (log.data.X - log.data.X.mean(axis=0)) / log.data.X.std(axis=0), log.data.y
    plain = {"alpha": 0, "momentum": 0, "learning_rate_init": 1, "batch_size": len(y)}
    model = MLPClassifier((3,), "tanh", solver="sgd", **plain).partial_fit(X, y, classes=[0, 1])
    units, output = log.weights[0, :9].reshape(3, 3), log.weights[0, 9:]
    model.coefs_[0][:], model.intercepts_[0][:] = units[:, :2].T, units[:, 2]
    model.coefs_[1][:, 0], model.intercepts_[1][:] = output[:3], output[3]
    losses = [model.partial_fit(X, y).loss_ for _ in range(20)]
    np.testing.assert_allclose(log.columns["loss"][:-1], losses)
    assert log.predict(log.data.X).tolist() == model.predict(X).tolist()
    assert log.accuracy == model.score(X, y)


@pytest.mark.parametrize("source", ["xor", "circles", "moons"])
def test_four_units_solve_nine_seeds_in_ten(source):
    solved = [visualizer.load(source, hidden=4, seed=seed).accuracy >= 0.95 for seed in range(20)]
    assert sum(solved[:10]) >= 9 and sum(solved[10:]) >= 9


def test_the_reported_weights_give_the_reported_accuracy(tmp_path):
    log = visualizer.load("moons", hidden=2, epochs=30, holdout=0.25)
    visualizer.save(log, tmp_path / "run.json")
    found = summary(visualizer.load(tmp_path / "run.json"))
    W, b, v, c = (np.array(found["network"][key]) for key in "Wbvc")
    for data, key in (log.data, "accuracy"), (log.data.test, "test_accuracy"):
        assert found[key] == np.mean((np.tanh(data.X @ W.T + b) @ v + c >= 0) == data.y)
    chances = 1 / (1 + np.exp(-(np.tanh(data.X @ W.T + b) @ v + c)))
    assert log.columns["test loss"][-1] == pytest.approx(log_loss(data.y, chances))
    assert found["w"] is found["mistake_bound"] is found["converged"] is None


def test_train_and_load_have_the_same_defaults():
    log = visualizer.load("xor", hidden=2)
    again = visualizer.train(log.data.X, log.data.y, hidden=2)
    assert again.weights.tolist() == log.weights.tolist()
    assert visualizer.train(log.data.X, log.data.y, hidden=2, eta=0.01).settings.eta == 0.01


def test_each_kind_of_learner_is_compared_at_its_own_defaults():
    line, network = compared(visualizer.load("xor", init="zero"), [{"hidden": 4}])
    assert (line.accuracy, network.accuracy) == (0.5, 1)
    assert compared(network, [{"hidden": 0}])[1].settings.eta == 0.01


def test_a_huge_step_gives_no_warning():
    with warnings.catch_warnings(action="error"):
        assert visualizer.load("moons", hidden=4, eta=1e50, epochs=5).updates == 5


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        ("xor", {"hidden": 17}, "from 0 to 16"),
        ("xor", {"init": "zero"}, "must start at random"),
        ("xor", {"order": "shuffle"}, "all the samples at once"),
        ("xor", {"tie": "mistake"}, "`tie` does not go with `hidden`"),
        ("xor", {"bias": False}, "a bias in every unit"),
        ("xor", {"on_mistake": "wc"}, "backpropagation"),
        ("xor", {"learner": "adaline"}, "backpropagation"),
        ("halfplane", {}, "not as they arrive"),
    ],
)
def test_what_makes_no_sense_is_refused(source, options, message):
    with pytest.raises(InputError, match=message):
        visualizer.load(source, **{"hidden": 4, **options})
