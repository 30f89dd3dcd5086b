"""The views data, neuron, weights and image, read back from stills, GIFs and the player."""

import re
from functools import cache
from itertools import pairwise

import numpy as np
import pytest
from matplotlib.figure import Figure
from scipy.optimize import linprog
from sklearn.datasets import load_digits

import visualizer
from pictures import checks, lessons, look, media, reference
from pictures.reading import stretch
from pictures.test_views import Case, draw, lecture  # noqa: F401
from visualizer.story.cone import cone_slice
from visualizer.story.pacing import Pacing, timeline
from visualizer.story.telling import Story


@cache
def digits():
    known = load_digits()
    X, y = (part[np.isin(known.target, (3, 8))] for part in (known.data, known.target))
    run = reference.perceptron(X, (y == 8).astype(int), np.zeros(65), 1, 20)
    return visualizer.load("digits", classes="3,8"), run


@cache
def one_feature():
    X, y, start = np.array([[-2.0], [-0.5], [1], [2]]), np.array([0, 0, 1, 1]), (-2.5, 1.7)
    log = visualizer.train(X, y, init=start, eta=1)
    return log, reference.perceptron(X, y, start, 1, 100)


@cache
def many():
    X, y = reference.clouds(seed=3, count=2000, gap=14)
    X, start = (X - X.mean(axis=0)) / 6, (-3, -1, 0.7)
    log = visualizer.train(X, y, init=start, eta=1)
    return log, reference.perceptron(X, y, start, 1, 100)


def value_of(picture, pattern):
    """The one word that has this form, and its number with the size of that's last digit."""
    pattern = re.compile(pattern.replace("#", f"({look.NUMBER})"))
    (word,) = (word for word in picture.words if pattern.fullmatch(word.text))
    return word, *look.number(pattern.fullmatch(word.text)[1])


def data(picture, run, k):
    checks.points(picture.chart, run.X, run.y, np.zeros(len(run.y), bool))
    assert f"class 1 ({run.y.sum()})" in picture.text


def neuron(picture, run, k):
    row, weights, widths = run.rows[k - 1], run.weights[k], []
    for title, x, w in zip(("w₁", "w₂", "b"), (*run.X[row], 1), weights, strict=True):
        word, shown, digit = value_of(picture, f"{title} = #")
        assert abs(shown - w) <= digit / 2
        node = min(picture.numbers, key=lambda n: abs(n.y - word.bottom) + (n.x > word.x) * 1e6)
        assert abs(node.value - x) <= look.number(node.text)[1] / 2
        wire = look.painted(picture.pixels[:, int(word.x)], f"class {int(w > 0)}")
        assert wire[int(node.y)], "a wire has the colour of the class that it votes for"
        widths.append(np.ptp(stretch(wire, int(node.y))))
    shares = abs(weights) / abs(weights).max()
    assert np.divide(widths, max(widths)) == pytest.approx(shares, abs=0.15)
    _, z, digit = value_of(picture, "z = #")
    assert abs(z - run.scores(k)[row]) <= digit / 2
    assert value_of(picture, "ŷ = #")[1] == (run.scores(k)[row] >= 0)
    assert value_of(picture, "y = #")[1] == run.y[row]


def sample_lines(run, k):
    """Each sample's (a, b, c) in the plane of the first two weights."""
    signed = run.signed_inputs()
    return np.column_stack([signed[:, :2], signed[:, 2:] @ run.weights[k, 2:]])


def cone(picture, run, k):
    """The shading is where every sample is right, by trying them all at places on a grid."""
    chart, lines = picture.chart, sample_lines(run, k)
    places = np.mgrid[chart.left + 4 : chart.right - 4 : 9, chart.top + 4 : chart.bottom - 4 : 9]
    places = places.reshape(2, -1).T
    depth = np.min([checks.heights(chart, places + 0.5, line) for line in lines], axis=0)
    shaded = look.painted(picture.pixels[places[:, 1], places[:, 0]], "cone")
    assert shaded.sum() > 50 and shaded[depth > 2].mean() > 0.8
    assert np.mean(depth[shaded] < -2) < 0.02
    tail, tip = chart.at(*run.weights[k - 1 : k + 1, :2].T)
    step = checks.traced(np.array([tail, tip]))
    assert np.mean(checks.gaps(step, chart.find("step", "line")) < 2) > 0.9


def exact_weights(picture, run, k):
    cone(picture, run, k)
    for row, line in enumerate(sample_lines(run, k)):
        role = "ring" if row == run.rows[k - 1] else f"class {run.y[row]}"
        checks.line(picture.chart, line, role, share=0.6)
    assert "Slice" not in picture.text


def sliced_weights(picture, run, k):
    cone(picture, run, k)
    checks.says(picture.text, "b", run.weights[k, 2])
    checks.line(picture.chart, sample_lines(run, k)[run.rows[k - 1]], "ring", share=0.6)
    assert re.search(r"the lines of \d+ of the 2,000 samples", picture.text)


def cells_above(picture, caption):
    """The colours of the 8×8 picture that has this caption."""
    (word,) = (word for word in picture.words if word.text == caption)
    bottom = np.flatnonzero(picture.marked[: int(word.top) - 3, int(word.x)])[-1]
    left, right = stretch(picture.marked[bottom], int(word.x))
    middles = ((np.arange(8) + 0.5) * (right - left) / 8).astype(int)
    return picture.pixels[np.ix_(bottom - middles[::-1], left + middles)].reshape(64, 3)


def image(picture, run, k):
    """w is read off against the picture's own scale of colours."""
    (first, low, _), (last, high, _) = (
        value_of(picture, text) for text in ("ink votes for 3: #", "#: ink votes for 8")
    )
    assert -low == high == abs(run.weights[: k + 1, :64]).max()
    across = np.flatnonzero(picture.marked[int(first.y), : int(last.left) - 4])
    left, right = across[across > first.right + 4][[0, -1]]
    scale = picture.pixels[int(first.y), np.linspace(left, right, 23)[1::2].astype(int)]
    for caption, state in ("w before", k - 1), ("w after", k):
        levels = abs(cells_above(picture, caption)[:, None] - scale).sum(axis=2).argmin(axis=1)
        read = np.linspace(low, high, 11)[levels]
        assert read == pytest.approx(run.weights[state, :64], abs=0.101 * high)
    row = run.rows[k - 1]
    red = cells_above(picture, f"sample {row + 1}")[:, 0]
    assert 16 * (255 - red) / (255 - 0x1B) == pytest.approx(run.X[row], abs=1.9)
    signs = [word.text for word in picture.words if word.text in "+−="]
    assert signs == ["+" if run.y[row] else "−", "="]


CASES = [
    Case("data", lessons.mixed, 20, data),
    Case("neuron", lessons.mixed, 20, neuron),
    Case("weights", one_feature, 2, exact_weights),
    Case("weights", many, 2, sliced_weights),
    Case("image", digits, 6, image),
    Case("image", digits, 30, image),
]


@pytest.mark.parametrize("case", CASES, ids=str)
def test_a_view_shows_what_a_plain_loop_finds(draw, case):  # noqa: F811
    log, run = case.lesson()
    case.check(draw(log, case.step, view=case.view), run, case.step)


@pytest.mark.parametrize("case", CASES, ids=str)
def test_the_player_shows_what_a_plain_loop_finds(lecture, case):  # noqa: F811
    log, run = case.lesson()
    page = lecture(log, f"update={case.step}", view=case.view)
    case.check(media.canvas_picture(page, "#stage"), run, case.step)


def test_the_player_offers_the_views_that_suit_its_run(lecture):  # noqa: F811
    page = lecture(digits()[0], "update=6")
    image(media.canvas_picture(page, "#stage"), digits()[1], 6)
    tabs = set(lecture(lessons.mixed()[0], "").locator(".tabs button").all_text_contents())
    assert {"Data", "Neuron", "Weights"} <= tabs and not {"Image", "Bound"} & tabs


def test_real_axes_hold_the_pictures_as_images():
    (log, run), ax = digits(), Figure().subplots()
    visualizer.panel(log, "image", ax=ax, step=6)
    before, sample, after, _ = (shown.get_array().ravel() for shown in ax.images)
    assert np.array_equal([before, after], run.weights[5:7, :64])
    assert np.array_equal(sample, run.X[run.rows[5]])


def said(tmp_path, log, **options):
    visualizer.figure(log, tmp_path / "words.pdf", **options)
    return [word.text for word in media.pdf_page(tmp_path / "words.pdf", 960)[1]]


def test_a_view_says_when_it_has_nothing_to_show(tmp_path):
    xor, lone = visualizer.load("xor"), visualizer.train([-1, 1], [0, 1], bias=False)
    assert "The cone is empty: no weights get all right" in said(tmp_path, xor, view="weights")
    for log, view in (lone, "weights"), (xor, "image"):
        with pytest.raises(visualizer.InputError, match=f"{view} does not apply. [A-Z]"):
            said(tmp_path, log, view=view)
    assert "The Loss view does not apply" in said(
        tmp_path, xor, view="loss", vs={"learner": "logistic"}
    )
    at_zero = said(tmp_path, visualizer.load("and", init="zero"), view="weights", step=0)
    assert "No weights in this slice get all right" in at_zero


def test_a_slice_of_the_cone_is_empty_when_a_linear_program_says_so():
    rng, verdicts = np.random.default_rng(0), []
    for _ in range(200):
        lines = rng.integers(-3, 4, (rng.integers(2, 7), 3)).astype(float)
        # The most that the worst sample can be right by.
        rows = np.column_stack([-lines[:, :2], np.ones(len(lines))])
        best = linprog((0, 0, -1), rows, lines[:, 2], bounds=[(-50, 50)] * 2 + [(None, 1)])
        verdicts.append(cone_slice(lines, np.zeros(len(lines), bool), (50, 50)).empty)
        assert verdicts[-1] == (-best.fun < 1e-9), lines
    assert 40 < sum(verdicts) < 160


@pytest.mark.parametrize("fps", [5, 20, 120])
def test_fast_steps_repaint_large_areas_less_than_three_times_a_second(fps):
    log = digits()[0]
    frames = timeline([log], Pacing(fps=fps))
    held = [Story(log).now(frame.moments[0])["held"] for frame in frames]
    changes = np.flatnonzero(np.diff(held[:-1], prepend=-1))
    assert all(1 / 3 < (b - a) / fps < 0.6 for a, b in pairwise(changes)) and len(changes) > 1
    assert [held[n] for n in changes] == (changes + 1).tolist() and held[-1] == 67
