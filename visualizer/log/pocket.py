"""The pocket: every update that was strictly more accurate than all before it."""

import numpy as np

from ..data.dataset import Array
from ..parallel import in_parallel
from ..progress import tracked
from .fan import Fan, most_right
from .huddle import counts_if_close
from .knockout import Knockout
from .scoring import ROUNDING, Scorer, lengths
from .tally import Tally

SECTORS = 1024
WORTH_BOUNDING = 16  # a sector with fewer lines is quicker to score than to sort for
WORTH_THREADS = 10**8  # scores
FAN_LEAVES = 0.05  # about this share of the lines is still to be scored after their ceilings
WORTH_KNOCKING_OUT = 256  # rows of weights
FIRST_BATCHES, BATCH = (16, 32, 64, 128, 256, 512), 1024  # records come quickly at the start


def records(tally: Tally, planar: bool) -> tuple[Array, Array]:
    """Which rows of the weights set a record, and how many samples each got right."""
    scorer, weights = tally.scorer, tally.weights
    ceiling = ceilings(scorer, weights) if planar else np.full(len(weights), len(scorer.y))
    screened = scorer.screens and not planar and len(weights) > WORTH_KNOCKING_OUT
    knockout = Knockout(scorer, weights) if screened else None
    batches = np.split(
        np.arange(len(weights)), [*FIRST_BATCHES, *range(BATCH, len(weights), BATCH)]
    )

    def sifted(batch: Array) -> Array:
        # On a thread the pocket may be a few batches old, which only lets more rows through.
        rows: Array = batch[ceiling[batch] > best]
        if (counts := counts_if_close(scorer, weights[rows])) is not None:
            ceiling[rows] = tally.known[rows] = counts
        elif knockout:
            ceiling[rows] = knockout.ceilings(weights[rows])
        return rows

    work = scorer.cost * len(weights) * (FAN_LEAVES if planar else 1)
    heavy = scorer.screens and work > WORTH_THREADS
    found = [0]
    best = tally.counts(np.array(found))[0]
    ready = in_parallel(sifted, batches) if heavy else map(sifted, batches)
    for batch in tracked(ready, len(batches), "finding the pocket"):
        if len(hopeful := batch[ceiling[batch] > best]):
            new = records_among(tally, hopeful, ceiling[hopeful], best)
            found += new.tolist()
            best = tally.known[found[-1]]
            if knockout and len(new):
                knockout.hold(weights[found[-1]])
    return np.array(found), tally.known[found]


def records_among(tally: Tally, rows: Array, ceiling: Array, best: int) -> Array:
    """The likeliest rows are scored first, since their counts rule out most of the others."""

    def above_earlier(counts: Array, earlier: Array) -> Array:
        return rows[counts > np.maximum.accumulate(np.append(best, earlier[:-1]))]

    tally.counts(above_earlier(ceiling, ceiling))
    tally.counts(above_earlier(ceiling, tally.known[rows]))
    return above_earlier(tally.known[rows], tally.known[rows])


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
