"""Find the table among a file's rows: where it starts, and what its columns are called."""

import re
from collections.abc import Sequence
from itertools import zip_longest
from statistics import mode
from typing import NamedTuple

from ..errors import InputError, require
from ..vocabulary import MAX_ROWS
from .cells import TOO_MANY_ROWS, Row, Sheet
from .heading import PREAMBLE, Shape, split_header
from .numerals import is_number, is_text, tidy

TOTAL = re.compile(r"(grand )?(totals?|sum|mean|average)( ?\(.*\))?[:.]?")


class Column(NamedTuple):
    number: int  # from 1
    header: str | None  # None where the file has no header
    cells: tuple[str, ...]

    @property
    def name(self) -> str:
        return " ".join((self.header or "").split()) or f"column {self.number}"

    @property
    def described(self) -> str:
        return f"column {self.name!r}" if self.header else self.name

    @property
    def numeric(self) -> bool:
        """Mostly numbers: then stray text is a fault to report, not a reason to pass it over."""
        sample = self.cells[:: len(self.cells) // 200 + 1]
        return 0 < sum(map(is_number, sample)) >= sum(map(is_text, sample))


class Table(NamedTuple):
    columns: list[Column]
    lines: list[int]
    notes: list[str]


def find_table(sheet: Sheet, header: bool | None) -> Table:
    require(sheet.rows, "there are no rows")
    require(len(sheet.rows) <= MAX_ROWS + PREAMBLE, TOO_MANY_ROWS)
    typical = typical_rows(sheet.rows)
    shape = shape_of(typical)
    names, body = split_header(sheet, shape, header)
    # A header pasted in again, as when two files are joined, is not a sample.
    body = [row for row in body if not names or row.cells != names.cells]
    notes = commented_samples(sheet, shape)
    while len(body) > 1 and is_total(body):
        notes.append(f"line {body.pop().line} is a total, not a sample")
    require(body, "there are no rows below the header")
    require(len(body) <= MAX_ROWS, TOO_MANY_ROWS)

    usual = len(typical[0].cells)
    headers = headers_of(names, typical, shape, sheet.delimiter) if names else [None] * usual
    for row in body:
        count = len(row.cells)
        if count != usual and (count < min(usual, len(headers)) or row.extent > len(headers)):
            raise InputError(
                f"line {row.line} has {count} values where most lines have {usual};"
                " mend it, or check `delimiter`"
            )
    cells = zip_longest(*(row.cells for row in body), fillvalue="")
    found = [Column(j, h, c) for j, (h, c) in enumerate(zip(headers, cells, strict=False), 1)]
    return Table([c for c in found if c.header or any(c.cells)], [row.line for row in body], notes)


def typical_rows(rows: list[Row]) -> list[Row]:
    """A sample of the rows that hold numbers and have the commonest length."""
    numeric = [row for row in rows[:: len(rows) // 200 + 1] if any(map(is_number, row.cells))]
    require(numeric, "there are no rows of numbers; check the file, or give `delimiter`")
    usual = mode(len(row.cells) for row in reversed(numeric))
    return [row for row in numeric if len(row.cells) == usual]


def shape_of(typical: list[Row]) -> Shape:
    columns = list(zip(*(row.cells for row in typical), strict=True))
    numeric = [j for j, cells in enumerate(columns) if Column(j, None, cells).numeric]
    words = {
        (j, tidy(c)) for j, cells in enumerate(columns) if j not in numeric for c in cells if c
    }
    return Shape(mode(row.extent for row in typical), numeric, words)


def headers_of(
    names: Row, typical: list[Row], shape: Shape, delimiter: str
) -> Sequence[str | None]:
    lacking = max(row.extent for row in typical) - len(names.cells)
    if lacking == 1 and (delimiter != "," or 0 not in shape.numeric):
        return ["", *names.cells]  # R leaves its row names without a heading
    require(
        lacking <= 0,
        f"the header on line {names.line} has {len(names.cells)} names for"
        f" {len(names.cells) + lacking} values; are there decimal commas between commas?"
        " Else check `delimiter`",
    )
    return names.cells


def is_total(body: list[Row]) -> bool:
    """The last row, unless its name is also that of a class."""
    name = body[-1].cells[0]
    return bool(TOTAL.fullmatch(tidy(name))) and all(row.cells[0] != name for row in body[:-1])


def commented_samples(sheet: Sheet, shape: Shape) -> list[str]:
    rows = [row for row in sheet.comments if row.extent == shape.width and shape.is_sample(row)]
    for row in rows:
        require(
            0 in shape.numeric or not row.cells[0].isdigit(),
            f"line {row.line} starts with #, but looks like a sample; remove the # or the line",
        )
    return [f"commented out: {len(rows):,} rows, from line {rows[0].line}"] if rows else []
