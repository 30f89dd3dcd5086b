"""The perceptron's relatives, against scikit-learn and known answers."""

import json

import numpy as np
import pytest
from sklearn.linear_model import SGDClassifier
from sklearn.metrics import hinge_loss, log_loss, mean_squared_error

import visualizer
from helpers import cli, load
from visualizer import InputError
from visualizer.learners.relatives import RELATIVES
from visualizer.vocabulary import LEARNERS

LESSON = {"order": "shuffle", "init": "zero", "tie": "mistake", "epochs": 10}
ANSWERS = {
    "averaged": ((0.059873, 0.060963, -0.410792), 0.6975),
    "margin": ((0.447971, 0.577020, -4.37), 0.6410),
    "adaline": ((0.210731, 0.277881, -1.762060), 0.7025),
    "logistic": ((0.445000, 0.487378, -3.875877), 0.6575),
}
THEIRS = {
    "averaged": {"loss": "perceptron", "average": True},
    "margin": {"loss": "hinge"},
    "adaline": {"loss": "squared_error"},
    "logistic": {"loss": "log_loss"},
}
LOSSES = {
    "margin": hinge_loss,
    "adaline": lambda y, z: mean_squared_error(2 * y - 1, z) / 2,
    "logistic": lambda y, z: log_loss(y, 1 / (1 + np.exp(-z))),
}
each_relative = pytest.mark.parametrize("learner", ANSWERS)


def test_every_learner_on_offer_is_in_the_table():
    assert ["perceptron", *RELATIVES] == list(LEARNERS)


@each_relative
def test_the_known_answers(learner):
    log, (weights, accuracy) = load("overlapping", learner=learner, **LESSON), ANSWERS[learner]
    assert (*log.w, log.b) == pytest.approx(weights, abs=1e-6)
    assert log.accuracy == accuracy


@each_relative
@pytest.mark.parametrize(("features", "bias", "eta"), [(1, True, 0.1), (5, False, 0.03)])
def test_the_weights_are_those_of_scikit_learn(learner, features, bias, eta):
    rng = np.random.default_rng(features)
    X = rng.normal(size=(60, features))
    y = np.where(X.sum(axis=1) + rng.normal(size=60) > 0, "yes", "no")
    log = visualizer.train(
        X, y, learner=learner, eta=eta, bias=bias, init="zero", tie="mistake", epochs=7
    )
    options = {"penalty": None, "learning_rate": "constant", "shuffle": False, "tol": None}
    theirs = SGDClassifier(eta0=eta, fit_intercept=bias, max_iter=7, **options, **THEIRS[learner])
    theirs.fit(X, y)
    assert (*log.w, log.b) == pytest.approx((*theirs.coef_[0], *theirs.intercept_), abs=1e-9)
    assert log.predict(X).tolist() == theirs.predict(X).tolist()


@pytest.mark.parametrize("learner", LOSSES)
def test_the_loss_is_that_of_scikit_learn(learner):
    log = load("overlapping", learner=learner, **LESSON)
    for k in (0, 1, 7, *log.epoch_ends):
        expected = LOSSES[learner](log.data.y, log.decision(k, log.data.X))
        assert log.columns["loss"][k] == pytest.approx(expected)


def test_the_average_is_of_the_perceptron_and_stops_with_it():
    plain, log = (load("and", eta=0.1, init="zero", learner=name) for name in LEARNERS[:2])
    visits = [plain.visit(n + 1) for n in range(plain.total_visits)]
    assert (*log.w, log.b) == pytest.approx(np.mean([(*v.w, v.b) for v in visits], axis=0))
    assert [step.error for step in log] == [visit.error for visit in visits]
    assert (log.epochs, log.converged, dict(log.columns)) == (plain.epochs, True, {})


def test_the_margin_is_reached_as_on_the_blackboard():
    """Ten steps of 0.1 make exactly 1, which is not yet beyond the margin."""
    log = visualizer.train([[1], [-1]], [1, 0], learner="margin", eta=0.1, init="zero", bias=False)
    assert (log.updates, log.converged, log.columns["loss"][-1]) == (11, True, 0)


@each_relative
@pytest.mark.parametrize("eta", [0.01, 3])
def test_a_saved_log_is_short_and_opens_whole(learner, eta, tmp_path):
    log = load("moons", learner=learner, eta=eta, epochs=5, order="reshuffle", holdout=0.2)
    visualizer.save(log, tmp_path / "run.json")
    again = visualizer.load(tmp_path / "run.json")
    assert np.array_equal(again.weights, log.weights) and list(again) == list(log)
    assert (again.settings, again.stopped) == (log.settings, log.stopped)

    saved = json.loads((tmp_path / "run.json").read_text())
    assert len(saved["weights"]) == 1
    saved["factors"][-1] = 2 * saved["factors"][-1] + 0.5
    (tmp_path / "run.json").write_text(json.dumps(saved))
    with pytest.raises(InputError, match="damaged"):
        visualizer.load(tmp_path / "run.json")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--learner", "svm"], "'svm' is not one of"),
        (["--learner", "margin", "--on-correct", "wc/2"], "--learner margin has its own rule"),
        (["--on-correct", "wc/2", "--vs", "learner=margin"], "--vs: --learner margin has its own"),
        (["--vs", "learner=svm"], "--learner must be"),
        (["--learner", "adaline", "--epochs", "100000"], "use fewer --epochs"),
    ],
)
def test_what_makes_no_sense_is_refused_in_a_line(options, message, tmp_path):
    result = cli("figure", "overlapping", *options, "-o", tmp_path / "run.png")
    assert result.exit_code and message in result.stderr and result.stderr.count("\n") == 1
