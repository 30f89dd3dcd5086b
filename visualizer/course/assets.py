"""The course's own templates, styles and scripts."""

from functools import cache
from importlib.resources import files
from typing import Any

from jinja2 import Environment, PackageLoader
from markupsafe import Markup

from ..web import pages
from .films import SHAPES, still_name


def source(name: str) -> str:
    """A file of this folder, such as static/site.css."""
    return (files(__package__) / name).read_text(encoding="utf-8")


def static(name: str) -> Markup:
    return Markup(source(f"static/{name}"))


@cache
def environment() -> Environment:
    return pages.templates().overlay(loader=PackageLoader(__package__))


def fill(template: str, **context: Any) -> str:
    helpers = {"static": static, "still_name": still_name, "shapes": SHAPES}
    return environment().get_template(template).render(helpers | context)
