"""The record of one run. Every picture and every number is a look-up in it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from ..analysis.best_line import best_count
from ..data.dataset import Array, Dataset, frozen
from ..errors import require_whole
from ..learners.perceptron import predict
from ..vocabulary import MAX_BEST_LINE_POINTS
from .pocket import records
from .scoring import Scorer
from .settings import Settings

Floats = tuple[float, ...]


class Pocket(NamedTuple):
    w: Floats
    b: float
    accuracy: float
    epoch: int  # 0, like `update`, while the pocket holds the initial weights
    update: int


class Step(NamedTuple):
    """One visit to one sample. Everything is counted from 1."""

    visit: int
    epoch: int
    update: int  # updates so far, this visit included
    updated: bool
    sample: int
    x: Floats
    y: int
    z: float
    prediction: int
    error: int
    w_before: Floats
    b_before: float
    w: Floats
    b: float
    accuracy: float
    pocket: Pocket


def scaling(data: Dataset, settings: Settings) -> tuple[Array, Array]:
    """What is subtracted from each feature before training, and what it is divided by."""
    if not settings.standardize:
        return np.zeros(len(data.features)), np.ones(len(data.features))
    constant = np.ptp(data.X, axis=0) == 0
    return np.where(constant, data.X[0], data.X.mean(0)), np.where(constant, 1, data.X.std(0))


def inputs_of(data: Dataset, settings: Settings) -> Array:
    """The vectors that the perceptron sees, each ending in a 1 if there is a bias."""
    shift, scale = scaling(data, settings)
    return frozen(
        np.hstack([(data.X - shift) / scale, np.ones((len(data), +settings.bias))]), float
    )


@lru_cache(maxsize=4)
def reshuffled(seed: int, epoch: int, count: int) -> Array:
    # NumPy never changes RandomState's stream, so a saved log need not list every order.
    return frozen(np.random.RandomState([seed, epoch]).permutation(count), np.int64)


def order_in(epoch: int, first: Array, settings: Settings) -> Array:
    if settings.order == "reshuffle" and epoch > 1:
        return reshuffled(settings.seed, epoch, len(first))
    return first


@dataclass(frozen=True, eq=False, repr=False)
class TrainingLog:
    data: Dataset
    settings: Settings
    order: Array  # the first epoch's rows of the data, from 0
    visits: Array  # the visit at which each update happened, from 1
    errors: Array  # y − ŷ for each update
    weights: Array  # row k: after k updates. The bias, if any, is the last column.

    def __post_init__(self) -> None:
        for name, kind in ("order", int), ("visits", int), ("errors", np.int8), ("weights", float):
            object.__setattr__(self, name, frozen(getattr(self, name), kind))

    def __repr__(self) -> str:
        return (
            f"<TrainingLog {self.data.name!r}: {self.updates:,} updates in {self.epochs:,} epochs,"
            f" accuracy {self.accuracy:.2%}>"
        )

    def __iter__(self) -> Iterator[Step]:
        return map(self.visit, self.visits.tolist())

    # How the run ended.

    @property
    def updates(self) -> int:
        return len(self.visits)

    @cached_property
    def converged(self) -> bool:
        return self.epoch_at(self.updates) < self.settings.epochs

    @cached_property
    def epochs(self) -> int:
        return self.epoch_at(self.updates) + self.converged

    @property
    def total_visits(self) -> int:
        return self.epochs * len(self.data)

    @property
    def w(self) -> Floats:
        return self.weights_at(self.updates)[0]

    @property
    def b(self) -> float:
        return self.weights_at(self.updates)[1]

    @property
    def accuracy(self) -> float:
        return self.accuracy_at(self.updates)

    @property
    def pocket(self) -> Pocket:
        return self.pocket_at(self.updates)

    # The state after k updates.

    def weights_at(self, k: int) -> tuple[Floats, float]:
        row = self.weights[k].tolist()
        return (tuple(row[:-1]), row[-1]) if self.settings.bias else (tuple(row), 0.0)

    def epoch_at(self, k: int) -> int:
        return (int(self.visits[k - 1]) - 1) // len(self.data) + 1 if k else 0

    def accuracy_at(self, k: int) -> float:
        return int(np.count_nonzero(self.scorer.right(self.weights[k]))) / len(self.data)

    def accuracies(self, ks: Array) -> Array:
        distinct, repeats = np.unique(ks, return_inverse=True)
        return self.scorer.count(self.weights[distinct])[repeats] / len(self.data)

    def pocket_at(self, k: int) -> Pocket:
        updates, counts = self.records
        held = int(updates.searchsorted(k, side="right")) - 1
        update, accuracy = int(updates[held]), int(counts[held]) / len(self.data)
        return Pocket(*self.weights_at(update), accuracy, self.epoch_at(update), update)

    def pocket_accuracies(self, ks: Array) -> Array:
        updates, counts = self.records
        return counts[updates.searchsorted(ks, side="right") - 1] / len(self.data)

    def in_original_units(self, weights: Array) -> Array:
        """Rows of (w, b) that give the same z on the data as it was before standardizing."""
        shift, scale = self._scaling
        w = weights[..., : len(shift)] / scale
        b = weights[..., len(shift) :].sum(axis=-1) - w @ shift
        return np.concatenate([w, b[..., None]], axis=-1)

    # Visits, with or without an update.

    def updates_by(self, visit: int) -> int:
        return int(self.visits.searchsorted(visit, side="right"))

    def row_at(self, visit: int) -> int:
        epoch, place = divmod(visit - 1, len(self.data))
        return int(order_in(epoch + 1, self.order, self.settings)[place])

    def update(self, number: int) -> Step:
        require_whole("the update", number, 1, self.updates)
        return self.visit(int(self.visits[number - 1]))

    def visit(self, number: int) -> Step:
        require_whole("the visit", number, 1, self.total_visits)
        before, after = self.updates_by(number - 1), self.updates_by(number)
        row = self.row_at(number)
        x, y, w = self.inputs[row].tolist(), int(self.data.y[row]), self.weights[before].tolist()
        error = int(self.errors[before]) if after > before else 0
        on_the_line = predict(w, x, -1) == -1
        return Step(
            number,
            (number - 1) // len(self.data) + 1,
            after,
            after > before,
            row + 1,
            tuple(x[: len(self.data.features)]),
            y,
            0.0 if on_the_line else float(np.dot(w, x)),
            y - error,
            error,
            *self.weights_at(before),
            *self.weights_at(after),
            self.accuracy_at(after),
            self.pocket_at(after),
        )

    # Whole series, worked out when first needed.

    @cached_property
    def _scaling(self) -> tuple[Array, Array]:
        return scaling(self.data, self.settings)

    @cached_property
    def inputs(self) -> Array:
        return inputs_of(self.data, self.settings)

    @cached_property
    def scorer(self) -> Scorer:
        return Scorer(self.inputs, self.data.y, self.settings.tie)

    @cached_property
    def records(self) -> tuple[Array, Array]:
        """The updates that went into the pocket (0 is the start), and their correct counts."""
        updates, counts = records(self.scorer, self.weights, self.data.planar)
        return frozen(updates, int), frozen(counts, int)

    @cached_property
    def epoch_ends(self) -> Array:
        """Updates made by the end of each epoch, from epoch 0."""
        ends = np.arange(self.epochs + 1) * len(self.data)
        return frozen(self.visits.searchsorted(ends, side="right"), int)

    @cached_property
    def updates_per_epoch(self) -> Array:
        return frozen(np.diff(self.epoch_ends), int)

    @cached_property
    def accuracy_per_epoch(self) -> Array:
        return frozen(self.accuracies(self.epoch_ends[1:]), float)

    @cached_property
    def rows(self) -> Array:
        """The row of the data behind each update, from 0."""
        places = np.split((self.visits - 1) % len(self.data), self.epoch_ends[1:-1])
        rows = [order_in(e + 1, self.order, self.settings)[p] for e, p in enumerate(places)]
        return frozen(np.concatenate(rows), int)

    @cached_property
    def best_accuracy(self) -> float | None:
        """What the best of all lines scores; None outside the plane or above the size limit."""
        if self.pocket.accuracy == 1:
            return 1.0
        if not self.data.planar or len(self.data) > MAX_BEST_LINE_POINTS:
            return None
        return max(
            best_count(self.scorer, self.settings.bias) / len(self.data), self.pocket.accuracy
        )
