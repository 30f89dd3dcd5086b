"""What a run is wanted for. Training can be long, so what cannot work is refused before it."""

import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ..data.gaussians import Problem
from ..errors import require
from ..log.logfile import SizeWatch
from ..log.run import TrainingLog
from ..log.settings import Settings
from .comparison import Rival, check_rivals
from .limits import TooLongError
from .training import train

FEW_EPOCHS, MANY_VISITS = 5, 500_000  # a shorter run is not worth a rehearsal of one epoch


@dataclass(frozen=True)
class Plans:
    rivals: Sequence[Rival] = ()
    saved: bool = False  # as JSON, whose size is limited
    last_step: int = 0  # the latest that is asked for
    pace: str | None = None
    rehearse: Callable[[TrainingLog], None] | None = None  # refuses a kind of run, from any part
    page: Callable[[TrainingLog, int], int] | None = None  # the epochs of so many runs that fit it

    def train(self, problem: Problem, settings: Settings, epochs_given: bool) -> TrainingLog:
        """Where the number of epochs is ours to choose, it is no more than can be held."""
        check_rivals(self.rivals, settings, problem.data)
        self.check_last_step(len(problem.data), settings)
        long = settings.epochs > FEW_EPOCHS and settings.epochs * len(problem.data) > MANY_VISITS
        if self.rehearse and long and not self.rivals:  # a view may suit only one of those
            self.rehearse(train(problem, settings.changed(epochs=1)))
        log, reason = self.logged(problem, settings, epochs_given)
        fitting = self.page(log, 1 + len(self.rivals)) if self.page and not epochs_given else 0
        if 0 < fitting < log.epochs:
            del log  # to make room
            log, reason = train(problem, settings.changed(epochs=fitting)), "a page holds no more"
        if reason:
            self.check_last_step(len(problem.data), settings.changed(epochs=log.epochs))
            warnings.warn(
                f"training stops after epoch {log.epochs:,}, because {reason}", stacklevel=4
            )
        return log

    def logged(
        self, problem: Problem, settings: Settings, epochs_given: bool
    ) -> tuple[TrainingLog, str]:
        """The run, and the reason if its log could not hold it all."""
        try:
            return train(problem, settings, SizeWatch(problem.data) if self.saved else None), ""
        except TooLongError as error:
            if epochs_given or not error.fitting:
                raise
            fitting, reason, first_epochs = error.fitting, error.reason, error.first_epochs
        if first_epochs:
            return first_epochs(fitting), reason
        log = self.logged(problem, settings.changed(epochs=fitting), epochs_given=True)[0]
        return log, reason if log.stopped == "cap" else ""

    def check_last_step(self, rows: int, settings: Settings) -> None:
        if self.rivals:  # one of them may run for longer
            return
        most = settings.epochs * (1 if self.pace == "epoch" or settings.hidden else rows)
        require(
            self.last_step <= most,
            f"step {self.last_step:,} is past the end: this run has at most {most:,} steps",
        )


NO_PLANS = Plans()
