"""The Python API. docs/python.md shows it in use."""

from ..log.run import TrainingLog
from .logs import from_weights, load, save, train
from .showing import animate, check, figure, panel, player

__all__ = [
    "TrainingLog",
    "animate",
    "check",
    "figure",
    "from_weights",
    "load",
    "panel",
    "player",
    "save",
    "train",
]
