"""The DejaVu fonts that ship with matplotlib, measured without importing it."""

from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

from PIL import ImageFont

from ..text import printable

FILES = {"sans": "DejaVuSans.ttf", "bold": "DejaVuSans-Bold.ttf", "mono": "DejaVuSansMono.ttf"}
UNITS = 2048  # the fonts' own grid: widths at this size are exact


@cache
def font_path(face: str) -> Path:
    spec = find_spec("matplotlib")
    assert spec and spec.origin
    return Path(spec.origin).parent / "mpl-data" / "fonts" / "ttf" / FILES[face]


@lru_cache(maxsize=64)
def font(face: str, size: float) -> ImageFont.FreeTypeFont:
    # The basic layout is the same on every machine.
    return ImageFont.truetype(font_path(face), size, layout_engine=ImageFont.Layout.BASIC)


class Advances(dict[str, float]):
    def __init__(self, face: str) -> None:
        self.face = face

    def __missing__(self, character: str) -> float:
        self[character] = font(self.face, UNITS).getlength(character) / UNITS
        return self[character]


ADVANCES = {face: Advances(face) for face in FILES}


@lru_cache(maxsize=4096)
def text_width(text: str, size: float, face: str = "sans") -> float:
    return size * sum(map(ADVANCES[face].__getitem__, text))


def shortened(text: str, width: float, size: float, face: str = "sans") -> str:
    """One line that fits, ending in an ellipsis if it had to be cut."""
    text = printable(text)
    if text_width(text, size, face) <= width + 0.01:
        return text
    text = text[:400]
    while text and text_width(text + "…", size, face) > width:
        text = text[:-1]
    return text.rstrip() + "…"


def fitting_size(texts: list[str], width: float, size: float, face: str = "sans") -> float:
    """The largest size up to `size`, and not far below it, at which all the texts fit."""
    widest = max(text_width(text, 1, face) for text in texts)
    return max(0.72 * size, min(size, width / (widest or 1)))
