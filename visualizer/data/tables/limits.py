"""The limits on a table, checked as early as each format allows."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from ...errors import InputError, require
from ...vocabulary import MAX_FEATURES, MAX_ROWS

PREAMBLE = 50  # the header is within this many rows of the top
SPARE_COLUMNS = 16  # for a label, IDs and notes
most_rows = ContextVar("most_rows", default=MAX_ROWS)


@contextmanager
def allowing(rows: int) -> Iterator[None]:
    """Another limit on rows, for a table that does not hold samples."""
    token = most_rows.set(rows)
    try:
        yield
    finally:
        most_rows.reset(token)


def check_rows(count: int) -> None:
    if count > most_rows.get():
        raise InputError(f"there are more rows than the limit of {most_rows.get():,}")


def check_features(count: int) -> None:
    require(
        count <= MAX_FEATURES,
        f"there are more features than the limit of {MAX_FEATURES:,}; choose some with `features`",
    )
