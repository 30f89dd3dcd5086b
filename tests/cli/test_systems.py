"""What differs from one machine to the next: encodings, and programs that are missing."""

import os

import pytest

import visualizer
from helpers import cli, command, load

NOT_TEXT = "caf\udce9"  # how Python hands over a Latin-1 argument on a UTF-8 system


def test_a_pipe_gets_utf8_whatever_the_code_page():
    assert "η" in command("train", "tiny", env=os.environ | {"PYTHONIOENCODING": "cp1252"}).stdout


@pytest.mark.parametrize(
    "output",
    [
        "animate x.gif",
        "animate x.pdf",
        "figure x.png",
        "figure x.svg",
        "figure x.pdf",
        "step x.html",
    ],
)
def test_a_title_that_is_not_text_still_gives_a_file(output, tmp_path):
    verb, name = output.split()
    assert cli(verb, "tiny", "--title", NOT_TEXT, "-o", tmp_path / name).exit_code == 0
    assert (tmp_path / name).stat().st_size


def test_names_that_are_not_text_can_be_shown_and_saved(tmp_path):
    log = visualizer.train(
        [[0, 1], [1, 0]], [NOT_TEXT, "b"], features=[NOT_TEXT, "y"], name=NOT_TEXT
    )
    for shown in visualizer.figure(log, size=(480, 270)), visualizer.player(log):
        assert b"caf" in repr(shown).encode() and b"caf" in shown._repr_html_().encode()
    visualizer.figure(log, tmp_path / "x.pdf")
    visualizer.save(log, tmp_path / "x.csv")
    visualizer.save(log, tmp_path / "x.json")
    assert visualizer.load(tmp_path / "x.json").updates == log.updates


def test_a_missing_ffmpeg_is_one_line(tmp_path, monkeypatch):
    def none_found():
        raise RuntimeError("No ffmpeg exe could be found.")

    monkeypatch.setenv("IMAGEIO_FFMPEG_EXE", str(tmp_path / "ffmpeg"))
    with pytest.raises(visualizer.InputError, match="cannot run ffmpeg at"):
        visualizer.animate(load("tiny"), tmp_path / "x.mp4")
    monkeypatch.setattr("imageio_ffmpeg.get_ffmpeg_exe", none_found)
    with pytest.raises(visualizer.InputError, match="needs the program ffmpeg"):
        visualizer.animate(load("tiny"), tmp_path / "x.mp4")
    assert list(tmp_path.iterdir()) == []
