"""Turns what a caller may write, such as "a,b", into checked choices."""

from collections.abc import Sequence
from os import PathLike
from typing import Any, Literal

from ..errors import require, require_choice
from ..render.look import Look, Size, measured
from ..story.geometry import Limits, Span
from ..views import VIEWS
from ..views.overlays import OVERLAYS

Name = str | PathLike[str]
Learner = Literal["perceptron", "averaged", "margin", "adaline", "logistic"]
Pace = Literal["sample", "update", "epoch"]
Theme = Literal["light", "dark", "print"]
Views = str | Sequence[str]


def look_of(
    size: Size = Look.size,
    theme: str = Look.theme,
    title: str | None = None,
    hide: Views | None = None,
    xlim: Span | None = None,
    ylim: Span | None = None,
) -> Look:
    pixels, paper = measured(size)
    x, y = (span and (float(span[0]), float(span[1])) for span in (xlim, ylim))
    return Look(pixels, theme, title, listed(hide) or (), Limits(x, y), paper)


def chosen_views(view: Views | None) -> list[str] | None:
    views = listed(view)
    require(views is None or views, "`view` needs at least one view")
    for name in views or ():
        require_choice("`view`", name, VIEWS)
    return views


def chosen_overlays(show: Views | None) -> list[str]:
    overlays = listed(show) or []
    for name in overlays:
        require_choice("`show`", name, OVERLAYS)
    return overlays


def listed(names: Sequence[Any] | None) -> list[Any] | None:
    """A list, which may be given as "a,b"."""
    if isinstance(names, str):
        return [name.strip() for name in names.split(",")]
    return None if names is None else list(names)
