"""A moment is a place in a log. Pictures are functions of moments."""

from typing import NamedTuple

from ..log.run import TrainingLog


class Moment(NamedTuple):
    kind: str  # start, visit, epoch or end
    visit: int  # samples visited so far
    before: int  # updates made before this step
    after: int  # and after it
    glide: float = 1.0  # below 1, the line is on its way from `before` to `after`
    skipped: int = 0  # steps left out just before this one

    @property
    def settled(self) -> int:
        """The update whose results may be shown: a line in motion has none of its own."""
        return self.after if self.glide == 1 else self.before


START = Moment("start", 0, 0, 0)


def end_of(log: TrainingLog) -> Moment:
    return Moment("end", log.total_visits, log.updates, log.updates)


def step_count(log: TrainingLog, pace: str) -> int:
    return {"sample": log.total_visits, "update": log.updates, "epoch": log.epochs}[pace]


def moment_at(log: TrainingLog, pace: str, step: int) -> Moment:
    """Steps count from 1. Step 0 is the start, and any step past the last is the end."""
    if step == 0:
        return START
    if step > step_count(log, pace):
        return end_of(log)
    if pace == "epoch":
        return Moment("epoch", step * len(log.data), *log.epoch_ends[step - 1 : step + 1].tolist())
    visit = step if pace == "sample" else int(log.visits[step - 1])
    return Moment("visit", visit, log.updates_by(visit - 1), log.updates_by(visit))


def epoch_of(log: TrainingLog, moment: Moment) -> int:
    return (moment.visit - 1) // len(log.data) + 1
