"""The perceptron on lifted inputs, against hand-made columns and scikit-learn's."""

import json

import numpy as np
import pytest
from sklearn.preprocessing import PolynomialFeatures

import visualizer
from visualizer import InputError
from visualizer.learners.comparison import compared
from visualizer.story.account import in_words, summary

RANDOM = np.random.default_rng(0)
X = RANDOM.uniform(0.2, 2, (40, 2))
y = (X[:, 0] * X[:, 1] > 1).astype(int)


def test_the_lifted_xor_has_the_lessons_answer():
    log = visualizer.load("xor", lift="x1*x2", init="zero", eta=1)
    assert (log.updates, log.epochs, log.w, log.b) == (17, 8, (1, 1, -3), -1)
    found = summary(log)
    assert found["separable"] and log.updates <= found["mistake_bound"]
    assert "2 features, lifted by x₁x₂" in in_words(log, found)


@pytest.mark.parametrize("degree", [2, 3])
@pytest.mark.parametrize("features", [1, 2, 4])
def test_a_polynomial_lift_has_scikit_learns_columns(degree, features):
    points = RANDOM.normal(size=(40, features))
    log = visualizer.train(points, y, lift=f"poly{degree}", epochs=1)
    due = PolynomialFeatures(degree, include_bias=False).fit_transform(points)
    np.testing.assert_allclose(log.data.X, due)


@pytest.mark.parametrize(
    "options", [{}, {"standardize": True}, {"on_mistake": "wc + y*xc"}, {"learner": "logistic"}]
)
def test_it_is_the_same_perceptron_on_more_columns(options):
    a, b = X.T
    by_hand = np.column_stack([X, np.maximum(a, b), np.hypot(a, b), np.log(a) / b])
    options = {"init": "zero", "epochs": 5, **options}
    log = visualizer.train(X, y, lift="max(x1, x2), nrm(x), log(x1)/x[1]", **options)
    np.testing.assert_allclose(log.weights, visualizer.train(by_hand, y, **options).weights)


def test_lifted_inputs_are_named_after_their_features():
    log = visualizer.train(X, y, lift=["poly3", "x1**2+x2**2"], epochs=1)
    assert " ".join(log.data.features[2:]) == "x₁² x₁x₂ x₂² x₁³ x₁²x₂ x₁x₂² x₂³ x₁² + x₂²"
    log = visualizer.train(X, y, lift="x1*x2", features=["length", "width"], epochs=1)
    assert log.data.features[2] == "length·width"


def test_new_points_are_given_unlifted():
    log = visualizer.train(X[:30], y[:30], lift="x1*x2", test=(X[30:], y[30:]))
    due = np.column_stack([X, X.prod(axis=1)]) @ log.w + log.b >= 0
    assert log.predict(X).tolist() == due.tolist()
    assert log.test_accuracy == log.score(X[30:], y[30:]) == np.mean((due == y)[30:])


def test_a_lift_can_be_compared_from_the_same_start():
    plain = visualizer.load("tiny")
    _, lifted = compared(plain, [{"lift": "poly2"}])
    assert lifted.weights[0].tolist() == [-3, 3, 0, 0, 0, 0]
    assert lifted.weights.tolist() == visualizer.load("tiny", lift="poly2").weights.tolist()
    assert compared(lifted, [{"lift": "none"}])[1].weights.tolist() == plain.weights.tolist()


def test_runs_with_different_inputs_are_drawn_together(tmp_path):
    log = visualizer.load("xor", epochs=3)
    visualizer.figure(log, tmp_path / "three.svg", vs=[{"lift": "poly2"}, {"hidden": 2}])
    text = (tmp_path / "three.svg").read_text(encoding="utf-8")
    assert "lift: poly2" in text and "hidden units: 2" in text


def test_a_lift_survives_a_saved_log_and_is_checked(tmp_path):
    log, path = visualizer.load("circles", lift="poly2", holdout=0.2), tmp_path / "run.json"
    visualizer.save(log, path)
    again = visualizer.load(path)
    assert summary(again) == summary(log) and again.predict([0, 0]).tolist() == [1]
    document = json.loads(path.read_text())
    document["data"]["lift"][0] = document["settings"]["lift"][0] = "x1**4"
    path.write_text(json.dumps(document))
    with pytest.raises(InputError, match="damaged"):
        visualizer.load(path)


def test_a_plain_log_does_not_mention_them(tmp_path):
    visualizer.save(visualizer.load("and"), tmp_path / "run.json")
    text = (tmp_path / "run.json").read_text()
    assert "lift" not in text and "hidden" not in text


@pytest.mark.parametrize(
    ("source", "lift", "message"),
    [
        ("xor", "x1*x3", "no name x3.*x1 to x2"),
        ("xor", "wc*x1", "no name wc"),
        ("xor", "x1^2", r"a power is \*\*"),
        ("xor", "poly4", "knows poly2 and poly3"),
        ("xor", "2+2", "uses no feature"),
        ("xor", "x1/x2", "not a finite number at sample 1"),
        ("xor", "x1*9**9**9", "not a finite number"),
        ("xor", "x1*(1/0)", "not a finite number"),
        ("digits", "poly2", "more than 1,024 inputs"),
    ],
)
def test_a_bad_lift_is_refused_in_a_line(source, lift, message):
    classes = [3, 8] if source == "digits" else None
    with pytest.raises(InputError, match=message):
        visualizer.load(source, lift=lift, classes=classes)
