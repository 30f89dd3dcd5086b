"""How many updates each epoch made."""

import numpy as np

from ..story.moments import EPOCH, EPOCHS_DONE, SHOWN, Phase, by_kind, from_phase
from ..story.telling import Story
from ..story.values import Lookup, Minus, When
from ..story.wording import words
from .layers import Axis, Bars, Caption, View
from .series import counting_axis, drawn


def view(story: Story) -> View:
    log, title = story.log, words("updates.title")
    if not log.epochs:
        return View(heading=[Caption(title)], notes=[Caption(words("updates.unknown"), "muted")])
    epochs = drawn(log.epochs)[1:]
    counts = log.updates_per_epoch[epochs - 1]
    earlier = Lookup(np.append(0, log.epoch_ends), EPOCH)
    made = Lookup(Minus([SHOWN], [earlier]), 0)
    unfinished = by_kind(visit=True, epoch=from_phase(Phase.DONE, False, True))
    spacing = log.epochs / len(epochs)
    text = When(
        unfinished,
        words("updates.so_far", count=made, epoch=EPOCH),
        words("updates.made", count=made, epoch=EPOCH),
    )
    return View(
        counting_axis(log.epochs, words("series.epoch"))._replace(span=(0.4, log.epochs + 0.6)),
        Axis((0, 1.05 * max(1, int(log.updates_per_epoch.max()))), words("updates.axis"), "whole"),
        [
            Bars(epochs, 0 * counts, counts, "muted", spacing, EPOCHS_DONE),
            When(unfinished, When(made, Bars([EPOCH], [0], [made], "alert", spacing))),
        ],
        [Caption(When(EPOCH, text, title))],
    )
