"""Tell the header from the titles above it, the units below it, and the first samples."""

import re
from statistics import mode
from typing import NamedTuple

from ...errors import require
from .columns import LABEL_NAMES, LIKELY_LABEL_NAMES
from .limits import PREAMBLE
from .numerals import is_number, is_text, mostly_numbers, tidy
from .text import Row, Sheet


class Shape(NamedTuple):
    """What the rows of samples look like."""

    length: int  # cells in a row
    extent: int  # the same, less empty ones at the end
    numeric: list[int]  # the places of the columns of numbers
    typical: list[list[str]]  # some of the rows

    def values(self, row: Row) -> list[str]:
        cells = row.cells
        return [cells[j] for j in self.numeric if j < len(cells)]

    def has_numbers(self, row: Row) -> bool:
        return any(map(is_number, self.values(row)))

    def shares_a_word(self, row: Row) -> bool:
        """Whether it repeats what another row has in a column of text, such as a class."""
        cells = row.cells
        places = set(range(min(len(cells), self.length))) - set(self.numeric)
        others = [other for other in self.typical if other != cells]
        return any(cells[j] and tidy(cells[j]) == tidy(o[j]) for j in places for o in others)

    def is_heading(self, row: Row) -> bool:
        if self.has_numbers(row):  # 2025,2026,label
            return names_a_label(row) and not self.shares_a_word(row)
        return any(map(is_text, self.values(row)))

    def is_sample(self, row: Row) -> bool:
        return row.extent >= self.extent and self.has_numbers(row) and not self.is_heading(row)

    def is_title(self, row: Row) -> bool:
        return any(map(is_text, self.values(row))) or (row.extent == 1 and is_text(row.cells[0]))


def shape_of(rows: list[Row]) -> Shape:
    count = max(8, min(200, 20_000 // rows[len(rows) // 2].length))
    some = [row for row in rows[:: len(rows) // count + 1] if any(map(is_number, row.cells))]
    require(some, "there are no rows of numbers; features must be numbers, or check `delimiter`")
    length = mode(row.length for row in reversed(some))
    some = [row for row in some if row.length == length]
    typical = [row.cells for row in some]
    extent = mode(row.extent for row in some)  # what lies beyond, such as "eta, 0.1", is a remark
    columns = list(zip(*typical, strict=True))[:extent]
    numeric = [j for j, cells in enumerate(columns) if mostly_numbers(cells)]
    return Shape(length, extent, numeric, typical)


def names_a_label(row: Row) -> bool:
    return any(tidy(cell) in LABEL_NAMES for cell in row.cells)


def split_header(sheet: Sheet, shape: Shape, header: bool | None) -> tuple[Row | None, list[Row]]:
    """The header, if there is one, and the rows of samples."""
    rows = sheet.rows
    first = next((n for n, row in enumerate(rows[:PREAMBLE]) if shape.is_sample(row)), 0)
    # Between spaces, more words than columns make a title.
    widest = shape.extent if sheet.delimiter == " " else float("inf")
    headings = [
        n
        for n, row in enumerate(rows[:first])
        if shape.is_heading(row) and max(2, shape.extent - 1) <= row.extent <= widest
    ]

    def merit(n: int) -> tuple[int, ...]:
        """The most names; then one that names a label; then the first after an empty line."""
        filled = min(shape.extent, len(set(rows[n].cells) - {""}))
        return filled, names_a_label(rows[n]), rows[n].line - n, -n

    if headings and header is not False:
        top = max(headings, key=merit)
        between = rows[top + 1 : first]  # units, or samples that lack a value
        kept = [row for row in between if shape.has_numbers(row) or shape.shares_a_word(row)]
        return rows[top], kept + rows[first:]
    if header or (header is None and numbers_the_columns(rows[first], rows[first + 1 :])):
        return rows[first], rows[first + 1 :]
    body = [row for row in rows[:first] if not shape.is_title(row)] + rows[first:]
    return commented_header(sheet, body[0].line, shape) if header is None else None, body


def numbers_the_columns(row: Row, below: list[Row]) -> bool:
    """pandas heads unnamed columns 0, 1, 2, …. A sample like that would share its label."""
    names = [cell for cell in row.cells if cell and tidy(cell) not in LIKELY_LABEL_NAMES]
    if names not in ([str(n + start) for n in range(len(names))] for start in (0, 1)):
        return False
    labels = {other.text.rpartition("\t")[2].strip() for other in below}
    lone = len(labels) > 1 and row.cells[-1] not in labels
    return len(names) > 5 or (lone and row.length > 2 and names[:1] == ["0"])


def commented_header(sheet: Sheet, first_line: int, shape: Shape) -> Row | None:
    """NumPy writes its header as a comment. Between spaces, a remark could be mistaken for one."""
    for comment in reversed([row for row in sheet.comments if row.line < first_line]):
        row = uncommented(comment, sheet.delimiter)
        if row.extent == shape.extent and shape.is_heading(row):
            lettered = all(re.fullmatch(r"[A-Za-z]_?\d*", cell) for cell in row.cells)
            if sheet.delimiter != " " and row.line >= first_line - 2:
                return row
            if names_a_label(row) or lettered:
                return row
    return None


def uncommented(row: Row, delimiter: str) -> Row:
    text = row.text.lstrip().lstrip("#%/")
    return Row(row.line, text.lstrip() if delimiter == " " else text)
