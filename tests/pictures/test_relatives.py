"""The perceptron's relatives and test points, read back from pictures and from the player."""

import numpy as np
import pytest
from PIL import Image

import visualizer
from pictures import checks, media
from pictures.reading import Picture

SIZE, ETA, EPOCHS, VISIT = (1600, 900), 0.1, 3, 58
X = np.mgrid[-2:3, -2:3].reshape(2, -1).T + np.random.default_rng(0).uniform(-0.1, 0.1, (25, 2))
X = np.random.default_rng(1).permutation(X)
Y = (X @ (1, 0.6) > 0.4) ^ (np.arange(25) % 8 == 0)
TEST_X = np.array([(-1.5, -1.5), (1.5, 1.5), (1.5, 0.5), (-1.5, 0.5), (0.5, 1.5)])
TEST_Y = np.array([0, 1, 0, 0, 1])
FACTORS = {
    "averaged": lambda z, y: y - (z >= 0),
    "margin": lambda z, y: (2 * y - 1) * ((2 * y - 1) * z <= 1),
    "adaline": lambda z, y: 2 * y - 1 - z,
    "logistic": lambda z, y: y - 1 / (1 + np.exp(-z)),
}
LOSSES = {
    "margin": lambda tz: np.maximum(0, 1 - tz),
    "adaline": lambda tz: (1 - tz) ** 2 / 2,
    "logistic": lambda tz: np.log(1 + np.exp(-tz)),
}


def plain_loop(learner):
    """The weights that step, at the start and after each visit."""
    history = [np.zeros(3)]
    for x, y in (
        list(zip(np.column_stack([X, np.ones(len(X))]), Y.astype(int), strict=True)) * EPOCHS
    ):
        history.append(history[-1] + ETA * FACTORS[learner](history[-1] @ x, y) * x)
    return np.array(history)


def scores(weights, points):
    return weights[..., :2] @ points.T + weights[..., 2:]


def trained(learner, **options):
    return visualizer.train(X, Y, learner=learner, eta=ETA, epochs=EPOCHS, init="zero", **options)


@pytest.fixture(params=["pdf", "png", "player"])
def draw(request, tmp_path):
    def draw(log, view):
        if request.param == "player":
            visualizer.player(log, tmp_path / "run.html", view=view)
            url, visit = (tmp_path / "run.html").as_uri(), request.getfixturevalue("visit")
            page = visit("about:blank", SIZE, home=url, device_scale_factor=2, color_scheme="light")
            page.add_init_script(path=media.RECORD_TEXT)
            page.goto(f"{url}#visit={VISIT}")
            return media.canvas_picture(page, "canvas")
        pdf, png = tmp_path / "run.pdf", tmp_path / "run.png"
        for path in pdf, png:
            visualizer.figure(log, path, view=view, pace="sample", step=VISIT, size=SIZE)
        if request.param == "pdf":
            return Picture(*media.pdf_page(pdf, SIZE[0]))
        return media.with_words_of(pdf, Image.open(png))

    return draw


@pytest.mark.parametrize("learner", FACTORS)
def test_the_boundary_and_its_guides(draw, learner):
    chart, history = draw(trained(learner), "boundary").chart, plain_loop(learner)
    weights = history[1 : VISIT + 1].mean(axis=0) if learner == "averaged" else history[VISIT]
    checks.line(chart, weights, "line")
    checks.region(chart, "predicts 1", weights)
    guides = {"averaged": [history[VISIT]], "margin": [weights - (0, 0, z) for z in (-1, 1)]}
    for guide in guides.get(learner, ()):
        checks.line(chart, guide, "learner", share=0.4)


@pytest.mark.parametrize("learner", ["adaline", "logistic"])
def test_the_loss(draw, learner):
    picture, history = draw(trained(learner), "loss"), plain_loop(learner)[: VISIT + 1]
    losses = LOSSES[learner](scores(history, X) * (2 * Y - 1)).mean(axis=1)
    checks.curve(picture.chart, np.arange(VISIT + 1), losses, "line")
    checks.says(picture.text, "loss", losses[-1])


def test_only_test_points_stand_on_a_cross_and_the_wrong_ones_are_hollow(draw):
    picture = draw(trained("logistic", test=(TEST_X, TEST_Y.astype(bool))), "boundary")
    chart, weights = picture.chart, plain_loop("logistic")[VISIT]
    arms = 0.85 * picture.digit * np.array([(1, 0), (-1, 0), (0, 1), (0, -1)])

    def crossed(place):
        return all(picture.patch(*(place + arm), 3).max(axis=-1).min() < 130 for arm in arms)

    assert all(map(crossed, chart.at(*TEST_X.T))) and not any(map(crossed, chart.at(*X.T)))
    wrong = (scores(weights, TEST_X) >= 0) != TEST_Y
    hollow = [picture.patch(*place, 1).min() > 235 for place in chart.at(*TEST_X.T)]
    assert hollow == wrong.tolist() and wrong.any()


def test_the_accuracy_view_has_both_curves(draw):
    picture = draw(trained("adaline", test=(TEST_X, TEST_Y.astype(bool))), "accuracy")
    history, steps = plain_loop("adaline")[: VISIT + 1], np.arange(VISIT + 1)
    own, tested = (
        ((scores(history, points) >= 0) == y).mean(axis=1)
        for points, y in ((X, Y), (TEST_X, TEST_Y))
    )
    checks.curve(picture.chart, steps, tested, "learner", under=("line", "pocket"))
    checks.curve(picture.chart, steps, own, "line", under=("pocket",))
    checks.says(picture.text, "test accuracy", tested[-1])
