"""From the scores of any model to classes, and to the user's own labels."""

import numpy as np

from ..data.dataset import Array
from .scoring import ON_THE_LINE


def classes_from(z: Array, tie: str, y: Array | None = None) -> Array:
    """`z` has a score for each point, or a row with one for each class.

    Where z = 0 counts as a mistake, it is the wrong class if `y` is known, and else the second.
    """
    if z.ndim == 2:
        return np.asarray(z.argmax(axis=1))
    return np.where(z == 0, np.take(ON_THE_LINE[tie], 0 if y is None else y), z > 0)


def label_array(labels: tuple[object, ...]) -> Array:
    """Labels of mixed kinds stay as they are, where NumPy would make text of them all."""
    return np.array(labels, dtype=None if len(set(map(type, labels))) == 1 else object)
