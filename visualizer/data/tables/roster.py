"""The names in a class list: one a row, perhaps under a heading and among other columns."""

import re
from collections.abc import Sequence
from itertools import pairwise
from zipfile import ZipFile

from ...errors import InputError, require
from ...vocabulary import MAX_COPIES
from .formats import check_plain, open_binary
from .limits import PREAMBLE
from .numerals import is_number
from .options import Reading
from .text import COMMENT, Row, Sheet, decode, lines_of, split_text
from .workbooks import sheets_of

# Headings, in English, Portuguese and Spanish.
WHOLE_NAME = re.compile(
    r"((student|pupil)'?s?'? |full |display )?names?"
    r"|(nome|nombre)s?( complet[oa]| d(o|a|el) (alun[oa]|alumn[oa]|estudante|estudiante))?"
)
PERSON = re.compile(r"(student|pupil|alun[oa]|alumn[oa]|estudante|estudiante|discente)s?( ?\(a\))?")
GIVEN_NAME = re.compile(r"(first|given|fore) ?name|primeiro nome")
FAMILY_NAME = re.compile(r"(last|family|sur) ?name|sobrenome|apelido|apellidos?")
HEADINGS = WHOLE_NAME, PERSON, GIVEN_NAME, FAMILY_NAME
ADVICE = 'put the heading "name" just above the names'


def read_roster(content: bytes) -> list[str]:
    sheet = open_binary(content, Reading(), first_sheet) or text_sheet(decode(content))
    if not isinstance(sheet, Sheet):
        raise InputError("this holds numbers, not a list of names")
    rows = sheet.rows
    require(len(rows) <= MAX_COPIES + PREAMBLE, f"the list is past the limit of {MAX_COPIES:,}")
    for place, row in enumerate(rows[:PREAMBLE]):
        if any(map(is_heading, row.cells)):
            return headed_names(row, rows[place + 1 :])
    return bare_names(rows, sheet.delimiter)


def first_sheet(content: bytes, archive: ZipFile | None, reading: Reading) -> Sheet:
    filled = (sheet for sheet in sheets_of(content, archive, reading) if sheet.rows)
    return next(filled, Sheet([], "", []))


def text_sheet(text: str) -> Sheet:
    check_plain(text[:100_000])
    lines = lines_of(text)
    filled = [line for line in lines if line.strip(" \t,;") and not COMMENT.match(line)]
    require(filled, "there are no names")
    headers = [row for row in filled[:PREAMBLE] if any(map(is_heading, re.split("[\t;|,]", row)))]
    unquoted = re.sub(r'"[^"]*"', "", headers[0] if headers else filled[-1])
    # A comma is the last choice, since a name may hold one.
    return split_text(lines, next((mark for mark in "\t;|," if mark in unquoted), "\t"))


def is_heading(cell: str, kinds: Sequence[re.Pattern[str]] = HEADINGS) -> bool:
    plain = " ".join(re.split(r"[\s_-]+", cell.casefold())).strip(' :*"')
    return any(kind.fullmatch(plain) for kind in kinds)


def headed_names(header: Row, rows: Sequence[Row]) -> list[str]:
    whole, person, given, family = (
        [j for j, cell in enumerate(header.cells) if is_heading(cell, [kind])][:1]
        for kind in HEADINGS
    )
    # Beside a column of family names, "name" means the given one.
    chosen = (given or whole) + family if family else whole or given or person
    names = []
    for row in rows:
        require(
            row.extent <= header.length,
            f"line {row.line} has more columns than the header; put a name with a comma in quotes",
        )
        if row.cells[: header.extent] != header.cells[: header.extent]:  # as on a second page
            names.append(" ".join(row.cells[j] for j in chosen if j < row.length).strip())
    return [name for name in names if name]


def bare_names(rows: Sequence[Row], delimiter: str) -> list[str]:
    """With no heading, the name is what a row holds besides numbers and addresses."""
    gaps = [above.line for above, below in pairwise(rows) if below.line > above.line + 1]
    if len(rows) > 2 and gaps == [rows[0].line]:
        raise InputError(f"line {gaps[0]} may be a title; {ADVICE}")
    names = []
    for row in rows:
        filled = [cell for cell in row.cells if cell]
        words = [cell for cell in filled if not (is_number(cell) or "@" in cell)] or filled[:1]
        name = ", ".join(words)  # as in Silva, Ana: between columns, a comma has no space
        require(
            len(words) == 1 or name in " ".join(row.text.replace("\t", delimiter).split()),
            f"line {row.line} has several columns of text; {ADVICE}",
        )
        names.append(name)
    return names
