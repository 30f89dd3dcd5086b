"""Arrays, lists and DataFrames as a Dataset."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..errors import InputError, require
from .dataset import Array, Dataset
from .labels import MISSING, OTHER, encode_labels


def from_arrays(
    X: Any, y: Any, name: str, features: Sequence[str] | None, classes: Sequence[object] | None
) -> Dataset:
    try:
        points: Array = np.ma.asarray(X, dtype=float).filled(np.nan)
    except (TypeError, ValueError) as error:
        raise InputError(f"X must be rows of numbers, all of one length ({error})") from None
    points = points[:, None] if points.ndim == 1 else points
    labels: Array = np.ma.asarray(y, dtype=object).filled("")
    labels = labels[:, 0] if labels.shape[1:] == (1,) else labels
    require(points.ndim == 2, f"X must be rows of numbers; got the shape {points.shape}")
    require(
        labels.shape == points.shape[:1],
        f"X has {len(points):,} rows, but y has the shape {labels.shape}",
    )

    texts = ["" if label is None else str(label) for label in labels]
    codes, names = encode_labels(texts, None if classes is None else [str(c) for c in classes], "y")
    gaps = np.flatnonzero((codes == MISSING) | (np.isnan(points).any(axis=1) & (codes != OTHER)))
    require(not len(gaps), f"row {gaps[:1].sum() + 1} has a missing value; drop or fill such rows")
    if features is None:
        features = [c for c in getattr(X, "columns", ()) if isinstance(c, str)]
        features = features if len(features) == points.shape[1] else ()
    return Dataset(
        name, points[codes != OTHER], codes[codes != OTHER], tuple(map(str, features)), names
    )
