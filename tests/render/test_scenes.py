from functools import cache
from itertools import combinations, pairwise

import numpy as np
import pytest
from PIL import Image

import visualizer
from helpers import load, visibly_different
from visualizer.api.logs import runs
from visualizer.export.pictures import moments_at, scene_of
from visualizer.export.stills import write_still
from visualizer.render.compositor import Compositor
from visualizer.render.marks import Line, Text
from visualizer.render.scene import Look
from visualizer.render.theme import THEMES
from visualizer.story.geometry import Box, Limits
from visualizer.story.pacing import Pacing, timeline
from visualizer.story.telling import Story
from visualizer.views import VIEWS, fitting_views

SIZES = [(480, 270), (960, 540), (600, 600), (540, 960), (3840, 2160)]


@cache
def awkward(name):
    rng = np.random.default_rng(1)
    y = np.arange(40) % 2
    X = rng.normal(size=(40, 2)) + y[:, None]
    long = "a very long name that somebody typed into a spreadsheet"
    return {
        "long names": lambda: visualizer.train(
            X, np.array([long, long + "!"])[y], features=[long] * 2, name=long * 2
        ),
        "unscaled": lambda: visualizer.train(X * [1e6, 1e-4] + [5e7, 0], y),
        "standardized": lambda: visualizer.train(X * [90, 1] + 500, y, standardize=True),
        "one feature": lambda: visualizer.train(X[:, 0], y, bias=False),
        "many features": lambda: visualizer.train(rng.normal(size=(40, 30)), y),
        "one spot": lambda: visualizer.train([[2, 2], [2, 2]], [0, 1], init="zero"),
        "all zero": lambda: visualizer.train([[0, 0], [0, 0]], [0, 1], init="zero", bias=False),
        "no updates": lambda: visualizer.train([[-1, 0], [1, 0]], [0, 1], init=(1, 0)),
        "tiny rate": lambda: visualizer.train(X, y, eta=1e-30, init="zero"),
        "own rule": lambda: load("halfplane", on_correct="0.99*wc" + " + 0*xc" * 20),
    }.get(name, lambda: load(name))()


def texts(scene, moments):
    return [m for m in scene.backdrop + scene.marks(moments) if isinstance(m, Text) and m.text]


def assert_well_laid_out(scene):
    frames = timeline(scene.logs, Pacing())
    painter = Compositor(scene.size, scene.theme, scene.backdrop)
    for frame in frames[:: len(frames) // 6 + 1] + frames[-1:]:
        painter.frame(scene.marks(frame.moments))
        words = texts(scene, frame.moments)
        assert [t.text for t in words if not Box(0, 0, *scene.size).holds(t.box)] == []
        boxes = [(t.text, t.box.inset(0.5, 0.5, 0.5, 0.5)) for t in words]
        assert [(a, b) for (a, p), (b, q) in combinations(boxes, 2) if p.overlaps(q)] == []


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("name", ["overlapping", "xor", "halfplane", "long names", "many features"])
@pytest.mark.parametrize("vs", [None, {"eta": 0.5}])
def test_no_text_is_clipped_or_overlaps_at_any_size(name, size, vs):
    logs, names = runs(awkward(name), vs, None)
    assert_well_laid_out(scene_of(logs, Look(size), None, names))


@pytest.mark.parametrize(
    "name",
    [
        "tiny",
        "separable",
        "long names",
        "unscaled",
        "standardized",
        "one feature",
        "one spot",
        "all zero",
        "no updates",
        "tiny rate",
        "own rule",
    ],
)
def test_every_view_draws_awkward_data(name):
    assert_well_laid_out(scene_of([awkward(name)], Look((1280, 720)), VIEWS[:9]))
    for view in fitting_views([Story(awkward(name))]):
        assert_well_laid_out(scene_of([awkward(name)], Look((480, 270)), [view]))


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize(
    ("name", "views"),
    [("overlapping", None), ("halfplane", None), ("tiny", VIEWS[3:9]), ("separable", VIEWS[3:9])],
)
def test_the_compositor_draws_what_matplotlib_draws(name, views, theme, tmp_path):
    scene = scene_of([load(name)], Look(theme=theme), views)
    painter = Compositor(scene.size, theme, scene.backdrop)
    late, early = (moments_at(scene.logs, step, "update") for step in (6, 3))
    write_still(scene, late, tmp_path / "plain.png", zoom=3)  # so no marker is snapped far
    plain = np.array(Image.open(tmp_path / "plain.png").reduce(3))
    same, other = (painter.palette.colours[painter.frame(scene.marks(m))] for m in (late, early))
    assert visibly_different(same, plain) < 0.003 < visibly_different(other, plain)


def test_a_frame_is_the_same_however_it_is_reached():
    scene = scene_of([load("halfplane")], Look(), None)
    travelled, fresh = (Compositor(scene.size, "light", scene.backdrop) for _ in range(2))
    for step in 10, 90, 20, 40:
        marks = scene.marks(moments_at(scene.logs, step, "sample"))
        frame = travelled.frame(marks)
    assert np.array_equal(frame, fresh.frame(marks))


@pytest.mark.parametrize(
    ("options", "step", "expected"),
    [
        ({"init": "zero", "tie": "mistake"}, None, "w = 0: there is no line"),
        ({"init": (1.0, 1.0, 50.0)}, 0, "the line is off-screen"),
        ({"init": "zero", "eta": 1}, None, "w = (−1, 0)"),
        ({}, None, "An assumption fails: the data is not separable."),
        ({}, None, "Not converged: the weights repeat"),
    ],
)
def test_failure_is_said_in_words(options, step, expected):
    scene = scene_of([load("xor", **options)], Look(), ["boundary", "arithmetic", "proof"])
    assert expected in [text.text for text in texts(scene, moments_at(scene.logs, step, None))]


@pytest.mark.parametrize(("options", "span"), [({}, None), ({"init": "zero", "eta": 1}, (-1.5, 2))])
def test_no_line_runs_through_the_words_on_xors_last_frame(options, span):
    scene = scene_of([load("xor", **options)], Look(limits=Limits(span, span)), None)
    marks = scene.marks(moments_at(scene.logs, None, None))
    lines = [mark for mark in marks if isinstance(mark, Line) and mark.width > 2.5]
    points = np.vstack([np.linspace(*line.points, 500) for line in lines])
    words = [mark for mark in marks if isinstance(mark, Text)]
    assert "w" in [word.text for word in words]
    assert [word.text for word in words if any(map(word.box.contains, points))] == []


@pytest.mark.parametrize(
    ("source", "options", "show", "expected"),
    [
        ("tiny", {}, ["numbers"], {"8"}),
        ("xor", {"hidden": 2, "seed": 1, "epochs": 100}, [], {"h₁", "h₂"}),
    ],
)
def test_nor_through_the_names_of_samples_and_units(source, options, show, expected):
    scene = scene_of(
        [load(source, **options)], Look(), None if show else ["boundary", "neuron"], show=show
    )
    marks = scene.marks(moments_at(scene.logs, None, None))
    lines = [mark.points for mark in marks if isinstance(mark, Line) and mark.width > 2.5]
    points = np.vstack([np.linspace(*part, 300) for line in lines for part in pairwise(line)])
    words = [mark for mark in marks if isinstance(mark, Text) and mark.text in expected]
    assert {word.text for word in words} == expected
    touched = [w.text for w in words if any(map(w.box.inset(-2, -2, -2, -2).contains, points))]
    assert touched == []


def test_the_end_of_the_counter_holds_still_while_its_start_grows():
    scene = scene_of([load("overlapping")], Look(), None)
    painter = Compositor(scene.size, scene.theme, scene.backdrop)
    frames = (
        painter.frame(scene.marks(moments_at(scene.logs, k, None))) for k in (1, 20, 200, 289)
    )
    assert len({frame[:40, -65:].tobytes() for frame in frames}) == 1


def test_from_zero_two_rates_move_as_one():
    logs, names = runs(load("separable", init="zero"), {"eta": 1.0}, None)
    scene = scene_of(logs, Look(), None, names)
    angles = {scene.marks(moments_at(scene.logs, k, None))[0].text for k in range(2, 102)}
    assert angles == {"angle between the two w: 0.00°"}


def test_a_long_line_wraps_between_its_items_and_keeps_short_names_whole():
    logs = [load("iris")]
    scene = scene_of(logs, Look(), None)
    during, ending = ([t.text for t in texts(scene, moments_at(logs, k, None))] for k in (5, None))
    assert any(line.startswith("versicolor: (w, b) ← ") for line in during)
    assert "  b = −0.04" in ending and not any(line.endswith(" b") for line in ending)
