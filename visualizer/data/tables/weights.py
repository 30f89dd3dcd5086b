"""Read a file that has a row of weights for each step."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any
from unicodedata import normalize

import numpy as np

from ...errors import InputError, require
from ...text import abridged
from ...vocabulary import MAX_HISTORY_ROWS
from ..dataset import Array
from ..history import class_table, history_table
from .binary import MAT, NPY, Size, load_mat, load_numpy
from .columns import Column, Table, words
from .formats import OLD_OFFICE, ZIP, open_table, undamaged
from .identifiers import counts
from .limits import allowing
from .options import Reading
from .reader import read_features
from .text import decode

# As Python, R, MATLAB and C write a number that has blown up.
NOT_FINITE = re.compile(r"(?i)(?<![\w.])[-+]?(inf(inity)?|nan(\(ind\))?|1\.#[a-z]+0*)(?!\w)")
# What print() puts around an array, and R before each row of a matrix.
PRINTED = re.compile(r"[\d.]\s*,?]|\d\(|\d, [-\d.e]+\)")  # but (0.5) is a spreadsheet's −0.5
WRAPPING = re.compile(r"\[\d*,\d*\]\s(?=.*\S)|dtype=\w+|[a-z][\w.]*\(|[][(),\"=]")
BESIDE = re.compile(
    r"(unnamed:? 0|index|id|[iknt]|step|epoch|iter|iteration|visit|update|sample|row|round"
    r"|loss|acc|accuracy|error|mistake|eta|lr|y|z|label|prediction)(e?s)?"
)
NPZ = re.compile(rb"(?s)PK\x03\x04.{26}[^/]{1,80}\.npy")
BIAS = ("b", "bias", "intercept")


def read_weights(
    content: bytes, features: int, classes: int = 2, names: Sequence[str] = ()
) -> Array:
    """With more than two classes, a row has each class's w and b in turn.

    A column may be headed by one of the features' `names`.
    """
    require(content.strip(), "the file is empty; its first row must be the starting weights")
    try:
        with allowing(MAX_HISTORY_ROWS):
            rows = as_array(content)
            if rows is None:
                rows = numbers_in(as_table(content), features, classes, names)
    except InputError as error:  # the options that it suggests are those of the data's table
        raise InputError(re.sub(r"[;,][^;]*`.*", "", str(error))) from None
    if classes > 2:
        return class_table(rows, classes, features)
    widths = features, features + 1
    if isinstance(rows, np.ndarray) and rows.ndim == 2 and rows.shape[1] not in widths:
        # MATLAB and R users often keep a column for each step.
        rows = rows.T if len(rows) in widths and rows.shape[1] > features + 7 else rows
    return history_table(rows, features)


def as_array(content: bytes) -> Any:
    """The one array that numpy.save, MATLAB's save or json.dump wrote, if it is such a file."""
    if content.startswith((NPY, MAT)) or NPZ.match(content):
        with undamaged("NumPy or MATLAB file"):
            (array,) = (load_mat if content.startswith(MAT) else load_numpy)(content, the_only)
        require(array.ndim and array.dtype.kind in "iuf", "the history must be rows of numbers")
        return array
    if re.match(rb"\s*\[\s*\[", content):
        with suppress(ValueError, RecursionError):  # printed by NumPy, with no commas
            return json.loads(content)
    return None


def the_only(sizes: dict[str, Size]) -> list[str]:
    require(len(sizes) == 1, f"save only the history; the file has {abridged([*sizes], 8)}")
    return [*sizes]


def as_table(content: bytes) -> Table:
    """Text loses what is around its numbers, and gets one too large to keep for each inf."""
    if content.startswith((ZIP, OLD_OFFICE, b"\x80")):  # a workbook or a pickle
        return open_table(content, Reading())
    text = decode(content)
    if re.search("(?i)inf|nan|#", text):
        text = NOT_FINITE.sub("1e300", text)
    if PRINTED.search(text[-300:]):
        text = WRAPPING.sub(" ", text)
    several = re.search(r"[,;|]|\S[ \t]+\S+\s*\Z", text[-200:])  # numbers in a row
    return open_table(text.encode(), Reading(delimiter=None if several else "space"))


def numbers_in(table: Table, features: int, classes: int, names: Sequence[str] = ()) -> Array:
    named = {column.words: column for column in table.columns}
    if moved := [c for c in table.columns if f"{c.words} before" in named]:
        # A table of steps, such as `train` writes: the start is what its first step began with.
        earlier = [named[f"{column.words} before"] for column in moved]
        start, rest = (
            numbers_in(table._replace(columns=own), features, classes) for own in (earlier, moved)
        )
        return np.vstack([start[:1], rest])
    columns = [c for c in table.columns if c.kind != "text" and not BESIDE.fullmatch(c.words)]
    if classes == 2:
        columns = in_order(columns, named, names)
    else:
        features = classes * (features + 1) - 1
    require(columns, "there is no column of weights")
    rows = read_features(table, columns, np.full(len(table.lines), True), None)
    if is_counter(columns[0], rows[:, 0], len(columns) - features):
        rows = rows[:, 1:]
    # pandas writes NaN as nothing, which is a blow-up only if no numbers follow.
    whole = np.asarray(~np.isnan(rows).any(axis=1))
    if not whole.all() and (
        whole[whole.argmin() :].any() or abs(rows[whole]).max(initial=0) < 1e30
    ):
        raise InputError(f"line {table.lines[int(whole.argmin())]} lacks a value")
    return rows


def in_order(columns: list[Column], named: dict[str, Column], names: Sequence[str]) -> list[Column]:
    """Each feature's weight, and then the bias."""
    titles = [words(normalize("NFKC", name)) for name in names]
    if "w1" in named:  # then x1 is the sample's, and not a name for its weight
        columns = [c for c in columns if not re.fullmatch(r"x\d+", c.words)]
    elif titles and len(named.keys() & titles) == len(titles):
        others = [c for c in columns if c.words not in titles and c.header]
        return [*(named[title] for title in titles), *others]
    return sorted(columns, key=place_of)


def place_of(column: Column) -> tuple[bool, float]:
    """Headings put w1 before w2, and the bias last. Other columns stay at their end."""
    name = column.words.removesuffix(" before")
    numbered = re.fullmatch(r"(?:w|weight|theta) ?(\d{1,4})", name)
    other = -1 if column.number == 1 else np.inf
    return name in BIAS, int(numbered[1]) if numbered else other


def is_counter(column: Column, values: Array, spare: int) -> bool:
    """A first column that numbers the rows, as pandas and R write."""
    return counts(values) and spare > 0 and (spare > 1 or column.header == "" or len(values) > 20)
