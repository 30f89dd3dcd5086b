"""What `check` found, as numbers for a program and as words for the student."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..analysis.checking import Diagnosis
from ..data.dataset import Array
from ..learners.following import any_order, tie_of
from ..learners.replaying import some_epochs
from ..log.run import TrainingLog
from .catalogue import say
from .names import class_names
from .numbers import COMPONENTS, general


@dataclass(frozen=True, repr=False)
class Verdict:
    ok: bool  # nothing departs from a perceptron's run
    verified: bool  # and every step could be checked
    step: int | None  # the first entry that departs; the start is 0
    cause: str | None  # the mistake, if it can be named
    sample: int | None  # from 1
    expected: tuple[float, ...] | None  # that entry as (w, b), as it should be
    got: tuple[float, ...] | None
    eta: float | None  # each update as a multiple of x
    conventions: dict[str, Any]
    converged: bool  # the last weights get every sample right
    summary: str  # a few words, for a table
    message: str

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        return self.message


def verdict_of(log: TrainingLog, found: Diagnosis) -> Verdict:
    evidence, step = found.reading.evidence, found.step
    habits, eta = conventions(found, log.layout), rate_of(found)
    wrong = len(evidence.wrong(evidence.steps)) if evidence.table[-1].any() else len(log.data)
    lines = [" ".join(opening(found))]
    if step is None and not found.doubt:
        lines.append(say("check.unfinished", count=wrong) if wrong else say("check.finished"))
    if log.stopped == "overflow" and found.cause != "overflow":
        lines.append(say("check.overflow", step=evidence.steps + 1))
    if eta:
        lines.append(say("convention.eta", eta=figure(eta), half=figure(eta / 2)))
    lines += [
        say(f"convention.{name}_{value}")
        for name, value in habits.items()
        if value not in (None, "last")
    ]
    if log.model.standardized:
        lines.append(say("convention.standardized"))
    if is_out_of_order(log.data.labels):
        lines.append(say("convention.positive", name=class_names(log.data)[1]))
    state = "unverified" if found.doubt else "unnamed" if step else "early" if wrong else "right"
    return Verdict(
        ok=step is None,
        verified=step is None and not found.doubt,
        step=step,
        cause=found.cause,
        sample=None if found.row is None else found.row + 1,
        expected=None if found.expected is None else tuple(found.expected.tolist()),
        got=tuple(evidence.table[step].tolist()) if step and step <= evidence.steps else None,
        eta=eta,
        conventions=habits,
        converged=not wrong and log.stopped != "overflow",
        summary=say(f"finding.{found.cause or state}"),
        message="\n".join(lines),
    )


def is_out_of_order(labels: Sequence[object]) -> bool:
    """Whether the positive class is the one that sorts first."""
    from ..data.tables.labels import classes_in, identity

    return list(classes_in(labels))[:1] == [identity(labels[1])]


def was_followed(found: Diagnosis) -> bool:
    """Whether enough of the history was reproduced to tell how it was kept."""
    reading = found.reading
    changes = reading.evidence.changes
    shown = np.count_nonzero(changes < reading.departs) > 2 if reading.departs else len(changes)
    return bool(shown) and reading.follow is not some_epochs and found.cause != "no_copy"


def rate_of(found: Diagnosis) -> float | None:
    return found.reading.rate.value if was_followed(found) or found.expected is not None else None


def conventions(found: Diagnosis, layout: str) -> dict[str, Any]:
    """None where the history does not show it."""
    reading, evidence = found.reading, found.reading.evidence
    habits = {"entries": None, "order": None, "tie": None, "bias": layout}
    if was_followed(found):
        entries = reading.follow.__name__.removeprefix("each_")
        if reading.follow is any_order:
            entries = "update" if evidence.changed[1:-1].all() else "visit"
        order = "other" if reading.follow is any_order else "given"
        habits |= {"entries": entries, "order": order, "tie": tie_of(reading)}
        habits["bias"] = evidence.layout
    return habits if evidence.bias else habits | {"bias": "none"}


def opening(found: Diagnosis) -> list[str]:
    evidence, step, cause = found.reading.evidence, found.step, found.cause
    if found.doubt in ("epochs", "coarse"):  # so may weights from other data look
        return [say(f"check.doubt_{found.doubt}"), say("check.other_data")]
    if step is None:
        return [
            say(f"check.doubt_{found.doubt}" if found.doubt else "check.ok", count=evidence.steps)
        ]
    if cause == "no_copy" and not len(evidence.changes):
        wrong = evidence.wrong(0)
        if len(wrong) and not evidence.y[wrong].any():  # the two histories are the same
            return [say("check.no_copy", step=step), say("check.or_labels")]
    if cause in ("overflow", "no_copy", "never_leaves_zero"):
        return [say(f"check.{cause}", step=step)]
    eta = figure(found.reading.rate.value)
    return [difference(found, step), *([say(f"mistake.{cause}", eta=eta)] if cause else [])]


def difference(found: Diagnosis, step: int) -> str:
    """Step 3, sample 8: b moved by −2, not −1."""
    evidence = found.reading.evidence
    place = say("check.step", step=step)
    if found.row is not None:
        place = say("check.step_and_sample", step=step, sample=found.row + 1)
    features, at = evidence.features, np.array(step)
    got = evidence.change(at)
    fields = {"place": place, "w": vector(got[:features]), "b": figure(got[-1])}
    part = "" if got[:features].any() else "_b"  # the one that moved
    if found.expected is None:
        return say(f"check.impossible{part}" if got.any() else "check.stuck", **fields)
    due = found.expected - evidence.table[step - 1]
    if not due.any():
        return say(f"check.{'impossible' if found.row is None else 'needless'}{part}", **fields)
    fields |= {"due_w": vector(due[:features]), "due_b": figure(due[-1])}
    if not got.any():
        return say("check.missed" if found.row is not None else "check.missed_epoch", **fields)
    off = abs(got - due) > 2 * evidence.tolerance(at) + found.reading.rate.slack
    w_off, b_off = off[:features].any(), off[features:].any()
    return say(f"check.moved_{'both' if w_off and b_off else 'b' if b_off else 'w'}", **fields)


def figure(value: float) -> str:
    return general(value + 0, 5).replace("-", "−")


def vector(values: Array) -> str:
    parts = [*map(figure, values[:COMPONENTS]), *(["…"] if len(values) > COMPONENTS else [])]
    return say("format.vector", parts=say("format.comma").join(parts))
