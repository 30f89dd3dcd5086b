import json
from contextlib import suppress
from fractions import Fraction
from itertools import product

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


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda d: d.update(version=3), "version 3, newer"),
        (lambda d: d.update(format="other"), "not a saved log"),
        (lambda d: d.pop("weights"), "'weights' is missing"),
        (lambda d: d["weights"].pop(), "do not match"),
        (lambda d: d["weights"][-1].__setitem__(0, 1.001), "update 7 does not follow"),
        (lambda d: d["data"]["y"].__setitem__(1, 1), "mistakes of epoch 1"),
        (lambda d: d["visits"].reverse(), "out of order"),
        (lambda d: d["route"]["rows"].__setitem__(0, 5), "each row once"),
        (lambda d: d["data"].update(X="text"), "damaged"),
        (lambda d: d["settings"].update(rules=[]), "damaged"),
        (lambda d: d["settings"].update(bias="yes"), "bias must be True or False"),
        (lambda d: d["data"].update(classes="ab"), "classes must be 2 names"),
        (lambda d: d["model"].update(tie="mistake"), "disagree"),
        (lambda d: d["model"].update(kind="forest"), "^this release does not know .* 'forest'"),
        (lambda d: d.update(stopped="bored"), "^this release does not know .* 'bored'"),
        (lambda d: d.update(stopped="cap"), "reason for stopping"),
        (lambda d: d["epoch_visits"].pop(1), "epochs do not match"),
        (lambda d: d.update(total_visits=33), "end at the last visit"),
        (lambda d: d.update(columns={"loss": [1]}), "for each row of weights"),
    ],
)
def test_damage_is_refused_by_name(damage, cause):
    document = json.loads(dumps(load("tiny")))
    damage(document)
    with pytest.raises(visualizer.InputError, match=cause):
        loads(json.dumps(document))


@pytest.mark.parametrize("path", [None, FIXTURES / "version-1" / "reshuffled.json"])
def test_any_part_of_the_wrong_kind_is_refused_or_harmless(path):
    text = path.read_text() if path else dumps(load("tiny"))
    whole = json.loads(text)
    places = [(None, key) for key in whole]
    places += [
        (part, key) for part in whole if isinstance(whole[part], dict) for key in whole[part]
    ]
    for (part, key), junk in product(places, [None, "x", -1, 1e400, [], [[]], {}, ["x"], True]):
        document = json.loads(text)
        (document[part] if part else document)[key] = junk
        with suppress(visualizer.InputError):
            log = loads(json.dumps(document))
            assert list(loads(dumps(log))) == list(log)


@pytest.mark.parametrize(
    "options",
    [
        {"bias": 0, "standardize": 1},
        {"bias": np.False_, "eta": np.float32(0.5), "epochs": np.int8(3), "seed": np.uint32(7)},
        {"truth": np.array([1, 2]), "points": np.int64(9), "init": np.array([1, 2])},
        {"truth": [Fraction(1, 3), 2], "eta": Fraction(1, 3), "order": np.str_("reshuffle")},
    ],
)
def test_whatever_can_be_trained_can_be_saved_and_opened(options):
    log = visualizer.load("halfplane", **options)
    assert list(loads(dumps(log))) == list(log)


def test_a_log_cut_short_is_refused():
    with pytest.raises(visualizer.InputError, match="not whole JSON"):
        loads(dumps(load("tiny"))[:-40])
