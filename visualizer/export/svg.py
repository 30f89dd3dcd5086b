"""A still as SVG. Letters are outlines, so it needs no font, and each shape is stored once."""

from collections.abc import Iterable
from hashlib import sha256
from html import escape
from pathlib import Path
from typing import Any

from ..render.marks import Line, Mark, Text
from ..render.outlines import Outline, outlines
from ..render.scene import Scene
from ..render.theme import THEMES
from ..text import printable

POINTS = 72 / 128  # to a pixel, which makes the default size 15 inches wide
COMMANDS = {1: "M", 2: "L", 3: "Q", 4: "C"}  # by matplotlib's codes; any other closes the path
PAGE = """<?xml version="1.0" encoding="utf-8"?>
<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"
 width="{0:g}pt" height="{1:g}pt" viewBox="0 0 {2} {3}" stroke-linejoin="round">
<title>{title}</title>
<defs>
{shapes}
</defs>
{body}
</svg>
"""


def write_svg(scene: Scene, marks: Iterable[Mark], path: Path) -> None:
    shapes: dict[str, str] = {}
    body = []
    for mark in marks:
        drawn = "\n".join(element(o, THEMES[scene.theme][o.ink], shapes) for o in outlines(mark))
        if isinstance(mark, Text):
            drawn = f'<g aria-label="{escape(printable(mark.text))}">{drawn}</g>'
        body.append(drawn)
    page = PAGE.format(
        *(scene.paper or (side * POINTS for side in scene.size)),
        *scene.size,
        title=escape(printable(scene.title)),
        shapes="\n".join(f'<path id="{name}" d="{steps}"/>' for steps, name in shapes.items()),
        body="\n".join(body),
    )
    path.write_bytes(page.encode())


def element(outline: Outline, colour: str, shapes: dict[str, str]) -> str:
    """A repeated outline is added to `shapes`, and used by name."""
    style = stroke(outline.pen, colour) if outline.pen else f'fill="{colour}"'
    steps = "".join(step(*segment) for segment in outline.path.iter_segments())
    if outline.places is None:
        return f'<path d="{steps}" {style}/>'
    # Named by its content, so that two figures pasted into one page do not swap letters.
    name = shapes.setdefault(steps, "s" + sha256(steps.encode()).hexdigest()[:10])
    copies = (
        f'<use xlink:href="#{name}" x="{x:.2f}" y="{y:.2f}"/>' for x, y in outline.places.tolist()
    )
    return f"<g {style}>{''.join(copies)}</g>"


def step(numbers: Any, code: Any) -> str:
    return COMMANDS[code] + " ".join(f"{n:.2f}" for n in numbers) if code in COMMANDS else "Z"


def stroke(pen: Line, colour: str) -> str:
    style = f'fill="none" stroke="{colour}" stroke-width="{pen.width:.2f}"'
    if pen.dash:
        return f'{style} stroke-dasharray="{pen.dash[0]:.2f} {pen.dash[1]:.2f}"'
    return style if pen.blunt else f'{style} stroke-linecap="round"'
