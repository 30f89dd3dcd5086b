"""The site's animations in every look that a reader may need: a GIF, and stills and reels."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from itertools import product
from pathlib import Path

from ..export.gif import write_gif
from ..export.stills import write_still
from ..render.scene import Look
from . import gallery
from .activity import Activity
from .reels import Reel

SHAPES = {"wide": (960, 540), "tall": (540, 1000)}
THEMES = ("light", "dark")


def still_name(name: str, shape: str, theme: str) -> str:
    if (shape, theme) == ("wide", "light"):
        return f"{name}.png"
    return f"screen/{name}-{shape}-{theme}.webp"


def reel_name(name: str, shape: str) -> str:
    return f"screen/{name}-{shape}.js"


def file_names(names: Sequence[str]) -> list[str]:
    stills = [still_name(*look) for look in product(names, SHAPES, THEMES)]
    return stills + [reel_name(*look) for look in product(names, SHAPES)]


def write_looks(activity: Activity, name: str, folder: Path) -> None:
    usual, gif = gallery.film_of(activity, name), folder / f"{name}.gif"
    for shape, size in SHAPES.items():
        film = usual if size == usual.scene.size else gallery.film_of(activity, name, Look(size))
        reel = Reel(film)
        if film is usual:
            write_gif(replace(film, onlooker=reel.add), gif)
        else:
            for picture in film.pictures():
                reel.add(picture)
        (folder / reel_name(name, shape)).write_bytes(reel.script().encode())
        for theme in THEMES:
            scene, still = copy(film.scene), still_name(name, shape, theme)
            scene.theme = theme  # a theme changes colours, and no layout
            if still not in gallery.file_names(activity):
                write_still(scene, film.frames[-1].moments, folder / still, zoom=2)
    if not gif.exists():
        write_gif(usual, gif)
