"""What each column is: its name, its kind and its distinct values."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from ...errors import InputError, require
from ...text import Verbatim, abridged
from ..dataset import Array
from .labels import Identity, classes_in
from .numerals import NO_LABEL, NO_NUMBER, bare, is_number, mostly_numbers, tidy

LABEL_NAMES = {"label", "labels", "class", "classes", "target"}
LABEL_NAMES |= {"classe", "clase", "klasse", "rótulo"}
LIKELY_LABEL_NAMES = {"outcome", "output", "species", "variety", "diagnosis", "survived"}
LIKELY_LABEL_NAMES |= {"admit", "admitted", "result", "y"}
ALMOST_A_NUMBER = re.compile(
    r"(?:[$€£]|r\$) ?-?[0-9][0-9.,]*|-?[0-9][0-9.,]* ?(?:[%€°]|[a-z°]{1,3}|/[0-9]+)"
    r"|[(\[]+-?[0-9][0-9.]*|-?[0-9][0-9.]*[)\]]+"
)


@dataclass(frozen=True, eq=False)
class Column:
    """Each fact is worked out when a rule first asks for it, since a table may be very wide."""

    number: int  # from 1
    header: str | None  # None where the file has no header
    cells: Array  # numbers, or objects that are all text

    @property
    def name(self) -> str:
        return Verbatim(bare(self.header or "")) or f"column {self.number}"

    @property
    def described(self) -> str:
        return f"column {self.name!r}" if self.header else self.name

    @property
    def parsed(self) -> bool:
        return bool(self.cells.dtype != object)

    @cached_property
    def words(self) -> str:
        return words(self.header or "")

    @cached_property
    def kind(self) -> Literal["numbers", "text", "empty"]:
        if self.parsed:
            return "empty" if np.isnan(self.cells[0]) and np.isnan(self.cells).all() else "numbers"
        spread = self.cells[:: len(self.cells) // 200 + 1]
        some = [cell for cell in spread if tidy(cell) not in NO_LABEL]
        some = some or [cell for cell in set(self.cells) if tidy(cell) not in NO_LABEL]
        if not some:
            return "empty"
        # 12%, 5 cm, 1/2 and [1.5 are refused rather than passed over as text.
        meant = [cell for cell in map(tidy, some[:20]) if cell not in NO_NUMBER]
        almost = meant and all(is_number(c) or ALMOST_A_NUMBER.fullmatch(c) for c in meant)
        return "numbers" if almost or mostly_numbers(some) else "text"

    @cached_property
    def distinct(self) -> list[Identity]:
        """The different values, less missing ones."""
        if self.parsed:
            return [float(value) for value in np.unique(self.cells) if not np.isnan(value)]
        return list(classes_in(self.cells))

    @cached_property
    def whole_numbers(self) -> Array | None:
        """The values that are present, if all are whole numbers."""
        if self.parsed:
            values = self.cells[np.isfinite(self.cells)].astype(float)
            return values if len(values) and not (values % 1).any() else None
        cells = [re.sub("[ '’]", "", c) for c in map(tidy, self.cells) if c not in NO_LABEL]
        if cells and all(re.fullmatch(r"[-+]?[0-9]+([.,]0{0,2})?", cell) for cell in cells):
            return np.array([float(cell.replace(",", ".")) for cell in cells])
        return None

    @property
    def is_scrap(self) -> bool:
        """Empty, or a few cells with no heading beside the table."""
        if self.kind == "empty" or self.header or self.parsed:
            return self.kind == "empty"
        return bool(np.count_nonzero(self.cells) <= (len(self.cells) + 6) // 10)


class Role(NamedTuple):
    column: Column
    part: Literal["feature", "label", "unused"]
    reason: str = ""  # empty where it is what the user asked for, or would take for granted


class Table(NamedTuple):
    columns: list[Column]
    lines: Sequence[int]
    notes: tuple[str, ...] = ()
    decimal: str = "."  # the mark to expect where no number shows one
    label: str | None = None  # where the format itself says which column that is


def words(name: str) -> str:
    """PassengerId, passenger_id and "Passenger ID" are all "passenger id"."""
    return tidy(re.sub(r"[_.-]|(?<=[a-z])(?=[A-Z])", " ", bare(name)))


def listed(columns: list[Column]) -> str:
    return "columns " + abridged([repr(c.name) if c.header else str(c.number) for c in columns], 8)


def find(columns: list[Column], wanted: str, option: str) -> list[Column]:
    """A column by its name, or else by its number, or a range of them such as 2-10."""
    for spell in str.strip, tidy, words:
        spelled = spell(wanted)
        named = [c for c in columns if c.header and spell(c.header) == spelled]
        numbers = " and ".join(str(c.number) for c in named)
        require(len(named) < 2, f"{option}: columns {numbers} are both {wanted!r}; give a number")
        if named:
            return named
    if span := re.fullmatch(r"([0-9]{1,9})(?:-([0-9]{1,9}))?", wanted.strip()):
        first, last = int(span[1]), int(span[2] or span[1])
        found = [column for column in columns if first <= column.number <= last]
        if found and (found[0].number, found[-1].number) == (first, last):
            return found
    listing = [f"{c.number} {c.name!r}" if c.header else f"{c.number}" for c in columns[:13]]
    raise InputError(f"{option}: no column {wanted!r}; there are {abridged(listing, 12)}")
