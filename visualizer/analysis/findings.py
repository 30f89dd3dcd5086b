"""What `train` reports about a run: plain data, and the same in words."""

from typing import Any

from ..log.run import TrainingLog
from ..log.settings import spelled
from ..story.numbers import counted, percent
from ..vocabulary import MAX_BEST_LINE_POINTS
from . import theory
from .best_line import best_accuracy


def findings(log: TrainingLog) -> dict[str, Any]:
    margin, online = theory.largest_margin(log), theory.online_bound(log)
    settings = log.settings
    found = {
        "name": log.data.name,
        "features": log.data.features,
        "classes": log.data.classes,
        "samples": len(log.data),
        "eta": settings.eta,
        "w": log.w,
        "b": log.b,
        "epochs": log.epochs,
        "updates": log.updates,
        "mistakes": int((log.errors != 0).sum()),
        "converged": log.converged,
        "accuracy": log.accuracy,
        "pocket": log.pocket._asdict(),
        "separable": theory.is_separable(log),
        "margin": margin.gamma if margin else None,
        "R": theory.radius(log),
        "mistake_bound": margin.bound if margin and settings.standard else None,
        "best_accuracy": 1.0 if margin else best_accuracy(log),
        "updates_per_epoch": log.updates_per_epoch.tolist(),
        "accuracy_per_epoch": log.accuracy_per_epoch.tolist(),
        "notes": remarks(log),
    }
    if settings.standardize:
        *w, b = log.in_original_units(log.weights[-1]).tolist()
        found["original_units"] = {"w": w, "b": b}
    if online:
        found["online"] = {"L": online.loss[-1], "u_norm": online.norm, "bound": online.bound[-1]}
    return found


def remarks(log: TrainingLog) -> list[str]:
    separable, notes = theory.is_separable(log), []
    if not separable and best_accuracy(log) is None:
        notes.append(
            "The best line is left out: it is searched for only with two features"
            f" and at most {MAX_BEST_LINE_POINTS:,} points."
        )
    if separable and not theory.largest_margin(log):
        notes.append("The margin is 0 or too small to measure, so there is no mistake bound.")
    if not log.settings.standard:
        notes.append("The mistake bounds hold only for the standard rule.")
    elif log.stopped == "cap":
        if separable and theory.largest_margin(log):
            notes.append("The data is separable, so the run will converge with more `epochs`.")
        stalled = separable or log.accuracy < (best_accuracy(log) or 1) - 0.05
        if stalled and theory.badly_scaled(log):
            notes.append("The columns are far from mean 0 and spread 1: try `standardize=True`.")
    return notes


def in_words(log: TrainingLog) -> str:
    found, settings, pocket = findings(log), log.settings, log.pocket
    ending = "converged after" if log.converged else "not converged after"
    lines = {
        "data": f"{log.data.name}: {counted(len(log.data), 'sample')},"
        f" {counted(len(log.data.features), 'feature')}",
        "settings": f"η = {settings.eta:g}, order {settings.order}, tie {settings.tie}"
        + ", no bias" * (not settings.bias)
        + ", standardized" * settings.standardize,
        "run": f"{'made' if log.stopped == 'stream' else ending} {counted(log.epochs, 'epoch')}"
        f" and {counted(log.updates, 'update')}",
        "final": f"{weights(log.w, log.b)}, accuracy {percent(log.accuracy)}",
        "pocket": f"{weights(pocket.w, pocket.b)}, accuracy {percent(pocket.accuracy)}"
        f" (epoch {pocket.epoch:,}, update {pocket.update:,})",
        "separable": "yes" if found["separable"] else "no",
    }
    if not settings.standard:
        lines["rule"] = "; ".join(map(spelled, settings.rules[-1][:2]))
    if settings.standardize:
        lines["unscaled"] = f"{weights(**found['original_units'])} in the data's own units"
    if found["margin"]:
        lines["separable"] += f": largest margin γ = {found['margin']:.6g}, R = {found['R']:.6g}"
    elif found["best_accuracy"]:
        lines["separable"] += f": the best line gets {percent(found['best_accuracy'])}"
    if found["mistake_bound"] is not None:
        lines["bound"] = f"at most {counted(found['mistake_bound'], 'update')} from this start"
    if online := found.get("online"):
        lines["online"] = (
            f"M = {found['mistakes']:,} ≤ L + R‖u‖√L + R²‖u‖² = {online['bound']:.2f}"
            f" with L = {online['L']:.2f}, R = {found['R']:.2f}, ‖u‖ = {online['u_norm']:.2f}"
        )
    return "\n".join([f"{key:10} {text}" for key, text in lines.items()] + found["notes"])


def weights(w: tuple[float, ...], b: float) -> str:
    return f"w = ({', '.join(f'{value:.8g}' for value in w)}), b = {b:.8g}"
