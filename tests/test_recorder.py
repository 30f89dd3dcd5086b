"""Recording someone else's loop or model. tests/pictures/test_curves.py reads the pictures."""

import csv
import json
import warnings
from contextlib import nullcontext

import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_transformer
from sklearn.datasets import make_moons
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression, Perceptron
from sklearn.model_selection import FixedThresholdClassifier
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

import visualizer
from visualizer import InputError, Recorder
from visualizer.story.account import in_words, summary
from visualizer.views import VIEWS

X, y = make_moons(120, noise=0.25, random_state=0)
WORDS = np.array(["yes", "no"])[y]


def recorded(*models, X=X, y=y, **options):
    recorder = Recorder(X, y, **options)
    for model in models:
        recorder.add(model)
    return recorder.log


def network_log(steps=12):
    model, recorder = MLPClassifier((8,), learning_rate_init=0.05, random_state=0), Recorder(X, y)
    for _ in range(steps):
        recorder.add(model.partial_fit(X, y, classes=[0, 1]), loss=model.loss_)
    return recorder.log, model


def test_weights_are_copied_and_give_the_log_of_from_weights():
    recorder, w, history = Recorder(X, y), np.zeros(2), []
    for step in range(4):
        recorder.add(w, step, loss=1 / (step + 1))
        history.append([*w, step])
        w += X[step]
    assert recorder.log.weights.tolist() == history
    assert recorder.log.accuracy == visualizer.from_weights(X, y, history).accuracy
    assert recorder.log.columns["loss"].tolist() == [1, 1 / 2, 1 / 3, 1 / 4]


def test_the_start_may_be_given_at_once():
    recorder = Recorder(X, y, start=(np.ones(2), 3))
    recorder.add([1, 2], 4)
    assert recorder.log.weights.tolist() == [[1, 1, 3], [1, 2, 4]]


def test_a_number_is_kept_when_its_entry_moved_nothing():
    recorder = Recorder(X, y)
    recorder.add([0, 0, 0])
    recorder.add([1, 0, 0])
    recorder.add([1, 0, 0], loss=np.float32(0.5))
    recorder.add([2, 0, 0], loss=np.inf)
    np.testing.assert_array_equal(recorder.log.columns["loss"], [np.nan, 0.5, np.nan])


def test_a_linear_classifier_keeps_its_own_numbers():
    model = Perceptron().fit(X, y)
    log = recorded(model)
    assert (*log.w, log.b) == (*model.coef_[0], *model.intercept_)


def test_a_scaler_before_a_line_is_still_a_line():
    wide = np.column_stack([X * (1000, 0.01) + (2e4, 3), X[:, 0] ** 2])
    model = make_pipeline(StandardScaler(), LogisticRegression()).fit(wide, y)
    log = recorded(model, X=wide)
    np.testing.assert_allclose(wide @ log.w + log.b, model.decision_function(wide), atol=1e-8)


def test_a_model_with_no_weights_predicts_its_first_class():
    corners, labels = [[0, 0], [0, 1], [1, 0], [1, 1], [1, 1]], [0, 1, 1, 0, 0]
    model = Perceptron().fit(corners, labels)
    model.coef_[:] = model.intercept_[:] = 0
    assert recorded(model, X=corners, y=labels).accuracy == model.score(corners, labels) == 0.6


@pytest.mark.parametrize(
    "model",
    [
        SVC(gamma=30),
        GaussianNB(),
        KNeighborsClassifier(4),
        DecisionTreeClassifier(max_depth=3),
        RandomForestClassifier(4, random_state=0),
        FixedThresholdClassifier(LogisticRegression(), threshold=0.8),
        make_pipeline(PolynomialFeatures(3), LogisticRegression()),
        LogisticRegression(),
    ],
    ids=lambda model: type(model).__name__,
)
@pytest.mark.parametrize("classes", [None, ["no", "yes"], ["yes", "no"]], ids=str)
def test_each_sample_is_judged_as_the_model_judges_it(model, classes):
    log = recorded(model.fit(X, WORDS), y=WORDS, classes=classes)
    assert log.scorer.right(log.weights[0]).tolist() == (model.predict(X) == WORDS).tolist()


def test_a_pipeline_gets_the_named_columns_that_it_was_fitted_on():
    table = pd.DataFrame(X, columns=["a", "b"])
    scaler = make_column_transformer((StandardScaler(), ["b", "a"]))
    model = make_pipeline(scaler, SVC()).fit(table, y)
    with warnings.catch_warnings(action="error"):
        assert recorded(model, X=table).accuracy == model.score(table, y)


def score(P):
    return 0.4 - P[:, 1] + np.sin(3 * P[:, 0]) / 2


@pytest.mark.parametrize(
    "function",
    [
        score,
        lambda P: score(P)[:, None].astype(np.float32),
        lambda P: 1 / (1 + np.exp(-score(P))),
        lambda P: np.column_stack([3 - score(P), 3 + score(P)]),
        lambda P: score(P) > 0,
        lambda P: (score(P) > 0).astype(int).tolist(),
    ],
)
def test_a_function_may_give_scores_probabilities_or_labels(function):
    assert recorded(function).accuracy == np.mean((score(X) > 0) == y)


def test_small_scores_are_not_taken_for_probabilities():
    log = recorded(lambda P: 0 * P[:, 0], lambda P: 0.3 + 0.01 * P[:, 0], lambda P: P[:, 1] - 1)
    np.testing.assert_allclose(log.weights, [[0, 0, 0], [0.01, 0, 0.3], [0, 1, -1]], atol=1e-12)


def test_a_line_and_a_curve_can_be_in_one_run():
    log = recorded([0, -1, 0.2], score)
    assert log.accuracies(np.arange(2)).tolist() == [
        np.mean((X[:, 1] < 0.2) == y),
        np.mean((score(X) > 0) == y),
    ]


def test_a_model_that_blows_up_is_shown_until_then():
    log = recorded(score, lambda P: -score(P), lambda P: np.nan * score(P), score)
    assert (log.updates, log.stopped) == (1, "overflow")


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        (SVC(), "not fitted"),
        (make_pipeline(StandardScaler(), Perceptron()), "not fitted"),
        (SVC().fit(X, y + 1), r"classes are \[1, 2\], but y has \[0, 1\]"),
        (SVC().fit(X, np.arange(120) % 3), r"classes are \[0, 1, 2\]"),
        (SVC().fit(X[:, :1], y), "cannot score rows of 2 features"),
        (lambda P: P.sum(), r"gave the shape \(\)"),
        (lambda P: ["maybe"] * len(P), "numbers or the labels of y; got 'maybe'"),
        ([1, 2, 3, 4], "needs 2 weights"),
        ("weights", "row of numbers"),
    ],
)
def test_a_bad_entry_gets_one_line_and_loses_nothing(entry, message):
    recorder = Recorder(X, y)
    recorder.add(score)
    with pytest.raises(InputError, match=message) as caught:
        recorder.add(entry)
    assert "\n" not in str(caught.value) and recorder.log.updates == 0


def test_an_empty_recorder_and_a_bad_number_get_one_line():
    with pytest.raises(InputError, match="nothing is recorded"):
        _ = Recorder(X, y).log
    with pytest.raises(InputError, match="loss= must be one number"):
        Recorder(X, y).add([0, 0], 0, loss=np.ones(3))


def test_a_saved_curve_is_small_and_draws_the_same(tmp_path):
    log, path = network_log()[0], tmp_path / "run.json"
    visualizer.save(log, path)
    model = json.loads(path.read_text())["model"]
    assert {type(n) for entry in model["rings"] for ring in entry for n in ring} == {int}
    assert len(json.dumps(model)) < 1000 * len(log.weights)
    small = {"size": (480, 270)}
    again = visualizer.load(path)
    assert visualizer.animate(again, **small).content == visualizer.animate(log, **small).content


@pytest.mark.parametrize(
    "damage",
    [
        lambda model: model["changes"][1].append(120),
        lambda model: model["changes"].pop(),
        lambda model: model["rings"][-1][0].append(3),
        lambda model: model.update(rings=[5] * 3),
    ],
)
def test_a_damaged_curve_is_refused(damage, tmp_path):
    path = tmp_path / "run.json"
    visualizer.save(network_log(3)[0], path)
    document = json.loads(path.read_text())
    damage(document["model"])
    path.write_text(json.dumps(document))
    with pytest.raises(InputError, match="damaged"):
        visualizer.load(path)


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("features", [2, 3])
def test_a_view_shows_a_curve_or_says_that_it_cannot(view, features, tmp_path):
    recorder = Recorder(np.column_stack([X, y])[:, :features], y)
    recorder.add(score, loss=1)
    recorder.add(lambda P: score(P) + 0.1, loss=0.5)
    applies = view in ("arithmetic", "accuracy", "loss", "data") or (view, features) == (
        "boundary",
        2,
    )
    with nullcontext() if applies else pytest.raises(visualizer.InputError, match="does not apply"):
        visualizer.figure(recorder.log, tmp_path / "view.svg", view=view, size=(960, 540))
    assert (tmp_path / "view.svg").exists() == applies


def test_the_numbers_of_a_curve_claim_no_weights(tmp_path):
    log, model = network_log()
    found = summary(log)
    assert (found["w"], found["b"], found["accuracy"]) == (None, None, model.score(X, y))
    assert found["best_accuracy"] == summary(visualizer.train(X, y))["best_accuracy"]
    assert "w =" not in in_words(log, found)
    visualizer.save(log, tmp_path / "steps.csv")
    with (tmp_path / "steps.csv").open() as file:
        *_, last = csv.DictReader(file)
    assert list(last) == ["update", "accuracy", "pocket_accuracy"]
    assert float(last["accuracy"]) == pytest.approx(model.score(X, y))


class Tensor:
    """As PyTorch's: it is not an array until it is detached from its gradient."""

    def __init__(self, numbers):
        self.numbers = np.float32(numbers)

    def __array__(self, *_, **__):
        raise RuntimeError("Can't call numpy() on Tensor that requires grad")

    def detach(self):
        return self

    def cpu(self):
        return self.numbers


@pytest.mark.parametrize(
    "head",
    [
        lambda z: z[:, None],
        lambda z: 1 / (1 + np.exp(-z[:, None])),
        lambda z: np.column_stack([-z, z]),
        lambda z: 1 / (1 + np.exp(np.column_stack([z, -z]))),
    ],
)
def test_tensors_of_logits_or_probabilities_are_read_alike(head):
    def z(P):
        return np.float32(20 * (np.sin(3 * P[:, 0]) - P[:, 1]))

    assert recorded(lambda P: Tensor(head(z(P)))).accuracy == np.mean((z(X) > 0) == y)


def test_a_layers_own_tensors_are_weights():
    history = [(Tensor([[1, 2]]), Tensor([3]))]
    assert visualizer.from_weights(X, y, history).weights.tolist() == [[1, 2, 3]]


def test_a_bare_network_is_told_how_to_take_arrays():
    class Net:
        state_dict = dict

        def __call__(self, points):
            raise TypeError("linear(): argument 'input' must be Tensor, not numpy.ndarray")

    with pytest.raises(InputError, match=r"torch\.tensor\(P\)"):
        recorded(Net())
