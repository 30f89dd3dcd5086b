import numpy as np
import pytest

import visualizer
from helpers import cli, load
from visualizer.api.logs import runs


@pytest.fixture
def shown(monkeypatch, tmp_path):
    """The logs and names that `step` hands to the player, given its options."""
    calls = []
    monkeypatch.setattr("visualizer.web.player.player_page", lambda *a, **_: calls.append(a) or "")

    def run(*options):
        assert cli("step", "tiny", "-o", tmp_path / "page.html", *options).exit_code == 0
        return calls[-1]

    return run


def test_a_repeated_key_adds_a_run(shown):
    logs, _, views, names = shown(
        "--init", "zero", "--vs", "eta=0.1", "--vs", "eta=2", "--view", "scores"
    )
    assert (views, names) == (["scores"], ["η = 1", "η = 0.1", "η = 2"])
    for log, eta in zip(logs, (1, 0.1, 2), strict=True):  # from 0, η only scales the weights
        np.testing.assert_allclose(log.weights, eta * load("tiny", init="zero").weights, atol=1e-12)


def test_different_keys_change_one_run(shown):
    assert shown("--vs", "eta=2", "--vs", "bias=no")[3] == ["η = 1, bias on", "η = 2, bias off"]


def test_finished_logs_are_shown_as_they_are_and_named_by_what_differs():
    log, other = load("tiny"), load("tiny", tie="mistake")
    assert runs(log, other, None) == ([log, other], ["tie: positive", "tie: mistake"])
    assert runs(log, [load("and", eta=1, init=(-3, 3))], None)[1] == ["Eight points", "AND gate"]
    assert runs(log, log, None)[1] == ["run 1", "run 2"]
    assert runs(log, {}, None) == ([log], [])
    theirs = visualizer.TrainingLog(log.data, np.eye(3))
    assert runs(log, [{"eta": 2}, theirs], None)[1] == ["run 1: η = 1", "run 2: η = 2", "run 3"]
    with pytest.raises(visualizer.InputError, match="trained elsewhere"):
        runs(theirs, {"eta": 2}, None)
    with pytest.raises(visualizer.InputError, match="features; got 2 and 1"):
        runs(log, visualizer.train([1, 2], [0, 1]), None)


@pytest.mark.parametrize("command", ["animate -o x.gif", "figure -o x.png", "step -o x.html"])
@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ("eta=-1", "--eta must be"),
        ("order=random", "--order must be"),
        ("epochs=0", "--epochs must be"),
        ("init=1,2,3,4", "--init needs 2"),
        ("on-mistake=wc+", "--on-mistake"),
        ("seed=1", "can change"),
        ("eta=1 eta=2 eta=3 eta=4", "at most 3"),
    ],
)
def test_a_bad_change_is_refused_before_training(command, changes, cause, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("visualizer.learners.training.learn", lambda *_: pytest.fail("it trained"))
    (tmp_path / "gate.csv").write_text("a,b,label\n0,0,0\n1,1,1\n")
    for source in "tiny", "gate.csv":
        result = cli(*command.split(), source, *(f"--vs={each}" for each in changes.split()))
        assert result.exit_code == 1 and "--vs" in result.stderr and cause in result.stderr
