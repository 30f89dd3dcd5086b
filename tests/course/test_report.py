"""The report's claims, checked against plain reference code over a sweep of seeds."""

import numpy as np
import pytest
from scipy.optimize import linprog

from visualizer.course import perceptron
from visualizer.course.activity import run_activity
from visualizer.course.report import report_markdown
from visualizer.log.settings import Settings

SWEEP = [
    (42, "given", "converges"),
    (0, "given", "converges"),
    (2, "given", "inseparable"),
    (59, "given", "slow"),
    (5, "shuffle", "converges"),
    (4, "shuffle", "inseparable"),
]


def reference(log, eta=0.01):
    start = np.array(log.weights_at(0)[0])
    lines, _, pocket = perceptron.train(log.data.X, log.data.y, start, lambda _: log.order, eta)
    return lines[-1]._asdict() | {"pocket": pocket.accuracy, "converged": lines[-1].epoch < 100}


def is_separable(data):
    signed = np.column_stack([data.X, np.ones(len(data))]) * (2 * data.y[:, None] - 1)
    return linprog(np.zeros(3), -signed, -np.ones(len(data)), bounds=(None, None)).success


@pytest.mark.parametrize(("seed", "order", "case"), SWEEP)
def test_the_claims_hold(seed, order, case):
    activity = run_activity(Settings(seed=seed, order=order))
    text = report_markdown(activity, "html", "")
    one, fast, two = (
        reference(activity.separable),
        reference(activity.fast, 1.0),
        reference(activity.overlapping),
    )
    separable = is_separable(activity.separable.data)
    assert case == ("converges" if one["converged"] else "slow" if separable else "inseparable")

    for claim in "stops by itself", "the promise kept", "found nothing to correct":
        assert (claim in text) == one["converged"]
    for claim in "A line can separate them", "which allows at most":
        assert (claim in text) == separable
    assert ("even Exercise 1 fails that assumption" in text) == (not separable)
    assert ("it must converge" in text) == (case == "slow")
    assert ("all of class 0, then all of class 1." in text) == (order == "given")

    angle = abs(np.degrees(np.arctan2(*one["w"]) - np.arctan2(*fast["w"])))
    assert f"{angle:.3f}° apart" in text and ("nearly the same" in text) == (angle < 1)
    assert "update on exactly the same visits" in text

    data = activity.overlapping.data
    sides = [data.X[data.y == c].mean(axis=0) @ two["w"] + two["b"] > 0 for c in (0, 1)]
    assert ("It passes between them" in text) == (sides == [False, True])
    assert ("It falls short of both" in text) == all(sides)
    assert f"| {two['accuracy']:.2%} | {two['pocket']:.2%} |" in text
    assert (
        f"the final line is at {-two['b'] / np.linalg.norm(two['w']):.2f}".replace("-", "−") in text
    )
