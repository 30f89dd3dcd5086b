"""Tell the header from the titles above it, the units below it, and the first samples."""

from typing import NamedTuple

from .cells import Row, Sheet
from .numerals import is_number, is_text, tidy

PREAMBLE = 50  # the header is within this many rows of the top
LABEL_NAMES = (
    {"label", "labels", "class", "classes", "target", "classe", "clase", "klasse", "rótulo"},
    {"outcome", "output", "species", "variety", "diagnosis", "survived", "admitted", "y"},
)


class Shape(NamedTuple):
    """What the rows of samples look like."""

    width: int
    numeric: list[int]  # the places of the columns of numbers
    words: set[tuple[int, str]]  # what the other columns hold, with their places

    def values(self, row: Row) -> list[str]:
        return [row.cells[j] for j in self.numeric if j < len(row.cells)]

    def is_wordy(self, row: Row) -> bool:
        values = self.values(row)
        return any(map(is_text, values)) and (names_a_label(row) or not any(map(is_number, values)))

    def is_sample(self, row: Row) -> bool:
        has_numbers = any(map(is_number, self.values(row)))
        return row.extent >= self.width and has_numbers and not self.is_wordy(row)

    def resembles_a_sample(self, row: Row) -> bool:
        familiar = any((j, tidy(cell)) in self.words for j, cell in enumerate(row.cells))
        return familiar or any(map(is_number, self.values(row)))

    def is_title(self, row: Row) -> bool:
        return any(map(is_text, self.values(row))) or (row.extent == 1 and is_text(row.cells[0]))


def names_a_label(row: Row) -> bool:
    return any(tidy(cell) in LABEL_NAMES[0] for cell in row.cells)


def split_header(sheet: Sheet, shape: Shape, header: bool | None) -> tuple[Row | None, list[Row]]:
    """The header, if there is one, and the rows of samples."""
    rows = sheet.rows
    first = next((n for n, row in enumerate(rows[:PREAMBLE]) if shape.is_sample(row)), 0)
    # Between spaces, more words than columns make a title.
    widest = shape.width if sheet.delimiter == " " else float("inf")
    headings = [
        n
        for n, row in enumerate(rows[:first])
        if shape.is_wordy(row) and max(2, shape.width - 1) <= row.extent <= widest
    ]

    def merit(n: int) -> tuple[int, ...]:
        """The fullest; then one that names a label; then the first after the last empty line."""
        filled = min(shape.width, sum(map(bool, rows[n].cells)))
        return filled, names_a_label(rows[n]), rows[n].line - n, -n

    if headings and header is not False:
        top = max(headings, key=merit)
        return rows[top], [*filter(shape.resembles_a_sample, rows[top + 1 : first]), *rows[first:]]
    if header:
        return rows[first], rows[first + 1 :]
    body = [row for row in rows[:first] if not shape.is_title(row)] + rows[first:]
    return commented_header(sheet, body[0].line, shape.width) if header is None else None, body


def commented_header(sheet: Sheet, first_line: int, width: int) -> Row | None:
    """NumPy writes its header as a comment. Between spaces, a remark could be mistaken for one."""
    for row in sheet.comments:
        fits = row.line == first_line - 1 and len(row.cells) == width
        if fits and (names_a_label(row) or sheet.delimiter != " ") and all(map(is_text, row.cells)):
            return row
    return None
