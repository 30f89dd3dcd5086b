import json
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import visualizer
from helpers import cli, load
from visualizer.analysis.cycle import cycle_of
from visualizer.story.laps import abridged


def exact_cycle(X, y, epochs):
    """In fractions, from zero: the first epoch of a lap, and its epochs and updates."""
    w, updates, seen = (Fraction(0),) * 3, 0, {}
    for epoch in range(epochs + 1):
        if w in seen:
            earlier, before = seen[w]
            return (earlier + 1, epoch - earlier, updates - before) if updates > before else None
        seen[w] = epoch, updates
        for row, label in zip(X.tolist(), y.tolist(), strict=True):
            x = Fraction(row[0], 10), Fraction(row[1], 10), 1
            if error := label - (np.dot(w, x) >= 0):
                w, updates = tuple(a + error * b for a, b in zip(w, x, strict=True)), updates + 1
    return None


@given(st.integers(0, 10**6), st.sampled_from([1, 0.1, 0.03]), st.integers(2, 60))
def test_it_finds_the_cycles_that_fractions_do_and_no_others(seed, eta, epochs):
    rng = np.random.default_rng(seed)
    X, y = rng.integers(-4, 5, (6, 2)) * 3, np.append([0, 1], rng.integers(0, 2, 4))
    log = visualizer.train(X / 10, y, init="zero", eta=eta, epochs=epochs)
    assert cycle_of(log) == exact_cycle(X, y, epochs)


@pytest.mark.parametrize(
    "options", [{}, {"init": "zero", "eta": 0.1}, {"standardize": True}, {"on_mistake": "y*xc"}]
)
def test_xor_repeats_and_is_cut_at_the_same_weights(options):
    log = load("xor", **options)
    (short,) = abridged([log])
    assert cycle_of(short) == cycle_of(log) and short.epochs < 12 and log.epochs == 100
    np.testing.assert_allclose(short.weights[-1], log.weights[-1], atol=1e-15)


@pytest.mark.parametrize(
    "options",
    [
        {"order": "reshuffle"},
        {"on_mistake": "wc + y*xc + max(0, t - 1000)"},
        {"on_mistake": lambda w, x, y: w + y * x},
        {"init": (1, 1), "eta": 1e-30},  # the weights creep, by less than a float can show
    ],
)
def test_what_only_looks_like_a_cycle_is_not_called_one(options):
    assert cycle_of(load("xor", **{"init": "zero", "eta": 1, **options})) is None


def test_three_classes_repeat_when_every_classs_weights_do():
    log = visualizer.train([0, 1, 2, 3], [0, 1, 2, 0], init="zero", eta=1)
    first, epochs, _ = cycle_of(log)
    ends = [tuple(row) for row in log.weights[log.epoch_ends]]
    assert len(set(ends)) == first - 1 + epochs and ends[first - 1] == ends[first - 1 + epochs]


def test_a_slow_drift_is_not_a_cycle():
    log = visualizer.train([[1e13], [1e13 + 1]], [0, 1], init="zero", eta=1, epochs=50)
    assert not log.converged and cycle_of(log) is None


def test_a_run_keeps_going_beside_one_that_has_news():
    log, other = load("xor"), load("xor", order="reshuffle", epochs=20)
    short, same = abridged([log, other])
    assert same is other and other.updates <= short.updates < other.updates + 4


def test_train_reports_it():
    command = "train", "xor", "--init", "zero", "--eta", "1"
    assert "from epoch 3 on, the weights repeat every 4 updates" in cli(*command).stdout
    found = json.loads(cli(*command, "--json").stdout)
    assert found["cycle"] == {"first_epoch": 3, "epochs": 1, "updates": 4}
    assert (found["updates"], found["epochs"], found["converged"]) == (398, 100, False)
