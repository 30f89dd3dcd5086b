"""From a text file to rows of cells."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from ...errors import InputError, require
from .limits import PREAMBLE, check_rows
from .numerals import is_number

# "#,x,y" is a header and "#N/A" a spreadsheet's missing value: neither is a comment.
COMMENT = re.compile(r"\s*(?:#(?![,;\t]|N/A|[A-Z/0]+!)|%([% ][^,;\t]*)?$|//|```|sep=.$)")
HASHTAG = re.compile(r"#\w")
WHOLLY_QUOTED = re.compile(r'"((?:[^"]+|"")*+)"\s*')
# Possessive, or a line of fewer values is tried again in every way that it can be split.
THIRTY_VALUES = re.compile(r'(?:(?:"[^"]*"|[^,;\t| ])*+[,;\t| ]++){30}\w+|.*')
DELIMITER_NAMES = {"tab": "\t", "\\t": "\t", "space": " ", "comma": ",", "semicolon": ";"}


class Row(NamedTuple):
    line: int
    text: str  # the cells with tabs between them: a long table is never split cell by cell
    quoted: bool = False

    @classmethod
    def of(cls, line: int, cells: Iterable[str]) -> "Row":
        return cls(line, "\t".join(cell.replace("\t", " ").replace("\n", " ") for cell in cells))

    @property
    def cells(self) -> list[str]:
        return [cell.strip() for cell in self.text.split("\t")]

    @property
    def length(self) -> int:
        return self.text.count("\t") + 1

    @property
    def extent(self) -> int:
        """How many cells there are up to the last one that is filled."""
        return self.text.rstrip().count("\t") + 1


class Sheet(NamedTuple):
    rows: list[Row]  # no empty ones
    delimiter: str  # empty for a workbook
    comments: list[Row]
    notes: tuple[str, ...] = ()


def decode(content: bytes) -> str:
    from bs4 import UnicodeDammit

    encodings = ["utf-8", "windows-1252", "latin-1"]
    return UnicodeDammit(content, user_encodings=encodings).unicode_markup or ""


def lines_of(text: str) -> list[str]:
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    check_rows(text.count("\n") // 4)  # leaves room for comments and empty lines
    return text.rstrip("\x1a").split("\n")


def split_text(lines: list[str], delimiter: str | None) -> Sheet:
    last = last_lines(lines, COMMENT)
    comment = COMMENT
    if len(last) < 2 and any(map(HASHTAG.match, lines)):  # every sample begins with #
        comment = re.compile(rf"(?!{HASHTAG.pattern}){COMMENT.pattern}")
        last = last_lines(lines, comment)
    require(last, "there are no rows")
    if all(map(WHOLLY_QUOTED.fullmatch, last[1:] or last)):  # a spreadsheet's single column
        lines, last = list(map(unquoted, lines)), list(map(unquoted, last))
    delimiter = DELIMITER_NAMES.get(delimiter, delimiter) if delimiter else delimiter_of(last)
    require(len(delimiter) == 1, "`delimiter` must be one character, tab or space")

    sheet = Sheet([], delimiter, [])
    numbered = enumerate(lines, 1)
    for n, line in numbered:
        if comment.match(line):
            sheet.comments.append(Row(n, tabbed(line.replace('"', ""), delimiter)))
            continue
        if '"' in line:
            row = quoted_row(n, chain([line], (more for _, more in numbered)), delimiter)
        else:
            row = Row(n, tabbed(line, delimiter))
        if row.text.strip():
            sheet.rows.append(row)
            check_rows(len(sheet.rows) - PREAMBLE)
    return sheet._replace(rows=unaligned(sheet.rows)) if delimiter == "\t" else sheet


def unaligned(rows: list[Row]) -> list[Row]:
    """Without tabs that only line columns up: the rows then differ in length, but not in values."""
    if len({row.length for row in rows}) == 1:
        return rows
    packed = [row._replace(text="\t".join(filter(None, row.cells))) for row in rows]
    return packed if len({row.length for row in packed}) == 1 else rows


def last_lines(lines: list[str], comment: re.Pattern[str]) -> list[str]:
    """The form of a file is judged on these, which no title precedes."""
    filled = (line for line in reversed(lines) if line.strip(" \t,;") and not comment.match(line))
    return list(islice(filled, 20))[::-1]


def unquoted(line: str) -> str:
    whole = WHOLLY_QUOTED.fullmatch(line)
    return whole[1].replace('""', '"') if whole else line


def delimiter_of(last: list[str]) -> str:
    # A long line is cut after its thirtieth value, or the detector would take seconds.
    starts = [THIRTY_VALUES.match(line[:2000]) for line in last]
    sample = [re.sub(" +", " ", start[0].strip(" ")) for start in starts if start]
    present = [mark for mark in ",;\t| " if any(mark in line for line in sample)]
    if len(present) == 1 and present[0] in sample[-1]:
        return present[0]

    import clevercsv  # a third of a second

    dialect = clevercsv.Detector().detect("\n".join(sample), delimiters=list(",;\t| "))
    if not dialect or not dialect.delimiter:
        raise InputError("found only one column; say what separates them with `delimiter`")
    if dialect.delimiter == "\t" and any(map(is_several_numbers, sample[-1].split("\t"))):
        return " "  # spaces and tabs both separate
    return dialect.delimiter


def is_several_numbers(field: str) -> bool:
    return " " in field.strip() and all(map(is_number, field.split())) and not is_number(field)


def tabbed(line: str, delimiter: str) -> str:
    if delimiter == " ":
        return "\t".join(line.split())
    return line if delimiter == "\t" else line.replace("\t", " ").replace(delimiter, "\t")


def quoted_row(n: int, lines: Iterator[str], delimiter: str) -> Row:
    """The row that begins on line n. A quoted cell may take in further lines."""
    taken: list[str] = []

    def feed() -> Iterator[str]:
        for line in lines:
            taken.append(" ".join(line.split()) if delimiter == " " else line)
            yield taken[-1] + "\n"

    try:
        cells = next(csv.reader(feed(), delimiter=delimiter, skipinitialspace=True))
    except csv.Error as error:
        raise InputError(f"line {n} cannot be read ({error}); is a quote left open?") from None
    if len(taken) > 1:
        # Ditto marks pair up as quotes do, but swallow whole rows.
        ditto = any(cell.startswith(delimiter) for cell in cells)
        closed = "".join(taken).count('"') % 2 == 0
        require(closed and not ditto, f"line {n} opens a quote that it does not close")
    return Row.of(n, cells)._replace(quoted=True)
