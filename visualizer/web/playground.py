"""The online playground: its page, its ready-made rules, and the form of the log it exports."""

import json
from typing import Any

from ..data.presets import ARENA, TRUTH
from ..learners.sources import open_source
from ..log import expressions, logfile
from ..log.settings import ON_CORRECT, ON_MISTAKE
from ..story.catalogue import say
from ..vocabulary import (
    MAX_EXPRESSION_DEPTH,
    MAX_EXPRESSION_LENGTH,
    MAX_MAGNITUDE,
    MAX_PLAYGROUND_POINTS,
)
from .lesson_views import figures, lesson_views
from .packing import Packer
from .pages import render

HINGE_STEP = "wc + y*xc*max(0, 1 - y*dot(w, x))/dot(x, x)"
# By the catalogue's name for each.
EXAMPLES = {
    "standard": (ON_MISTAKE, ON_CORRECT),
    "normalised": ("wc + eta*y*xc/nrm(x)", ON_CORRECT),
    "passive_aggressive": (HINGE_STEP, HINGE_STEP),
    "decaying": ("wc + eta*y*xc/sqrt(t)", ON_CORRECT),
    "forgetting": ("0.9*wc + eta*y*xc", "0.99*wc"),
}


def playground_data() -> dict[str, Any]:
    specimen = open_source("halfplane", points=1)[0]
    return {
        **Packer().document(lesson_views(specimen.data)),
        "arena": ARENA,
        "truth": TRUTH,
        "examples": [
            {"name": name, "mistake": a, "correct": b} for name, (a, b) in EXAMPLES.items()
        ],
        "specimen": json.loads(logfile.dumps(specimen)),
        "maxPoints": MAX_PLAYGROUND_POINTS,
        "maxMagnitude": MAX_MAGNITUDE,
        "language": {
            "scalars": expressions.SCALARS,
            "vectors": expressions.VECTORS,
            "arguments": {name: kinds for name, (kinds, _) in expressions.FUNCTIONS.items()},
            "probes": expressions.PROBES,
            "maxLength": MAX_EXPRESSION_LENGTH,
            "maxDepth": MAX_EXPRESSION_DEPTH,
        },
    }


def playground_page(home: str | None = None) -> str:
    title = say("playground.title")
    return render("playground.html", playground_data(), title=title, home=home, figures=figures())
