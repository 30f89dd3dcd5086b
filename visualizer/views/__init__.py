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
    "loss",
    "updates",
    "vectors",
    "offset",
    "proof",
    "scores",
    "bound",
    "data",
    "neuron",
    "weights",
    "image",
    "space",
]
SEVERAL = ("boundary", "arithmetic", "image")  # with a form for three classes or more


def describe(name: str, story: "Story") -> "View":
    from .scope import apology, obstacle

    require_choice("`view`", name, VIEWS)
    if reason := obstacle(name, story.log):
        return apology(name, reason)
    folder = ".several" if story.log.several and name in SEVERAL else ""
    view: View = import_module(f"{folder}.{name}", __name__).view(story)
    return view


def title_of(name: str) -> str:
    """What the catalogue calls a view; until it has a line there, its own name."""
    from ..story.catalogue import messages

    return str(messages().get(f"views.{name}", name.capitalize()))


def fitting_views(stories: "list[Story]") -> list[str]:
    """Every view that applies to at least one of these runs."""
    from .scope import obstacle

    return [name for name in VIEWS if not all(obstacle(name, story.log) for story in stories)]


def usual_views(story: "Story") -> list[str]:
    if not (story.log.linear or story.log.several):  # it has no sums to show
        wanted = ("boundary", "accuracy", "loss")
        return [name for name in fitting_views([story]) if name in wanted]
    if story.log.data.shape:
        return ["image"]
    if story.log.factors is not None:  # a relative of the perceptron
        return ["boundary", "arithmetic", "loss" if story.log.columns else "accuracy"]
    if story.curved and story.features == 3:
        return ["boundary", "arithmetic", "space"]
    return ["boundary", "arithmetic", "bound" if story.log.data.arriving else "accuracy"]


def distinct(names: list[str], story: "Story") -> list[str]:
    """Outside the plane there is no boundary to draw, and the scores take its place."""
    log = story.log
    drawn = log.data.planar or story.curved or not (log.linear or log.several)
    stand_in = {} if drawn else {"boundary": "scores"}
    return list(dict.fromkeys(stand_in.get(name, name) for name in names))
