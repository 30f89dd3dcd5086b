"""Arrays, lists and DataFrames as a Dataset."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, time, timedelta
from typing import Any

import numpy as np

from ..errors import InputError, require
from .dataset import Array, Dataset
from .pixels import evident_shape
from .tables.labels import MISSING, OTHER, encode_labels

TIMES = (date, time, timedelta, np.datetime64, np.timedelta64)


def from_arrays(
    X: Any, y: Any, name: str, features: Sequence[str] | None, classes: Sequence[object] | None
) -> Dataset:
    points = points_of(X)
    labels = label_column(y)
    require(
        labels.shape == points.shape[:1],
        f"X has {len(points):,} rows, but y has the shape {labels.shape}",
    )

    codes, names = encoded(y, labels, classes)
    gaps = np.flatnonzero((codes == MISSING) | (np.isnan(points).any(axis=1) & (codes != OTHER)))
    require(not len(gaps), f"row {gaps[:1].sum() + 1} has a missing value; drop or fill such rows")
    if features is None:
        features = [c for c in getattr(X, "columns", ()) if isinstance(c, str)]
        features = features if len(features) == points.shape[1] else ()
    data = Dataset(
        name, points[codes != OTHER], codes[codes != OTHER], tuple(map(str, features)), names
    )
    return replace(data, shape=evident_shape(data.X, data.features))


def label_column(y: Any) -> Array:
    labels: Array = np.ma.asarray(y, dtype=object).filled("")
    return labels[:, 0] if labels.shape[1:] == (1,) else labels


def encoded(
    y: Any, labels: Array, classes: Sequence[object] | None
) -> tuple[Array, tuple[str, ...]]:
    texts = ["" if is_gap(label) else str(label) for label in labels]
    wanted = None if classes is None else [str(label) for label in classes]
    codes, names = encode_labels(texts, wanted, "y")
    if wanted is None and (order := declared_order(y)):
        present = set(texts)
        codes, names = encode_labels(texts, [label for label in order if label in present], "y")
    return codes, names


def labels_of(y: Any, classes: Sequence[object] | None) -> list[Any]:
    """The user's own label for each class, in the classes' order."""
    labels = label_column(y)
    codes, names = encoded(y, labels, classes)
    return [labels[codes == code][:1].tolist()[0] for code in range(len(names))]


def points_of(X: Any) -> Array:
    """Missing values become NaN."""
    try:
        given: Any = np.ma.asarray(X.toarray() if hasattr(X, "toarray") else X)
        kinds = set(map(type, given.data.flat)) if given.dtype == object else {given.dtype.type}
        require(
            not any(issubclass(kind, TIMES) for kind in kinds),
            "X holds dates or durations; turn them into numbers, such as days since the first",
        )
        require(
            not any(issubclass(kind, complex | np.complexfloating) for kind in kinds),
            "X holds complex numbers; features must be real",
        )
        if given.dtype == object:
            given = np.where(np.vectorize(is_gap, [bool])(given.data), np.nan, given.filled(np.nan))
        points: Array = np.ma.filled(given.astype(float), np.nan)
    except InputError:
        raise
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(f"X must be rows of numbers, all of one length ({error})") from None
    points = points[:, None] if points.ndim == 1 else points
    require(points.ndim == 2, f"X must be rows of numbers; got the shape {points.shape}")
    return points


def is_gap(value: object) -> bool:
    """None, or the NA and NaT of pandas and NumPy."""
    return value is None or (not isinstance(value, str | float) and str(value) in ("<NA>", "NaT"))


def declared_order(y: Any) -> list[str]:
    """The labels from low to high, if y is an ordered Categorical or one column of them."""
    kind = next(iter(y.dtypes)) if hasattr(y, "columns") else getattr(y, "dtype", None)
    categories = getattr(kind, "categories", ()) if getattr(kind, "ordered", False) else ()
    return [str(label) for label in categories]
