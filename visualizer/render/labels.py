"""Find places for words on the plane, clear of lines, points and each other."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, product
from math import hypot

import numpy as np

from ..data.dataset import Array
from ..story.geometry import Box, Plane, Point, around, between
from .fonts import shortened, text_width
from .marks import Area, Mark, Text, arrow

CELLS = 64
ALONG = (0.9, 0.1, 0.8, 0.2, 0.96, 0.04, 0.68, 0.32, 0.5)  # places on a line, best first
CROSSED = 6  # a line is as bad as so many points. Over either, words need a plain backing
LEADING = 1.3  # of the type's size
CLASH = 10**6  # worse than covering any number of points


class Crowding:
    """How many points lie in any box, from a table of running totals."""

    def __init__(self, points: Array, box: Box, reach: float) -> None:
        self.box, self.reach = box, reach
        self.across, self.down = CELLS / box.width, CELLS / box.height
        counts = np.histogram2d(points[:, 0], points[:, 1], CELLS, [box[::2], box[1::2]])[0]
        self.totals = np.pad(counts.cumsum(0).cumsum(1), ((1, 1), (1, 1)), "edge")
        self.totals[0] = self.totals[:, 0] = 0
        self.rows: list[list[float]] = self.totals.tolist()

    def __call__(self, place: Box) -> float:
        (x, y, _, _), reach, rows = self.box, self.reach, self.rows
        left = max(0, int((place.left - reach - x) * self.across))
        right = min(CELLS, int((place.right + reach - x) * self.across) + 1)
        top = max(0, int((place.top - reach - y) * self.down))
        bottom = min(CELLS, int((place.bottom + reach - y) * self.down) + 1)
        return rows[right][bottom] - rows[left][bottom] - rows[right][top] + rows[left][top]


class Labeller:
    """Labels one frame. What is labelled first has first pick."""

    def __init__(self, crowding: Crowding, size: float) -> None:
        self.crowding, self.size = crowding, size
        self.lines: list[Plane] = []
        self.curves: list[Array] = []  # points along each
        self.taken: list[Box] = []
        self.box = crowding.box

    def cost(self, place: Box, important: bool) -> float:
        """An important label may lie over a line rather than be left out."""
        if not self.box.holds(place):
            return CLASH
        for box in self.taken:
            if place.overlaps(box):
                return CLASH
        if self.is_crossed(place):
            return CROSSED + self.crowding(place) if important else CLASH
        return self.crowding(place)

    def is_crossed(self, place: Box) -> bool:
        for line in self.lines:
            if place.cut_by(line):
                return True
        for curve in self.curves:
            if ((place[:2] < curve) & (curve < place[2:])).all(axis=1).any():
                return True
        return False

    def clearest(
        self, centres: Iterable[Point], size: Point, important: bool, least: float
    ) -> tuple[Box | None, float]:
        """The first place that is clear, or else the best that costs less than `least`."""
        best = None
        for centre in centres:
            place = around(centre, *size)
            if (cost := self.cost(place, important)) < least:
                best, least = place, cost
            if not cost:
                break
        return best, least

    def room(self, lines: Sequence[str], face: str) -> Point:
        width = max(text_width(line, self.size, face) for line in lines)
        return width + 0.4 * self.size, LEADING * self.size * len(lines)

    def put(
        self,
        text: str,
        ink: str,
        centres: Iterable[Point],
        face: str = "sans",
        spare: Iterable[Point] = (),
    ) -> list[Mark]:
        """The text at the first centre that is clear, or else the clearest; or left out.

        The `spare` centres are tried only if all the others would hide something.
        """
        lines = [
            shortened(line, 0.9 * self.box.width, self.size, face) for line in text.split("\n")
        ]
        size, leading = self.room(lines, face), LEADING * self.size
        best, least = self.clearest(centres, size, face == "bold", CLASH)
        if least >= CROSSED:
            other, cost = self.clearest(spare, size, face == "bold", least)
            best, least = other or best, cost
        if best is None:
            return []
        self.taken.append(best)
        x, y = best.centre[0], best.top + leading / 2 + 0.33 * self.size
        marks: list[Mark] = [Area(best.corners, "paper")] if least >= CROSSED else []
        for row, line in enumerate(lines):
            marks.append(Text(x, y + row * leading, line, self.size, ink, 0.5, face))
        return marks

    def inside(self, text: str, ink: str, area: Sequence[Point], edges: list[Plane]) -> list[Mark]:
        """Wholly within a region, near its middle if there is room."""
        text = shortened(text, 0.6 * self.box.width, self.size, "bold")
        x, y = np.mean(area, axis=0).tolist()
        corners = [*area, *(between(a, b, 0.5) for a, b in pairwise([*area, area[0]]))]
        outwards = [between((x, y), corner, far) for far in (0.3, 0.5, 0.75) for corner in corners]
        size = self.room([text], "bold")
        places = (around(centre, *size) for centre in [(x, y), *outwards])
        # The legend names it too, so it is left out rather than hide points.
        free = (p for p in places if not any(map(p.cut_by, edges)) and self.crowding(p) < CROSSED)
        return self.put(text, ink, (place.centre for place in free), "bold")

    def in_corner(self, text: str, ink: str, side: Plane) -> list[Mark]:
        """In a corner on the positive side, the deepest first."""
        text = shortened(text, 0.6 * self.box.width, self.size)
        across, down = text_width(text, self.size) / 2 + 0.6 * self.size, self.size
        a, b, c = side
        corners = [
            (a * x + b * y + c, (x, y))
            for x, y in self.box.inset(across, down, across, down).corners
        ]
        return self.put(text, ink, [corner for z, corner in sorted(corners, reverse=True) if z > 0])

    def notice(self, text: str, ink: str) -> list[Mark]:
        """On one line, or on two if they hide less. A plane too small for either goes without."""
        box, margin = self.box, 2.5 * self.size
        rows = [
            box.top + margin,
            box.bottom - margin,
            *np.linspace(box.top, box.bottom, 9).tolist(),
        ]

        def room(lines: str) -> Point:
            return self.room(lines.split("\n"), "bold")

        def centres(lines: str) -> Iterator[Point]:
            slack = (box.width - 0.6 * self.size - room(lines)[0]) / 2
            return ((box.centre[0] + shift, y) for shift in (0, -slack, slack) for y in rows)

        def cost(lines: str) -> float:
            return self.clearest(centres(lines), room(lines), True, CLASH)[1]

        breaks = (f"{text[:n]}\n{text[n + 1 :]}" for n, c in enumerate(text) if c == " ")
        forms = [text, min(breaks, key=room, default=text)]
        forms = [form for form in forms if room(form)[0] - 0.4 * self.size <= 0.9 * box.width]
        if not forms:
            return []
        best = forms[0] if cost(forms[0]) < CROSSED else min(forms, key=cost)
        return self.put(best, ink, centres(best), "bold")

    def beside(
        self, text: str, ink: str, ends: tuple[Point, ...], line: Plane, face: str
    ) -> list[Mark]:
        nx, ny = unit(line)
        half = text_width(text, self.size, face) / 2 + 0.35 * self.size
        gap = abs(nx) * half + abs(ny) * 0.8 * self.size
        first, last = sorted(ends)

        def centres(*distances: float) -> Iterator[Point]:
            for away in (gap + lines * self.size for lines in distances):
                for share in ALONG:
                    x, y = between(last, first, share)
                    yield x - away * nx, y - away * ny
                    yield x + away * nx, y + away * ny

        if face != "bold":
            return self.put(text, ink, centres(0), face)
        # Where the line runs through a crowd or only clips a corner, stand further off.
        return self.put(text, ink, centres(0, 1.4), face, spare=centres(2.8))

    def near(self, text: str, ink: str, tail: Point, tip: Point, midway: bool) -> list[Mark]:
        """Beside an arrow: just past its tip, or by its middle."""
        length = hypot(tip[0] - tail[0], tip[1] - tail[1])
        dx, dy = (tip[0] - tail[0]) / length, (tip[1] - tail[1]) / length
        across, down = text_width(text, self.size, "bold") / 2 + 0.5 * self.size, self.size
        middle = between(tail, tip, 0.5)
        ways = (tip, dx, dy), (middle, dy, -dx), (middle, -dy, dx), (tip, dy, -dx), (tip, -dy, dx)
        centres = [(x + a * across, y + b * down) for (x, y), a, b in ways]
        return self.put(text, ink, [*centres[1:], centres[0]] if midway else centres, "bold")

    def normal(
        self, text: str, ink: str, feet: Iterable[Point], line: Plane, lengths: Sequence[float]
    ) -> list[Mark]:
        """An arrow from the line into its positive side, named at its tip.

        It has the first of the `lengths`, unless that would hide a line or a crowd.
        """
        nx, ny = unit(line)
        best, least = None, float(CLASH)
        for length, (x, y) in product(lengths, feet):
            if length != lengths[0] and least < CROSSED:
                break
            name = x + nx * (length + 0.75 * self.size), y + ny * (length + 0.75 * self.size)
            place = around(name, 1.3 * self.size, 1.3 * self.size)
            if self.box.holds(place) and not any(map(place.overlaps, self.taken)):
                shaft = around(
                    between((x, y), name, 0.4), abs(nx) * length + 4, abs(ny) * length + 4
                )
                cost = (
                    self.crowding(place)
                    + self.crowding(shaft)
                    + CROSSED * self.is_crossed(place)
                    + CLASH / 2 * any(map(shaft.overlaps, self.taken))
                )
                if cost < least:
                    best, least = ((x, y), length, name, place, shaft), cost
                if not cost:
                    break
        if best is None:
            return []
        (x, y), length, name, place, shaft = best
        self.taken += [place, shaft]
        label = Text(name[0], name[1] + 0.3 * self.size, text, 1.08 * self.size, ink, 0.5, "bold")
        return [*arrow((x, y), (x + nx * length, y + ny * length), self.size / 7, ink), label]


def unit(line: Plane) -> Point:
    size = hypot(line[0], line[1])
    return line[0] / size, line[1] / size
