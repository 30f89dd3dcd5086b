"""Whether a run is a perceptron's and, if it is not, where it departs and why."""

from typing import NamedTuple

import numpy as np

from ..data.dataset import Array
from ..errors import InputError, require
from ..learners.elsewhere import READINGS, evidence_of
from ..learners.evidence import Evidence, Rate
from ..learners.explaining import explaining_rows
from ..learners.following import Reading, any_order, each_visit, last_stay, luck
from ..learners.loops import CORRECT, TIES
from ..learners.reading import is_correct, is_settled, read
from ..learners.replaying import each_epoch, replay, returns_to_zero, some_epochs
from ..log.route import UNKNOWN
from ..log.run import TrainingLog
from ..log.scoring import lengths
from ..progress import working


class Diagnosis(NamedTuple):
    reading: Reading
    step: int | None = None  # the first entry that departs
    cause: str | None = None  # only if replaying that mistake gives the whole history
    row: int | None = None  # the sample of that step
    expected: Array | None = None  # the weights that the perceptron has there
    doubt: str | None = None  # why a history that does not depart is still not verified


def require_two_classes(log: TrainingLog) -> None:
    require(not log.several, "only a run on two classes can be checked; pick two with `classes`")


@working("checking")
def diagnose(log: TrainingLog, eta: float | None) -> Diagnosis:
    require_two_classes(log)
    require(log.linear, "only a run of weights can be checked, and this model is not linear")
    if log.settings and log.settings.relative:
        raise InputError(
            f"only a perceptron's run can be checked, and this `learner` is {log.settings.learner}"
        )
    evidence = evidence_of(log)
    reading = (None if eta else READINGS.get(log)) or read(evidence, eta)
    if eta and not is_settled(reading):
        free = read(evidence)
        # One number fits some η by chance, so it cannot overrule an epoch with the given one.
        enough = 1 if reading.departs else 2
        if is_correct(free) and numbers_changed(evidence) >= enough:
            found = departure(free, free.follow(free.evidence, CORRECT, Rate(eta)))
            return found._replace(cause="other_eta" if found.step else None)
    found = frozen_history(reading) or judged(reading)
    if found.step is None and log.stopped == "overflow":
        return Diagnosis(reading, evidence.steps + 1, "overflow")
    return found


def numbers_changed(evidence: Evidence) -> int:
    return len(evidence.changes) * evidence.features


def judged(reading: Reading) -> Diagnosis:
    if reading.loop.cause:
        return departure(reading, reading.follow(reading.evidence, CORRECT, reading.rate))
    if reading.departs:
        return departure(reading, reading)
    return Diagnosis(reading, doubt=doubt_about(reading))


def doubt_about(reading: Reading) -> str | None:
    evidence = reading.evidence
    if not len(evidence.changes):
        return "still" if evidence.steps else "start"
    if evidence.coarse:
        return "coarse"
    if reading.follow is some_epochs:
        return "epochs"
    one_sided = reading.follow is any_order and evidence.y[reading.rows[evidence.changes - 1]].all()
    stalls = one_sided and luck(evidence, CORRECT, *last_stay(evidence)) < 1e-2
    return "stalls" if stalls else None


def frozen_history(reading: Reading) -> Diagnosis | None:
    """A history whose w never changes may be one array, appended again and again."""
    evidence, count = reading.evidence, len(reading.evidence.y)
    table, features = evidence.table, evidence.features
    if len(evidence.changes):  # then only b changes, which is a number and so was copied
        # If b stands still for an epoch or two, it must not be taken for a w that comes last.
        layouts = evidence.layouts() if len(evidence.changes) > 2 else [evidence]
        for layout in layouts if evidence.bias else ():
            still = (layout.table[:, :features] == layout.table[0, :features]).all()
            if still and not is_correct(reading) and (reading.departs or not evidence.on_a_grid):
                return Diagnosis(reading._replace(evidence=layout), 1, "no_copy")
        return None
    wrong, untrained = evidence.wrong(0), not table[0, features:].any()
    if not table[0].any():
        both_can_move = all(evidence.inputs[evidence.y == label].any() for label in (0, 1))
        stuck = both_can_move and evidence.steps >= count and not returns_to_zero(evidence)
        return Diagnosis(reading, 1, "never_leaves_zero") if stuck else None
    if not len(wrong):  # a loop that began here would have stopped after one epoch
        lasts = evidence.steps not in (0, 1, count - 1, count)
        return Diagnosis(reading, 1, "no_copy") if lasts and not untrained else None
    likely = luck(evidence, CORRECT, 0, evidence.steps) > 1e-3 or reading.follow is each_visit
    if likely and reading.departs is None and reading.loop is CORRECT:
        return None
    if untrained and evidence.bias and not evidence.y[wrong].any():
        return departure(reading, each_visit(evidence, CORRECT, reading.rate))._replace(
            cause="zero_one_labels", expected=None
        )
    return Diagnosis(reading, 1, "no_copy")


def departure(theirs: Reading, correct: Reading) -> Diagnosis:
    """Where the correct loop, read in the same way, parts from the history."""
    evidence, step, cause = correct.evidence, correct.departs, theirs.loop.cause
    if step is None:
        return Diagnosis(correct, doubt=doubt_about(correct))
    before = evidence.table[step - 1]
    if correct.follow is some_epochs:
        return Diagnosis(theirs, step)
    if correct.follow is each_epoch:
        eta, tie = np.array([correct.rate.value]), np.array([TIES[theirs.tie or "positive"]])
        return Diagnosis(
            theirs, step, cause, None, replay(evidence, CORRECT, before[None], eta, tie)[0]
        )

    row = culprit(theirs, correct, step)
    if row is None:
        return Diagnosis(theirs, step, cause)
    margin, doubt = evidence.margins(np.array(step - 1), np.array(row))
    move = correct.rate.value * evidence.signed[row] * (margin <= doubt)
    return Diagnosis(theirs, step, cause, row, before + move)


def culprit(theirs: Reading, correct: Reading, step: int) -> int | None:
    """The sample that the step was taken on, or should have been."""
    evidence, at = correct.evidence, np.array([step])
    own, due = int(theirs.rows[step - 1]), int(correct.rows[step - 1])
    known = theirs.departs is None and own != UNKNOWN
    if known and not evidence.allows(CORRECT, correct.rate, at, np.array([own]), at - 1)[0]:
        return own
    if due != UNKNOWN:
        return due
    wrong = evidence.wrong(step - 1)
    if not evidence.changed[step]:
        return int(wrong[0]) if len(wrong) else None
    return nearest(evidence, correct.rate.value, step, wrong)


def nearest(evidence: Evidence, eta: float, step: int, wrong: Array) -> int | None:
    """The sample that explains the change, or else the mistake whose update is most like it."""
    at = np.array([step])
    (row,) = explaining_rows(evidence, at)
    if row != UNKNOWN or not len(wrong):
        return None if row == UNKNOWN else int(row)
    return int(wrong[lengths(eta * evidence.signed[wrong] - evidence.change(at)).argmin()])
