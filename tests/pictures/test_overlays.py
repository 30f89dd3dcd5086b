"""Each overlay, the cycle and the proof's crossing, read back from files and from the player."""

import re
from itertools import count

import numpy as np
import pytest
from matplotlib.figure import Figure
from matplotlib.lines import AxLine
from PIL import Image
from pytest import approx
from scipy.ndimage import binary_erosion
from scipy.optimize import minimize

import visualizer
from helpers import cli, load
from pictures import checks, lessons, look, media, reference, views
from pictures.reading import Picture
from pictures.test_views import SIZE, draw, lecture  # noqa: F401
from visualizer.views.overlays import OVERLAYS

XOR = np.array([[0, 0], [0, 1], [1, 0], [1, 1]]), np.array([0, 1, 1, 0])


def printed(picture, before):
    return look.number(re.search(f"{before} ({look.NUMBER})", picture.text)[1])[0]


def tiny():
    log = load("tiny")
    return log, reference.perceptron(log.data.X, log.data.y, (-3, 3, 0), 1, 100)


def pocket(picture, run, k):
    assert run.accuracies()[-1] == 1 and run.accuracies()[: k + 1].argmax() != k
    views.pocket_line(picture, run, k)


def best(picture, run, k):
    """The dashes are the straight line that most of their colour lies on."""
    chart = picture.chart
    inked = chart.find("best line")
    inked = inked[abs(checks.heights(chart, inked, run.weights[k - 1])) > 4]
    inked = inked[checks.gaps(inked, chart.find("line", "pocket")) > 4]
    ends = np.random.default_rng(0).choice(inked, (300, 2))
    offsets = [
        np.linalg.det([[b - a, p - a] for p in inked]) / (np.hypot(*b - a) or 1e-9)
        for a, b in ends
        if np.hypot(*b - a) > 100
    ]
    dashes = chart.values(inked[max((abs(o) < 2.5 for o in offsets), key=np.sum)])
    normal = np.linalg.svd(dashes - dashes.mean(axis=0), full_matrices=False)[2][1]
    share = np.mean(((run.X - dashes.mean(axis=0)) @ normal > 0) == run.y)
    assert max(share, 1 - share) == approx(reference.best_accuracy(run))
    assert printed(picture, "best possible") == approx(reference.best_accuracy(run), abs=1e-4)


def margin(picture, run, k):
    inputs, chart = run.signed_inputs(), picture.chart
    clear = {"type": "ineq", "fun": lambda v: inputs @ v - 1}
    v = minimize(lambda v: v[:2] @ v[:2], run.weights[-1], constraints=clear, tol=1e-10).x
    band(chart, v)
    assert printed(picture, "d =") == approx(1 / np.hypot(*v[:2]), rel=0.005)
    assert printed(picture, "γ =") == approx(reference.largest_margin(run)[0], rel=0.005)
    assert printed(picture, "R =") == approx(np.linalg.norm(inputs, axis=1).max(), rel=0.005)
    farthest = run.X[np.hypot(*run.X.T).argmax()]
    shaft(chart, (0, 0), farthest, "best line")


def band(chart, weights):
    """The filled area reaches from z = −1 to z = 1. Hairlines of its colour do not count."""
    filled = binary_erosion(look.painted(chart.picture.pixels, "band"), np.ones((5, 5)))
    z = chart.values(np.argwhere(filled)[:, ::-1] + 0.5) @ weights[:2] + weights[2]
    assert (z.min(), z.max()) == approx((-1, 1), abs=0.12)


def shaft(chart, tail, tip, role):
    places = checks.traced(chart.at(*np.transpose([tail, tip])))
    assert np.mean(checks.gaps(places, chart.find(role)) < 2) > 0.7, f"no {role} to {tip}"


def vectors(picture, run, k):
    chart, scale = picture.chart, printed(picture, "drawn at") if "×" in picture.text else 1
    old, new = scale * run.weights[k - 1 : k + 1, :2]
    shaft(chart, (0, 0), old, "old w")
    shaft(chart, old, new, "step")
    shaft(chart, (0, 0), new, "line")
    step = chart.find("step")
    step = step[np.hypot(*(step - chart.at(*run.X[run.rows[k - 1]])).T) > 2.5 * chart.digit]
    assert checks.gaps(step, checks.traced(chart.at(*np.transpose([old, new])))).max() < chart.digit
    assert ("+ηx" if run.y[run.rows[k - 1]] else "−ηx") in [word.text for word in chart.words]


def trail(picture, run, k):
    for age, role in (2, "line before"), (3, "old w"), (4, "old w"), (5, "band"):
        checks.line(picture.chart, run.weights[k - age], role, share=0.5)
    with pytest.raises(AssertionError, match="should be at"):
        checks.line(picture.chart, run.weights[k - 6], "band", share=0.5)


def numbers(picture, run, k):
    chart = picture.chart
    found = {int(word.text): (word.x, word.y) for word in chart.words if word.text.isdigit()}
    assert len(found) == (printed(picture, "to number") if "room" in picture.text else len(run.X))
    assert len(found) > len(run.X) / 3
    for number, place in found.items():
        assert np.hypot(*(chart.at(*run.X.T) - place).T).argmin() + 1 == number


CASES = [
    (pocket, tiny, 4),
    (best, lessons.mixed, 20),
    (margin, lessons.apart, 5),
    (vectors, tiny, 3),
    (vectors, tiny, 5),
    (trail, lessons.mixed, 22),
    (numbers, tiny, 3),
    (numbers, lessons.mixed, 20),
]


def test_every_overlay_is_read_back():
    assert {check.__name__ for check, _, _ in CASES} == set(OVERLAYS)


@pytest.mark.parametrize("draw", ["pdf", "gif"], indirect=True)
@pytest.mark.parametrize(("check", "lesson", "k"), CASES)
def test_an_overlay_shows_what_a_plain_loop_finds(draw, check, lesson, k):  # noqa: F811
    log, run = lesson()
    check(draw(log, k, view="boundary", show=check.__name__), run, k)


@pytest.mark.parametrize(("check", "lesson", "k"), CASES)
def test_so_does_the_player(lecture, check, lesson, k):  # noqa: F811
    log, run = lesson()
    page = lecture(log, f"update={k}", view="boundary", show=check.__name__)
    check(media.canvas_picture(page, "#stage"), run, k)


def page_of(tmp_path, log, **options):
    visualizer.figure(log, tmp_path / "page.pdf", size=SIZE, **options)
    return Picture(*media.pdf_page(tmp_path / "page.pdf", SIZE[0]))


def test_scaled_arrows_say_by_how_much(tmp_path):
    run = tiny()[1]
    run.weights /= 100
    picture = page_of(
        tmp_path,
        load("tiny", eta=0.01, init=(-0.03, 0.03)),
        step=3,
        view="boundary",
        show="vectors",
    )
    assert printed(picture, "drawn at") == 100
    vectors(picture, run, 3)


def test_without_a_bias_the_band_is_the_theorems(tmp_path):
    log = visualizer.train([[3, 4], [1, 1], [-1, -1], [-4, 1]], [1, 1, 0, 0], bias=False)
    picture = page_of(tmp_path, log, view="boundary", show="margin")
    assert (printed(picture, "γ ="), printed(picture, "R =")) == (1.41, 5)
    band(picture.chart, np.array([0.5, 0.5, 0]))


def test_each_of_two_runs_has_its_own_overlay(tmp_path):
    picture = page_of(tmp_path, load("tiny"), vs={"bias": False}, show="margin")
    left, right = (len(chart.find("band")) for chart in picture.charts)
    assert left > 10 * right and "no line through 0" in picture.text


def test_a_panel_has_the_best_line_in_the_datas_units():
    X, y = reference.clouds(seed=3, count=24, gap=2)
    log = visualizer.train(X * (100, 1) + 7, y, standardize=True)
    ax = visualizer.panel(log, ax=Figure().subplots(), show="best")
    (line,) = (a for a in ax.lines if isinstance(a, AxLine) and a.get_linestyle() == "--")
    across, up = (log.data.X - line.get_xy1()).T
    share = np.mean((up > line.get_slope() * across) == y)
    assert max(share, 1 - share) == approx(reference.best_accuracy(lessons.mixed()[1]))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("tiny --show arrows", "--show must be"),
        ("tiny --show best --view accuracy", "--view must include it"),
        ("digits --classes 3,8 --show best", "two features; this has 64"),
    ],
)
@pytest.mark.parametrize("command", ["animate -o x.gif", "figure -o x.png", "step -o x.html"])
def test_an_overlay_with_no_plane_is_refused(command, options, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = cli(*command.split(), *options.split())
    assert result.exit_code and cause in result.stderr and not list(tmp_path.iterdir())


def test_a_cycle_is_shown_twice_on_axes_that_fit(tmp_path):
    log, run = load("xor", init="zero", eta=1), reference.perceptron(*XOR, (0, 0, 0), 1, 100)
    ends = np.append(0, run.updates_per_epoch(run.updates).cumsum())
    settled = next(e for e in count() if (run.weights[ends[e]] == run.weights[ends[e + 1]]).all())
    shown = ends[settled + 2]

    visualizer.animate(log, tmp_path / "xor.pdf", size=SIZE)
    picture = Picture(*media.pdf_page(tmp_path / "xor.pdf", SIZE[0], -1))
    checks.says(picture.text, "counter", settled + 2, 100, shown, 398)
    assert "the weights repeat: lap 2" in picture.text and "4 updates, for ever" in picture.text
    chart = picture.charts[1]
    assert chart.at(shown, 0)[0] == approx(chart.right, abs=3)
    views.current_and_pocket(chart, run, range(shown + 1))
    visualizer.animate(log, tmp_path / "xor.gif", size=SIZE)
    assert Image.open(tmp_path / "xor.gif").n_frames < 10 * shown
    last = Picture(media.gif_frame(tmp_path / "xor.gif", -1), picture.words)
    views.current_and_pocket(last.charts[1], run, range(shown + 1))


def test_the_players_ending_names_the_cycle(lecture):  # noqa: F811
    page = lecture(load("xor"), "end")
    page.get_by_text("Not converged: the weights repeat").first.wait_for()
    assert "update 398 of 398" in page.inner_text("#counter")


def narrow():
    return lessons.both(
        np.array([[0, 0], [9, 9], [4, 4], [4.1, 4.1], [0, 7]]), np.array([0, 1, 0, 1, 0]), 0.5, 5000
    )


def wide():
    return lessons.both(
        np.array([[2, -1], [-2, 2], [1, -2], [-1, 1]]), np.array([0, 1, 0, 1]), 0.1, 50
    )


@pytest.mark.parametrize("lesson", [wide, narrow])
def test_the_proofs_bounds_cross_where_they_should(lecture, tmp_path, lesson):  # noqa: F811
    log, run = lesson()
    views.proof(page_of(tmp_path, log, step=3, view="proof"), run, 3)
    views.proof(media.canvas_picture(lecture(log, "update=3", view="proof"), "#stage"), run, 3)
