import numpy as np
import pytest

import visualizer
from helpers import decoded, flashing_share, load
from visualizer.views import VIEWS

LIMIT = 1 / 36


def share_in(path):
    frames, milliseconds = decoded(path)
    return flashing_share(frames, np.divide(milliseconds, 1000))


@pytest.mark.parametrize(
    ("training", "options"),
    [
        ({}, {"fps": 50, "steps": (1, 75)}),
        ({"lift": "poly3"}, {"fps": 50, "steps": (1, 75)}),
        ({}, {"fps": 50, "tween": 15, "steps": (1, 8), "view": "boundary"}),
    ],
)
@pytest.mark.parametrize("kind", ["gif", "webp"])
def test_a_line_that_would_flash_by_itself_is_held_back(training, options, kind, tmp_path):
    log, path = load("moons", epochs=9, **training), tmp_path / f"run.{kind}"
    visualizer.animate(log, path, size=(400, 400), theme="print", **options)
    assert share_in(path) <= LIMIT


def test_the_measure_tells_a_flash_from_a_slow_change():
    black, white = (np.full((90, 160, 3), level, np.uint8) for level in (0, 255))
    assert flashing_share([black, white] * 10, [0.1] * 20) == 1
    assert flashing_share([black, white] * 10, [0.2] * 20) == 0


@pytest.mark.parametrize(
    ("source", "options"),
    [
        ("overlapping", {}),
        ("xor", {"theme": "dark"}),
        ("moons", {"theme": "print"}),
        ("digits", {"steps": (1, 100), "fps": 25}),
        ("digits", {"steps": (1, 100), "fps": 25, "view": "scores"}),
        ("separable", {"vs": {"eta": 1}}),
    ],
)
def test_default_animations_do_not_flash(source, options, tmp_path):
    visualizer.animate(load(source), tmp_path / "run.gif", size=(640, 360), **options)
    assert share_in(tmp_path / "run.gif") <= LIMIT


NEEDS = {"loss": {"learner": "logistic"}, "space": {"lift": "x1*x1"}, "image": {"shape": (1, 2)}}


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize(
    ("source", "fps", "size"), [("xor", 50, (270, 180)), ("overlapping", 20, (480, 270))]
)
def test_no_view_flashes_when_it_is_fast_and_small(view, source, fps, size, tmp_path):
    options = {"view": view, "fps": fps, "size": size, "theme": "dark", "steps": (1, 60)}
    log = load(source, **NEEDS.get(view, {}))
    visualizer.animate(log, tmp_path / "run.gif", **options)
    assert share_in(tmp_path / "run.gif") <= LIMIT


def test_a_curve_that_swings_does_not_flash(tmp_path):
    data = load("moons").data
    recorder = visualizer.Recorder(data.X, data.y)
    for step in range(30):
        recorder.add(lambda P, step=step: (-1) ** step * (np.sin(3 * P[:, 0]) - P[:, 1]))
    visualizer.animate(recorder.log, tmp_path / "run.gif", fps=20, size=(480, 270), theme="dark")
    assert share_in(tmp_path / "run.gif") <= LIMIT


@pytest.mark.parametrize(
    ("source", "options", "view"),
    [
        ("xor", {"lift": "x1**2"}, "boundary"),
        ("overlapping", {"lift": "x1*x2", "order": "shuffle", "epochs": 1}, "space"),
        ("overlapping", {"lift": "poly3", "order": "shuffle", "epochs": 1}, "boundary"),
        ("moons", {"hidden": 16, "eta": 30, "epochs": 60}, "boundary"),
        ("moons", {"hidden": 16, "eta": 30, "epochs": 60}, "neuron"),
        ("iris", {"lift": "poly2", "features": "3,4", "order": "shuffle"}, "boundary"),
        ("circles", {"hidden": 4, "epochs": 60}, "boundary"),
    ],
)
def test_lifts_and_networks_do_not_flash(source, options, view, tmp_path):
    look = {"view": view, "fps": 25, "size": (480, 270), "theme": "dark", "steps": (1, 60)}
    visualizer.animate(visualizer.load(source, **options), tmp_path / "run.gif", **look)
    assert share_in(tmp_path / "run.gif") <= LIMIT
