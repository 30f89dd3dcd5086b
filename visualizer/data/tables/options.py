"""What a user can tell the reader."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...errors import require


@dataclass(frozen=True)
class Reading:
    """How to read a table. None leaves the choice to the reader."""

    features: Sequence[str] | None = None
    label: str | None = None
    classes: Sequence[str] | None = None
    delimiter: str | None = None
    decimal: str | None = None
    header: bool | None = None
    sheet: str | None = None

    def __post_init__(self) -> None:
        require(self.decimal in (None, ".", ","), "`decimal` must be . or ,")
