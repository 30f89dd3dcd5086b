import subprocess
import sys

import nbformat
import numpy as np
import pandas as pd
import pytest
from nbclient import NotebookClient

import visualizer
from helpers import load

X, Y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 0, 0, 1]


def python(code):
    return subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout


def test_lists_arrays_and_frames_train_alike():
    frame = pd.DataFrame(X, columns=["left", "right"])
    logs = [
        visualizer.train(X, Y),
        visualizer.train(np.array(X), np.array(Y, bool)[:, None]),
        visualizer.train(frame, pd.Series(["off", "off", "off", "on"])),
    ]
    assert len({(log.w, log.b) for log in logs}) == 1
    assert (logs[2].data.features, logs[2].data.classes) == (("left", "right"), ("off", "on"))


@pytest.mark.parametrize(
    ("points", "labels", "cause"),
    [
        (X, Y[:3], "4 rows"),
        ([[0, 1], [np.nan, 1]], [0, 1], "row 2 has a missing value"),
        ([[0, 1], [np.inf, 1]], [0, 1], "finite"),
        ([[0, 1], [1]], [0, 1], "rows of numbers"),
        (np.ma.masked_equal([[0, 1], [-9, 1]], -9), [0, 1], "row 2 has a missing value"),
        (np.eye(11), range(11), "11 classes"),
    ],
)
def test_bad_arrays_name_their_cause(points, labels, cause):
    with pytest.raises(visualizer.InputError, match=cause):
        visualizer.train(points, labels)


def test_load_takes_options_either_way_and_save_spares_the_table(tmp_path):
    path = tmp_path / "table.csv"
    path.write_text("a,b,c\n1,2,0\n3,5,1\n")
    for options in {"features": [2, 1], "classes": [1, 0]}, {"features": "b,a", "classes": "1,0"}:
        log = visualizer.load(path, label=3, no_bias=True, **options)
        assert (log.data.features, log.data.y.tolist(), log.settings.bias) == (
            ("b", "a"),
            [1, 0],
            False,
        )
    with pytest.raises(visualizer.InputError, match="is the input"):
        visualizer.save(log, path)


@pytest.mark.parametrize("option", [{"size": 960}, {"steps": 3}, {"vs": "eta=1"}])
def test_an_option_of_the_wrong_form_shows_the_right_one(option):
    with pytest.raises(visualizer.InputError, match="such as"):
        visualizer.animate(load("tiny"), **option)


def test_nothing_changes_matplotlibs_state():
    code = """
import sys, matplotlib
matplotlib.rcParams["font.size"] = 31
before = repr(dict.items(matplotlib.rcParams))
import visualizer
visualizer.figure(visualizer.load("tiny"))
print(before == repr(dict.items(matplotlib.rcParams)), "matplotlib.pyplot" in sys.modules)
"""
    assert python(code).split() == ["True", "False"]


def test_help_and_gifs_do_not_wait_for_what_they_do_not_need():
    loaded = "; print(*(m in __import__('sys').modules for m in ('numpy', 'matplotlib', 'scipy')))"
    assert python("import visualizer.cli" + loaded).split() == ["False"] * 3
    gif = "import visualizer as v; v.animate(v.load('xor', epochs=2))"
    assert python(gif + loaded).split() == ["True", "False", "False"]


def test_a_notebook_shows_pictures_and_a_working_player(visit, tmp_path):
    cells = [
        f"import visualizer\nlog = visualizer.train({X}, {Y}, init='zero')\nlog",
        *(f"visualizer.{call}(log)" for call in ("animate", "figure", "player")),
    ]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
    NotebookClient(notebook, timeout=120).execute(cwd=tmp_path)
    text, gif, still, player = (cell.outputs[-1].data for cell in notebook.cells)
    assert "11 updates" in text["text/plain"] and still["image/png"].startswith("iVBOR")
    (tmp_path / "out.html").write_text(
        "<meta charset=utf-8>" + gif["text/html"] + player["text/html"], encoding="utf-8"
    )
    page = visit((tmp_path / "out.html").as_uri())
    assert page.evaluate("document.images[0].naturalWidth") == 960
    frame = page.frame_locator("iframe")
    frame.locator("#next").click()
    assert "update 1 of 11" in frame.locator("#counter").inner_text()
