import ast
import json
import re

import numpy as np
import pytest

import visualizer
from helpers import load
from visualizer.story.account import in_words, summary

TINY = np.array([[1, 1], [2, 1], [-4, 5], [-5, 4]]) * 1e-200


def account(log):
    found = summary(log)
    json.dumps(found, allow_nan=False)
    return in_words(log, found)


def advised(log):
    """The options that the notes name, as keywords."""
    pairs = re.findall(r"`(\w+)=([^`]+)`", " ".join(summary(log)["notes"]))
    return {name: ast.literal_eval(value) for name, value in pairs}


def test_the_account_of_a_worked_example():
    lines = account(load("and", eta=1, init="zero")).split("\n")
    assert lines[:4] == [
        "data       AND gate: 4 samples, 2 features",
        "settings   η = 1, order given, tie positive",
        "run        converged after 6 epochs and 11 updates",
        "final      w = (2, 1), b = -3, accuracy 100%",
    ]


def cars():
    rng = np.random.default_rng(1)
    X = np.column_stack([rng.integers(1990, 2024, 40), rng.integers(5, 80, 40) * 1000])
    return X, (X[:, 0] - 2007) * 2500 + X[:, 1] > 42000


@pytest.mark.parametrize(
    ("problem", "options", "remedy"),
    [
        (cars(), {}, {"standardize"}),
        (cars(), {"epochs": 1}, {"standardize", "epochs"}),
        (([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 0, 0, 1]), {"epochs": 2}, {"epochs"}),
        (([[0, 0], [1, 1]], [0, 1]), {"eta": 1e-100, "init": (1e99, -2e99)}, {"init"}),
    ],
)
def test_advice_works(problem, options, remedy):
    log = visualizer.train(*problem, **options)
    assert not log.converged and set(advised(log)) == remedy
    assert visualizer.train(*problem, **{**options, **advised(log)}).converged


def test_advice_too_costly_to_try_is_proved(monkeypatch):
    monkeypatch.setattr("visualizer.analysis.advice.TRIAL_VISITS", 8)
    log = load("tiny", epochs=1)
    assert "certain" in account(log) and load("tiny", **advised(log)).converged


def test_nothing_is_promised_where_nothing_helps(monkeypatch):
    monkeypatch.setattr("visualizer.analysis.advice.TRIAL_VISITS", 3000)
    log = visualizer.train([[1, 1], [1, 1 + 1e-6], [2, 2]], [0, 1, 0], bias=False)
    assert advised(log) == {} and "may be too few" in account(log)


def test_a_costly_figure_is_left_out_and_said():
    found = summary(load("overlapping", points=10001, epochs=1))
    assert (found["separable"], found["best_accuracy"]) == (False, None)
    assert "20,000" in found["notes"][0]


def test_tiny_features_give_a_result_or_one_line(monkeypatch):
    monkeypatch.setattr("visualizer.analysis.advice.TRIAL_VISITS", 3000)
    log = visualizer.train(TINY, [0, 0, 1, 1], bias=False)
    assert re.search(r"at most \d\.\d\de\d{3} updates", account(log))
    with pytest.raises(visualizer.InputError, match="`standardize=True`"):
        visualizer.train(TINY, [0, 0, 1, 1], init="zero")
    assert visualizer.train(TINY, [0, 0, 1, 1], init="zero", standardize=True).converged


def test_someone_elses_run_claims_only_what_is_known():
    log = visualizer.TrainingLog(load("and").data, [[0, 0, 0], [1, 1, -1.5]])
    found = summary(log)
    assert [found[key] for key in ("eta", "mistakes", "converged", "mistake_bound")] == [None] * 4
    assert account(log).split("\n")[1:6] == [
        "run        trained elsewhere; its one step changes the weights",
        "check      no fault found, but it cannot be verified",
        "final      w = (1, 1), b = -1.5, accuracy 100%",
        "pocket     w = (1, 1), b = -1.5, accuracy 100% (update 1)",
        "separable  yes",
    ]
