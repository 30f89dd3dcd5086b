"""A whole picture: a title and a counter above the panels of one run, or of two."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ..analysis.theory import angle_between
from ..errors import require, require_choice, require_pair, require_whole
from ..log.run import TrainingLog
from ..story.geometry import Box
from ..story.moments import Moment, end_of
from ..story.numbers import percent
from ..story.pacing import SHOWN
from ..story.words import narrator
from ..vocabulary import THEMES
from .fonts import fitting_size, shortened, text_width
from .layout import ACROSS, Kinds, arrange, split, type_size
from .marks import Mark, Text
from .panels.base import Panel

Moments = Sequence[Moment]
SMALLEST_EM = 5.5


@dataclass(frozen=True)
class Look:
    size: tuple[int, int] = (960, 540)
    theme: str = "light"
    title: str | None = None

    def __post_init__(self) -> None:
        require_choice("`theme`", self.theme, THEMES)
        require_pair("size", self.size, "(960, 540)")
        require_whole("the width", self.size[0], 270, 4096)
        require_whole("the height", self.size[1], 180, 4096)


class Scene:
    def __init__(
        self,
        logs: Sequence[TrainingLog],
        kinds: Kinds,
        look: Look,
        names: Sequence[str] = (),  # of the runs, when there are two
        status: Callable[[Moments], str] | None = None,  # the words at the top right
    ) -> None:
        self.logs, self.size, self.theme = logs, look.size, look.theme
        self.em = em = type_size(*look.size)
        self.status = status or (self.counter if len(logs) == 1 else self.angle)
        self.backdrop: list[Mark] = []
        page = Box(0, 0, *look.size).inset(1.2 * em, 0.9 * em, 1.4 * em, 0.6 * em)
        usual_title = narrator(logs[0]).title() if len(logs) == 1 else logs[0].data.name
        self.title = usual_title if look.title is None else look.title
        body = self.add_header(page, self.title)

        # Two runs stand side by side, or one above the other on a tall page.
        if body.width >= 0.9 * body.height:
            spans = split(body.left, body.right, [1] * len(logs), ACROSS * em)
            self.columns = [body._replace(left=left, right=right) for left, right in spans]
        else:
            spans = split(body.top, body.bottom, [1] * len(logs), em)
            self.columns = [body._replace(top=top, bottom=bottom) for top, bottom in spans]
        self.names = names
        self.panels: list[tuple[int, Panel]] = []
        kinds = sorted(kinds, key=lambda kind: not kind.leads)
        for run, column in enumerate(self.columns):
            boxes, shared = arrange(kinds, column.inset(top=4.2 * em * bool(names)), em)
            require(
                shared >= SMALLEST_EM, "too many views for this `size`; enlarge it or drop some"
            )
            self.panels += [
                (run, kind(logs[run], box, shared)) for kind, box in zip(kinds, boxes, strict=True)
            ]
        self.backdrop += [mark for _, panel in self.panels for mark in panel.backdrop]
        self.caption_size = min(
            fitting_size(
                [line + "−−00" for line in self.caption(run, end_of(log))],
                self.columns[0].width,
                0.92 * em,
            )
            for run, log in enumerate(logs)
        )

    def add_header(self, page: Box, title: str) -> Box:
        """Place the title and the status, on one line if they fit; return the rest of the page."""
        em, last = self.em, [end_of(log)._replace(skipped=skip_room(log)) for log in self.logs]
        widest = self.status(last) + "00"
        status_size = fitting_size([widest], page.width, 1.02 * em)
        beside = page.width - text_width(widest, status_size)
        one_line = text_width(title, 1.1 * em, "bold") <= beside
        width = beside if one_line else page.width
        size = fitting_size([title], width, 1.35 * em, "bold")
        y = page.top + 1.3 * em
        self.backdrop.append(
            Text(page.left, y, shortened(title, width, size, "bold"), size, face="bold")
        )
        self.status_line = Text(
            page.right, y + 1.6 * em * (not one_line), "", status_size, "muted", 1
        )
        self.status_width = page.width
        return page._replace(top=self.status_line.y + 1.2 * em)

    def counter(self, moments: Moments) -> str:
        return jump(moments) + narrator(self.logs[0]).counter(moments[0])

    def angle(self, moments: Moments) -> str:
        first, second = (
            log.in_original_units(log.weights[moment.settled])[:-1]
            for log, moment in zip(self.logs[:2], moments, strict=False)
        )
        angle = angle_between(first, second)
        if angle is None:
            return jump(moments) + "no angle while a w is 0"
        decimals = 4 if 5e-5 < angle < 0.1 else 2
        return f"{jump(moments)}angle between the two w: {angle:.{decimals}f}°"

    def caption(self, run: int, moment: Moment) -> list[str]:
        log, words = self.logs[run], narrator(self.logs[run])
        ended = (" · converged" if log.converged else " · stopped") * (moment.kind == "end")
        return [words.counter(moment) + ended, ", ".join(words.weights(moment.settled))]

    def marks(self, moments: Moments) -> list[Mark]:
        status = shortened(self.status(moments), self.status_width, self.status_line.size)
        marks: list[Mark] = [self.status_line._replace(text=status)]
        for run, name in enumerate(self.names):
            marks += self.run_header(run, name, moments[run])
        return marks + [mark for run, panel in self.panels for mark in panel.marks(moments[run])]

    def run_header(self, run: int, name: str, moment: Moment) -> list[Mark]:
        box, em, size = self.columns[run], self.em, self.caption_size
        score = f"accuracy {percent(self.logs[run].accuracy_at(moment.settled))}"
        name = shortened(
            name,
            box.width - text_width("  accuracy 99.99%", 1.12 * size, "bold"),
            1.12 * size,
            "bold",
        )
        return [
            Text(box.left, box.top + em, name, 1.12 * size, face="bold"),
            Text(box.right, box.top + em, score, 1.12 * size, align=1, face="bold"),
            *(
                Text(
                    box.left,
                    box.top + (2.35 + 1.25 * n) * em,
                    shortened(line, box.width, size),
                    size,
                    "muted",
                )
                for n, line in enumerate(self.caption(run, moment))
            ),
        ]


def jump(moments: Moments) -> str:
    return f"{moments[0].skipped:,} skipped · " if moments[0].skipped else ""


def skip_room(log: TrainingLog) -> int:
    """About the longest jump that a thinned animation of this run makes."""
    return log.updates // 100 if log.updates > SHOWN else 0
