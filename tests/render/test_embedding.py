"""`panel(ax=)` leaves ordinary artists on ordinary axes."""

import matplotlib
import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.text import Text

import visualizer
from helpers import load
from pictures import look
from visualizer.views import VIEWS


def axes():
    figure = Figure((7, 6), dpi=150)
    FigureCanvasAgg(figure)
    return figure.subplots()


def colour_at(ax, x, y):
    ax.figure.canvas.draw()
    pixels = np.asarray(ax.figure.canvas.buffer_rgba(), int)[::-1, :, :3]
    column, row = ax.transData.transform((x, y)).astype(int)
    return pixels[row, column]


def shows(ax, x, y, role):
    return bool(look.painted(colour_at(ax, x, y), role))


@pytest.mark.parametrize("source", ["tiny", "overlapping", "halfplane"])
@pytest.mark.parametrize("view", VIEWS)
def test_every_view_draws_on_the_given_axes_alone(view, source):
    left, right = Figure((10, 5)).subplots(1, 2)
    assert visualizer.panel(load(source), view, ax=right, step=3) is right
    FigureCanvasAgg(right.figure).draw()
    assert len(right.get_children()) > len(left.get_children())
    assert not (left.lines or left.texts or left.patches)


def test_new_limits_move_the_picture_with_what_the_user_adds():
    log, ax = load("tiny"), axes()
    visualizer.panel(log, ax=ax)
    ax.set_xlim(0, 12)
    ax.set_ylim(-25, 8)
    ax.set_aspect("auto")
    ax.get_legend().remove()
    ax.plot(3, -8, "*", color="#ff0000", markersize=20)
    assert colour_at(ax, 3, -8).tolist() == [255, 0, 0]
    for (x, y), label in zip(log.data.X, log.data.y, strict=True):
        assert x <= 0 or shows(ax, x, y, f"class {label}")
    # The line and the tints reach beyond the window that the panel chose.
    (w1, w2), b = log.w, log.b
    on_line = -(w1 * 9 + b) / w2
    assert shows(ax, 9, on_line, "line")
    assert shows(ax, 11, 7, "predicts 1") and shows(ax, 1, -24, "predicts 0")


def test_limits_and_labels_set_beforehand_stay_and_other_plots_widen_the_rest():
    ax = axes()
    ax.set(xlim=(0, 8), xlabel="mine")
    visualizer.panel(load("tiny"), ax=ax)
    ax.plot(1, 40, "k*")
    assert (ax.get_xlim(), ax.get_xlabel(), ax.get_ylabel()) == ((0, 8), "mine", "x₂")
    assert ax.get_ylim()[1] >= 40


def test_the_legend_takes_in_the_users_artists():
    ax = visualizer.panel(load("tiny"), ax=axes())
    ax.plot(0, 0, "k*", label="origin")
    names = [text.get_text() for text in ax.legend().get_texts()]
    assert names == ["class 0", "class 1", "misclassified", "origin"]


def test_the_users_fonts_are_used():
    with matplotlib.rc_context({"font.family": "serif", "font.size": 17}):
        ax = visualizer.panel(load("tiny"), "accuracy", ax=axes())
    written = [text for text in ax.findobj(Text) if text.get_text()]
    assert {tuple(text.get_fontfamily()) for text in written} == {("serif",)}
    assert ax.xaxis.label.get_fontsize() == 17


def test_curves_hold_the_logs_values():
    log = load("tiny")
    ax = visualizer.panel(log, "accuracy", ax=axes())
    X, y = log.data.X, log.data.y
    expected = {(k, np.mean((X @ w[:2] + w[2] >= 0) == y)) for k, w in enumerate(log.weights)}
    assert any(expected <= set(map(tuple, line.get_xydata())) for line in ax.lines)


def test_names_stay_text():
    log = visualizer.train([[0, 1], [1, 0]], ["_a", r"$\nonsense$"], features=["$^$", "_"])
    for view in "boundary", "scores", "arithmetic":
        ax = visualizer.panel(log, view, ax=axes(), step=1)
        ax.figure.canvas.draw()
    assert len(visualizer.panel(log, ax=axes()).get_legend().get_texts()) == 3
