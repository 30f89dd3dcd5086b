import re

import numpy as np
import pytest

import visualizer
from helpers import VECTORS, load
from visualizer.analysis import theory
from visualizer.data.dataset import Dataset
from visualizer.learners.expressions import Expression
from visualizer.learners.sources import train_on


@pytest.mark.parametrize(("text", "value"), VECTORS["values"])
def test_values(text, value):
    assert Expression(text, 2)(VECTORS["names"]) == value


@pytest.mark.parametrize(("text", "cause"), VECTORS["errors"])
def test_errors(text, cause):
    with pytest.raises(visualizer.InputError, match=re.escape(cause)):
        Expression(text, 2)(VECTORS["names"])


@pytest.mark.parametrize("case", VECTORS["sequences"])
def test_sequences(case):
    X, rules = np.array(case["points"]), {f"on_{k}": case[k] for k in ("mistake", "correct")}
    data = Dataset("vectors", X, X @ case["u"] > 0, arriving=True, truth=tuple(case["u"]))
    log = train_on(data, load("halfplane").settings.changed(**rules))
    np.testing.assert_allclose([log.visit(t + 1).w for t in range(len(X))], case["weights"])
    assert theory.mistakes_by_round(log)[1:].tolist() == case["mistakes"]
    terms = theory.online_bound(log)
    assert (terms and pytest.approx(terms.bound[1:].tolist())) == case["bounds"]


def test_the_standard_rule_spelled_otherwise_gives_the_standard_run():
    standard = load("moons", epochs=5)
    for rule in "wc + (y - yhat)/2*eta*xc", lambda w, x, y, eta: w + eta * y * x:
        log = load("moons", epochs=5, on_mistake=rule)
        assert not log.settings.standard
        np.testing.assert_allclose(log.weights, standard.weights, atol=1e-12)


def test_a_failing_rule_names_its_option_and_round():
    with pytest.raises(visualizer.InputError, match=r"`on_correct`: .*finite.* round 3"):
        load("tiny", on_correct="wc/(t - 3)")
