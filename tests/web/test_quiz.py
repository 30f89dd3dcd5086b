"""A student who hunts for the answer finds it nowhere before the key."""

from itertools import pairwise

import numpy as np
import pytest

from helpers import load
from lectures import fragment, press, reload, said
from visualizer import TrainingLog

# All that is drawn, written or read aloud. The page's data and scripts are not on the screen.
EVERYTHING = """() => ({
  address: location.hash,
  words: document.body.innerText,
  aloud: [...document.querySelectorAll("[aria-label]")].map((part) =>
    [part.ariaLabel, part.ariaValueText, part.value]),
  scroll: document.getElementById("table")?.scrollHeight,
  pictures: [...document.querySelectorAll("canvas")].map((canvas) => canvas.toDataURL()),
})"""
# The visit and the answer of each question in turn.
ASK = """(count) => {
  const asked = [];
  for (probe.advance(1); asked.length < count && probe.cursorsNow()[0].sampled; probe.advance(1)) {
    const [{ visit, updating }] = probe.cursorsNow();
    asked.push([visit, updating]);
    probe.advance(1);
  }
  return asked;
}"""


def cut_short(log, visit):
    """The same run up to a visit, which now changes nothing, and nor does any after it."""
    made, epochs = log.updates_by(visit - 1), log.visit(visit).epoch
    return TrainingLog(
        log.data,
        log.weights[: made + 1],
        log.model,
        route=log.route,
        visits=log.visits[:made],
        epoch_visits=log.epoch_visits[: epochs + 1],
        stopped="converged",
        settings=log.settings,
    )


def test_a_question_looks_the_same_whatever_its_answer(lecture):
    log = load("tiny")
    visit = int(log.visits[2])
    yes, no = (
        lecture(run, f"#visit={visit}&phase=question&quiz") for run in (log, cut_short(log, visit))
    )
    for view in "accuracy", "updates", "offset", "proof", "data", "table":
        for page in yes, no:
            page.click(f".tabs [value={view}]")
        assert yes.evaluate(EVERYTHING) == no.evaluate(EVERYTHING), view
    for page in yes, no:
        press(page, "PageDown")
    assert "mistake" in said(yes)[0] and "right" in said(no)[0]


@pytest.mark.parametrize("fast", [False, True])
def test_the_sample_its_tooltip_and_the_sums_keep_the_answer(lecture, fast):
    log = load("tiny")
    page = lecture(log, f"#visit={log.visits[2]}&phase=question&quiz&view=scores")
    page.evaluate("(fast) => { probe.calm.fast = fast; dispatchEvent(new Event('resize')) }", fast)
    layers = page.evaluate(
        "probe.screens.flatMap(({panel}) => panel.layers).map(l => [l.is, !!l.hollow, l.ink])"
    )
    assert ["Marker", False, "ink"] in layers
    assert not any(hollow or ink == "alert" for _, hollow, ink in layers)
    assert said(page)[0].endswith("Will it update?") and "z" not in "".join(said(page))

    x, y = page.evaluate("probe.screens[0].panel.samples()[0].at")
    page.hover("#stage", position={"x": x, "y": y})
    assert "x = (" in page.inner_text("#tooltip") and "z" not in page.inner_text("#tooltip")


def test_an_answer_does_not_tell_the_next_one(lecture):
    page = lecture(load("tiny"), "#update=2")
    hollow = "probe.screens[0].panel.layers.some((layer) => layer.is == 'Points' && layer.hollow)"
    assert page.evaluate(hollow) and "%" in page.inner_text("main")
    press(page, "q")
    assert not page.evaluate(hollow) and "%" not in page.inner_text("main")


@pytest.mark.parametrize("mode", ["p", "q"])
def test_the_table_never_runs_ahead(lecture, mode):
    page = lecture(load("tiny"))
    press(page, mode)
    for _ in range(12):
        press(page, "PageDown")
        rows = page.locator("#rows button").all_text_contents()
        assert rows == [str(k + 1) for k in range(len(rows))]
        assert f"{len(rows)} {'of' if mode == 'p' else 'update'}" in page.inner_text("#counter")
    assert rows


@pytest.mark.parametrize(
    ("source", "options"),
    [("overlapping", {}), ("overlapping", {"order": "shuffle", "epochs": 1}), ("moons", {})],
)
def test_neither_the_last_answer_nor_the_distance_tells_the_next(lecture, source, options):
    log = load(source, **options)
    visits, yes = np.array(lecture(log, "#quiz").evaluate(ASK, 600)).T
    assert visits[yes == 1].tolist() == log.visits[: yes.sum()].tolist()
    gaps, before, yes = np.diff(visits), yes[:-1], yes[1:]
    far = gaps > np.median(gaps)
    for clue in before == 0, before == 1, far, ~far:
        assert 0.3 < yes[clue].mean() < 0.7


@pytest.mark.parametrize(("unit", "vs"), [("pocket", None), ("update", {"eta": 1})])
def test_every_way_of_stepping_has_both_answers(lecture, unit, vs):
    page = lecture(load("moons", epochs=5), f"#quiz&by={unit}", vs=vs)
    answers = [yes for _, yes in page.evaluate(ASK, 40)]
    assert {(False, False), (False, True), (True, False)} <= set(pairwise(answers))


def test_a_reload_keeps_the_question_and_back_retraces_the_quiz(lecture):
    page, answers = lecture(load("tiny"), "#quiz"), []
    for _ in range(4):
        press(page, "PageDown")
        question = page.evaluate(EVERYTHING)
        reload(page)
        assert page.evaluate(EVERYTHING) == question and said(page)[0].endswith("Will it update?")
        press(page, "PageDown")
        answers.append(fragment(page))
    for earlier in answers[-2::-1]:
        press(page, "PageUp", "PageUp")
        assert fragment(page) == earlier


def test_playing_stops_at_every_question(lecture):
    page = lecture(load("tiny"), "#quiz&by=sample&speed=60")
    for visit in 1, 2, 3:
        press(page, " ")
        page.wait_for_url(f"**#visit={visit}&phase=question&*")
        assert page.inner_text("#play") == "Play"


def test_a_learner_that_always_moves_is_asked_about_its_prediction(lecture):
    log = load("moons", learner="adaline", order="shuffle", epochs=3)
    page = lecture(log, "#visit=1&phase=question&quiz")
    assert said(page)[0].endswith("Is it predicted right?")
    visits = [visit for visit, _ in page.evaluate(ASK, 60)]
    wrong = [(log.visit(n).z >= 0) != log.visit(n).y for n in visits]
    assert 0.25 < np.mean(wrong) < 0.75


def test_several_classes_keep_the_answer_out_of_scores_and_images(lecture):
    page = lecture(load("digits", epochs=1), "#visit=7&phase=question&quiz&view=scores")
    rings = (
        "probe.screens.flatMap(({panel}) => panel.layers).filter(l => l.shape === 'ring').length"
    )
    assert page.evaluate(rings) == 0 and "%" not in page.inner_text("body")
    press(page, "PageDown")
    assert page.evaluate(rings) > 0
