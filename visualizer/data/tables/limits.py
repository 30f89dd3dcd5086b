"""The limits on a table, checked as early as each format allows."""

from ...errors import InputError, require
from ...vocabulary import MAX_FEATURES, MAX_ROWS

PREAMBLE = 50  # the header is within this many rows of the top
SPARE_COLUMNS = 16  # for a label, IDs and notes


def check_rows(count: int) -> None:
    if count > MAX_ROWS:
        raise InputError(f"there are more rows than the limit of {MAX_ROWS:,}")


def check_features(count: int) -> None:
    require(
        count <= MAX_FEATURES,
        f"there are more features than the limit of {MAX_FEATURES:,}; choose some with `features`",
    )
