import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import visualizer
from helpers import FIXTURES, load
from visualizer.log.logfile import dumps, loads


@given(
    st.integers(0, 10**6),
    st.integers(1, 4),
    st.fixed_dictionaries(
        {
            "order": st.sampled_from(["given", "shuffle", "reshuffle"]),
            "tie": st.sampled_from(["positive", "negative", "mistake"]),
            "init": st.sampled_from(["random", "zero"]),
            "on_correct": st.sampled_from(["wc", "0.9*wc"]),
            "bias": st.booleans(),
            "standardize": st.booleans(),
            "name": st.text(),
        }
    ),
)
def test_a_log_survives_the_round_trip(seed, features, options):
    X = np.random.default_rng(seed).integers(-9, 9, (10, features)) / 10
    log = visualizer.train(X, np.arange(10) % 2, epochs=4, seed=seed, **options)
    again = loads(dumps(log))
    assert list(again) == list(log) and again.settings == log.settings
    assert dumps(again) == dumps(log)


def test_a_version_1_log_still_opens_whole():
    log = visualizer.load(FIXTURES / "log-version-1.json")
    assert list(log) == list(load("tiny", order="reshuffle"))
    assert log.visit(log.total_visits) == load("tiny", order="reshuffle").visit(log.total_visits)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda d: d.update(version=3), "version 3, newer"),
        (lambda d: d.update(format="other"), "not a saved log"),
        (lambda d: d.pop("weights"), "'weights' is missing"),
        (lambda d: d["weights"].pop(), "do not match"),
        (lambda d: d["weights"][-1].__setitem__(0, 1.001), "update 7 does not follow"),
        (lambda d: d["data"]["y"].__setitem__(0, 0), "mistakes of epoch 1"),
        (lambda d: d["visits"].reverse(), "out of order"),
        (lambda d: d["route"]["rows"].__setitem__(0, 5), "each row once"),
        (lambda d: d["data"].update(X="text"), "damaged"),
        (lambda d: d["settings"].update(rules=[]), "damaged"),
    ],
)
def test_damage_is_refused_by_name(damage, cause):
    document = json.loads(dumps(load("tiny")))
    damage(document)
    with pytest.raises(visualizer.InputError, match=cause):
        loads(json.dumps(document))


def test_a_log_cut_short_is_refused():
    with pytest.raises(visualizer.InputError, match="not whole JSON"):
        loads(dumps(load("tiny"))[:-40])
