"""Vector pages. What never changes is stored once, so a slide costs a few milliseconds."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from threading import Lock
from typing import Any, cast

import numpy as np
from reportlab import rl_config
from reportlab.lib.colors import HexColor
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from ..errors import require
from ..progress import tracked
from ..render.marks import RING_WIDTH, Area, Cells, Cloud, Line, Mark, Markers, Text, Trail
from ..render.scene import Moments, Scene
from ..render.symbols import POLYGONS
from ..render.theme import THEMES
from ..render.typefaces import FILES, drawing_file, font_path, note_drawn
from ..story.geometry import Box
from ..story.pacing import slides
from ..text import printable
from ..vocabulary import MAX_SLIDES
from .film import Film

TYPE_POINTS = 11  # the size of the scene's type on the page
MAX_POINTS_HELD = 10_000_000  # pages stay in memory until the end, at about 60 bytes a point
BUTT, ROUND = 0, 1
FILLED, UNSEEN = 0, 3  # ways to draw type
ONE_AT_A_TIME = Lock()  # ReportLab's fonts and settings are shared by all threads


def write_slides(film: Film, path: Path) -> None:
    pages = slides(film.frames)
    points = sum(len(log.data) for log in film.scene.logs)
    most = min(MAX_SLIDES, MAX_POINTS_HELD // points)
    require(
        len(pages) <= most,
        f"{len(pages):,} slides is past the limit of {most:,} for this data; use `steps`",
    )
    write_pages(film.scene, pages, path)


def write_pages(scene: Scene, pages: Sequence[Moments], path: Path) -> None:
    (width, height), scale = scene.size, TYPE_POINTS / scene.em
    size = scene.paper or (width * scale, height * scale)
    with document(path, size, scene.title) as canvas:
        painter = PagePainter(canvas, scene.theme)
        canvas.beginForm("backdrop", 0, 0, width, height)
        painter.paint([Area(Box(0, 0, width, height).corners, "paper"), *scene.backdrop])
        canvas.endForm()
        for moments in tracked(pages, len(pages), "drawing"):
            # Marks count pixels from the top left.
            canvas.transform(size[0] / width, 0, 0, -size[1] / height, 0, size[1])
            canvas.doForm("backdrop")
            painter.paint(scene.marks(moments))
            canvas.showPage()


@contextmanager
def document(path: Path, size: tuple[float, float], title: str) -> Iterator[Any]:
    """A canvas that is saved at the end of the block, with no metadata but its title."""
    with ONE_AT_A_TIME:
        for face, name in FILES.items():
            pdfmetrics.registerFont(TTFont(name, font_path(face)))
        canvas = Canvas(str(path), size, invariant=True, initialFontName=FILES["sans"])
        canvas.setTitle(printable(title))
        canvas.setAuthor("")
        canvas.setSubject("")
        yield canvas
        # ReportLab's default ASCII coding of streams is slow, and a quarter larger.
        ascii_coding, rl_config.useA85 = rl_config.useA85, False
        try:
            canvas.save()
        finally:
            rl_config.useA85 = ascii_coding


class PagePainter:
    def __init__(self, canvas: Any, theme: str) -> None:
        self.canvas = canvas
        self.colours = {ink: HexColor(code) for ink, code in THEMES[theme].items()}

    def paint(self, marks: Iterable[Mark]) -> None:
        for mark in marks:
            match mark:
                case Text():
                    self.text(mark)
                case Line():
                    self.stroke(traced(mark.points), mark)
                case Trail():
                    self.stroke(traced(mark.points), mark.path.style)
                case Area():
                    self.fill(traced(mark.points), mark.ink)
                case Markers():
                    self.markers(mark)
                case Cloud():
                    self.paint(mark.as_markers())
                case Cells():
                    self.paint(mark.as_areas())

    def text(self, mark: Text) -> None:
        note_drawn(mark.text, mark.face)
        own = font_path(mark.face)
        if mark.text.isascii() or all(drawing_file(mark.face, c) == own for c in mark.text):
            self.typed(mark, FILLED)
        else:
            self.outlined(mark)

    def outlined(self, mark: Text) -> None:
        """ReportLab cannot embed every font. Unseen type keeps the words there to be copied."""
        from ..render.outlines import letters

        for letter in letters(mark):
            shape = "".join(segment(curve) for curve, _ in cast(Any, letter.path).iter_bezier())
            self.canvas.setFillColor(self.colours[mark.ink])
            for x, y in np.reshape(np.asarray(letter.places), (-1, 2)).tolist():
                self.canvas.addLiteral(f"q 1 0 0 1 {x:.2f} {y:.2f} cm {shape}f Q")
        actual = mark.text.encode("utf-16-be", "replace").hex()
        self.canvas.addLiteral(f"q /Span <</ActualText <feff{actual}>>> BDC")
        self.typed(mark, UNSEEN)
        self.canvas.addLiteral("EMC Q")

    def typed(self, mark: Text, mode: int) -> None:
        words = self.canvas.beginText()
        words.setTextRenderMode(mode)
        words.setFont(FILES[mark.face], mark.size)
        words.setTextTransform(*((0, -1, -1, 0) if mark.upward else (1, 0, 0, -1)), *mark.start)
        words.setFillColor(self.colours[mark.ink])
        words.textOut(mark.text)
        self.canvas.drawText(words)

    def pen(self, style: Line) -> None:
        self.canvas.setStrokeColor(self.colours[style.ink])
        self.canvas.setLineWidth(style.width)
        self.canvas.setLineCap(BUTT if style.blunt or style.dash else ROUND)
        self.canvas.setLineJoin(ROUND)
        self.canvas.setDash(list(style.dash or ()))

    def stroke(self, outline: str, style: Line) -> None:
        if outline:
            self.pen(style)
            self.canvas.addLiteral(f"{outline} S")

    def fill(self, outline: str, ink: str) -> None:
        if outline:
            self.canvas.setFillColor(self.colours[ink])
            self.canvas.addLiteral(f"{outline} f")

    def markers(self, mark: Markers) -> None:
        points = np.reshape(mark.points, (-1, 1, 2))
        if mark.shape in POLYGONS:
            corners = points + np.multiply(POLYGONS[mark.shape], mark.size)
            self.fill(
                repeated("%.1f %.1f m " + "%.1f %.1f l " * (corners.shape[1] - 1), corners),
                mark.ink,
            )
        elif mark.shape == "circle":  # a very short line with round ends is a dot
            ends = points.round(1) + np.array([(0, 0), (0.1, 0)])
            self.stroke(repeated("%.1f %.1f m %.1f %.1f l ", ends), Line((), mark.size, mark.ink))
        else:
            self.pen(Line((), RING_WIDTH * mark.size, mark.ink))
            for x, y in points[:, 0].tolist():
                self.canvas.circle(x, y, (1 - RING_WIDTH) * mark.size / 2)


def segment(curve: Any) -> str:
    """One step of a letter's outline. PDF has only cubic curves."""
    points = curve.control_points
    if len(points) == 3:
        points = np.array([[3, 0, 0], [1, 2, 0], [0, 2, 1], [0, 0, 3]]) @ points / 3
    if len(points) == 4:
        return repeated("%.2f %.2f ", points[1:]) + "c "
    return repeated("%.2f %.2f ", points[-1:]) + ("m " if len(points) == 1 else "l ")


def repeated(pattern: str, rows: Any) -> str:
    return pattern * len(rows) % tuple(rows.ravel().tolist())


def traced(points: Any) -> str:
    """Path operators: move to the first point and after each gap, and draw to the others."""
    points = np.reshape(points, (-1, 2))
    real = np.isfinite(points).all(axis=1)
    joined = np.append(False, real)[:-1][real].tolist()
    pattern = "".join(["%.2f %.2f l " if follows else "%.2f %.2f m " for follows in joined])
    return pattern % tuple(points[real].ravel().tolist())
