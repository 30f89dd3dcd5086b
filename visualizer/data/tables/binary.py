"""Arrays out of NumPy's and MATLAB's files. Their sizes are known before any is inflated."""

import io
import struct
from collections.abc import Callable, Iterator
from math import prod
from typing import IO, Any
from zipfile import ZipFile

import numpy as np

from ...errors import require
from ...vocabulary import MAX_ARRAY_CELLS
from ..dataset import Array

Size = tuple[int, ...]
Chooser = Callable[[dict[str, Size]], list[str]]  # from every array's size, the names to load

NPY, MAT = b"\x93NUMPY", b"MATLAB 5.0 MAT"
# From MathWorks' "MAT-File Format": types of element, then classes of array.
MATRIX, COMPRESSED, PLAIN_TYPES = 14, 15, {1, 2, 3, 4, 5, 6, 7, 9, 12, 13, 16, 17, 18}
SPARSE, CONTAINERS, COMPLEX_FLAG = 5, {1, 2, 3, 16, 17}, 0x800


def check_cells(name: str, count: int) -> None:
    require(count <= MAX_ARRAY_CELLS, f"{name} is past the limit of {MAX_ARRAY_CELLS:,} numbers")


def load_numpy(content: bytes, choose: Chooser) -> list[Array]:
    """From a .npy or .npz file."""
    files: dict[str, IO[bytes]] = {"the array": io.BytesIO(content)}
    if not content.startswith(NPY):
        archive = ZipFile(io.BytesIO(content))
        files = {name.removesuffix(".npy"): archive.open(name) for name in archive.namelist()}
    headers = {name: numpy_header(file) for name, file in files.items()}
    names = choose({name: size for name, (size, _, _) in headers.items()})
    for name in names:
        size, _, kind = headers[name]
        require(
            not kind.hasobject, f"{name} is a pickle, which is never opened; save it as numbers"
        )
        check_cells(name, prod(size) * max(8, kind.itemsize) // 8)
        files[name].seek(0)
    return [np.load(files[name], allow_pickle=False) for name in names]


def numpy_header(file: IO[bytes]) -> tuple[Size, bool, np.dtype[Any]]:
    if np.lib.format.read_magic(file) == (1, 0):
        return np.lib.format.read_array_header_1_0(file)
    return np.lib.format.read_array_header_2_0(file)


def load_mat(content: bytes, choose: Chooser) -> list[Array]:
    from scipy.io import loadmat, whosmat

    order = "<" if content[126:128] == b"IM" else ">"
    for kind, data in elements(memoryview(content)[128:], order):
        if kind != COMPRESSED:  # which has a checksum
            check_matrix(data, order)
    sizes = {name: size for name, size, _ in whosmat(io.BytesIO(content))}
    names = choose(sizes)
    for name in names:
        check_cells(name, prod(sizes[name]))
    found = loadmat(io.BytesIO(content), variable_names=names)
    return [dense(found[name]) for name in names]


def elements(block: memoryview, order: str) -> Iterator[tuple[int, memoryview]]:
    """The type and the data of each."""
    while len(block) >= 8:
        kind, size = struct.unpack_from(f"{order}II", block)
        if kind >> 16:  # a short element, with its data inside the tag
            kind, size = kind & 0xFFFF, 0
        yield kind, block[8 : 8 + size]
        block = block[8 + size + (0 if kind == COMPRESSED else -size % 8) :]


def check_matrix(block: memoryview, order: str) -> None:
    """SciPy crashes, with no exception, on a matrix that lacks the parts its flags promise."""
    if not block:
        return
    (_, head), (_, sizes), *rest = elements(block, order)
    (flags,) = struct.unpack_from(f"{order}I", head)
    if flags & 0xFF in CONTAINERS:
        for kind, data in rest:
            if kind == MATRIX:
                check_matrix(data, order)
        return
    # A name and the values; their places, if sparse; their imaginary parts, if complex.
    parts = (4 if flags & 0xFF == SPARSE else 2) + bool(flags & COMPLEX_FLAG)
    plain = all(kind in PLAIN_TYPES for kind, _ in rest)
    if len(head) != 8 or len(sizes) < 8 or len(rest) != parts or not plain:
        raise ValueError("it is damaged")


def dense(matrix: Any) -> Array:
    if not isinstance(matrix, np.ndarray):
        matrix.check_format()  # a damaged index would crash toarray
        if (np.diff(matrix.indptr) < 0).any():
            raise ValueError("it is damaged")
        matrix = matrix.toarray()
    if matrix.dtype == object:  # a cell array of names
        return np.array([np.squeeze(cell).item() for cell in matrix.flat])
    return np.asarray(matrix)
