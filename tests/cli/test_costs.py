"""Long work keeps within its limits, and hopeless work is refused before it is done."""

import json
import tracemalloc
from pathlib import Path

import numpy as np
import pytest

import visualizer
from helpers import cli
from visualizer.analysis import theory
from visualizer.cli.status import describe
from visualizer.learners.training import train
from visualizer.progress import Task
from visualizer.story.moments import Phase, moment_at, step_count
from visualizer.story.telling import Story
from visualizer.story.values import reader
from visualizer.views import bound


@pytest.fixture
def small_logs(monkeypatch):
    monkeypatch.setattr("visualizer.learners.limits.MAX_LOGGED_WEIGHTS", 15_000)


@pytest.mark.usefixtures("small_logs")
@pytest.mark.parametrize("learner", ["perceptron", "averaged", "margin", "adaline"])
def test_the_default_epochs_are_as_many_as_fit(learner):
    run = "train", "overlapping", "--order", "shuffle", "--learner", learner, "--json"
    result = cli(*run)
    epochs = json.loads(result.stdout)["epochs"]
    assert f"training stops after epoch {epochs}, because" in result.stderr
    assert cli(*run, "--epochs", epochs).stdout == result.stdout
    assert f"use fewer --epochs, at most {epochs}\n" in cli(*run, "--epochs", epochs + 1).stderr


@pytest.mark.usefixtures("small_logs")
@pytest.mark.parametrize("classes", [2, 3])
def test_python_warns_of_a_shortened_run(classes):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(500, 4)), rng.integers(0, classes, 500)
    with pytest.warns(UserWarning, match="training stops after epoch"):
        log = visualizer.train(X, y)
    assert log.stopped == "cap" and log.epochs == log.settings.epochs < 100
    asked_for = visualizer.train(X, y, epochs=log.epochs)
    assert list(log) == list(asked_for) and log.settings == asked_for.settings


@pytest.mark.parametrize(
    "run",
    [
        "overlapping --order reshuffle --show margin,trail,best,pocket,vectors,numbers",
        "overlapping --order shuffle --vs eta=1",
        "overlapping --learner averaged",
        "overlapping --order shuffle --lift poly2",
        "four.csv",
    ],
)
def test_a_page_has_as_many_epochs_as_fit(run, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    rng = np.random.default_rng(0)
    table = np.column_stack([rng.normal(size=(400, 4)), rng.integers(0, 4, 400)])
    np.savetxt("four.csv", table, "%g", ",", header="a,b,c,d,class", comments="")
    monkeypatch.setattr("visualizer.web.room.MAX_NUMBERS", 1_200_000)
    step = "step", *run.split(), "-o", "x.html"
    assert "too many for a page" in cli(*step, "--epochs", 100).stderr
    assert not Path("x.html").exists()
    assert "because a page holds no more" in cli(*step).stderr
    assert Path("x.html").exists()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("animate xor --steps 9:3", "must run forwards"),
        ("animate xor --steps 0:3", "must run forwards"),
        ("animate xor --steps 1:401", "at most 400 steps"),
        ("animate xor --steps 101: --pace epoch", "at most 100 steps"),
        ("animate moons --steps 1:100001 --pace sample", "past the limit of 100,000"),
        ("figure xor --step -1", "--step must be"),
        ("figure xor --step 401", "at most 400 steps"),
        ("figure xor --steps 1:40", "in one figure is past the limit"),
        ("animate iris --vs learner=adaline", "needs two classes"),
        ("animate iris --vs hidden=2", "needs two classes"),
        ("animate overlapping --learner adaline --vs epochs=99999", "use fewer --epochs"),
    ],
)
def test_what_cannot_work_is_refused_before_training(line, cause, monkeypatch, tmp_path):
    monkeypatch.setattr("visualizer.learners.plans.train", lambda *_: pytest.fail("it trained"))
    result = cli(*line.split(), "-o", tmp_path / "x.pdf")
    assert result.exit_code == 1 and cause in result.stderr


@pytest.mark.parametrize(
    ("options", "cause"),
    [("--view image", "does not apply"), ("--show best --lift poly2", "this one is a curve")],
)
def test_a_picture_that_cannot_suit_a_long_run_is_refused_after_one_epoch(
    options, cause, monkeypatch, tmp_path
):
    def briefly(problem, settings, *watch):
        assert settings.epochs == 1
        return train(problem, settings, *watch)

    monkeypatch.setattr("visualizer.learners.plans.train", briefly)
    result = cli("animate", "moons", "--points", 9000, *options.split(), "-o", tmp_path / "x.gif")
    assert cause in result.stderr


def test_training_stops_once_its_log_is_too_large_to_save(monkeypatch, tmp_path):
    monkeypatch.setattr("visualizer.log.logfile.MAX_FILE_BYTES", 1_000_000)
    monkeypatch.setattr(
        "visualizer.learners.training.ending", lambda *_: pytest.fail("it trained to the end")
    )
    result = cli("train", "overlapping", "--order", "shuffle", "-o", tmp_path / "x.json")
    assert "log would pass" in result.stderr and not list(tmp_path.iterdir())


def test_the_bound_costs_no_memory_for_visits_that_change_nothing():
    log = visualizer.load("halfplane", points=4000, noise=0.0005, epochs=500)
    story = Story(log)
    tracemalloc.start()
    try:
        bound.view(story)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert log.total_visits == 2_000_000 and peak < 4 * log.total_visits


@pytest.mark.parametrize("pace", ["sample", "update", "epoch"])
def test_the_bound_shown_is_that_of_the_rounds_done(pace):
    log = visualizer.load("halfplane", points=20, noise=0.2, epochs=3)
    story, shown = Story(log, pace), list(map(reader, bound.terms_now(log)))
    for step in range(step_count(log, pace) + 2):
        moment = moment_at(log, pace, step)
        for phase in list(Phase) if moment.kind in ("visit", "epoch") else [Phase.DONE]:
            now = story.now(moment._replace(phase=phase))
            terms = theory.online_bound(log, np.array([now["visitsDone"]]))
            assert [read(now) for read in shown] == [*terms.loss, *terms.radius, *terms.bound]


def test_the_status_line_follows_the_outermost_counted_task():
    tasks = [Task("making the page"), Task("finding the pocket", 4, 1), Task("scoring", 2)]
    assert describe(tasks[:1], 3.2) == "making the page  3 s"
    assert describe(tasks, 4) == f"finding the pocket  [{'#' * 6}{'-' * 18}]  25%  4 s"
