"""The figures as a reader meets them: opened from a file, in real browsers, and read back."""

import io
from base64 import b64decode

import numpy as np
import pytest
from marionette_driver import Wait
from PIL import Image
from playwright.sync_api import expect

from helpers import ROOT, cli, decoded, visibly_different

PHONE, HALL = (375, 667), (1024, 768)
CANVAS = "document.querySelector('canvas').toDataURL()"
FRAME = "Number(document.querySelector('input').value)"


def picture(address):
    return np.array(Image.open(io.BytesIO(b64decode(address.split(",")[1]))).convert("RGB"))


@pytest.fixture
def report(visit, site):
    def open_report(size=HALL, name="index.html", **options):
        return visit((site / name).as_uri(), size, home=site.as_uri(), has_touch=True, **options)

    return open_report


@pytest.fixture(scope="module")
def frames(site):
    return decoded(site / "figures" / "separable.gif")[0]


def move_to(page, frame):
    page.get_by_label("Previous frame").first.tap()
    expect(page.locator("canvas").first).to_be_visible()
    page.get_by_label("Frame", exact=True).first.fill(str(frame))


def wait_until_shown(page, expected, tolerance=0):
    for _ in range(100):
        shown = picture(page.evaluate(CANVAS))
        if shown.shape == expected.shape and visibly_different(shown, expected) <= tolerance:
            return shown
        page.wait_for_timeout(100)
    raise AssertionError("the canvas never showed that frame")


@pytest.mark.parametrize("size", [PHONE, HALL])
def test_the_opening_plays_pauses_and_goes_on_from_there(report, size):
    page = report(size, reduced_motion="no-preference")
    button = page.locator(".play").first
    expect(page.locator("canvas").first).to_be_visible()
    page.wait_for_function(f"() => {FRAME} >= 3")
    button.tap()
    page.wait_for_timeout(300)
    held = page.evaluate(f"[{FRAME}, {CANVAS}]")
    page.wait_for_timeout(1500)
    assert page.evaluate(f"[{FRAME}, {CANVAS}]") == held and button.inner_text() == "Play"
    button.tap()
    seen = page.wait_for_function(f"() => {FRAME} !== {held[0]} && [{FRAME}]").json_value()[0]
    assert held[0] < seen < held[0] + 10 and button.inner_text() == "Pause"


def test_any_frame_can_be_held_and_is_the_gifs(report, frames):
    page = report()
    for frame in 40, 0, 17:
        move_to(page, frame)
        assert np.array_equal(wait_until_shown(page, frames[frame]), frames[frame])
    page.get_by_label("Next frame").first.tap()
    wait_until_shown(page, frames[18])


def test_a_held_frame_survives_turning_the_phone_and_the_dark(report, frames, tmp_path):
    path = tmp_path / "dark.gif"
    cli("animate", "separable", "--theme", "dark", "--size", "540x1000", "-o", path)
    page = report((667, 375))
    move_to(page, 20)
    wait_until_shown(page, frames[20])
    page.set_viewport_size({"width": 375, "height": 667})
    page.emulate_media(color_scheme="dark")
    dark = decoded(path)[0][20]
    shown = wait_until_shown(page, dark, tolerance=0.001)
    assert (shown == dark).all(axis=2).mean() > 0.97


def test_every_animation_of_the_gallery_ends_on_its_still(report):
    page = report(PHONE, "gallery.html")
    assert page.locator("figure").count() == len(list(ROOT.glob("animations/*.gif")))
    for figure in page.locator("figure").all():
        figure.get_by_label("Previous frame").tap()
        expect(figure.locator("canvas")).to_be_visible(timeout=30_000)
        figure.get_by_label("Next frame").tap()
        expect(figure.locator("canvas")).to_be_hidden()
        last = picture(figure.locator("canvas").evaluate("(e) => e.toDataURL()"))
        name = figure.locator("picture img").evaluate("(e) => e.currentSrc").removeprefix("file://")
        assert visibly_different(last, np.array(Image.open(name).reduce(2))) < 0.003


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_on_a_phone_the_figures_are_drawn_for_its_width_and_theme(report, scheme):
    page = report(PHONE, color_scheme=scheme, device_scale_factor=2)
    for still in page.locator("picture img").all():
        still.scroll_into_view_if_needed()
        still.evaluate("(e) => e.decode()")
        shot = np.array(Image.open(io.BytesIO(still.screenshot())).convert("L"), int)
        paper = np.median(shot)
        assert (paper < 60) == (scheme == "dark")
        inked = (abs(shot - paper) > 60).any(axis=1)
        title = inked[inked.argmax() :].argmin()  # the first run of rows with ink
        assert title / 2 >= 10


def test_firefox_plays_pauses_and_finds_its_way(firefox, site, frames):
    def part(selector):
        return firefox.find_element("css selector", selector)

    def until(script):
        return Wait(firefox, 20).until(lambda _: firefox.execute_script(f"return {script}"))

    firefox.navigate((site / "index.html").as_uri())
    until(f"!document.querySelector('canvas').hidden && {FRAME} >= 3")
    part(".play").click()
    part(".back").click()
    Wait(firefox, 20).until(lambda _: np.array_equal(picture(until(CANVAS)), frames[until(FRAME)]))
    held = until(FRAME)
    assert part(".play").text == "Play"
    part(".play").click()
    until(f"{FRAME} > {held + 1}")

    part(".toc li:last-child > a[href='#results-summary']").click()
    assert "86 (update 247)" in part("main > table:last-child").text
    firefox.find_element("link text", "met on the way").click()
    part("#home").click()
    assert part("h1").text.startswith("The perceptron")
