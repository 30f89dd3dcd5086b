"""Numbers for the back of a lecture hall. web/static/format.js rounds the same way."""

from collections.abc import Sequence
from math import floor, log10

import numpy as np

from ..data.dataset import Array

EXPONENT = -1  # in place of a count of decimals: write 1.23e−9
COMPONENTS = 4  # longer vectors end in an ellipsis


def decimals_for(values: Array, significant: int = 3) -> int:
    """One count of decimals for a whole series, so that its digits stay in their places."""
    sizes = np.abs(values[values != 0])
    if not sizes.size:
        return 0
    typical = float(np.sort(sizes)[len(sizes) // 2])
    needed = max(0, significant - 1 - floor(log10(typical)))
    if needed > 7:
        return EXPONENT
    exact = (d for d in range(needed + 2) if (abs(sizes.round(d) - sizes) <= 1e-9 * sizes).all())
    return next(exact, needed)


def number(value: float, decimals: int) -> str:
    size = abs(value)
    if size and (decimals == EXPONENT or size >= 1e7):
        digits, power = f"{size:.2e}".split("e")
        text = f"{digits}e{int(power)}".replace("-", "−")
    else:
        scale = 10 ** max(decimals, 0)
        size = floor(size * scale + 0.5) / scale
        text = f"{size:.{max(decimals, 0)}f}"
    return "−" + text if value < 0 and size else text


def signed(value: float, decimals: int) -> str:
    """With its sign, and never rounded to a zero that it is not."""
    if value == 0:
        return "0"
    if decimals != EXPONENT and abs(value) * 10**decimals < 0.5:
        decimals = 1 - floor(log10(abs(value))) if abs(value) >= 1e-5 else EXPONENT
    return "+" * (value > 0) + number(value, decimals)


def vector(values: Sequence[float], decimals: int) -> str:
    parts = [number(value, decimals) for value in values[:COMPONENTS]]
    return f"({', '.join(parts)}{', …' * (len(values) > COMPONENTS)})"


def rough(value: float) -> str:
    """Three significant digits."""
    return number(value, decimals_for(np.array([float(f"{value:.3g}")])))


def tick_label(value: float) -> str:
    text = f"{value + 0:,.12g}" if 1e-4 <= abs(value) < 1e7 else f"{value + 0:.9g}"
    if abs(value) >= 1e7:
        text = np.format_float_scientific(value, precision=11, trim="-", exp_digits=1)
    return text.replace("e+", "e").replace("e-0", "e-").replace("-", "−")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def percent(share: float) -> str:
    """Two decimals, and 100% only when it is."""
    hundredths = int(100 * min(share, 0.9999) * 100 + 0.5)  # halves round up, as in the pages
    return "100%" if share == 1 else f"{hundredths / 100:.2f}%"
