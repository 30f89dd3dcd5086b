"""What would help a run that reached its cap. Advice is tried, or proved, before it is given."""

from typing import Any, NamedTuple

import numpy as np

from ..errors import InputError
from ..learners.training import rerun
from ..log.model import spread
from ..log.run import TrainingLog
from ..log.settings import Settings
from ..vocabulary import MAX_EPOCHS
from . import theory
from .best_line import best_accuracy

TRIAL_VISITS = 300_000  # a trial run takes a moment at most
CLEARLY_BETTER = 0.05  # in accuracy


class Note(NamedTuple):
    """Something worth saying about a run. The catalogue has the words for each key."""

    key: str
    fields: dict[str, Any] | None = None


def advice(log: TrainingLog, settings: Settings) -> list[Note]:
    affordable = min(MAX_EPOCHS, TRIAL_VISITS // len(log.data))
    if not theory.is_separable(log):
        stalled = log.accuracy < (best_accuracy(log) or 1) - CLEARLY_BETTER
        return on_scale(log, affordable) if stalled else []

    remedies: dict[str, dict[str, Any]] = {}
    if badly_scaled(log):
        remedies["standardize"] = {"standardize": True}
    if affordable > settings.epochs:
        remedies["continue"] = {}
    if log.weights[0].any():
        remedies["restart"] = {"init": "zero"}
    for key, changes in remedies.items():
        run = trial(log, **changes, epochs=affordable)
        if run and run.converged:
            longer = changes and run.epochs > settings.epochs
            return [Note(f"{key}_for_longer" if longer else key, {"epochs": run.epochs})]

    # Each epoch before the last makes at least one of the updates that the bound allows.
    margin = theory.largest_margin(log)
    if margin and (enough := log.epochs + margin.bound - log.updates + 1) <= MAX_EPOCHS:
        return [Note("certain", {"epochs": enough})]
    return [Note("out_of_reach", {"limit": MAX_EPOCHS}), *on_scale(log, affordable)]


def on_scale(log: TrainingLog, affordable: int) -> list[Note]:
    if not badly_scaled(log):
        return []
    if log.epochs > affordable:
        return [Note("may_standardize")]
    run = trial(log, standardize=True)
    return [Note("do_standardize")] if run and run.accuracy > log.accuracy + CLEARLY_BETTER else []


def trial(log: TrainingLog, **changes: Any) -> TrainingLog | None:
    try:
        return rerun(log, **changes)
    except InputError:  # it passed a limit, so it is no remedy
        return None


def badly_scaled(log: TrainingLog) -> bool:
    """Columns far from 0, or of very different sizes, or out of scale with the bias's 1."""
    varying = log.data.X[:, np.ptp(log.data.X, axis=0) > 0]
    if log.model.standardized or not log.model.bias or not varying.size:
        return False
    sizes = np.append(spread(varying), 1)
    return bool(sizes.max() > 8 * sizes.min() or (abs(varying.mean(0)) > 4 * sizes[:-1]).any())
