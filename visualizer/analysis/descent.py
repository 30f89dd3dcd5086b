"""How a relative's run ended, and what would help if it went badly."""

from decimal import ROUND_FLOOR, Context
from typing import Any

from ..learners.relative_runs import safe_eta
from ..log.run import TrainingLog
from ..log.settings import Settings
from .advice import TRIAL_VISITS, Note, badly_scaled, trial


def outcome(log: TrainingLog) -> str:
    """Why the run stopped. At the cap on epochs, it says instead whether the loss fell or rose.

    These learners need never rest, so reaching the cap is no failure.
    """
    if log.stopped != "cap":
        return log.stopped
    if "loss" not in log.columns:
        return "mean"
    return "fell" if log.columns["loss"][-1] < log.columns["loss"][0] else "rose"


def advice(log: TrainingLog, settings: Settings) -> list[Note]:
    """A safe η is proved to be so. Any other remedy is tried before it is given."""
    notes: list[Note] = []
    remedies: dict[str, dict[str, Any]] = {}
    if badly_scaled(log):
        remedies["standardize"] = {"standardize": True}
    if log.stopped == "diverged":
        eta = Context(1, ROUND_FLOOR).create_decimal(safe_eta(log.inputs) / 2)
        notes.append(Note("diverged", {"eta": float(eta)}))
    elif outcome(log) == "rose":
        if settings.order == "given":
            remedies["shuffle"] = {"order": "shuffle"}
        remedies["gentler"] = {"eta": float(f"{settings.eta / 10:g}")}
    else:
        return []
    if settings.epochs * len(log.data) <= TRIAL_VISITS:
        for key, changes in remedies.items():
            if (run := trial(log, **changes)) and outcome(run) in ("fell", "converged"):
                return [*notes, Note(f"loss_{key}", changes)]
    return notes or [Note("loss_rose")]
