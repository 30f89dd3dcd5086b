"""Which pixels a mark covers, and how much of each.

A pixel is its place in the flattened frame. Coverage is kept times 256, ready to be added to the
palette index underneath for a look-up in the blend table.
"""

import re
from functools import cache, lru_cache, partial
from itertools import groupby
from math import ceil, floor, hypot
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from ..data.dataset import Array
from ..story.geometry import Point
from .fonts import cached_by_font, text_width
from .marks import RING_WIDTH, Line, Path, Text, Wire
from .palette import FULL
from .symbols import POLYGONS
from .typefaces import drawing_file, note_drawn, opened

FINE = 4  # small things are drawn this many times too large, then averaged
PIECES = re.compile(r"[0-9]|[^0-9]+")  # digits change from frame to frame; the rest repeats
PIECE = 4  # pixels: a wire is cut into pieces no longer than this
PLACES_KEPT = 500_000  # of each font, counted in pixels
SMALL_MARKER, SMALL_TYPE = 6, 11  # pixels


class Coverage(NamedTuple):
    pixels: Array
    amounts: Array


def from_mask(mask: Image.Image, left: int, top: int, stride: int, grain: int = 1) -> Coverage:
    amounts = shades(grain).take(np.asarray(mask))
    rows, columns = amounts.nonzero()
    return Coverage(rows * stride + columns + (top * stride + left), amounts[rows, columns])


@cache
def shades(grain: int) -> Array:
    """The amount for each grey of a mask, in steps of `grain`."""
    return (np.arange(256) * (FULL // grain) + 127) // 255 * grain << 8


def lettering(
    piece: str, offset: float, face: str, size: float, upward: bool, stride: int
) -> Coverage:
    """Letters that start `offset` of a pixel past pixel 0."""
    pad = ceil(1.2 * size)
    across = ceil(text_width(piece, size, face)) + 2 * pad
    mask = Image.new("L", (across * FINE, 2 * pad * FINE))
    draw, x = ImageDraw.Draw(mask), pad + offset
    for word in piece.split(" "):  # word by word, so that rounded advances do not add up
        for path, letters in groupby(word, partial(drawing_file, face)):
            run = "".join(letters)
            draw.text((x * FINE, pad * FINE), run, 255, opened(path, size * FINE), anchor="ls")
            x += text_width(run, size, face)
        x += text_width(" ", size, face)
    mask = mask.reduce(FINE)
    if upward:
        return from_mask(mask.transpose(Image.Transpose.ROTATE_90), -pad, pad - across, stride)
    return from_mask(mask, -pad, -pad, stride)


class TypeCase:
    """The pieces of one font. Each is made when it is first needed, and kept where it was put."""

    def __init__(self, face: str, size: float, upward: bool, stride: int) -> None:
        self.face, self.size, self.step = face, size, -stride if upward else 1
        # Pieces on whole pixels repeat exactly, and so compress; small type needs finer spacing.
        self.grain = FINE if size < SMALL_TYPE else 1
        self.lettering = lru_cache(1024)(
            partial(lettering, face=face, size=size, upward=upward, stride=stride)
        )
        self.placed = lru_cache(PLACES_KEPT // ceil(size) ** 2 + 1)(self.place)

    def place(self, piece: str, along: float) -> tuple[bytes, bytes, float]:
        """Its pixels and its amounts, as bytes to be joined, and where the next piece starts."""
        whole, part = divmod(round(along * self.grain), self.grain)
        pixels, amounts = self.lettering(piece, part / self.grain)
        after = round(along + text_width(piece, self.size, self.face), 6)
        return (pixels + whole * self.step).tobytes(), amounts.tobytes(), after


type_case = cached_by_font(16)(TypeCase)


def of_text(text: Text, stride: int) -> Coverage:
    note_drawn(text.text, text.face)
    placed, (x, y) = type_case(text.face, text.size, text.upward, stride).placed, text.start
    # A line that ends at a fixed place keeps its fraction of a pixel, or its end would quiver.
    along = round(x - round(x), 6) if text.align == 1 and not text.upward else 0.0
    all_pixels, all_amounts = [], []
    for piece in PIECES.findall(text.text):
        pixels, amounts, along = placed(piece, along)
        all_pixels.append(pixels)
        all_amounts.append(amounts)
    return Coverage(joined(all_pixels) + (round(y) * stride + round(x)), joined(all_amounts))


def joined(parts: list[bytes]) -> Array:
    return np.frombuffer(b"".join(parts), np.intp)


@lru_cache(maxsize=64)
def of_marker(shape: str, size: float, stride: int) -> Coverage:
    """A marker centred on pixel 0."""
    reach, fine = ceil(0.72 * size) + 1, 2 * FINE
    mask = Image.new("L", ((2 * reach + 1) * fine,) * 2)
    draw, centre, size_in_mask = ImageDraw.Draw(mask), (reach + 0.5) * fine - 0.5, size * fine
    if shape in POLYGONS:
        draw.polygon(
            [(centre + x * size_in_mask, centre + y * size_in_mask) for x, y in POLYGONS[shape]],
            255,
        )
    elif shape == "ring":
        draw.circle((centre, centre), size_in_mask / 2, None, 255, round(RING_WIDTH * size_in_mask))
    else:
        draw.circle((centre, centre), size_in_mask / 2 - 0.5, 255)
    # One shade of edge is enough for a dot, and thousands of dots are most of a GIF's bytes.
    pixels, amounts = from_mask(
        mask.reduce(fine), -reach, -reach, stride, 2 if size < SMALL_MARKER else 1
    )
    faint_first = amounts.argsort(kind="stable")
    return Coverage(pixels[faint_first], amounts[faint_first])


def centres(points: Array | tuple[Point, ...], stride: int) -> Array:
    x, y = np.asarray(points).astype(np.intp).T
    return np.asarray(y * stride + x)


def drawing_on(pixels: Array) -> ImageDraw.ImageDraw:
    """Pillow's pen, on the array's own memory."""
    image = Image.frombuffer("L", pixels.shape[::-1], pixels, "raw", "L", 0, 1)
    image.readonly = False  # or it would draw on a copy
    return ImageDraw.ImageDraw(image)


def of_polygon(points: tuple[Point, ...], stride: int) -> Coverage:
    xs, ys = zip(*points, strict=True)
    left, top = floor(min(xs)), floor(min(ys))
    mask = Image.new("L", ((floor(max(xs)) + 1 - left) * FINE, (floor(max(ys)) + 1 - top) * FINE))
    ImageDraw.Draw(mask).polygon([((x - left) * FINE, (y - top) * FINE) for x, y in points], 255)
    return from_mask(mask.reduce(FINE), left, top, stride)


def of_segment(start: Point, end: Point, line: Line, stride: int) -> Coverage:
    """Walk along the longer axis, and shade the pixels nearby by their distance."""
    (x0, y0), (x1, y1), steps = start, end, (1, stride)
    if abs(y1 - y0) > abs(x1 - x0):
        x0, y0, x1, y1, steps = y0, x0, y1, x1, (stride, 1)
    length, half = hypot(x1 - x0, y1 - y0), line.width / 2
    ux, uy = ((x1 - x0) / length, (y1 - y0) / length) if length else (1.0, 0.0)
    reach = ceil((half + 0.5) / abs(ux))
    xs = np.arange(floor(min(x0, x1) - half), ceil(max(x0, x1) + half))
    dx, nearby = xs + (0.5 - x0), np.arange(-reach, reach + 1)[:, None]
    middle = y0 + dx * (uy / ux)
    ys = np.floor(middle)
    across = nearby * ux + (ys + 0.5 - middle) * ux
    along = across * (uy / ux) + dx / ux
    beyond = np.maximum(-along, along - length)
    if line.blunt:
        cover = np.minimum(half + 0.5 - np.abs(across), 0.5 - beyond)
    else:
        cover = half + 0.5 - np.sqrt(across**2 + np.maximum(beyond, 0) ** 2)
    cover = np.minimum(cover, min(1, line.width))
    if line.dash:
        on, period = line.dash[0], sum(line.dash)
        phase = (along + (period - on) / 2) / period
        from_middle = np.abs(phase - np.floor(phase) - 0.5) * period
        cover *= np.minimum(np.maximum(on / 2 + 0.5 - from_middle, 0), 1)
    hit = cover > 0.5 / FULL
    pixels = nearby * steps[1] + (ys.astype(np.intp) * steps[1] + xs * steps[0])
    return Coverage(pixels[hit], (cover[hit] * FULL + 0.5).astype(np.intp) << 8)


def of_line(line: Line, stride: int) -> Coverage:
    if len(line.points) == 2:
        return of_segment(line.points[0], line.points[1], line, stride)
    return of_path(Path(np.array(line.points), line.width, line.ink, line.blunt), stride)[0]


def of_wire(wire: Wire, stride: int) -> Coverage:
    """All of its pieces at once: each shades a small square of pixels by their distance."""
    ways = wire.points[1:] - wire.points[:-1]
    lengths = np.fmax(np.hypot(*ways.T), 0)  # a gap has no length
    counts = np.ceil(lengths / PIECE).astype(np.intp)
    part = np.arange(len(counts)).repeat(counts)
    number = np.arange(len(part)) - (counts.cumsum() - counts)[part]
    ways = ways.take(part, axis=0) / counts[part, None]
    middles = wire.points.take(part, axis=0) + (number[:, None] + 0.5) * ways
    down, right = square_around(ceil((PIECE + wire.width) / 2))
    length = lengths[part] / counts[part]
    fx, fy = (np.floor(middles) + 0.5 - middles).T.astype(np.float32, order="C")
    ux, uy = (ways.T / length).astype(np.float32, order="C")
    dx, dy = right.astype(np.float32) + fx, down.astype(np.float32) + fy
    along, across = dx * ux + dy * uy, dy * ux - dx * uy
    beyond = np.maximum(abs(along) - length.astype(np.float32) / 2, 0)
    cover = wire.width / 2 + 0.5 - np.sqrt(across**2 + beyond**2)
    hit = np.flatnonzero(cover > 0.5 / FULL)
    place, piece = np.divmod(hit, len(part))
    pixels = (down * stride + right).take(place) + centres(middles, stride).take(piece)
    amounts = (np.minimum(cover.take(hit), 1) * FULL + 0.5).astype(np.uint8)
    if wire.dash:
        travelled = along.take(hit) + (length.cumsum() - length / 2).take(piece)
        amounts *= travelled % sum(wire.dash) < wire.dash[0]
    faint_first = amounts.argsort(kind="stable")  # where pieces meet, the last one written stays
    return Coverage(pixels[faint_first], amounts[faint_first].astype(np.intp) << 8)


@cache
def square_around(reach: int) -> Array:
    """How far down, and how far right, each pixel of a square is from its middle."""
    return np.mgrid[-reach : reach + 1, -reach : reach + 1].reshape(2, -1, 1)


def of_path(path: Path, stride: int) -> tuple[Coverage, Array]:
    """Pixels in the order that the path reaches them, and the number of the point that does."""
    style = path.style
    points = [(x, y) for x, y in path.points.tolist()]
    ends = (np.flatnonzero(np.isfinite(np.diff(path.points, axis=0)).all(axis=1)) + 1).tolist()
    parts = [of_segment(points[end - 1], points[end], style, stride) for end in ends]
    if not parts:
        return Coverage(np.zeros(0, int), np.zeros(0, int)), np.zeros(0, int)
    pixels, first, which = np.unique(
        np.concatenate([part.pixels for part in parts]), return_index=True, return_inverse=True
    )
    amounts = np.zeros(len(pixels), np.intp)
    np.maximum.at(amounts, which, np.concatenate([part.amounts for part in parts]))
    order = first.argsort()
    reached_by = np.repeat(ends, [len(part.pixels) for part in parts])[first[order]]
    return Coverage(pixels[order], amounts[order]), reached_by
