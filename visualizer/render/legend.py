"""A legend along the bottom of a box."""

from collections.abc import Sequence

from ..story.geometry import Box, around
from ..views.layers import SHAPES, Key
from .chart import SMALL
from .fonts import shortened, text_width
from .marks import Area, Line, Mark, Markers, Text, hollowed

GAP = 0.9
LEADS = {
    "line": 1.7,
    "thick": 1.7,
    "dashes": 1.7,
    "hollow": 1.9,
    "cross": 1.45,
}  # the room for a symbol, if not the usual


def legend(keys: Sequence[Key], box: Box, em: float) -> tuple[list[Mark], float]:
    """The keys in as few rows as fit, and the height that they take."""
    size, rows, used = SMALL * em, [], box.width * 2
    for key in keys:
        lead = LEADS.get(key.symbol, 1.05) * size
        key = key._replace(text=shortened(key.text, box.width - lead, size))
        width = lead + text_width(key.text, size) + GAP * size
        if used + width > box.width + GAP * size:
            rows.append(list[tuple[Key, float, float]]())
            used = 0
        rows[-1].append((key, lead, width))
        used += width

    marks: list[Mark] = []
    for number, row in enumerate(reversed(rows)):
        x = box.centre[0] - (sum(width for *_, width in row) - GAP * size) / 2
        y = box.bottom - (0.3 + 1.35 * number) * size
        for key, lead, width in row:
            marks += [
                *symbol(key, x, int(y - 0.35 * size) + 0.5, size),
                Text(x + lead, y, key.text, size),
            ]
            x += width
    return marks, len(rows) * 1.35 * size + 0.15 * em


def symbol(key: Key, x: float, y: float, size: float) -> Sequence[Mark]:
    centre = x + 0.35 * size, y
    if key.symbol in ("line", "thick", "dashes"):
        width = size / (3 if key.symbol == "thick" else 6.5)
        dash = (0.35 * size, 0.2 * size) if key.symbol == "dashes" else None
        return [Line(((x, y), (x + 1.3 * size, y)), width, key.ink, dash)]
    if key.symbol == "cross":
        across, up = (
            ((x, y), (x + 1.1 * size, y)),
            [(x + 0.55 * size, y + s * size) for s in (-0.55, 0.55)],
        )
        strokes = [Line(tuple(ends), size / 12, key.ink) for ends in (across, up)]
        return [*strokes, Markers(((x + 0.55 * size, y),), "circle", 0.55 * size, "frame")]
    if key.symbol == "band":
        return [Area(around(centre, 0.45 * size, 0.95 * size).corners, key.ink)]
    if key.symbol == "hollow":
        rims = (
            Markers(((centre[0] + 0.85 * size * c, y),), shape, 0.72 * size, f"wrong{c}")
            for c, shape in enumerate(SHAPES[:2])
        )
        return [markers for rim in rims for markers in hollowed(rim)]
    return [Markers((centre,), key.symbol, 0.72 * size, key.ink)]
