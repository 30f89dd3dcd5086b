"""Every view, read back from every kind of still, from GIFs and from the player."""

from collections.abc import Callable
from typing import NamedTuple

import pytest
from PIL import Image

import visualizer
from pictures import checks, lessons, media, views
from pictures.reading import Picture

SIZE = 1600, 900  # large enough that the thinnest line has pixels of its own colour


class Case(NamedTuple):
    view: str
    lesson: Callable
    step: int
    check: Callable

    def __str__(self):
        return f"{self.check.__name__}-{self.step}"


# Update 20 of the mixed run takes ηx from w, and update 22 adds it.
CASES = [
    Case("boundary", lessons.mixed, 20, views.boundary),
    Case("boundary", lessons.mixed, 22, views.pocket_line),
    Case("accuracy", lessons.long, 150, views.long_accuracy),
    Case("offset", lessons.long, 150, views.long_offset),
    Case("arithmetic", lessons.mixed, 20, views.arithmetic),
    Case("arithmetic", lessons.mixed, 22, views.arithmetic),
    Case("accuracy", lessons.mixed, 22, views.accuracy),
    Case("updates", lessons.mixed, 27, views.updates),
    Case("vectors", lessons.mixed, 16, views.vectors),
    Case("vectors", lessons.mixed, 9, views.vectors),
    Case("offset", lessons.mixed, 22, views.offset),
    Case("proof", lessons.apart, 10, views.proof),
    Case("scores", lessons.mixed, 20, views.scores),
    Case("scores", lessons.crowd, 15, views.histogram),
    Case("boundary", lessons.online, 22, views.halfplanes),
    Case("bound", lessons.online, 22, views.bound),
]


@pytest.fixture(params=["pdf", "png", "svg", "gif"])
def draw(request, tmp_path):
    """Make one step of a run in each format, and read it back."""
    kind = request.param
    pdf, path = tmp_path / "words.pdf", tmp_path / f"picture.{kind}"

    def draw(log, step, **options):
        options["size"] = SIZE
        visualizer.figure(log, pdf, step=step, **options)
        if kind == "pdf":
            return Picture(*media.pdf_page(pdf, SIZE[0]))
        if kind == "gif":  # a frame in the middle holds only what changed since the one before
            visualizer.animate(log, path, steps=(step - 1, step + 1), fps=2, **options)
            return media.with_words_of(pdf, media.gif_frame(path, 1))
        visualizer.figure(log, path, step=step, **options)
        if kind == "svg":
            browser = request.getfixturevalue("browser")
            return media.with_words_of(pdf, media.svg_image(browser, path, SIZE))
        return media.with_words_of(pdf, Image.open(path))

    return draw


@pytest.mark.parametrize("case", CASES, ids=str)
def test_a_view_shows_what_a_plain_loop_finds(draw, case):
    log, run = case.lesson()
    case.check(draw(log, case.step, view=case.view), run, case.step)


def test_the_default_views_show_one_moment(draw):
    (log, run), k = lessons.mixed(), 22
    picture = draw(log, k)
    plane, accuracy = picture.charts
    views.update_in_plane(plane, run, k)
    views.arithmetic(picture, run, k)
    views.current_and_pocket(accuracy, run, range(k + 1))


def test_a_step_shows_its_question_before_its_answer(tmp_path):
    (log, run), k = lessons.mixed(), 20
    pdf = tmp_path / "question.pdf"
    visualizer.figure(log, pdf, step=k, before=True, size=SIZE)
    views.question(Picture(*media.pdf_page(pdf, SIZE[0])), run, k)
    for kind in "gif", "pdf":
        visualizer.animate(log, tmp_path / f"step.{kind}", steps=(k, k), size=SIZE)
    views.question(media.with_words_of(pdf, media.gif_frame(tmp_path / "step.gif", 0)), run, k)
    views.question(Picture(*media.pdf_page(tmp_path / "step.pdf", SIZE[0])), run, k)


def test_an_image_cannot_borrow_words_that_it_does_not_show(tmp_path):
    log = lessons.mixed()[0]
    visualizer.figure(log, tmp_path / "words.pdf", size=SIZE, title="Run 80")
    visualizer.figure(log, tmp_path / "picture.png", size=SIZE, title="Run 88")
    with pytest.raises(AssertionError, match="Run 80"):
        media.with_words_of(tmp_path / "words.pdf", Image.open(tmp_path / "picture.png"))


def test_a_comparison_shows_each_run_on_its_own_side(draw):
    (log, first), (_, second), k = lessons.mixed(), lessons.mixed(eta=0.1), 20
    picture = draw(log, k, vs={"eta": second.eta})
    for chart, run in zip(picture.charts, (first, second), strict=True):
        views.update_in_plane(chart, run, k)
        views.caption(chart, run, k)
    checks.says(picture.text, "angle", first.angle_to(second, k))


@pytest.fixture
def lecture(visit, tmp_path):
    def open_at(log, address, **options):
        visualizer.player(log, tmp_path / "lecture.html", **options)
        url = (tmp_path / "lecture.html").as_uri()
        page = visit("about:blank", SIZE, home=url, device_scale_factor=2, color_scheme="light")
        page.add_init_script(path=media.RECORD_TEXT)
        page.goto(f"{url}#{address}")
        return page

    return open_at


@pytest.mark.parametrize("case", CASES, ids=str)
def test_the_player_shows_what_a_plain_loop_finds(lecture, case):
    log, run = case.lesson()
    update = run.mistakes[case.step] if case.lesson is lessons.online else case.step
    page = lecture(log, f"update={update}", view=case.view)  # alone, so it has the whole stage
    case.check(media.canvas_picture(page, "#stage"), run, case.step)


def test_keys_and_buttons_redraw_the_player(lecture):
    log, run = lessons.mixed()
    page = lecture(log, "update=20&view=updates")
    page.set_viewport_size({"width": 1600, "height": 1400})  # room for three ticks on the chart
    views.updates(media.canvas_picture(page, "#chart"), run, 20)
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    page.click("[data-view=accuracy]")
    views.boundary(media.canvas_picture(page, "#stage"), run, 22)
    views.accuracy(media.canvas_picture(page, "#chart"), run, 22)
