"""Numbers as people type them: decimal points or commas, grouped thousands, gaps."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache

import numpy as np

from ...errors import InputError
from ..dataset import Array

NO_LABEL = frozenset({"", "na", "n/a", "#n/a", "<na>", "nan", "null", "?"})
NO_NUMBER = NO_LABEL | {"-", "--", ".", "none"}


def spelling(decimal: str, thousands: str) -> re.Pattern[str]:
    whole = rf"(?:[0-9]+|[1-9][0-9]{{0,2}}(?:[{thousands} '’][0-9]{{3}})+)"
    return re.compile(rf"[-+]?(?:{whole}(?:[{decimal}][0-9]*)?|[{decimal}][0-9]+)(?:e[-+]?[0-9]+)?")


SPELLINGS = {".": spelling(".", ","), ",": spelling(",", ".")}
PLAIN = {mark: re.compile(rf"[-+0-9{mark}eE\n]*") for mark in ".,"}
DASHES = str.maketrans("−–—", "---")
THREE_DECIMALS = re.compile(r"[-+]?[1-9][0-9]{0,2}[.,][0-9]{3}")


def bare(cell: str) -> str:
    """Without spare spaces, or the single quotes that Weka and Python write."""
    text = " ".join(cell.split())
    return text[1:-1] if len(text) > 1 and text[0] == text[-1] == "'" else text


@lru_cache(4096)
def tidy(cell: str) -> str:
    """One spelling for cells that differ only in case, spacing, quotes or Unicode form."""
    return bare(unicodedata.normalize("NFKC", cell).casefold().translate(DASHES))


@lru_cache(4096)
def is_number(cell: str) -> bool:
    text = tidy(cell)
    return text.lstrip("+-") in ("inf", "infinity") or any(
        pattern.fullmatch(text) for pattern in SPELLINGS.values()
    )


def is_text(cell: str) -> bool:
    return tidy(cell) not in NO_NUMBER and not is_number(cell)


def mostly_numbers(cells: Sequence[str]) -> bool:
    """Then stray text is a fault to report, not a reason to pass the column over."""
    return 0 < sum(map(is_number, cells)) >= sum(map(is_text, cells))


def decimal_mark(cells: Iterable[str]) -> str | None:
    """The mark shown by the first number that can be read in only one way."""
    for cell in cells:
        if "." in cell or "," in cell:
            marks = [mark for mark, pattern in SPELLINGS.items() if pattern.fullmatch(tidy(cell))]
            if len(marks) == 1:
                return marks[0]
    return None


def to_numbers(
    cells: list[str], mark: str | None, usual: str, lines: Sequence[int], column: str
) -> Array:
    """Missing values become NaN. `mark` is the column's, if it shows one; `usual` the file's."""
    joined = "\n".join(cells)
    if PLAIN[mark or usual].fullmatch(joined):
        with suppress(ValueError):  # the careful way below names the cell
            values = np.array([float(c or "nan") for c in joined.replace(",", ".").split("\n")])
            if not np.isinf(values).any():
                return values
    known: dict[str, float] = {}
    for cell, line in zip(cells, lines, strict=True):
        if cell not in known:
            try:
                known[cell] = to_number(tidy(cell), mark, usual)
            except InputError as error:
                raise InputError(f"line {line}, {column}: {cell[:40]!r} {error}") from None
    return np.array([known[cell] for cell in cells])


def to_number(text: str, mark: str | None, usual: str) -> float:
    if text in NO_NUMBER:
        return np.nan
    if not mark and usual not in text and THREE_DECIMALS.fullmatch(text):
        raise InputError(
            "could be a decimal or thousands; settle it with `decimal='.'` or `decimal=','`"
        )
    mark = mark or usual
    if SPELLINGS[mark].fullmatch(text):
        value = float(re.sub(rf"[^-+0-9e{mark}]", "", text).replace(",", "."))
        if np.isfinite(value):
            return value
    elif is_number(text) and ("," in text or "." in text):
        raise InputError(f"does not fit the decimal mark {mark!r}; mend it or give `decimal`")
    raise InputError("is not a finite number; mend it or choose other `features`")
