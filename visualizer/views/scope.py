"""Which views have something true to show of a run. The others say why they do not."""

from ..log.run import TrainingLog
from ..story.wording import words
from .layers import Caption, View


def obstacle(name: str, log: TrainingLog) -> str | None:
    """Why this view does not apply, as a key of the catalogue's section `scope`."""
    if name == "loss" and not log.columns:
        return "no_loss"
    return None


def apology(name: str, reason: str) -> View:
    heading = words("scope.heading", view=words(f"views.{name}"))
    return View(heading=[Caption(heading)], notes=[Caption(words(f"scope.{reason}"), "muted")])
