"""The table of updates as CSV, for checking by hand."""

import csv
from pathlib import Path

import numpy as np

from ..data.tables.numerals import tidy
from ..log.run import TrainingLog
from ..progress import tracked
from .atomic import replacing

ROWS_AT_ONCE = 2000


def header(log: TrainingLog) -> list[str]:
    """A user's own words always follow ours, so no cell can begin as a formula does."""
    numbers = range(1, len(log.data.features) + 1)
    scaled = "standardized " * log.model.standardized
    inputs = [
        f"x{j}" if tidy(name) == f"x{j}" and not scaled else f"x{j} ({scaled}{name})"
        for j, name in zip(numbers, log.data.features, strict=True)
    ]
    weights = [f"w{j}" for j in numbers] + ["b"] * log.model.bias
    return [
        *("update", "epoch", "sample", *inputs, "y", "z", "prediction", "error"),
        *(f"{name}_before" for name in weights),
        *(*weights, "accuracy", "pocket_accuracy"),
    ]


def rows(log: TrainingLog, updates: np.ndarray) -> np.ndarray:
    samples, errors = log.rows[updates - 1], log.errors[updates - 1]
    x, y, before = log.inputs[samples], log.data.y[samples], log.weights[updates - 1]
    z = log.scorer.paired_scores(before, samples)
    epochs = (log.visits[updates - 1] - 1) // len(log.data) + 1
    features = x[:, : len(log.data.features)]
    scores = log.accuracies(updates), log.pocket_accuracies(updates)
    columns = updates, epochs, samples + 1, features, y, z, y - errors, errors, before
    return np.column_stack([*columns, log.weights[updates], *scores])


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
            np.savetxt(file, rows(log, updates), "%.12g", ",", "\r\n")
