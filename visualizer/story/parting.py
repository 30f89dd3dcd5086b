"""A student's run and the perceptron's, as two logs that stop where they part."""

from dataclasses import replace

import numpy as np

from ..analysis.checking import Diagnosis
from ..data.dataset import Array
from ..learners.following import tie_of
from ..log.route import UNKNOWN, Route
from ..log.run import TrainingLog
from ..vocabulary import TIES
from .catalogue import say
from .verdict import Verdict


def parting(log: TrainingLog, found: Diagnosis) -> list[TrainingLog]:
    """Only the student's, if it does not depart or there is no one right step to show."""
    reading, evidence, step = found.reading, found.reading.evidence, found.step
    if step is None or found.expected is None:
        return [log]
    # The last step counts even if it changed nothing, so that the two runs keep in step.
    steps = np.append(evidence.changes[evidence.changes < step], step)
    rows = np.full(step, UNKNOWN)
    rows[steps - 1] = reading.rows[steps - 1]
    rows[-1] = UNKNOWN if found.row is None else found.row
    shared = evidence.table[np.append(0, steps[:-1])]
    # Where the tie is not known, a step on the line is the mistake that it was taken for.
    tie = tie_of(reading) or "mistake"
    model = replace(log.model, tie=tie if tie in TIES else "mistake")

    def ending_in(last: Array, name: str) -> TrainingLog:
        data, weights = replace(log.data, name=say(name)), np.vstack([shared, last])
        return TrainingLog(data, weights, model, route=Route(rows), visits=steps, stopped="parted")

    return [
        ending_in(evidence.table[step], "check.yours"),
        ending_in(found.expected, "check.right"),
    ]


def title_of(verdict: Verdict) -> str | None:
    return say("check.title", step=verdict.step, finding=verdict.summary) if verdict.step else None
