"""Read a user's table as a Dataset, and say what was used."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np

from ..errors import InputError, require
from .cells import ZIP, decode, split_text, split_workbook
from .columns import choose_features, choose_label
from .dataset import Array, Dataset
from .labels import MISSING, OTHER, encode_labels
from .numerals import ambiguous, decimal_mark, to_numbers
from .table import Column, find_table


@dataclass(frozen=True)
class Reading:
    """How to read a table. None leaves the choice to the reader."""

    features: Sequence[str] | None = None
    label: str | None = None
    classes: Sequence[str] | None = None
    delimiter: str | None = None
    decimal: str | None = None
    header: bool | None = None
    sheet: str | None = None


def read_table(content: bytes, name: str, reading: Reading) -> tuple[Dataset, list[str]]:
    require(reading.decimal in (None, ".", ","), "`decimal` must be . or ,")
    if content.startswith(ZIP):
        sheet = split_workbook(content, reading.sheet)
    else:
        require(not reading.sheet, "`sheet` applies only to a workbook")
        sheet = split_text(decode(content), reading.delimiter)
    columns, lines, table_notes = find_table(sheet, reading.header)
    label = choose_label(columns, reading.label)
    features = choose_features(columns, label, reading.features)
    lone = label.header is None and reading.header is None and label.cells[0] not in label.cells[1:]
    try:
        y, classes = encode_labels(label.cells, reading.classes, label.described)
    except InputError as error:
        hint = f"; or, if line {lines[0]} is the header, give `header=True`" * lone
        raise InputError(f"{error}{hint}") from None

    kept = (y != OTHER).tolist()
    features = [f._replace(cells=tuple(compress(f.cells, kept))) for f in features]
    X = feature_values(features, list(compress(lines, kept)), sheet.delimiter, reading.decimal)
    y = y[y != OTHER]
    whole = (y != MISSING) & ~np.isnan(X).any(axis=1)
    for code, title in enumerate(classes):
        require((y[whole] == code).any(), f"every row of {title} lacks a value; see `features`")

    names = tuple(f.name for f in features)
    unused = [c.name for c in columns if c.number not in {f.number for f in (*features, label)}]
    notes = [
        sheet.note,
        *table_notes,
        f"features: {', '.join(names)}",
        f"label: {label.name} (0 is {classes[0]}, 1 is {classes[1]})",
        f"not used: {', '.join(unused)}" * bool(unused),
        f"other classes: {kept.count(False):,} rows, not used" * (not all(kept)),
        f"rows: {whole.sum():,}"
        + f" ({(~whole).sum():,} left out for a missing value)" * (not whole.all()),
    ]
    return Dataset(name, X[whole], y[whole], names, classes), [note for note in notes if note]


def feature_values(
    features: list[Column], lines: list[int], delimiter: str, decimal: str | None
) -> Array:
    marks = [decimal or decimal_mark(column.cells) for column in features]
    shown = {mark for mark in marks if mark}
    # Semicolons are there because the comma is the decimal mark.
    usual = shown.pop() if len(shown) == 1 else "," if delimiter == ";" else "."
    if not delimiter and not decimal:
        usual = "."
    values = []
    for column, mark in zip(features, marks, strict=True):
        place = None if mark else ambiguous(column.cells, usual)
        if place is not None:
            raise InputError(
                f"line {lines[place]}, {column.described}: {column.cells[place]!r} could be"
                " a decimal or thousands; settle it with `decimal='.'` or `decimal=','`"
            )
        values.append(to_numbers(column.cells, mark or usual, lines, column.described))
    return np.column_stack(values)
