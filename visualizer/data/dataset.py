"""Labelled points, with the names that pictures use for them."""

import re
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from ..errors import InputError, require, require_switch, require_text
from ..vocabulary import MAX_CLASSES, MAX_FEATURES, MAX_MAGNITUDE, MAX_ROWS

Array = NDArray[Any]
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
PLAIN_CODES, SIGNED_CODES = ("0", "1"), ("−1", "+1")


def frozen(values: ArrayLike, dtype: DTypeLike) -> Array:
    """A copy that nobody can write to."""
    array = np.array(values, dtype=dtype, order="C")
    array.flags.writeable = False
    return array


def real_numbers(name: str, values: ArrayLike) -> Array:
    try:
        return frozen(values, float)
    except (TypeError, ValueError, OverflowError):
        raise InputError(f"{name} must hold only numbers, in rows of one length") from None


def whole_numbers(name: str, values: ArrayLike) -> Array:
    array = real_numbers(name, values)
    require(
        array.ndim == 1 and (abs(array) < 2**53).all() and (array == np.floor(array)).all(),
        f"{name} must be a list of whole numbers",
    )
    return frozen(array, np.int64)


def texts(name: str, values: object, count: int) -> tuple[str, ...]:
    names = tuple(values) if isinstance(values, tuple | list) else ()
    require(
        len(names) == count and all(isinstance(text, str) for text in names),
        f"{name} must be {count} names; got {values!r:.60}",
    )
    return names


def numbered_features(count: int) -> tuple[str, ...]:
    return tuple(f"x{j + 1}".translate(SUBSCRIPTS) for j in range(count))


def label_named(name: str) -> object:
    """3 for "class 3", −1 for "y = −1", and any other name as it is."""
    found = re.fullmatch(r"(?:class |y = )([-+]?[0-9]{1,18})(\.[0-9]+)?", name.replace("−", "-"))
    if not found:
        return name
    return float(found[1] + found[2]) if found[2] else int(found[1])


@dataclass(frozen=True, eq=False)
class Dataset:
    name: str
    X: Array
    y: Array
    features: tuple[str, ...] = ()
    classes: tuple[str, ...] = ("class 0", "class 1")
    arriving: bool = False  # the points come one at a time, and are drawn as they arrive
    truth: tuple[float, ...] | None = None  # the normal u of the halfplane that labelled them
    codes: tuple[str, ...] = PLAIN_CODES  # how the arithmetic spells the two labels
    shape: tuple[int, ...] | None = None  # rows and columns, if the features are pixels
    labels: tuple[Any, ...] = ()  # each class as the user gave it; by default, as it is named
    test_X: Array | None = None  # samples that are scored but never trained on
    test_y: Array | None = None
    lift: tuple[str, ...] = ()  # the expressions that made the last columns from the others

    def __post_init__(self) -> None:
        require_text("`name`", self.name)
        require_switch("`arriving`", self.arriving)
        X = real_numbers("`X`", self.X)
        require(X.ndim == 2 and X.size, f"`X` must be rows of features; got the shape {X.shape}")
        rows, columns = X.shape
        require(rows <= MAX_ROWS, f"{rows:,} rows is past the limit of {MAX_ROWS:,}")
        require(columns <= MAX_FEATURES, f"{columns} features is past the limit of {MAX_FEATURES}")
        require(
            np.abs(X).max() <= MAX_MAGNITUDE,
            f"features must be finite numbers no larger than {MAX_MAGNITUDE:g}",
        )
        require(np.shape(self.y) == (rows,), f"{rows:,} rows need {rows:,} labels")
        count = len(self.classes) if isinstance(self.classes, tuple | list) else 2
        count = min(max(count, 2), MAX_CLASSES)
        require(np.isin(self.y, range(count)).all(), f"labels must be from 0 to {count - 1}")
        vars(self).update(
            X=X,
            y=frozen(self.y, np.int8),
            features=texts("`features`", self.features or numbered_features(columns), columns),
            classes=texts("`classes`", self.classes, count),
            codes=texts("`codes`", self.codes, 2),
            arriving=bool(self.arriving),
        )
        if self.truth is not None:
            truth = real_numbers("`truth`", self.truth)
            require(
                truth.shape == (columns,) and 0 < abs(truth).max() <= MAX_MAGNITUDE,
                f"`truth` must be {columns} finite numbers, not all zero",
            )
            vars(self).update(truth=tuple(truth.tolist()))
        if self.shape is not None:
            shape = whole_numbers("`shape`", self.shape).tolist()
            require(
                len(shape) == 2 and min(shape) > 0 and shape[0] * shape[1] == columns,
                f"`shape` must be rows by columns that make {columns:,} pixels, one for each"
                f" feature; got {'x'.join(map(str, shape)):.40}",
            )
            vars(self).update(shape=tuple(shape))
        vars(self).update(labels=tuple(self.labels) or tuple(map(label_named, self.classes)))
        require(len(self.labels) == len(self.classes), "`labels` must have one for each class")
        vars(self).update(lift=texts("`lift`", self.lift, min(len(self.lift), columns - 1)))
        if test := self.test:
            vars(self).update(test_X=test.X, test_y=test.y)

    def __len__(self) -> int:
        return len(self.y)

    @property
    def test(self) -> "Dataset | None":
        """The test points, as data of their own."""
        if self.test_X is None or self.test_y is None:
            return None
        return replace(self, X=self.test_X, y=self.test_y, test_X=None, test_y=None)

    @property
    def given(self) -> "Dataset":
        """The data without its lifted inputs."""
        if not self.lift:
            return self
        own = slice(-len(self.lift))
        return replace(
            self,
            X=self.X[:, own],
            features=self.features[own],
            truth=self.truth and self.truth[own],
            shape=None,
            test_X=None if self.test_X is None else self.test_X[:, own],
            lift=(),
        )

    @property
    def planar(self) -> bool:
        return len(self.features) == 2
