"""How a picture is to look: its size, on a screen or on paper, and which parts it has."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ..errors import InputError, require, require_choice, require_pair, require_whole
from ..story.geometry import Limits
from ..vocabulary import HIDEABLE, THEMES

INCH = 72  # points
UNITS = {"in": INCH, "cm": INCH / 2.54, "mm": INCH / 25.4}
LENGTH = r"\s*(\d*[.,]?\d+)\s*(in|cm|mm)?\s*"
DPI, MOST_PIXELS, MOST_INCHES = 300, 4096, 48

Size = tuple[int, int] | str


@dataclass(frozen=True)
class Look:
    size: tuple[int, int] = (960, 540)  # in pixels, which every mark is measured in
    theme: str = "light"
    title: str | None = None
    hide: Sequence[str] = ()
    limits: Limits = Limits()  # noqa: RUF009
    paper: tuple[float, float] | None = None  # the page in points, if it is for print

    def __post_init__(self) -> None:
        require_choice("`theme`", self.theme, THEMES)
        require_pair("`size`", self.size, "(960, 540)")
        if not self.paper:
            require_whole("the width", self.size[0], 270, MOST_PIXELS)
            require_whole("the height", self.size[1], 180, MOST_PIXELS)
        for part in self.hide:
            require_choice("`hide`", part, HIDEABLE)
        self.limits.check()

    @property
    def counted(self) -> bool:
        return "counter" not in self.hide


def measured(size: Size) -> tuple[tuple[int, int], tuple[float, float] | None]:
    """A size in pixels and, if it has a unit as "3.3inx2.5in" does, in points as well."""
    if not isinstance(size, str):
        return size, None
    found = re.fullmatch(f"{LENGTH}[x×]{LENGTH}", size.lower())
    if found and not (found[2] or found[4]) and (found[1] + found[3]).isdigit():
        return (int(found[1]), int(found[3])), None
    if not (found and found[4]):
        raise InputError(
            f"`size` must be pixels, as in 960x540, or have a unit (in, cm or mm), as in"
            f" 3.3inx2.5in; got {size!r:.40}"
        )
    width, height = (
        float(length.replace(",", ".")) * UNITS[unit or found[4]]
        for length, unit in (found.group(1, 2), found.group(3, 4))
    )
    require(
        min(width, height) >= INCH and max(width, height) <= MOST_INCHES * INCH,
        f"each side of `size` must be from 1 to {MOST_INCHES} inches (2.54 to 121 cm); got {size}",
    )
    dpi = dpi_of((width, height))
    return (round(width / INCH * dpi), round(height / INCH * dpi)), (width, height)


def dpi_of(paper: tuple[float, float]) -> int:
    return min(DPI, int(MOST_PIXELS * INCH / max(paper)))
