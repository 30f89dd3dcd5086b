"""From the bytes of a file to rows of text cells."""

import csv
import io
import re
import zipfile
import zlib
from typing import NamedTuple

from ..errors import InputError, require
from ..vocabulary import MAX_FILE_BYTES, MAX_ROWS
from .numerals import is_number

ZIP = b"PK\x03\x04"
MAX_LINES = 3 * MAX_ROWS  # leaves room for titles, comments and a blank line after each row
TOO_MANY_ROWS = f"there are more rows than the limit of {MAX_ROWS:,}"
MAX_UNZIPPED_BYTES = 10 * MAX_FILE_BYTES
ENCODINGS = ["utf-8", "windows-1252", "latin-1"]  # tried in turn, unless a mark names one
CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
# "#,x,y" is a header and "#N/A" a spreadsheet's missing value: neither is a comment.
COMMENT = re.compile(r"\s*(#(?![,;\t]|N/A|[A-Z/0]+!)|//|```|sep=.$)")
FAR_CELL = re.compile(rb'<(?:\w+:)?c r="(?:[A-Z]{3}\d|[A-Z]+(?:[3-9]\d{5}|\d{7}))[^>]*[^/]>')
DELIMITER_NAMES = {"tab": "\t", "\\t": "\t", "space": " ", "comma": ",", "semicolon": ";"}


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def extent(self) -> int:
        """How many cells there are up to the last one that is filled."""
        return max(n for n, cell in enumerate(self.cells, 1) if cell)


class Sheet(NamedTuple):
    rows: list[Row]  # no empty ones
    delimiter: str  # empty for a workbook
    comments: list[Row]
    note: str = ""


def decode(content: bytes) -> str:
    from bs4 import UnicodeDammit

    text = UnicodeDammit(content, user_encodings=ENCODINGS).unicode_markup or ""
    require(not CONTROL.search(text), "this is a binary file, not text; save it as CSV or .xlsx")
    return text.rstrip("\x1a")


def split_text(text: str, delimiter: str | None) -> Sheet:
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    require(len(lines) <= MAX_LINES, TOO_MANY_ROWS)
    comments = {n: line for n, line in enumerate(lines) if COMMENT.match(line)}
    for n in comments:
        lines[n] = ""
    delimiter = DELIMITER_NAMES.get(delimiter, delimiter) if delimiter else delimiter_of(lines)
    require(len(delimiter) == 1, "`delimiter` must be one character, tab or space")
    remarks = [
        Row(n + 1, row.cells)
        for n, comment in comments.items()
        for row in parse([comment.lstrip("# ").replace('"', "")], delimiter)
    ]
    return Sheet(parse(lines, delimiter), delimiter, remarks)


def delimiter_of(lines: list[str]) -> str:
    """Judged on the last lines, which no title precedes."""
    import clevercsv

    last = [re.sub(" +", " ", line.strip(" ")) for line in lines[-2000:] if line.strip(" \t,;")][
        -20:
    ]
    require(last or any(map(str.strip, lines)), "there are no rows")
    dialect = clevercsv.Detector().detect("\n".join(last)[-20_000:], delimiters=list(",;\t| "))
    if not dialect or not dialect.delimiter:
        raise InputError("found only one column; say what separates them with `delimiter`")
    if dialect.delimiter == "\t" and any(map(is_several_numbers, last[-1].split("\t"))):
        return " "  # spaces and tabs both separate
    return dialect.delimiter


def is_several_numbers(field: str) -> bool:
    return " " in field.strip() and all(map(is_number, field.split())) and not is_number(field)


def parse(lines: list[str], delimiter: str) -> list[Row]:
    if delimiter == " ":
        lines = [" ".join(line.split()) for line in lines]
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=delimiter, skipinitialspace=True)
    rows, line = [], 1
    try:
        for cells in reader:
            if reader.line_num > line:
                spanned = "".join(lines[line - 1 : reader.line_num])
                # Ditto marks pair up as quotes do, but swallow whole rows.
                swallowed = spanned.count(delimiter) >= 2 * (len(cells) - 1) > 0 and any(
                    cell.startswith(delimiter) for cell in cells
                )
                require(
                    spanned.count('"') % 2 == 0 and not swallowed,
                    f"line {line} opens a quote that it does not close",
                )
            if any(cells := [cell.strip() for cell in cells]):
                rows.append(Row(line, cells))
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"line {line} cannot be read ({error}); is a quote left open?") from None
    return rows


def split_workbook(content: bytes, sheet: str | None) -> Sheet:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        check_workbook_size(zipfile.ZipFile(io.BytesIO(content)))
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        names = book.sheet_names
        require(sheet in (None, *names), f"no sheet {sheet!r}; the sheets are {', '.join(names)}")
        for name in [sheet] if sheet else names:
            grid = book.get_sheet_by_name(name, load_merged_cells=False).to_python(
                skip_empty_area=False
            )
            rows = [Row(n, [cell_text(c) for c in cells]) for n, cells in enumerate(grid, 1)]
            rows = [row for row in rows if any(row.cells)]
            if sum(any(map(is_number, row.cells)) for row in rows[:100]) > 1:
                note = f"sheet {name!r} of {len(names)} (`sheet` picks another)" * (len(names) > 1)
                return Sheet(rows, "", [], note)
    except (CalamineError, zipfile.BadZipFile, zlib.error) as error:
        raise InputError(f"this is not a readable .xlsx workbook ({error})") from None
    raise InputError("there are no rows of numbers")


def check_workbook_size(archive: zipfile.ZipFile) -> None:
    """A small workbook can unzip, or spread over a grid, to more than memory holds."""
    unzipped = sum(member.file_size for member in archive.infolist())
    require(unzipped <= MAX_UNZIPPED_BYTES, "the workbook unzips to more than 500 MB")
    for name in archive.namelist():
        if name.startswith("xl/worksheets/"):
            require(
                not FAR_CELL.search(archive.read(name)),
                f"the workbook has cells past column ZZ, or {TOO_MANY_ROWS}",
            )


def cell_text(value: object) -> str:
    if isinstance(value, float):
        # The exponent marks a true number, which no reader could take for grouped thousands.
        text = repr(value).removesuffix(".0")
        return text + "e0" * (text[-4:-3] == ".")
    return str(value).strip()
