"""Spreadsheets: .xlsx, .xls and .ods."""

import io
import re
from collections.abc import Iterator
from zipfile import ZipFile

from ...errors import InputError, require
from ...vocabulary import MAX_FEATURES, MAX_FILE_BYTES, MAX_SHEET_CELLS
from .limits import PREAMBLE, SPARE_COLUMNS, check_features, check_rows
from .numerals import is_number
from .options import Reading
from .text import Row, Sheet, split_text

RowEnd = tuple[int, int, int]  # a row, its last filled column, and how many rows it stands for
XLS_DIMENSIONS = re.compile(rb"\x00\x02\x0e\x00..\0\0(..[\0\1]\0)..(.[\0\1])\0\0", re.DOTALL)
XLSX_PLACE = re.compile(rb' r="([A-Z]*)(\d+)"')
ODS_REPEATS = re.compile(rb'number-(rows|columns)-repeated="(\d+)"')


def split_workbook(content: bytes, archive: ZipFile | None, reading: Reading) -> Sheet:
    for sheet in sheets_of(content, archive, reading):
        if sum(any(map(is_number, row.cells)) for row in sheet.rows[:100]) > 1:
            return sheet
        if not sheet.notes and sheet.rows and sheet.rows[0].length == 1:  # CSV, pasted as a column
            cells = {row.line: row.text for row in sheet.rows}
            lines = [cells.get(n, "") for n in range(1, max(cells) + 1)]
            return split_text(lines, reading.delimiter)
    raise InputError("there are no rows of numbers")


def sheets_of(content: bytes, archive: ZipFile | None, reading: Reading) -> Iterator[Sheet]:
    """Each in turn, or just the one that was asked for."""
    from python_calamine import CalamineWorkbook

    check_size(content, archive, reading)
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    names = book.sheet_names
    require(
        reading.sheet in (None, *names),
        f"no sheet {reading.sheet!r}; the sheets are {', '.join(names)}",
    )
    for name in [reading.sheet] if reading.sheet else names:
        grid = book.get_sheet_by_name(name, load_merged_cells=False).to_python(False)
        rows = [
            Row.of(n, map(cell_text, cells))
            for n, cells in enumerate(grid, 1)
            if cells.count("") < len(cells)
        ]
        notes = (f"sheet {name!r} of {len(names)} (`sheet` picks another)",) if names[1:] else ()
        yield Sheet([row for row in rows if row.text.strip()], "", [], notes)


def cell_text(value: object) -> str:
    if isinstance(value, float):
        text = repr(value).removesuffix(".0")
        # The exponent marks a true number, which no reader could take for grouped thousands.
        return text + "e0" if text[-4:-3] == "." else text
    return str(value)


def check_size(content: bytes, archive: ZipFile | None, reading: Reading) -> None:
    """The library fills in the whole grid, so one far cell in a small file could exhaust memory.

    For .xls and .ods it fills in a second grid, of formulas, so they may be half the size.
    """
    if archive is None:
        for rows, columns in XLS_DIMENSIONS.findall(content):
            check_grid(
                int.from_bytes(rows, "little"),
                int.from_bytes(columns, "little"),
                MAX_SHEET_CELLS // 2,
            )
        return
    unzipped = sum(member.file_size for member in archive.infolist())
    require(unzipped <= 10 * MAX_FILE_BYTES, "the workbook unzips to more than the limit of 500 MB")
    for name in archive.namelist():
        if name == "content.xml":
            ends = ods_row_ends(xml_rows(archive, name))
            check_ends(ends, MAX_SHEET_CELLS // 2, not reading.sheet, reading)
        elif re.fullmatch(r"xl/worksheets/[^/]+", name):
            first = name.endswith("/sheet1.xml") and not reading.sheet
            check_ends(xlsx_row_ends(xml_rows(archive, name)), MAX_SHEET_CELLS, first, reading)


def check_ends(ends: Iterator[RowEnd], most: int, will_be_read: bool, reading: Reading) -> None:
    rows = wide_rows = widest = previous = 0
    for row, column, copies in ends:
        if row <= previous:  # the next sheet
            widest, will_be_read = 0, False
        previous, widest = row, max(widest, column)
        check_grid(row, widest, most)
        if will_be_read:
            rows += copies
            check_rows(rows - PREAMBLE)
            wide_rows += copies if column > MAX_FEATURES else 0
            if wide_rows > 1 and not reading.features:  # one could be a stray cell
                check_features(column - SPARE_COLUMNS)


def check_grid(rows: int, columns: int, most: int) -> None:
    if rows * columns > most:
        raise InputError(
            f"a sheet reaches row {rows:,} and column {columns:,}, past the limit of"
            f" {most:,} cells; if that is a stray cell, Ctrl+End finds it"
        )


def xml_rows(archive: ZipFile, name: str) -> Iterator[bytes]:
    """Both formats end a row with a tag that ends in "row>". Parsing would take seconds."""
    with archive.open(name) as part:
        rest = b""
        while chunk := part.read(1 << 22):
            *rows, rest = (rest + chunk).split(b"row>")
            yield from rows


def xlsx_row_ends(rows: Iterator[bytes]) -> Iterator[RowEnd]:
    """The last filled cell of each row that has one."""
    for row in rows:
        value = max(row.rfind(b"v>"), row.rfind(b"is>"))
        if value > 0 and (place := XLSX_PLACE.match(row, max(0, row.rfind(b' r="', 0, value)))):
            letters = reversed(place[1])
            yield int(place[2]), sum((c - ord("A") + 1) * 26**n for n, c in enumerate(letters)), 1


def ods_row_ends(rows: Iterator[bytes]) -> Iterator[RowEnd]:
    """The same, in a format that writes a run of equal rows or cells once, with its length."""
    line = 0
    for row in rows:
        if (new_sheet := row.rfind(b"<table:table ")) >= 0:
            line, row = 0, row[row.find(b"<table:table-row", new_sheet) :]
        if b"table-cell" not in row:  # a bare opening tag ends in "row>" too
            continue
        value = row.rfind(b"office:value-type")
        row = row[: row.find(b">", value)] if value > 0 else row
        more = {b"rows": 0, b"columns": 0}
        for kind, count in ODS_REPEATS.findall(row):
            more[kind] += int(count) - 1
        line += 1 + more[b"rows"]
        if value > 0:
            yield line, row.count(b"<table:table-cell") + more[b"columns"], 1 + more[b"rows"]
