"""A saved run that claims our trainer's settings must be one that the trainer could have made."""

import numpy as np

from ..errors import require
from .lifts import lifted
from .network import Network
from .run import TrainingLog
from .settings import Settings


def audit(log: TrainingLog, settings: Settings) -> None:
    require(
        settings.hidden == (log.model.hidden if isinstance(log.model, Network) else 0),
        "the model and the settings disagree",
    )
    if settings.hidden:
        require(
            log.updates == log.epochs == settings.epochs, "the epochs do not match the settings"
        )
        return
    check_course(log, settings)
    check_mistakes(log)
    # Another spelling of the rule may round otherwise.
    if settings.standard and all(rules.default for rules in settings.rules):
        check_sums(log, settings.eta)


def check_lift(log: TrainingLog) -> None:
    data = log.data
    if data.lift or (log.settings and log.settings.lift):
        due = lifted(data, log.settings.lift if log.settings else data.lift)
        require(
            due.lift == data.lift and np.allclose(due.X, data.X, 1e-9, 1e-12 * abs(due.X).max(0)),
            "the lifted inputs do not follow from the features",
        )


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
    cut_short = log.stopped == "diverged" and settings.relative
    laps = np.diff(log.epoch_visits)
    require(
        1 <= log.epochs <= settings.epochs
        and (laps[:-1] == count).all()
        and (laps[-1] == count or (cut_short and laps[-1] < count)),
        "the epochs do not match the data and the settings",
    )
    # A mean moves at every visit, so its run ends when the weights behind it stand still.
    changes = log.visits if log.factors is None else log.visits[log.factors != 0]
    busy = np.diff(changes.searchsorted(log.epoch_visits, side="right")) > 0
    require(busy[:-1].all(), "the run goes on after an epoch with no update")
    require(
        log.converged != busy[-1] and (log.converged or cut_short or log.epochs == settings.epochs),
        "the reason for stopping does not fit the last epoch",
    )


def check_mistakes(log: TrainingLog) -> None:
    """Every visit is judged again, by the weights then in force."""
    for epoch in range(1, log.epochs + 1):
        earlier = int(log.epoch_visits[epoch - 1])
        count = int(log.epoch_visits[epoch]) - earlier
        in_force = log.judges[log.visits.searchsorted(earlier + np.arange(count), side="right")]
        logged = np.zeros(count, int)
        updates = slice(*log.epoch_ends[epoch - 1 : epoch + 1])
        logged[log.visits[updates] - earlier - 1] = log.errors[updates]
        require(
            np.array_equal(
                logged, log.scorer.paired_errors(in_force, log.route.lap(epoch)[:count])
            ),
            f"the mistakes of epoch {epoch} do not follow from its points and weights",
        )


def check_sums(log: TrainingLog, eta: float) -> None:
    labels, classes = log.data.y[log.rows], np.eye(len(log.data.classes))
    signs = classes[labels] - classes[labels - log.errors]  # the true class gains; the guess loses
    signs = signs if len(classes) > 2 else signs[:, 1:]
    before, moves = log.weights[:-1], eta * signs[..., None] * log.inputs[log.rows, None]
    moves = moves.reshape(before.shape)
    off = abs(before + moves - log.weights[1:]) > 1e-9 * (abs(before) + abs(moves))
    bad = np.flatnonzero(off.any(axis=1) | (log.errors == 0))
    require(not len(bad), f"update {bad[:1].sum() + 1} does not follow from the one before")
