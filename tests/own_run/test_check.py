"""`check` against loops that were written as students write them."""

import re

import numpy as np
import pytest

import visualizer
from helpers import ROOT
from students import MISTAKES, Habits, loop, some_data, some_habits
from visualizer.log.logfile import dumps, loads
from visualizer.story.moments import moment_at
from visualizer.story.telling import Story
from visualizer.story.values import flat, resolve
from visualizer.views import describe


def checked(X, y, history, **options):
    return visualizer.check(visualizer.from_weights(X, y, history), **options)


def clouds(seed, count=40, features=3):
    rng = np.random.default_rng(seed)
    y = rng.permutation(np.arange(count) % 2)
    return rng.normal(size=(count, features)) + 0.8 * y[:, None] + 0.5, y


@pytest.mark.parametrize("seed", range(60))
def test_no_correct_loop_is_failed(seed):
    rng = np.random.default_rng(seed)
    (X, y), habits = some_data(rng), some_habits(rng)
    history = loop(X, y, habits, seed)
    verdict = checked(X, y, history)
    assert (verdict.ok, verdict.step, verdict.cause) == (True, None, None), habits
    assert verdict.verified or habits.record == "epoch" or (history == history[0]).all()


CONVENTIONS = [
    Habits(),
    Habits(record="visit", signed=True, decimals=4, eta=0.1),
    Habits(record="epoch", dtype=np.float32, eta=0.1),
    Habits(order="reshuffle", bias_first=True),
    Habits(order="shuffle", record="visit", dtype=np.float32),
]


@pytest.mark.parametrize("habits", CONVENTIONS)
@pytest.mark.parametrize("mistake", MISTAKES)
def test_each_mistake_is_named_at_its_step(mistake, habits):
    X, y = clouds(len(mistake))
    right, wrong = loop(X, y, habits), loop(X, y, habits.but(mistake=mistake))
    count = min(len(right), len(wrong))
    parts = int(np.flatnonzero((abs(right[:count] - wrong[:count]) > 1e-3).any(axis=1))[0])
    verdict = checked(X, y, wrong)
    assert (verdict.ok, verdict.cause) == (False, MISTAKES[mistake])
    if habits.order == "given":
        assert verdict.step == parts
        needless = "predicted right" in verdict.message
        assert verdict.expected == pytest.approx(right[parts - needless], abs=3e-4)
    else:  # another order may excuse the first steps
        assert verdict.step >= parts


@pytest.mark.parametrize(
    ("habits", "said"),
    [
        (Habits(record="epoch"), {"entries": "epoch", "order": "given", "bias": "last"}),
        (Habits(record="visit", order="reshuffle"), {"entries": "visit", "order": "other"}),
        (Habits(threshold=True), {"entries": "update", "bias": "threshold"}),
        (Habits(bias_first=True), {"bias": "first"}),
        (Habits(bias_first=True, threshold=True), {"bias": "threshold_first"}),
        (Habits(bias=False), {"bias": "none"}),
        (Habits(zero_start=True, tie="sign", signed=True, eta=0.005), {"tie": "half"}),
    ],
)
def test_conventions_are_told_and_pictures_get_the_true_weights(habits, said):
    X, y = clouds(1)
    log = loads(dumps(visualizer.from_weights(X, y, loop(X, y, habits))))
    verdict = visualizer.check(log)
    assert verdict.verified and said.items() <= verdict.conventions.items() and verdict.eta == 0.01
    plain = loop(X, y, habits.but(threshold=False, bias_first=False))
    assert log.weights[-1].tolist() == plain[-1].tolist()


@pytest.mark.parametrize("record", ["visit", "update"])
def test_a_slip_with_no_name_gives_its_step_and_both_numbers(record):
    X, y = clouds(2)
    right = loop(X, y, Habits(record=record))
    step = int(np.flatnonzero(np.diff(right, axis=0).any(axis=1))[9]) + 1
    wrong = right.copy()
    wrong[step:, 0] += 0.003
    verdict = checked(X, y, wrong)
    assert (verdict.ok, verdict.step, verdict.cause) == (False, step, None)
    assert verdict.expected == pytest.approx(right[step]) and verdict.got == tuple(wrong[step])
    assert abs(right[step] - right[step - 1])[:3] == pytest.approx(abs(X[verdict.sample - 1]) / 100)


def test_shuffled_epochs_are_neither_failed_nor_vouched_for():
    X, y = clouds(3)
    verdict = checked(X, y, loop(X, y, Habits(record="epoch", order="reshuffle")))
    assert verdict.ok and not verdict.verified and "cannot be verified" in verdict.message


def test_a_given_eta_is_held_to():
    X, y = clouds(4)
    history = loop(X, y, Habits(eta=0.1, signed=True))
    assert checked(X, y, history, eta=0.1).verified
    assert checked(X, y, history, eta=0.5).cause == "other_eta"


def test_one_array_appended_many_times():
    X, y = clouds(5)
    history = loop(X, y, Habits())
    for aliased in [history[-1]] * len(history), [(history[-1, :3], b) for b in history[:, 3]]:
        verdict = checked(X, y, aliased)
        assert (verdict.step, verdict.cause) == (1, "no_copy")


def test_a_blow_up_is_a_finding():
    X, y = clouds(6)
    log = visualizer.from_weights(X, y, [*loop(X, y, Habits())[:5], [np.inf] * 4, [np.nan] * 4])
    verdict = visualizer.check(log)
    assert (log.updates, verdict.ok, verdict.step, verdict.cause) == (4, False, 5, "overflow")


def test_another_learner_is_shown_with_its_own_steps():
    X, y = clouds(7)
    inputs, history, sizes = np.column_stack([X, np.ones(40)]), [np.zeros(4)], []
    for x, label in zip(inputs, y, strict=True):  # Adaline
        sizes.append(0.01 * (2 * label - 1 - history[-1] @ x))
        history.append(history[-1] + sizes[-1] * x)
    log = visualizer.from_weights(X, y, history)
    assert log.rows.tolist() == list(range(40))
    assert log.step_sizes.w == pytest.approx(sizes, rel=1e-3)
    assert (visualizer.check(log).step, visualizer.check(log).cause) == (2, None)
    assert (visualizer.from_weights(X, y, history[::8]).rows == -1).all()


def test_the_sums_shown_are_the_students_own():
    data = visualizer.load("tiny").data
    habits = Habits(eta=1, zero_start=True, mistake="b in the feature loop")
    log = visualizer.from_weights(data.X, data.y, loop(data.X, data.y, habits))
    story = Story(log)
    notes = resolve(describe("arithmetic", story).notes, story.now(moment_at(log, "update", 1)))
    texts = [caption.text for caption in flat(notes)]
    assert texts[-2:] == ["w ← (0, 0) − 1·(−2, 3) = (2, −3)", "b ← 0 − 2 = −2"]


@pytest.mark.parametrize(
    ("history", "cause"),
    [([], "empty"), ([[1, 2]], "2 wide"), ([[1, 2, 3, 4], [1]], "entry 1"), ([["a"]], "numbers")],
)
def test_bad_histories_get_one_line(history, cause):
    with pytest.raises(visualizer.InputError, match=cause):
        visualizer.from_weights(*clouds(0), history)


def test_the_example_in_the_docs(tmp_path, monkeypatch, capsys):
    page = (ROOT / "docs" / "checking.md").read_text(encoding="utf-8")
    code = re.search(r"```python\n(.*?)```", page, re.DOTALL)[1]
    monkeypatch.chdir(tmp_path)
    exec(code, {})
    assert capsys.readouterr().out.startswith(code.splitlines()[-1].removeprefix("# "))
    assert (tmp_path / "diff.png").exists()


@pytest.mark.parametrize(("gate", "seed"), [("and", 21), ("or", 14), ("or", 17), ("xor", 11)])
def test_a_coincidence_among_four_samples_is_no_mistake(gate, seed):
    data, habits = visualizer.load(gate).data, some_habits(np.random.default_rng(1000 + seed))
    assert checked(data.X, data.y, loop(data.X, data.y, habits, seed)).ok


def test_epochs_of_xor_that_come_back_to_zero_are_no_mistake():
    data, w, history = visualizer.load("xor").data, np.zeros(3), [np.zeros(3)]
    for _ in range(10):
        for x, t in zip(np.column_stack([data.X, np.ones(4)]), 2.0 * data.y - 1, strict=True):
            w = w + t * x * (t * (w @ x) <= 0)
        history.append(w)
    assert not np.any(history) and checked(data.X, data.y, history).ok


@pytest.mark.parametrize("seed", range(12))
def test_a_few_epochs_backwards_are_not_taken_for_stale_predictions(seed):
    X, y = clouds(seed, 30, 2)
    history = [np.random.default_rng(seed).uniform(-1, 1, 3)]
    w = history[0]
    for x, label in zip(np.column_stack([X, np.ones(30)])[::-1], y[::-1], strict=True):
        w = w + 0.01 * (label - (w @ x >= 0)) * x
    assert checked(X, y, [*history, w]).ok


def test_one_correct_epoch_is_not_taken_for_one_update_of_a_deaf_loop():
    X, y = [[1], [0], [1], [0], [0]], [1, 0, 1, 0, 0]
    assert checked(X, y, [[0, 0], *[[1, -1]] * 10]).ok


@pytest.mark.parametrize("tie", ["positive", "negative"])
def test_a_faulty_loop_is_shown_with_its_own_tie(tie):
    data, w = visualizer.load("and").data, np.zeros(3)
    history = [w]
    for x, label in [*zip(data.X, data.y, strict=True)] * 6:
        z = w @ [*x, 1]
        w = w + (label - (z >= 0 if tie == "positive" else z > 0)) * np.array([*x, 2])
        history.append(w)
    log = visualizer.from_weights(data.X, data.y, history)
    assert visualizer.check(log).cause == "bias_per_feature"
    assert log.model.tie == tie and log.errors.all()


def test_an_update_on_the_origin_with_no_bias_is_no_missed_one():
    X = np.array(
        [[int(c) for c in row] for row in ["110", "101", "110", "010", "000", "101", "000", "111"]]
    )
    y, history = np.tile([-1, 1], 4), [np.array([-0.24327691, -0.85209787, -0.30645165])]
    for x, t in [*zip(X, y, strict=True)] * 5:
        if t * (history[-1] @ x) <= 0:
            history.append(history[-1] + 0.05 * t * x)
    assert checked(X, y, history).ok


@pytest.mark.parametrize("learner", ["averaged", "margin", "adaline", "logistic"])
def test_a_relative_is_not_mistaken_for_a_faulty_perceptron(learner):
    with pytest.raises(ValueError, match=f"only a perceptron's run .* is {learner}"):
        visualizer.check(visualizer.load("tiny", learner=learner))


def test_a_step_that_moves_only_b_is_told_by_b():
    log = visualizer.load("tiny")
    history = [*log.weights, log.weights[-1] + (0, 0, -1)]
    verdict = visualizer.check(visualizer.from_weights(log.data.X, log.data.y, history))
    assert verdict.step == len(history) - 1
    assert "b moved by −1" in verdict.message and "(0, 0)" not in verdict.message
