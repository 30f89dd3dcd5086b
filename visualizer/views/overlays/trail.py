"""The lines that came before this one, fainter as they get older."""

import numpy as np

from ...data.dataset import Array
from ...story.moments import EPOCHS_DONE, MOVED, SHOWN, SLOW, Phase, by_kind, from_phase
from ...story.telling import Story
from ...story.values import Lookup, Varying, When
from ...story.wording import words
from ..layers import Key, Line
from . import Overlay

# An ink and a width for each line, from the newest. A GIF has few shades, so width fades too.
FADING = [("muted", 0.1), ("muted", 0.07), ("frame", 0.11), ("frame", 0.07), ("grid", 0.09)]


def overlay(story: Story) -> Overlay:
    log = story.log
    by_update = lines(story, np.arange(log.updates + 1), SHOWN)
    earlier = by_kind(by_update, epoch=lines(story, log.epoch_ends, EPOCHS_DONE))
    return Overlay(earlier, key=Key("line", "frame", words("trail.key")))


def lines(story: Story, states: Array, place: Varying) -> list[Varying]:
    """A line for each of the `states` just before the one at `place`, the oldest first."""
    previous, found = np.maximum(np.arange(len(states)) - 1, 0), []
    for ink, width in FADING:
        later, place = place, Lookup(previous, place)
        line = story.line(story.weights(Lookup(states, place)))
        found.append(When(later, Line(line, ink, width, avoided=False)))
    dotted = When(SLOW, from_phase(Phase.DONE, MOVED))  # the boundary view draws the newest itself
    return [*found[:0:-1], When(dotted, None, found[0])]
