"""A log as JSON, and back. docs/log-format.md describes the format."""

import json
from dataclasses import fields
from typing import Any

import numpy as np

from ..data.dataset import Array, Dataset
from ..errors import InputError, require
from ..vocabulary import MAX_FILE_BYTES, MAX_MAGNITUDE
from .run import TrainingLog, order_in
from .scoring import directions
from .settings import Rules, Settings, spelled

FORMAT, VERSION = "perceptron-visualizer log", 1
TOO_LARGE = "this run's log would pass the 50 MB that can be opened; use fewer `epochs`"


def dumps(log: TrainingLog) -> str:
    require(log.weights.size * 4 <= MAX_FILE_BYTES, TOO_LARGE)
    rules = [
        {"since": since, "on_mistake": spelled(on_mistake), "on_correct": spelled(on_correct)}
        for on_mistake, on_correct, since in log.settings.rules
    ]
    document = {
        "format": FORMAT,
        "version": VERSION,
        "settings": {**vars(log.settings), "rules": rules},
        "data": {**vars(log.data), "X": log.data.X.tolist(), "y": log.data.y.tolist()},
        **{key: getattr(log, key).tolist() for key in ("order", "visits", "errors", "weights")},
    }
    compact = json.JSONEncoder(separators=(",", ":")).encode
    text = "{\n" + ",\n".join(f'"{key}": {compact(v)}' for key, v in document.items()) + "\n}\n"
    require(len(text) <= MAX_FILE_BYTES, TOO_LARGE)
    return text


def loads(text: str) -> TrainingLog:
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"the log is damaged: it is not whole JSON ({error})") from None
    require(
        isinstance(document, dict) and document.get("format") == FORMAT,
        "this JSON is not a saved log; make one with `train SOURCE -o run.json`",
    )
    version = document.get("version")
    require(type(version) is int and version >= 1, "the log is damaged: it has no version")
    require(
        version <= VERSION,
        f"the log has format version {version}, newer than this release reads ({VERSION}); upgrade",
    )
    try:
        log = assemble(document)
        check_shapes(log)
        check_history(log)
    except KeyError as error:
        raise InputError(f"the log is damaged: {error} is missing") from None
    except (ValueError, TypeError, IndexError, OverflowError) as error:
        raise InputError(f"the log is damaged: {error}") from None
    return log


def assemble(document: dict[str, Any]) -> TrainingLog:
    data = {field.name: document["data"][field.name] for field in fields(Dataset)}
    settings = {field.name: document["settings"][field.name] for field in fields(Settings)}
    rules = tuple(Rules(r["on_mistake"], r["on_correct"], r["since"]) for r in settings["rules"])
    require(
        all(isinstance(data[key], list) for key in ("features", "classes")), "names must be lists"
    )
    texts = [data["name"], *data["features"], *data["classes"], *(f for r in rules for f in r[:2])]
    require(all(isinstance(text, str) for text in texts), "a name or a rule is not text")
    switches = settings["bias"], settings["standardize"], data["online"]
    require(all(isinstance(value, bool) for value in switches), "a switch is not true or false")
    starts = whole_numbers([r.since for r in rules], "since")
    require(starts[0] == 1 and (np.diff(starts) > 0).all(), "the rules are out of order")
    for key in "features", "classes", "truth":
        data[key] = None if data[key] is None else tuple(data[key])
    order, visits, errors = (whole_numbers(document[k], k) for k in ("order", "visits", "errors"))
    require((abs(errors) <= 1).all(), "an error is not −1, 0 or 1")
    return TrainingLog(
        Dataset(**data),
        Settings(**{**settings, "rules": rules}),
        order,
        visits,
        errors,
        document["weights"],
    )


def whole_numbers(values: Any, name: str) -> Array:
    array = np.array(values)
    require(array.ndim == 1 and (array == array.astype(int)).all(), f"{name} must be whole numbers")
    return array.astype(int)


def check_shapes(log: TrainingLog) -> None:
    count = len(log.data)
    require(np.array_equal(np.sort(log.order), np.arange(count)), "order must list each row once")
    require(
        log.weights.shape == (log.updates + 1, log.inputs.shape[1])
        and len(log.errors) == log.updates,
        "visits, errors and weights do not match in length",
    )
    require(np.abs(log.weights).max() <= MAX_MAGNITUDE, "a weight is not a finite number")
    limits = np.concatenate([[0], log.visits, [log.settings.epochs * count + 1]])
    require((np.diff(limits) > 0).all(), "the visits are out of order or out of range")
    require(log.updates_per_epoch[:-1].all(), "the run goes on after an epoch with no update")


def check_history(log: TrainingLog) -> None:
    """The mistakes must be those that these weights make, and the standard rule's sums add up."""
    count, scorer = len(log.data), log.scorer
    units = directions(log.weights)
    for epoch in range(1, log.epochs + 1):
        rows = order_in(epoch, log.order, log.settings)
        earlier = (epoch - 1) * count
        facing = units[log.visits.searchsorted(earlier + np.arange(count), side="right")]
        wrong = (facing * scorer.signed.T[rows]).sum(axis=1) <= scorer.threshold[rows]
        logged = np.zeros(count, int)
        updates = slice(*log.epoch_ends[epoch - 1 : epoch + 1])
        logged[log.visits[updates] - earlier - 1] = log.errors[updates]
        require(
            np.array_equal(logged, wrong * (2 * log.data.y[rows] - 1)),
            f"the mistakes of epoch {epoch} do not follow from its points and weights",
        )
    if log.settings.standard:
        before, moves = (
            log.weights[:-1],
            log.settings.eta * log.errors[:, None] * log.inputs[log.rows],
        )
        off = abs(before + moves - log.weights[1:]) > 1e-9 * (abs(before) + abs(moves))
        bad = np.flatnonzero(off.any(axis=1) | (log.errors == 0))
        require(not len(bad), f"update {bad[:1].sum() + 1} does not follow from the one before")
