"""The playground on small screens, and under a finger."""

import io

import numpy as np
import pytest
from PIL import Image

from helpers import at_rest, flashing_share, link_to

PHONES = [(390, 664), (360, 640), (667, 375), (800, 320)]
SEEN = """(part) => {
  const { left, right, top, bottom } = part.getBoundingClientRect();
  const footer = document.querySelector("footer").getBoundingClientRect();
  const lowest = part.closest("footer") || right <= footer.left ? innerHeight : footer.top;
  return left >= 0 && right <= innerWidth && top >= 0 && bottom <= lowest + 1;
}"""


@pytest.fixture
def phone(playground):
    return lambda size, fragment="": playground(fragment, size=size, has_touch=True, is_mobile=True)


def touch(page, *fingers):
    """Each finger goes from (x, y) by (dx, dy), and stops there before it lifts."""
    screen = page.context.new_cdp_session(page)
    for n, share in enumerate([0, 0.2, 0.4, 0.6, 0.8, 1, 1]):
        points = [{"x": x + share * dx, "y": y + share * dy} for x, y, dx, dy in fingers]
        kind = "touchMove" if n else "touchStart"
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")


def tip_of_u(page):
    box = page.locator("#handle").bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def points_and_u(page):
    return at_rest(page).inner_text("#points"), page.input_value("#u1"), page.input_value("#u2")


@pytest.mark.parametrize("size", [(390, 664), (800, 320)])
def test_a_swipe_scrolls_and_a_pinch_zooms_and_neither_sends_a_point(phone, size):
    page = phone(size)
    touch(page, (120, 240, 0, -120))
    page.wait_for_function("() => scrollY > 50")
    assert points_and_u(page) == ("0", "1", "0.5")
    page = phone(size)
    touch(page, (110, 200, -50, 0), (150, 200, 70, 0))
    page.wait_for_function("() => visualViewport.scale > 1.2")
    assert points_and_u(page) == ("0", "1", "0.5")


def test_a_tap_by_the_tip_of_u_sends_a_point_and_a_drag_moves_u(phone):
    page = phone((390, 664))
    x, y = tip_of_u(page)
    page.touchscreen.tap(x, y)
    assert "x = (1.00, 0.50)" in at_rest(page).inner_text("#arithmetic")
    touch(page, (x + 12, y - 8, 4, 5))  # a finger that slips
    assert points_and_u(page) == ("2", "1", "0.5")
    touch(page, (x + 10, y, 0, 80))
    points, u1, u2 = points_and_u(page)
    assert (points, u1) == ("2", "1") and float(u2) < -1 and page.evaluate("scrollY") == 0
    assert tip_of_u(page) == pytest.approx((x, y + 80), abs=1)


@pytest.mark.parametrize("size", [(800, 320), (1000, 250), (390, 664)])
def test_taps_on_one_spot_send_one_point_again_and_again(phone, size):
    page, sent = phone(size), set()
    box = page.locator("#stage").bounding_box()
    for _ in range(6):
        page.touchscreen.tap(box["x"] + box["width"] - 16, box["y"] + 12)
        sent.add(at_rest(page).locator("#arithmetic p").nth(1).inner_text())
    assert at_rest(page).inner_text("#points") == "6" and len(sent) == 1


@pytest.mark.parametrize("size", PHONES)
def test_a_phone_shows_the_plane_the_sums_the_buttons_and_any_notice(phone, size):
    page = phone(
        size, link_to([[-1.25, 2.75], [-2.15, -1.85], {"mistake": "1/0", "correct": "1/0"}])
    )
    parts = "#stage", "#arithmetic", "#one", "#reset"
    assert [part for part in parts if not page.locator(part).evaluate(SEEN)] == []
    page.tap("#one")
    assert "fails in round 3" in page.inner_text("#notice")
    assert page.locator("#notice").evaluate(SEEN)
    assert page.evaluate("document.documentElement.scrollWidth") == size[0]
    page.locator("#export-csv").evaluate("(button) => button.scrollIntoView()")
    assert page.locator("#notice").evaluate(SEEN) and page.locator("#export-csv").evaluate(SEEN)
    # An iPhone has a minus key only on its full keyboard.
    assert page.locator("input[inputmode], input[type=number]").count() == 0


@pytest.mark.parametrize("size", [(1920, 1080), (1024, 768), (800, 600), (1280, 585)])
def test_a_larger_screen_shows_everything_at_once(playground, size):
    page = playground(link_to([[-1.25, 2.75], [-2.15, -1.85]]), size=size)
    parts = "#stage", "#arithmetic", "#chart", "#export-csv", "#reset"
    assert [part for part in parts if not page.locator(part).evaluate(SEEN)] == []


@pytest.mark.parametrize(
    ("speed", "key", "size"),
    [
        (2, " ", (800, 500)),
        (1000, " ", (360, 640)),
        (2, "PageDown", (800, 500)),
    ],
)
def test_nothing_flashes_though_every_point_turns_the_line(playground, speed, key, size):
    rules = {"mistake": "y*xc", "correct": "-wc"}
    page = playground(link_to([rules], speed=speed), size=size, reduced_motion="no-preference")
    page.clock.install(time=0)
    page.clock.pause_at(1000)
    frames = []
    for frame in range(32):
        if frame == 0 or key == "PageDown":  # which is held down
            page.keyboard.press(key)
        page.clock.run_for(34)
        frames.append(np.array(Image.open(io.BytesIO(page.screenshot()))))
    assert int(page.inner_text("#points").replace(",", "")) >= 0.8 * speed
    assert flashing_share(frames, [0.034] * len(frames)) <= 1 / 36
