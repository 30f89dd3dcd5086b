"""`--help` lists every option under a topic, and its examples work."""

import re
import shlex
import webbrowser

import pytest

from helpers import cli
from visualizer.cli import main
from visualizer.cli.help import EXAMPLES

SLOW = ("build", "site")  # tests/course and tests/export run these


@pytest.mark.parametrize("name", main.commands)
def test_every_option_is_listed_once_in_a_short_section(name):
    text = cli(name, "--help").stdout
    sections = [re.findall(r"(?m)^  (?:-\w, )?(--[\w-]+)", part) for part in text.split("\n\n")]
    flags = [flag for option in main.commands[name].params for flag in option.opts]
    wanted = [flag for flag in flags if flag.startswith("--")] + ["--help"]
    assert sorted(flag for section in sections for flag in section) == sorted(wanted)
    assert max(map(len, sections)) <= 10 and max(map(len, text.splitlines())) <= 80
    assert f"Examples:\n  perceptron-viz {name}" in text


@pytest.mark.parametrize(
    "example", [line for name, lines in EXAMPLES.items() if name not in SLOW for line in lines]
)
def test_the_examples_work(example, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(webbrowser, "open", lambda address: True)
    (tmp_path / "points.csv").write_text("x,label\n1,0\n-1,1\n")
    (tmp_path / "history.csv").write_text("0,0\n-1,-1\n")
    (tmp_path / "class.csv").write_text("Ana\nBo\n")
    result = cli(*shlex.split(example))
    assert result.exit_code == 0, result.output
