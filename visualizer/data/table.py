"""Find the table among a file's rows: where it starts, and what its columns are called."""

import re
from collections import Counter
from itertools import zip_longest
from typing import NamedTuple

from ..errors import InputError, require
from ..vocabulary import MAX_ROWS
from .cells import TOO_MANY_ROWS, Row, Sheet
from .numerals import is_number, is_text, tidy

PREAMBLE = 50  # the header is within this many rows of the top
TOTAL = re.compile(r"(grand )?(totals?|sum|mean|average):?")
LABEL_NAMES = (
    {"label", "labels", "class", "classes", "target", "classe", "clase", "klasse", "rótulo"},
    {"outcome", "output", "species", "variety", "diagnosis", "survived", "admitted", "y"},
)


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
    note: str


def extent(row: Row) -> int:
    """How many cells there are up to the last one that is filled."""
    return max(n for n, cell in enumerate(row.cells, 1) if cell)


def find_table(sheet: Sheet, header: bool | None) -> Table:
    rows = sheet.rows
    require(rows, "there are no rows")
    require(len(rows) <= MAX_ROWS + PREAMBLE, TOO_MANY_ROWS)
    sample = rows[:: len(rows) // 200 + 1]
    with_numbers = [row for row in sample if any(map(is_number, row.cells))]
    require(with_numbers, "there are no rows of numbers; check the file, or give --delimiter")
    usual = Counter(len(row.cells) for row in reversed(with_numbers)).most_common(1)[0][0]
    typical = [row for row in with_numbers if len(row.cells) == usual]
    columns = enumerate(zip(*(row.cells for row in typical), strict=True))
    numeric = [j for j, cells in columns if Column(j, None, cells).numeric]

    names, body = split_header(
        sheet, numeric, Counter(map(extent, typical)).most_common(1)[0][0], header
    )
    note = ""
    if (
        body
        and TOTAL.fullmatch(tidy(body[-1].cells[0]))
        and body[-1].cells[0] not in {row.cells[0] for row in body[:-1]}
    ):
        note = f"line {body.pop().line} is a total, not a sample"
    require(body, "there are no rows below the header")
    require(len(body) <= MAX_ROWS, TOO_MANY_ROWS)
    # A header pasted in again, as when two files are joined, is not a sample.
    body = [row for row in body if not names or row.cells != names.cells]
    headers: list[str | None] = list(names.cells) if names else [None] * usual
    if names and len(headers) == max(map(extent, typical)) - 1:
        headers.insert(0, "")  # R leaves its row names without a heading
    width = max(usual, len(headers))
    for row in body:
        if len(row.cells) != usual and (
            len(row.cells) < min(usual, len(headers)) or extent(row) > width
        ):
            raise InputError(
                f"line {row.line} has {len(row.cells)} values where most lines have {usual};"
                " mend it, or check --delimiter"
            )
    if names and max(map(extent, typical)) > len(headers):
        raise InputError(
            f"the header on line {names.line} has {len(headers)} names for {usual} values;"
            " are there decimal commas between commas? Else check --delimiter"
        )
    cells = zip_longest(*(row.cells for row in body), fillvalue="")
    found = [Column(j, h, c) for j, (h, c) in enumerate(zip(headers, cells, strict=False), 1)]
    return Table([c for c in found if c.header or any(c.cells)], [row.line for row in body], note)


def split_header(
    sheet: Sheet, numeric: list[int], width: int, header: bool | None
) -> tuple[Row | None, list[Row]]:
    """The header is the fullest row of words above the first complete row of numbers."""
    rows = sheet.rows

    def values(row: Row) -> list[str]:
        return [row.cells[j] for j in numeric if j < len(row.cells)]

    def wordy(row: Row) -> bool:
        named = any(tidy(cell) in LABEL_NAMES[0] for cell in row.cells)
        return any(map(is_text, values(row))) and (named or not any(map(is_number, values(row))))

    def complete(row: Row) -> bool:
        return extent(row) >= width and any(map(is_number, values(row))) and not wordy(row)

    first = next((n for n, row in enumerate(rows[:PREAMBLE]) if complete(row)), 0)
    headings = [n for n in range(first) if wordy(rows[n]) and extent(rows[n]) >= max(2, width - 1)]
    if headings and header is not False:
        top = max(headings, key=lambda n: (min(width, sum(map(bool, rows[n].cells))), n))
        return rows[top], [r for r in rows[top + 1 : first] if not wordy(r)] + rows[first:]
    if header:
        return rows[first], rows[first + 1 :]
    body = [row for row in rows[:first] if not is_title(row, values(row))] + rows[first:]
    return commented_header(sheet, body[0].line, width) if header is None else None, body


def is_title(row: Row, values: list[str]) -> bool:
    return any(map(is_text, values)) or (extent(row) == 1 and is_text(row.cells[0]))


def commented_header(sheet: Sheet, first_line: int, width: int) -> Row | None:
    """NumPy writes its header as a comment. Between spaces, a remark could be mistaken for one."""
    for row in sheet.comments:
        names_a_label = any(tidy(cell) in LABEL_NAMES[0] for cell in row.cells)
        fits = row.line == first_line - 1 and len(row.cells) == width
        if fits and (names_a_label or sheet.delimiter != " ") and all(map(is_text, row.cells)):
            return row
    return None
