"""The pocket: every update that was strictly more accurate than all before it."""

import numpy as np

from ..data.dataset import Array
from .fan import Fan, most_right
from .scoring import ROUNDING, Scorer, lengths

SECTORS = 1024
WORTH_BOUNDING = 16  # a sector with fewer lines is quicker to score than to sort for


def records(scorer: Scorer, weights: Array, planar: bool) -> tuple[Array, Array]:
    """Which rows of `weights` set a record, and how many samples each got right."""
    ceiling = ceilings(scorer, weights) if planar else np.full(len(weights), len(scorer.y))
    waiting, best, found = np.arange(len(weights)), -1, []
    while len(waiting):
        batch, waiting = waiting[: scorer.batch], waiting[scorer.batch :]
        for row, right in zip(batch.tolist(), scorer.count(weights[batch]).tolist(), strict=True):
            if right > best:
                best = right
                found.append((row, right))
        if found[-1][0] >= batch[0]:
            waiting = waiting[ceiling[waiting] > best]  # the others can no longer set a record
    rows, counts = np.array(found).T
    return rows, counts


def ceilings(scorer: Scorer, weights: Array) -> Array:
    """For each line, a count that it cannot exceed."""
    ceiling = np.full(len(weights), len(scorer.y))
    fan = Fan(scorer.inputs[:, :2], scorer.y)
    normals = weights[:, :2] * fan.scale
    size = lengths(normals)
    lines = np.flatnonzero(size > ROUNDING * lengths(weights))
    offsets = -(weights[:, :2] @ fan.centre + weights[:, 2:].sum(axis=1))
    doubt = 4 * ROUNDING * lengths(weights) * lengths(scorer.inputs).max()

    width = 2 * np.pi / SECTORS
    sectors = np.rint(np.arctan2(normals[:, 1], normals[:, 0]) / width).astype(np.int16)
    lines = lines[np.argsort(sectors[lines], kind="stable")]
    for group in np.split(lines, np.flatnonzero(np.diff(sectors[lines])) + 1):
        if len(group) >= WORTH_BOUNDING:
            ceiling[group] = most_right(
                fan.project(sectors[group[0]] * width, width / 2),
                (offsets[group] - doubt[group]) / size[group],
                (offsets[group] + doubt[group]) / size[group],
            )
    return ceiling
