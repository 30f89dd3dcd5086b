"""Every line through one point, scored by turning it half a circle."""

from typing import NamedTuple

import numpy as np

from ..data.dataset import Array

PRECISION = 1e-14  # of a coordinate, beside its own size: a spreadsheet keeps 15 digits


class Spots(NamedTuple):
    """The distinct places, and how many samples of each class are at each."""

    places: Array
    zeros: Array
    ones: Array


class Sweep(NamedTuple):
    best: int  # the most samples that a line through the pivot gets right
    row: Array  # the most spots that lie on one line with the pivot, itself included
    normal: tuple[float, float]  # of a line that reaches `best`, up to its sign


def sweep(spots: Spots, pivot: int) -> Sweep:
    """Each other spot changes sides once, when the line's slope reaches its own.

    Slopes, unlike angles, keep their precision when one coordinate dwarfs the others.
    """
    doubt = PRECISION * (abs(spots.places) + abs(spots.places[pivot]))
    away = spots.places - spots.places[pivot]
    away[abs(away) <= doubt] = 0
    at_pivot = ~away.any(axis=1)
    free = int(max(spots.zeros[at_pivot].sum(), spots.ones[at_pivot].sum()))
    others = np.flatnonzero(~at_pivot)
    if not len(others):
        return Sweep(free, np.array([pivot]), (1, 0))

    (dx, dy), (x_doubt, y_doubt) = away[others].T, doubt[others].T
    with np.errstate(all="ignore"):  # an upright line has an infinite slope
        slopes = np.where(dx == 0, -np.inf, dy / dx)
        blur = np.where(np.isinf(slopes), 0, (y_doubt + abs(slopes) * x_doubt) / abs(dx))
        order = np.argsort(slopes)
        # Spots in a row with the pivot cross together: no line stops between them.
        apart = np.diff(slopes[order]) > blur[order][:-1] + blur[order][1:]
    stops = np.flatnonzero(np.append(apart, True))

    zeros, ones = spots.zeros[others], spots.ones[others]
    rightward = (dx > 0) | ((dx == 0) & (dy < 0))
    at_first = np.where(rightward, ones, zeros).sum()
    right = at_first + np.cumsum(np.where(rightward, zeros - ones, ones - zeros)[order])[stops]
    right = np.maximum(right, (zeros + ones).sum() - right)
    slope = slope_after(slopes[order], stops[right.argmax()])

    sizes = np.diff(stops, prepend=-1)
    end = stops[sizes.argmax()] + 1
    row = np.append(others[order[end - sizes.max() : end]], pivot)
    return Sweep(int(right.max()) + free, row, (-slope, 1) if np.isfinite(slope) else (1, 0))


def slope_after(slopes: Array, place: int) -> float:
    """One that lies clear between this of the sorted slopes and the next."""
    low, high = np.append(slopes, np.inf)[place : place + 2].tolist()
    if np.isfinite([low, high]).all():
        return float(low / 2 + high / 2)
    if low == -np.inf and high == np.inf:
        return 0
    step = float(abs(slopes[np.isfinite(slopes)]).max(initial=0)) or 1
    return float(low + 2 * step if high == np.inf else high - 2 * step)


def best_cuts(spots: Spots, row: Array) -> Array:
    """For each spot of a row, the most of the row that a line crossing it there gets right."""
    places = spots.places[row]
    change = np.ptp(places, axis=0) / np.maximum(abs(places).max(axis=0), np.finfo(float).tiny)
    order = np.argsort(places[:, change.argmax()])
    zeros, ones = spots.zeros[row][order], spots.ones[row][order]
    rising = np.cumsum(zeros) - zeros + ones.sum() - np.cumsum(ones)
    falling = np.cumsum(ones) - ones + zeros.sum() - np.cumsum(zeros)
    return np.asarray((np.maximum(rising, falling) + np.maximum(zeros, ones))[order.argsort()])
