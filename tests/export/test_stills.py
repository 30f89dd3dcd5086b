"""A still owes nothing to matplotlib's settings, or to what other threads are doing."""

from concurrent.futures import ThreadPoolExecutor, wait
from xml.etree import ElementTree

import matplotlib
import pytest

import visualizer
from helpers import load

USERS_OWN = {
    "font.size": 31,
    "lines.antialiased": False,
    "patch.antialiased": False,
    "path.simplify_threshold": 1,
    "path.sketch": (5, 20, 2),
    "path.snap": False,
    "agg.path.chunksize": 101,
    "savefig.bbox": "tight",
    "svg.fonttype": "none",
    "text.hinting": "force_autohint",
    "text.usetex": True,
}


@pytest.mark.parametrize("kind", ["png", "svg", "pdf"])
def test_threads_draw_alike_and_leave_the_users_settings_alone(kind, tmp_path):
    log = load("overlapping")

    def draw(number):
        visualizer.figure(log, tmp_path / f"{number}.{kind}", size=(640, 360))
        return (tmp_path / f"{number}.{kind}").read_bytes()

    alone = draw("alone")
    with matplotlib.rc_context(USERS_OWN), ThreadPoolExecutor(4) as pool:
        drawings, width = [pool.submit(draw, number) for number in range(4)], 0
        while not all(drawing.done() for drawing in drawings):
            width += 1
            matplotlib.rcParams["lines.linewidth"] = width  # the user's thread goes on working
            wait(drawings, timeout=0.005)
            assert matplotlib.rcParams["lines.linewidth"] == width
            assert matplotlib.rcParams["font.size"] == 31
        assert all(drawing.result() == alone for drawing in drawings)


def test_a_title_stays_text_in_an_svg(tmp_path):
    title = '</title><script>"&{0}'
    visualizer.figure(load("tiny"), tmp_path / "x.svg", title=title)
    svg = ElementTree.parse(tmp_path / "x.svg")
    assert svg.find("{*}title").text == title
    assert title in [group.get("aria-label") for group in svg.findall("{*}g")]
