"""What `show` can add to the boundary view.

Each is a module of this folder with a function `overlay(story)`, and a line below. One that finds
nothing to draw says why in a note. Nothing heavy is imported here, so `--help` can list them.
"""

from collections.abc import Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

from ...errors import require

if TYPE_CHECKING:
    from ...story.telling import Story

# From the bottom up.
OVERLAYS = [
    "margin",
    "trail",
    "best",
    "pocket",
    "vectors",
    "numbers",
]


class Overlay(NamedTuple):
    beneath: Any = None  # layers under the samples
    above: Any = None  # layers over them
    notes: Any = None  # Captions above the plane
    key: Any = None  # an entry for the legend


def overlaid(story: "Story") -> Overlay:
    """All that the story is to show, as one overlay."""
    chosen = [name for name in OVERLAYS if name in story.show]
    each = [import_module(f".{name}", __name__).overlay(story) for name in chosen]
    return Overlay(*map(list, zip(*each, strict=True)))


def check_room(stories: "Sequence[Story]", views: Sequence[str]) -> None:
    """Refuse overlays that would have no plane to be drawn on."""
    for story in stories:
        if story.show:
            count = story.features
            require(not story.log.several, "`show` needs two classes; pick them with `classes`")
            require(not story.curved, "`show` adds to a straight boundary, and this one is a curve")
            require(story.log.data.planar, f"`show` needs data with two features; this has {count}")
            require(story.log.linear, "`show` needs a model whose boundary is a straight line")
            require("boundary" in views, "`show` draws on the boundary, so `view` must include it")
