"""The weights that someone else's loop recorded, as one table with a row for each entry."""

from typing import Any

import numpy as np

from ..errors import InputError, require
from .dataset import Array

# Where a row keeps its bias, and whether as a threshold θ = −b.
LAYOUTS = ("last", "threshold", "first", "threshold_first")


def detached(numbers: Any) -> Any:
    """A tensor that tracks its gradient, or lives on a GPU, does not become an array as it is."""
    return numbers.detach().cpu() if hasattr(numbers, "detach") else numbers


def entry_row(entry: Any) -> Array:
    """A copy of one entry, which is a row of weights or a (w, b) pair, as one row."""
    parts = entry if isinstance(entry, tuple | list) else [entry]
    try:
        return np.concatenate([np.asarray(detached(part), float).ravel() for part in parts])
    except (TypeError, ValueError, OverflowError, RuntimeError):
        got = " ".join(repr(entry).split())
        raise InputError(f"weights must be a row of numbers or (w, b); got {got:.40}") from None


def history_rows(history: Any) -> Array:
    entries = np.asarray(history) if hasattr(history, "columns") else history
    require(len(entries), "the history is empty; its first entry must be the starting weights")
    try:
        table = np.array(entries, float).reshape(len(entries), -1)
    except (TypeError, ValueError, OverflowError, RuntimeError):  # pairs, or a fault to name
        rows = [entry_row(entry) for entry in entries]
        for number, row in enumerate(rows):
            if len(row) != len(rows[0]):
                raise InputError(
                    f"entry {number:,} of the history is {len(row)} wide,"
                    f" but the start is {len(rows[0])} wide"
                ) from None
        table = np.array(rows)
    return table


def history_table(history: Any, features: int) -> Array:
    """Rows of one number for each feature, and one more if there is a bias."""
    table = history_rows(history)
    require(
        table.shape[1] in (features, features + 1),
        f"the history is {table.shape[1]:,} wide, but this data needs {features + 1}:"
        f" a weight for each feature and then the bias, or {features} with no bias",
    )
    return table


def class_row(entry: Any, classes: int, features: int) -> Array:
    """A copy of one entry among several classes, as each class's w and b in turn."""
    paired = isinstance(entry, tuple | list) and len(entry) == 2
    try:
        parts = [np.array(detached(part), float) for part in (entry if paired else [entry])]
        table = np.column_stack(parts) if paired else parts[0]
        table = table.reshape(classes, -1) if table.ndim == 1 else table
    except (TypeError, ValueError, OverflowError, RuntimeError):
        table = np.empty(0)
    require(
        table.shape in ((classes, features + 1), (classes, features + paired)),
        f"with {classes} classes, an entry needs a row for each class: a weight for each feature"
        " and then the bias; or pick two with `classes`",
    )
    return table.ravel()


def class_table(history: Any, classes: int, features: int) -> Array:
    entries = np.asarray(history) if hasattr(history, "columns") else history
    return history_rows([class_row(entry, classes, features) for entry in entries])


def bias_last(table: Array, layout: str) -> Array:
    """Rows that were written in one of the LAYOUTS, as (w, b)."""
    rows = np.roll(table, -1, axis=1) if layout.endswith("first") else table.copy()
    if layout.startswith("threshold"):
        rows[:, -1] = 0 - rows[:, -1]
    return rows


def as_written(table: Array, layout: str) -> Array:
    rows = bias_last(table, layout.removesuffix("first"))
    return np.roll(rows, 1, axis=1) if layout.endswith("first") else rows
