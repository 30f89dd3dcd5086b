"""Looking ahead and screening must give exactly what plain loops give."""

import numpy as np
import pytest

import visualizer
from visualizer.learners.perceptron import learn
from visualizer.log.scoring import ON_THE_LINE


def grid_points(rows, features, noise, classes=2):
    """Tenths, mostly 0: many samples lie on the line, some only but for rounding."""
    rng = np.random.default_rng(features)
    X = rng.integers(-3, 4, (rows, features)) * (rng.random((rows, features)) < 3 / features) / 10
    y = (X @ rng.integers(-2, 3, (features, classes))).argmax(axis=1)
    return X, np.where(rng.random(rows) < noise, rng.integers(0, classes, rows), y)


@pytest.mark.parametrize("tie", ON_THE_LINE)
@pytest.mark.parametrize("order", ["given", "reshuffle"])
@pytest.mark.parametrize(("features", "noise"), [(3, 0.01), (40, 0), (40, 0.3)])
def test_hurried_training_makes_the_plain_loops_updates(features, noise, order, tie):
    X, y = grid_points(600, features, noise)
    log = visualizer.train(X, y, eta=0.1, epochs=8, init="zero", order=order, tie=tie)
    samples = list(zip(log.inputs.tolist(), y.tolist(), strict=True))
    epochs = (
        enumerate([samples[row] for row in log.route.lap(done + 1)], done * len(y) + 1)
        for done in range(8)
    )
    visits, errors, weights = zip(
        *learn(epochs, [0.0] * (features + 1), 0.1, ON_THE_LINE[tie]), strict=True
    )
    assert (log.visits.tolist(), log.errors.tolist()) == (list(visits), list(errors))
    assert log.weights[1:].tolist() == list(weights)


@pytest.mark.parametrize("scale", [1, 1e-30, 1e7])
@pytest.mark.parametrize(("features", "classes"), [(1, 2), (3, 2), (40, 2), (2, 3), (20, 4)])
def test_screening_finds_every_record_and_every_count(features, classes, scale):
    X, y = grid_points(900, features, 0.3, classes)
    X[:, 0] *= scale
    log = visualizer.train(X, y, eta=0.1, epochs=4, init="zero")
    counts = np.array([log.scorer.right_in_full(w).sum() for w in log.weights])
    (records,) = np.nonzero(np.diff(np.maximum.accumulate(counts), prepend=-1))
    assert log.updates > 600
    assert [part.tolist() for part in log.records] == [records.tolist(), counts[records].tolist()]
    assert log.scorer.count(log.weights).tolist() == counts.tolist()
