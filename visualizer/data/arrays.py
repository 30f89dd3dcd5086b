"""Arrays, lists and DataFrames as a Dataset."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, time, timedelta
from typing import Any

import numpy as np

from ..errors import InputError, require
from ..text import Verbatim, abridged
from ..vocabulary import MAX_MAGNITUDE
from .dataset import Array, Dataset
from .pixels import evident_shape
from .tables.labels import MISSING, OTHER, codes_among, encode_labels, first_of_each
from .tables.numerals import tidy

TIMES = (date, time, timedelta, np.datetime64, np.timedelta64)


def from_arrays(
    X: Any, y: Any, name: str, features: Sequence[str] | None, classes: Sequence[object] | None
) -> Dataset:
    points = points_of(X)
    labels, texts = labels_of(y, len(points))
    wanted = None if classes is None else [str(label) for label in classes]
    codes, names = encode_labels(texts, wanted, "y")
    if wanted is None and (order := declared_order(y)):
        present = set(texts)
        codes, names = encode_labels(texts, [label for label in order if label in present], "y")
    kept = whole_rows(points, codes)
    if features is None:
        features = [c for c in getattr(X, "columns", ()) if isinstance(c, str)]
        features = features if len(features) == points.shape[1] else ()
    given = tuple(map(plain, first_of_each(labels, codes)))
    data = Dataset(
        Verbatim(name),
        points[kept],
        codes[kept],
        tuple(map(Verbatim, features)),
        names,
        labels=given,
    )
    return replace(data, shape=evident_shape(data.X, data.features))


def labels_of(y: Any, rows: int) -> tuple[list[object], list[str]]:
    """The labels as they were given, and as text, in which a missing one is empty."""
    labels: Array = np.ma.asarray(y, dtype=object).filled("")
    labels = labels[:, 0] if labels.shape[1:] == (1,) else labels
    require(labels.shape == (rows,), f"X has {rows:,} rows, but y has the shape {labels.shape}")
    return list(labels), ["" if is_gap(label) else str(label) for label in labels]


def plain(label: object) -> object:
    return label.item() if isinstance(label, np.generic) else label


def whole_rows(points: Array, codes: Array) -> Array:
    """The rows of the classes in use, none of which may lack a value."""
    gaps = np.flatnonzero((codes == MISSING) | (np.isnan(points).any(axis=1) & (codes != OTHER)))
    require(not len(gaps), f"row {gaps[:1].sum() + 1} has a missing value; drop or fill such rows")
    return np.asarray(codes != OTHER)


def samples_like(data: Dataset, X: Any, y: Any, skip_others: bool = False) -> tuple[Array, Array]:
    """More samples with the features and the classes of `data`."""
    points = points_like(data, X)
    codes = codes_among(labels_of(y, len(points))[1], data.labels, "y", skip_others)
    kept = whole_rows(points, codes)
    require(kept.any(), "there are no samples of the classes that were trained on")
    return points[kept], codes[kept]


def points_like(data: Dataset, X: Any) -> Array:
    """Rows of the features of `data`. A DataFrame's columns are matched by name."""
    columns = {tidy(c): c for c in getattr(X, "columns", ()) if isinstance(c, str)}
    names = list(map(tidy, data.features))
    if columns.keys() >= set(names) and len(set(names)) == len(names):
        X = X[[columns[name] for name in names]]
    else:
        require(
            not columns.keys() & set(names),
            f"X must have the columns {abridged(list(data.features), 6)};"
            f" got {abridged(list(columns.values()), 6)}",
        )
    points = points_of(X)
    if len(names) > 1 and np.ndim(X) == 1:  # one point on its own
        points = points.T
    require(
        points.shape[1] == len(names),
        f"X must be rows of {len(names)} features; got the shape {points.shape}",
    )
    require(not (abs(points) > MAX_MAGNITUDE).any(), "X must be finite and no larger than 1e100")
    return points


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
