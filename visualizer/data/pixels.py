"""Whether the features are evidently the pixels of a picture, and if so of what shape."""

import re
from collections.abc import Sequence
from itertools import product
from math import isqrt

from .dataset import Array

Shape = tuple[int, int]  # rows and columns

IN_A_GRID = re.compile(r"(?:pixel|pix|px)?[ _.]?([0-9]{1,4})[x_]([0-9]{1,4})", re.IGNORECASE)
IN_A_ROW = re.compile(r"(?:pixel|pix|px)[ _.]?([0-9]{1,4})", re.IGNORECASE)
UNNAMED = re.compile(r"(?:column |x|v)?[0-9₀-₉]+", re.IGNORECASE)
USUAL_SIDES = 8, 16, 20, 28, 32


def evident_shape(X: Array, names: Sequence[str], unused: Sequence[str] = ()) -> Shape | None:
    """`unused` names the table's other columns: a part of a picture is not a smaller square."""
    cells = [(int(m[1]), int(m[2])) for m in map(IN_A_GRID.fullmatch, names) if m]
    if len(cells) == len(names):
        rows, columns = (range(min(part), max(part) + 1) for part in zip(*cells, strict=True))
        whole = len(rows) * len(columns) == len(cells) and cells == list(product(rows, columns))
        return (len(rows), len(columns)) if whole and min(len(rows), len(columns)) > 1 else None
    side = isqrt(len(names))
    if side < 3 or side * side != len(names) or any(map(IN_A_ROW.fullmatch, unused)):
        return None
    numbers = [int(m[1]) for m in map(IN_A_ROW.fullmatch, names) if m]
    if numbers in (list(range(len(names))), list(range(1, len(names) + 1))):
        return side, side
    if side in USUAL_SIDES and len(unused) < side and all(map(UNNAMED.fullmatch, names)):
        some = X[:: len(X) // 500 + 1]
        return (side, side) if are_grey_levels(some) or are_smooth(some, side) else None
    return None


def are_grey_levels(X: Array) -> bool:
    return bool(X.min() == 0 and X.max() in (15, 16, 254, 255) and not (X % 1).any())


def are_smooth(X: Array, side: int) -> bool:
    """Whether a value is more like the one below it than like the one half a row along."""
    below, along = (abs(X[:, gap:] - X[:, :-gap]).mean() for gap in (side, side // 2))
    return bool(below < 0.7 * along)
