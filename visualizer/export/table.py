"""The table of updates, or of all visits, as CSV, for checking by hand."""

import csv
from io import StringIO
from pathlib import Path

import numpy as np

from ..data.dataset import Array
from ..data.tables.numerals import tidy
from ..log.route import UNKNOWN
from ..log.run import TrainingLog
from ..progress import tracked
from ..story.moments import step_count
from .atomic import replacing

ROWS_AT_ONCE = 2000


def header(log: TrainingLog) -> list[str]:
    """A user's own words always follow ours, so no cell can begin as a formula does."""
    if not (log.linear or log.several):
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


def rows(log: TrainingLog, visits: Array) -> Array:
    """NaN stands for what the log does not know."""
    before, after = log.visits.searchsorted(visits), log.visits.searchsorted(visits, "right")
    scores = log.accuracies(after), log.pocket_accuracies(after)
    if not (log.linear or log.several):
        return np.column_stack([after, *scores])
    samples, judges = log.route.rows_at(visits), log.judges[before]
    errors = log.scorer.paired_errors(judges, samples)
    errors[after > before] = log.errors[before[after > before]]
    x, y = log.inputs[samples, : len(log.data.features)], log.data.y[samples]
    z = log.scorer.paired_each(judges, samples)
    guesses = np.column_stack([samples + 1, x, y, z, y - errors, errors])
    guesses[samples == UNKNOWN] = np.nan
    epochs = log.epoch_visits.searchsorted(visits).astype(float)
    if not log.epochs:
        epochs[:] = np.nan
    weights = log.weights[before], log.weights[after]
    return np.column_stack([after, epochs, guesses, *weights, *scores])


def write_table(log: TrainingLog, path: Path, pace: str = "update") -> None:
    """At the pace `sample` there is a row for every visit, and a first column that counts them."""
    every, count = pace == "sample", step_count(log, pace)
    starts = range(0, count, ROWS_AT_ONCE)
    names = ["visit", *header(log)] if every else header(log)
    # Excel reads UTF-8 only after a byte-order mark, which plain ASCII can do without.
    encoding = "utf-8" if "".join(names).isascii() else "utf-8-sig"
    with (
        replacing(path) as draft,
        draft.open("w", encoding=encoding, errors="replace", newline="") as file,
    ):
        csv.writer(file, quoting=csv.QUOTE_ALL).writerow(names)
        for start in tracked(starts, len(starts), "writing"):
            steps = np.arange(start, min(start + ROWS_AT_ONCE, count)) + 1
            if every:
                table = np.column_stack([steps, rows(log, steps)])
            else:
                table = rows(log, log.visits[steps - 1])
            text = StringIO()
            np.savetxt(text, table, "%.12g", ",", "\r\n")
            file.write(text.getvalue().replace("nan", ""))
