"""The table of updates as CSV, for checking by hand."""

import csv
from io import StringIO
from pathlib import Path

import numpy as np

from ..data.dataset import Array
from ..data.tables.numerals import tidy
from ..log.route import UNKNOWN
from ..log.run import TrainingLog
from ..progress import tracked
from .atomic import replacing

ROWS_AT_ONCE = 2000


def header(log: TrainingLog) -> list[str]:
    """A user's own words always follow ours, so no cell can begin as a formula does."""
    if not log.linear:
        return ["update", "accuracy", "pocket_accuracy"]
    numbers = range(1, len(log.data.features) + 1)
    scaled = "standardized " if log.model.standardized else ""
    inputs = [
        f"x{j}" if tidy(name) == f"x{j}" and not scaled else f"x{j} ({scaled}{name})"
        for j, name in zip(numbers, log.data.features, strict=True)
    ]
    weights = [f"w{j}" for j in numbers] + (["b"] if log.model.bias else [])
    scores = ["z"]
    if log.several:
        labels = range(len(log.data.classes))
        scores = [f"z_class{label}" for label in labels]
        weights = [f"{name}_class{label}" for label in labels for name in weights]
    return [
        *("update", "epoch", "sample", *inputs, "y", *scores, "prediction", "error"),
        *(f"{name}_before" for name in weights),
        *(*weights, "accuracy", "pocket_accuracy"),
    ]


def rows(log: TrainingLog, updates: Array) -> Array:
    """NaN stands for what the log does not know."""
    scores = log.accuracies(updates), log.pocket_accuracies(updates)
    if not log.linear:
        return np.column_stack([updates, *scores])
    samples, errors = log.rows[updates - 1], log.errors[updates - 1]
    x, y = log.inputs[samples, : len(log.data.features)], log.data.y[samples]
    before = log.weights[updates - 1]
    z = log.scorer.paired_each(log.judges[updates - 1], samples)
    guesses = np.column_stack([samples + 1, x, y, z, y - errors, errors])
    guesses[samples == UNKNOWN] = np.nan
    epochs = log.epoch_visits.searchsorted(log.visits[updates - 1]).astype(float)
    if not log.epochs:
        epochs[:] = np.nan
    return np.column_stack([updates, epochs, guesses, before, log.weights[updates], *scores])


def write_table(log: TrainingLog, path: Path) -> None:
    starts = range(1, log.updates + 1, ROWS_AT_ONCE)
    # Excel reads UTF-8 only after a byte-order mark, which plain ASCII can do without.
    encoding = "utf-8" if "".join(header(log)).isascii() else "utf-8-sig"
    with (
        replacing(path) as draft,
        draft.open("w", encoding=encoding, errors="replace", newline="") as file,
    ):
        csv.writer(file, quoting=csv.QUOTE_ALL).writerow(header(log))
        for start in tracked(starts, len(starts), "writing"):
            updates = np.arange(start, min(start + ROWS_AT_ONCE, log.updates + 1))
            text = StringIO()
            np.savetxt(text, rows(log, updates), "%.12g", ",", "\r\n")
            file.write(text.getvalue().replace("nan", ""))
