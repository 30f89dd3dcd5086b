"""A still in full colour, painted by matplotlib's Agg renderer."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.colors import to_rgb
from matplotlib.transforms import Affine2D
from PIL import Image

from ..render.look import dpi_of
from ..render.marks import Mark
from ..render.outlines import Outline, outlines, path_of
from ..render.scene import Scene
from ..render.theme import THEMES

FEW = 40  # more copies than this are stamped at whole pixels, which is much faster


def write_png(scene: Scene, marks: Iterable[Mark], path: Path, zoom: int) -> None:
    width, height = (side * zoom for side in scene.size)
    # At 72 dots an inch, a point is a pixel.
    renderer: Any = RendererAgg(width, height, 72 * zoom)  # type: ignore[no-untyped-call]
    for mark in marks:
        for outline in outlines(mark):
            paint(renderer, outline, THEMES[scene.theme][outline.ink], zoom)
    pixels = bytes(renderer.buffer_rgba())
    image = Image.frombytes("RGB", (width, height), pixels, "raw", "RGBX")
    if path.suffix == ".webp":  # for the site: half the bytes of a PNG, and sooner done
        image.save(path, lossless=True, method=1, quality=0)
    else:
        image.save(path, "PNG", dpi=scene.paper and (dpi_of(scene.paper),) * 2)


def paint(renderer: Any, outline: Outline, colour: str, zoom: int) -> None:
    pen, style = outline.pen, renderer.new_gc()
    style.set_snap(False)
    style.set_foreground(colour)
    style.set_linewidth(pen.width if pen else 0)
    if pen:
        style.set_capstyle("butt" if pen.blunt or pen.dash else "round")
        style.set_dashes(0, pen.dash)
    fill = None if pen else to_rgb(colour)

    turned = Affine2D().scale(zoom, -zoom)  # Agg counts from the bottom left
    page = Affine2D().scale(zoom, -zoom).translate(0, renderer.height)
    if outline.places is None:
        renderer.draw_path(style, outline.path, page, fill)
    elif len(outline.places) > FEW:
        renderer.draw_markers(style, outline.path, turned, path_of(outline.places), page, fill)
    else:
        for x, y in page.transform(outline.places):
            renderer.draw_path(
                style, outline.path, Affine2D().scale(zoom, -zoom).translate(x, y), fill
            )
