"""What happens at each moment, in words and in sums that can be checked by hand."""

import re

import numpy as np

from ..analysis.cycle import cycle_of
from ..log.route import UNKNOWN
from ..log.settings import Formula, Rules, spelled
from ..story.moments import (
    AFTER,
    BEFORE,
    EPOCH,
    MISTAKEN,
    PHASE,
    SAMPLE,
    SAMPLED,
    SHOWN,
    SLOW,
    UPDATING,
    VISIT,
    Phase,
    by_kind,
    from_phase,
)
from ..story.numbers import general
from ..story.sums import Sums, signed
from ..story.telling import Story
from ..story.values import Judged, Lookup, Varying, When
from ..story.wording import Number, Percent, name, words
from .layers import Caption, View

# How z compares with 0 when the prediction is the first class, and when it is the second.
RELATIONS = {"positive": ("<", "≥"), "negative": ("≤", ">"), "mistake": ("<", ">")}
ENDING_INKS = {"converged": "pocket", "cap": "alert"}


def view(story: Story) -> View:
    settings = story.log.settings
    if (story.log.route.rows == UNKNOWN).all() or (settings and settings.hidden):
        return passage(story)
    visit = OurVisit(story, settings.eta, settings.rules) if settings else Visit(story)
    return passage(story, visit.headline(), visit.lines())


def passage(story: Story, visit_headline: Varying = None, visit_lines: Varying = None) -> View:
    """The words of every kind of moment, given those of a visit to a known sample."""
    log = story.log
    if log.factors is not None:
        from . import relatives  # which builds on this module

        return relatives.view(story)
    opening = Caption(words(f"{voice(story)}.start"))
    made = Lookup(np.append(0, log.updates_per_epoch), EPOCH)
    epoch = Caption(words("state.epoch", epoch=EPOCH, count=made), When(made, "alert", "pocket"))
    # Where no one sample explains a step, we know the weights but not the sums behind them.
    key = "step.unexplained" if log.total_visits == log.updates else "step.unexplained_change"
    headline: Varying = Caption(words(key, step=SHOWN))
    lines: Varying = state(story, SHOWN)
    if visit_lines:
        headline, lines = When(SAMPLED, visit_headline, headline), When(SAMPLED, visit_lines, lines)
    # Before the first point arrives, there is nothing that w could be scored on.
    first = mono(story.weight_lines()) if log.data.arriving else state(story)
    last = [state(story), kept(story), repeating(story)]
    return View(
        heading=[by_kind(start=opening, visit=headline, epoch=epoch, end=ending(story))],
        notes=by_kind(state(story), start=first, visit=lines, end=last),
        needs=(23, 10.5),
    )


def voice(story: Story) -> str:
    return "arrival" if story.log.data.arriving else "visit"


def mono(texts: list[Varying], ink: Varying = "ink") -> list[Caption]:
    return [Caption(text, ink, mono=True) for text in texts]


def state(story: Story, at: Varying = AFTER) -> list[Caption]:
    wrong = Judged(story.log.scorer, story.weights(at), "mistakes")
    total, accuracy = len(story.log.data), Percent(story.accuracy(at))
    score = words("state.score", accuracy=accuracy, wrong=wrong, total=total)
    lines = [*story.weight_lines(at), score]
    if test := story.log.test_scorer:
        wrong, share = (story.tested(story.weights(at), part) for part in ("mistakes", "accuracy"))
        lines.append(words("test.score", accuracy=Percent(share), wrong=wrong, total=len(test.y)))
    return mono(lines)


def ending(story: Story) -> Caption:
    log = story.log
    if cycle_of(log):
        return Caption(words("cycle.ending"), "alert")
    counts = {"stream": int(np.count_nonzero(log.errors)), "ended": log.updates}
    count = counts.get(log.stopped, log.epochs)
    # A history's steps that change nothing are not counted.
    key = "changed" if log.stopped == "ended" and log.total_visits > log.updates else log.stopped
    text = words(f"ending.{key}", count=count, points=len(log.data))
    return Caption(text, ENDING_INKS.get(log.stopped, "ink"))


def kept(story: Story) -> list[Caption]:
    """What the pocket holds, where the run did not find better."""
    log, pocket = story.log, story.log.pocket
    if log.stopped in ("converged", "stream"):
        return []
    key = "pocket" if pocket.epoch else "pocket_step" if pocket.update else "pocket_start"
    accuracy = Percent(pocket.accuracy)
    text = words(f"state.{key}", accuracy=accuracy, epoch=pocket.epoch, step=pocket.update)
    return mono([text], "pocket")


def repeating(story: Story) -> list[Caption]:
    cycle = cycle_of(story.log)
    return mono([words("cycle.length", count=cycle.updates)], "alert") if cycle else []


class Visit:
    """One visit to one sample, as far as its phase has unfolded."""

    def __init__(self, story: Story) -> None:
        self.story, self.sums = story, Sums(story)
        self.predicted = When(MISTAKEN, Lookup((1, 0), story.label), story.label)
        self.guess = Lookup(story.labels, self.predicted)
        self.z = Number(story.z(), story.digits.z)
        self.sign = Lookup(("−", "+"), story.label)

    def unless_tied(self, usual: Varying, tied: Varying) -> Varying:
        """Where z = 0 is a mistake whatever the label, there is no prediction to speak of."""
        return When(self.story.z(), usual, tied) if self.story.log.model.tie == "mistake" else usual

    def headline(self) -> Caption:
        story = self.story
        fields = {"sample": SAMPLE, "actual": Lookup(story.classes, story.label)}
        quiz, asked, mistake, tie, right, moving, moved = (
            words(f"{voice(story)}.{key}", guess=self.guess, **fields)
            for key in ("quiz", "asked", "mistake", "tie", "right", "moving", "moved")
        )
        answers = self.unless_tied(mistake, tie), When(SLOW, moving, moved), moved
        texts = [quiz, asked, asked, *(When(MISTAKEN, answer, right) for answer in answers)]
        return Caption(Lookup(texts, PHASE), story.verdict_ink)

    def lines(self) -> Varying:
        story = self.story
        sample = words("step.sample", x=story.x_text(), y=Lookup(story.labels, story.label))
        fields = {
            "z": self.z,
            "relation": Lookup(RELATIONS[story.log.model.tie], self.predicted),
            "guess": self.guess,
        }
        verdict = When(MISTAKEN, words("step.mistake", **fields), words("step.right", **fields))
        # Once the line has moved, the sums that judged the sample are history.
        past = from_phase(Phase.UPDATE, When(UPDATING, "muted", "ink"), "ink")
        score = from_phase(Phase.SCORE, self.sums.score(self.z), story.weights_text(BEFORE))
        slowly = [
            mono([score], past),
            from_phase(
                Phase.PREDICTION, mono([self.unless_tied(verdict, words("step.tie"))], past)
            ),
            from_phase(Phase.UPDATE, self.outcome(worked=True)),
        ]
        briefly = [
            mono([self.unless_tied(words("step.brief", **fields), words("step.tie"))], "muted"),
            self.outcome(worked=False),
        ]
        rest = When(SLOW, slowly, from_phase(Phase.UPDATE, briefly, slowly))
        return [mono([story.in_its_units(sample)]), rest]

    def weight_lines(self, verb: str) -> list[Varying]:
        story = self.story
        lines = [words(f"step.w_{verb}", sign=self.sign, w=story.w_text(AFTER))]
        if story.log.model.bias:
            lines.append(words(f"step.b_{verb}", sign=self.sign, b=story.b_text(AFTER)))
        return lines

    def outcome(self, worked: bool) -> Varying:
        return When(UPDATING, self.moves(worked), mono(self.weight_lines("stays")))

    def moves(self, worked: bool) -> Varying:
        """The step that the log shows, whatever rule took it."""
        becomes = mono(self.weight_lines("becomes"))
        if not worked:
            return becomes
        stays, sizes = mono(self.weight_lines("stays")), self.story.log.step_sizes
        w = When(Lookup(sizes.w != 0, BEFORE), mono(self.sums.w_update(*signed(sizes.w))), stays[0])
        lines = [When(Lookup(np.isnan(sizes.w), BEFORE), becomes[0], w)]
        if self.story.log.model.bias:
            b = mono([self.sums.b_update(*signed(sizes.b))])
            lines.append(When(Lookup(sizes.b != 0, BEFORE), b, stays[1]))
        return lines


class OurVisit(Visit):
    """The same, where the rules are known."""

    def __init__(self, story: Story, eta: float, rules: tuple[Rules, ...]) -> None:
        super().__init__(story)
        self.eta, self.rules = eta, rules

    def moves(self, worked: bool) -> Varying:
        """What becomes of the weights, under whichever rules are in force."""
        standard = self.weight_lines("moves")
        if worked:
            standard = self.sums.update(self.sign, general(self.eta))
        each = [
            mono(standard if rules.standard_at(self.eta) else self.own(rules))
            for rules in self.rules
        ]
        moves: Varying = each[0]
        if len(each) > 1:
            visits = np.arange(self.story.log.total_visits + 1)
            in_force = np.searchsorted([rules.since for rules in self.rules], visits, "right") - 1
            moves = Lookup(each, Lookup(in_force, VISIT))
        return moves

    def written(self, formula: Formula) -> str:
        """A rule's y is +1 for the second class, which is shown as −1 if normals point away."""
        text = spelled(formula)
        return name(re.sub(r"\by(hat)?\b", r"(-\g<0>)", text) if self.story.away else text)

    def own(self, rules: Rules) -> list[Varying]:
        rule = When(MISTAKEN, self.written(rules.on_mistake), self.written(rules.on_correct))
        return [words("step.rule", rule=rule), *self.story.weight_lines()]
