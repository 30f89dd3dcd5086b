"""What a log says about one moment."""

from typing import NamedTuple

from .model import Floats


class Pocket(NamedTuple):
    w: Floats
    b: float
    accuracy: float
    epoch: int  # 0, like `update`, while the pocket holds the initial weights
    update: int


class Step(NamedTuple):
    """One visit, counted from 1. From `sample` to `prediction` are None if it is not known."""

    visit: int
    epoch: int  # 0 if the run has no epochs
    update: int  # updates so far, this visit included
    updated: bool
    sample: int | None
    x: Floats | None
    y: int | None
    z: float | None
    prediction: int | None
    error: int
    w_before: Floats
    b_before: float
    w: Floats
    b: float
    accuracy: float
    pocket: Pocket
