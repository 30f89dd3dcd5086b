"""Numbers for the back of a lecture hall. web/static/format.js rounds the same way.

A count of decimals may be negative, to round to tens or beyond. Below 0 and above 7, the number
is written with an exponent.
"""

from collections.abc import Sequence
from decimal import ROUND_CEILING, Context
from math import floor, log10

import numpy as np

from ..data.dataset import Array
from .catalogue import local

COMPONENTS = 4  # longer vectors end in an ellipsis
MOST_DECIMALS, MOST_DIGITS = 7, 15
EXACT_BELOW = 10**9  # a larger bound has more digits than the margin behind it
NOISE = 1e-9  # a relative difference this small is a rounding error


def decimals_for(values: Array, significant: int = 3, fewest: int = -6) -> int:
    """One count of decimals for a whole series, so that its digits stay in their places.

    Large numbers are written in full, unless `fewest` decimals would give the digits needed.
    """
    sizes = np.abs(values[np.isfinite(values) & (values != 0)])
    if not sizes.size:
        return 0
    typical = float(np.sort(sizes)[len(sizes) // 2])
    # Values that lie close together need the digits in which they differ.
    spread = 3 * float(np.ptp(values[np.isfinite(values)]))
    typical = min(typical, spread) if spread > NOISE * typical else typical
    needed = significant - 1 - floor(log10(typical))
    if not fewest <= needed <= MOST_DECIMALS:
        return needed
    needed = max(0, needed)
    tries = range(min(needed + 2, MOST_DECIMALS + 1))
    return next((d for d in tries if is_whole(sizes * 10.0**d).all()), needed)


def is_whole(scaled: Array) -> Array:
    return np.asarray(abs(scaled - scaled.round()) <= np.minimum(1e-6, NOISE * abs(scaled)))


def telling(value: float, decimals: int) -> int:
    """These decimals, or more if they would round the value to fewer than two digits."""
    scaled = abs(value) * 10.0**decimals
    if scaled >= 9.5 or abs(scaled - round(scaled)) <= NOISE * scaled:
        return decimals
    return min(300, 1 - floor(log10(abs(value))))


def as_shown(values: Array, decimals: Array | int) -> Array:
    """What a reader takes many values to be, once `telling` and `number` have written them."""
    sizes = np.abs(values)
    scaled = sizes * 10.0**decimals
    short = (scaled < 9.5) & (abs(scaled - scaled.round()) > NOISE * scaled)
    more = np.minimum(300, 1 - np.floor(np.log10(np.where(short, sizes, 1))))
    scale = 10.0 ** np.where(short, more, decimals)
    return np.asarray(np.sign(values) * np.floor(sizes * scale + 0.5) / scale)


def number(value: float, decimals: int) -> str:
    size = abs(value)
    if size * 10.0**decimals >= 10**MOST_DIGITS:
        decimals = min(2 - floor(log10(size)), -1) if size >= 1e9 else 9 - floor(log10(size))
    digits = str(floor(size * 10.0**decimals + 0.5))
    if 0 <= decimals <= MOST_DECIMALS:
        padded = digits.zfill(decimals + 1)
        text = f"{padded[:-decimals]}.{padded[-decimals:]}" if decimals else digits
    elif digits == "0":
        text = digits
    else:
        text = f"{digits[0]}.{digits[1:]}".rstrip(".") + f"e{len(digits) - 1 - decimals}"
    return local("-" + text if value < 0 and digits != "0" else text).replace("-", "−")


def general(value: float, digits: int = 6) -> str:
    """A setting such as η, with no more digits than it has."""
    return local(f"{value:.{digits}g}")


def vector(values: Sequence[float], decimals: int) -> str:
    return f"({', '.join(number(value, decimals) for value in values)})"


def rough(value: float) -> str:
    """Three significant digits."""
    return number(value, decimals_for(np.array([float(f"{value:.3g}")])))


def rounded_up(bound: int) -> int | str:
    if bound < EXACT_BELOW:
        return bound
    return local(f"{Context(3, ROUND_CEILING).create_decimal(bound):e}").replace("+", "")


def power_label(exponent: float) -> str:
    if -3 <= exponent <= 3:
        return tick_label(10.0**exponent)
    return "10" + f"{exponent:.0f}".translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))


def sampled(count: int, most: int) -> Array:
    """At most `most` + 1 of the numbers from 0 to `count`, evenly, with both ends."""
    return np.linspace(0, count, min(count, most) + 1).round().astype(int)


def tick_label(value: float) -> str:
    """Thousands are grouped only from 10,000, so that years look like years."""
    text = f"{value + 0:,.12g}" if abs(value) >= 1e4 else f"{value + 0:.12g}"
    if abs(value) >= 1e7:
        text = np.format_float_scientific(value, precision=11, trim="-", exp_digits=1)
    return local(text).replace("e+", "e").replace("e-0", "e-").replace("-", "−")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def percent(share: float) -> str:
    """Two decimals, and 100% only when it is."""
    hundredths = int(100 * min(share, 0.9999) * 100 + 0.5)  # halves round up, as in the pages
    return "100%" if share == 1 else local(f"{hundredths / 100:.2f}%")
