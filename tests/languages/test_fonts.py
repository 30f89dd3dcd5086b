"""Letters that DejaVu lacks are borrowed, in every format, or else reported."""

import subprocess
import warnings
from pathlib import Path

import numpy as np
import pytest
from matplotlib.figure import Figure
from matplotlib.text import Text
from PIL import Image, ImageDraw, ImageFont

import visualizer
from helpers import cli, load
from visualizer.render import typefaces

NOTO = Path("/usr/share/fonts/opentype/noto/NotoSansCJK-Bold.ttc")
SERIF = NOTO.with_name("NotoSerifCJK-Bold.ttc")
NOWHERE = "\U00030000"  # a character that Noto lacks
PLAIN = {"view": "updates", "size": (1600, 900), "hide": "counter"}

pytestmark = pytest.mark.skipif(not NOTO.exists(), reason="fonts-noto-cjk is not installed")


def ink(image):
    dark = Image.fromarray(np.asarray(image.convert("L")) < 128)
    return np.asarray(dark.crop(dark.getbbox()).convert("L").resize((96, 32))).ravel()


def likeness(image, text, font):
    """Of the picture's title, to Pillow's own drawing of that text."""
    expected = Image.new("L", (600, 200), 255)
    ImageDraw.Draw(expected).text((10, 10), text, 0, ImageFont.truetype(font, 100))
    title = image.crop((0, 0, image.width // 2, image.height * 0.085))
    return np.corrcoef(ink(title), ink(expected))[0, 1]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("kind", ["gif", "png", "pdf", "svg"])
def test_each_format_draws_the_letters(tmp_path, request, kind):
    path, title = tmp_path / f"a.{kind}", "山の한"
    if kind == "gif":
        visualizer.animate(load("tiny"), path, steps=(1, 1), title=title, **PLAIN)
    else:
        visualizer.figure(load("tiny"), path, title=title, **PLAIN)
    if kind == "pdf":
        assert title in subprocess.check_output(["pdftotext", path, "-"], encoding="utf-8")
        command = [request.getfixturevalue("pdftoppm"), "-png", "-singlefile", "-r", "250"]
        subprocess.run([*command, path, tmp_path / "a"], check=True)
    if kind == "svg":
        page = request.getfixturevalue("visit")(path.as_uri(), size=(1200, 675))
        page.screenshot(path=tmp_path / "a.png")
    with Image.open(path if kind == "gif" else tmp_path / "a.png") as image:
        assert likeness(image, title, NOTO) > 0.75 > likeness(image, "川め글", NOTO)


@pytest.mark.parametrize("draw", [visualizer.figure, visualizer.animate])
def test_a_chosen_font_comes_first_and_holds_for_one_call(draw):
    look = {"title": "山の", "size": (480, 270), "steps": (1, 1)}
    usual, chosen, again = (draw(load("tiny"), font=f, **look).content for f in (None, SERIF, None))
    assert usual == again != chosen


@pytest.mark.filterwarnings("error")
def test_a_chosen_font_serves_where_none_is_installed(monkeypatch):
    monkeypatch.setattr(typefaces, "installed", lambda bold: [])
    visualizer.figure(load("tiny"), title="鬱", size=(480, 270), font=SERIF)


@pytest.mark.parametrize("name", ["a.png", "a.pdf", "a.gif"])
@pytest.mark.parametrize(
    ("title", "report"), [(NOWHERE, "U+30000.*--font"), ("שלום", "wrong"), ("नमस्ते", "wrong")]
)
def test_what_cannot_be_drawn_is_told_in_one_line(tmp_path, name, title, report):
    command = "animate" if name == "a.gif" else "figure"
    look = "--title", title, "--size", "480x270", "--steps", "1:1"
    _, line = cli(command, "tiny", *look, "-o", tmp_path / name).stderr.splitlines()
    assert all(part in line for part in report.split(".*"))


def test_a_file_that_is_no_font_is_refused(tmp_path):
    (font := tmp_path / "a.ttf").write_text("no font")
    (line,) = cli("figure", "tiny", "--font", font, "-o", tmp_path / "a.png").stderr.splitlines()
    assert "--font" in line and "not a TrueType" in line


@pytest.mark.parametrize("view", ["boundary", "arithmetic"])
@pytest.mark.parametrize("extra", ["", NOWHERE])
def test_your_own_axes_raise_no_raw_warning(tmp_path, caplog, view, extra):
    classes = ["合格", f"불합격{extra}"]
    log = visualizer.train([[0, 1], [1, 0]], classes, features=["身長", "体重"], init="zero")
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        ax = visualizer.panel(log, view, ax=Figure().subplots(), step=1, before=True)
        for kind in "png", "svg", "pdf":
            ax.figure.savefig(tmp_path / f"a.{kind}")
    said = [str(each.message)[:17] for each in caught]
    assert said == (["no installed font"] if extra else [])
    assert [each for each in caplog.records if each.levelname == "WARNING"] == []
    assert any("格" in text.get_text() for text in ax.figure.findobj(Text))
