"""The last guard against flashing. A brief frame that would make too much flash is not shown.

After WCAG 2.3.1: a flash is a pair of opposite changes of a tenth or more, and at most a quarter
of a ninth of the picture may flash more than three times in a second. We count changes between
blue and orange as well as changes of luminance.
"""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from ..data.dataset import Array
from ..story.moments import Phase
from ..story.pacing import Frame

COLUMNS, ROWS = 240, 135  # the picture is judged in this many cells
AT_ONCE = 600_000  # pixels, so that a large picture needs no more memory than a usual one
CHANGE, MOST_CHANGES = 0.1, 6
CELLS = COLUMNS * ROWS
MOST_CELLS = int(0.9 * CELLS / 36)  # with a margin, as players and meters differ
WINDOW = 1.02  # a second, and what a file's rounding of times may add
BRIEF = 0.17  # seconds: longer frames cannot change more than six times in one
SHIFTS = np.array([0, 18, 36])  # bits: room for the sum of the largest picture's cell
LUMINANCE = np.array([0.2126, 0.7152, 0.0722])
LEVELS = np.arange(256) / 255
LINEAR = np.where(LEVELS > 0.04045, ((LEVELS + 0.055) / 1.055) ** 2.4, LEVELS / 12.92)


def without_flashes(
    pictures: Iterable[Array], frames: Sequence[Frame], colours: Array
) -> Iterator[Array]:
    """Each picture, or the one before it again."""
    brief = [frame.seconds < BRIEF and not is_a_slow_answer(frame) for frame in frames]
    if not any(brief):
        yield from pictures
        return
    starts = np.cumsum([0, *(frame.seconds for frame in frames)])[:-1]
    # A frame that must be shown needs a change to be left for it in the second before.
    due = np.append(starts[np.logical_not(brief)], np.inf)
    most = MOST_CHANGES - (due[due.searchsorted(starts)] < starts + 1)
    meter = None
    for picture, start, optional, allowed in zip(pictures, starts, brief, most, strict=True):
        meter = meter or Meter(picture, colours)
        meter.offer(picture, start, allowed if optional else None)
        yield meter.shown


def is_a_slow_answer(frame: Frame) -> bool:
    return all(moment.phase == Phase.DONE and not moment.fast for moment in frame.moments)


class Meter:
    """Counts each cell's changes in the last second. It looks only at pixels that change."""

    def __init__(self, first: Array, colours: Array) -> None:
        height, width = first.shape
        down, across = (
            (2 * np.arange(length) + 1) * count // (2 * length)
            for length, count in ((height, ROWS), (width, COLUMNS))
        )
        self.cell = np.add.outer(down.astype(np.uint16) * COLUMNS, across.astype(np.uint16))
        self.areas = np.outer(np.bincount(down), np.bincount(across)).ravel()
        # Red, green and blue share one number, so that one sum adds up all three.
        self.packed, self.shown = (colours @ (1 << SHIFTS)).astype(float), first
        self.sums = self.areas * self.packed[0] + self.moves(np.zeros_like(first), first)
        # These hold each cell's luminance, and then each cell's hue.
        self.peaks = levels(self.sums, self.areas)
        self.headings, self.counts = np.zeros((2, 2 * CELLS), np.int8)
        self.recent: deque[tuple[float, Array]] = deque()

    def moves(self, old: Array, new: Array) -> Array:
        """What each cell's sum gains from one picture to the next."""
        gains = np.zeros(CELLS)
        for start in range(0, new.size, AT_ONCE):
            was, now, cell = (a.ravel()[start : start + AT_ONCE] for a in (old, new, self.cell))
            pixels = np.flatnonzero(now != was)
            shifts = self.packed.take(now.take(pixels)) - self.packed.take(was.take(pixels))
            gains += np.bincount(cell.take(pixels), shifts, CELLS)
        return gains

    def offer(self, picture: Array, time: float, most_changes: int | None) -> None:
        """Show the picture, unless too many cells would then have more changes than that."""
        while self.recent and self.recent[0][0] < time - WINDOW:
            self.counts[self.recent.popleft()[1]] -= 1
        moves = self.moves(self.shown, picture)
        cells = np.flatnonzero(moves != 0)
        sums, places = self.sums[cells] + moves[cells], np.append(cells, cells + CELLS)

        now = levels(sums, self.areas[cells])
        change, heading = now - self.peaks[places], self.headings[places]
        turned = (abs(change) >= CHANGE) & (change * heading <= 0)
        counts, turning = self.counts.copy(), places[turned]
        counts[turning] += 1
        if (
            most_changes
            and max(map(np.count_nonzero, counts.reshape(2, -1) > most_changes)) > MOST_CELLS
        ):
            return
        farther = turned | (change * heading > 0)
        self.headings[turning], self.peaks[places[farther]] = np.sign(change[turned]), now[farther]
        self.sums[cells], self.counts, self.shown = sums, counts, picture
        self.recent.append((time, turning))


def levels(sums: Array, areas: Array) -> Array:
    """The luminance of each cell's mean colour, and then how far each leans from blue to orange."""
    totals = (sums.astype(np.int64) >> SHIFTS[:, None]) & ((1 << SHIFTS[1]) - 1)
    rgb = (totals / areas + 0.5).astype(np.intp)
    return np.append(LUMINANCE @ LINEAR.take(rgb), (rgb[0] - rgb[2]) / 255)
