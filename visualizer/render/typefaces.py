"""Which font file draws a letter: DejaVu, or else the user's font, or else an installed one."""

import re
import unicodedata
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cache, lru_cache
from importlib.util import find_spec
from os import PathLike
from pathlib import Path
from typing import Any

from PIL import ImageFont

from ..errors import InputError, require
from ..text import abridged, printable

FILES = {"sans": "DejaVuSans.ttf", "bold": "DejaVuSans-Bold.ttf", "mono": "DejaVuSansMono.ttf"}
UNITS = 2048  # DejaVu's own grid: widths at this size are exact
NO_LETTER = "\uffff"  # every font draws its empty box for this
# The scripts of India and of South-East and Inner Asia, and the Thai and Lao marks that stack.
JOINED = re.compile(
    "[\u0900-\u0dff\u0e48-\u0e4b\u0ec8-\u0ecb\u0f00-\u109f\u1700-\u1c4f\ua800-\uaaff"
    "\U00011000-\U00011fff]"
)

users_font: ContextVar[Path | None] = ContextVar("users_font", default=None)
ASCII = set(map(chr, range(128)))


@dataclass
class Drawn:
    """The letters beyond ASCII that have been drawn, and those of them that were set one by one."""

    letters: set[tuple[str, str]] = field(default_factory=set)  # each with its face
    unshaped: set[str] = field(default_factory=set)

    def faults(self) -> Iterator[str]:
        if lost := {letter for face, letter in self.letters if not file_for(face, letter)}:
            yield (
                f"no installed font has {listing(lost)}, so boxes are drawn instead;"
                " install one that does, such as Noto, or name its file with `font`"
            )
        if wrong := set(filter(needs_shaping, self.unshaped - lost)):
            yield (
                f"words with {listing(wrong)} come out wrong, since pictures set letters singly"
                " from left to right; the player shows them properly"
            )


drawn: ContextVar[Drawn | None] = ContextVar("drawn", default=None)


def warn(fault: str) -> None:
    warnings.warn(fault, stacklevel=6)


@contextmanager
def typesetting(
    font: str | PathLike[str] | None, report: Callable[[str], None] = warn
) -> Iterator[None]:
    """Borrow from `font` first. The outermost block reports letters that came out wrong."""
    outer, own = drawn.get(), Drawn()
    chosen = users_font.set(users_font.get() if font is None else checked_font(Path(font)))
    watched = drawn.set(outer or own)
    try:
        yield
        for fault in own.faults():
            report(fault)
    finally:
        users_font.reset(chosen)
        drawn.reset(watched)


def note_drawn(text: str, face: str, shaped: bool = False) -> None:
    if not text.isascii() and (record := drawn.get()):
        letters = set(text) - ASCII
        record.letters.update((face, letter) for letter in letters)
        record.unshaped.update(() if shaped else letters)


def needs_shaping(letter: str) -> bool:
    return unicodedata.bidirectional(letter) in ("R", "AL") or bool(JOINED.match(letter))


def listing(letters: set[str]) -> str:
    return abridged([f"{printable(each)} (U+{ord(each):04X})" for each in sorted(letters)], 3)


def checked_font(path: Path) -> Path:
    require(path.is_file(), f"`font`: there is no file {path}")
    try:
        opened(path.resolve(), UNITS)
    except OSError:
        raise InputError(f"`font`: {path} is not a TrueType or OpenType font of outlines") from None
    return path.resolve()


@cache
def font_path(face: str) -> Path:
    """The DejaVu fonts ship with matplotlib, and are found without importing it."""
    spec = find_spec("matplotlib")
    assert spec and spec.origin
    return Path(spec.origin).parent / "mpl-data" / "fonts" / "ttf" / FILES[face]


@lru_cache(maxsize=64)
def opened(path: Path, size: float) -> ImageFont.FreeTypeFont:
    # The basic layout is the same on every machine.
    return ImageFont.FreeTypeFont(path, size, layout_engine=ImageFont.Layout.BASIC)


def file_for(face: str, letter: str) -> Path | None:
    """None if no font has it."""
    if letter.isascii() or in_dejavu(face, letter):
        return font_path(face)
    return borrowed(face, letter, users_font.get())


def drawing_file(face: str, letter: str) -> Path:
    return file_for(face, letter) or font_path(face)


@lru_cache(maxsize=4096)
def in_dejavu(face: str, letter: str) -> bool:
    """A letter that is not the size of the empty box is there, which saves a slow import."""
    box = opened(font_path(face), UNITS).getbbox
    return box(letter) != box(NO_LETTER) or has(font_path(face), letter)


@lru_cache(maxsize=4096)
def borrowed(face: str, letter: str, first: Path | None) -> Path | None:
    for path in first, font_path("sans"):
        if path and has(path, letter):
            return path
    return next((path for path in installed(face == "bold") if has(path, letter)), None)


@cache
def installed(bold: bool) -> list[Path]:
    """Those that look most like our own type come first."""
    from matplotlib.font_manager import findSystemFonts

    def unlikeness(path: Path) -> tuple[Any, ...]:
        name = path.stem.lower()
        styled = bool(re.search("italic|oblique|thin|light|medium|black|mono|condensed", name))
        return styled, "sans" not in name, ("bold" in name) != bold, "noto" not in name, name

    # A "last resort" font has a box for every letter.
    paths = [Path(name) for name in findSystemFonts() if "lastresort" not in name.lower()]
    return sorted(paths, key=unlikeness)


def has(path: Path, letter: str) -> bool:
    from matplotlib.ft2font import FT2Font

    try:
        font = FT2Font(str(path))
    except (OSError, RuntimeError):  # a damaged font, or one of bitmaps such as emoji
        return False
    return font.scalable and font.get_char_index(ord(letter)) > 0
