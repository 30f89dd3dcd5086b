"""Share a box between panels so that the most cramped one has the largest type."""

from collections.abc import Iterator, Sequence
from math import sqrt

from ..errors import InputError
from ..story.geometry import Box
from ..views.layers import View

ACROSS, DOWN = 2.2, 1.0  # the gaps between panels, in ems


class Cramped(InputError):
    """What was asked for does not fit the page."""


def type_size(width: float, height: float) -> float:
    """The em, in pixels: 15 at 960x540, and never too small to read."""
    return max(10.5, min(15 * sqrt(width * height / (960 * 540)), height / 24, width / 30))


def room(view: View, box: Box) -> float:
    """The largest em at which a panel fits a box."""
    return max(0, min(box.width / view.needs[0], box.height / view.needs[1]))


def split(
    start: float, end: float, shares: Sequence[float], gap: float
) -> list[tuple[float, float]]:
    """Whole pixels, so that equal shares make panels that are exactly alike."""
    unit, spans = (end - start - round(gap) * (len(shares) - 1)) / sum(shares), []
    for share in shares:
        spans.append((start, start + int(share * unit)))
        start += int(share * unit) + round(gap)
    return spans


def grid(views: Sequence[View], box: Box, columns: int, em: float) -> list[Box]:
    rows = [views[first : first + columns] for first in range(0, len(views), columns)]
    heights = [max(view.needs[1] for view in row) for row in rows]
    return [
        Box(left, top, right, bottom)
        for row, (top, bottom) in zip(
            rows, split(box.top, box.bottom, heights, DOWN * em), strict=True
        )
        for left, right in split(box.left, box.right, [1] * len(row), ACROSS * em)
    ]


def arrangements(views: Sequence[View], box: Box, em: float) -> Iterator[list[Box]]:
    """Ways to lay the panels out, those that favour the leading panel first."""
    if views[0].leads and len(views) > 1:
        snug = min(0.56, (box.height - em) / box.width)  # room for a square plane
        if len(views) == 2 and views[1].x is None:
            snug = 0.52  # only words stand beside it
        for columns in range(1, min(4, len(views))):
            for share in (snug, 0.42, 0.34) if box.width > 1.2 * box.height else ():
                (_, right), (left, _) = split(box.left, box.right, (share, 1 - share), ACROSS * em)
                yield [
                    box._replace(right=right),
                    *grid(views[1:], box._replace(left=left), columns, em),
                ]
        for share in 0.66, 0.58, 0.5, 0.42:
            (_, bottom), (top, _) = split(box.top, box.bottom, (share, 1 - share), DOWN * em)
            for columns in range(1, min(4, len(views))):
                yield [
                    box._replace(bottom=bottom),
                    *grid(views[1:], box._replace(top=top), columns, em),
                ]
    for columns in range(len(views), 0, -1):
        yield grid(views, box, columns, em)


def arrange(views: Sequence[View], box: Box, em: float) -> tuple[list[Box], float]:
    """A box for each panel, and the one em that they share."""

    def shared_em(boxes: list[Box]) -> float:
        return min(em, *map(room, views, boxes))

    options = list(arrangements(views, box, em))
    good_enough = 0.94 * max(map(shared_em, options))
    boxes = next(option for option in options if shared_em(option) >= good_enough)
    return boxes, shared_em(boxes)
