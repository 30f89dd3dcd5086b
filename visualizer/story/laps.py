"""A run that goes round in a cycle is told as far as its second lap."""

from collections.abc import Sequence

import numpy as np

from ..analysis.cycle import cycle_of
from ..data.dataset import Array
from ..log.run import TrainingLog
from .moments import EPOCH
from .values import Lookup, Varying, When
from .wording import words

LAPS = 2


class Abridged(TrainingLog):
    """The first epochs of a longer run. Charts fit these, and the counter counts the whole."""

    whole: TrainingLog

    def __init__(self, whole: TrainingLog, epochs: int) -> None:
        updates = whole.epoch_ends[epochs]
        super().__init__(
            whole.data,
            whole.weights[: updates + 1],
            whole.model,
            route=whole.route,
            visits=whole.visits[:updates],
            errors=whole.errors[:updates],
            epoch_visits=whole.epoch_visits[: epochs + 1],
            stopped=whole.stopped,
            settings=whole.settings,
            columns={name: column[: updates + 1] for name, column in whole.columns.items()},
        )
        vars(self).update(whole=whole)


def abridged(logs: Sequence[TrainingLog]) -> list[TrainingLog]:
    """Runs that stand side by side stay in step, so each goes on while another has news."""
    news = max(int(log.epoch_ends[stops(log)[0]]) if cycle_of(log) else log.updates for log in logs)
    return [cut(log, news) for log in logs]


def stops(log: TrainingLog) -> range:
    """The epochs, after enough laps, that end with the same weights as the whole run does."""
    if cycle := cycle_of(log):
        enough = min(cycle.first_epoch - 1 + LAPS * cycle.epochs, log.epochs)
        return range(log.epochs, enough - 1, -cycle.epochs)[::-1]
    return range(log.epochs, log.epochs + 1)


def cut(log: TrainingLog, updates: int) -> TrainingLog:
    epochs = next((epoch for epoch in stops(log) if log.epoch_ends[epoch] >= updates), log.epochs)
    return Abridged(log, epochs) if epochs < log.epochs else log


def whole_of(log: TrainingLog) -> TrainingLog:
    return log.whole if isinstance(log, Abridged) else log


def with_laps(log: TrainingLog, counter: Varying) -> Varying:
    """The counter of an abridged run says which lap of its cycle it is on."""
    if not isinstance(log, Abridged) or not cycle_of(log.whole):
        return counter
    lap = Lookup(laps_by_epoch(log), EPOCH)
    return When(lap, words("cycle.lap", lap=lap, counter=counter), counter)


def laps_by_epoch(log: TrainingLog) -> Array:
    """The lap of the cycle that each epoch is on, or 0."""
    epochs, cycle = np.arange(log.epochs + 1), cycle_of(whole_of(log))
    return np.maximum(0, (epochs - cycle.first_epoch) // cycle.epochs + 1) if cycle else 0 * epochs
