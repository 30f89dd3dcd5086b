"""Older saved logs, rewritten in today's format."""

from typing import Any

import numpy as np

from ..data.dataset import PLAIN_CODES, SIGNED_CODES, Dataset
from ..errors import require, require_whole
from ..vocabulary import MAX_EPOCHS
from .model import Linear


def from_version_1(old: dict[str, Any]) -> dict[str, Any]:
    """Version 1 held only our perceptron, and left unsaid whatever followed from its habits."""
    settings, data = old["settings"], dict(old["data"])
    online = data.pop("online")
    X = Dataset(data["name"], data["X"], data["y"]).X
    shift, scale = np.zeros(X.shape[1]), np.ones(X.shape[1])
    if settings["standardize"]:  # to the last bit as version 1 did it
        constant = np.ptp(X, axis=0) == 0
        shift, scale = np.where(constant, X[0], X.mean(0)), np.where(constant, 1, X.std(0))
    model = Linear(
        shift, scale, settings["bias"], settings["tie"], settings["standardize"], "lengths"
    )

    count, cap = len(X), settings["epochs"]
    require_whole("`epochs`", cap, 1, MAX_EPOCHS)
    last_busy_epoch = (max(old["visits"], default=0) + count - 1) // count
    require(last_busy_epoch <= cap, "the visits are out of range")
    if last_busy_epoch < cap:
        epochs, stopped = int(last_busy_epoch) + 1, "converged"
    else:
        epochs, stopped = cap, "stream" if online and cap == 1 else "cap"

    seed = settings["seed"] if settings["order"] == "reshuffle" else None
    return {
        "data": {**data, "arriving": online, "codes": SIGNED_CODES if online else PLAIN_CODES},
        "model": {**vars(model), "kind": model.kind},
        "route": {"rows": old["order"], "seed": seed},
        "epoch_visits": range(0, epochs * count + 1, count),
        "total_visits": epochs * count,
        "stopped": stopped,
        "columns": {},
        **{key: old[key] for key in ("settings", "visits", "errors", "weights")},
    }
