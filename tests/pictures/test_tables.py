"""Ordinary tables, whose columns differ in size and whose names are long, read back from PDFs."""

import re
from fractions import Fraction

import numpy as np
import pytest
from pypdf import PdfReader

import visualizer
from helpers import load
from pictures import checks, look, media
from pictures.reading import Picture

RNG = np.random.default_rng(5)
LABELS = np.arange(40) % 2
UNIT = RNG.normal(size=(40, 2)) + 1.5 * LABELS[:, None]
YEARS = (UNIT * (8, 15_000) + (2000, 60_000)).round()
RATIOS = np.column_stack([(UNIT[:, 0] * 20 + 60).round() * 1000, (UNIT[:, 1] / 10 + 0.3).round(2)])


@pytest.fixture
def still(tmp_path):
    def draw(log, size=(1600, 900), **options):
        visualizer.figure(log, tmp_path / "still.pdf", size=size, **options)
        return Picture(*media.pdf_page(tmp_path / "still.pdf", size[0]))

    return draw


def values_in(text, pattern):
    return [
        look.number(n)[0]
        for n in re.search(pattern.replace("#", f"({look.NUMBER})"), text).groups()
    ]


@pytest.mark.parametrize("X", [YEARS, RATIOS, YEARS[:, ::-1]])
@pytest.mark.parametrize("standardize", [False, True])
def test_each_axis_fits_its_own_column(still, X, standardize):
    chart = still(visualizer.train(X, LABELS, standardize=standardize), view="boundary").chart
    places = chart.at(*X.T)
    assert chart.holds(places).all()
    assert (
        np.ptp(places, axis=0)
        > 0.5 * np.array([chart.right - chart.left, chart.bottom - chart.top])
    ).all()


def test_the_standardized_numbers_shown_give_the_line_drawn(still):
    log = visualizer.train(YEARS, LABELS, standardize=True, features=["year", "price"])
    picture = still(log, view="boundary,arithmetic")
    w = np.array(values_in(picture.text, r"w = \(#, #\)"))
    (b,) = values_in(picture.text, "b = #, standardized")
    scalings = [values_in(picture.text, rf"\({name} − #\) / #") for name in log.data.features]
    means, spreads = np.transpose(scalings)
    checks.line(picture.chart, np.append(w / spreads, b - w / spreads @ means), "line", share=0.7)


def test_each_column_has_its_own_decimals(still):
    log = visualizer.train(RATIOS, LABELS)
    x = log.update(4).x
    assert f"x = ({x[0]:.0f}, {x[1]:.2f})" in still(log, step=4).text


def test_the_same_weights_look_the_same_in_both_runs(still):
    text = still(load("separable"), step=0, vs={"eta": 1}).text
    assert text.count("w = (0.0025, 0.0090), b = 0.00") == 2


def test_tiny_scores_are_not_ties(still):
    X = 1e-13 * np.array([[1, 1], [2, 1], [3, 4], [4, 3]])
    text = still(visualizer.train(X, [0, 0, 1, 1], init=(-1, -1, 0)), step=0).text
    assert "predicts 0" in text and "2 of 4 wrong" in text


def test_only_names_are_shortened(still):
    names = np.array(
        ["Not readmitted within 30 days of leaving", "Readmitted within 30 days of leaving"]
    )
    log = visualizer.train(UNIT, names[LABELS])
    lines = still(log, (960, 540), step=4, before=True).text.splitlines()
    assert any(
        re.fullmatch(r"Sample \d+ is \w.*….*, but is predicted \w.*….*\w", line) for line in lines
    )
    assert "misclassified" in lines and not any(line.endswith("…") for line in lines)


def test_the_users_labels_are_the_only_ones(still):
    log = visualizer.train(UNIT, np.array([-1, 5])[LABELS])
    for step in 1, 2, 3:
        text = still(log, step=step, before=True).text
        guess = ("−1", "5")[log.update(step).prediction]
        assert re.findall(r"(?:predicted|ŷ =) (\S+?):?\s", text) == [guess, guess]


def test_a_rare_class_is_seen_among_the_scores(still):
    y = (np.arange(5000) < 10).astype(int)
    log = visualizer.train(
        np.random.default_rng(0).normal(size=(5000, 3)) + y[:, None], y, epochs=2
    )
    chart = still(log, view="scores").chart
    inked = chart.find(*look.class_inks(1))[:, 0]
    for x in chart.at(log.data.X[:10] @ log.w + log.b, 0)[:, 0]:
        assert abs(inked - x).min() < 4


def test_the_accuracy_marker_is_on_its_axis_at_the_worst_update(still):
    log = load("overlapping", order="shuffle", epochs=5)
    X, y = log.data.X, log.data.y
    scores = [np.mean((X @ w[:2] + w[2] >= 0) == y) for w in log.weights]
    worst = int(np.argmin(scores[1:])) + 1
    chart = still(log, view="accuracy", step=worst).chart
    assert checks.gaps(chart.at([worst], [scores[worst]]), chart.find("line")).max() < 2


@pytest.mark.parametrize("theme", ["light", "print"])
def test_points_of_both_classes_at_one_place_both_show(still, theme):
    X, y = [[0, 0], [4, 4], [1, 3], [1, 3], [1, 3]], [0, 1, 0, 1, 1]

    def around_the_place(rows):
        log = visualizer.train(np.take(X, rows, 0), np.take(y, rows), init=(1, 1, -1), epochs=1)
        picture = still(log, view="boundary", step=0, theme=theme)
        return picture.patch(*picture.chart.at(1, 3), 4 * picture.digit)

    both = around_the_place([0, 1, 2, 3, 4])
    for one_class in [0, 1, 2], [0, 1, 3]:
        assert (abs(both - around_the_place(one_class)).max(axis=-1) > 60).sum() > 60


@pytest.mark.parametrize(
    "log",
    [
        lambda: load("overlapping"),
        lambda: load("moons", order="shuffle", eta=0.3, bias=False),
        lambda: visualizer.train(YEARS, LABELS),
        lambda: visualizer.train(RATIOS, LABELS, standardize=True),
        lambda: visualizer.train(np.hstack([UNIT, UNIT**2 * 30]), LABELS),
    ],
)
@pytest.mark.parametrize("pace", ["update", "sample"])
def test_the_printed_sums_work_out_in_exact_fractions(log, pace, tmp_path):
    visualizer.animate(log(), tmp_path / "steps.pdf", view="arithmetic", pace=pace, steps=(1, 15))
    checked = 0
    for page in PdfReader(tmp_path / "steps.pdf").pages:
        text = (
            re.sub(r"\s+(?=[=+−] )", " ", page.extract_text()).replace("−", "-").replace("·", "*")
        )
        for left, right in re.findall(r"(?m)^[zwb] [=←] (.*) = (.*)$", text):
            exact = re.sub(r"\d[\d.]*(e-?\d+)?", r'Fraction("\g<0>")', left)
            exact = re.sub(
                r"\(((?:-?Fraction\([^)]*\), )+-?Fraction\([^)]*\))\)", r"array([\1])", exact
            )
            totals = np.atleast_1d(eval(exact, {"Fraction": Fraction, "array": np.array}))
            for total, printed in zip(totals, right.strip("() ").split(", "), strict=True):
                digits, _, power = printed.partition("e")
                last_digit = Fraction(10) ** (int(power or 0) - len(digits.partition(".")[2]))
                assert abs(total - Fraction(printed)) <= last_digit / 2, (left, right)
                checked += 1
    assert checked >= 15
