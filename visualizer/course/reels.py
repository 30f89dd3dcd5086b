"""An animation as a script, which static/film.js plays.

A browser cannot pause a GIF, and a page opened from a file may load nothing but pictures and
scripts.
"""

import json
import zlib
from base64 import b64encode
from functools import cache

import numpy as np
from PIL import ImageColor

from ..data.dataset import Array
from ..export.film import Film
from ..render.theme import DARK, LIGHT


class Reel:
    """Each frame is its XOR with the one before, so that a step back costs as little as one on.

    It is stored as a bit for each word of four pixels, and then the words that are not zero.
    """

    def __init__(self, film: Film) -> None:
        self.film, self.shown = film, np.zeros(film.scene.size[::-1], np.uint8)
        self.changes: list[str] = []

    def add(self, picture: Array) -> None:
        words = (picture ^ self.shown).ravel().view(np.uint32)
        changed = words != 0
        packed = zlib.compress(np.packbits(changed).tobytes() + words[changed].tobytes(), 4)
        self.changes.append(b64encode(packed).decode())
        self.shown = picture

    def script(self) -> str:
        colours = self.film.colours
        content = {
            "size": self.film.scene.size,
            "colours": {"light": colours.tolist(), "dark": in_the_dark(colours).tolist()},
            "delays": self.film.delays(1000),
            "changes": self.changes,
        }
        return f"document.currentScript.reel = {json.dumps(content)};\n"


def in_the_dark(colours: Array) -> Array:
    """Each light colour is a mixture of two inks: mix the dark theme's same two instead."""
    light, dark = mixtures()
    nearest = np.abs(colours[:, None] - light).sum(axis=2).argmin(axis=1)
    return np.asarray(dark[nearest].round(), int)


@cache
def mixtures() -> Array:
    """For each theme: the pure inks first, then every pair of them in quarters."""
    inks = np.array([[ImageColor.getrgb(theme[ink]) for ink in LIGHT] for theme in (LIGHT, DARK)])
    mixed = [share * inks[:, :, None] + (1 - share) * inks[:, None] for share in (1, 0.75, 0.5)]
    return np.stack(mixed, axis=1).reshape(2, -1, 3)
