"""A worksheet's page, in points. The key is the question with the answers written on it."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate
from math import hypot

from ...data.dataset import Dataset
from ...log.run import TrainingLog
from ...log.settings import Settings
from ...render.chart import Chart
from ...render.fonts import fitting_size, shortened, text_width
from ...render.legend import legend
from ...render.marks import Area, Line, Mark, Markers, Text, arrow
from ...story.catalogue import say
from ...story.geometry import Box, between, cut
from ...story.handout import listed
from ...story.numbers import number, tick_label
from ...story.wording import name
from ...views.layers import SHAPES, Axis, Key
from .exercises import MOST_VISITS, REACH

PAGES = {"a4": (210 / 25.4 * 72, 297 / 25.4 * 72), "letter": (612.0, 792.0)}
MARGIN, GAP, TYPE = 40, 16, 9.5
GRID = 200  # its side
UPPER = 296  # the height of the title, the rule, the data and the grid
HALF = MOST_VISITS // 2 + 1  # rows in each half of the table: the same for every exercise
BREAKS = re.compile(r"(?<![=←+−<>≥]) (?![=←+−<>≥]|\d)")  # the spaces outside formulas
# Each with its share of the width.
COLUMNS = {
    "table.epoch": 3,
    "worksheet.point": 3,
    "table.z": 3.7,
    "table.prediction": 1.6,
    "table.w": 8,
    "table.b": 3.7,
}


class Sheet:
    def __init__(self, paper: str, decimals: int, bias: bool) -> None:
        self.decimals, self.bias = decimals, bias
        self.page = page = Box(0, 0, *PAGES[paper]).inset(MARGIN, MARGIN, MARGIN, MARGIN)
        grid = Box(page.right - GRID, page.top + 50, page.right, page.top + 50 + GRID)
        span = -REACH - 1, REACH + 1
        self.chart = Chart(grid, TYPE, Axis(span), Axis(span))
        self.words = Box(page.left, grid.top - 4, grid.left - 44, page.top + UPPER - 8)
        table = Box(page.left, page.top + UPPER + 6, page.right, page.bottom - 32)
        middle = table.centre[0]
        halves = table._replace(right=middle - GAP / 2), table._replace(left=middle + GAP / 2)
        self.columns = list(COLUMNS) if bias else list(COLUMNS)[:-1]
        shares = [COLUMNS[key] for key in self.columns]
        self.halves = [cells(half, shares, HALF + 1) for half in halves]
        results = ["final_w", "final_b", "updates", "epochs"]
        self.results = results if bias else [results[0], *results[2:]]
        foot = Box(page.left, page.bottom - 18, page.right + GAP, page.bottom)
        (self.blanks,) = cells(foot, [1.5] + [1] * (len(self.results) - 1), 1)

    def question(self, data: Dataset, settings: Settings, named: bool, title: str) -> list[Mark]:
        """It is given the data and the settings, and never the run, so it cannot tell of that."""
        return [
            *self.heading(title, data.name, named),
            *self.rule(settings),
            *self.data(data),
            *self.grid(data),
            *self.empty_table(),
        ]

    def answers(self, log: TrainingLog) -> list[Mark]:
        marks = self.final_line(log)
        rows = [row for half in self.halves for row in half[1:]]
        for visit, row in zip(range(1, log.total_visits + 1), rows, strict=False):
            step = log.visit(visit)
            assert step.sample and step.z is not None and step.prediction is not None
            texts = [number(step.epoch, 0), number(step.sample, 0), number(step.z, self.decimals)]
            texts += [number(step.prediction, 0), *self.weights(step.w, step.b)]
            face, ink = ("bold", "ink") if step.updated else ("sans", "muted")
            marks += [within(cell, text, face, ink) for cell, text in zip(row, texts, strict=True)]
        results = [*self.weights(log.w, log.b), number(log.updates, 0), number(log.epochs, 0)]
        for key, blank, text in zip(self.results, self.blanks, results, strict=True):
            marks.append(within(after(say(f"worksheet.{key}"), blank), text, "bold"))
        return marks

    def weights(self, w: Sequence[float], b: float) -> list[str]:
        written = listed(w, [self.decimals] * 2)
        return [written, number(b, self.decimals)] if self.bias else [written]

    def heading(self, title: str, owner: str, named: bool) -> Iterator[Mark]:
        page = self.page
        size = fitting_size([title], page.width, 15, "bold")
        yield Text(page.left, page.top + 12, title, size, face="bold")
        size = fitting_size([owner], page.width, 12)
        yield Text(page.left, page.top + 31, shortened(name(owner), page.width, size), size)
        if not named:
            blank = Box(page.left + 0.3 * page.width, page.top + 19, page.right, page.top + 35)
            yield from labelled_blank(say("worksheet.name"), blank)

    def rule(self, settings: Settings) -> Iterator[Mark]:
        w1, w2, b = [*map(float, settings.init), 0.0][:3]
        fields = {
            "w": listed((w1, w2), [self.decimals] * 2),
            "b": number(b, self.decimals),
            "eta": tick_label(settings.eta),
        }
        form = "" if self.bias else "_without_b"
        keys = f"start{form}", "order", f"score{form}", settings.tie, f"update{form}", "stop"
        steps = [say(f"worksheet.{key}", **fields) for key in (*keys, "rows")]
        box, y = self.words, self.words.top
        paragraphs = [wrapped(step, box.width - 15) for step in steps]
        leading = min(1.4 * TYPE, (box.height - 70 - 3 * len(steps)) / sum(map(len, paragraphs)))
        for count, lines in enumerate(paragraphs, 1):
            yield Text(box.left, y + leading, say("worksheet.step", number=count), TYPE, "muted")
            for line in lines:
                y += leading
                yield Text(box.left + 15, y, line, min(TYPE, leading / 1.1))
            y += 3

    def data(self, data: Dataset) -> Iterator[Mark]:
        box = self.words._replace(top=self.words.bottom - 62)
        box = box._replace(right=min(box.right, box.left + 44 + 32 * len(data)))
        table = cells(box, [44] + [(box.width - 44) / len(data)] * len(data), 4)
        headings = say("worksheet.point"), *data.features, say("table.y")
        values = range(1, len(data) + 1), *data.X.T.tolist(), data.y.tolist()
        yield from ruled(table)
        for row, heading, numbers in zip(table, headings, values, strict=True):
            yield from map(within, row, [heading, *(number(value, 0) for value in numbers)])

    def grid(self, data: Dataset) -> Iterator[Mark]:
        chart, box = self.chart, self.chart.box
        for value in range(-REACH - 1, REACH + 2):
            (x, y), pen = chart.at(value, value), (0.4, "frame") if value else (0.9, "muted")
            yield Line(((x, box.top), (x, box.bottom)), *pen)
            yield Line(((box.left, y), (box.right, y)), *pen)
            yield Text(x, box.bottom + 12, number(value, 0), 8, "muted", 0.5)
            yield Text(box.left - 4, y + 3, number(value, 0), 8, "muted", 1)
        across, up = data.features
        yield Text(box.centre[0], box.bottom + 23, across, TYPE, align=0.5)
        yield Text(box.left - 18, box.centre[1] + 3, up, TYPE, align=1)
        for count, (point, label) in enumerate(zip(data.X.tolist(), data.y.tolist(), strict=True)):
            x, y = chart.at(*point)
            yield Markers(((x, y),), SHAPES[label], 8, f"class{label}")
            yield Text(x + 3.5, y - 4, number(count + 1, 0), 8.5, face="bold")
        keys = [Key(SHAPES[c], f"class{c}", say("worksheet.class", label=c)) for c in (0, 1)]
        yield from legend(keys, box._replace(bottom=box.bottom + 41), TYPE)[0]

    def empty_table(self) -> Iterator[Mark]:
        for half in self.halves:
            yield from ruled(half)
            yield from map(within, half[0], map(say, self.columns))
        for key, blank in zip(self.results, self.blanks, strict=True):
            yield from labelled_blank(say(f"worksheet.{key}"), blank.inset(right=GAP))

    def final_line(self, log: TrainingLog) -> list[Mark]:
        """With an arrow into the side of y = 1, where it is farthest from any point."""
        chart, (w1, w2) = self.chart, log.w
        ends = cut(chart.box.corners, chart.plane(w1, w2, log.b))[1]
        right, down = 16 * w1 / hypot(w1, w2), -16 * w2 / hypot(w1, w2)
        places = chart.points(*log.data.X.T).tolist()

        def room(foot: tuple[float, float]) -> float:
            return min(hypot(foot[0] + right - x, foot[1] + down - y) for x, y in places)

        x, y = max((between(ends[0], ends[1], tenths / 10) for tenths in range(2, 9)), key=room)
        return [Line(ends, 1.4, "ink"), *arrow((x, y), (x + right, y + down), 1.2, "ink")]


def cells(box: Box, shares: Sequence[float], rows: int) -> list[list[Box]]:
    edges = [box.left + box.width * sofar / sum(shares) for sofar in accumulate(shares, initial=0)]
    height = box.height / rows
    return [
        [
            Box(edges[j], box.top + row * height, edges[j + 1], box.top + (row + 1) * height)
            for j in range(len(shares))
        ]
        for row in range(rows)
    ]


def ruled(table: list[list[Box]]) -> Iterator[Mark]:
    """A table's lines, and a tint for its first row."""
    (left, top, _, under), (_, _, right, bottom) = table[0][0], table[-1][-1]
    yield Area(Box(left, top, right, under).corners, "tint1")
    for y in top, *(row[0].bottom for row in table):
        yield Line(((left, y), (right, y)), 0.5, "frame")
    for x in left, *(cell.right for cell in table[0]):
        yield Line(((x, top), (x, bottom)), 0.5, "frame")


def within(cell: Box, text: str, face: str = "sans", ink: str = "ink") -> Text:
    """In the middle of a cell. A number is never cut short, so its type shrinks if it must."""
    size = min(9, (cell.width - 3) / text_width(text, 1, face))
    x, y = cell.centre
    return Text(x, y + 0.35 * size, text, size, ink, 0.5, face)


def after(label: str, blank: Box) -> Box:
    return blank.inset(left=text_width(label, TYPE) + 4, right=GAP)


def labelled_blank(label: str, blank: Box) -> list[Mark]:
    rule = (after(label, blank).left, blank.bottom - 2), (blank.right, blank.bottom - 2)
    return [Text(blank.left, blank.centre[1] + 0.35 * TYPE, label, TYPE), Line(rule, 0.5, "frame")]


def wrapped(text: str, width: float) -> list[str]:
    """Lines that break between words, but not within a formula."""
    lines = [""]
    for word in BREAKS.split(text):
        if lines[-1] and text_width(f"{lines[-1]} {word}", TYPE) > width:
            lines.append("")
        lines[-1] = f"{lines[-1]} {word}".lstrip()
    return lines
