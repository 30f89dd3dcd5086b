"""How far recorded numbers can be trusted, and what they allow a step's size to have been."""

import numpy as np

from ..data.dataset import Array

SINGLE = 2.0**-22  # a few roundings in float32, beside the size of the number
MOST_DIGITS = 7  # more than float32 holds, so later digits never matter


def places(values: Array, units: Array | float = 1.0) -> int:
    """The fewest decimals that write these values in these units, or `MOST_DIGITS`."""
    for count in range(MOST_DIGITS):
        scaled = values / units * 10.0**count
        if (abs(scaled - scaled.round()) <= SINGLE / 2 * abs(scaled)).all():
            return count
    return MOST_DIGITS


def leading(values: Array) -> Array:
    """The worth of each value's first digit: 0.01 for 0.034."""
    return np.asarray(10.0 ** np.floor(np.log10(np.maximum(abs(values), 1e-300))))


def rounding_of(table: Array) -> Array:
    """What each number lost, if all were cut to as few decimals or digits as they now have."""
    some = table[:: len(table) // 2000 + 1]
    decimals, digits = places(some), places(some, leading(some))
    by_decimals = 0.5 * 10.0**-decimals if decimals < MOST_DIGITS else 0.0
    if decimals == MOST_DIGITS and abs(some * 1e8 - (some * 1e8).round()).max() < 1e-6:
        by_decimals = 5e-8 if abs(some).max() > 1e-5 else 0.0  # as NumPy prints
    return np.asarray(np.maximum(by_decimals, 0.5 * 10.0 ** -max(digits, 3) * leading(table)))


def multiples(changes: Array, tolerance: Array, vectors: Array) -> tuple[Array, Array]:
    """The least and the most c for which c·vector is the change. There is none if least > most."""
    with np.errstate(all="ignore"):
        ends = (changes - tolerance) / vectors, (changes + tolerance) / vectors
    free = np.where(abs(changes) <= tolerance, np.inf, -np.inf)  # where the vector has a 0
    least = np.where(vectors == 0, -free, np.minimum(*ends))
    most = np.where(vectors == 0, free, np.maximum(*ends))
    return least.max(axis=-1), most.min(axis=-1)


def tidiest(least: Array, most: Array) -> Array:
    """The number with the fewest digits in each range."""
    middle = (least + most) / 2
    found, unit = middle, leading(middle)
    for count in reversed(range(MOST_DIGITS)):
        rounded = np.round(middle / unit, count) * unit
        found = np.where((least <= rounded) & (rounded <= most), rounded, found)
    return np.asarray(found)


def is_coarse(states: Array) -> bool:
    """Whether the last decimal is so large beside the steps that the numbers may be exact."""
    some = states[:2000]
    typical = [np.median(moves[moves > 0]) for moves in abs(np.diff(some, axis=0)).T if moves.any()]
    decimals = places(some)
    return decimals < MOST_DIGITS and 10.0**-decimals > min(typical, default=0) / 10
