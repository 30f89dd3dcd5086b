import numpy as np
import pytest
from PIL import Image
from visualizer.story.words import narrator

import visualizer
from helpers import load
from visualizer.story.moments import end_of, moment_at
from visualizer.story.numbers import percent


@pytest.fixture
def lecture(visit, tmp_path):
    def open_lecture(log, fragment="", **options):
        visualizer.player(log, tmp_path / "lecture.html")
        return visit((tmp_path / "lecture.html").as_uri() + fragment, **options)

    return open_lecture


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def said(page):
    return page.locator("#arithmetic p").all_text_contents()


def assert_shows(page, log, moment):
    words = narrator(log)
    passage, (headline, *lines) = words.passage(moment), said(page)
    assert headline == passage.headline
    assert ", ".join(lines).endswith(", ".join(passage.lines))
    assert (
        page.inner_text("#counter")
        .replace(" ", "")
        .endswith(f"update{moment.after:,}of{log.updates:,}")
    )
    assert page.inner_text("#accuracy") == f"accuracy {percent(log.accuracy_at(moment.after))}"
    assert page.inner_text("#pocket").endswith(percent(log.pocket_at(moment.after).accuracy))


def test_keys_step_both_ways_by_every_unit(lecture):
    log = load("overlapping")
    page = lecture(log, "#update=247")
    record = int(log.records[0][-2])
    for keys, pace, step in [
        ((), "update", 247),
        (("ArrowRight", "PageDown"), "update", 249),
        (("ArrowLeft", "PageUp"), "update", 247),
        (("1", "ArrowLeft"), "sample", log.visits[246] - 1),
        (("3", "ArrowRight"), "epoch", 86),
        (("4", "ArrowLeft", "ArrowLeft"), "update", record),
        (("ArrowRight",), "update", 247),
        (("Home",), "update", 0),
    ]:
        press(page, *keys)
        assert_shows(page, log, moment_at(log, pace, int(step)))
    press(page, "End")
    assert_shows(page, log, end_of(log))


@pytest.mark.parametrize(
    ("source", "options"),
    [
        ("overlapping", {"order": "shuffle"}),
        ("moons", {"order": "reshuffle", "standardize": True}),
        ("xor", {"init": "zero", "eta": 0.1, "tie": "mistake"}),
        ("halfplane", {"on_correct": "0.9*wc"}),
    ],
)
def test_scrubbing_and_links_show_the_logs_numbers(lecture, source, options, tmp_path):
    log = load(source, **options)
    page = lecture(log)
    assert (tmp_path / "lecture.html").stat().st_size <= 2_000_000
    rng = np.random.default_rng(0)
    for visit in rng.integers(1, log.total_visits, 6).tolist():
        page.fill("#timeline", str(visit))
        assert_shows(page, log, moment_at(log, "sample", visit))
    page.reload()
    assert_shows(page, log, moment_at(log, "sample", visit))
    for update in [*rng.integers(1, log.updates, 5).tolist(), log.updates]:
        page.goto(f"{page.url.split('#')[0]}#update={update}")
        page.wait_for_timeout(30)
        assert_shows(page, log, moment_at(log, "update", update))


def test_phases_unfold_and_the_quiz_holds_back_its_answer(lecture):
    log = load("tiny")
    page = lecture(log, "#update=2")
    press(page, "p")
    lengths = []
    for _ in range(4):
        press(page, "ArrowRight")
        lengths.append(len("".join(said(page)[1:])))
        assert "update 2 of" in page.inner_text("#counter")
    assert lengths == sorted(set(lengths))
    press(page, "ArrowRight")
    assert_shows(page, log, moment_at(log, "update", 3))

    press(page, "p", "q", "1", "Home", "ArrowRight")
    press(page, "p", "p")
    assert said(page)[0].endswith("Will it update?") and "z =" not in "".join(said(page))
    assert page.url.endswith("#visit=1") and page.inner_text("#rows tr >> nth=0").count("?") == 7
    press(page, "ArrowRight")
    assert_shows(page, log, moment_at(log, "update", 1))


def test_playing_runs_to_the_end(lecture):
    page = lecture(load("tiny"), reduced_motion="no-preference")
    page.select_option("#speed", "20")
    press(page, " ")
    page.get_by_text("Converged").wait_for()
    assert page.inner_text("#play") == "Play"


def test_the_table_scrolls_and_a_row_goes_there(lecture):
    log = load("overlapping")
    page = lecture(log)
    page.evaluate("document.getElementById('table').scrollTop = 1e6")
    page.get_by_role("button", name="288").click()
    assert_shows(page, log, moment_at(log, "update", 288))
    assert page.url.endswith("#update=288")


def test_pointing_at_a_sample_shows_its_z_and_updates(lecture):
    log = visualizer.train([[0, 0], [-1, 1], [1, -1]], [0, 1, 1], init="zero", eta=1, epochs=2)
    page = lecture(log, "#end")
    box = page.locator("#stage").bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2 + 22, box["y"] + box["height"] / 2 - 16)
    caused = ", ".join(str(step.update) for step in log if step.sample == 1)
    assert page.inner_text("#tooltip").endswith(f"z = 0\n2 updates: {caused}") and log.b == 0


def test_the_picture_is_saved_sharp(lecture):
    page = lecture(load("tiny"), "#update=3", device_scale_factor=2)
    assert page.evaluate(
        "(c => c.width / c.clientWidth)(document.getElementById('stage'))"
    ) == pytest.approx(2, 0.01)
    with page.expect_download() as saving:
        page.click("#save")
    picture = Image.open(saving.value.path()).convert("RGB")
    assert picture.width == 2560 and (194, 24, 91) in dict(map(reversed, picture.getcolors(10**6)))


def test_full_screen_and_help(lecture):
    page = lecture(load("tiny"))
    press(page, "f")
    page.locator(":fullscreen").wait_for()
    press(page, "?")
    assert page.is_visible("dialog")


def test_names_stay_text_and_many_features_show_scores(lecture):
    name = "</script><b>"
    X = np.random.default_rng(0).normal(size=(30, 5))
    page = lecture(
        visualizer.train(X, [name, "z"] * 15, features=[name] * 5, name=name), "#update=1"
    )
    assert page.inner_text("h1").startswith(name) and name in page.inner_text(".legend")
    assert page.get_attribute(".stage", "aria-label") == "Scores"


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("size", [(1920, 1080), (1024, 768), (375, 700)])
def test_it_fits_and_is_accessible(lecture, serious_findings, size, scheme):
    page = lecture(load("overlapping"), "#update=247", size=size, color_scheme=scheme)
    press(page, "v", "v", "v")
    width, height = page.evaluate(
        "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
    )
    assert width == size[0] and (height == size[1] or width < 500)
    assert serious_findings(page) == []
