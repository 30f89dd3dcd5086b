"""Single moments as PNG, SVG or PDF, and many as slides. matplotlib draws them."""

import io
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure
from PIL import Image

from ..drawing.artists import Painter, own_style
from ..drawing.scene import Moments, Scene
from ..drawing.theme import THEMES
from ..errors import require
from ..progress import tracked
from ..vocabulary import MAX_SLIDES
from .film import Film

# No dates, so that the same command gives the same bytes.
METADATA: dict[str, dict[str, Any]] = {
    ".svg": {"Date": None},
    ".pdf": {"CreationDate": None},
}
# Indentation, and a marker's place beyond a hundredth of a point.
SVG_SLACK = re.compile(rb'(?m)^ +(?=<)|( [xy]="\d+\.\d\d)\d+(?=")')
DPI = 128  # a power of two, so that pixels ÷ dpi × dpi is exact


def blank(scene: Scene) -> tuple[Figure, Painter]:
    width, height = scene.size
    figure = Figure((width / DPI, height / DPI), DPI, facecolor=THEMES[scene.theme]["paper"])
    painter = Painter(figure, scene.size, scene.theme)
    painter.paint(scene.backdrop)
    return figure, painter


def write_stills(scene: Scene, moments: Moments, paths: Iterable[Path], zoom: int = 1) -> None:
    with own_style():
        figure, painter = blank(scene)
        painter.paint(scene.marks(moments))
        for path in paths:
            kind = path.suffix.lower()
            if kind == ".png":
                write_png(figure, path, zoom)
                continue
            figure.savefig(path, format=kind[1:], metadata=METADATA[kind])
            if kind == ".svg":
                path.write_bytes(SVG_SLACK.sub(rb"\1", path.read_bytes()))


def write_png(figure: Figure, path: Path, zoom: int) -> None:
    """Without the alpha channel that matplotlib would add."""
    raw = io.BytesIO()
    figure.savefig(raw, format="rgba", dpi=DPI * zoom)
    width, height = (round(pixels * zoom) for pixels in figure.bbox.size)
    Image.frombytes("RGB", (width, height), raw.getvalue(), "raw", "RGBX").save(path, "PNG")


def write_slides(film: Film, path: Path) -> None:
    from matplotlib.backends.backend_pdf import PdfPages

    pages = [f.moments for f in film.frames if all(moment.glide == 1 for moment in f.moments)]
    require(
        len(pages) <= MAX_SLIDES,
        f"{len(pages):,} slides is past the limit of {MAX_SLIDES:,}; narrow it with --steps A:B",
    )
    with own_style(), PdfPages(path, metadata=METADATA[".pdf"]) as document:
        figure, painter = blank(film.scene)
        for moments in tracked(pages, len(pages), "drawing"):
            artists = painter.paint(film.scene.marks(moments))
            document.savefig(figure)
            for artist in artists:
                artist.remove()
