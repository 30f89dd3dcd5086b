"""Test data, and predictions in the user's own labels and units."""

import json

import numpy as np
import pandas as pd
import pytest

import visualizer
from helpers import cli, load
from visualizer import InputError

TRAINING = "id,hours,sleep,result\n" + "".join(
    f"{101 + n},{hours},{sleep},{'pass' if hours + sleep > 10 else 'fail'}\n"
    for n, (hours, sleep) in enumerate([(1, 5), (8, 7), (2, 4), (9, 6), (3, 3), (7, 8)])
)
X = [[100, 1], [300, 2], [700, 1], [900, 3]]


@pytest.fixture
def table(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "train.csv").write_text(TRAINING)

    def with_test(text):
        (tmp_path / "test.csv").write_text(text)
        return ["train.csv", "--test", "test.csv"]

    return with_test


def rows(data):
    return sorted(map(tuple, np.column_stack([data.X, data.y]).tolist()))


def test_a_holdout_is_a_seeded_share_of_each_class():
    whole, data = load("overlapping").data, load("overlapping", holdout=0.3).data
    assert np.bincount(data.test.y).tolist() == [300, 300]
    assert sorted(rows(data) + rows(data.test)) == rows(whole)
    splits = [
        rows(visualizer.train(whole.X, whole.y, holdout=0.3, seed=seed, epochs=1).data.test)
        for seed in (1, 1, 2)
    ]
    assert splits[0] == splits[1] != splits[2]
    uneven = visualizer.train(whole.X[930:1030], whole.y[930:1030], holdout=0.2, epochs=1)
    assert np.bincount(uneven.data.test.y).tolist() == [14, 6]


def test_training_and_the_pocket_never_see_the_test_points():
    log = load("moons", holdout=0.4, standardize=True, init="zero")
    alone = visualizer.train(log.data.X, log.data.y, standardize=True, init="zero")
    assert np.array_equal(log.weights, alone.weights) and log.pocket == alone.pocket
    test = log.data.test
    z = (test.X - log.data.X.mean(0)) / log.data.X.std(0) @ log.w + log.b
    assert log.test_accuracy == np.mean((z >= 0) == test.y) == log.score(test.X, test.y)
    assert alone.test_accuracy is None


def test_a_holdout_keeps_the_shuffled_order():
    whole, part = (load("moons", order="shuffle", holdout=share) for share in (None, 0.5))
    kept = part.data.X.tolist()
    assert part.data.X[part.order].tolist() == [
        x for x in whole.data.X[whole.order].tolist() if x in kept
    ]


@pytest.mark.parametrize(
    "text",
    [
        "id,hours,sleep,result\n1,9,8,pass\n2,1,2,pass\n",
        "Result;Sleep;Hours\nPASS;8,0;9\nPass;2,0;1\n",
        "1,9,8,pass\n2,1,2,pass\n3,,2,fail\n",
    ],
)
def test_a_test_file_is_read_with_the_training_columns_and_classes(table, text):
    result = cli("train", *table(text), "--json", "-o", "run.json")
    assert json.loads(result.stdout)["test_accuracy"] == 0.5
    assert "test rows: 2" in result.stderr
    assert rows(visualizer.load("run.json").data.test) == [(1, 2, 1), (9, 8, 1)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("hours,result\n1,pass\n2,fail\n", "no column 'sleep'"),
        ("hours,sleep,result\n1,2,pass\n2,3,absent\n", "has 'absent', but the classes are"),
        ("1,2,pass\n2,3,fail\n", "it has 3 columns, but the training table has 4"),
    ],
)
def test_a_test_file_that_does_not_fit_is_refused(table, text, message):
    result = cli("train", *table(text))
    assert result.exit_code and "--test test.csv: " in result.stderr and message in result.stderr


def test_no_output_replaces_the_test_file(table, tmp_path):
    text = "hours,sleep,result\n9,8,pass\n1,2,fail\n"
    assert "is the input" in cli("train", *table(text), "-o", "./test.csv").stderr
    with pytest.warns(UserWarning, match="an ID"):
        logs = [visualizer.load("train.csv", test="test.csv")]
    logs.append(visualizer.train(X, ["fail", "fail", "pass", "pass"], test="test.csv"))
    for log in logs:
        with pytest.raises(InputError, match="is the input"):
            visualizer.save(log, "test.csv")
    assert (tmp_path / "test.csv").read_text() == text


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"holdout": 0.3, "test": "a.csv"}, "not both"),
        ({"holdout": 0.3, "weights": "w.csv"}, "trained elsewhere"),
        ({"holdout": 30}, "such as 0.3"),
        ({"holdout": 0.01}, "less than one row"),
        ({"holdout": 0.9}, "no sample of class"),
        ({"test": "absent.csv"}, "there is no file"),
        ({"test": ([[1, 2, 3]], [0])}, "rows of 2 features"),
    ],
)
def test_test_data_that_makes_no_sense_is_refused(options, message):
    with pytest.raises(InputError, match=message):
        visualizer.load("and", **options)


@pytest.mark.parametrize(
    "labels",
    [(0, 1), (-1, 1), (2.0, 4.0), (0.5, 1.5), (False, True), ("3", "8"), ("No", "class 1")],
)
def test_predictions_are_the_very_labels_that_were_given(labels, tmp_path):
    y = [labels[0]] * 2 + [labels[1]] * 2
    log = visualizer.train(X, np.array(y), standardize=True, test=([[0, 2]], y[:1]))
    visualizer.save(log, tmp_path / "run.json")
    for run in log, visualizer.load(tmp_path / "run.json"):
        assert list(map(repr, run.predict(X).tolist())) == list(map(repr, y))
        assert (run.score(X, y), run.score(X, y[::-1]), run.test_accuracy) == (1, 0, 1)


def test_presets_and_tables_predict_their_own_labels(table):
    assert load("halfplane").predict([[2, 1], [-2, -1]]).tolist() == [1, -1]
    log = visualizer.load("train.csv", features="hours,sleep")
    frame = pd.DataFrame({"sleep": [2, 8], "name": ["a", "b"], "hours": [1, 9]})
    assert log.predict(frame).tolist() == ["fail", "pass"]
    assert np.array_equal(log.predict([9, 8]), ["pass"])
    with pytest.raises(InputError, match="must have the columns hours, sleep"):
        log.predict(frame.rename(columns={"hours": "days"}))
    with pytest.raises(InputError, match="row 1 has a missing value"):
        log.predict([[np.nan, 1]])
    with pytest.raises(InputError, match="has 'maybe'"):
        log.score([[1, 1]], ["maybe"])


@pytest.mark.parametrize("tie", ["positive", "negative", "mistake"])
def test_the_score_counts_ties_as_the_run_does(tie):
    log = load("xor", init="zero", eta=1, tie=tie)
    assert log.score(log.data.X, log.data.y) == log.accuracy
