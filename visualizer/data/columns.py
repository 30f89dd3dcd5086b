"""Which column is the label, and which are features."""

import re
from collections.abc import Sequence

from ..errors import InputError, require
from ..vocabulary import MAX_FEATURES
from .labels import identity
from .numerals import NO_LABEL, tidy
from .table import LABEL_NAMES, Column

ID_NAME = re.compile(r"\b(id|idx|uuid)\b|^(index|row|rowid|rownames|row number|#|unnamed: 0)$")
ASIDE = re.compile(rf"{ID_NAME.pattern}|^(notes?|remarks?|comments?)$")
WITH_UNIT = re.compile(r"(?:[$€£]|r\$) ?-?[0-9][0-9.,]*|-?[0-9][0-9.,]* ?(?:[%€°]|[a-z°]{1,3})")


def words(name: str) -> str:
    """PassengerId, passenger_id and "Passenger ID" are all "passenger id"."""
    return tidy(re.sub(r"[_.-]|(?<=[a-z])(?=[A-Z])", " ", name))


def find(columns: list[Column], wanted: str, option: str) -> Column:
    """A column by its name, or else by its number."""
    for spell in str.strip, tidy, words:
        named = [c for c in columns if c.header and spell(c.header) == spell(wanted)]
        numbers = " and ".join(str(c.number) for c in named)
        require(len(named) < 2, f"{option}: columns {numbers} are both {wanted!r}; give a number")
        if named:
            return named[0]
    for column in columns:
        if wanted.strip() == str(column.number):
            return column
    listing = ", ".join(
        f"{c.number} {c.name!r}" if c.header else f"{c.number}" for c in columns[:12]
    )
    raise InputError(
        f"{option}: no column {wanted!r}; there are {listing}{', …' * (len(columns) > 12)}"
    )


def choose_label(columns: list[Column], wanted: str | None) -> Column:
    if wanted:
        return find(columns, wanted, "--label")
    filled = [column for column in columns if any(column.cells)]
    require(len(filled) > 1, "a table needs a feature and a label, but there is one column")
    has_x = any(tidy(column.name) == "x" for column in filled)
    for names in LABEL_NAMES:
        obvious = [c for c in filled if tidy(c.name) in names]
        # y is often a coordinate.
        obvious = [c for c in obvious if tidy(c.name) != "y" or (two_valued(c) and not has_x)]
        listing = " and ".join(repr(column.name) for column in obvious)
        require(len(obvious) < 2, f"columns {listing} could each be the label; choose with --label")
        if obvious:
            return obvious[0]
    return next((c for c in filled[::-1] if not ASIDE.search(words(c.name))), filled[-1])


def two_valued(column: Column) -> bool:
    return len({identity(cell) for cell in set(column.cells[:1000])} - NO_LABEL) <= 2


def choose_features(
    columns: list[Column], label: Column, wanted: Sequence[str] | None
) -> list[Column]:
    if wanted:
        chosen = [find(columns, name, "--features") for name in wanted]
        numbers = {column.number for column in chosen}
        require(len(numbers) == len(chosen), "--features names one column twice")
        require(
            label.number not in numbers,
            f"column {label.name!r} cannot be both a feature and the label; give --label",
        )
    else:
        numeric = [c for c in columns if c is not label and (c.numeric or has_units(c))]
        chosen = [c for c in numeric if not is_identifier(c, numeric)]
        require(chosen, "no column of numbers is left for features; check --label and --delimiter")
    require(
        len(chosen) <= MAX_FEATURES,
        f"{len(chosen)} features is past the limit of {MAX_FEATURES}; choose some with --features",
    )
    return chosen


def has_units(column: Column) -> bool:
    """12% and 5 cm were meant as numbers, so they are refused rather than passed over."""
    return all(
        WITH_UNIT.fullmatch(tidy(cell)) for cell in [c for c in column.cells[:20] if c] or [""]
    )


def is_identifier(column: Column, numeric: list[Column]) -> bool:
    if column.header and ID_NAME.search(words(column.header)):
        return True
    if not all(cell.isascii() and cell.isdigit() for cell in column.cells):
        return False
    if column.header == "" and column.number == 1:
        return True  # the index that pandas and R write
    # Row numbers under any other name, if a plane is left without them.
    first = int(column.cells[0][:18])
    counts = column.cells == tuple(map(str, range(first, first + len(column.cells))))
    is_coordinate = re.fullmatch(r"[xyz]\d*", tidy(column.name))
    return (
        counts and first <= 1 and len(column.cells) > 3 and len(numeric) > 2 and not is_coordinate
    )
