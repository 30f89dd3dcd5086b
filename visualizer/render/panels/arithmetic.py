"""Panels of words: a step's arithmetic, and the facts of a data set."""

from textwrap import wrap

from ...story.moments import START, Moment, end_of, moment_at
from ...story.numbers import vector
from ...story.words import Passage, sampled
from ..fonts import fitting_size, shortened, text_width
from ..marks import Mark, Text
from .base import Panel

MONO = text_width("0", 1, "mono")
LEADING = 2.1  # the widest spacing of lines, in ems


class Arithmetic(Panel):
    needs = (22, 9)

    def prepare(self) -> None:
        # Sizes are set once, from a sample of passages, so that the text never jumps.
        passages = [self.passage(moment) for moment in self.trial_moments()]
        headlines = [passage.headline + "00" for passage in passages]
        self.headline_size = fitting_size(headlines, self.box.width, 1.1 * self.em, "bold")
        lines = [line + "00" for passage in passages for line in passage.lines]
        self.size = fitting_size(lines, self.box.width, 1.08 * self.em, "mono")
        self.columns = int(self.box.width / (MONO * self.size) + 1e-6)
        self.rows = max(len(self.wrapped(passage)) for passage in passages)
        room = self.box.height - 1.7 * self.em
        self.leading = max(1.2 * self.size, min(LEADING * self.em, room / self.rows))
        self.rows = int(room / self.leading + 1e-6)
        spare = room - min(self.rows, 5) * self.leading
        self.top = self.box.top + self.em + (0.35 * spare if spare > 4 * self.em else 0)

    def trial_moments(self) -> list[Moment]:
        steps = [moment_at(self.log, "update", k) for k in sampled(self.log.updates, 24).tolist()]
        return [START, *steps, moment_at(self.log, "sample", len(self.log.data)), end_of(self.log)]

    def passage(self, moment: Moment) -> Passage:
        return self.words.passage(moment)

    def wrapped(self, passage: Passage) -> list[str]:
        return [
            part
            for line in passage.lines
            for part in (
                [line]
                if len(line) <= self.columns
                else wrap(
                    line, self.columns, subsequent_indent="    ", max_lines=3, placeholder="…"
                )
            )
        ]

    def marks(self, moment: Moment) -> list[Mark]:
        passage, left = self.passage(moment), self.box.left
        headline = shortened(passage.headline, self.box.width, self.headline_size, "bold")
        lines = self.wrapped(passage)
        if len(lines) > self.rows:
            lines = [shortened(line, self.box.width, self.size, "mono") for line in passage.lines]
        return [
            Text(left, self.top, headline, self.headline_size, passage.tone, face="bold"),
            *(
                Text(
                    left,
                    self.top + 0.2 * self.em + row * self.leading,
                    line,
                    self.size,
                    face="mono",
                )
                for row, line in enumerate(lines, 1)
            ),
        ]


class Census(Arithmetic):
    """How many points of each class have arrived, and where they are centred."""

    def trial_moments(self) -> list[Moment]:
        return [START._replace(visit=len(self.log.data))]

    def passage(self, moment: Moment) -> Passage:
        data, rows = self.log.data, self.log.order[: moment.visit]
        lines = []
        for label, name in enumerate(data.classes):
            members = data.X[rows[data.y[rows] == label]]
            mean = f"mean {vector(members.mean(axis=0), 2)}" if len(members) else ""
            lines += [f"{name}: {len(members):,} of {(data.y == label).sum():,}", f"  {mean}"]
        return Passage(f"{len(rows):,} points", "ink", lines)
