"""Which one sample, if any, explains each change of weights, whatever the learner."""

import numpy as np

from ..data.dataset import Array
from ..log.rounding import multiples
from ..log.route import UNKNOWN
from ..log.scoring import BLOCK, directions, lengths
from .evidence import Evidence, Rate

TRIAL = 64  # changes that tell what kind of history this is


def explaining_rows(evidence: Evidence, steps: Array) -> Array:
    """The row whose x each change is a multiple of, or failing that each change of w."""
    rows = np.full(len(steps), UNKNOWN)
    for width in dict.fromkeys(evidence.inputs.shape[1] - np.array([0, evidence.bias])):
        if width < 2 or not len(steps):  # along one axis, every sample would do
            continue
        trial = parallel_rows(evidence, steps[:TRIAL], width) != UNKNOWN
        usual = trial.mean() >= 0.5
        # Where few changes have a sample, only one that fits too well for chance is believed.
        blur = lengths(evidence.tolerance(steps)) / lengths(evidence.change(steps))
        sharp = (blur * len(evidence.y) < 0.002) & (width == evidence.inputs.shape[1])
        at = np.flatnonzero((rows == UNKNOWN) & (usual | sharp))
        rows[at] = parallel_rows(evidence, steps[at], width)
    return rows


def parallel_rows(evidence: Evidence, steps: Array, width: int) -> Array:
    """Where two different samples fit, neither is named."""
    samples, firsts = np.unique(evidence.inputs[:, :width], axis=0, return_index=True)
    scale = np.where(samples.any(axis=0), abs(samples).max(axis=0), 1)
    units, rows = directions(samples / scale).T, np.full(len(steps), UNKNOWN)
    size = max(1, BLOCK // len(samples))
    for start in range(0, len(steps), size):
        at = steps[start : start + size]
        changes, tolerance = evidence.change(at)[:, :width], evidence.tolerance(at)[:, :width]
        closeness, choices, fits = abs((changes / scale) @ units), [], []
        for _ in range(2):
            choices.append(closeness.argmax(axis=1))
            closeness[np.arange(len(at)), choices[-1]] = -1
            least, most = multiples(changes, tolerance, samples[choices[-1]])
            fits.append((least <= most) & (least * most > 0))
        alone = fits[0] & ~(fits[1] & (choices[0] != choices[1]))
        rows[start : start + size] = np.where(alone, firsts[choices[0]], UNKNOWN)
    return rows


def single_share(evidence: Evidence, rate: Rate) -> float:
    """How many changes move w by this rate times one sample, and b by its usual amount."""
    steps, features = evidence.changes[:TRIAL], evidence.features
    changes, tolerance = abs(evidence.change(steps)), evidence.tolerance(steps)
    x, usual = abs(evidence.inputs[:, :features]), np.median(changes[:, -1])
    single = [
        (abs(rate.value * x - change[:features]) <= allowed[:features] + rate.slack * x)
        .all(axis=1)
        .any()
        and (not evidence.bias or abs(change[-1] - usual) <= 2 * allowed[-1])
        for change, allowed in zip(changes, tolerance, strict=True)
    ]
    return float(np.mean(single))
