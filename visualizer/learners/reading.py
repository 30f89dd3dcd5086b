"""Find the loop that wrote a history, whether its numbers are exact or rounded."""

from dataclasses import replace

import numpy as np

from ..data.dataset import Array
from ..log.rounding import MOST_DIGITS, is_coarse, places
from .evidence import Evidence, Rate
from .following import Reading
from .loops import CORRECT
from .replaying import some_epochs
from .search import Search


def is_settled(reading: Reading) -> bool:
    """Whether it reproduces the whole history."""
    return reading.departs is None and reading.follow is not some_epochs


def is_correct(reading: Reading) -> bool:
    return is_settled(reading) and reading.loop is CORRECT


def read(evidence: Evidence, eta: float | None = None, thorough: bool = True) -> Reading:
    """A reading that fits to the end, or else the correct loop's that gets furthest.

    Unless `thorough`, mistakes are not looked for in a record of epochs, which takes replays.
    """
    states = evidence.written[np.append(0, evidence.changes)]
    decimals, unrounded = places(states), Search(replace(evidence, rounded=False), eta, thorough)
    if not is_coarse(states):
        usual = Search(evidence, eta, thorough).best()
        # Short numbers may be exact. Taken as rounded, they would fit a sample's neighbours too.
        exact = unrounded.best() if is_settled(usual) and decimals < MOST_DIGITS else usual
        return exact if is_settled(exact) and exact.loop.cause == usual.loop.cause else usual
    exact = unrounded.best()
    if is_settled(exact):
        return exact
    if is_too_coarse(evidence, states):
        blurred = replace(evidence, coarse=True)
        return some_epochs(blurred, CORRECT, Rate(0.0))._replace(departs=None)
    if decimals < 3 and places(evidence.inputs) <= decimals:
        return exact
    rough = Search(replace(evidence, coarse=True), eta, thorough).best()
    # A few rough numbers fit some place for the bias by chance.
    believable = rough.evidence.layout == evidence.layout or len(evidence.changes) > 2
    return rough if believable and rough.departs is None and rough.loop is CORRECT else exact


def is_too_coarse(evidence: Evidence, states: Array) -> bool:
    """Whether w moves by a few units of its last digit, though the samples have many of theirs."""
    features = evidence.features
    x, moves = evidence.inputs[:, :features], np.diff(states[:, :features], axis=0)
    if not moves.any() or not places(states):
        return False
    move, sample = (
        np.median(abs(part).max(axis=1)) * 10.0 ** places(written)
        for part, written in ((moves, states), (x, x))
    )
    return bool(move < min(10, sample / 3))
