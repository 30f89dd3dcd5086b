import json
import os
import subprocess
import sys

import pytest

from helpers import cli, command

TABLE = "a,b,label\n0,0,0\n0,1,0\n1,0,0\n1,1,1\n"
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals, limits and terminals")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "gate.csv").write_text(TABLE)
    return tmp_path


def test_train_prints_json():
    found = json.loads(cli("train", "overlapping", "--json").stdout)
    assert (found["samples"], found["updates"], found["converged"]) == (2000, 289, False)
    assert (found["pocket"]["epoch"], found["pocket"]["update"], found["accuracy"]) == (
        86,
        247,
        0.5015,
    )


def test_a_table_comes_from_standard_input_and_its_columns_are_said():
    result = cli("train", "-", "--init", "zero", "--json", input=TABLE)
    assert json.loads(result.stdout)["updates"] == 11 and "features: a, b" in result.stderr


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("train seperable", "did you mean separable"),
        ("train tiny --eta 0", "--eta"),
        ("train tiny --eta nan", "--eta"),
        ("train tiny --eta 1e100", "overflow"),
        ("train tiny --epochs 0", "--epochs"),
        ("train tiny --seed -1", "--seed"),
        ("train tiny --order sideways", "--order"),
        ("train tiny --init 1", "--init needs 2"),
        ("train tiny --init 1,nan", "--init"),
        ("train tiny --points 5", "does not apply"),
        ("train tiny --label x", "does not apply"),
        ("train tiny --on-mistake os", "no name os"),
        ("train moons --points 50001", "--points"),
        ("train halfplane --truth 0,0", "--truth"),
        ("train gate.csv -o gate.csv", "is the input"),
        ("train gate.csv --features a,z", "no column 'z'"),
        ("train tiny --bogus", "--bogus"),
        ("animate tiny", "--output"),
        ("animate tiny -o x.avi", ".gif"),
        ("animate tiny -o new/x.gif --steps 5:99", "7 updates"),
        ("animate tiny -o x.gif --steps 0:2", "--steps"),
        ("animate tiny -o x.gif --size big", "960x540"),
        ("animate tiny -o x.gif --size 10x10", "width"),
        ("animate tiny -o new/x.gif --fps 60", "--fps 50"),
        ("animate tiny -o x.gif --view nothing", "--view"),
        ("animate tiny -o x.gif --vs seed=1", "--vs"),
        ("animate tiny -o gate.csv/x.gif", "cannot write"),
        ("figure tiny -o x.png --step 8", "--step"),
        ("build -o gate.csv", "not a folder"),
        ("step tiny -o gate.csv", ".html"),
    ],
)
def test_a_fault_is_one_line_and_leaves_nothing(line, cause, home):
    result = cli(*line.split())
    assert result.exit_code != 0 and len(result.stderr.splitlines()) == 1 and cause in result.stderr
    assert [p.name for p in home.iterdir()] == ["gate.csv"] and (
        home / "gate.csv"
    ).read_text() == TABLE


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        ("--size 9x9", "width"),
        ("--view x", "--view"),
        ("--fps 60", "--fps"),
        ("--tween -1", "--tween"),
    ],
)
def test_a_bad_picture_option_is_refused_before_the_source_is_opened(option, cause):
    assert cause in cli("animate", "absent.csv", "-o", "x.gif", *option.split()).stderr


def test_a_binary_file_is_one_line(home):
    (home / "photo.csv").write_bytes(bytes(range(256)))
    assert command("train", "photo.csv").stderr.splitlines() == [
        "Error: photo.csv: this is a binary file, not text; save the table as CSV or .xlsx"
    ]


def test_a_file_past_the_limit_is_refused(home):
    with (home / "huge.csv").open("wb") as file:
        file.truncate(50_000_001)
    assert "50 MB" in cli("train", "huge.csv").stderr


@pytest.mark.parametrize(
    "output", ["animate x.gif", "figure x.svg", "figure x.pdf", "figure x.png", "step x.html"]
)
def test_same_bytes_from_a_saved_log_and_under_a_hostile_matplotlibrc(output, home):
    verb, name = output.split()
    options = "moons", "--order", "reshuffle", "--epochs", "2", "--standardize"
    cli("train", *options, "-o", "run.json")
    cli(verb, *options, "-o", name)
    (home / "matplotlibrc").write_text(
        "backend: TkAgg\ntext.usetex: True\nsavefig.bbox: tight\nlines.antialiased: False\n"
        "svg.fonttype: none"
    )
    assert command(verb, "run.json", "-o", f"again/{name}").returncode == 0
    assert (home / "again" / name).read_bytes() == (home / name).read_bytes()
    assert "does not apply to a saved log" in cli(verb, "run.json", "--eta", "1", "-o", name).stderr


LONG = (
    "animate",
    "overlapping",
    "--order",
    "shuffle",
    "--epochs",
    "9",
    "--pace",
    "update",
    "-o",
    "x.gif",
)


@posix
def test_a_full_disk_leaves_the_previous_file_and_no_litter(home):
    import resource

    (home / "x.gif").write_text("previous")
    result = command(
        *LONG, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (200_000,) * 2)
    )
    assert result.returncode != 0 and len(result.stderr.splitlines()) == 1
    assert sorted(p.name for p in home.iterdir()) == ["gate.csv", "x.gif"]
    assert (home / "x.gif").read_text() == "previous"


@posix
def test_long_work_shows_a_bar_on_a_terminal():
    import pty

    screen, terminal = pty.openpty()
    with subprocess.Popen([sys.executable, "-m", "visualizer", *LONG], stderr=terminal) as process:
        shown = b""
        while b"%" not in shown and b"wrote" not in shown and b"Error" not in shown:
            shown += os.read(screen, 1000)
        process.terminate()
    assert b"%" in shown


def test_step_opens_a_browser_only_without_an_output(home, monkeypatch):
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    (home / "lecture.html").write_text("mine")
    cli("step", "tiny", "-o", "quiet.html")
    cli("step", "tiny")
    assert opened == [(home / "lecture-2.html").as_uri()]
    assert (home / "lecture.html").read_text() == "mine"
