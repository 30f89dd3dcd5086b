"""Three classes or more, against a plain loop and the lessons' known answers."""

import json

import numpy as np
import pytest
from PIL import ImageColor
from scipy.spatial.distance import pdist

import visualizer
from helpers import cli, load
from visualizer.api.logs import runs
from visualizer.render.theme import THEMES


def plain_loop(X, y, epochs):
    """Every class's (w, b) after each update."""
    X = np.column_stack([X, np.ones(len(X))])
    w = np.zeros((y.max() + 1, X.shape[1]))
    history = [w.copy()]
    for _ in range(epochs):
        for x, label in zip(X, y, strict=True):
            if (guess := np.argmax(w @ x)) != label:
                w[label] += x
                w[guess] -= x
                history.append(w.copy())
    return np.array(history)


@pytest.mark.parametrize("classes", [3, 5, 10])
@pytest.mark.parametrize("eta", [1, 0.1])
def test_it_follows_a_plain_loop_through_ties_at_any_rate(classes, eta):
    rng = np.random.default_rng(classes)
    X, y = rng.integers(-3, 4, (70, 2)), np.arange(70) % classes
    log, history = visualizer.train(X, y, init="zero", eta=eta, epochs=6), plain_loop(X, y, 6)
    assert log.weights == pytest.approx(eta * history.reshape(len(history), -1))
    guesses = (history[:, :, :2] @ X.T + history[:, :, 2:]).argmax(axis=1)
    assert log.accuracies(np.arange(len(history))) == pytest.approx((guesses == y).mean(axis=1))
    assert log.pocket.update == (guesses == y).sum(axis=1).argmax()
    assert log.predict(X).tolist() == guesses[-1].tolist()
    assert all(step.prediction == guesses[step.update - 1, step.sample - 1] for step in log)


def test_iris_and_digits_give_the_known_answers():
    iris = json.loads(cli("train", "iris", "--init", "zero", "--eta", 1, "--json").stdout)
    assert (round(iris["accuracy"], 4), len(iris["w"]), len(iris["b"])) == (0.7133, 3, 3)
    digits = load("digits", init="zero", eta=1)
    assert (digits.updates, round(digits.accuracy, 4)) == (3583, 0.9978)


def test_a_saved_run_opens_whole_and_a_changed_one_does_not(tmp_path):
    log = load("iris", standardize=True, order="reshuffle", epochs=4, holdout=0.3)
    visualizer.save(log, tmp_path / "run.json")
    assert list(visualizer.load(tmp_path / "run.json")) == list(log)
    document = json.loads((tmp_path / "run.json").read_text())
    document["weights"][-1][7] += 1e-4
    (tmp_path / "run.json").write_text(json.dumps(document))
    with pytest.raises(visualizer.InputError, match="damaged"):
        visualizer.load(tmp_path / "run.json")


@pytest.mark.parametrize(
    "option", [("--tie", "mistake"), ("--learner", "logistic"), ("--on-mistake", "2*wc")]
)
def test_what_needs_two_classes_is_refused_in_a_line(option):
    result = cli("train", "iris", *option)
    assert result.exit_code == 1 and f"{option[0]} " in result.stderr
    assert "needs two classes" in result.stderr and "--classes" in result.stderr


def test_a_compared_run_starts_from_the_same_weights():
    log = load("iris", epochs=2)
    other = runs(log, {"eta": 1.0}, None)[0][1]
    assert np.array_equal(other.weights[0], log.weights[0]) and other.settings.eta == 1


# What linear RGB becomes without the eye's red or green cones (Viénot, Brettel and Mollon, 1999).
EYES = {
    "usual": np.eye(3),
    "protanopia": [[0.1124, 0.8876, 0], [0.1124, 0.8876, 0], [0.004, -0.004, 1]],
    "deuteranopia": [[0.2928, 0.7072, 0], [0.2928, 0.7072, 0], [-0.0223, 0.0223, 1]],
}


@pytest.mark.parametrize("eye", EYES)
@pytest.mark.parametrize("theme", ["light", "dark"])
def test_colour_blind_viewers_can_tell_the_classes_apart(theme, eye):
    colours = np.array([ImageColor.getrgb(THEMES[theme][f"class{c}"]) for c in range(10)]) / 255
    seen = 255 * (colours**2.2 @ np.transpose(EYES[eye])).clip(0, 1) ** (1 / 2.2)
    assert pdist(seen).min() > 20
