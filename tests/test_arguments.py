from inspect import signature
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import visualizer
from helpers import load
from visualizer.arguments import SOURCE_OPTIONS
from visualizer.cli import main

X, Y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 0, 0, 1]
FUNCTIONS = ("train", "load", "save", "animate", "figure", "panel", "player")


def parameters(function):
    names = list(signature(getattr(visualizer, function)).parameters)
    return [*names[:-1], *SOURCE_OPTIONS] if function == "load" else names


def call(function, **arguments):
    needed = {"X": X, "y": Y, "source": "halfplane", "log": load("tiny")}
    if function == "save":
        needed["path"] = "run.json"
    needed = {name: needed[name] for name in needed if name in parameters(function)}
    return getattr(visualizer, function)(**{**needed, **arguments})


@pytest.mark.parametrize("function", FUNCTIONS)
def test_every_parameter_refuses_a_wrong_type_by_name(function):
    for name in parameters(function):
        for junk in object(), {1, 2}, 1j:
            with pytest.raises(visualizer.InputError, match=f"^`{name}` must be [^\n]+$"):
                call(function, **{name: junk})


@pytest.mark.parametrize(
    ("function", "name", "value"),
    [
        ("figure", "title", 2024),
        ("animate", "fps", "5"),
        ("animate", "log", "xor"),
        ("animate", "once", "no"),
        ("animate", "steps", ("1", "5")),
        ("player", "vs", [{"eta": 1}, "xor"]),
        ("player", "vs", {"eta": "1"}),
        ("player", "view", np.eye(2)),
        ("panel", "view", ["boundary"]),
        ("save", "path", None),
        ("save", "path", b"run.json"),
        ("train", "name", 7),
        ("train", "bias", "False"),
        ("train", "eta", True),
        ("train", "init", [[1, 2]]),
        ("load", "colour", 1),
    ],
)
def test_likely_slips(function, name, value):
    with pytest.raises(visualizer.InputError, match=f"`{name}`"):
        call(function, **{name: value})


def test_arrays_and_indexes_serve_as_lists():
    log = call("train", features=pd.Index(["a", "b"]), classes=np.array([1, 0]), init=np.ones(2))
    assert (log.data.features, log.data.y.tolist()) == (("a", "b"), [1, 1, 1, 0])


def test_load_takes_every_option_of_the_command_line():
    options = {each.name for each in main.commands["train"].params}
    assert options - {"source", "output", "as_json", "pace", "lang"} <= set(SOURCE_OPTIONS)


def test_a_path_is_never_a_preset(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(visualizer.InputError, match="there is no file xor"):
        visualizer.load(Path("./xor"))
    Path("xor").write_text("a,b,label\n0,0,0\n1,1,1\n")
    assert [len(visualizer.load(name).data) for name in (Path("./xor"), "./xor", "xor")] == [
        2,
        2,
        4,
    ]
