"""What `train` reports about a run, as plain data. None stands for what is not known."""

from typing import Any

import numpy as np

from ..log.network import Network, layers_of
from ..log.run import TrainingLog
from ..progress import working
from ..vocabulary import MAX_BEST_LINE_POINTS
from . import descent, theory
from .advice import Note, advice
from .best_line import best_accuracy
from .cycle import cycle_of


@working("analysing")
def findings(log: TrainingLog) -> dict[str, Any]:
    found = {
        "name": log.data.name,
        "features": log.data.features,
        "classes": log.data.classes,
        "samples": len(log.data),
        "eta": log.settings.eta if log.settings else None,
        "w": log.w,
        "b": log.b,
        "epochs": log.epochs,
        "updates": log.updates,
        "mistakes": int(np.count_nonzero(log.errors)) if log.settings else None,
        "converged": None if log.stopped == "ended" else log.converged,
        "cycle": cycle._asdict() if (cycle := cycle_of(log)) else None,
        "accuracy": log.accuracy,
        "pocket": log.pocket._asdict(),
        **theorems(log),
        "updates_per_epoch": log.updates_per_epoch.tolist(),
        "accuracy_per_epoch": log.accuracy_per_epoch.tolist(),
    }
    if test := log.data.test:
        found |= {"test_samples": len(test), "test_accuracy": log.test_accuracy}
    if log.data.lift:
        found["lift"] = log.data.lift
    if isinstance(log.model, Network):
        found["network"] = network_weights(log, log.model)
        found["loss"] = log.columns["loss"][-1] if "loss" in log.columns else None
    if not (log.linear or log.several):  # separability still stands, but nothing about a w does
        found |= dict.fromkeys(("w", "b", "R", "mistakes"))
        found["pocket"] = log.pocket._asdict() | dict.fromkeys(("w", "b"))
    elif log.model.standardized:
        weights = log.in_original_units(log.weights[-1])
        w, b = weights[..., :-1].tolist(), weights[..., -1].tolist()
        found["original_units"] = {"w": w, "b": b}
    if log.settings and log.settings.relative:
        losses = log.columns.get("loss")
        found["learner"], found["ending"] = log.settings.learner, descent.outcome(log)
        found["loss"] = None if losses is None else losses[-1]
        found["loss_per_epoch"] = None if losses is None else losses[log.epoch_ends[1:]].tolist()
    if online := theory.online_bound(log):
        found["online"] = {"L": online.loss[-1], "u_norm": online.norm, "bound": online.bound[-1]}
    return found


def theorems(log: TrainingLog) -> dict[str, Any]:
    if log.several:  # the margin and the best line are those of two classes
        perfect = log.pocket.accuracy == 1
        unknown = dict.fromkeys(("margin", "mistake_bound", "separable", "best_accuracy"))
        known = {"separable": True, "best_accuracy": 1.0} if perfect else {}
        return {**unknown, "R": theory.radius(log), **known}
    margin = theory.largest_margin(log)
    return {
        "separable": theory.is_separable(log),
        "margin": margin.gamma if margin else None,
        "R": theory.radius(log),
        "mistake_bound": margin.bound if margin and theory.follows_standard_rule(log) else None,
        "best_accuracy": 1.0 if theory.is_separable(log) else best_accuracy(log),
    }


def network_weights(log: TrainingLog, model: Network) -> dict[str, Any]:
    """The final h = tanh(Wx + b) and z = v·h + c, for x in the data's own units."""
    units, output = layers_of(log.weights[-1], model.hidden)
    units = model.one_unit.in_original_units(units)
    found = {"W": units[:, :-1], "b": units[:, -1], "v": output[:-1], "c": output[-1]}
    return {name: numbers.tolist() for name, numbers in found.items()}


@working("analysing")
def notes(log: TrainingLog) -> list[Note]:
    if log.several:
        return [Note("several")]
    found = []
    if not theory.is_separable(log) and best_accuracy(log) is None:
        found.append(Note("no_best_line", {"limit": MAX_BEST_LINE_POINTS}))
    if not log.linear:
        return [*found, Note("not_linear")]
    if log.settings and log.settings.relative:
        return [*found, Note("no_bound_relative"), *descent.advice(log, log.settings)]
    reason = theory.why_no_mistake_bound(log)
    if reason in ("rule", "margin"):
        found.append(Note(f"no_bound_{reason}" if log.settings else "no_bound_elsewhere"))
    if log.settings and log.settings.standard and log.stopped == "cap":
        found += advice(log, log.settings)
    return found
