"""The player fits a hall and a phone, and never flashes."""

import io
import shutil

import numpy as np
import pytest
from PIL import Image

import visualizer
from helpers import flashing_share, load
from lectures import press

BOX = "(part) => part.getBoundingClientRect().toJSON()"
CUT = "(part) => [part.scrollWidth > part.clientWidth, part.scrollHeight > part.clientHeight]"
# The height of the chart's axes, in rems.
CHART = (
    "((panel) => (panel.axes.bottom - panel.axes.top) / panel.surface.em)(probe.screens[1].panel)"
)


@pytest.fixture(scope="module")
def browser(browser):
    """Playwright hides scrollbars, which take up room on a real screen."""
    return browser.browser_type.launch(
        executable_path=shutil.which("chromium"),
        args=["--disable-background-networking", "--disable-component-update", "--disable-sync"],
        ignore_default_args=["--hide-scrollbars"],
    )


def assert_in_sight(page, *selectors):
    """Each part is wholly on the screen, and none covers another."""
    boxes, size = [page.eval_on_selector(part, BOX) for part in selectors], page.viewport_size
    for n, (name, a) in enumerate(zip(selectors, boxes, strict=True)):
        assert 0 <= a["left"] < a["right"] <= size["width"], name
        assert -1 < a["top"] < a["bottom"] <= size["height"], name
        for b in boxes[:n]:
            across = min(a["right"], b["right"]) - max(a["left"], b["left"])
            assert min(across, min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])) <= 0, name


@pytest.mark.parametrize("size", [(1920, 1080), (1280, 720), (1280, 585), (1024, 768), (800, 600)])
def test_every_view_and_the_whole_table_fit_a_hall(lecture, size):
    page = lecture(load("overlapping"), "#update=248", size=size)
    views = page.eval_on_selector_all("[data-view]", "tabs => tabs.map(tab => tab.value)")
    page.evaluate("""() => {
      const tabs = document.querySelector(".tabs");
      while (tabs.children.length < 15) tabs.append(document.createElement("button"));
      for (const tab of tabs.children) tab.textContent ||= "Weights";
    }""")
    for view in views:
        page.click(f"[data-view={view}]")
        assert_in_sight(page, "#stage", "#arithmetic", ".tabs", "#chart", "#next", "#quiz")
        assert page.evaluate(f"!probe.screens[1].panel.axes || {CHART} >= 7"), view
    page.click(".tabs [value=table]")
    page.wait_for_function("() => document.querySelectorAll('#rows tr').length > 5")
    assert_in_sight(page, "#rows tr:last-child td:last-child", "#timeline")
    assert page.eval_on_selector("html", CUT) == [False, False]
    assert page.eval_on_selector("#table", CUT) == [False, True]
    assert page.eval_on_selector("#table", "table => table.offsetWidth - table.clientWidth") > 10
    font = page.eval_on_selector("#rows td", "cell => parseFloat(getComputedStyle(cell).fontSize)")
    assert font >= 14


def flowers():
    X = np.random.default_rng(0).normal(5, 1, size=(60, 4)).round(1)
    return visualizer.train(X, ["Iris-versicolor", "Iris-virginica"] * 30, epochs=3)


@pytest.mark.parametrize("size", [(375, 667), (360, 560), (667, 375), (800, 320)])
@pytest.mark.parametrize("run", ["overlapping", "four features", "two runs"])
def test_a_phone_shows_the_picture_the_arithmetic_and_next_together(lecture, run, size):
    log = flowers() if run == "four features" else load("overlapping", epochs=3)
    vs = {"eta": 1} if run == "two runs" else None
    page = lecture(log, "#update=4", vs=vs, size=size, has_touch=True, is_mobile=True)
    page.tap("#next")
    assert page.url.endswith("#update=5")
    if vs:
        page.eval_on_selector(".run", "run => run.scrollIntoView()")
    assert_in_sight(page, ".stage canvas", ".arithmetic", "#next")
    assert page.eval_on_selector(".stage canvas", BOX)["height"] >= 190
    page.tap("[data-view=vectors]")
    page.tap("#quiz")
    assert page.url.endswith("#update=5&quiz&view=vectors")
    assert page.evaluate("document.documentElement.scrollWidth") == size[0]


@pytest.mark.parametrize(
    ("size", "scheme", "vs"),
    [((1280, 720), "light", None), ((375, 667), "dark", None), ((1024, 768), "dark", {"eta": 1})],
)
def test_it_is_accessible(lecture, serious_findings, size, scheme, vs):
    page = lecture(load("tiny"), "#update=3", vs=vs, size=size, color_scheme=scheme)
    assert serious_findings(page) == []
    press(page, "q", "PageDown", "?")
    assert serious_findings(page) == []


def scrub(page, frame):
    page.fill("#timeline", str(1 + 997 * frame))


# The address to open, the frames a second to capture, and what is done before each frame.
HURRIES = {
    "top speed": ("speed=60", 60, lambda page, frame: frame or page.keyboard.press(" ")),
    "a held key": ("view=scores", 30, lambda page, frame: page.keyboard.down("PageDown")),
    "a held key in phases": ("phases", 30, lambda page, frame: page.keyboard.down("PageDown")),
    "a held theme key": ("", 10, lambda page, frame: page.keyboard.down("d")),
    "a clicker": ("", 24, lambda page, frame: frame % 6 or page.keyboard.press("PageDown")),
    "scrubbing": ("view=table", 30, scrub),
}


@pytest.mark.parametrize(
    ("hurry", "source", "options"),
    [
        *((hurry, "overlapping", {}) for hurry in HURRIES),
        ("a held key", "xor", {"size": (800, 600), "color_scheme": "dark"}),
        ("a held key", "moons", {"size": (375, 667)}),
        ("a held key", "overlapping", {"size": (800, 600), "vs": {"eta": 1}}),
    ],
)
def test_it_never_flashes(lecture, hurry, source, options):
    address, rate, act = HURRIES[hurry]
    options = {"size": (1024, 600), "reduced_motion": "no-preference", **options}
    page = lecture(load(source), f"#update=20&{address}", **options)
    page.clock.install(time=0)
    page.clock.pause_at(60)  # so that a slow machine captures the same frames as a quick one
    frames = []
    for frame in range(min(36, round(1.5 * rate))):
        act(page, frame)
        page.clock.run_for(round(1000 / rate))
        frames.append(np.array(Image.open(io.BytesIO(page.screenshot(type="jpeg", quality=90)))))
    assert "update 20 of" not in page.inner_text("#counter") or "theme" in page.url
    assert flashing_share(frames, [1 / rate] * len(frames)) <= 1 / 36
