"""The views that users choose between, and the panel behind each."""

from collections.abc import Sequence

from ...errors import require, require_choice
from ...log.run import TrainingLog
from ...vocabulary import VIEWS
from .accuracy import Accuracy, Updates
from .arithmetic import Arithmetic
from .base import Panel
from .boundary import Boundary, Halfplanes
from .scores import Scores
from .theorems import Bound, Offset, Proof
from .vectors import Vectors

PANELS: dict[str, type[Panel]] = {
    "boundary": Boundary,
    "arithmetic": Arithmetic,
    "accuracy": Accuracy,
    "updates": Updates,
    "vectors": Vectors,
    "offset": Offset,
    "proof": Proof,
    "scores": Scores,
    "bound": Bound,
}


def usual_views(log: TrainingLog) -> tuple[str, ...]:
    return "boundary", "arithmetic", "bound" if log.data.arriving else "accuracy"


def panels_for(log: TrainingLog, views: Sequence[str]) -> list[type[Panel]]:
    require(views, "`view` needs at least one view")
    for view in views:
        require_choice("`view`", view, VIEWS)
    plane = Scores if not log.data.planar else Halfplanes if log.data.arriving else Boundary
    return list(dict.fromkeys(plane if view == "boundary" else PANELS[view] for view in views))
