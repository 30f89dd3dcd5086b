"""What each view must show after update k of a run, in whatever medium it is drawn."""

import re
from itertools import pairwise

import numpy as np
from PIL import Image
from pytest import approx
from scipy.optimize import brentq

from pictures import checks, look, reference
from pictures.reading import Picture


def plane(chart, run, k, role="line"):
    weights = run.weights[k]
    checks.line(chart, weights, role)
    checks.region(chart, "predicts 1", weights)
    checks.region(chart, "predicts 0", -weights)
    checks.normal_arrow(chart, weights, role)
    checks.points(chart, run.X, run.y, run.wrong(k))
    for word in chart.words:
        if word.text.startswith("predicts"):
            side = checks.heights(chart, np.array([word.x, word.y]), weights) > 0
            assert word.text == f"predicts {side:d}"


def caption(chart, run, k):
    checks.says(chart.text, "weights", *run.weights[k])
    checks.says(chart.text, "accuracy", run.accuracies()[k])


def update_in_plane(chart, run, k):
    plane(chart, run, k)
    checks.line(chart, run.weights[k - 1], "line before", share=0.3)
    assert checks.ring_centre(chart) == approx(chart.at(*run.X[run.rows[k - 1]]), abs=2)


def boundary(picture, run, k):
    update_in_plane(picture.chart, run, k)


def question(picture, run, k):
    """Update k before it is made: the sample under the old line, and nothing of the new one."""
    plane_chart, row = picture.charts[0], run.rows[k - 1]
    plane(plane_chart, run, k - 1)
    assert checks.ring_centre(plane_chart) == approx(plane_chart.at(*run.X[row]), abs=2)
    checks.says(picture.text, "question", row + 1, run.y[row], 1 - run.y[row])
    assert "←" not in picture.text


def arithmetic(picture, run, k):
    text, row = picture.text, run.rows[k - 1]
    label, x, (old, new) = run.y[row], run.X[row], run.weights[k - 1 : k + 1]
    checks.says(text, "counter", run.epoch_of[k - 1], run.epochs, k, run.updates)
    checks.says(text, "answer", row + 1)
    checks.says(text, "x", *x, label)
    checks.says(text, "z", old[0], x[0], old[1], x[1], old[2], run.scores(k - 1)[row])
    checks.says(text, "w rises" if label else "w falls", *old[:2], run.eta, *x, *new[:2])
    checks.says(text, "b rises" if label else "b falls", old[2], run.eta, new[2])


def pocket_line(picture, run, k):
    best = run.accuracies()[: k + 1].argmax()
    checks.line(picture.chart, run.weights[best], "pocket", share=0.7)
    checks.says(picture.chart.text, "pocket line", run.accuracies()[best])


def current_and_pocket(chart, run, ks):
    """The chart's nth place along x stands for update ks[n]."""
    text, xs = chart.picture.text, range(len(ks))
    current, pocket = run.accuracies()[ks], np.maximum.accumulate(run.accuracies())[ks]
    checks.curve(chart, xs, current, "line", under=["pocket"])
    checks.curve(chart, xs, pocket, "pocket", under=["line"])
    checks.says(text, "accuracy", current[-1])
    checks.says(text, "pocket", pocket[-1])


def accuracy(picture, run, k):
    current_and_pocket(picture.chart, run, np.arange(k + 1))
    checks.says(picture.text, "best line", reference.best_accuracy(run))
    checks.level(picture.chart, reference.best_accuracy(run), "best line")


def banded(chart, run, k, values):
    """A line through the end of each finished epoch, and a band for the range within it."""
    ends = np.append(0, run.updates_per_epoch(run.updates).cumsum())[: run.epoch_of[k - 1]]
    high, low = chart.values(np.array([(0, chart.top), (0, chart.bottom)]))[:, 1]
    values, over = (
        values.clip(low, high),
        ["line", "pocket", "best line", *look.class_inks(0), *look.class_inks(1)],
    )
    line = chart.find("line", "pocket")
    assert checks.gaps(chart.at(range(len(ends)), values[ends]), line).max() < 3
    band, hidden = chart.find("band"), chart.find(*over)
    for epoch, (first, last) in enumerate(pairwise(ends), 1):
        within = values[first + 1 : last + 1]
        tips = chart.at(epoch, [within.max(), within.min()])
        assert checks.gaps(tips, np.vstack([band, hidden])).max() < 4, f"epoch {epoch}'s band"
        column = band[abs(band[:, 0] - tips[0, 0]) < 1, 1]
        beyond = (column < tips[0, 1] - 3) | (column > tips[1, 1] + 3)
        assert beyond.sum() < 12, f"epoch {epoch}'s band should keep to its range"


def long_accuracy(picture, run, k):
    banded(picture.chart, run, k, run.accuracies())


def long_offset(picture, run, k):
    offsets = -run.weights[:, 2] / np.linalg.norm(run.weights[:, :2], axis=1)
    checks.says(picture.text, "offset", offsets[k])
    banded(picture.chart, run, k, offsets)


def updates(picture, run, k):
    checks.bars(picture.chart, run.updates_per_epoch(k))


def vectors(picture, run, k):
    chart, (old, new) = picture.chart, run.weights[k - 1 : k + 1, :2]
    origin, tail, tip = (chart.at(*place) for place in ((0, 0), old, new))
    near = 1.2 * picture.digit  # where the arrows meet, one hides the end of another
    assert checks.arrow_among(chart.find("line")) == approx(np.array([origin, tip]), abs=near)
    assert checks.arrow_among(chart.find("step")) == approx(np.array([tail, tip]), abs=near)
    shaft = checks.traced([origin, tail])
    assert np.mean(checks.gaps(shaft, chart.find("old w")) < picture.digit / 2) > 0.7
    checks.says(picture.text, "step up" if run.y[run.rows[k - 1]] else "step down", *(new - old))


def offset(picture, run, k):
    chart, weights = picture.chart, run.weights[: k + 1]
    offsets = -weights[:, 2] / np.linalg.norm(weights[:, :2], axis=1)
    checks.says(picture.text, "offset", offsets[-1])
    # The view holds a spike at the edge of its axes.
    high, low = chart.values(np.array([(0, chart.top), (0, chart.bottom)]))[:, 1]
    checks.curve(chart, range(k + 1), offsets.clip(low, high), "line", under=["offset now"])
    for label in 0, 1:
        distance = np.linalg.norm(run.X[run.y == label], axis=1).mean()
        checks.level(chart, distance, f"mean ‖x‖ of class {label}")


def proof(picture, run, k):
    """Whether the axes are plain or in powers of ten, the picture is read by its tick labels."""
    (gamma, u), start = reference.largest_margin(run), run.weights[0]
    radius = np.linalg.norm(run.signed_inputs(), axis=1).max()

    def bounds(ks):
        return start @ u + ks * run.eta * gamma, np.sqrt(
            start @ start + ks * (run.eta * radius) ** 2
        )

    meeting = brentq(lambda k: np.subtract(*bounds(k)), 0, 1e15)
    (bound,) = re.findall(r"k ≤ ([\d,]+)", picture.text)
    assert look.number(bound)[0] == approx(int(meeting), rel=1e-4)
    checks.says(picture.text, "length", np.linalg.norm(run.weights[k]))
    checks.says(picture.text, "margin", gamma, radius)
    in_powers = "powers of ten" in picture.text
    assert in_powers == (meeting > 8 * run.updates)
    place = np.log10 if in_powers else np.asarray
    chart = (as_exponents(picture) if in_powers else picture).chart
    ks = np.geomspace(max(1, meeting / 100), 1.4 * meeting, 30)
    for role, values in zip(("lower bound", "upper bound"), bounds(ks), strict=True):
        wanted = chart.at(
            place(ks[values > values[-1] / 30]), place(values[values > values[-1] / 30])
        )
        assert chart.holds(wanted).all()
        assert checks.gaps(wanted, chart.find("lower bound", "upper bound", "line")).max() < 4
        assert np.mean(checks.gaps(wanted, chart.find(role)) < 2) > 0.6
    steps = np.arange(1, k + 1)
    own = chart.at(place(steps), place(np.linalg.norm(run.weights[steps], axis=1)))
    assert checks.gaps(own, chart.find("line")).max() < 3


def as_exponents(picture):
    def exponent(word):
        if raised := re.fullmatch("10([⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)", word.text):
            return word._replace(
                text=raised[1].translate(str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "−0123456789"))
            )
        if look.is_number(word.text):
            return word._replace(text=f"{np.log10(word.value):.0f}".replace("-", "−"))
        return word

    return Picture(
        Image.fromarray(picture.pixels.astype(np.uint8)), list(map(exponent, picture.words))
    )


def score_sides_and_lanes(chart):
    z = np.array([1, 0, 0])
    checks.line(chart, z, "line", share=0.7)
    checks.region(chart, "predicts 1", z)
    checks.region(chart, "predicts 0", -z)
    middle = (chart.top + chart.bottom) / 2
    for label in 0, 1:
        (name,) = (word for word in chart.words if word.text.startswith(f"class {label} ("))
        above = chart.find(*look.class_inks(label))[:, 1] < middle
        assert np.mean(above == (name.y < middle)) > 0.95, f"class {label} should keep to its lane"


def scores(picture, run, k):
    """A dot's height means nothing, so each sample is looked for all the way up from its z."""
    chart, xs = picture.chart, picture.chart.at(run.scores(k), 0)[:, 0]
    score_sides_and_lanes(chart)
    was = chart.at(run.scores(k - 1)[run.rows[k - 1]], 0)[0]
    assert abs(chart.find("where it was")[:, 0] - was).min() < 2, "a ring should show the old z"
    size = look.point_size(len(xs)) * chart.digit
    ys = range(chart.top + int(size / 2), chart.bottom, 3)
    for row in set(range(len(xs))) - {run.rows[k - 1]}:  # the ring's trail hides that one
        column = (look.point_in(picture.patch(xs[row], y, size)) for y in ys)
        assert (run.y[row], run.wrong(k)[row]) in column, f"sample {row + 1} should be at its z"
    for label in 0, 1:
        inked = chart.find(*look.class_inks(label))
        assert abs(inked[:, :1] - xs[run.y == label]).min(axis=1).max() < size / 2


def histogram(picture, run, k):
    """Whatever the bins, the share of a class's area that is left of z is its share below z."""
    chart = picture.chart
    score_sides_and_lanes(chart)
    for label in 0, 1:
        members = run.y == label
        zs = np.sort(run.scores(k)[members])
        filled, outline = (chart.find(ink) for ink in look.class_inks(label))
        # The outline's height above the lane's floor, in each column of pixels.
        xs = np.unique(outline[:, 0])
        heights = outline[:, 1].max() - np.array([outline[outline[:, 0] == x, 1].min() for x in xs])
        below = np.interp(chart.at(zs, 0)[:, 0], xs, heights.cumsum() / heights.sum())
        assert below == approx(np.linspace(0, 1, len(zs)), abs=0.08)
        assert ((chart.values(filled)[:, 0] > 0) == label).mean() > 0.98, (
            "only the right are filled"
        )
        assert len(filled) > 0.5 * heights.sum() * (1 - run.wrong(k)[members].mean())


def halfplanes(picture, run, t):
    """The online lesson's boundary, after round t."""
    chart, w, u = picture.chart, np.append(run.weights[t], 0), np.append(run.truth, 0)
    for weights, role in (w, "learner"), (u, "truth"):
        checks.line(chart, weights, role)
    checks.normal_arrow(chart, w, "learner")
    checks.region(chart, "learner and truth", w, u)
    checks.region(chart, "learner only", w, -u)
    checks.region(chart, "truth only", -w, u)
    X, y = run.X[:t], run.y[:t]
    checks.points(chart, X, y, (X @ w[:2] > 0) != y)


def bound(picture, run, t):
    chart, rounds = picture.chart, range(t + 1)
    checks.curve(chart, rounds, run.mistakes[: t + 1], "mistakes", under=["mistake bound"])
    checks.curve(chart, rounds, run.bounds[: t + 1], "mistake bound", under=["mistakes"])
    checks.says(picture.text, "mistakes", run.mistakes[t])
    checks.says(picture.text, "bound", run.bounds[t])
