"""Labelled points, with the names that pictures use for them."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from ..errors import require
from ..vocabulary import MAX_FEATURES, MAX_MAGNITUDE, MAX_ROWS

Array = NDArray[Any]
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def frozen(values: ArrayLike, dtype: DTypeLike) -> Array:
    """A copy that nobody can write to."""
    array = np.array(values, dtype=dtype, order="C")
    array.flags.writeable = False
    return array


@dataclass(frozen=True, eq=False)
class Dataset:
    name: str
    X: Array
    y: Array
    features: tuple[str, ...] = ()
    classes: tuple[str, ...] = ("class 0", "class 1")
    online: bool = False  # the points arrive one by one, and labels are spoken of as ±1
    truth: tuple[float, ...] | None = None  # the normal u of the halfplane that labelled them

    def __post_init__(self) -> None:
        X = frozen(self.X, float)
        require(X.ndim == 2 and X.size, f"expected rows of features; got the shape {X.shape}")
        rows, columns = X.shape
        require(rows <= MAX_ROWS, f"{rows:,} rows is past the limit of {MAX_ROWS:,}")
        require(columns <= MAX_FEATURES, f"{columns} features is past the limit of {MAX_FEATURES}")
        require(
            np.abs(X).max() <= MAX_MAGNITUDE,
            f"features must be finite numbers no larger than {MAX_MAGNITUDE:g}",
        )
        require(np.shape(self.y) == (rows,), f"{rows:,} rows need {rows:,} labels")
        require(np.isin(self.y, (0, 1)).all(), "labels must be 0 or 1")
        names = self.features or tuple(f"x{j + 1}".translate(SUBSCRIPTS) for j in range(columns))
        require(len(names) == columns, f"{columns} features need {columns} names")
        require(len(self.classes) == 2, "there must be two class names")
        if self.truth is not None:
            require(
                len(self.truth) == columns and 0 < np.abs(self.truth).max() <= MAX_MAGNITUDE,
                f"`truth` must be {columns} finite numbers, not all zero",
            )
        object.__setattr__(self, "X", X)
        object.__setattr__(self, "y", frozen(self.y, np.int8))
        object.__setattr__(self, "features", names)

    def __len__(self) -> int:
        return len(self.y)

    @property
    def planar(self) -> bool:
        return len(self.features) == 2
