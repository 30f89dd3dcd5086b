"""What one more frame costs in each view, overlay and learner."""

from collections.abc import Iterator
from typing import Any

from measure import in_process

import visualizer
from visualizer.views import VIEWS
from visualizer.views.overlays import OVERLAYS
from visualizer.views.scope import obstacle
from visualizer.vocabulary import LEARNERS

Options = dict[str, Any]
FEW, MANY = 20, 420
USUAL: Options = {"source": "overlapping", "order": "shuffle", "epochs": 2}
DIGITS: Options = {"source": "digits", "epochs": 5}
# Runs for the views that would have little or nothing to draw of the usual one.
SUITED: dict[str, Options] = {
    "loss": USUAL | {"learner": "logistic"},
    "proof": {"source": "margin", "margin": 0.005, "order": "shuffle", "epochs": 1000},
    "bound": {"source": "halfplane", "points": 5000, "noise": 0.1},
    "image": DIGITS | {"classes": [1, 8], "learner": "averaged"},
    "space": USUAL | {"lift": "x1*x2"},
}


def cases() -> Iterator[tuple[str, Options, Options]]:
    """A name, how to train, and how to draw."""
    for view in VIEWS:
        yield f"`--view {view}`", SUITED.get(view, USUAL), {"view": view}
    for overlay in OVERLAYS:
        yield f"`--show {overlay}`", USUAL, {"show": overlay}
    for learner in LEARNERS[1:]:
        yield f"`--learner {learner}`", USUAL | {"learner": learner}, {}
    yield "`--lift poly2`", USUAL | {"lift": "poly2"}, {}
    yield "`--hidden 8`", {"source": "overlapping", "hidden": 8}, {}
    yield "`--holdout 0.3`", USUAL | {"holdout": 0.3}, {}
    yield "three classes", {"source": "iris", "features": [1, 2], "order": "shuffle"}, {}
    yield "ten classes of digits", DIGITS, {}
    yield "`--lang pt`", USUAL, {"lang": "pt"}
    yield "`--vs eta=1`", USUAL, {"vs": {"eta": 1}}


def per_frame(training: Options, drawing: Options, rounds: int, path: str = "x.gif") -> float:
    """Milliseconds, with the setting up and the last frame's hold taken out."""
    log = visualizer.load(**training)
    if "view" in drawing and (reason := obstacle(drawing["view"], log)):
        raise RuntimeError(f"the view would only apologize: {reason}")

    def film(frames: int) -> None:
        visualizer.animate(log, path, pace="update", tween=0, fps=2, steps=(1, frames), **drawing)

    film(1)  # fills the caches of the log and the fonts
    short, long = in_process(lambda: film(FEW), lambda: film(MANY), rounds=rounds)
    return 1000 * (long - short) / (MANY - FEW)
