"""The online playground: its page, its ready-made rules, and the form of the log it exports."""

import json
from typing import Any

from ..data.presets import ARENA, TRUTH
from ..learners import expressions
from ..learners.sources import open_source
from ..log import logfile
from ..log.settings import ON_CORRECT, ON_MISTAKE
from ..vocabulary import (
    MAX_EXPRESSION_DEPTH,
    MAX_EXPRESSION_LENGTH,
    MAX_MAGNITUDE,
    MAX_PLAYGROUND_POINTS,
)
from .pages import render

HINGE_STEP = "wc + y*xc*max(0, 1 - y*dot(w, x))/dot(x, x)"
EXAMPLES = {
    "standard": (ON_MISTAKE, ON_CORRECT),
    "normalised": ("wc + eta*y*xc/nrm(x)", ON_CORRECT),
    "passive-aggressive": (HINGE_STEP, HINGE_STEP),
    "decaying rate": ("wc + eta*y*xc/sqrt(t)", ON_CORRECT),
    "forgetting": ("0.9*wc + eta*y*xc", "0.99*wc"),
}


def playground_data() -> dict[str, Any]:
    specimen = open_source("halfplane", points=1)[0]
    return {
        "arena": ARENA,
        "truth": TRUTH,
        "examples": [
            {"name": name, "mistake": a, "correct": b} for name, (a, b) in EXAMPLES.items()
        ],
        "inks": ["class0", "wrong0", "class1", "wrong1"],
        "specimen": json.loads(logfile.dumps(specimen)),
        "maxPoints": MAX_PLAYGROUND_POINTS,
        "maxMagnitude": MAX_MAGNITUDE,
        "language": {
            "scalars": expressions.SCALARS,
            "vectors": expressions.VECTORS,
            "arguments": {name: kinds for name, (kinds, _) in expressions.FUNCTIONS.items()},
            "maxLength": MAX_EXPRESSION_LENGTH,
            "maxDepth": MAX_EXPRESSION_DEPTH,
        },
    }


def playground_page(home: str | None = None) -> str:
    return render("playground.html", playground_data(), title="Perceptron playground", home=home)
