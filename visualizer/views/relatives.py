"""The arithmetic of the perceptron's relatives. Each has its own section of the catalogue."""

import numpy as np

from ..analysis.descent import outcome
from ..story.moments import (
    AFTER,
    BEFORE,
    EPOCH,
    MISTAKEN,
    PHASE,
    SAMPLE,
    SLOW,
    UPDATING,
    Phase,
    by_kind,
    from_phase,
)
from ..story.numbers import rough
from ..story.relative_sums import Average, Chain, Descent
from ..story.telling import Story
from ..story.values import Lookup, Varying, When
from ..story.wording import Vector, unmarked, words
from .arithmetic import RELATIONS, mono, state, voice
from .layers import Caption, View


def view(story: Story) -> View:
    log = story.log
    assert log.settings
    sums = Average(story) if log.settings.averaged else Descent(story)
    visit = averaging(sums) if isinstance(sums, Average) else descending(sums)
    rule = mono([words(f"{sums.learner}.{key}") for key in ("rule", "symbols")], "muted")
    first = mono(story.weight_lines()) if log.data.arriving else state(story)
    made = np.diff(np.append(0, (log.errors != 0).cumsum())[log.epoch_ends], prepend=0)
    epoch = Caption(words("relative.epoch", epoch=EPOCH, count=Lookup(made, EPOCH)))
    opening = Caption(words(f"{voice(story)}.start"))
    closing, remarks = ending(story, sums.learner)
    return View(
        heading=[by_kind(start=opening, visit=headline(sums), epoch=epoch, end=closing)],
        notes=by_kind(state(story), start=[first, rule], visit=visit, end=[state(story), remarks]),
        needs=(25, 11.5),
    )


def predicted(story: Story) -> Varying:
    return When(MISTAKEN, Lookup((1, 0), story.label), story.label)


def unless_tied(sums: Chain, usual: Varying, tied: Varying) -> Varying:
    return When(sums.score, usual, tied) if sums.log.model.tie == "mistake" else usual


def headline(sums: Chain) -> Caption:
    story = sums.story
    fields = {
        "sample": SAMPLE,
        "actual": Lookup(story.classes, story.label),
        "guess": Lookup(story.labels, predicted(story)),
    }
    quiz = words(f"relative.quiz_{voice(story)}", **fields)  # most of them update every time
    asked, mistake, tie, right, moving = (
        words(f"{voice(story)}.{key}", **fields)
        for key in ("asked", "mistake", "tie", "right", "moving")
    )
    after = words(f"relative.after_{voice(story)}", **fields)
    moving = When(MISTAKEN, moving, words(f"{sums.learner}.moving"))
    verdict = When(MISTAKEN, unless_tied(sums, mistake, tie), right)
    answers = (When(UPDATING, text, right) for text in (When(SLOW, moving, after), after))
    ink = When(SLOW, story.verdict_ink, "ink")
    return Caption(Lookup([quiz, asked, asked, verdict, *answers], PHASE), ink)


def unfolded(
    sample: Varying, known: Varying, reasons: list[Varying], sums: Varying, brief: Varying
) -> Varying:
    """A visit's lines, phase by phase. `reasons` are the score and what follows from it."""
    past = from_phase(Phase.UPDATE, When(UPDATING, "muted", "ink"), "ink")
    slowly = [
        mono([sample]),
        mono([from_phase(Phase.SCORE, reasons[0], known)], past),
        from_phase(Phase.PREDICTION, mono(reasons[1:], past)),
        from_phase(Phase.UPDATE, sums),
    ]
    # Every visit changes every number, so a fast step shows only the weights, lest it flash.
    return When(SLOW, slowly, from_phase(Phase.UPDATE, brief, slowly))


def weight_lines(story: Story, section: str, verb: str) -> list[Caption]:
    lines = [words(f"{section}.w_{verb}", w=story.w_text(AFTER))]
    if story.log.model.bias:
        lines.append(words(f"{section}.b_{verb}", b=story.b_text(AFTER)))
    return mono(lines)


def descending(sums: Descent) -> Varying:
    story, learner = sums.story, sums.learner
    t, y = Lookup(("−1", "1"), story.label), Lookup(("0", "1"), story.label)
    score, reason, update = sums.lines(t, y)
    stays = weight_lines(story, "step", "stays")
    brief = When(UPDATING, weight_lines(story, learner, "moves"), stays)
    coded = learner == "logistic" and list(map(unmarked, story.labels)) != ["0", "1"]
    key = "logistic.coded" if coded else f"{learner}.sample"
    label = Lookup(story.labels, story.label)
    sample = story.in_its_units(words(key, x=story.x_text(), t=t, y=y, label=label))
    known = story.weights_text(BEFORE)
    return unfolded(sample, known, [score, reason], When(UPDATING, mono(update), stays), brief)


def averaging(sums: Average) -> Varying:
    story, model = sums.story, sums.log.model
    guess = predicted(story)
    fields = {
        "z": sums.z,
        "relation": Lookup(RELATIONS[model.tie], guess),
        "guess": Lookup(story.labels, guess),
    }
    verdict = When(MISTAKEN, words("step.mistake", **fields), words("step.right", **fields))
    formula = words("averaged.formula" if model.bias else "averaged.formula_without_c")
    reasons = [sums.score_line(sums.z, formula), unless_tied(sums, verdict, words("step.tie"))]
    moves = sums.own_weights("averaged.v_moves", AFTER, sign=Lookup(("−", "+"), story.label))
    own = When(MISTAKEN, moves, sums.own_weights("averaged.v_stays", AFTER))
    brief = weight_lines(story, "averaged", "moves")
    x = Vector(sums.x, sums.x_decimals, story.features)  # with the digits that v's step needs
    sample = words("step.sample", x=x, y=Lookup(story.labels, story.label))
    known = sums.own_weights("averaged.v", BEFORE)
    return unfolded(story.in_its_units(sample), known, reasons, mono([own, *sums.means()]), brief)


def ending(story: Story, learner: str) -> tuple[Caption, list[Caption]]:
    """The headline of the result, and the lines under its weights."""
    log, kind = story.log, outcome(story.log)
    count = int(np.count_nonzero(log.errors)) if kind == "stream" else log.epochs
    losses = log.columns.get("loss", np.zeros(1))
    fields = {"count": count, "points": len(log.data), "updates": log.updates}
    key = f"{learner}.converged" if kind == "converged" else f"relative.{kind}"
    failed = kind == "diverged" or (kind == "rose" and log.accuracy < 1)
    ink = "alert" if failed else "pocket" if kind == "converged" else "ink"
    closing = Caption(words(key, **fields), ink)
    remarks = []
    if log.columns:
        first, last = rough(losses[0]), rough(losses[-1])
        remarks += mono([words(f"{learner}.loss", first=first, last=last)])
    if failed:
        remarks += mono([words(f"relative.{kind}_advice")], "alert")
    return closing, remarks
