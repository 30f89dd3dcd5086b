"""Several classes' regions and points, read back against a plain loop."""

import numpy as np
import pytest
from PIL import ImageColor

import visualizer
from pictures import checks, media
from pictures.reading import Picture
from visualizer.render.theme import LIGHT

SIZE, STEP = (1600, 900), 40
LABELS = np.arange(60) % 5
POINTS = np.random.default_rng(1).normal(0, 0.9, (60, 2)) + 3 * np.column_stack(
    [np.cos(1.26 * LABELS), np.sin(1.26 * LABELS)]
)


def weights_after(updates):
    w, X = np.zeros((5, 3)), np.column_stack([POINTS, np.ones(60)])
    while True:
        for x, label in zip(X, LABELS, strict=True):
            if (guess := np.argmax(w @ x)) != label:
                w[label] += x
                w[guess] -= x
                if not (updates := updates - 1):
                    return w


def where(chart, ink):
    near = (abs(chart.picture.pixels - ImageColor.getrgb(LIGHT[ink])) <= 2).all(axis=-1)
    places = np.argwhere(near)[:, ::-1] + 0.5
    return places[chart.holds(places)]


@pytest.fixture(params=["pdf", "gif", "player"])
def picture(request, tmp_path):
    log = visualizer.train(POINTS, LABELS, init="zero", eta=1, epochs=20)
    pdf, path = tmp_path / "still.pdf", tmp_path / "run.gif"
    visualizer.figure(log, pdf, step=STEP, view="boundary", size=SIZE)
    if request.param == "pdf":
        return Picture(*media.pdf_page(pdf, SIZE[0]))
    if request.param == "gif":
        visualizer.animate(log, path, steps=(STEP - 1, STEP + 1), fps=2, view="boundary", size=SIZE)
        return media.with_words_of(pdf, media.gif_frame(path, 1))
    visualizer.player(log, page := tmp_path / "lecture.html")
    visit = request.getfixturevalue("visit")
    tab = visit(
        "about:blank", SIZE, home=page.as_uri(), device_scale_factor=2, color_scheme="light"
    )
    tab.add_init_script(path=media.RECORD_TEXT)
    tab.goto(f"{page.as_uri()}#update={STEP}")
    return media.canvas_picture(tab, "#stage")


def test_each_region_is_where_its_class_wins_and_only_the_right_are_filled(picture):
    chart, w = picture.chart, weights_after(STEP)

    def winners(points):
        return (points @ w[:, :2].T + w[:, 2]).argmax(axis=1)

    right = winners(POINTS) == LABELS
    assert 0 < right.sum() < 60
    for label in range(5):
        tinted = chart.values(where(chart, f"tint{label}"))
        assert len(tinted) > 2000 and np.mean(winners(tinted) == label) > 0.98
        mine = label == LABELS
        filled = checks.gaps(chart.at(*POINTS[mine].T), where(chart, f"class{label}")) < 1.5
        assert np.mean(filled == right[mine]) > 0.8
