"""The course activity: three runs, and the eight rows that sum them up."""

from typing import NamedTuple

from ..data.gaussians import POINTS, exercises
from ..learners.training import train
from ..log.run import TrainingLog
from ..log.settings import Settings
from ..story.numbers import counted, percent


class Activity(NamedTuple):
    separable: TrainingLog
    fast: TrainingLog  # Exercise 1 again, with η = 1.0
    overlapping: TrainingLog

    @property
    def settings(self) -> Settings:
        assert self.separable.settings is not None  # these are our own runs
        return self.separable.settings


def run_activity(settings: Settings, points: int = POINTS) -> Activity:
    first, second = exercises(settings.seed, points, shuffle=settings.order != "given")
    fast = settings.changed(eta=1.0)
    return Activity(train(first, settings), train(first, fast), train(second, settings))


def line(w: tuple[float, ...], b: float) -> str:
    bias = f"{b:z.2f}" if abs(b - round(b, 2)) < 1e-12 else f"{b:.6f}"
    return f"w = ({w[0]:.6f}, {w[1]:.6f}), b = {bias}".replace("-", "−")


def duration(log: TrainingLog) -> str:
    epochs = f"{log.epochs}" if log.converged else f"not converged after {log.epochs}"
    return f"{epochs} ({counted(log.updates, 'update')})"


def summary(activity: Activity) -> list[tuple[str, str]]:
    first, fast, second = activity
    pocket = second.pocket
    return [
        ("Exercise 1: final w and b", line(first.w, first.b)),
        ("Exercise 1: epochs to convergence", duration(first)),
        ("Exercise 1: final accuracy", percent(first.accuracy)),
        (
            "Exercise 1: epochs and final accuracy with η = 1.0",
            f"{duration(fast)}, {percent(fast.accuracy)}",
        ),
        (
            "Exercise 2: final w and b",
            f"{line(second.w, second.b)} ({counted(second.updates, 'update')})",
        ),
        ("Exercise 2: accuracy of the final weights", percent(second.accuracy)),
        (
            "Exercise 2: accuracy of the pocket weights",
            f"{percent(pocket.accuracy)}: {line(pocket.w, pocket.b)}",
        ),
        ("Exercise 2: epoch of the pocket's best", f"{pocket.epoch} (update {pocket.update:,})"),
    ]


def summary_table(activity: Activity) -> str:
    """The summary in Markdown, padded so that it also reads well as plain text."""
    rows = [("Quantity", "Value"), *summary(activity)]
    left, right = (max(map(len, column)) for column in zip(*rows, strict=True))
    lines = [f"| {n or '#'} | {a:{left}} | {b:{right}} |" for n, (a, b) in enumerate(rows)]
    lines.insert(1, f"|---|{'-' * (left + 2)}|{'-' * (right + 2)}|")
    return "\n".join(lines)
