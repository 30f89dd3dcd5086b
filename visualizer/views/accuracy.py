"""Accuracy and the pocket as training goes on, under the best that any line can do."""

import numpy as np

from ..analysis.best_line import best_accuracy
from ..story.moments import AFTER, EPOCH, MOVED, SHOWN, SLOW, Phase, by_kind, from_phase
from ..story.numbers import percent
from ..story.telling import Story
from ..story.values import Lookup, Varying, When
from ..story.wording import Percent, words
from .layers import Axis, Caption, Key, Label, Line, View
from .series import Series, dot, staircase

TEST_INK = "learner"
HEADROOM = 0.25  # of the values' range, for the label of the best line


def view(story: Story, with_pocket: bool = True) -> View:
    log = story.log
    series = Series(story, log.accuracies, log.scorer.cost)
    ceiling = None if log.accuracy == 1 else best_accuracy(log)
    # The marker must stay on the axis, even at an update that the band did not score.
    low = float(series.every.min()) if series.complete else 0
    high = max(log.pocket.accuracy, ceiling or 0)
    tested = None
    if test := log.test_scorer:
        tested = Series(story, lambda ks: test.count(log.weights[ks]) / len(test.y), test.cost)
        low = min(low, float(tested.every.min()) if tested.complete else 0)
        high = max(high, float(tested.every.max()) if tested.complete else 1)
    size = max(high - low, 0.05)
    span = low - 0.08 * size, high + size * (HEADROOM if ceiling else 0.06)

    layers: list[Varying] = [series.layers()]
    keys, notes = series.keys, []
    if tested:  # two bands would hide each other, so there is none
        now = story.tested(story.weights(), "accuracy")
        layers = [
            tested.line(TEST_INK, 0.26),
            dot(series.place, now, TEST_INK),
            series.line("ink", 0.1),
        ]
        keys = [
            Key("line", "ink", words("test.training")),
            Key("thick", TEST_INK, words("test.key")),
        ]
        notes = [Caption(story.test_text(), TEST_INK)]
    if ceiling:
        label = words("test.ceiling" if tested else "accuracy.ceiling", accuracy=percent(ceiling))
        level = Line((0, 1, -ceiling), "muted", style="dashed")
        above = max(ceiling, float(tested.y.max())) if tested else ceiling
        layers[:0] = level, Label(label, (0, above), shift=(0.3, 0.7))
    if with_pocket:
        layers.append(pocket(story, series))
        if story.pace == "epoch":
            keys = [*keys, Key("line", "pocket", words("accuracy.pocket_key"))]
    layers.append(dot(series.place, story.accuracy(), "ink", 0.45))
    y = Axis(span, words("accuracy.axis") if story.pace == "epoch" else "", "percent")
    captions = heading(story)[: 2 if with_pocket else 1]
    return View(series.axis, y, layers, captions, notes, keys, needs=(21, 14 if keys else 13))


def pocket(story: Story, series: Series) -> list[Varying]:
    log = story.log
    x = series.x if series.by_epoch else np.union1d(series.x, log.records[0])
    best = log.pocket_accuracies(series.states if series.by_epoch else x)
    return [
        staircase(x, best, "pocket", 0.17, series.upto),
        dot(series.place, story.pocket_accuracy, "pocket", 0.65),
    ]


def heading(story: Story) -> list[Caption]:
    log, accuracy = story.log, Percent(story.pocket_accuracy)
    set_record = np.isin(np.arange(log.updates + 1), log.records[0])
    held = log.records[0].searchsorted(log.epoch_ends, side="right")
    in_epoch = np.diff(held, prepend=held[0]) > 0
    is_new = by_kind(visit=When(MOVED, Lookup(set_record, AFTER)), epoch=Lookup(in_epoch, EPOCH))
    kept = When(
        When(SLOW, from_phase(Phase.DONE, is_new)),
        words("accuracy.record", accuracy=accuracy),
        words("accuracy.pocket", accuracy=accuracy),
    )
    return [Caption(story.accuracy_text(SHOWN)), Caption(kept, "pocket")]
