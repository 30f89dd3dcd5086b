import json
import shlex
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageSequence
from pypdf import PdfReader

from helpers import ROOT, cli, visibly_different
from visualizer.course import gallery
from visualizer.course.activity import run_activity
from visualizer.log.settings import Settings

ACTIVITY = run_activity(Settings())


def test_build_writes_the_files_that_are_committed(built):
    for folder in built, ROOT / "animations":
        assert sorted(path.name for path in folder.iterdir()) == sorted(
            gallery.file_names(ACTIVITY)
        )
    assert sum(path.stat().st_size for path in (ROOT / "animations").iterdir()) <= 15_000_000
    assert json.loads((built / "results.json").read_bytes())["overlapping"]["updates"] == 289
    assert (built / "results.md").read_bytes() == (ROOT / "animations" / "results.md").read_bytes()


@pytest.mark.parametrize("number", range(1, 7))
def test_each_figure_is_its_gifs_last_frame(built, number):
    gif, png = (Image.open(built / f"figure{number}.{kind}") for kind in ("gif", "png"))
    assert sum(frame.info["duration"] for frame in ImageSequence.Iterator(gif)) <= 40_000
    gif.seek(gif.n_frames - 1)
    assert png.size == (2 * gif.width, 2 * gif.height)
    assert visibly_different(np.array(png.reduce(2)), np.array(gif.convert("RGB"))) < 0.003
    assert f"Figure {number}." in PdfReader(built / f"figure{number}.pdf").pages[0].extract_text()
    assert ElementTree.parse(built / f"figure{number}.svg").getroot().tag.endswith("svg")


@pytest.mark.parametrize("name", gallery.clips(ACTIVITY))
def test_the_command_shown_for_a_gif_makes_that_gif(built, name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert cli(*shlex.split(gallery.clip_command(ACTIVITY, name))[1:]).exit_code == 0
    assert (tmp_path / f"{name}.gif").read_bytes() == (built / f"{name}.gif").read_bytes()
