"""The pocket: every update that was strictly more accurate than all before it."""

import numpy as np

from ..data.dataset import Array
from ..parallel import in_parallel
from ..progress import tracked
from .fan import Fan, most_right
from .scoring import ROUNDING, Scorer, Tally, lengths, rough_directions, trues

SECTORS = 1024
WORTH_BOUNDING = 16  # a sector with fewer lines is quicker to score than to sort for
WORTH_THREADS = 10**8  # scores
FIRST_BATCHES, BATCH = (16, 32, 64, 128), 256  # records come quickly at the start
ROUNDS, SMALLEST_ROUND, LARGEST_ROUND = 16, 256, 2048  # of a knockout, and their samples


def records(tally: Tally, planar: bool) -> tuple[Array, Array]:
    """Which rows of the weights set a record, and how many samples each got right."""
    scorer, weights = tally.scorer, tally.weights
    ceiling = ceilings(scorer, weights) if planar else np.full(len(weights), len(scorer.y))
    screened = scorer.screens and not planar and len(weights) > BATCH
    rounds = hardest_first(scorer, weights) if screened else []
    batches = np.split(
        np.arange(len(weights)), [*FIRST_BATCHES, *range(BATCH, len(weights), BATCH)]
    )
    best, found = -1, []

    def survivors(batch: Array) -> Array:
        # On a thread `best` may be a few batches old, which only lets more rows through.
        return knockout(rounds, weights, batch[ceiling[batch] > best], len(scorer.y) - best)

    heavy = screened and scorer.cost * len(weights) > WORTH_THREADS
    sifted = in_parallel(survivors, batches) if heavy else map(survivors, batches)
    for hopeful in tracked(sifted, len(batches), "finding the pocket"):
        counts = tally.counts(hopeful)
        for row, right in zip(hopeful.tolist(), counts.tolist(), strict=True):
            if right > best:
                best = right
                found.append((row, right))
    rows, counts = np.array(found).T
    return rows, counts


def hardest_first(scorer: Scorer, weights: Array) -> list[Scorer]:
    """The samples in groups, beginning with those that the run most often gets wrong."""
    some = weights[np.linspace(0, len(weights) - 1, 64).astype(int)]
    order = scorer.rough_scores(rough_directions(some)).mean(axis=0).argsort()
    size = np.clip(len(order) // ROUNDS, SMALLEST_ROUND, LARGEST_ROUND)
    return [scorer.only(order[start : start + size]) for start in range(0, len(order), size)]


def knockout(rounds: list[Scorer], weights: Array, rows: Array, too_many: int) -> Array:
    """These rows of `weights`, less those that surely get too many samples wrong."""
    wrong = np.zeros(len(rows), np.uint64)
    rough = rough_directions(weights[rows]) if rounds else weights[:0]
    for samples in rounds:
        if not len(rows):
            break
        wrong += trues(samples.rough_scores(rough) < -samples.doubt)
        still_in = wrong < too_many
        rows, rough, wrong = rows[still_in], rough[still_in], wrong[still_in]
    return rows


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
