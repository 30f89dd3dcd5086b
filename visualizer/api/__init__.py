"""The Python API. docs/python.md shows it in use."""

from .logs import from_weights, load, save, train
from .showing import animate, check, figure, panel, player

__all__ = ["animate", "check", "figure", "from_weights", "load", "panel", "player", "save", "train"]
