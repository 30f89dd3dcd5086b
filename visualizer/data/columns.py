"""Which column is the label, and which are features."""

import re
from collections.abc import Sequence
from itertools import pairwise

from ..errors import InputError, require
from ..vocabulary import MAX_FEATURES
from .heading import LABEL_NAMES
from .labels import identity
from .numerals import NO_LABEL, NO_NUMBER, is_number, tidy
from .table import Column

ID_NAME = re.compile(r"\b(id|idx|uuid)\b|^(index|row|rowid|rownames|row number|#|unnamed: 0)$")
ASIDE = re.compile(rf"{ID_NAME.pattern}|^(notes?|remarks?|comments?)$")
COUNTER_NAME = re.compile(r"(.* )?(no|nr|nº|n°)|n|i|num|number|obs|case|sample|item")
ALMOST_A_NUMBER = re.compile(
    r"(?:[$€£]|r\$) ?-?[0-9][0-9.,]*|-?[0-9][0-9.,]* ?(?:[%€°]|[a-z°]{1,3}|/[0-9]+)"
)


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
        return find(columns, wanted, "`label`")
    filled = [column for column in columns if any(column.cells)]
    require(len(filled) > 1, "a table needs a feature and a label, but there is one column")
    has_x = any(tidy(column.name) == "x" for column in filled)
    for names in LABEL_NAMES:
        obvious = [c for c in filled if tidy(c.name) in names]
        # y is often a coordinate.
        obvious = [c for c in obvious if tidy(c.name) != "y" or (two_valued(c) and not has_x)]
        listing = " and ".join(repr(column.name) for column in obvious)
        require(len(obvious) < 2, f"columns {listing} could each be the label; choose with `label`")
        if obvious:
            return obvious[0]
    return next((c for c in filled[::-1] if not ASIDE.search(words(c.name))), filled[-1])


def two_valued(column: Column) -> bool:
    return len({identity(cell) for cell in set(column.cells[:1000])} - NO_LABEL) <= 2


def choose_features(
    columns: list[Column], label: Column, wanted: Sequence[str] | None
) -> list[Column]:
    if wanted:
        chosen = [find(columns, name, "`features`") for name in wanted]
        numbers = {column.number for column in chosen}
        require(len(numbers) == len(chosen), "`features` names one column twice")
        require(
            label.number not in numbers,
            f"column {label.name!r} cannot be both a feature and the label; give `label`",
        )
    else:
        numeric = [c for c in columns if c is not label and (c.numeric or meant_as_numbers(c))]
        chosen = [c for c in numeric if not is_identifier(c, numeric)]
        require(chosen, "no column of numbers is left for features; check `label` and `delimiter`")
    require(
        len(chosen) <= MAX_FEATURES,
        f"{len(chosen)} features is past the limit of {MAX_FEATURES}; choose some with `features`",
    )
    return chosen


def meant_as_numbers(column: Column) -> bool:
    """12%, 5 cm and 1/2 are refused rather than passed over as text."""
    cells = [cell for cell in map(tidy, column.cells[:20]) if cell not in NO_NUMBER]
    return bool(cells) and all(is_number(c) or ALMOST_A_NUMBER.fullmatch(c) for c in cells)


def is_identifier(column: Column, numeric: list[Column]) -> bool:
    if column.header and ID_NAME.search(words(column.header)):
        return True
    if not all(re.fullmatch(r"[0-9]{1,18}\.?", cell) for cell in column.cells):
        return False
    values = [int(cell.rstrip(".")) for cell in column.cells]
    if column.header == "" and column.number == 1:
        return True  # the index that pandas and R write
    if column.header and COUNTER_NAME.fullmatch(words(column.header)):
        return all(a < b for a, b in pairwise(values))
    # Otherwise a count from 0 or 1, too long for chance, if a plane is left without it.
    counts = values[0] <= 1 and values == list(range(values[0], values[0] + len(values)))
    is_coordinate = re.fullmatch(r"[xyz]\d*", tidy(column.name))
    long_enough = len(values) >= (8 if column.header else 4)
    return counts and long_enough and len(numeric) > 2 and not is_coordinate
