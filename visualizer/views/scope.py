"""Which views have something true to show of a run. The others say why they do not."""

from collections.abc import Sequence

from ..errors import InputError
from ..log.network import Network
from ..log.run import TrainingLog
from ..story.catalogue import english
from ..story.wording import words
from . import title_of
from .layers import Caption, View

ANY_MODEL = ("boundary", "arithmetic", "accuracy", "loss", "data")  # the others are about w and b
THEOREMS = ("proof", "bound")
ANY_CLASSES = (*ANY_MODEL, "updates", "scores", "image")


def obstacle(name: str, log: TrainingLog) -> str | None:
    """Why this view does not apply, as a key of the catalogue's section `scope`."""
    if name == "loss" and not log.columns:
        return "no_loss"
    if name in THEOREMS and log.factors is not None:
        return "relative"
    if name == "image" and not log.data.shape:
        return "no_shape"
    if log.several:
        return None if name in ANY_CLASSES else "several"
    if name == "neuron" and isinstance(log.model, Network):
        return None
    if not log.linear and name not in ANY_MODEL:
        return "not_linear"
    if not log.linear and name == "boundary" and not log.data.given.planar:
        return "not_planar"
    if name == "weights" and log.weights.shape[1] == 1:
        return "one_weight"
    if name == "space" and len(log.data.features) != 3:
        return "not_three"
    return None


def check_scope(names: Sequence[str], logs: Sequence[TrainingLog]) -> None:
    """Refuse a picture that would hold nothing but apologies."""
    reasons = [obstacle(name, log) for name in names for log in logs]
    if reasons and all(reasons):
        raise InputError(f"`view` {names[0]} does not apply. {english()[f'scope.{reasons[0]}']}")


def apology(name: str, reason: str) -> View:
    heading = words("scope.heading", view=title_of(name))
    return View(heading=[Caption(heading)], notes=[Caption(words(f"scope.{reason}"), "muted")])
