"""One line in anyone's training loop, which makes a log of it."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from .api.choices import listed
from .arguments import checked
from .data.arrays import from_arrays
from .data.dataset import Array
from .data.history import class_row, entry_row
from .errors import InputError, require
from .learners.elsewhere import log_of
from .learners.sampling import Sampler
from .learners.scores import Answers, is_model
from .learners.several_elsewhere import weights_of
from .log.run import TrainingLog
from .log.sampled import Sampled
from .story.geometry import window
from .vocabulary import MAX_MAGNITUDE, MAX_PREDICTIONS


class Curved(NamedTuple):
    predictions: Array
    outline: Array


Entry = Array | Curved  # an array is a row of weights


class Recorder:
    """Give it the weights that training starts from, call `add` after each step, and take `log`."""

    @checked
    def __init__(
        self,
        X: Any,
        y: Any,
        *,
        start: Any = None,
        classes: Sequence[object] | None = None,
        features: Sequence[str] | None = None,
        name: str = "Your run",
    ) -> None:
        self.data = from_arrays(X, y, name, listed(features), listed(classes))
        self.labels = list(self.data.labels)
        self.table = (type(X), list(X.columns)) if hasattr(X, "columns") else None
        self.entries: list[Entry] = []
        self.numbers: list[dict[str, float]] = []
        self.tie: str | None = None
        # A function's numbers are probabilities only if they lie between 0 and 1 in every entry.
        self.if_scores: dict[int, Entry] = {}
        self.gave_scores = False
        if start is not None:
            self.add(start)

    def add(self, w: Any, b: Any = None, /, **numbers: Any) -> None:
        """Record weights, a classifier or a function from points to scores, as it is now.

        Keywords such as `loss=0.3` are recorded with it.
        """
        noted = {key: number_of(key, value) for key, value in numbers.items()}
        if is_model(w):
            require(b is None, "give a model alone, and any numbers by name, such as loss=0.3")
            entry = self.sample(w)
        elif len(self.labels) > 2:
            entry = class_row(w if b is None else (w, b), len(self.labels), self.data.X.shape[1])
        else:
            entry = entry_row(w if b is None else (w, b))
            features = len(self.data.features)
            require(
                len(entry) == features + 1 or (len(entry) == features and b is None),
                f"this data needs {features} weights and perhaps a bias; got {len(entry)} numbers",
            )
        self.entries.append(entry)
        self.numbers.append(noted)
        vars(self).pop("log", None)

    @cached_property
    def sampler(self) -> Sampler:
        X = self.data.X
        low, high = (
            np.transpose(window(self.data)[:2]) if self.data.planar else (X.min(0), X.max(0))
        )
        return Sampler(X, low, np.where(high > low, high - low, 1))

    def sample(self, model: Any) -> Entry:
        def as_given(points: Array) -> Any:
            if self.table and hasattr(model, "feature_names_in_"):
                kind, names = self.table
                return kind(dict(zip(names, points.T, strict=True)))
            return points.copy()

        if len(self.labels) > 2:
            return weights_of(model, self.labels, self.sampler, as_given).ravel()
        try:
            answers = Answers(model, self.labels, self.sampler.points, as_given)
        except InputError as error:
            Answers(model, self.labels, self.data.X, as_given)  # raises any fault on the samples
            raise InputError(
                "the model scores the samples, but not all the points around them that a picture"
                " shows; if it takes a log or a root, record it on columns that have had that done"
            ) from error
        z = answers.z[: len(self.data)]
        if np.isnan(z).any():  # the training blew up, and the log will end here
            return np.full(len(self.data.features) + 1, np.nan)
        entry: Entry | None = self.sampler.line(answers.z, own_weights(model))
        if entry is None:
            most = MAX_PREDICTIONS // len(z)
            require(len(self.entries) < most, f"{most:,} models is the limit for this much data")
            entry = Curved(z > 0, self.sampler.outline(answers.score, answers.z))
        self.tie = "negative"
        self.gave_scores |= answers.gave_scores
        if answers.if_scores is not None:
            self.if_scores[len(self.entries)] = self.unrefined(answers.if_scores)
        return entry

    def unrefined(self, z: Array) -> Entry:
        """Scores that all lie between 0 and 1 leave no boundary to ask the model about."""
        line = self.sampler.line(z, None)
        return Curved(z[: len(self.data)] > 0, self.sampler.rough(z)) if line is None else line

    @cached_property
    def log(self) -> TrainingLog:
        """The run so far. The first entry is its start."""
        require(self.entries, "nothing is recorded yet; call add() in the training loop")
        corrected = self.if_scores if self.gave_scores else {}
        entries = [corrected.get(number, entry) for number, entry in enumerate(self.entries)]
        names = dict.fromkeys(key for noted in self.numbers for key in noted)
        columns = {key: [noted.get(key, np.nan) for noted in self.numbers] for key in names}
        if not any(isinstance(entry, Curved) for entry in entries):
            return log_of(self.data, entries, columns, self.tie)

        sound = [isinstance(e, Curved) or (abs(e) <= MAX_MAGNITUDE).all() for e in entries]
        count = [*sound, False].index(False)
        require(count, "the first entry must have finite weights or scores")
        predictions, outlines = zip(*map(self.curved, entries[:count]), strict=True)
        return TrainingLog(
            self.data,
            np.arange(count)[:, None],
            Sampled.of(self.sampler.corner, self.sampler.size, predictions, outlines),
            stopped="ended" if count == len(entries) else "overflow",
            columns={key: values[:count] for key, values in columns.items()},
        )

    def curved(self, entry: Entry) -> Curved:
        """In a run with curves, a line is kept in the same way as they are."""
        if isinstance(entry, Curved):
            return entry
        w, b = np.split(entry, [len(self.data.features)])

        def score(points: Array) -> Array:
            return np.asarray(points @ w + b.sum())

        z = score(self.sampler.points)
        return Curved(z[: len(self.data)] > 0, self.sampler.outline(score, z))


def own_weights(model: Any) -> Array | None:
    """A scikit-learn model's own numbers, which have none of the rounding of a fitted plane."""
    if not (hasattr(model, "coef_") and hasattr(model, "intercept_")):
        return None
    w = model.coef_.toarray() if hasattr(model.coef_, "toarray") else model.coef_
    return entry_row((w, model.intercept_))


def number_of(key: str, value: Any) -> float:
    """NaN where there is no finite number to draw."""
    try:
        number = (
            np.nan if value is None else float(value.item() if hasattr(value, "item") else value)
        )
    except (TypeError, ValueError, RuntimeError):
        got = " ".join(repr(value).split())
        raise InputError(f"{key}= must be one number; got {got:.40}") from None
    return number if abs(number) <= MAX_MAGNITUDE else np.nan
