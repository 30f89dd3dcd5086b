"""Find the table among a file's rows, and turn it into columns."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from ...errors import InputError, require
from ..dataset import Array
from .columns import Column, Table
from .heading import Shape, shape_of, split_header, uncommented
from .limits import check_rows
from .numerals import is_text, tidy
from .text import HASHTAG, Row, Sheet

TOTAL = re.compile(r"(grand )?(totals?|sum|mean|average)( ?\(.*\))?[:.]?")
COLOUR = re.compile(r"#([0-9a-fA-F]{3}){1,2}")


def find_table(sheet: Sheet, header: bool | None, decimal: str | None) -> Table:
    shape = shape_of(sheet.rows)
    hashed, commented = samples_among_comments(sheet, shape)
    if hashed:
        sheet = sheet._replace(rows=sorted(sheet.rows + hashed))
    names, body = split_header(sheet, shape, header)
    # A header pasted in again, as when two files are joined, is not a sample.
    body = [row for row in body if not names or row.text.strip() != names.text.strip()]
    notes = list(sheet.notes)
    if not names and len(body) > 2 and counts_the_rest(body, shape):
        notes.append(f"line {body.pop(0).line} counts the rows, and is not a sample")
    if commented:
        notes.append(f"rows commented out: {len(commented):,}, from line {commented[0].line}")
    while len(body) > 1 and ends_in_a_total(body):
        notes.append(f"line {body.pop().line} is a total, not a sample")
    require(body, "there are no rows below the header")
    check_rows(len(body))

    headers = headers_of(names, body, shape, sheet.delimiter)
    texts = [squared(row, len(headers), shape) for row in body]
    width = max(text.count("\t") + 1 for text in texts)
    # Semicolons are there because the comma is the decimal mark.
    usual = decimal or ("," if sheet.delimiter == ";" else ".")
    cells = split_columns(texts, width, shape.numeric if usual == "." else [])
    columns = [Column(j + 1, headers[j], cells[j]) for j in range(width)]
    gap = columns[shape.extent : shape.extent + 1]
    if gap and gap[0].kind == "empty" and not gap[0].header:  # past it are remarks, not headings
        columns[shape.extent :] = [replace(column, header="") for column in columns[shape.extent :]]
    filled = [column for column in columns if column.header or column.kind != "empty"]
    return Table(filled, [row.line for row in body], tuple(notes), usual)


def samples_among_comments(sheet: Sheet, shape: Shape) -> tuple[list[Row], list[Row]]:
    """Those whose # is part of a name, as in #ff0000 or #1, and those that were commented out."""

    def form(name: str) -> str:
        return re.sub(r"\d+", "9", re.sub(r"[^\W\d]+|[ .-]", "", name))

    usual = {form(cells[0]) for cells in shape.typical}
    hashed: list[Row] = []
    commented: list[Row] = []
    for row in sheet.comments:
        rest = uncommented(row, sheet.delimiter)
        if rest.extent == shape.extent and shape.is_sample(rest):
            named = 0 not in shape.numeric and HASHTAG.match(row.text)
            unlike = COLOUR.fullmatch(row.cells[0]) or form(rest.cells[0]) not in usual
            if named and unlike:
                hashed.append(row)
            elif not any(map(is_text, shape.values(rest))):
                commented.append(row)
    return hashed, commented


def counts_the_rest(body: list[Row], shape: Shape) -> bool:
    """As "150,4,setosa,versicolor,virginica" does in scikit-learn's and TensorFlow's files."""
    unlike = body[0].extent != shape.extent or any(map(is_text, shape.values(body[0])))
    return unlike and body[0].cells[0] == str(len(body) - 1)


def ends_in_a_total(body: list[Row]) -> bool:
    """Unless its name is also that of a class."""
    name = body[-1].cells[0]
    return bool(TOTAL.fullmatch(tidy(name))) and all(row.cells[0] != name for row in body[:-1])


def headers_of(
    names: Row | None, body: list[Row], shape: Shape, delimiter: str
) -> Sequence[str | None]:
    if names is None:
        return [None] * shape.length
    lacking = max(shape.extent - names.length, 0)
    if lacking == 1 and has_row_names(names, body, delimiter):
        return ["", *names.cells]  # R leaves its row names without a heading
    if lacking and delimiter == " ":
        return [None] * shape.length  # it was a title
    require(
        not lacking,
        f"the header on line {names.line} has {names.length} names for {shape.extent} values;"
        " add a name, or are there decimal commas between commas? Else check `delimiter`",
    )
    return [*names.cells, *[""] * (shape.length - names.length)]


def has_row_names(names: Row, body: list[Row], delimiter: str) -> bool:
    """As opposed to a header that lacks a name, or the whole parts of 1,5 and 2,5."""
    firsts = [row.text.partition("\t")[0].strip() for row in body]
    if len(set(firsts)) < len(firsts) or not all(n.isdigit() or is_text(n) for n in firsts[:200]):
        return False
    counted = delimiter != "," and firsts[:3] == ["1", "2", "3"][: len(firsts)]
    return names.quoted or counted or is_text(firsts[0]) or len(firsts) >= 20


def squared(row: Row, most: int, shape: Shape) -> str:
    """The row's text, less empty cells past the last column."""
    length = row.length
    if length < shape.extent or (length > most and row.extent > most):
        values = "one value" if length == 1 else f"{length} values"
        raise InputError(
            f"line {row.line} has {values} where most lines have {shape.length};"
            " mend it, or check `delimiter`"
        )
    return row.text if length <= most else "\t".join(row.cells[:most])


def split_columns(texts: list[str], width: int, numeric: list[int]) -> list[Array]:
    """Columns of floats if NumPy can read all the numeric ones, which is far quicker; else text."""
    plain = {j for j in numeric if j < width}
    if plain:
        kinds = np.dtype([(str(j), float if j in plain else object) for j in range(width)])
        with suppress(ValueError):
            table = np.loadtxt(texts, kinds, comments=None, delimiter="\t", ndmin=1)
            if not any(np.isinf(table[str(j)]).any() for j in plain):
                return [table[str(j)] for j in range(width)]
    grid = np.full((len(texts), width), "", dtype=object)
    for n, text in enumerate(texts):
        cells = text.split("\t")
        grid[n, : len(cells)] = list(map(str.strip, cells)) if " " in text else cells
    return list(grid.T)
