"""How many decimals a run's numbers get, so that a reader can check its sums."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..data.dataset import Array
from ..log.run import TrainingLog
from .numbers import COMPONENTS, as_shown, decimals_for, sampled

MOST_EXTRA = 8


class Digits(NamedTuple):
    x: tuple[int, ...]  # for each component that is shown
    w: tuple[int, ...]
    b: int
    z: int


def digits_of(logs: Sequence[TrainingLog]) -> Digits:
    """Runs that stand side by side share their digits, so that equal numbers look equal."""
    x, w, b, z = zip(*map(own_digits, logs), strict=True)
    x, w = (tuple(map(max, zip(*part, strict=True))) for part in (x, w))
    return Digits(x, w, max(b), max(z))


def own_digits(log: TrainingLog) -> Digits:
    features = len(log.data.features)
    if not (log.linear or log.several):
        x = alike([decimals_for(column) for column in log.data.X.T[:COMPONENTS]])
        return Digits(x, (0,) * len(x), 0, 0)
    weights = log.weights[sampled(log.updates, 500)].reshape(-1, log.inputs.shape[1])
    inputs = log.inputs[sampled(len(log.data) - 1, 500)]
    scores = weights[sampled(len(weights) - 1, 40)] @ inputs.T
    shown = range(min(features, COMPONENTS))
    w = [decimals_for(np.append(weights[:, j], 0)) for j in shown]
    if log.settings and log.settings.standard:  # w must show a step as well as its own size
        steps = np.vstack([log.settings.eta * inputs, np.zeros(inputs.shape[1])])
        w = [max(w[j], min(w[j] + 3, decimals_for(steps[:, j], 2))) for j in shown]
    b = decimals_for(np.append(weights[:, features:], 0))
    moving = np.arange(0 if log.settings else log.updates)
    if log.factors is not None:
        moving = np.flatnonzero(log.factors)
    if len(moving):  # so must a relative's, and someone else's
        some = moving[sampled(len(moving) - 1, 500)]
        steps = (log.judges[some + 1] - log.judges[some]).reshape(-1, weights.shape[1])
        steps = np.vstack([steps, 0 * weights[0]])
        w = [max(w[j], min(w[j] + 2, decimals_for(steps[:, j], 1))) for j in shown]
        b = max(b, min(b + 2, decimals_for(steps[:, features:].ravel(), 1)))
    return Digits(
        alike([decimals_for(inputs[:, j]) for j in shown]),
        alike(w),
        b,
        decimals_for(np.append(scores[abs(scores) > 1e-9 * abs(scores).max()], 0), fewest=-2),
    )


def alike(decimals: list[int]) -> tuple[int, ...]:
    """Columns of about one size read best with one count; others keep their own."""
    return (max(decimals),) * len(decimals) if np.ptp(decimals) <= 1 else tuple(decimals)


def extra_digits(
    log: TrainingLog, digits: Digits, before: Array, rows: Array, moves: bool
) -> Array:
    """For each visit, the digits to add to w and x until its printed sums give its printed results.

    `before` counts the updates made before each visit, and `moves` says that each is an update.
    """
    extra, unsettled = np.zeros(len(rows), int), np.arange(len(rows))
    most = MOST_EXTRA if log.settings else 2  # no digits mend a sum of weights that were rounded
    while len(unsettled) and (more := int(extra[unsettled[0]])) < most:
        fine = sums_work_out(log, digits, more, before[unsettled], rows[unsettled], moves)
        unsettled = unsettled[~fine]
        extra[unsettled] += 1
    return extra


def sums_work_out(
    log: TrainingLog, digits: Digits, extra: int, before: Array, rows: Array, moves: bool
) -> Array:
    features, bias = len(log.data.features), int(log.model.bias)
    shown = [*range(len(digits.w)), *range(features, features + bias)]
    own = np.array([*digits.w, digits.b][: len(shown)])
    w = as_shown(log.weights[np.ix_(before, shown)], own + extra)
    x = as_shown(log.inputs[np.ix_(rows, shown)], np.array([*digits.x, 0][: len(shown)]) + extra)
    fine = np.full(len(rows), True)
    if features <= COMPONENTS:
        z = log.scorer.paired_scores(log.weights[before], rows)
        fine &= gives(w * x, z, digits.z)
    if moves and (log.settings is None or log.settings.standard):
        of_w, of_b = (step_as_shown(sizes[before])[0] for sizes in log.step_sizes)
        step = np.column_stack([*[of_w] * len(digits.w), of_b])[:, : len(shown)] * x
        after = log.weights[np.ix_(before + 1, shown)]
        fine &= gives(np.stack([w, step], axis=-1), after, own).all(1)
    return fine


def step_as_shown(sizes: Array) -> tuple[Array, Array]:
    """Steps' sizes to six digits at most, as `:g` writes them, and the decimals that each needs."""
    known = np.nan_to_num(sizes)
    decimals = 5 - np.floor(np.log10(abs(np.where(known, known, 1)))).astype(int)
    digits = np.rint(known * 10.0**decimals)
    spare = sum(digits % 10**count == 0 for count in range(1, 6))
    return digits / 10.0**decimals, np.maximum(decimals - spare, np.minimum(decimals, 0))


def gives(terms: Array, result: Array, decimals: Array | int) -> Array:
    """Whether the terms add up to the result, as that is printed."""
    total = terms.sum(axis=-1)
    total = np.where(abs(total) <= 1e-12 * abs(terms).sum(axis=-1), 0, total)
    printed = as_shown(result, decimals)
    return np.asarray(abs(as_shown(total, decimals) - printed) <= 1e-12 * abs(printed))
