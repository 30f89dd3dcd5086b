"""The view in docs/design.md, added as that page says, appears everywhere."""

import re
import sys

import pytest
from matplotlib.figure import Figure
from pypdf import PdfReader

import visualizer
from helpers import ROOT, decoded, load
from pictures import checks, media
from pictures.reading import Picture
from visualizer import views

SIZE = 1600, 900


@pytest.fixture(autouse=True)
def with_the_bias_view(tmp_path, monkeypatch):
    page = (ROOT / "docs" / "design.md").read_text(encoding="utf-8")
    (tmp_path / "bias.py").write_text(re.search(r"(?s)```python\n(.*?)```", page)[1])
    monkeypatch.setattr(views, "__path__", [*views.__path__, str(tmp_path)])
    views.VIEWS.append("bias")
    yield
    views.VIEWS.remove("bias")
    del sys.modules["visualizer.views.bias"]


def shows_the_bias(picture, log):
    checks.curve(picture.chart, range(len(log.weights)), log.weights[:, -1], "line")


def test_in_stills_animations_slides_and_axes(tmp_path):
    log, pdf = load("tiny"), tmp_path / "still.pdf"
    visualizer.figure(log, pdf, view="bias", size=SIZE)
    shows_the_bias(Picture(*media.pdf_page(pdf, SIZE[0])), log)
    for name in "run.gif", "slides.pdf":
        visualizer.animate(log, tmp_path / name, view="bias", size=SIZE)
    shows_the_bias(media.with_words_of(pdf, media.gif_frame(tmp_path / "run.gif", -1)), log)
    assert len(decoded(tmp_path / "run.gif")[0]) > log.updates
    assert "bias" in PdfReader(tmp_path / "slides.pdf").pages[-1].extract_text()
    ax = visualizer.panel(log, "bias", ax=Figure().subplots())
    assert list(ax.lines[-1].get_ydata()) == list(log.weights[:, -1])


def test_in_the_player(visit, tmp_path):
    log, page = load("tiny"), tmp_path / "lecture.html"
    visualizer.player(log, page)
    tab = visit("about:blank", (1600, 1400), home=page.as_uri(), device_scale_factor=2)
    tab.add_init_script(path=media.RECORD_TEXT)
    tab.goto(f"{page.as_uri()}#end&view=bias")
    shows_the_bias(media.canvas_picture(tab, "#chart"), log)
    assert tab.text_content("[data-view=bias]") == "Bias"
