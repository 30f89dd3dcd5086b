"""A small fixed palette made from the theme, and what any ink becomes on top of any colour."""

from functools import cache

import numpy as np
from PIL import ImageColor

from ..vocabulary import MAX_CLASSES
from .theme import CLASS_ROLES, THEMES

FULL = 4  # coverage is counted in quarters of a pixel
CLEAR = 0  # no picture uses this index, so a file can let it mean "unchanged"
ALIKE = 12  # an edge shade this close to another colour adds bytes and nothing else
SMOOTHED = ("ink", "muted", "alert", "pocket", "truth", "learner")


class Palette:
    def __init__(self, theme: str, classes: int) -> None:
        self.classes = classes
        unused = {f"{role}{c}" for role in CLASS_ROLES for c in range(classes, MAX_CLASSES)}
        codes = {name: code for name, code in THEMES[theme].items() if name not in unused}
        named = {name: np.array(ImageColor.getrgb(code)) for name, code in codes.items()}
        shares = np.arange(FULL + 1)[:, None] / FULL
        # A point's edge fades into the side that it is on, and a hollow point's rim into its core.
        ramps = [(f"class{c}", f"tint{c}") for c in range(classes)]
        ramps += [(ink, "paper") for ink in (*(f"wrong{c}" for c in range(classes)), *SMOOTHED)]
        colours = np.unique(list(named.values()), axis=0, return_counts=True)[0]
        for ink, ground in ramps:
            for fade in (named[ink] * shares + named[ground] * (1 - shares)).round():
                if np.abs(colours - fade).max(axis=1).min() > ALIKE:
                    colours = np.vstack([colours, fade])

        # blend[ink, coverage, index underneath] is the index nearest to their mixture.
        under = np.vstack([named["paper"], colours])
        inks = np.array(list(named.values()))[:, None, None]
        mixed = inks * shares[..., None] + under * (1 - shares[..., None])
        nearest = ((colours**2).sum(axis=1) - 2 * mixed @ colours.T).argmin(axis=-1) + 1
        self.blend = np.zeros((len(named), FULL + 1, 256), np.uint8)
        self.blend[..., : len(under)] = nearest
        self.tables = dict(zip(named, self.blend, strict=True))
        self.colours = under.astype(np.uint8)

    def index(self, ink: str) -> int:
        return int(self.tables[ink][FULL, 1])


@cache
def palette_of(theme: str, classes: int = 2) -> Palette:
    return Palette(theme, classes)
