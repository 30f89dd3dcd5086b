"""The perceptron's update, and the ways in which students' loops get it wrong.

Each works on many visits at once: a row for each, with the bias last.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from ..data.dataset import Array
from ..log.scoring import lengths

W, B, ALL = slice(-1), slice(-1, None), slice(None)
# The share of a step that a sample on the line causes, if it is of class 0 and of class 1.
TIES = {"positive": (1, 0), "negative": (0, 1), "mistake": (1, 1), "half": (0.5, 0.5)}


class Visit(NamedTuple):
    w: Array
    x: Array
    error: Array  # +1 for a sample of class 1, and −1 for one of class 0
    eta: Array | float
    bias: bool
    lean: Array | float = 0.0  # a sample this close to the line counts as wrong

    @property
    def step(self) -> Array:
        return np.asarray(self.eta * self.error * self.x)

    def scaled(self, w: float = 1, b: Array | float = 1) -> Array:
        """The new weights, if the step in w and the step in b are multiplied by these."""
        step = self.step
        if self.bias:
            return np.asarray(self.w + np.where(self.is_b, b, w) * step)
        return np.asarray(self.w + w * step)

    @property
    def is_b(self) -> Array:
        return np.asarray(np.arange(self.x.shape[-1]) == self.x.shape[-1] - 1)


def in_parts(v: Visit, b_first: bool, one_by_one: bool) -> Array:
    """Part of the weights moves, and the rest only if the sample is then still wrong."""
    features = v.x.shape[-1] - v.bias
    parts = [slice(j, j + 1) for j in range(features)] if one_by_one else [slice(features)]
    if v.bias:
        parts.insert(0 if b_first else len(parts), B)
    w, step, wrong = v.w.copy(), np.broadcast_to(v.step, v.w.shape), np.array(True)
    for part in parts:
        w[:, part] += wrong * step[:, part]
        wrong = v.error * np.vecdot(w, v.x)[:, None] <= v.lean
    return w


def normalised(v: Visit, part: slice, by: slice) -> Array:
    w = v.w + v.step
    size = lengths(w[:, by if v.bias else ALL])[:, None]
    w[:, part if v.bias else ALL] /= np.where(size > 0, size, 1)
    return w


class Loop(NamedTuple):
    cause: str | None
    move: Callable[[Visit], Array] = lambda v: v.w + v.step
    needs_bias: bool = False
    always: bool = False  # it moves on right samples too
    stale: bool = False  # it judges samples by the weights that the epoch began with
    deaf: bool = False  # it never moves on class 0


CORRECT = Loop(None)
# Where two would give the same history, the first is named.
MISTAKES = (
    Loop("bias_never_updated", lambda v: v.scaled(b=0), needs_bias=True),
    Loop("bias_per_feature", lambda v: v.scaled(b=v.x.shape[-1] - 1), needs_bias=True),
    Loop("wrong_sign", lambda v: v.scaled(w=-1, b=-1)),
    Loop("wrong_sign_w", lambda v: v.scaled(w=-1), needs_bias=True),
    Loop("wrong_sign_b", lambda v: v.scaled(b=-1), needs_bias=True),
    Loop("zero_one_labels", deaf=True),
    Loop("bias_without_eta", lambda v: v.scaled(b=1 / v.eta), needs_bias=True),
    Loop("bias_without_eta", lambda v: v.scaled(b=2 / v.eta), needs_bias=True),  # ±1 labels
    Loop("error_recomputed", partial(in_parts, b_first=False, one_by_one=False), needs_bias=True),
    Loop("error_recomputed", partial(in_parts, b_first=False, one_by_one=True)),
    Loop("error_recomputed", partial(in_parts, b_first=True, one_by_one=False), needs_bias=True),
    Loop("error_recomputed", partial(in_parts, b_first=True, one_by_one=True), needs_bias=True),
    Loop("stale_predictions", stale=True),
    Loop("updates_when_right", always=True),
    Loop("normalised", partial(normalised, part=ALL, by=ALL)),
    Loop("normalised", partial(normalised, part=W, by=W), needs_bias=True),
    Loop("normalised", partial(normalised, part=ALL, by=W), needs_bias=True),
)
