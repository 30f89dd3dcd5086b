"""Several classes' regions and points, read back against a plain loop."""

import numpy as np
import pytest
from PIL import ImageColor

import visualizer
from pictures import checks, media
from pictures.reading import Picture
from visualizer.render.theme import LIGHT

SIZE, STEP = (1600, 900), 22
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
    pixels = np.mgrid[chart.left : chart.right, chart.top : chart.bottom].reshape(2, -1).T
    everywhere = winners(chart.values(pixels))
    for label in range(5):
        tinted = chart.values(where(chart, f"tint{label}"))
        area = np.count_nonzero(everywhere == label)
        assert np.count_nonzero(winners(tinted) == label) >= 0.6 * area
        assert np.count_nonzero(winners(tinted) != label) <= 0.002 * len(everywhere)
        mine = label == LABELS
        filled = checks.gaps(chart.at(*POINTS[mine].T), where(chart, f"class{label}")) < 1.5
        assert np.mean(filled == right[mine]) > 0.8


def test_each_digits_picture_is_its_classs_weights(tmp_path):
    log = visualizer.load("digits", epochs=1)
    X, w = np.column_stack([log.data.X, np.ones(len(log.data))]), np.zeros((10, 65))
    for x, label in zip(X, log.data.y, strict=True):
        if (guess := np.argmax(w @ x)) != label:
            w[label] += x
            w[guess] -= x
    visualizer.figure(log, tmp_path / "still.pdf", size=SIZE)
    picture = Picture(*media.pdf_page(tmp_path / "still.pdf", SIZE[0]))
    names = {word.text: word for word in picture.numbers}
    side = (names["1"].x - names["0"].x) / 1.14
    for label in range(10):
        under, cells = names[str(label)], (np.arange(8) + 0.5) / 8 * side
        rows = (under.top - 0.5 * picture.digit - side + cells).astype(int)
        colours = picture.pixels[np.ix_(rows, (under.x - side / 2 + cells).astype(int))]
        warmth = (colours[..., 0] - colours[..., 2]).ravel()
        assert np.corrcoef(warmth, w[label, :64])[0, 1] > 0.9
