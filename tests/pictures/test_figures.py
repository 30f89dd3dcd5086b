"""Figures 1–6 as `build` makes them, against the activity worked by a plain loop."""

import numpy as np
import pytest
from PIL import Image

from pictures import checks, media, reference, views
from pictures.reading import Picture


@pytest.fixture(params=["pdf", "png", "gif"])
def figure(request, built):
    def read(number):
        pdf, path = (built / f"figure{number}.{kind}" for kind in ("pdf", request.param))
        if request.param == "pdf":
            return Picture(*media.pdf_page(pdf, 1920))
        image = media.gif_frame(path, -1) if request.param == "gif" else Image.open(path)
        return media.with_words_of(pdf, image)

    return read


def epoch_ends(run):
    return np.append(0, run.updates_per_epoch(run.updates).cumsum())


@pytest.mark.parametrize(("number", "exercise"), [(1, 0), (4, 1)])
def test_figures_1_and_4_show_the_points_by_class(figure, number, exercise):
    picture, run = figure(number), reference.exercises()[exercise]
    checks.points(picture.chart, run.X, run.y, wrong=np.zeros(len(run.y), bool))
    for label in 0, 1:
        checks.says(picture.text, "mean", *run.X[run.y == label].mean(axis=0))


def test_figure_2_shows_the_final_boundary(figure):
    picture, run = figure(2), reference.exercises()[0]
    views.plane(picture.charts[0], run, run.updates)
    checks.says(picture.text, "w", *run.weights[-1, :2])
    checks.says(picture.text, "b", run.weights[-1, 2])


def test_figure_3_shows_accuracy_and_updates_by_epoch(figure):
    (accuracy, updates), run = figure(3).charts, reference.exercises()[0]
    checks.curve(accuracy, range(run.epochs + 1), run.accuracies()[epoch_ends(run)], "line")
    checks.bars(updates, run.updates_per_epoch(run.updates))


def test_figure_5_shows_the_final_line_and_the_pockets(figure):
    (final, pocket), run = figure(5).charts, reference.exercises()[1]
    best = run.accuracies().argmax()
    for chart, k, role in (final, run.updates, "line"), (pocket, best, "pocket"):
        views.plane(chart, run, k, role)
        views.caption(chart, run, k)
    checks.line(final, run.weights[best], "pocket", share=0.4)
    checks.line(pocket, run.weights[-1], "line", share=0.4)
    assert final.values(np.array([final.right, final.top])) == pytest.approx(
        pocket.values(np.array([pocket.right, pocket.top])), abs=0.05
    )
    checks.says(pocket.text, "pocket epoch", run.epoch_of[best - 1])


def test_figure_6_shows_current_and_pocket_accuracy_by_epoch(figure):
    run = reference.exercises()[1]
    views.current_and_pocket(figure(6).chart, run, epoch_ends(run))


def test_the_plain_loop_gets_the_activitys_known_results():
    separable, overlapping = reference.exercises()
    assert (separable.epochs, separable.updates, overlapping.updates) == (26, 73, 289)
    assert overlapping.weights[-1] == pytest.approx((0.054484, 0.048043, -0.07), abs=1e-6)
    assert overlapping.accuracies()[[247, 289]] == pytest.approx((0.711, 0.5015))
