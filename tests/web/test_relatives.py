"""A page rebuilds a relative's weights from its factors, and says what Python says."""

import pytest

import visualizer
from helpers import load
from visualizer.story.moments import moment_at
from visualizer.story.telling import Story
from visualizer.story.values import flat, resolve
from visualizer.story.wording import unmarked
from visualizer.views import describe


@pytest.mark.parametrize("learner", ["averaged", "margin", "adaline", "logistic"])
def test_a_late_step_of_a_long_run(lecture, learner):
    log = load("overlapping", learner=learner, order="reshuffle", epochs=3)
    story, step = Story(log), log.updates - 5
    now = story.now(moment_at(log, "update", step))
    lines = flat(resolve(describe("arithmetic", story).notes, now))
    shown = "".join(unmarked(lecture(log, f"#update={step}").inner_text("body")).split())
    assert len(lines) >= 5
    assert [line.text for line in lines if "".join(unmarked(line.text).split()) not in shown] == []


@pytest.mark.parametrize(("learner", "most"), [("averaged", 2), ("logistic", 11)])
def test_a_page_grows_by_a_few_bytes_an_update(learner, most):
    short, long = (load("overlapping", learner=learner, order="shuffle", epochs=n) for n in (5, 25))
    sizes = [len(visualizer.player(log).content) for log in (short, long)]
    assert sizes[1] - sizes[0] < most * (long.updates - short.updates)


def test_different_learners_keep_in_step_by_their_visits(lecture):
    page = lecture(load("and"), vs={"learner": "logistic"})
    assert page.input_value("#unit") == "sample"
