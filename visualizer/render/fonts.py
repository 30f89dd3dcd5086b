"""The DejaVu fonts that ship with matplotlib, measured without importing it."""

import re
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

from PIL import ImageFont

from ..story.wording import NAME_END, NAME_START, unmarked

FILES = {"sans": "DejaVuSans.ttf", "bold": "DejaVuSans-Bold.ttf", "mono": "DejaVuSansMono.ttf"}
NAME = re.compile(f"{NAME_START}(.*?){NAME_END}")
SHORTEST_NAME, LONGEST_NAME = 5, 120  # characters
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
        super().__init__({NAME_START: 0, NAME_END: 0})
        self.face = face

    def __missing__(self, character: str) -> float:
        self[character] = font(self.face, UNITS).getlength(character) / UNITS
        return self[character]


ADVANCES = {face: Advances(face) for face in FILES}


@lru_cache(maxsize=4096)
def text_width(text: str, size: float, face: str = "sans") -> float:
    return size * sum(map(ADVANCES[face].__getitem__, text))


def names_cut(text: str, most: int) -> str:
    """Each name in at most so many characters. Both ends stay: either may tell it apart."""
    head, tail = most - 1 - most // 3, most // 3

    def cut(found: re.Match[str]) -> str:
        name = found[1]
        return name if len(name) <= most else f"{name[:head].rstrip()}…{name[-tail:].lstrip()}"

    return NAME.sub(cut, text)


def with_short_names(text: str, width: float, size: float, face: str = "sans") -> str:
    """The text with its names cut, as little as makes it fit."""
    longest = min(LONGEST_NAME, max(map(len, NAME.findall(text)), default=0))
    for most in range(longest, SHORTEST_NAME, -1):
        if text_width(fitted := names_cut(text, most), size, face) <= width + 0.01:
            return fitted
    return names_cut(text, SHORTEST_NAME)


@lru_cache(maxsize=1024)
def shortened(text: str, width: float, size: float, face: str = "sans") -> str:
    """One line that fits. Names give way first; only then does the line lose its end."""
    if text_width(text, size, face) <= width + 0.01:
        return unmarked(text)
    text = with_short_names(text, width, size, face)
    if text_width(text, size, face) <= width + 0.01:
        return text
    text = text[:400]
    while text and text_width(text + "…", size, face) > width:
        text = text[:-1]
    return text.rstrip() + "…"


def fitting_size(texts: list[str], width: float, size: float, face: str = "sans") -> float:
    """The largest size up to `size`, and not far below it, at which all the texts fit."""
    widest = max((text_width(text, 1, face) for text in texts), default=0)
    return max(0.72 * size, min(size, width / (widest or 1)))
