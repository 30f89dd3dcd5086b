"""Watch a perceptron learn: train it, then animate, draw or step through its log."""

from importlib import import_module
from typing import TYPE_CHECKING

from .errors import InputError

if TYPE_CHECKING:
    from .api import animate, check, figure, from_weights, load, panel, player, save, train
    from .course.worksheets.folder import worksheet
    from .log.run import TrainingLog
    from .recorder import Recorder

__version__ = "0.2.0"
__all__ = [
    "InputError",
    "Recorder",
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
    "worksheet",
]
_OUTSIDE_API = {
    "Recorder": ".recorder",
    "TrainingLog": ".log.run",
    "worksheet": ".course.worksheets.folder",
}


def __getattr__(name: str) -> object:
    # Loaded on first use, so that `--help` does not wait for NumPy.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_OUTSIDE_API.get(name, ".api"), __name__), name)


def __dir__() -> list[str]:
    return __all__
