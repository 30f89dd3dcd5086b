"""Single moments as PNG, SVG or PDF, and many as slides. matplotlib draws them."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure

from ..drawing.artists import Painter, own_style
from ..drawing.scene import Moments, Scene
from ..drawing.theme import THEMES
from ..errors import require
from ..progress import tracked
from ..vocabulary import MAX_SLIDES
from .film import Film

# No dates, so that the same command gives the same bytes.
METADATA: dict[str, dict[str, Any]] = {
    ".png": {},
    ".svg": {"Date": None},
    ".pdf": {"CreationDate": None},
}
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
            figure.savefig(path, format=kind[1:], dpi=DPI * zoom, metadata=METADATA[kind])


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
            document.savefig(figure)  # type: ignore[no-untyped-call]
            for artist in artists:
                artist.remove()
