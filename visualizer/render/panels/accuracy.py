"""Accuracy and the pocket as training goes on, and the updates in each epoch."""

import numpy as np

from ...analysis.best_line import best_accuracy
from ...data.dataset import Array
from ...log.run import TrainingLog
from ...story.geometry import Box
from ...story.moments import Moment, epoch_of
from ...story.numbers import counted, percent
from ..chart import SMALL, Axis, Key
from ..fonts import shortened
from ..marks import Line, Mark, Path, Text, Trail
from .base import Panel
from .series import Series, counting_axis, drawn


def whole_percent(share: float) -> str:
    return f"{100 * share:.6g}%"


def ceiling_of(log: TrainingLog) -> float | None:
    """The best line's accuracy, unless the run itself ends at 100%."""
    return None if log.accuracy == 1 else best_accuracy(log)


def accuracy_axis(values: Array, ceiling: float | None, room: float) -> Axis:
    """`room` is the share of the height that is kept free at the top, for the ceiling's label."""
    low, high = float(values.min()), max(float(values.max()), ceiling or 0)
    size = max(high - low, 0.05)
    top = high + size * (room / (1 - room) if ceiling else 0.06)
    return Axis((low - 0.08 * size, top), "", 0.01, whole_percent, last_tick=1)


def drawn_updates(log: TrainingLog) -> Array:
    return np.union1d(drawn(log.updates), log.records[0])


class Accuracy(Series):
    with_pocket = True

    def series(self) -> tuple[Axis, Array, Array]:
        """The x axis, the values along it, and the update that each stands for."""
        updates = drawn_updates(self.log)
        return counting_axis(self.log.updates, "update"), updates, updates

    def position(self, moment: Moment) -> int:
        return moment.settled

    def chart_box(self) -> Box:
        return self.box.inset(top=1.6 * self.em)

    def prepare(self) -> None:
        log, em, box = self.log, self.em, self.chart_box()
        x, self.xs, updates = self.series()
        values, ceiling = log.accuracies(updates), ceiling_of(log)
        best = log.pocket_accuracies(updates)
        y = accuracy_axis(
            np.append(values, best), ceiling, min(0.4, 1.7 * em / (box.height - 3.3 * em))
        )
        self.add_chart(box, x, y._replace(label="accuracy" * (x.label == "epoch")))
        if ceiling:
            level = self.chart.level(ceiling, "muted", dashed=True)
            label = self.words.say("ceiling", accuracy=percent(ceiling))
            label = shortened(label, self.chart.box.width - 0.3 * em, SMALL * em)
            left, row = level.points[0]
            self.backdrop += [
                level,
                Text(left + 0.3 * em, row - 0.5 * em, label, SMALL * em, "muted"),
            ]
        sparse = len(self.xs) < self.chart.box.width / (0.3 * em)
        # Between two updates nothing changes, which shows once they are far enough apart.
        shape = self.staircase if len(self.xs) <= 30 and updates is self.xs else self.curve
        self.current = shape(values, "ink", 0.13 if sparse else 0.075)
        self.pocket = self.staircase(best, "pocket", 0.17)
        self.size = self.heading_size("accuracy 99.99%", "new pocket best 99.99%")

    def marks(self, moment: Moment) -> list[Mark]:
        k, x = moment.settled, self.position(moment)
        accuracy, pocket = self.log.accuracy_at(k), self.log.pocket_at(k)
        marks: list[Mark] = [self.so_far(self.current, x), *self.dot(x, accuracy, "ink", 0.45)]
        kept = ""
        if self.with_pocket:
            is_new = moment.before < pocket.update <= k
            kept = self.words.say(
                "record" if is_new else "pocket", accuracy=percent(pocket.accuracy)
            )
            marks += [self.so_far(self.pocket, x), *self.dot(x, pocket.accuracy, "pocket", 0.65)]
        now = self.words.say("accuracy", accuracy=percent(accuracy))
        return marks + self.heading(self.size, now, kept, ("ink", "pocket"))


class PocketByEpoch(Accuracy):
    def series(self) -> tuple[Axis, Array, Array]:
        epochs = drawn(self.log.epochs)
        return counting_axis(self.log.epochs, "epoch"), epochs, self.log.epoch_ends[epochs]

    def position(self, moment: Moment) -> int:
        return epoch_of(self.log, moment)

    def chart_box(self) -> Box:
        keys = [Key("line", "ink", "weights at the end of each epoch")]
        keys += [Key("line", "pocket", "pocket: the best after any update")] * self.with_pocket
        return self.above_legend(keys, super().chart_box())


class AccuracyByEpoch(PocketByEpoch):
    with_pocket = False


class Updates(Panel):
    def prepare(self) -> None:
        log = self.log
        self.epochs = drawn(log.epochs)[1:]
        counts = log.updates_per_epoch[self.epochs - 1]
        x = counting_axis(log.epochs, "epoch")._replace(span=(0.4, log.epochs + 0.6))
        y = Axis((0, 1.05 * max(1, int(log.updates_per_epoch.max()))), "updates", least_step=1)
        self.add_chart(self.box.inset(top=1.6 * self.em), x, y)
        heights = np.column_stack([0 * counts, counts, np.nan * counts]).ravel()
        width = max(1.0, min(0.72 * self.chart.x_scale, 3 * self.em))
        self.bars = Path(
            self.chart.points(self.epochs.repeat(3), heights), width, "muted", blunt=True
        )
        self.size = self.heading_size(
            f"{log.updates_per_epoch.max():,} updates in epoch {log.epochs:,} so far"
        )

    def marks(self, moment: Moment) -> list[Mark]:
        epoch = epoch_of(self.log, moment)
        if not epoch:
            return self.heading(self.size, "updates per epoch")
        made = moment.settled - int(self.log.epoch_ends[epoch - 1])
        unfinished = moment.kind == "visit" or moment.glide < 1
        title = self.words.say("bar", updates=counted(made, "update"), epoch=f"{epoch:,}")
        title += " so far" * unfinished
        marks = [
            Trail(self.bars, 3 * int(self.epochs.searchsorted(epoch))),
            *self.heading(self.size, title),
        ]
        if made:
            bar = self.chart.at(epoch, 0), self.chart.at(epoch, made)
            marks.append(Line(bar, self.bars.width, "alert" if unfinished else "muted", blunt=True))
        return marks
