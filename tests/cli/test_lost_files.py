"""No command costs users a file of theirs, or leaves anything behind."""

import errno
import os
import signal
import subprocess
import sys
import time
from glob import glob
from pathlib import Path

import psutil
import pytest
from PIL import Image

import visualizer
from helpers import cli, command, load

posix = pytest.mark.skipif(os.name != "posix", reason="needs links or signals")
TABLE = "a,b,label\n0,0,no\n0,1,no\n1,0,no\n1,1,yes\n"
FRAMES = "animate", "tiny", "--pace", "update", "--tween", "0", "--size", "480x270"
OUTPUTS = [("train", "csv"), ("animate", "gif"), ("figure", "svg"), ("step", "html")]


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def contents(folder="."):
    return {str(path): path.is_file() and path.read_bytes() for path in Path(folder).rglob("*")}


def names_for(table):
    """Many ways to say one file."""
    Path(table).write_text(TABLE)
    Path(f"soft-{table}").symlink_to(table)
    Path(f"hard-{table}").hardlink_to(table)
    Path("here").symlink_to(".")
    prefixes = "", "./", "new/../", "a/b/../../", "soft-", "hard-", "here/", "new/../soft-"
    return [prefix + table for prefix in (*prefixes, f"{Path.cwd()}/")]


@posix
@pytest.mark.parametrize(("verb", "kind"), OUTPUTS)
def test_no_command_writes_over_its_input(verb, kind):
    table = f"m.{kind}"
    names, before = names_for(table), contents()
    for name in names:
        assert "is the input" in cli(verb, table, "-o", name).stderr
    assert "is the input" in cli(verb, f"soft-{table}", "-o", table).stderr
    with Path(table).open("rb") as redirected:
        assert "is the input" in command(verb, "-", "-o", table, stdin=redirected).stderr
    assert contents() == before


@posix
@pytest.mark.parametrize(
    ("call", "kind"), [("save", "csv"), ("animate", "gif"), ("figure", "svg"), ("player", "html")]
)
def test_no_function_writes_over_the_file_that_was_loaded(call, kind):
    names, before = names_for(f"m.{kind}"), contents()
    log = visualizer.load(f"m.{kind}")
    for name in names:
        with pytest.raises(visualizer.InputError, match="is the input"):
            getattr(visualizer, call)(log, name)
    assert contents() == before


def test_standard_input_may_go_to_another_file():
    Path("m.csv").write_text(TABLE)
    Path("steps.csv").write_text("earlier")
    with Path("m.csv").open("rb") as redirected:
        command("train", "-", "-o", "new/../steps.csv", stdin=redirected, check=True)
    assert sorted(contents()) == ["m.csv", "steps.csv"]
    assert Path("steps.csv").read_text().startswith('"update"')


def test_a_pipe_replaces_no_table_but_an_earlier_one_of_ours():
    Path("m.csv").write_text(TABLE)
    assert "piped in" in command("train", "-", "-o", "m.csv", input=TABLE).stderr
    assert Path("m.csv").read_text() == TABLE
    for _ in range(2):
        command("train", "-", "-o", "steps.csv", input=TABLE, check=True)


def test_a_shorter_run_removes_only_frames_that_are_ours_and_unchanged():
    cli(*FRAMES, "-o", "out")
    Image.new("RGB", (9, 9)).save("out/frame-000500.png")
    Image.open("out/frame-000007.png").rotate(180).save("out/frame-000007.png")
    Path("out/frame-000006.png").rename("out/frame-000100.png")
    assert cli(*FRAMES, "--steps", "1:2", "-o", "out").exit_code == 0
    assert sorted(int(name[-10:-4]) for name in contents("out")) == [1, 2, 7, 100, 500]


@pytest.mark.parametrize("folder", ["out", "new/../out"])
def test_a_frame_of_someone_elses_stops_the_run_before_any_change(folder):
    cli(*FRAMES, "--steps", "1:2", "-o", "out")
    Image.new("RGB", (9, 9)).save("out/frame-000003.png")
    before = contents()
    assert "frame-000003.png was edited, or not" in cli(*FRAMES, "-o", folder).stderr
    assert contents() == before


@pytest.mark.parametrize(
    ("options", "mine"),
    [
        (("-o", "new/../site"), "site/index.html"),
        ((), "site/index.html"),
        (("--format", "mkdocs"), "docs/exercises/perceptron/index.md"),
    ],
)
def test_where_the_site_goes_and_that_it_spares_what_is_there(options, mine):
    Path(mine).parent.mkdir(parents=True)
    Path(mine).write_text("mine")
    before = contents()
    assert f"{Path(mine)} was not written by" in cli("site", *options).stderr
    assert contents() == before


def at_work(*arguments, ready, hangup=signal.SIG_DFL):
    """The command, once it has begun a draft that matches `ready`."""

    def as_in_a_terminal():
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        signal.signal(signal.SIGHUP, hangup)

    words = [sys.executable, "-m", "visualizer", *arguments]
    process = psutil.Popen(
        words, stderr=subprocess.PIPE, preexec_fn=as_in_a_terminal, start_new_session=True
    )
    # Path.glob would fail if a folder vanished while it looked.
    while not glob(f"**/.partial-*/{ready}", recursive=True, include_hidden=True):  # noqa: PTH207
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.02)
    return process


LONG = "animate", "overlapping", "--order", "shuffle", "--epochs", "9", "--pace", "update", "-o"


@posix
@pytest.mark.parametrize(
    ("name", "whole_group", "arguments", "ready"),
    [
        ("SIGINT", True, (*LONG, "x.gif"), "x.gif"),
        ("SIGHUP", True, (*LONG, "new/frames"), "*.png"),
        ("SIGTERM", False, (*LONG, "x.mp4"), "x.mp4"),
        ("SIGHUP", False, ("build",), "figure1.png"),
        ("SIGHUP", True, ("build",), "figure1.gif"),
    ],
)
def test_a_stop_leaves_earlier_files_and_no_litter_or_child(name, whole_group, arguments, ready):
    Path("x.gif").write_text("previous")
    process = at_work(*arguments, ready=ready)
    children = process.children(recursive=True)
    (os.killpg if whole_group else os.kill)(process.pid, getattr(signal, name))
    # Every child but ffmpeg shares this pipe, so it closes only when they have ended.
    assert process.communicate(timeout=60)[1].split() == [b"Aborted!"]
    assert contents() == {"x.gif": b"previous"}
    assert not any("ffmpeg" in child.name() for child in children if child.is_running())


@posix
def test_under_nohup_a_hangup_changes_nothing():
    process = at_work(*LONG, "x.gif", "--steps", "1:150", ready="x.gif", hangup=signal.SIG_IGN)
    process.send_signal(signal.SIGHUP)
    process.communicate()
    assert process.returncode == 0 and Image.open("x.gif").n_frames >= 150


@posix
@pytest.mark.parametrize("output", ["loop.gif", "loop.gif/x.gif", "loop.gif/frames"])
def test_a_loop_of_links_is_one_line(output):
    Path("loop.gif").symlink_to("loop.gif")
    assert cli("animate", "tiny", "-o", output).stderr == (
        f"Error: {output}: its symbolic links form a loop\n"
    )


def test_a_failed_replace_names_the_target(home, monkeypatch):
    """As on Windows, while Excel has the file open."""

    def refuse(draft, target):
        raise PermissionError(errno.EACCES, "Access is denied", str(draft), None, str(target))

    monkeypatch.setattr(Path, "replace", refuse)
    with pytest.raises(PermissionError) as refusal:
        visualizer.save(load("tiny"), "steps.csv")
    assert refusal.value.filename == str(home / "steps.csv")
    assert ".partial" not in str(refusal.value) and contents() == {}
