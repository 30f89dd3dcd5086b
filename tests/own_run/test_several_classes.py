"""Someone else's run on three classes, held against scikit-learn and plain sums."""

import csv

import numpy as np
import pytest
from sklearn.datasets import load_iris
from sklearn.linear_model import LogisticRegression, Perceptron
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

import visualizer
from visualizer import InputError, Recorder

X, y = load_iris(return_X_y=True)
X, WORDS = X[:, 2:], np.array(["c", "a", "b"])[y]
TABLES = np.random.default_rng(0).normal(size=(4, 3, 3)).round(2)


def recorded(*models, y=y, **options):
    recorder = Recorder(X, y, **options)
    for model in models:
        recorder.add(model)
    return recorder.log


@pytest.mark.parametrize(
    "written", [np.array, np.ravel, np.ndarray.tolist, lambda t: (t[:, :2], t[:, 2])]
)
def test_every_form_of_entry_gives_each_class_its_own_weights(written):
    history = [written(table) for table in TABLES]
    for log in visualizer.from_weights(X, y, history), recorded(*history):
        assert np.array_equal(log.w, TABLES[-1, :, :2])
        assert log.accuracy == np.mean((X @ TABLES[-1, :, :2].T + log.b).argmax(axis=1) == y)


@pytest.mark.parametrize("classes", [None, ["b", "c", "a"]], ids=str)
@pytest.mark.parametrize("model", [Perceptron(), make_pipeline(StandardScaler(), Perceptron())])
def test_a_linear_model_predicts_as_it_does_itself(model, classes, tmp_path):
    visualizer.save(recorded(model.fit(X, WORDS), y=WORDS, classes=classes), tmp_path / "a.json")
    points = np.random.default_rng(0).uniform(0, 7, (300, 2))
    assert (visualizer.load(tmp_path / "a.json").predict(points) == model.predict(points)).all()


def test_a_softmax_is_linear_too():
    model = LogisticRegression(C=0.1).fit(X, y)
    assert np.allclose(recorded(model.predict_proba).w, model.coef_, atol=1e-6)


@pytest.mark.parametrize("model", [GaussianNB(), SVC(kernel="linear")], ids=str)
def test_any_other_model_is_refused(model):
    with pytest.raises(InputError, match="a linear score for each class"):
        recorded(model.fit(X, y))


def test_a_single_w_does_not_pass_for_three_classes():
    with pytest.raises(InputError, match="a row for each class"):
        visualizer.from_weights(X, y, [[0, 0, 0], [1, 2, 3]])


def test_a_file_is_shown_and_tabled_but_not_checked(tmp_path):
    np.savetxt(tmp_path / "w.csv", TABLES.reshape(4, 9), delimiter=",")
    log = visualizer.load("iris", features="3,4", weights=tmp_path / "w.csv")
    assert np.array_equal(log.b, TABLES[-1, :, 2])
    assert visualizer.figure(log, step=2, size=(480, 270)).content
    visualizer.save(log, tmp_path / "steps.csv")
    *_, last = csv.DictReader((tmp_path / "steps.csv").read_text("utf-8-sig").splitlines())
    assert float(last["w2_class1"]) == TABLES[-1, 1, 1]
    with pytest.raises(InputError, match="two classes"):
        visualizer.check(log)
