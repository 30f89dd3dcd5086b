"""The presets iris and digits, and features that are pixels."""

import numpy as np
import pytest
from sklearn.datasets import load_digits, load_iris

import visualizer
from visualizer.errors import InputError

DIGITS = load_digits()
PAIR = np.isin(DIGITS.target, (3, 8))


def test_three_against_eight_is_what_a_plain_loop_gets():
    X, y = DIGITS.data[PAIR], DIGITS.target[PAIR] == 8
    w, b = np.zeros(64), 0
    for _ in range(11):
        for x, label in zip(X, y, strict=True):
            error = int(label) - int(w @ x + b >= 0)
            w, b = w + error * x, b + error
    log = visualizer.load("digits", classes="3,8")
    assert (len(log.data), log.updates, log.epochs, log.converged) == (357, 67, 11, True)
    assert (log.w, log.b, log.data.shape) == (tuple(w), b, (8, 8))


def test_iris_takes_classes_and_features():
    iris = load_iris()
    data = visualizer.load("iris", classes="virginica,setosa", features="petal_width,1").data
    assert np.array_equal(data.X, iris.data[iris.target != 1][:, [3, 0]])
    assert np.array_equal(data.y, iris.target[iris.target != 1] == 0)
    assert (data.name, data.shape) == ("Iris: virginica against setosa", None)


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        ("iris", {"classes": "setosa,rose"}, "no class 'rose'"),
        ("digits", {"classes": "3,8", "points": 5}, "`points` does not apply"),
        ("digits", {"classes": "3,8", "label": "1"}, "`label` does not apply"),
        ("digits", {"classes": "3,8", "shape": (7, 9)}, "make 64 pixels"),
        ("digits", {"classes": "3,8", "shape": (-8, -8)}, "make 64 pixels"),
    ],
)
def test_a_wrong_choice_is_named(source, options, message):
    with pytest.raises(InputError, match=message):
        visualizer.load(source, **options)


NOISE = np.random.default_rng(0).random((40, 784))
SOME = DIGITS.data[PAIR][:40]


@pytest.mark.parametrize(
    ("X", "names", "shape"),
    [
        (NOISE, [f"pixel{n}" for n in range(784)], (28, 28)),
        (NOISE[:, :35], [f"{r + 1}x{c + 1}" for r in range(7) for c in range(5)], (7, 5)),
        (np.floor(NOISE * 256), None, (28, 28)),
        (SOME, None, (8, 8)),
        (SOME / 16, None, (8, 8)),
        (NOISE[:, :64], None, None),
        (np.ceil(NOISE[:, :64] * 5), None, None),
        (NOISE[:, :64].cumsum(axis=1), None, None),
        (SOME, [f"gene {n}" for n in range(64)], None),
    ],
)
def test_pixels_are_known_where_evident(tmp_path, X, names, shape):
    y = np.arange(len(X)) % 2
    header = ",".join([*names, "label"]) if names else ""
    np.savetxt(tmp_path / "t.csv", np.c_[X, y], "%g", ",", header=header, comments="")
    label = None if names else X.shape[1] + 1
    assert visualizer.load(tmp_path / "t.csv", epochs=1, label=label).data.shape == shape
    assert visualizer.train(X, y, features=names, epochs=1).data.shape == shape


def test_a_part_of_a_picture_is_not_taken_for_a_square():
    assert visualizer.load("digits", classes="3,8", features="1-16").data.shape == (2, 8)
    assert visualizer.load("digits", classes="3,8", features="2-17").data.shape is None


def test_the_shape_survives_a_saved_log_and_can_be_changed(tmp_path):
    log = visualizer.train(NOISE[:, :6], np.arange(40) % 2, shape=(2, 3), epochs=2)
    visualizer.save(log, tmp_path / "run.json")
    assert visualizer.load(tmp_path / "run.json").data.shape == (2, 3)
    turned = visualizer.load(tmp_path / "run.json", shape=(3, 2))
    assert (turned.data.shape, turned.w, turned.epochs) == ((3, 2), log.w, 2)
