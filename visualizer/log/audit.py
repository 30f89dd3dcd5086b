"""A saved run that claims our trainer's settings must be one that the trainer could have made."""

import numpy as np

from ..errors import require
from .run import TrainingLog
from .settings import Settings


def audit(log: TrainingLog, settings: Settings) -> None:
    check_course(log, settings)
    check_mistakes(log)
    if all(rules.default for rules in settings.rules):  # another spelling may round otherwise
        check_sums(log, settings.eta)


def check_course(log: TrainingLog, settings: Settings) -> None:
    count, model = len(log.data), log.model
    require(
        (model.bias, model.tie, model.standardized)
        == (settings.bias, settings.tie, settings.standardize),
        "the model and the settings disagree",
    )
    require(
        np.array_equal(np.sort(log.route.rows), np.arange(count)),
        "the route must list each row once",
    )
    require(
        1 <= log.epochs <= settings.epochs and (np.diff(log.epoch_visits) == count).all(),
        "the epochs do not match the data and the settings",
    )
    require(log.updates_per_epoch[:-1].all(), "the run goes on after an epoch with no update")
    require(
        log.converged == (log.updates_per_epoch[-1] == 0)
        and (log.converged or log.epochs == settings.epochs),
        "the reason for stopping does not fit the last epoch",
    )


def check_mistakes(log: TrainingLog) -> None:
    """Every visit is judged again, by the weights then in force."""
    count = len(log.data)
    for epoch in range(1, log.epochs + 1):
        earlier = (epoch - 1) * count
        in_force = log.weights[log.visits.searchsorted(earlier + np.arange(count), side="right")]
        logged = np.zeros(count, int)
        updates = slice(*log.epoch_ends[epoch - 1 : epoch + 1])
        logged[log.visits[updates] - earlier - 1] = log.errors[updates]
        require(
            np.array_equal(logged, log.scorer.paired_errors(in_force, log.route.lap(epoch))),
            f"the mistakes of epoch {epoch} do not follow from its points and weights",
        )


def check_sums(log: TrainingLog, eta: float) -> None:
    before, moves = log.weights[:-1], eta * log.errors[:, None] * log.inputs[log.rows]
    off = abs(before + moves - log.weights[1:]) > 1e-9 * (abs(before) + abs(moves))
    bad = np.flatnonzero(off.any(axis=1) | (log.errors == 0))
    require(not len(bad), f"update {bad[:1].sum() + 1} does not follow from the one before")
