import re

import numpy as np
import pytest

import visualizer
from helpers import VECTORS, cli, load
from visualizer.analysis import theory
from visualizer.data.dataset import Dataset
from visualizer.learners.sources import train_on
from visualizer.log.expressions import Expression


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
    rounds = np.arange(len(X) + 1)
    assert theory.mistakes_by_round(log, rounds)[1:].tolist() == case["mistakes"]
    terms = theory.online_bound(log, rounds)
    assert (terms and pytest.approx(terms.bound[1:].tolist())) == case["bounds"]


@pytest.mark.parametrize(("mistake", "correct", "standard"), VECTORS["standard"])
def test_a_rule_is_standard_by_what_it_does(mistake, correct, standard):
    settings = load("halfplane").settings.changed(on_mistake=mistake, on_correct=correct)
    assert settings.eta == 1 and settings.standard == standard


def test_a_rule_without_eta_keeps_its_bound_only_when_eta_is_1():
    usual = cli("train", "halfplane").stdout
    assert "M = " in usual
    assert cli("train", "halfplane", "--on-mistake", "wc + y*xc").stdout == usual
    slower = load("halfplane", on_mistake="wc + y*xc", eta=0.5)
    assert theory.why_no_online_bound(slower) == "rule"
    np.testing.assert_allclose(slower.weights, load("halfplane").weights)
    assert load("halfplane", on_mistake="wc + y*xc/2", eta=0.5).settings.standard


def test_a_function_may_do_anything_so_it_is_never_called_standard():
    log = load("moons", epochs=5, on_mistake=lambda w, x, y, eta: w + eta * y * x)
    assert not log.settings.standard
    np.testing.assert_allclose(log.weights, load("moons", epochs=5).weights, atol=1e-12)


def test_a_failing_rule_names_its_option_and_round():
    with pytest.raises(visualizer.InputError, match=r"`on_correct`: .*finite.* round 3"):
        load("tiny", on_correct="wc/(t - 3)")
