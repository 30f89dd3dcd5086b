"""How wide a text is, and how to make it fit."""

import re
from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

from ..story.wording import NAME_END, NAME_START, unmarked
from .typefaces import UNITS, drawing_file, opened, users_font

NAME = re.compile(f"{NAME_START}(.*?){NAME_END}")
SHORTEST_NAME, LONGEST_NAME = 5, 120  # characters

Function = TypeVar("Function", bound=Callable[..., Any])


def cached_by_font(most: int) -> Callable[[Function], Function]:
    """Like `lru_cache`, for an answer that also depends on the user's font."""

    def decorate(function: Function) -> Function:
        cached = lru_cache(most)(lambda _, args: function(*args))

        @wraps(function)
        def answer(*args: Any) -> Any:
            return cached(users_font.get(), args)

        return cast(Function, answer)

    return decorate


class Advances(dict[str, float]):
    def __init__(self, face: str) -> None:
        super().__init__({NAME_START: 0, NAME_END: 0})
        self.face = face

    def __missing__(self, letter: str) -> float:
        self[letter] = opened(drawing_file(self.face, letter), UNITS).getlength(letter) / UNITS
        return self[letter]


@cached_by_font(64)
def advances(face: str) -> Advances:
    return Advances(face)


@cached_by_font(4096)
def text_width(text: str, size: float, face: str = "sans") -> float:
    return size * sum(map(advances(face).__getitem__, text))


def names_cut(text: str, most: int) -> str:
    """Each name in at most so many characters. Both ends stay: either may tell it apart."""
    head, tail = most - 1 - most // 3, most // 3

    def cut(found: re.Match[str]) -> str:
        name = found[1]
        return name if len(name) <= most else f"{name[:head].rstrip()}…{name[-tail:].lstrip()}"

    return NAME.sub(cut, text)


def with_short_names(
    text: str, width: float, size: float, face: str = "sans", least: int = SHORTEST_NAME
) -> str:
    """The text with its names cut, as little as makes it fit, but not below `least` letters."""
    if NAME_START not in text:
        return text
    longest = min(LONGEST_NAME, max(map(len, NAME.findall(text)), default=0))
    for most in range(longest, least, -1):
        if text_width(fitted := names_cut(text, most), size, face) <= width + 0.01:
            return fitted
    return names_cut(text, least)


@cached_by_font(1024)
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
