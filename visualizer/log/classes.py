"""Three classes or more. Each has its own w and b, and the highest z wins; on a tie, the first."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike

from ..data.dataset import Array, Dataset
from ..errors import require, require_whole
from ..vocabulary import MAX_CLASSES
from .model import Linear, Model
from .scoring import BLOCK, ROUNDING, Scorer, rough_directions


def ranked(weights: Array, inputs: Array) -> Array:
    """z by class and sample, each lowered by a rounding error for every class before it.

    So no two are equal, and the first of the classes that tie is the highest.
    `weights` ends in a row for each class.
    """
    allowance = ROUNDING * (abs(weights).max(axis=-2) @ abs(inputs).T) + 1e-300
    places = np.arange(weights.shape[-2])[:, None]
    return np.asarray(weights @ inputs.T - places * allowance[..., None, :])


@dataclass(frozen=True, eq=False)
class Classes(Model):
    """A row of weights holds the first class's w and b, then the second's, and so on."""

    kind: ClassVar[str] = "classes"

    count: int = 3

    def __post_init__(self) -> None:
        super().__post_init__()
        require_whole("`count`", self.count, 3, MAX_CLASSES)

    @property
    def each(self) -> Linear:
        """The model of one class's z."""
        return Linear(self.shift, self.scale, self.bias, standardized=self.standardized)

    @property
    def width(self) -> int:
        return self.count * self.each.width

    def by_class(self, weights: Array) -> Array:
        return weights.reshape(*weights.shape[:-1], self.count, weights.shape[-1] // self.count)

    def check_fits(self, weights: Array, data: Dataset) -> None:
        require(len(data.classes) == self.count, "`model` is for another number of classes")

    def scorer(self, data: Dataset) -> Scorer:
        return ClassScorer(self.inputs(data.X), data.y, self.count)

    def decision(self, weights: Array, X: ArrayLike) -> Array:
        """A row for each point, with each class's z. The first of those that tie is the highest."""
        inputs, table = self.inputs(X), self.by_class(weights)
        z = inputs @ table.T
        z[np.arange(len(z)), ranked(table, inputs).argmax(axis=0)] = z.max(axis=1)
        return np.asarray(z)

    def split(self, weights: Array) -> tuple[Any, Any]:
        """Each class's w, and each class's b."""
        w, b = zip(*map(self.each.split, self.by_class(weights)), strict=True)
        return w, b

    def in_original_units(self, weights: Array) -> Array:
        """A row of (w, b) for each class."""
        return self.each.in_original_units(self.by_class(weights))


class ClassScorer(Scorer):
    """A sample's score is its lead: the z of its own class, less the highest of the others."""

    packed = ("inputs", "y", "classes")
    straight = False

    def __init__(self, inputs: Array, y: Array, classes: int) -> None:
        self.inputs, self.y, self.classes = inputs, y, classes
        self.batch = max(16, BLOCK // (classes * len(y)))

    @property
    def cost(self) -> int:
        return super().cost * self.classes

    def by_class(self, weights: Array) -> Array:
        return weights.reshape(*weights.shape[:-1], self.classes, weights.shape[-1] // self.classes)

    def scores(self, weights: Array) -> Array:
        return lead(self.by_class(weights) @ self.inputs.T, self.y, axis=-2)

    def right_in_full(self, weights: Array) -> Array:
        z = ranked(self.by_class(weights), self.inputs)
        return np.asarray(z[..., self.y, np.arange(len(self.y))] == z.max(axis=-2))

    def only(self, rows: Array) -> Scorer:
        return ClassScorer(self.inputs[rows], self.y[rows], self.classes)

    def rough_scores(self, rough: Array) -> Array:
        table, leads = self.by_class(rough), np.empty((len(rough), len(self.y)), np.float32)
        for label, (members, inputs) in enumerate(self.rough_classes):
            others = np.delete(table, label, axis=1).swapaxes(0, 1)
            gaps = (table[:, label] - others).reshape(-1, len(inputs)) @ inputs
            leads[:, members] = gaps.reshape(self.classes - 1, len(rough), len(members)).min(axis=0)
        return leads / 2  # two classes' weights double the doubt

    @cached_property
    def rough_classes(self) -> list[tuple[Array, Array]]:
        """The samples of each class, and their inputs as columns."""
        rough = rough_directions(self.inputs)
        classes = [np.flatnonzero(self.y == label) for label in range(self.classes)]
        return [(members, rough[members].T.copy()) for members in classes]

    def paired_each(self, weights: Array, rows: Array) -> Array:
        return np.asarray(np.vecdot(self.by_class(weights), self.inputs[rows][..., None, :]))

    def paired_scores(self, weights: Array, rows: Array) -> Array:
        return lead(self.paired_each(weights, rows), self.y[rows], axis=-1)

    def paired_errors(self, weights: Array, rows: Array) -> Array:
        sizes = np.vecdot(abs(self.by_class(weights)).max(axis=-2), abs(self.inputs[rows]))
        allowance = (ROUNDING * sizes + 1e-300)[..., None] * np.arange(self.classes)
        return np.asarray(self.y[rows] - (self.paired_each(weights, rows) - allowance).argmax(-1))


def lead(z: Array, y: Array, axis: int) -> Array:
    """`z` has the classes along this axis, and is overwritten."""
    own = np.expand_dims(np.broadcast_to(y, z.take(0, axis).shape), axis)
    mine = np.take_along_axis(z, own, axis).squeeze(axis)
    np.put_along_axis(z, own, -np.inf, axis)
    best = z.max(axis)
    return np.where(abs(mine - best) <= ROUNDING * (abs(mine) + abs(best)), 0.0, mine - best)
