"""The site's animations in every look that a reader may need, and in a form that can be paused.

A browser cannot pause a GIF, and a page opened from a file may load nothing but pictures and
scripts. So each animation is also written as a script, its reel, which static/film.js plays.
"""

import json
import zlib
from base64 import b64encode
from collections.abc import Sequence
from functools import cache
from itertools import product
from pathlib import Path

import numpy as np
from PIL import ImageColor

from ..data.dataset import Array
from ..export.film import Film
from ..export.stills import write_still
from ..render.scene import Look
from ..render.theme import DARK, LIGHT
from . import gallery
from .activity import Activity

SHAPES = {"wide": (960, 540), "tall": (540, 1000)}
THEMES = ("light", "dark")
FIGURES = {f"figure{number}": number for number in gallery.FIGURE_TITLES}


def still_name(name: str, shape: str, theme: str) -> str:
    if (shape, theme) == ("wide", "light"):
        return f"{name}.png"
    return f"screen/{name}-{shape}-{theme}.png"


def reel_name(name: str, shape: str) -> str:
    return f"screen/{name}-{shape}.js"


def file_names(names: Sequence[str]) -> list[str]:
    stills = [still_name(*look) for look in product(names, SHAPES, THEMES)]
    return stills + [reel_name(*look) for look in product(names, SHAPES)]


def film_of(activity: Activity, name: str, look: Look) -> Film:
    if name in FIGURES:
        return gallery.figure_film(activity, FIGURES[name], look)
    return gallery.clip_film(activity, name, look)


def write_films(activity: Activity, names: Sequence[str], folder: Path) -> None:
    (folder / "screen").mkdir()
    for name, shape, theme in product(names, SHAPES, THEMES):
        film = film_of(activity, name, Look(SHAPES[shape], theme))
        still = still_name(name, shape, theme)
        if still not in gallery.file_names(activity):
            write_still(film.scene, film.frames[-1].moments, folder / still, zoom=2)
        if theme == "light":
            (folder / reel_name(name, shape)).write_bytes(reel(film).encode())


def reel(film: Film) -> str:
    """Each frame is its XOR with the one before, so that a step back costs as little as one on."""
    changes, shown = [], np.zeros(film.scene.size[::-1], np.uint8)
    for picture in film.pictures():
        packer = zlib.compressobj(strategy=zlib.Z_RLE)  # nearly all zeros, so this is enough
        changes.append(b64encode(packer.compress((picture ^ shown).data) + packer.flush()).decode())
        shown = picture.copy()
    content = {
        "size": film.scene.size,
        "colours": {"light": film.colours.tolist(), "dark": in_the_dark(film.colours).tolist()},
        "delays": film.delays(1000),
        "changes": changes,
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
