"""Numbers as people type them: decimal points or commas, grouped thousands, gaps."""

import re
import unicodedata
from collections.abc import Sequence

import numpy as np

from ..errors import InputError
from .dataset import Array

NO_LABEL = frozenset({"", "na", "n/a", "#n/a", "<na>", "nan", "null", "?"})
NO_NUMBER = NO_LABEL | {"-", "--", ".", "none"}


def spelling(decimal: str, thousands: str) -> re.Pattern[str]:
    whole = rf"(?:[0-9]+|[1-9][0-9]{{0,2}}(?:[{thousands} '’][0-9]{{3}})+)"
    return re.compile(rf"[-+]?(?:{whole}(?:[{decimal}][0-9]*)?|[{decimal}][0-9]+)(?:e[-+]?[0-9]+)?")


SPELLINGS = {".": spelling(".", ","), ",": spelling(",", ".")}
DASHES = str.maketrans("−–—", "---")
PLAIN = re.compile(r"[-+0-9.eE\n]*")
THREE_DECIMALS = re.compile(r"[-+]?(?:[1-9][0-9]{0,2}[.,][0-9]{3}|[0-9]+)")


def tidy(cell: str) -> str:
    """One spelling for cells that differ only in case, spacing or Unicode form."""
    return " ".join(unicodedata.normalize("NFKC", cell).casefold().translate(DASHES).split())


def is_number(cell: str) -> bool:
    text = tidy(cell)
    return text.lstrip("+-") in ("inf", "infinity") or any(
        pattern.fullmatch(text) for pattern in SPELLINGS.values()
    )


def is_text(cell: str) -> bool:
    return tidy(cell) not in NO_NUMBER and not is_number(cell)


def decimal_mark(cells: Sequence[str]) -> str | None:
    """The mark shown by the first number that can be read in only one way."""
    for cell in cells:
        if "." in cell or "," in cell:
            marks = [mark for mark, pattern in SPELLINGS.items() if pattern.fullmatch(tidy(cell))]
            if len(marks) == 1:
                return marks[0]
    return None


def ambiguous(cells: Sequence[str], trusted: str) -> int | None:
    """The place of a value like 1,234, unless its mark is one that is trusted to be decimal."""
    doubtful = [mark for mark in ".," if mark != trusted]
    for place, cell in enumerate(cells):
        if any(mark in cell for mark in doubtful) and THREE_DECIMALS.fullmatch(tidy(cell)):
            return place
    return None


def to_numbers(cells: Sequence[str], mark: str, lines: Sequence[int], column: str) -> Array:
    """Missing values become NaN. Anything else that is not a finite number is refused."""
    joined = "\n".join(cells)
    if mark == "," and "." not in joined:
        joined = joined.replace(",", ".")
    elif mark == ",":
        joined = "?"
    if PLAIN.fullmatch(joined):
        try:
            values = np.array([float(cell or "nan") for cell in joined.split("\n")])
            if len(values) == len(cells) and not np.isinf(values).any():
                return values
        except ValueError:
            pass  # the careful way below names the cell
    return np.array([to_number(c, mark, n, column) for c, n in zip(cells, lines, strict=True)])


def to_number(cell: str, mark: str, line: int, column: str) -> float:
    text = tidy(cell)
    if text in NO_NUMBER:
        return np.nan
    if SPELLINGS[mark].fullmatch(text):
        value = float(re.sub(rf"[^-+0-9e{mark}]", "", text).replace(",", "."))
        if np.isfinite(value):
            return value
    where = f"line {line}, {column}: {cell[:40]!r}"
    if is_number(cell) and ("," in text or "." in text):
        raise InputError(
            f"{where} does not fit the decimal mark {mark!r}; mend it or give `decimal`"
        )
    raise InputError(f"{where} is not a finite number; mend it or choose other `features`")
