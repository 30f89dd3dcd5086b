"""Curved boundaries, read back from every reader and compared with the model's own answers."""

import re
from functools import cache

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.lines import AxLine
from matplotlib.path import Path
from scipy.ndimage import label
from scipy.spatial import KDTree
from sklearn.preprocessing import PolynomialFeatures
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

import visualizer
from pictures import look, media
from pictures.reading import Picture
from pictures.test_views import draw, lecture  # noqa: F401

RANDOM = np.random.default_rng(0)
X = RANDOM.uniform(-3, 3, (150, 2))
# A ring, which has a hole, and a corner that runs off the picture.
y = ((abs(np.hypot(*(X + 0.7).T) - 1.4) < 0.55) | (X.sum(axis=1) > 3)).astype(int)


@cache
def recording(kind):
    """A log, and the `predict` of its second step."""
    models = {
        "smooth": [SVC(gamma=gamma, C=50) for gamma in (0.01, 0.1, 0.7, 2)],
        "stepped": [DecisionTreeClassifier(max_depth=n, random_state=0) for n in (1, 2, 7, 8)],
    }[kind]
    recorder = visualizer.Recorder(X, y)
    for model in models:
        recorder.add(model.fit(X, y))
    return recorder.log, models[2].predict


def agrees(chart, predict):
    """Each tinted pixel has its predicted class, and the line runs wherever the class changes."""
    for guess in 0, 1:
        places = chart.find(f"predicts {guess}")[::7]
        assert len(places) > 1000
        # The edge of a point or a letter may blend to a tint's colour.
        assert np.mean(predict(chart.values(places)) != guess) < 0.002
    across, down = np.mgrid[
        chart.left + 6 : chart.right - 6 : 3, chart.top + 6 : chart.bottom - 6 : 3
    ]
    pixels = np.stack([across, down], axis=-1)
    sides = predict(chart.values(pixels.reshape(-1, 2))).reshape(across.shape)
    changes = np.vstack(
        [pixels[1:][sides[1:] != sides[:-1]], pixels[:, 1:][sides[:, 1:] != sides[:, :-1]]]
    )
    line = chart.find("line")
    assert np.quantile(KDTree(line).query(changes)[0], 0.97) < 4
    assert np.quantile(KDTree(changes).query(line[chart.holds(line, 8)])[0], 0.99) < 7
    return sides


@pytest.mark.parametrize("kind", ["smooth", "stepped"])
def test_a_file_shows_what_the_model_predicts(draw, kind):  # noqa: F811
    log, predict = recording(kind)
    sides = agrees(draw(log, 2, view="boundary").chart, predict)
    assert kind == "stepped" or min(label(sides == guess)[1] for guess in (0, 1)) >= 2


@pytest.mark.parametrize("kind", ["smooth", "stepped"])
def test_the_player_shows_what_the_model_predicts(lecture, kind):  # noqa: F811
    log, predict = recording(kind)
    page = lecture(log, "update=2", view="boundary")
    picture = media.canvas_picture(page, "#stage")
    agrees(picture.chart, predict)
    assert f" {np.sum(predict(X) != y)} of {len(y)} wrong" in picture.text


def test_a_panel_shows_what_the_model_predicts():
    log, predict = recording("smooth")
    canvas = FigureCanvasAgg(Figure((8, 8)))
    ax = visualizer.panel(log, ax=canvas.figure.subplots(), step=2)
    ax.get_legend().remove()
    canvas.draw()
    pixels = np.asarray(canvas.buffer_rgba(), np.int16)[::-1, :, :3]
    for guess in 0, 1:
        places = np.argwhere(look.painted(pixels, f"predicts {guess}"))[::7, ::-1] + 0.5
        assert len(places) > 1000
        assert np.mean(predict(ax.transData.inverted().transform(places)) != guess) < 0.002


def test_a_curve_stands_beside_a_line(draw):  # noqa: F811
    log, predict = recording("smooth")
    picture = draw(log, 2, vs=visualizer.train(X, y, epochs=1))
    agrees(picture.charts[0], predict)
    assert "angle" not in picture.text


def lifted_run():
    log = visualizer.train(X, y, lift="poly3", epochs=1, init="zero")
    *w, b = log.weights[30]
    columns = PolynomialFeatures(3, include_bias=False).fit_transform
    return log, 30, lambda P: columns(P) @ w + b >= 0


def network_run():
    log = visualizer.train(X, y, hidden=6, epochs=201)
    units, (*v, c) = log.weights[200, :18].reshape(6, 3), log.weights[200, 18:]

    def predict(P):
        return np.tanh((P - X.mean(0)) / X.std(0) @ units[:, :2].T + units[:, 2]) @ v + c >= 0

    return log, 200, predict


@pytest.mark.parametrize("run", [lifted_run, network_run])
def test_a_file_shows_what_our_weights_predict(draw, run):  # noqa: F811
    log, step, predict = run()
    agrees(draw(log, step, view="boundary").chart, predict)


@pytest.mark.parametrize("run", [lifted_run, network_run])
def test_the_player_shows_what_our_weights_predict(lecture, run):  # noqa: F811
    log, step, predict = run()
    page = lecture(log, f"update={step}", view="boundary")
    picture = media.canvas_picture(page, "#stage")
    agrees(picture.chart, predict)
    assert f"accuracy {np.mean(predict(X) == y):.2%}" in picture.text


def test_each_hidden_unit_has_its_line():
    log, step, _ = network_run()
    ax = visualizer.panel(log, ax=Figure().subplots(), step=step)
    lines = [line for line in ax.lines if isinstance(line, AxLine) and line.get_ls() == "--"]
    for line, unit in zip(lines, log.weights[step, :18].reshape(6, 3), strict=True):
        on_it = np.add(line.get_xy1(), [(0, 0), (1, line.get_slope())])
        np.testing.assert_allclose((on_it - X.mean(0)) / X.std(0) @ unit[:2], -unit[2], atol=1e-9)


def test_the_diagram_of_a_network_gives_its_weights(tmp_path):
    log, step, _ = network_run()
    visualizer.figure(log, tmp_path / "network.pdf", step=step, view="neuron")
    text = Picture(*media.pdf_page(tmp_path / "network.pdf", 960)).text
    shown = [look.number(found)[0] for found in re.findall(r"−?\d+\.\d+", text)]
    # Each unit has its b above its w, and then its weight in the output. The output's bias is last.
    units, (*v, c) = log.weights[step, :18].reshape(6, 3), log.weights[step, 18:]
    due = [*np.column_stack([units[:, [2, 0, 1]], v]).ravel(), c]
    np.testing.assert_allclose(shown, due, atol=0.005)


def test_each_of_several_lifted_classes_has_its_region():
    log = visualizer.load("iris", features=[3, 4], lift="poly2", standardize=True, epochs=5)
    ax = visualizer.panel(log, ax=Figure().subplots())
    places = RANDOM.uniform(*np.transpose([ax.get_xlim(), ax.get_ylim()]), (500, 2))
    own = PolynomialFeatures(include_bias=False).fit_transform(log.data.X[:, :2])
    inputs = PolynomialFeatures(include_bias=False).fit_transform(places)
    due = ((inputs - own.mean(0)) / own.std(0) @ np.transpose(log.w) + log.b).argmax(axis=1)
    for guess, patch in list(enumerate(ax.patches))[1:]:
        inside = sum(Path(ring).contains_points(places) for ring in patch.get_path().to_polygons())
        assert (due == guess).any() and np.mean(inside % 2 != (due == guess)) < 0.01
