"""A picture as its reader has it: pixels, words, and the axes that its tick labels give."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from pictures import look


class Word(NamedTuple):
    """A piece of text, and the box of its ink in pixels from the top left."""

    text: str
    left: float
    top: float
    right: float
    bottom: float

    @property
    def x(self):
        return (self.left + self.right) / 2

    @property
    def y(self):
        return (self.top + self.bottom) / 2

    @property
    def value(self):
        return look.number(self.text)[0]


class Picture:
    def __init__(self, image, words, caption=""):
        """`caption` is text that stands beside the picture on a page."""
        self.pixels = np.asarray(image.convert("RGB"), np.int16)
        self.words = words
        self.text = "\n".join([*(word.text for word in words), caption])
        self.numbers = [word for word in words if look.is_number(word.text)]

    @cached_property
    def digit(self):
        """The height of a tick label's digits: the unit of every allowance."""
        return np.median([word.bottom - word.top for word in self.numbers])

    @cached_property
    def marked(self):
        return ~look.painted(self.pixels, "paper")

    def find(self, *roles):
        """The (x, y) of every pixel in these colours, other than those of text."""
        found = look.painted(self.pixels, *roles)
        for word in self.words:
            left, top, right, bottom = (max(0, round(edge)) for edge in word[1:])
            found[max(0, top - 2) : bottom + 2, max(0, left - 2) : right + 2] = False
        return np.argwhere(found)[:, ::-1] + 0.5

    def patch(self, x, y, size):
        """The square of pixels around a place."""
        column, row, half = int(x), int(y), int(size / 2)
        return self.pixels[row - half : row + half + 1, column - half : column + half + 1]

    @cached_property
    def charts(self):
        """From left to right."""
        slack = self.digit / 3
        rows = scales(self.numbers, lambda word: word.y, lambda word: word.x, slack)
        columns = scales(self.numbers, lambda word: word.right, lambda word: -word.y, slack)
        return sorted((Chart(self, row, columns) for row in rows), key=lambda chart: chart.left)

    @property
    def chart(self):
        assert len(self.charts) == 1, f"expected one row of tick labels among {self.numbers}"
        return self.charts[0]


def scales(numbers, across, along, slack):
    """Each run of three or more numbers that stand in line and rise in equal steps."""
    runs = []
    for word in sorted(numbers, key=along):
        in_line = [other for other in numbers if abs(across(other) - across(word)) <= slack]
        run = [word]
        if any(word in found for found in runs):
            continue
        for other in sorted(in_line, key=along):
            if along(other) > along(word):
                step = other.value - run[-1].value
                if step <= 0 or (len(run) > 1 and not np.isclose(step, run[1].value - word.value)):
                    break
                run.append(other)
        if len(run) >= 3:
            runs.append(run)
    return runs


def stretch(marked, at):
    """The ends of the unbroken run of marked pixels that holds `at`."""
    gaps = np.flatnonzero(~np.pad(marked, 1)) - 1
    return gaps[gaps < at].max() + 1, gaps[gaps > at].min()


class Chart:
    """A frame, with the way from values to pixels that its labelled tick marks give."""

    def __init__(self, picture, row, columns):
        self.picture, self.digit = picture, picture.digit
        self.find_frame(row)
        outside = max(2, round(self.digit / 5))
        self.x_fit = self.fit(row, [word.x for word in row], picture.marked[self.bottom + outside])
        self.y_fit = (1, 0)  # without a y axis, heights stay in pixels
        for column in columns:
            if 0 < self.left - column[0].right < 2 * self.digit and self.holds_row(column[1].y):
                ticks = picture.marked[:, self.left - outside]
                self.y_fit = self.fit(column, [word.y for word in column], ticks)

    def find_frame(self, row):
        marked, first, last = self.picture.marked, int(row[0].right), int(row[-1].left)
        self.bottom = np.flatnonzero(marked[: int(row[0].top), first:last].all(axis=1))[-1]
        start, self.right = stretch(marked[self.bottom], first)
        upright = marked[self.bottom - int(3 * self.digit) : self.bottom, start:].all(axis=0)
        self.left = start + upright.argmax()
        self.top = stretch(marked[:, self.left + 1] | marked[:, self.left], self.bottom - 1)[0]

    def holds_row(self, y):
        return self.top <= y <= self.bottom

    def fit(self, labels, places, ticks):
        marks = np.flatnonzero(ticks)
        nearest = [marks[abs(marks - place).argmin()] for place in places]
        centres = np.array([np.mean(stretch(ticks, mark)) for mark in nearest])
        values = [label.value for label in labels]
        fit = np.polyfit(values, centres, 1)
        assert abs(centres - places).max() < self.digit, f"labels far from their ticks: {labels}"
        assert abs(np.polyval(fit, values) - centres).max() < 1.5, f"uneven ticks: {labels}"
        return fit

    def at(self, xs, ys):
        xs, ys = np.broadcast_arrays(xs, ys)
        return np.stack([np.polyval(self.x_fit, xs), np.polyval(self.y_fit, ys)], axis=-1)

    def values(self, places):
        slopes, starts = np.transpose([self.x_fit, self.y_fit])
        return (places - starts) / slopes

    def holds(self, places, margin=0):
        low, high = np.array([(self.left, self.top), (self.right, self.bottom)])
        return ((places >= low + margin) & (places <= high - margin)).all(axis=-1)

    def find(self, *roles):
        places = self.picture.find(*roles)
        return places[self.holds(places)]

    @property
    def words(self):
        return [word for word in self.picture.words if self.holds(np.array([word.x, word.y]))]

    @property
    def text(self):
        """The words above, in and below this chart."""
        return "\n".join(w.text for w in self.picture.words if self.left < w.x < self.right)
