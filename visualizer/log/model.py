"""How a row of weights scores points. The log asks its model, and assumes no shape of boundary."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike

from ..data.dataset import Array, Dataset, frozen
from ..errors import InputError, require, require_choice, require_switch
from ..vocabulary import MAX_MAGNITUDE, TIES
from .scoring import ROUNDING, SIZES, Scorer, snapped

Floats = tuple[float, ...]


@dataclass(frozen=True, eq=False)
class Model(ABC):
    """Any model. Its inputs are (x − shift)/scale."""

    kind: ClassVar[str]

    shift: Array
    scale: Array
    bias: bool = True
    tie: str = "positive"
    standardized: bool = False
    tolerance: str = "terms"

    def __post_init__(self) -> None:
        for name in "shift", "scale":
            object.__setattr__(self, name, frozen(getattr(self, name), float))
        for name in "bias", "standardized":
            require_switch(f"`{name}`", getattr(self, name))
            object.__setattr__(self, name, bool(getattr(self, name)))
        require_choice("`tie`", self.tie, TIES)
        require_choice("`tolerance`", self.tolerance, SIZES)
        require(
            self.shift.ndim == 1
            and self.shift.shape == self.scale.shape
            and np.isfinite([self.shift, self.scale]).all()
            and (self.scale > 0).all(),
            "`shift` and `scale` must hold a finite number for each feature, `scale` above 0",
        )

    @classmethod
    def on(
        cls, data: Dataset, bias: bool = True, tie: str = "positive", standardize: bool = False
    ) -> Self:
        """The model for these features, as they are or at mean 0 and spread 1."""
        X = data.X
        if not standardize:
            return cls(np.zeros(X.shape[1]), np.ones(X.shape[1]), bias, tie)
        scale = np.where(np.ptp(X, axis=0) == 0, 1, spread(X))
        return cls(middle(X), scale, bias, tie, standardized=True)

    def inputs(self, X: ArrayLike) -> Array:
        """The vectors that the weights multiply, each ending in a 1 if there is a bias."""
        points = np.asarray(X, float)
        require(
            points.ndim == 2 and points.shape[1] == len(self.shift),
            f"`X` must be rows of {len(self.shift)} features; got the shape {points.shape}",
        )
        ones = np.ones((len(points), int(self.bias)))
        return frozen(np.hstack([(points - self.shift) / self.scale, ones]), float)

    @property
    @abstractmethod
    def width(self) -> int:
        """The numbers in a row of weights."""

    @abstractmethod
    def scorer(self, data: Dataset) -> Scorer: ...

    @abstractmethod
    def decision(self, weights: Array, X: ArrayLike) -> Array: ...

    @abstractmethod
    def split(self, weights: Array) -> tuple[Floats, float]: ...

    def check_fits(self, weights: Array, data: Dataset) -> None:  # noqa: B027
        """Refuse weights or data that cannot be this model's, for a reason of its own."""

    def in_original_units(self, weights: Array) -> Array:
        raise InputError("only a linear model has one w and b in the data's units")


class Linear(Model):
    """z = w·(x − shift)/scale + b. The bias, if there is one, is the last weight."""

    kind: ClassVar[str] = "linear"

    @property
    def width(self) -> int:
        return len(self.shift) + self.bias

    def scorer(self, data: Dataset) -> Scorer:
        inputs = self.inputs(data.X)
        require(abs(inputs).max() <= MAX_MAGNITUDE, "`shift` and `scale` do not suit the data")
        return Scorer(inputs, data.y, self.tie, self.tolerance)

    def decision(self, weights: Array, X: ArrayLike) -> Array:
        """z of each point, exactly 0 for a tie."""
        inputs, sizes = self.inputs(X), SIZES[self.tolerance]
        return snapped(inputs @ weights, sizes(inputs) @ sizes(weights))

    def split(self, weights: Array) -> tuple[Floats, float]:
        """One row of weights as w and b."""
        row = weights.tolist()
        return (tuple(row[:-1]), row[-1]) if self.bias else (tuple(row), 0.0)

    def in_original_units(self, weights: Array) -> Array:
        """Rows of (w, b) that give the same z on the data as it was before standardizing."""
        features = len(self.shift)
        w = weights[..., :features] / self.scale
        b = weights[..., features:].sum(axis=-1) - w @ self.shift
        return np.concatenate([w, b[..., None]], axis=-1)


def middle(X: Array) -> Array:
    """Each column's mean, such that the 0.2 of 0.1, 0.2 and 0.3 is exactly at it."""
    mean = X.mean(axis=0)
    nearest = X[abs(X - mean).argmin(axis=0), np.arange(X.shape[1])]
    at_it = abs(nearest - mean) <= ROUNDING * X.std(axis=0) + 4 * np.spacing(abs(mean))
    return np.asarray(np.where(at_it | (np.ptp(X, axis=0) == 0), nearest, mean))


def spread(X: Array) -> Array:
    """Each column's standard deviation. Scaling by a power of 2 keeps tiny squares above 0."""
    powers = np.frexp(abs(X).max(axis=0))[1]
    return np.asarray(np.ldexp(np.ldexp(X, -powers).std(axis=0), powers))
