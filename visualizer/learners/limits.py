"""How long a run may be, since its log holds the weights after every update."""

from collections.abc import Callable

from ..errors import InputError
from ..log.run import TrainingLog
from ..vocabulary import MAX_LOGGED_WEIGHTS


class TooLongError(InputError):
    first_epochs: Callable[[int], TrainingLog] | None = None  # if it has already trained them

    def __init__(self, reason: str, fitting: int = 0) -> None:
        """`fitting` is the number of epochs that keep within the limit."""
        advice = f"use fewer `epochs`, at most {fitting:,}" if fitting else "use fewer rows"
        super().__init__(f"{reason}; {advice}")
        self.reason, self.fitting = reason, fitting


def most_updates(width: int) -> int:
    return MAX_LOGGED_WEIGHTS // width


def too_many_updates(most: int, visit: int, rows: int) -> TooLongError:
    """The error for a run whose update at this visit is one more than `most`."""
    done = (visit - 1) // rows
    reason = f"epoch {done + 1:,} passes the limit of {most:,} updates for this many weights"
    return TooLongError(reason, done)
