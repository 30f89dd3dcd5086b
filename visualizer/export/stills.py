"""One moment as PNG, SVG or PDF. Each format's libraries are imported when it is asked for."""

from pathlib import Path

from ..render.marks import Area
from ..render.scene import Moments, Scene
from ..story.geometry import Box


def write_still(scene: Scene, moments: Moments, path: Path, zoom: int = 1) -> None:
    if path.suffix.lower() == ".pdf":
        from .pdf import write_pages

        write_pages(scene, [moments], path)
        return
    marks = [Area(Box(0, 0, *scene.size).corners, "paper"), *scene.backdrop, *scene.marks(moments)]
    if path.suffix.lower() == ".svg":
        from .svg import write_svg

        write_svg(scene, marks, path)
    else:
        from .png import write_png

        write_png(scene, marks, path, zoom)
