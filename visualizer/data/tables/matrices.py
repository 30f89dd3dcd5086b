"""Formats that name their own columns or arrays: Weka, MATLAB, Octave and NumPy."""

import html
import io
import re
import struct
from collections.abc import Collection
from math import prod
from typing import Any
from zipfile import ZipFile

import numpy as np

from ...errors import InputError, require
from ...text import abridged
from ...vocabulary import MAX_ARRAY_CELLS
from ..dataset import Array
from .columns import Column, Table
from .limits import SPARE_COLUMNS, check_features, check_rows
from .options import Reading

Size = tuple[int, ...]
MAT_MATRIX, MAT_COMPRESSED = 14, 15
MAT_TYPES = set(range(1, 19)) - {8, 10, 11}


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


def read_npz(archive: ZipFile, reading: Reading) -> Table:
    names = x_and_y([member.removesuffix(".npy") for member in archive.namelist()])
    sizes = []
    for name in names:
        with archive.open(f"{name}.npy") as member:
            first_version = np.lib.format.read_magic(member) == (1, 0)
            if first_version:
                size, _, kind = np.lib.format.read_array_header_1_0(member)
            else:
                size, _, kind = np.lib.format.read_array_header_2_0(member)
        require(
            not kind.hasobject, f"{name} is a pickle, which is never opened; save it as numbers"
        )
        require(
            prod(size) * kind.itemsize <= 8 * MAX_ARRAY_CELLS,
            f"{name} is past the limit of {MAX_ARRAY_CELLS:,} numbers",
        )
        sizes.append(size)
    check_sizes(sizes[0], sizes[1], reading)
    X, y = (np.load(archive.open(f"{name}.npy"), allow_pickle=False) for name in names)
    return table_of(X, y)


def read_mat(content: bytes, reading: Reading) -> Table:
    from scipy.io import loadmat, whosmat

    check_elements(memoryview(content)[128:], "<" if content[126:128] == b"IM" else ">")
    sizes = {name: size for name, size, _ in whosmat(io.BytesIO(content))}
    names = x_and_y(sizes)
    check_sizes(sizes[names[0]], sizes[names[1]], reading)
    found = loadmat(io.BytesIO(content), variable_names=names)
    X, y = (dense(found[name]) for name in names)
    if y.dtype == object:  # a cell array of names
        y = np.array([np.squeeze(cell).item() for cell in y.flat])
    return table_of(X, y)


def check_elements(block: memoryview, order: str) -> None:
    """SciPy crashes, with no exception, on an element whose type is damaged."""
    while len(block) >= 8:
        kind, size = struct.unpack_from(f"{order}II", block)
        if kind >> 16:  # a short element, with its data inside the tag
            kind, size = kind & 0xFFFF, 0
        if kind not in MAT_TYPES:
            raise ValueError("it is damaged")
        if kind == MAT_MATRIX:
            check_elements(block[8 : 8 + size], order)
        block = block[8 + size + (0 if kind == MAT_COMPRESSED else -size % 8) :]


def dense(matrix: Any) -> Array:
    if not isinstance(matrix, np.ndarray):
        matrix.check_format()  # a damaged index would crash the next call
        matrix = matrix.toarray()
    return np.asarray(matrix)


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
    require(prod(X) <= MAX_ARRAY_CELLS, f"X is past the limit of {MAX_ARRAY_CELLS:,} numbers")


def table_of(X: Array, y: Array) -> Table:
    require(X.dtype.kind in "biuf", "X must hold real numbers")
    y = y.ravel() if y.dtype.kind in "iuf" else y.ravel().astype(str).astype(object)
    samples = X if len(X) == len(y) else np.moveaxis(X, -1, 0)  # some courses write columns
    features = samples.reshape(len(y), -1).T
    columns = [Column(j, f"x{j}", cells) for j, cells in enumerate(features, 1)]
    return Table([*columns, Column(len(columns) + 1, "y", y)], range(1, len(y) + 1), label="y")


def arrays_of_numpy(content: bytes) -> dict[str, Array]:
    """Every array of a .npy or .npz file. A pickle is never opened."""
    files = {"array": content}
    if content.startswith(b"PK"):
        archive = ZipFile(io.BytesIO(content))
        check_cells(sum(member.file_size for member in archive.infolist()) // 8)
        files = {name.removesuffix(".npy"): archive.read(name) for name in archive.namelist()}
    return {name: np.load(io.BytesIO(file), allow_pickle=False) for name, file in files.items()}


def arrays_of_mat(content: bytes) -> dict[str, Array]:
    from scipy.io import loadmat, whosmat

    check_elements(memoryview(content)[128:], "<" if content[126:128] == b"IM" else ">")
    sizes = {name: size for name, size, _ in whosmat(io.BytesIO(content))}
    check_cells(sum(map(prod, sizes.values())))
    found = loadmat(io.BytesIO(content))
    return {name: dense(found[name]) for name in sizes}


def check_cells(count: int) -> None:
    require(count <= MAX_ARRAY_CELLS, f"the file is past the limit of {MAX_ARRAY_CELLS:,} numbers")
