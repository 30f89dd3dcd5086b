"""The choice of test data: a file, a pair of arrays, or a share of the rows held out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..data.gaussians import Problem
from ..data.holdout import hold_out
from ..data.tables.options import Reading
from ..errors import InputError, require
from ..log.settings import Settings
from .files import read_bytes

if TYPE_CHECKING:
    from ..data.tables.reader import Account


@dataclass(frozen=True)
class Testing:
    test: str | PathLike[str] | Sequence[Any] | None = None
    holdout: float | None = None

    def __post_init__(self) -> None:
        require(self.test is None or self.holdout is None, "give `test` or `holdout`, not both")
        require(
            self.holdout is None or 0 < self.holdout < 1,
            f"`holdout` is a share above 0 and below 1, such as 0.3; got {self.holdout}",
        )

    def applied(
        self,
        problem: Problem,
        settings: Settings,
        reading: Reading,
        trained: "Account | None" = None,
    ) -> tuple[Problem, "Account | None"]:
        """The problem with its test points, and how its tables were read."""
        if self.holdout is not None:
            return hold_out(problem, self.holdout, settings.seed), trained
        if self.test is None:
            return problem, trained

        from ..data.arrays import samples_like
        from ..data.tables.companion import read_test_table

        data, account = problem.data, trained
        try:
            if isinstance(self.test, str | PathLike):
                content = read_bytes(Path(self.test))
                X, y, account = read_test_table(content, data, reading, trained, settings.bias)
            else:
                X, y = samples_like(data, self.test[0], self.test[1], bool(reading.classes))
            return problem._replace(data=replace(data, test_X=X, test_y=y)), account
        except InputError as error:
            where = f"`test` {self.test}" if isinstance(self.test, str | PathLike) else "`test`"
            raise InputError(f"{where}: {error}") from None
