"""A line that gets as many samples right as any line can."""

from ...analysis.band import widest_band
from ...analysis.best_line import best_accuracy, best_weights
from ...data.dataset import Array
from ...story.moments import SLOW
from ...story.numbers import percent
from ...story.telling import Story
from ...story.values import When
from ...story.wording import words
from ...vocabulary import MAX_BEST_LINE_POINTS
from ..layers import Caption, Key, Line
from . import Overlay


def overlay(story: Story) -> Overlay:
    log = story.log
    # Of all the lines that make no mistake, this one stands clearest of the samples.
    band = widest_band(log)
    if band and log.scorer.right(band.middle).all():
        return drawn(story, band.middle, 1)
    if (best := best_accuracy(log)) is None:
        note = words("best.too_many", limit=MAX_BEST_LINE_POINTS)
    elif (weights := best_weights(log)) is None:
        note = words("best.too_fine", accuracy=percent(best))
    else:
        return drawn(story, weights, best)
    return Overlay(notes=Caption(note, "muted"))


def drawn(story: Story, weights: Array, accuracy: float) -> Overlay:
    label, alone = (words(f"best.{key}", accuracy=percent(accuracy)) for key in ("line", "alone"))
    line = tuple(story.log.in_original_units(weights).tolist())
    dashed = Line(line, "muted", 0.14, "dashed", When(SLOW, label), True, (alone, alone))
    return Overlay(above=dashed, key=Key("dashes", "muted", words("best.key")))
