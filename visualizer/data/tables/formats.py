"""Tell a file's format from its content, and open it or refuse it by name."""

import io
import re
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from statistics import median_low
from zipfile import ZipFile

from ...errors import InputError, require
from ...vocabulary import MAX_FEATURES
from . import matrices
from .binary import MAT, load_mat, load_numpy
from .columns import Table
from .layout import find_table
from .limits import PREAMBLE, SPARE_COLUMNS, check_features
from .options import Reading
from .roles import unused_columns
from .text import Sheet, decode, lines_of, split_text
from .workbooks import split_workbook

Splitter = Callable[[bytes, ZipFile | None, Reading], Sheet]  # picks a workbook's sheet

SAVE_AS = "save the table as CSV or .xlsx"
ZIP, OLD_OFFICE = b"PK", b"\xd0\xcf\x11\xe0"
ARFF = re.compile(r"^[ \t]*@relation\b", re.IGNORECASE | re.MULTILINE)
OCTAVE = re.compile(r"^# name: \w+\s+# type: ", re.MULTILINE)
OTHER_BINARY_FORMATS = {
    "a MATLAB 7.3 file (MATLAB's save -v7 writes one that can be read)": rb"MATLAB 7\.3",
    "an Octave binary file (Octave's save -v7 writes one that can be read)": rb"Octave-1-",
    "a NumPy .npy file (numpy.savez(file, X=X, y=y) writes one that can be read)": rb"\x93NUMPY",
    "a Python pickle": rb"\x80[\x02-\x05]",
    "an HDF5 file": rb"\x89HDF",
    "a Parquet file": rb"PAR1[\0-\x1f]",
    "an Arrow or Feather file": rb"ARROW1\0|FEA1\0",
    "an SQLite database": rb"SQLite format",
    "an R data file": rb"RD[XA][23]\n|X\n\0\0",
    "an SPSS file": rb"\$FL[23]",
    "a Stata file": rb"<stata_dta>",
    "an MNIST IDX file": rb"\0\0\x08[\x01\x03]",
    "a PDF": rb"%PDF-",
    "an RTF document": rb"\{\\rtf",
    "a picture in binary": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a",
    "compressed with gzip, as R data may be (unpack it first)": rb"\x1f\x8b",
    "a compressed archive (unpack it first)": rb"BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a",
}
OTHER_TEXT_FORMATS = {
    "a binary file, not text": r"[\x00-\x08\x0e-\x19]",
    "JSON": r'\A\s*(\{\s*["}]|\[\s*[\[{"]|\[\s*-?[\d.]+\s*,)',
    "HTML or XML": r"(?i)\A\s*<(!doctype|\?xml|html|table)",
    "a LIBSVM (svmlight) file": r"(?m)^[-+\d.]+([ \t]+(qid|\d+):[-+\d.eE]+)+[ \t\r]*(#.*)?$",
    "a Git LFS pointer (git lfs pull fetches the real file)": r"\Aversion https://git-lfs",
}


def open_table(content: bytes, reading: Reading) -> Table:
    opened = open_binary(content, reading) or open_text(decode(content), reading)
    if isinstance(opened, Table):
        return opened
    require(opened.rows, "there are no rows")
    if not reading.features:
        check_width(opened, reading)
    return find_table(opened, reading.header, reading.decimal)


def check_width(sheet: Sheet, reading: Reading) -> None:
    """Count the features on a few rows, before all of them are read."""
    width = median_low(row.extent for row in sheet.rows[-5:])
    check_features(width - SPARE_COLUMNS)
    if width > MAX_FEATURES + 1:
        top = sheet._replace(rows=sheet.rows[: 2 * PREAMBLE])
        columns = find_table(top, reading.header, reading.decimal).columns
        unused = unused_columns(columns, columns[-1], bias=True)
        check_features(len(columns) - len(unused) - 1)  # one may be the label


def open_binary(
    content: bytes, reading: Reading, split: Splitter = split_workbook
) -> Table | Sheet | None:
    for name, signature in OTHER_BINARY_FORMATS.items():
        require(not re.match(signature, content), f"this is {name}; {SAVE_AS}")
    if content.startswith(OLD_OFFICE):
        with undamaged(".xls workbook"):
            return split(content, None, reading)
    if zipped := re.match(ZIP + rb"[\0-\x08]", content):
        with undamaged(".xlsx, .ods or .npz file"):
            archive = ZipFile(io.BytesIO(content))
            members = archive.namelist()
            if "xl/workbook.xml" in members or "content.xml" in members:
                return split(content, archive, reading)
            require("xl/workbook.bin" not in members, f"this is an .xlsb workbook; {SAVE_AS}")
            require("word/document.xml" not in members, f"this is a Word document; {SAVE_AS}")
            require(
                members and all(member.endswith(".npy") for member in members),
                "this is a ZIP archive, not a workbook; unpack it first",
            )
    require(not reading.sheet, "`sheet` applies only to a workbook")
    if zipped or content.startswith(MAT):
        with undamaged(".npz file" if zipped else "MATLAB file"):
            return matrices.read_arrays(load_numpy if zipped else load_mat, content, reading)
    return None


def open_text(text: str, reading: Reading) -> Table | Sheet:
    start = text[:100_000]
    if ARFF.search(start):
        with undamaged("Weka ARFF file"):
            return matrices.read_arff(lines_of(text), reading)
    if OCTAVE.search(start) and text.count("# name: ") > 1:
        with undamaged("Octave file"):
            return matrices.read_octave(text, reading)
    check_plain(start)
    return split_text(lines_of(text), reading.delimiter)


def check_plain(text: str) -> None:
    for name, signature in OTHER_TEXT_FORMATS.items():
        require(not re.search(signature, text), f"this is {name}; {SAVE_AS}")


@contextmanager
def undamaged(kind: str) -> Iterator[None]:
    """Given a damaged file, a library may raise anything, even a panic that is no Exception."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except (InputError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:
        cause = " ".join(str(error).split())[:120] or "it ends too soon"
        raise InputError(f"this is not a readable {kind} ({cause})") from None
