"""Files of weights as people save them, and the commands that take them."""

import csv
import json

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from pypdf import PdfReader
from scipy.io import savemat

import visualizer
from students import Habits, loop
from visualizer.cli import main
from visualizer.data.tables.weights import read_weights

DATA = visualizer.load("tiny").data
HISTORY = loop(DATA.X, DATA.y, Habits(eta=0.1, decimals=4))
FRAME = pd.DataFrame(HISTORY, columns=["w1", "w2", "b"])


def lines(form, heading=""):
    rows = (form.format(*row, n=n, w=row[:2]) for n, row in enumerate(HISTORY, 1))
    return lambda path: path.write_text(heading + "\n".join(rows) + "\n")


def pairs(path):
    with path.open("w", newline="") as file:
        csv.writer(file).writerows((row[:2], row[2]) for row in HISTORY)


WRITERS = {
    "savetxt.txt": lambda path: np.savetxt(path, HISTORY),
    "commented.csv": lambda path: np.savetxt(path, HISTORY, delimiter=",", header="w1,w2,b"),
    "array.npy": lambda path: np.save(path, HISTORY),
    "array.npz": lambda path: np.savez(path, history=HISTORY),
    "columns.mat": lambda path: savemat(path, {"W": HISTORY.T}),
    "pairs.json": lambda path: path.write_text(
        json.dumps([[r[:2], r[2]] for r in HISTORY.tolist()])
    ),
    "pairs.csv": pairs,
    "pandas.csv": pd.DataFrame(HISTORY).to_csv,
    "unnamed.csv": lambda path: pd.DataFrame(HISTORY).to_csv(path, index=False),
    "extras.csv": FRAME.assign(epoch=1, loss=0.5)[["epoch", "b", "w2", "w1", "loss"]].to_csv,
    "samples.csv": FRAME.assign(x1=2, x2=3, y=1)[["x1", "x2", "y", "w1", "w2", "b"]].to_csv,
    "named_by_feature.csv": FRAME.rename(columns={"w1": "x1", "w2": "x2"}).to_csv,
    "theta.csv": FRAME.rename(columns={"b": "theta"}).to_csv,
    "european.csv": lambda path: FRAME.to_csv(path, sep=";", decimal=",", index=False),
    "sheet.xlsx": FRAME.to_excel,
    "write_csv.csv": lines('"{n}",{},{},{}', '"","V1","V2","V3"\n'),
    "write_table.txt": lines('"{n}" {} {} {}', '"V1" "V2" "V3"\n'),
    "r_print.txt": lines("[{n},] {} {} {}", "     [,1] [,2] [,3]\n"),
    "printf.txt": lines("{n}\t{:10.6f}\t{:10.6f}\t{:10.6f}\t"),
    "tuples.txt": lines("({}, {}, {})"),
    "printed.txt": lines("w = {w}, b = {2}"),
}


@pytest.mark.parametrize("name", WRITERS)
def test_every_way_of_saving_gives_the_same_weights(name, tmp_path):
    WRITERS[name](tmp_path / name)
    np.testing.assert_allclose(read_weights((tmp_path / name).read_bytes(), 2), HISTORY, atol=1e-12)


@pytest.mark.parametrize("pace", ["update", "sample"])
@pytest.mark.parametrize(
    ("source", "options"), [("tiny", {}), ("moons", {"bias": False}), ("iris", {})]
)
def test_our_own_table_of_steps_is_a_history(source, options, pace, tmp_path):
    log = visualizer.load(source, epochs=2, **options)
    visualizer.save(log, tmp_path / "steps.csv", pace=pace)
    again = visualizer.load(source, weights=tmp_path / "steps.csv")
    np.testing.assert_allclose(again.weights, log.weights, atol=1e-10)


@pytest.mark.parametrize("last", ["inf,-inf,1", "NaN,NaN,NaN", "-nan(ind),1.#INF00,2", "Inf,1,1"])
def test_a_blow_up_in_any_language(last, tmp_path):
    (tmp_path / "w.csv").write_text(f"0,0,0\n2,-3,-1\n{last}\n")
    log = visualizer.load("tiny", weights=tmp_path / "w.csv")
    assert (log.updates, log.stopped) == (1, "overflow")


def test_a_spreadsheets_brackets_do_not_lose_the_sign():
    with pytest.raises(visualizer.InputError, match="line 2"):
        read_weights(b"0.5,0.1,0.1\n0.5,(0.2),0.2\n0.5,0.3,0.3\n", 2)


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    np.savetxt("right.csv", HISTORY, delimiter=",")
    np.savetxt("wrong.csv", loop(DATA.X, DATA.y, Habits(mistake="b in the feature loop")))
    (tmp_path / "wide\x1b.csv").write_text("1,2,3,4,5\n6,7,8,9,1\n")
    return lambda *words: CliRunner().invoke(main, words)


def test_one_file_gives_a_lesson_and_an_exit_code(run, tmp_path):
    assert run("check", "tiny", "--weights", "right.csv").exit_code == 0
    result = run("check", "tiny", "--weights", "wrong.csv", "--json", "-o", "diff.html")
    assert (result.exit_code, json.loads(result.stdout)["cause"]) == (1, "bias_per_feature")
    assert "The perceptron" in (tmp_path / "diff.html").read_text(encoding="utf-8")
    assert (
        "is the input" in run("train", "tiny", "--weights", "right.csv", "-o", "right.csv").stderr
    )
    assert "does not apply" in run("train", "tiny", "--weights", "right.csv", "--eta", "1").stderr
    account = run("train", "tiny", "--weights", "wrong.csv").stdout
    assert "trained elsewhere" in account and "once for each feature" in account


def test_a_class_is_marked_past_a_bad_file(run):
    result = run("check", "tiny", "--weights", "wide\x1b.csv", "gone.csv", "wrong.csv", "right.csv")
    marks = [line.split(".csv")[1].split()[0] for line in result.stdout.splitlines()[1:]]
    assert (result.exit_code, marks) == (1, ["unread", "unread", "wrong", "ok"])
    assert "5 wide" in result.stdout and "\x1b" not in result.stdout


def test_the_ending_does_not_call_changes_steps(tmp_path):
    log = visualizer.from_weights([[1], [2]], [0, 1], [[0, 0], [0, 0], [1, 1], [1, 1], [2, 1]])
    visualizer.figure(log, tmp_path / "end.pdf", view="arithmetic")
    assert "Ended after 2 changes" in PdfReader(tmp_path / "end.pdf").pages[0].extract_text()
