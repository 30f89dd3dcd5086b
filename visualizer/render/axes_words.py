"""Ticks and letters on a user's own matplotlib axes, which are drawn after our call has ended."""

from typing import Any

from matplotlib import font_manager, ft2font, ticker
from matplotlib.text import Text

from ..story.catalogue import spoken
from ..story.numbers import power_label
from .typefaces import file_for, note_drawn

SHAPES_WORDS = hasattr(ft2font, "__libraqm_version__")  # matplotlib 3.11 joins and orders letters
BOX = "□"


class LocalTicks(ticker.Formatter):
    """Another formatter's labels, with the decimal mark of the language that is spoken now."""

    def __init__(self, english: ticker.Formatter) -> None:
        self.english, self.decimal = english, spoken.get().decimal

    def set_locs(self, locs: Any) -> None:
        self.english.set_axis(self.axis)
        self.english.set_locs(locs)

    def __call__(self, x: float, pos: int | None = None) -> str:
        self.english.set_axis(self.axis)
        return self.english(x, pos).replace(".", self.decimal)

    def get_offset(self) -> str:
        return self.english.get_offset().replace(".", self.decimal)


def set_ticks(axis: Any, kind: str) -> None:
    if kind == "none":
        axis.set_ticks([])
    elif kind in ("whole", "powers"):
        axis.set_major_locator(ticker.MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
    if kind == "powers":
        axis.set_major_formatter(lambda exponent, _: power_label(exponent))
    elif kind == "percent":
        axis.set_major_formatter(ticker.PercentFormatter(1))
    if spoken.get().decimal != "." and (kind in ("powers", "percent") or axis.isDefault_majfmt):
        axis.set_major_formatter(LocalTicks(axis.get_major_formatter()))


def borrow_letters(text: Text) -> None:
    """Add a font for each letter that the text's own lacks, where matplotlib would warn."""
    words = text.get_text()
    if words.isascii():
        return
    own = font_manager.get_font(font_manager.findfont(text.get_fontproperties()))
    lacking = [c for c in dict.fromkeys(words) if c != "\n" and not own.get_char_index(ord(c))]
    note_drawn("".join(lacking) if SHAPES_WORDS else words, "sans", SHAPES_WORDS)
    for letter in lacking:
        if path := file_for("sans", letter):
            family = family_of(str(path))
            text.set_fontfamily(list(dict.fromkeys([*text.get_fontfamily(), family])))
            text.set_fontweight("normal")  # the font may have no bold
        else:
            text.set_text(text.get_text().replace(letter, BOX))


def family_of(file: str) -> str:
    """A name by which matplotlib finds just this file. Its own list of fonts may be out of date."""
    known, name = font_manager.fontManager.ttflist, f"file {file}"
    if not any(entry.name == name for entry in known):
        known.append(font_manager.FontEntry(file, name=name, weight=400, size="scalable"))
    return name
