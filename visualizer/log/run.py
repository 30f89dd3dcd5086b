"""The record of one run, by any learner. Every picture and every number is a look-up in it."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..data.dataset import Array, Dataset, frozen
from ..data.history import LAYOUTS
from ..errors import require_choice, require_whole
from . import checks
from .factors import running_sums
from .lifts import like
from .model import Floats, Linear, Model
from .pocket import records
from .predicting import classes_from, label_array
from .route import UNKNOWN, Route
from .scoring import BLOCK, Scorer
from .settings import Settings
from .step import Pocket, Step
from .steps import Sizes, measured
from .tally import Tally

STEPS_AHEAD = 1 << 16
STOPS = (
    "converged",  # a whole epoch changed nothing
    "cap",  # the limit on epochs was reached
    "stream",  # the points ran out, after one online pass
    "overflow",  # the next weights were not finite
    "diverged",  # the steps overshot by more and more
    "parted",  # here it parts from the run that it is shown beside
    "ended",  # no reason is known
)


class TrainingLog:
    """What happened. Only the data and the weights are needed; the rest is said where known."""

    data: Dataset
    model: Model
    weights: Array  # row k: after k updates
    route: Route
    visits: Array  # the visit at which each update happened, from 1
    errors: Array  # y − ŷ for each update; 0 where the sample is unknown
    epoch_visits: Array  # visits made by the end of each epoch, from epoch 0
    total_visits: int
    stopped: str
    settings: Settings | None  # our trainer's, or None for someone else's run
    columns: Mapping[str, Array]  # such as the loss: one number for each row of weights
    factors: Array | None  # of a relative of the perceptron: each update added η·factor·x
    layout: str  # how someone else's history wrote its bias; `weights` always has b last

    def __init__(
        self,
        data: Dataset,
        weights: ArrayLike,
        model: Model | None = None,
        *,
        route: Route | None = None,
        visits: ArrayLike | None = None,
        errors: ArrayLike | None = None,
        epoch_visits: ArrayLike = (0,),
        total_visits: int | None = None,
        stopped: str = "ended",
        settings: Settings | None = None,
        columns: Mapping[str, ArrayLike] | None = None,
        factors: ArrayLike | None = None,
        layout: str = "last",
    ) -> None:
        require_choice("`layout`", layout, LAYOUTS)
        require_choice("`stopped`", stopped, STOPS)
        keep = vars(self).update
        keep(data=data, model=model or Linear.on(data), stopped=stopped, settings=settings)
        keep(layout=layout)
        keep(weights=checks.weights(weights, self.model, data))
        keep(route=checks.route(route or Route(np.array([UNKNOWN])), len(data)))
        keep(visits=checks.visits(visits, self.updates))
        keep(epoch_visits=checks.epoch_visits(epoch_visits))
        keep(total_visits=checks.total_visits(total_visits, self.visits, self.epoch_visits))
        keep(columns=checks.columns(columns or {}, len(self.weights)))
        keep(factors=checks.factors(factors, self.updates, settings))
        if errors is None:
            count = self.weights.size // BLOCK + 1  # parts, so that a long run needs little memory
            parts = (np.array_split(a, count) for a in (self.judges[:-1], self.rows))
            made = np.concatenate(list(map(self.scorer.paired_errors, *parts)))
            errors = np.where(self.rows == UNKNOWN, 0, made)
        keep(errors=checks.errors(errors, self.rows, data))

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"a log cannot be changed, so {name} cannot be set")

    def __repr__(self) -> str:
        epochs = f" in {self.epochs:,} epochs" if self.epochs else ""
        return (
            f"<TrainingLog {self.data.name!r}: {self.updates:,} updates{epochs},"
            f" accuracy {self.accuracy:.2%}>"
        )

    def __iter__(self) -> Iterator[Step]:
        for start in range(0, self.updates, STEPS_AHEAD):
            visits = self.visits[start : start + STEPS_AHEAD]
            self.tally.counts(start + 1 + np.arange(len(visits)))  # far quicker than one by one
            yield from map(self.visit, visits.tolist())

    @property
    def several(self) -> bool:
        """Whether there are three classes or more. Then w, b and z have an entry for each."""
        return len(self.data.classes) > 2

    @property
    def linear(self) -> bool:
        """Whether z is w·x + b, so that there is one w to show."""
        return isinstance(self.model, Linear)

    # How the run ended.

    @property
    def updates(self) -> int:
        return len(self.weights) - 1

    @property
    def epochs(self) -> int:
        return len(self.epoch_visits) - 1

    @property
    def converged(self) -> bool:
        return self.stopped == "converged"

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

    @property
    def test_accuracy(self) -> float | None:
        if self.test_scorer is None:
            return None
        return int(self.test_scorer.count(self.weights[-1:])[0]) / len(self.test_scorer.y)

    def predict(self, X: Any) -> Array:
        """The final weights' label for each row of X, in the user's own labels and units."""
        from ..data.arrays import points_like, whole_rows

        points = points_like(self.data.given, X)
        whole_rows(points, np.zeros(len(points)))
        classes = classes_from(self.decision(self.updates, points), self.model.tie)
        return np.asarray(label_array(self.data.labels)[classes])

    def score(self, X: Any, y: Any) -> float:
        """The share of these samples that the final weights get right."""
        from ..data.arrays import samples_like

        points, actual = samples_like(self.data.given, X, y)
        classes = classes_from(self.decision(self.updates, points), self.model.tie, actual)
        return float(np.mean(classes == actual))

    # The state after k updates.

    def weights_at(self, k: int) -> tuple[Floats, float]:
        return self.model.split(self.weights[k])

    def decision(self, k: int, X: ArrayLike) -> Array:
        """z at any points, given in the data's own units."""
        return self.model.decision(self.weights[k], like(self.data, X))

    def epoch_at(self, k: int) -> int:
        return self.epoch_of(int(self.visits[k - 1])) if k else 0

    def accuracy_at(self, k: int) -> float:
        if (right := self.tally.known[k]) < 0:
            right = np.count_nonzero(self.scorer.right(self.weights[k]))
        return int(right) / len(self.data)

    def accuracies(self, ks: Array) -> Array:
        return self.tally.counts(np.asarray(ks, int)) / len(self.data)

    def pocket_at(self, k: int) -> Pocket:
        updates, counts = self.records
        held = int(updates.searchsorted(k, side="right")) - 1
        update, accuracy = int(updates[held]), int(counts[held]) / len(self.data)
        return Pocket(*self.weights_at(update), accuracy, self.epoch_at(update), update)

    def pocket_accuracies(self, ks: Array) -> Array:
        updates, counts = self.records
        return counts[updates.searchsorted(ks, side="right") - 1] / len(self.data)

    def in_original_units(self, weights: Array) -> Array:
        return self.model.in_original_units(weights)

    # Visits, with or without an update.

    def updates_by(self, visit: int) -> int:
        return int(self.visits.searchsorted(visit, side="right"))

    def epoch_of(self, visit: int) -> int:
        return int(self.epoch_visits.searchsorted(visit)) if self.epochs else 0

    def row_at(self, visit: int) -> int:
        return self.route.row_at(visit)

    def update(self, number: int) -> Step:
        require_whole("the update's `number`", number, 1, self.updates)
        return self.visit(int(self.visits[number - 1]))

    def visit(self, number: int) -> Step:
        require_whole("the visit's `number`", number, 1, self.total_visits)
        before, after = self.updates_by(number - 1), self.updates_by(number)
        row = self.row_at(number)
        guess: tuple[Any, Any, Any, Any, Any, int] = None, None, None, None, None, 0
        if row != UNKNOWN:
            pair = self.judges[before], np.array(row)
            error = int(self.errors[before] if after > before else self.scorer.paired_errors(*pair))
            x, y = self.inputs[row, : len(self.data.features)].tolist(), int(self.data.y[row])
            z = self.scorer.paired_each(*pair).tolist()
            guess = row + 1, tuple(x), y, tuple(z) if isinstance(z, list) else z, y - error, error
        return Step(
            number,
            self.epoch_of(number),
            after,
            after > before,
            *guess,
            *self.weights_at(before),
            *self.weights_at(after),
            self.accuracy_at(after),
            self.pocket_at(after),
        )

    # Whole series, worked out when first needed.

    @cached_property
    def scorer(self) -> Scorer:
        return self.model.scorer(self.data)

    @cached_property
    def tally(self) -> Tally:
        return Tally(self.scorer, self.weights)

    @cached_property
    def test_scorer(self) -> Scorer | None:
        return self.model.scorer(test) if (test := self.data.test) else None

    @property
    def inputs(self) -> Array:
        return self.scorer.inputs

    @cached_property
    def judges(self) -> Array:
        """The weights that judge each visit. They are `weights`, unless those are their mean."""
        if not (self.settings and self.settings.averaged and self.factors is not None):
            return self.weights
        eta, inputs = self.settings.eta, self.inputs[self.rows]
        return frozen(running_sums(self.weights[0], eta, self.factors, inputs), float)

    @cached_property
    def records(self) -> tuple[Array, Array]:
        """The updates that went into the pocket (0 is the start), and their correct counts."""
        updates, counts = records(self.tally, self.data.planar and self.linear)
        return frozen(updates, int), frozen(counts, int)

    @cached_property
    def epoch_ends(self) -> Array:
        """Updates made by the end of each epoch, from epoch 0."""
        return frozen(self.visits.searchsorted(self.epoch_visits, side="right"), int)

    @cached_property
    def updates_per_epoch(self) -> Array:
        return frozen(np.diff(self.epoch_ends), int)

    @cached_property
    def accuracy_per_epoch(self) -> Array:
        return frozen(self.accuracies(self.epoch_ends[1:]), float)

    @cached_property
    def rows(self) -> Array:
        """The row of the data behind each update, from 0, or −1."""
        return frozen(self.route.rows_at(self.visits), int)

    @cached_property
    def step_sizes(self) -> Sizes:
        """What each update adds, as far as its sample explains it."""
        if self.settings and self.settings.standard:
            return Sizes(*[self.settings.eta * self.errors] * 2)
        known = (self.rows != UNKNOWN)[:, None]
        return measured(self.weights, self.inputs[self.rows] * known, self.model.bias)

    @cached_property
    def visit_rows(self) -> Array:
        """Repeated, this gives the row of each visit."""
        return frozen(self.route.cycle(self.total_visits), int)

    @cached_property
    def order(self) -> Array:
        """Every row, in the order of first arrival."""
        return frozen(self.route.arrivals(len(self.data)), int)
