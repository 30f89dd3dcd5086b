"""Formats that name their own columns or arrays: Weka, MATLAB, Octave and NumPy."""

import html
import io
import re
from collections.abc import Callable, Collection
from math import prod

import numpy as np

from ...errors import InputError, require
from ...text import abridged
from ..dataset import Array
from .binary import Chooser, Size
from .columns import Column, Table
from .limits import SPARE_COLUMNS, check_features, check_rows
from .options import Reading


def read_arff(lines: list[str], reading: Reading) -> Table:
    from scipy.io.arff import loadarff

    kept = {n: text for n, line in enumerate(lines, 1) if (text := line.strip()) and text[0] != "%"}
    attributes = [line for line in kept.values() if line[:10].lower() == "@attribute"]
    samples = {n: line for n, line in kept.items() if line[0] != "@"}
    check_rows(len(samples))
    if not reading.features:
        check_features(len(attributes) - SPARE_COLUMNS)
    require(samples, "there are no rows")
    require(
        not any(line.lower().split()[-1] == "string" for line in attributes),
        "an ARFF file with string attributes cannot be read; have Weka save it as CSV",
    )
    body = [plain_arff(line) for line in samples.values()]
    for n, line in zip(samples, body, strict=True):
        require(not line.startswith("{"), "this is sparse ARFF; have Weka save it as CSV")
        if (count := line.count(",") + 1) != len(attributes):  # SciPy would ignore extra ones
            raise InputError(f"line {n} has {count} values for {len(attributes)} attributes")
    heading = [re.sub(r"\s*\{(.*)\}", lambda m: f" {{{plain_arff(m[1])}}}", a) for a in attributes]
    text = "\n".join([*heading, "@data", *body]).replace('"', "'")
    records, _ = loadarff(io.StringIO(text.encode("ascii", "xmlcharrefreplace").decode()))
    columns = []
    for j, name in enumerate(records.dtype.names, 1):
        cells = records[name]
        if cells.dtype.kind != "f":
            cells = np.array([html.unescape(cell) for cell in cells.astype(str)], dtype=object)
        columns.append(Column(j, html.unescape(name), cells))
    return Table(columns, list(samples))


def plain_arff(values: str) -> str:
    """SciPy expects every line to be spaced and quoted as the first is."""
    return ",".join(value.strip(" '\"") for value in re.split(r",\s*|\t+", values))


def read_arrays(
    load: Callable[[bytes, Chooser], list[Array]], content: bytes, reading: Reading
) -> Table:
    def choose(sizes: dict[str, Size]) -> list[str]:
        X, y = x_and_y(sizes)
        check_sizes(sizes[X], sizes[y], reading)
        return [X, y]

    return table_of(*load(content, choose))


def read_octave(text: str, reading: Reading) -> Table:
    """What Octave's `save` writes by default: each variable under a few comments."""
    blocks = {block.split()[0]: block for block in text.split("# name: ")[1:]}
    arrays = []
    for name in x_and_y(blocks):
        lines = blocks[name].strip().splitlines()
        require(re.fullmatch(r"# type: (bool )?matrix", lines[1]), f"{name} must be a plain matrix")
        check_rows(len(lines) - 4)
        if "ndims" in lines[2]:  # the sizes, then the values column by column
            size = tuple(map(int, lines[3].split()))
            arrays.append(np.loadtxt(lines[4:]).reshape(size, order="F"))
        else:
            arrays.append(np.loadtxt(lines[4:], ndmin=2))
    check_sizes(arrays[0].shape, arrays[1].shape, reading)
    return table_of(*arrays)


def x_and_y(names: Collection[str]) -> list[str]:
    found = [next((n for n in (name, name.swapcase()) if n in names), "") for name in "Xy"]
    require(all(found), f"the file must hold arrays named X and y; it has {abridged([*names], 8)}")
    return found


def check_sizes(X: Size, y: Size, reading: Reading) -> None:
    """Before anything is inflated."""
    rows = prod(y)
    require(rows and rows in y, f"y must hold one label for each sample, but its shape is {y}")
    require(rows in (X[:1] + X[-1:]), f"X has the shape {X}, but y has {rows:,} labels")
    check_rows(rows)
    if not reading.features:
        check_features(prod(X) // rows - 1)  # one could be the bias input


def table_of(X: Array, y: Array) -> Table:
    require(X.dtype.kind in "biuf", "X must hold real numbers")
    y = y.ravel() if y.dtype.kind in "iuf" else y.ravel().astype(str).astype(object)
    samples = X if len(X) == len(y) else np.moveaxis(X, -1, 0)  # some courses write columns
    features = samples.reshape(len(y), -1).T
    columns = [Column(j, f"x{j}", cells) for j, cells in enumerate(features, 1)]
    return Table([*columns, Column(len(columns) + 1, "y", y)], range(1, len(y) + 1), label="y")
