"""The views. Each is a module of this folder with a function `view(story)`, and a line below.

Nothing heavy is imported here, so that `--help` can list them at once.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from ..errors import require_choice

if TYPE_CHECKING:
    from ..story.telling import Story
    from .layers import View

VIEWS = [
    "boundary",
    "arithmetic",
    "accuracy",
    "updates",
    "vectors",
    "offset",
    "proof",
    "scores",
    "bound",
]


def describe(name: str, story: "Story") -> "View":
    require_choice("`view`", name, VIEWS)
    view: View = import_module(f".{name}", __name__).view(story)
    return view


def usual_views(story: "Story") -> list[str]:
    return ["boundary", "arithmetic", "bound" if story.log.data.arriving else "accuracy"]


def distinct(names: list[str], story: "Story") -> list[str]:
    """Outside the plane there is no boundary to draw, and the scores take its place."""
    stand_in = {} if story.log.data.planar else {"boundary": "scores"}
    return list(dict.fromkeys(stand_in.get(name, name) for name in names))
