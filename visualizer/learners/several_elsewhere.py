"""Someone else's run on three classes or more: a row of weights for each class, in each entry."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..data.dataset import Array, Dataset
from ..data.history import class_table
from ..errors import InputError, require
from ..log.classes import Classes
from ..log.model import Linear
from ..log.run import TrainingLog
from .elsewhere import finite_start, first_known
from .sampling import FLAT, Sampler
from .scores import SURE, asked


def log_of_classes(
    data: Dataset,
    history: Any,
    columns: Mapping[str, ArrayLike] | None = None,
    standardize: bool = False,
) -> TrainingLog:
    """As with two classes, entry k is visit k, and an update if it differs from the one before."""
    count, features = len(data.classes), len(data.features)
    given = class_table(history, count, features)
    finite = finite_start(given)
    table = given[finite]
    changes = np.flatnonzero(np.diff(table, axis=0).any(axis=1)) + 1
    kept = np.append(0, changes)
    each = Linear.on(data, table.shape[1] > count * features, standardize=standardize)
    return TrainingLog(
        data,
        table[kept],
        Classes(each.shift, each.scale, each.bias, standardized=standardize, count=count),
        visits=changes,
        total_visits=len(table) - 1,
        stopped="ended" if finite.all() else "overflow",
        columns={name: first_known(c, kept, len(table)) for name, c in (columns or {}).items()},
    )


def weights_of(
    model: Any, labels: list[Any], sampler: Sampler, as_given: Callable[[Array], Any]
) -> Array:
    """Each class's (w, b), of a model that chooses the class with the highest w·x + b."""
    points, order = sampler.points, list(range(len(labels)))
    score = getattr(model, "predict", model)
    is_classifier = hasattr(model, "predict") and hasattr(model, "classes_")
    if is_classifier:
        classes = np.asarray(model.classes_).tolist()
        require(
            set(classes) == set(labels),
            f"the model's classes are {classes!r:.60}, but y has {labels!r:.60}",
        )
        order = [classes.index(label) for label in labels]
        score = getattr(model, "decision_function", getattr(model, "predict_proba", score))
    z = asked(score, points, as_given)
    not_linear = (
        f"with {len(labels)} classes, a model must give a linear score for each class;"
        " for any other, fit it on two, and pick those with `classes`"
    )
    require(z.shape == (len(points), len(labels)) and z.dtype.kind in "iuf", not_linear)
    z = z[:, order].astype(float)
    if not np.isfinite(z).all():  # the training blew up, and the log will end here
        return np.full((len(labels), points.shape[1] + 1), np.nan)
    if is_classifier:
        chosen = np.take(np.array(labels, object), z.argmax(axis=1))
        clear = np.diff(np.sort(z)[:, -2:]).ravel() > 0
        require((chosen == asked(model.predict, points, as_given))[clear].all(), not_linear)

    # A softmax hides whatever all the scores share, so only their differences need be linear.
    logs = np.log(np.maximum(z, SURE)) if (z >= 0).all() else z
    for scores in z, logs - logs.mean(axis=1, keepdims=True):
        for weights in own_rows(model, order), sampler.plane(scores):
            if weights is not None and weights.shape[1] == points.shape[1] + 1:
                flat = points @ weights[:, :-1].T + weights[:, -1]
                if abs(flat - scores).max() <= FLAT * abs(scores).max():
                    return weights
    raise InputError(not_linear)


def own_rows(model: Any, order: list[int]) -> Array | None:
    """A scikit-learn model's own numbers, which have none of the rounding of a fitted plane."""
    w = getattr(model, "coef_", None)
    if not isinstance(w, np.ndarray) or len(w) != len(order):
        return None
    return np.column_stack([w, np.broadcast_to(getattr(model, "intercept_", 0), len(w))])[order]
