"""The lecture player: a log, and all that Python has decided about showing it, in one page."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..errors import require
from ..log.run import TrainingLog
from ..log.scoring import ON_THE_LINE
from ..log.settings import spelled
from ..render.panels.accuracy import accuracy_axis, ceiling_of, drawn_updates
from ..render.panels.points import marker_size, point_inks, point_keys
from ..render.panels.scores import lane_places, score_span
from ..render.panels.series import counting_axis
from ..render.panels.vectors import stage_of
from ..story.geometry import window
from ..story.moments import end_of
from ..story.words import RELATIONS, narrator
from .pages import packed, render

MAX_NUMBERS = 15_000_000  # what a browser opens without strain


def player_page(
    logs: Sequence[TrainingLog],
    title: str | None = None,
    views: Sequence[str] | None = None,
    names: Sequence[str] = (),
) -> str:
    require(len(logs) == 1 and views is None, "this player takes neither `vs` nor `view`")
    (log,) = logs
    data = {"log": replay_data(log), "words": wording(log), "views": view_data(log)}
    title = narrator(log).title() if title is None else title
    return render("player.html", data, title=title, planar=log.data.planar, keys=point_keys(log))


def replay_data(log: TrainingLog) -> dict[str, Any]:
    settings = log.settings
    orders = log.epochs if settings.order == "reshuffle" else 1
    require(
        log.inputs.size + log.weights.size + orders * len(log.data) <= MAX_NUMBERS,
        f"this run holds over {MAX_NUMBERS:,} numbers, too many for a page; use fewer `epochs`",
    )
    return {
        "features": len(log.data.features),
        "bias": settings.bias,
        "eta": settings.eta,
        "epochs": log.epochs,
        "onTheLine": ON_THE_LINE[settings.tie],
        "inputs": packed(log.inputs),
        "labels": packed(log.data.y),
        "orders": packed(log.visit_rows),
        "visits": packed(log.visits),
        "mistaken": packed(abs(log.errors)),
        # The standard rule's weights are running sums of the logged steps, so the start is enough.
        "weights": packed(log.weights[:1] if settings.standard else log.weights),
        "records": log.records[0].tolist(),
        "recordCounts": log.records[1].tolist(),
        "rules": [
            {"since": r.since, "standard": r.standard, "texts": [spelled(f) for f in r[1::-1]]}
            for r in settings.rules
        ],
    }


def wording(log: TrainingLog) -> dict[str, Any]:
    words = narrator(log)
    return {
        "phrases": words.phrases,
        "decimals": words.decimals,
        "codes": words.codes,
        "classes": log.data.classes,
        "openers": words.openers,
        "shortNames": words.short_names,
        "relations": RELATIONS[log.settings.tie],
        "ending": words.passage(end_of(log))._asdict(),
    }


def view_data(log: TrainingLog) -> dict[str, Any]:
    updates, ceiling = drawn_updates(log), ceiling_of(log)
    accuracies = log.accuracies(updates)
    shift, scale = log.model.shift, log.model.scale
    return {
        "names": log.data.features,
        "window": window(log.data)._asdict() if log.data.planar else None,
        "standardized": log.settings.standardize,
        "shift": shift.tolist(),
        "scale": scale.tolist(),
        "online": log.data.arriving,
        "truth": log.data.truth,
        "inks": point_inks(log),
        "markerSize": marker_size(len(log.data)),
        "accuracy": {
            "updates": updates.tolist(),
            "values": accuracies.round(6).tolist(),
            "span": accuracy_axis(accuracies, ceiling, 0.2).span,
            "label": counting_axis(log.updates, "update").label,
            "ceiling": ceiling,
        },
        "stage": stage_of(log)._asdict(),
        "scoreSpan": score_span(log),
        "lanes": packed((lane_places(log) * 255).astype(np.uint8)),
    }
