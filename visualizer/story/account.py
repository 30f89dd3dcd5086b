"""The account of a run that `train` prints."""

from typing import Any

import numpy as np

from ..analysis.checking import diagnose
from ..analysis.cycle import cycle_of
from ..analysis.descent import outcome
from ..analysis.findings import findings, notes
from ..log.run import TrainingLog
from ..log.settings import spelled
from ..text import abridged
from .catalogue import say
from .names import choice, data_name
from .numbers import general, percent, rounded_up
from .verdict import verdict_of

LISTED = 12  # a longer w is cut short here, and given whole in JSON
# A setting that is to be typed again has no commas, in any language.
TYPED: dict[str, Any] = {"epochs": str, "eta": "{:g}".format}


def summary(log: TrainingLog) -> dict[str, Any]:
    """The findings, and the notes in words: what `train` gives as JSON."""
    worded = []
    for key, fields in notes(log):
        plain = {name: TYPED.get(name, lambda n: n)(n) for name, n in (fields or {}).items()}
        worded.append(say(f"account.note_{key}", **plain))
    return {**findings(log), "notes": worded}


def in_words(log: TrainingLog, found: dict[str, Any]) -> str:
    """One line for each topic of a summary, and then its notes."""
    lines = about_the_run(log) | about_the_theory(found)
    topics = [say(f"account.topic_{topic}") for topic in lines]
    width = max(10, *map(len, topics))
    table = [f"{topic:{width}} {text}" for topic, text in zip(topics, lines.values(), strict=True)]
    return "\n".join(table + found["notes"])


def about_the_run(log: TrainingLog) -> dict[str, str]:
    data, settings, pocket = log.data, log.settings, log.pocket
    samples = say("count.samples", count=len(data))
    features = say("count.features", count=len(data.given.features))
    lines = {"data": say("account.data", name=data_name(data), samples=samples, features=features)}
    if data.lift:
        terms = abridged(list(data.features[-len(data.lift) :]), 8)
        lines["data"] = say("account.lifted", data=lines["data"], terms=terms)
    if settings and settings.hidden:
        lines["settings"] = say("account.network_settings", eta=settings.eta, count=settings.hidden)
    elif settings:
        parts = [
            say(
                "account.settings",
                eta=settings.eta,
                order=choice(settings.order),
                tie=choice(settings.tie),
            )
        ]
        if not settings.bias:
            parts.append(say("account.no_bias"))
        if settings.standardize:
            parts.append(say("account.standardized"))
        lines["settings"] = ", ".join(parts)
    if settings and settings.own_rules:
        lines["rule"] = "; ".join(map(spelled, settings.rules[-1][:2]))
    stopped = log.stopped
    if settings and settings.relative:
        lines["rule"] = say(
            "account.learner", **{key: say(f"{settings.learner}.{key}") for key in ("name", "rule")}
        )
        stopped = "averaged" if settings.averaged and log.converged else outcome(log)
    lines["run"] = say(
        f"account.run_{stopped}" if log.epochs else "account.run_without_epochs",
        epochs=say("count.epochs", count=log.epochs),
        updates=say("count.updates", count=log.updates),
    )
    if settings is None:
        lines |= about_a_history(log)
    if cycle := cycle_of(log):
        lines["cycle"] = say(
            "account.cycle",
            first=cycle.first_epoch,
            updates=say("count.updates", count=cycle.updates),
            epochs=say("count.epochs", count=cycle.epochs),
        )
    kind = "" if log.linear else "_curved"
    lines["final"] = say(
        f"account.final{kind}", **weights(log.w, log.b), accuracy=percent(log.accuracy)
    )
    lines["pocket"] = say(
        f"account.pocket{kind}" if log.epochs or kind else "account.pocket_without_epochs",
        **weights(pocket.w, pocket.b),
        accuracy=percent(pocket.accuracy),
        epoch=pocket.epoch,
        update=pocket.update,
    )
    if settings and "loss" in log.columns:
        first, last = log.columns["loss"][[0, -1]]
        lines["loss"] = say("account.loss", first=first, last=last)
    if data.test and log.test_accuracy is not None:
        samples = say("count.samples", count=len(data.test))
        lines["test"] = say("account.test", accuracy=percent(log.test_accuracy), samples=samples)
    return lines


def about_a_history(log: TrainingLog) -> dict[str, str]:
    """A step of someone else's run may be a visit, an update or an epoch, so none is claimed."""
    key = "run_elsewhere_each" if 0 < log.updates == log.total_visits else "run_elsewhere"
    steps = say("count.steps", count=log.total_visits)
    lines = {"run": say(f"account.{key}", changes=log.updates, count=log.updates, steps=steps)}
    if log.linear:
        verdict = verdict_of(log, diagnose(log, None))
        key = "account.check_step" if verdict.step else "account.check"
        lines["check"] = say(key, step=verdict.step, finding=verdict.summary)
    return lines


def about_the_theory(found: dict[str, Any]) -> dict[str, str]:
    lines = {}
    if "original_units" in found:
        lines["unscaled"] = say("account.unscaled", **weights(**found["original_units"]))
    if found["margin"]:
        lines["separable"] = say("account.margin", gamma=found["margin"], radius=found["R"])
    elif found["separable"]:
        lines["separable"] = say("account.separable")
    elif found["best_accuracy"]:
        lines["separable"] = say("account.best_line", accuracy=percent(found["best_accuracy"]))
    elif found["separable"] is not None:
        lines["separable"] = say("account.inseparable")
    if (bound := found["mistake_bound"]) is not None:
        lines["bound"] = say("account.bound", count=rounded_up(bound))
    if online := found.get("online"):
        lines["online"] = say("account.online", **online, M=found["mistakes"], R=found["R"])
    return lines


def weights(w: Any, b: Any) -> dict[str, str]:
    """With several classes, w and b have an entry for each."""
    return {"w": listing(w), "b": f"({listing(b)})" if np.ndim(b) else general(b, 8)}


def listing(values: Any) -> str:
    parts = [
        f"({listing(part)})" if np.ndim(part) else general(part, 8) for part in values[:LISTED]
    ]
    return say("format.comma").join([*parts, "…"] if len(values) > LISTED else parts)
