"""Someone else's model, known only by what it predicted each time that it was recorded."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike

from ..data.dataset import Array, Dataset, whole_numbers
from ..errors import InputError, require
from ..vocabulary import MAX_PREDICTIONS
from .model import Floats, Model
from .outline import from_rings, rings_in
from .scoring import CurvedScorer

GRAIN = 4096  # places on an outline are kept in whole parts of the window, this many across


@dataclass(frozen=True, eq=False)
class Sampled(Model):
    """A row of weights is only the number of an entry. `shift` and `scale` are the window's
    lower corner and its size."""

    kind: ClassVar[str] = "sampled"

    changes: Sequence[Array] = ()  # for each entry, the rows that changed class; all start in 0
    rings: Sequence[Sequence[Array]] = ()  # for each entry, its outline as x, y, dx, dy, dx, dy…

    def __post_init__(self) -> None:
        super().__post_init__()
        changes = [whole_numbers("`changes`", rows) for rows in self.changes]
        rings = [[whole_numbers("`rings`", ring) for ring in entry] for entry in self.rings]
        require(len(changes) == len(rings), "`changes` and `rings` do not match in length")
        for ring in (ring for entry in rings for ring in entry):
            require(
                len(ring) >= 4 and len(ring) % 2 == 0 and not ring[2::2].sum() | ring[3::2].sum(),
                "each of the `rings` must end where it starts",
            )
        vars(self).update(changes=changes, rings=rings)

    @classmethod
    def of(
        cls, corner: Array, size: Array, predictions: Sequence[Array], outlines: Sequence[Array]
    ) -> "Sampled":
        changes = [np.flatnonzero(old != new) for old, new in pairwise([False, *predictions])]
        rings = [
            [
                np.diff(np.rint(ring * GRAIN), axis=0, prepend=0).ravel()
                for ring in rings_in(outline)
            ]
            for outline in outlines
        ]
        return cls(corner, size, bias=False, tie="negative", changes=changes, rings=rings)

    @property
    def width(self) -> int:
        return 1

    @cached_property
    def outlines(self) -> list[Array]:
        return [
            from_rings(ring.reshape(-1, 2).cumsum(axis=0) / GRAIN for ring in entry)
            for entry in self.rings
        ]

    def check_fits(self, weights: Array, data: Dataset) -> None:
        require(
            np.array_equal(weights[:, 0], np.arange(len(self.changes))),
            "`weights` must count the entries of a sampled `model`",
        )
        require(len(weights) * len(data) <= MAX_PREDICTIONS, "`model` has too many entries")
        rows = np.concatenate(self.changes)
        require(((rows >= 0) & (rows < len(data))).all(), "`changes` names a row that is not there")

    def scorer(self, data: Dataset) -> "Recalled":
        changed = np.zeros((len(self.changes), len(data)), bool)
        for entry, rows in zip(changed, self.changes, strict=True):
            entry[rows] = True
        return Recalled(data, np.logical_xor.accumulate(changed))

    def decision(self, weights: Array, X: ArrayLike) -> Array:
        raise InputError("this log keeps a model's boundary, not the model; ask the model itself")

    def split(self, weights: Array) -> tuple[Floats, float]:
        return (), 0.0


class Recalled(CurvedScorer):
    """Only the side of each sample is known, so every score is −1 or +1."""

    packed = ("predictions", "y", "tie_is_right")

    def __init__(self, data: Dataset, predictions: Array) -> None:
        super().__init__(data.X, data.y, "negative")
        self.predictions = predictions

    def scores(self, weights: Array) -> Array:
        return np.where(self.predictions[weights[..., 0].astype(int)], 1.0, -1.0)

    def paired_scores(self, weights: Array, rows: Array) -> Array:
        return np.where(self.predictions[weights[..., 0].astype(int), rows], 1.0, -1.0)
