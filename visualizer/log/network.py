"""One hidden layer: h = tanh(Wx + b) and z = v·h + c."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike

from ..data.dataset import Array, Dataset
from ..errors import require, require_whole
from ..vocabulary import MAX_HIDDEN, MAX_MAGNITUDE
from .model import Floats, Linear, Model
from .scoring import BLOCK, CurvedScorer


def layers_of(weights: Array, hidden: int) -> tuple[Array, Array]:
    """Rows of weights as (w, b) for each hidden unit, and the output's (v, c)."""
    units, output = np.split(weights, [-hidden - 1], axis=-1)
    return units.reshape(*weights.shape[:-1], hidden, units.shape[-1] // hidden), output


def forward(weights: Array, hidden: int, inputs: Array) -> Array:
    """z of each of the inputs, with one row for each row of weights."""
    units, output = layers_of(weights, hidden)
    z = (output[..., None, :-1] @ np.tanh(units @ inputs.T))[..., 0, :]
    return np.asarray(z + output[..., -1:])


@dataclass(frozen=True, eq=False)
class Network(Model):
    kind: ClassVar[str] = "network"

    hidden: int = 1

    def __post_init__(self) -> None:
        super().__post_init__()
        require_whole("`hidden`", self.hidden, 1, MAX_HIDDEN)
        require(self.bias, "a network has biases")

    @property
    def width(self) -> int:
        return self.hidden * (len(self.shift) + 2) + 1

    @property
    def one_unit(self) -> Linear:
        """How a hidden unit's (w, b) scores points, before its tanh."""
        return Linear(self.shift, self.scale)

    def scorer(self, data: Dataset) -> "Layered":
        inputs = self.inputs(data.X)
        require(abs(inputs).max() <= MAX_MAGNITUDE, "`shift` and `scale` do not suit the data")
        return Layered(inputs, data.y, self.tie, self.hidden)

    def decision(self, weights: Array, X: ArrayLike) -> Array:
        return forward(weights, self.hidden, self.inputs(X))

    def split(self, weights: Array) -> tuple[Floats, float]:
        """The output's weights, one for each hidden unit, and its bias."""
        *v, c = layers_of(weights, self.hidden)[1].tolist()
        return tuple(v), c


class Layered(CurvedScorer):
    packed = ("inputs", "y", "tie_is_right", "hidden")

    def __init__(self, inputs: Array, y: Array, tie: str, hidden: int) -> None:
        super().__init__(inputs, y, tie)
        self.hidden, self.batch = hidden, max(1, BLOCK // (len(y) * hidden))

    def scores(self, weights: Array) -> Array:
        return forward(weights, self.hidden, self.inputs)

    def paired_scores(self, weights: Array, rows: Array) -> Array:
        units, output = layers_of(weights, self.hidden)
        h = np.tanh(np.vecdot(units, self.inputs[rows][..., None, :]))
        return np.asarray(np.vecdot(output[..., :-1], h) + output[..., -1])
