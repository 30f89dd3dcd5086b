"""The widest empty band between the two classes, in the plane that the perceptron sees."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..data.dataset import Array
from ..log.run import TrainingLog
from .separators import widest_separator
from .theory import is_separable, signed_inputs


class Band(NamedTuple):
    middle: Array  # weights with ‖w‖ = 1, so that z is the distance from the band's middle
    reach: float  # half its width


@lru_cache(maxsize=4)
def widest_band(log: TrainingLog) -> Band | None:
    """Without a bias, the band is centred on the origin. None if it has no measurable width."""
    if not is_separable(log):
        return None
    signed = signed_inputs(log)
    if log.model.bias:
        middle = midway(*(log.inputs[log.data.y == label, :-1] for label in (0, 1)))
    else:
        middle = widest_separator(signed)
    if middle is None or (reach := float((signed @ middle).min())) <= 0:
        return None
    return Band(middle, reach)


def midway(zeros: Array, ones: Array) -> Array | None:
    """The band faces the way in which the least step from a 0 to a 1 is greatest.

    There are too many such steps to list, so the one that fares worst is added until none is new.
    """
    if not (len(zeros) and len(ones)):
        return None
    pairs = [(0, 0)]
    while (w := widest_separator(np.array([ones[j] - zeros[i] for i, j in pairs]))) is not None:
        i, j = int((zeros @ w).argmax()), int((ones @ w).argmin())
        if (i, j) in pairs:
            return np.append(w, -(zeros[i] + ones[j]) @ w / 2)
        pairs.append((i, j))
    return None
