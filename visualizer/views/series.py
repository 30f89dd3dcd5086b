"""What the charts that grow from left to right have in common."""

from collections.abc import Callable

import numpy as np

from ..data.dataset import Array
from ..story.moments import EPOCH, EPOCHS_DONE, SHOWN
from ..story.numbers import sampled
from ..story.telling import Story
from ..story.values import Varying
from ..story.wording import words
from .layers import Axis, Bars, Curve, Key, Marker

DRAWN = 1000  # a longer series is drawn from an even sample of this many values
MOST_UPDATES = 120  # a line through more would be a blot
FEW = 30  # so few updates are far enough apart to show that nothing changes in between
STRETCHES, FEWEST_EPOCHS = 60, 10
MOST_SCORES = 1_000_000_000  # updates × a scorer's cost that a band is worth


def counting_axis(count: int, label: str) -> Axis:
    if count >= 1.5 * DRAWN:
        label = words("series.thinned", axis=label, every=round(count / DRAWN))
    return Axis((0, max(count, 1)), label, "whole")


def drawn(count: int) -> Array:
    return sampled(count, count if count < 1.5 * DRAWN else DRAWN)


def staircase(x: Array, y: Array, ink: str, width: float, upto: Varying) -> Curve:
    """Level until the next value."""
    return Curve(x.repeat(2)[1:], y.repeat(2)[:-1], ink, width, upto)


def dot(x: Varying, y: Varying, ink: str, size: float = 0.6) -> Marker:
    return Marker((x, y), "circle", ink, size)


class Series:
    """A quantity through a run: update by update if the run is short, and else as a line through
    the end of each epoch or stretch of updates, with a band for its range in between."""

    def __init__(self, story: Story, measure: Callable[[Array], Array], cost: int = 1) -> None:
        log = story.log
        long = log.updates > MOST_UPDATES
        self.by_epoch = bool(log.epochs) and (
            story.pace == "epoch" or (long and log.epochs >= FEWEST_EPOCHS)
        )
        self.banded = long or self.by_epoch
        if self.by_epoch and (log.updates_per_epoch == 1).all():  # nothing lies within an epoch
            self.banded = False
        stride = -(-log.updates // STRETCHES) if long else 1
        if self.by_epoch:
            self.x = drawn(log.epochs)
            self.states, self.place, self.upto = log.epoch_ends[self.x], EPOCH, EPOCHS_DONE
            self.axis = counting_axis(log.epochs, words("series.epoch"))
            names = words("series.epoch_end"), words("series.epoch_range")
        else:
            self.x = self.states = np.append(np.arange(0, log.updates, stride), log.updates)
            self.place = self.upto = SHOWN
            noun = words("series.update" if log.settings else "series.step")
            self.axis = Axis((0, max(log.updates, 1)), noun, "whole")
            names = words("series.stretch_end", count=stride), words("series.stretch_range")

        chosen = np.zeros(log.updates + 1, bool)
        chosen[sampled(log.updates, MOST_SCORES // cost)] = chosen[self.states] = True
        scored = np.flatnonzero(chosen)
        self.complete = len(scored) == log.updates + 1
        self.every = measure(scored)
        ends = scored.searchsorted(self.states)
        self.y = self.every[ends]
        # Each band holds the updates after one end, up to and including the next.
        firsts = np.minimum(ends[:-1] + 1, ends[1:])
        self.low, self.high = (
            extreme(extreme.reduceat(self.every, firsts), self.y[1:]) if len(firsts) else self.y[1:]
            for extreme in (np.fmin, np.fmax)
        )
        self.names = names
        self.keys = self.legend(self.complete)

    def legend(self, complete: bool) -> list[Key]:
        """`complete` says whether the band takes in every update."""
        line, band = self.names
        band = band if complete else words("series.sampled_range", range=band)
        return [Key("line", "ink", line), Key("band", "grid", band)] if self.banded else []

    def layers(self) -> list[Bars | Curve]:
        if not self.banded:
            return [self.line("ink", 0.13 if len(self.x) <= FEW else 0.1)]
        spacing = float(self.x[1] - self.x[0])
        band = Bars(self.x[1:], self.low, self.high, "grid", spacing, self.upto)
        return [band, self.line("ink", 0.11)]

    def line(self, ink: str, width: float) -> Curve:
        if not self.banded and len(self.x) <= FEW:
            return staircase(self.x, self.y, ink, width, self.upto)
        return Curve(self.x, self.y, ink, width, self.upto)
