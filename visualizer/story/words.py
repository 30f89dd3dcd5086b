"""What is said about each moment. The pages are given these same phrases as data."""

import re
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..log.run import Step, TrainingLog
from ..log.settings import spelled
from ..story.numbers import counted, percent
from .moments import Moment, epoch_of
from .numbers import decimals_for, number, signed, vector

PHRASES = {
    "start": "Before training",
    # The number comes last, so that the words hold still while it changes.
    "mistake": "{actual} was predicted {guess}: sample {sample}",
    "on the line": "On the line, so a mistake: sample {sample}",
    "correct": "{actual} predicted right: sample {sample}",
    "x": "x = {x}",
    "z": "z = w·x{plus_b} = {z}",
    "so": "{relation}, so ŷ = {yhat}",
    "w moves": "w ← w {sign} ηx = {w}",
    "b moves": "b ← b {sign} η  = {b}",
    "w stays": "w stays {w}",
    "b stays": "b stays {b}",
    "rule": "wc ← {rule}",
    "w": "w = {w}",
    "b": "b = {b}",
    "accuracy": "accuracy {accuracy}",
    "pocket": "pocket best {accuracy}",
    "record": "new pocket best {accuracy}",
    "ceiling": "best possible line {accuracy}",
    "predicts": "predicts {guess}",
    "no line": "w = 0: there is no line",
    "off-screen": "the line is off-screen",
    "counter": "epoch {epoch} of {epochs} · update {update} of {updates}",
    "score": "accuracy {accuracy}, {wrong} of {count} wrong",
    "epoch": "Epoch {epoch} made {updates}",
    "bar": "{updates} in epoch {epoch}",
    "visiting": "Sample {sample} is {actual}",
    "quiz": "Sample {sample} is {actual}. Will it update?",
}
ONLINE_PHRASES = {
    "start": "Before the first point",
    "mistake": "Point {sample} is {label} but was guessed {guess}",
    "on the line": "Point {sample} is on the line: a mistake",
    "correct": "Point {sample} is guessed correctly: {guess}",
    "w moves": "w ← w + ηyx = {w}",
    "b moves": "b ← b + ηy  = {b}",
    "x": "x = {x}, y = {y}",
}


class Passage(NamedTuple):
    headline: str
    tone: str  # the name of a colour in the theme
    lines: list[str]


class Narrator:
    def __init__(self, log: TrainingLog) -> None:
        self.log, online = log, log.data.arriving
        self.phrases = PHRASES | (ONLINE_PHRASES if online else {})
        if log.settings.standardize:
            self.phrases["x"] += ", standardized"
        self.codes = ("−1", "+1") if online else ("0", "1")
        self.short_names = [n.removeprefix("class ").removeprefix("y = ") for n in log.data.classes]
        self.openers = [re.sub("^class ", "Class ", name) for name in log.data.classes]
        self.decimals = decimals_of(log)

    def say(self, phrase: str, **values: object) -> str:
        return self.phrases[phrase].format(**values)

    def title(self) -> str:
        return f"{self.log.data.name}, η = {self.log.settings.eta:g}"

    def counter(self, moment: Moment) -> str:
        log = self.log
        if log.data.arriving and log.epochs == 1:
            return (
                f"point {moment.visit:,} of {len(log.data):,} · {counted(moment.after, 'update')}"
            )
        counts = epoch_of(log, moment), log.epochs, moment.after, log.updates
        epoch, epochs, update, updates = (f"{count:,}" for count in counts)
        return self.say("counter", epoch=epoch, epochs=epochs, update=update, updates=updates)

    def weights(self, k: int, w: str = "w", b: str = "b", sign: str = "") -> list[str]:
        weights, bias = self.log.weights_at(k)
        lines = [self.say(w, w=vector(weights, self.decimals["w"]), sign=sign)]
        if self.log.settings.bias:
            lines.append(self.say(b, b=number(bias, self.decimals["b"]), sign=sign))
        return lines

    def score(self, k: int) -> str:
        accuracy, count = self.log.accuracy_at(k), len(self.log.data)
        wrong = round((1 - accuracy) * count)
        return self.say("score", accuracy=percent(accuracy), wrong=f"{wrong:,}", count=f"{count:,}")

    def passage(self, moment: Moment) -> Passage:
        if moment.kind == "visit":
            return self.visit(self.log.visit(moment.visit))
        state = [*self.weights(moment.after), self.score(moment.after)]
        if moment.kind == "start":
            # Online, no point has arrived that w could be scored on.
            return Passage(
                self.say("start"), "ink", state[:-1] if self.log.data.arriving else state
            )
        if moment.kind == "epoch":
            made = moment.after - moment.before
            headline = self.say(
                "epoch", epoch=f"{epoch_of(self.log, moment):,}", updates=counted(made, "update")
            )
            return Passage(headline, "alert" if made else "pocket", state)
        return self.ending(state)

    def ending(self, state: list[str]) -> Passage:
        log, pocket = self.log, self.log.pocket
        if log.data.arriving and log.epochs == 1:
            mistakes = counted(int(np.count_nonzero(log.errors)), "mistake")
            return Passage(f"{mistakes} in {counted(len(log.data), 'point')}", "ink", state)
        if log.converged:
            return Passage(f"Converged: no update in epoch {log.epochs:,}", "pocket", state)
        kept = f"pocket   {percent(pocket.accuracy)}, from epoch {pocket.epoch:,}"
        return Passage(
            f"Not converged after {counted(log.epochs, 'epoch')}", "alert", [*state, kept]
        )

    def visit(self, step: Step) -> Passage:
        settings = self.log.settings
        undecided = step.z == 0 and settings.tie == "mistake"
        headline = self.say(
            "on the line" if undecided else "mistake" if step.error else "correct",
            sample=f"{step.sample:,}",
            actual=self.openers[step.y],
            label=self.short_names[step.y],
            guess=self.short_names[step.prediction],
        )
        score = self.say("z", plus_b=" + b" * settings.bias, z=signed(step.z, self.decimals["z"]))
        if not undecided:
            relation = RELATIONS[settings.tie][step.prediction]
            score += self.say("so", relation=relation, yhat=self.codes[step.prediction])
        rules = settings.rules_at(step.visit)
        if not step.updated:
            outcome = self.weights(step.update, "w stays", "b stays")
        elif rules.standard:
            outcome = self.weights(
                step.update, "w moves", "b moves", "+" if step.error > 0 else "−"
            )
        else:
            formula = spelled(rules.on_mistake if step.error else rules.on_correct)
            outcome = [self.say("rule", rule=formula), *self.weights(step.update)]
        sample = self.say("x", x=vector(step.x, self.decimals["x"]), y=self.codes[step.y])
        return Passage(headline, "alert" if step.error else "pocket", [sample, score, *outcome])


# How z compares with 0 when the prediction is 0, and when it is 1.
RELATIONS = {
    "positive": (" < 0", " ≥ 0"),
    "negative": (" ≤ 0", " > 0"),
    "mistake": (" < 0", " > 0"),
}


@lru_cache(maxsize=8)
def narrator(log: TrainingLog) -> Narrator:
    return Narrator(log)


def sampled(count: int, most: int) -> np.ndarray:
    """At most `most` + 1 of the numbers from 0 to `count`, evenly, with both ends."""
    return np.linspace(0, count, min(count, most) + 1).round().astype(int)


def decimals_of(log: TrainingLog) -> dict[str, int]:
    features = len(log.data.features)
    weights = log.weights[sampled(log.updates, 500)]
    inputs = log.inputs[sampled(len(log.data) - 1, 500)]
    scores = weights[sampled(len(weights) - 1, 40)] @ inputs.T
    # w needs enough decimals to show a step as well as its own size.
    own = decimals_for(weights[:, :features])
    step = decimals_for(log.settings.eta * inputs[:, :features], 2) if log.settings.standard else 0
    return {
        "x": decimals_for(inputs[:, :features]),
        "w": own if own < 0 else max(own, step),
        "b": decimals_for(weights[:, features:]),
        "z": decimals_for(np.where(abs(scores) > 1e-9 * abs(scores).max(), scores, 0)),
    }
