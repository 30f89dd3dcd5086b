from itertools import pairwise

import numpy as np
import pytest

from helpers import load
from visualizer import InputError, TrainingLog
from visualizer.data.dataset import Dataset
from visualizer.story.moments import Phase
from visualizer.story.pacing import BUDGET, FIRST_HOLD, LAST_HOLD, Pacing, durations, timeline


def landed(frames):
    return [m for (m,), _ in frames if m.phase == Phase.DONE and m.kind == "visit"]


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
    fast = timeline([load("tiny")], Pacing("update", (2, 3), 20, 3))
    assert [m.glide for (m,), _ in fast[:3]] == [0.25, 0.5, 0.75] and fast[0].moments[0].fast
    slow = timeline([load("tiny")], Pacing("update", (2, 3), 5, 2))
    assert [(m.phase, m.glide) for (m,), _ in slow[:3]] == [
        (Phase.PREDICTION, 0),
        (Phase.UPDATE, 0.5),
        (Phase.DONE, 0),
    ]
    assert not fast[-1].moments[0].fast  # the last frame keeps everything


@pytest.mark.parametrize("steps", [1, 7, 20, 73, 300, 600, 717])
def test_any_number_of_steps_that_a_default_animation_shows_fits_its_budget(steps):
    assert sum(durations(steps, BUDGET)) + FIRST_HOLD + LAST_HOLD <= 40


def test_a_run_of_many_pocket_records_lasts_at_most_40_s():
    x = np.arange(1.0, 3001)[:, None]
    creeping = [[1, -b] for b in np.arange(0.5, 1500)]
    log = TrainingLog(Dataset("creep", x, x[:, 0] > 1500), creeping)
    assert len(log.records[0]) > 1000
    assert sum(frame.seconds for frame in timeline([log], Pacing())) <= 40


def test_too_many_frames_are_refused():
    with pytest.raises(InputError, match="200,000 frames"):
        timeline([load("overlapping")], Pacing("sample"))
