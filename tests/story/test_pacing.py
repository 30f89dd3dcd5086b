from itertools import pairwise

import pytest

from helpers import load
from visualizer import InputError
from visualizer.story.moments import moment_at
from visualizer.story.numbers import number, signed
from visualizer.story.pacing import Pacing, timeline
from visualizer.story.words import narrator


def landed(frames):
    return [m for (m,), _ in frames if m.glide == 1 and m.kind == "visit"]


@pytest.mark.parametrize("source", ["tiny", "separable", "overlapping"])
def test_a_short_run_shows_every_update_slowly_at_first(source):
    log = load(source)
    frames = timeline([log], Pacing())
    assert [m.after for m in landed(frames)] == list(range(1, log.updates + 1))
    assert sum(f.seconds for f in frames) <= 40 and frames[-1].seconds >= 2
    first, last = ([f for f in frames[1:-1] if f.moments[0].after == k] for k in (1, log.updates))
    assert len(first) > 4 and sum(f.seconds for f in first) > sum(f.seconds for f in last)


def test_a_long_run_keeps_its_opening_records_and_end_and_counts_its_jumps():
    log = load("overlapping", order="shuffle")
    frames = timeline([log], Pacing())
    moments = landed(frames)
    assert {1, 2, 3, *log.records[0][1:], log.updates} <= {m.after for m in moments}
    assert all(b.after - a.after == b.skipped + 1 for a, b in pairwise(moments))
    assert sum(f.seconds for f in frames) <= 40


@pytest.mark.parametrize(("pace", "count"), [("sample", 400), ("update", 398), ("epoch", 100)])
def test_a_given_pace_skips_nothing(pace, count):
    frames = timeline([load("xor", init="zero")], Pacing(pace, fps=10, tween=0))
    assert [f.seconds for f in frames[:-1]] == [0.1] * (count - 1)


def test_tweens_go_between_the_steps():
    frames = timeline([load("tiny")], Pacing("update", (2, 3), 10, 3))
    assert [(m.settled, m.glide) for (m,), _ in frames[:5]] == [
        (1, 0.25),
        (1, 0.5),
        (1, 0.75),
        (2, 1),
        (2, 0.25),
    ]


def test_too_many_frames_are_refused():
    with pytest.raises(InputError, match="200,000 frames"):
        timeline([load("overlapping")], Pacing("sample"))


def test_the_words_for_a_real_step():
    log = load("overlapping")
    assert narrator(log).passage(moment_at(log, "update", 247)).lines == [
        "x = (3.33, 5.74)",
        "z = w·x + b = +0.467 ≥ 0, so ŷ = 1",
        "w ← w − ηx = (0.0107, 0.0087)",
        "b ← b − η  = −0.07",
    ]


def test_the_words_show_the_rule_in_use():
    log = load("tiny", on_mistake="wc + y*xc/t")
    assert "wc ← wc + y*xc/t" in narrator(log).passage(moment_at(log, "update", 1)).lines


def test_a_small_score_keeps_its_sign():
    assert [signed(v, 2) for v in (0, -0.0004, 3e-9)] == ["0", "−0.00040", "+3.00e−9"]
    assert number(-0.0004, 2) == "0.00"
