"""One moment as PNG, SVG or PDF."""

import io
import re
from pathlib import Path

from PIL import Image

from ..render.scene import Moments, Scene
from ..render.theme import THEMES

# Indentation, and a marker's place beyond a hundredth of a point.
SVG_SLACK = re.compile(rb'(?m)^ +(?=<)|( [xy]="\d+\.\d\d)\d+(?=")')
DPI = 128  # a power of two, so that pixels ÷ dpi × dpi is exact


def write_still(scene: Scene, moments: Moments, path: Path, zoom: int = 1) -> None:
    if path.suffix.lower() == ".pdf":
        from .pdf import write_pages

        write_pages(scene, [moments], path)
        return
    from matplotlib.figure import Figure

    from ..render.artists import Painter, own_style

    (width, height), drawn = scene.size, io.BytesIO()
    with own_style():
        figure = Figure((width / DPI, height / DPI), DPI, facecolor=THEMES[scene.theme]["paper"])
        Painter(figure, scene.size, scene.theme).paint(scene.backdrop + scene.marks(moments))
        if path.suffix.lower() == ".svg":
            figure.savefig(drawn, format="svg", metadata={"Date": None})
            path.write_bytes(SVG_SLACK.sub(rb"\1", drawn.getvalue()))
        else:  # saved by Pillow, to leave out the alpha channel
            figure.savefig(drawn, format="rgba", dpi=DPI * zoom)
            size = width * zoom, height * zoom
            Image.frombytes("RGB", size, drawn.getvalue(), "raw", "RGBX").save(path, "PNG")
