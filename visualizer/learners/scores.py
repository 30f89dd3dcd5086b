"""A classifier, or any function, as one score for each point: positive for the second class."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ..data.dataset import Array
from ..data.history import detached
from ..errors import InputError, require

Score = Callable[[Array], Array]
SURE = 1e-15  # a probability this near 0 or 1 is as good as certain
FOR_PYTORCH = "; add lambda P: net(torch.tensor(P).float()) in its place"


def is_model(thing: object) -> bool:
    return hasattr(thing, "predict") or callable(thing)


def asked(function: Callable[[Any], Any], points: Array, as_given: Callable[[Array], Any]) -> Array:
    try:
        return np.asarray(detached(function(as_given(points))))
    except Exception as error:  # whatever the model raises, it stays attached as the cause
        if "NotFitted" in type(error).__name__:
            raise InputError("the model is not fitted; add it after it has trained") from error
        cause = str(error).strip().partition("\n")[0] or type(error).__name__
        hint = FOR_PYTORCH if hasattr(function, "state_dict") else ""
        raise InputError(
            f"the model cannot score rows of {points.shape[1]} features: {cause:.200}{hint}"
        ) from error


class Answers:
    """Reads one model's answers. `z` is its score at the `points` that it was tried on."""

    def __init__(
        self, model: Any, labels: Sequence[Any], points: Array, as_given: Callable[[Array], Any]
    ) -> None:
        self.labels, self.as_given = labels, as_given
        self.gave_scores = False  # a function's numbers can be neither labels nor probabilities
        self.if_scores: Array | None = None  # or they can, but might be scores all the same
        if hasattr(model, "predict") and hasattr(model, "classes_"):
            self.score, self.z = self.of_classifier(model, points)
        else:
            self.score, self.z = self.of_function(getattr(model, "predict", model), points)

    def ask(self, function: Callable[[Any], Any], points: Array) -> Array:
        answer = asked(function, points, self.as_given)
        count = len(points)
        require(
            answer.shape in ((count,), (count, 1), (count, 2)),
            f"the model must give one or two numbers for each point;"
            f" for {count:,} points it gave the shape {answer.shape}",
        )
        return answer[:, 0] if answer.shape == (count, 1) else answer

    def of_classifier(self, model: Any, points: Array) -> tuple[Score, Array]:
        """Its smoothest score that agrees with its own `predict`."""
        classes, labels = np.asarray(model.classes_).tolist(), list(self.labels)
        require(
            classes in (labels, labels[::-1]),
            f"the model's classes are {classes!r:.60}, but y has {labels!r:.60};"
            " fit it on just those",
        )
        sign = 1 if classes == labels else -1
        readings: dict[str, Score] = {
            "decision_function": lambda P: sign * self.ask(model.decision_function, P),
            "predict_proba": lambda P: sign * contrast(self.ask(model.predict_proba, P), True),
        }

        def predicted(P: Array) -> Array:
            return self.sides(self.ask(model.predict, P))

        for method, score in readings.items():
            if hasattr(model, method):
                z = score(points)
                if np.isnan(z).any():
                    return score, z
                # If it has a threshold of its own, the scores nearest to 0 on each side show it.
                tried = [np.where(side, abs(z), np.inf).argmin() for side in (z > 0, z <= 0)]
                if ((z[tried] > 0) == (predicted(points[tried]) > 0)).all():
                    return score, z
        return predicted, predicted(points)

    def of_function(self, function: Callable[[Any], Any], points: Array) -> tuple[Score, Array]:
        answer = self.ask(function, points)
        numbers = answer.dtype.kind in "biuf"
        labels = answer.ndim == 1 and set(answer.tolist()) <= set(self.labels)
        require(
            numbers or labels,
            f"the model must give numbers or the labels of y; got {answer.tolist()[0]!r:.40}",
        )
        chances = numbers and bool(((answer >= 0) & (answer <= 1)).all())
        if numbers and answer.ndim == 1 and not np.isnan(answer).any():
            self.gave_scores = not (labels or chances)
            self.if_scores = None if self.gave_scores else answer.astype(float)
        if labels:
            return lambda P: self.sides(self.ask(function, P)), self.sides(answer)
        return lambda P: contrast(self.ask(function, P), chances), contrast(answer, chances)

    def sides(self, labels: Array) -> Array:
        return np.where(labels == self.labels[1], 1.0, -1.0)


def contrast(answer: Array, probabilities: bool) -> Array:
    """The second class's number less the first's. Probabilities become log-odds, which are
    straight for a logistic model and change evenly across any boundary."""
    answer = answer.astype(float)
    if probabilities:
        both = answer if answer.ndim == 2 else np.column_stack([1 - answer, answer])
        answer = np.log(np.maximum(both, SURE))
    return answer[:, 1] - answer[:, 0] if answer.ndim == 2 else answer
