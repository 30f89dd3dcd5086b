"""A run as it is told: its log, the choices made for its pictures, and the values views share."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from ..data.dataset import SIGNED_CODES, Array
from ..log.run import TrainingLog
from .digits import Digits, digits_of
from .geometry import Limits
from .laps import whole_of
from .moments import (
    AFTER,
    BEFORE,
    EPOCH,
    MISTAKEN,
    ROW,
    SHOWN,
    SKIPPED,
    START,
    VISIT,
    Moment,
    Phase,
    by_kind,
    cursors,
    end_of,
    from_phase,
    moment_at,
    question_of,
)
from .names import bare_label, choice, class_names, data_name, feature_names
from .numbers import COMPONENTS, general, sampled
from .values import Dot, Judged, Lookup, Now, Varying, When
from .wording import Number, Percent, Vector, joined, name, words

MOST_LISTED = 4  # classes whose weights have room


class Story:
    def __init__(
        self,
        log: TrainingLog,
        pace: str | None = None,
        digits: Digits | None = None,
        show: Sequence[str] = (),
        limits: Limits | None = None,
        counted: bool = True,
    ) -> None:
        self.show = show  # the names of the overlays
        self.limits = limits or Limits()
        self.counted = counted  # whether a moment may say how the whole run goes
        self.log, self.pace, self.digits = log, pace, digits or digits_of([log])
        self.features = len(log.data.features)
        self.upright = False  # whether its leading view stands in a tall, narrow box
        self.stretched = log.model.standardized  # whether each axis of the plane has its own scale
        self.classes = [name(text) for text in class_names(log.data)]
        self.name, self.feature_names = name(data_name(log.data)), feature_names(log.data)
        self.labels = [name(bare_label(text)) for text in log.data.classes]
        # If normals point away from y = +1, that class comes first, but keeps its usual look.
        self.away = log.data.codes == SIGNED_CODES[::-1]
        self.looks = (1, 0) if self.away else range(len(self.classes))
        self.sample_looks = 1 - log.data.y if self.away else log.data.y

    @cached_property
    def curved(self) -> bool:
        """Whether the boundary is a curve over two features."""
        log = self.log
        return log.data.given.planar and bool(log.data.lift or not (log.linear or log.several))

    def now(self, moment: Moment) -> Now:
        return cursors(self.log, moment)

    @cached_property
    def trials(self) -> list[Now]:
        """A spread of moments. Type is sized for the longest of their texts, so it never jumps."""
        log = self.log
        steps = [moment_at(log, "update", k) for k in sampled(log.updates, 16).tolist()]
        steps += [moment_at(log, "update", int(log.records[0][-1]))]
        steps += [moment_at(log, "sample", len(log.data)), moment_at(log, "epoch", log.epochs)]
        if self.pace == "epoch":
            steps = [moment_at(log, "epoch", e) for e in sampled(log.epochs, 16).tolist()]
        questions = [*map(question_of, steps[::3]), steps[len(steps) // 2]._replace(fast=True)]
        return [self.now(moment) for moment in (START, *steps, *questions, end_of(log))]

    # Values. `state` is a count of updates, such as the cursor SHOWN.

    def of_the_pocket(self, thing: Varying) -> Varying:
        """Only a run that will not converge shows its pocket unasked, which a question must not."""
        return thing if self.counted or "pocket" in self.show else by_kind(end=thing)

    def weights(self, state: Varying = SHOWN) -> Lookup:
        return Lookup(self.log.weights, state)

    @cached_property
    def to_data_units(self) -> Array:
        """The matrix that turns a row of weights into (w, b) for the data as it was given."""
        return self.log.in_original_units(np.eye(self.log.weights.shape[1])).T

    def line(self, weights: Varying) -> Dot:
        return Dot(self.to_data_units, weights)

    def wrong(self, weights: Varying) -> Judged:
        return Judged(self.log.scorer, weights, "wrong")

    def accuracy(self, state: Varying = SHOWN) -> Judged:
        return Judged(self.log.scorer, self.weights(state), "accuracy")

    def tested(self, weights: Varying, part: str) -> Judged:
        """How the test points fare."""
        assert self.log.test_scorer
        return Judged(self.log.test_scorer, weights, part)

    def test_text(self, state: Varying = SHOWN) -> Varying:
        return words("test.now", accuracy=Percent(self.tested(self.weights(state), "accuracy")))

    def z(self, state: Varying = BEFORE) -> Judged:
        """The score of the sample that is being visited."""
        return Judged(self.log.scorer, self.weights(state), "scores", ROW)

    @cached_property
    def label(self) -> Lookup:
        """The class of the sample that is being visited."""
        return Lookup(self.log.data.y, ROW)

    @cached_property
    def verdict_ink(self) -> Varying:
        return from_phase(Phase.PREDICTION, When(MISTAKEN, "alert", "pocket"), "ink")

    @cached_property
    def record(self) -> Lookup:
        """Which of the log's records the pocket holds."""
        updates = self.log.records[0]
        counts = np.diff(updates, append=self.log.updates + 1)
        return Lookup(np.arange(len(updates), dtype=np.int32).repeat(counts), SHOWN)

    @cached_property
    def pocket(self) -> Lookup:
        """The update that the pocket holds."""
        return Lookup(self.log.records[0], self.record)

    @cached_property
    def pocket_accuracy(self) -> Lookup:
        return Lookup(self.log.records[1] / len(self.log.data), self.record)

    @cached_property
    def pocket_epoch(self) -> Lookup:
        log = self.log
        return Lookup(np.array([log.pocket_at(k).epoch for k in log.records[0]]), self.record)

    # Words.

    @property
    def title(self) -> Varying:
        settings = self.log.settings
        if settings is None:
            return self.name
        if settings.relative:
            learner, eta = choice(settings.learner), general(settings.eta)
            return words("relative.title", name=self.name, learner=learner, eta=eta)
        return words("scene.title", name=self.name, eta=general(settings.eta))

    @cached_property
    def counter(self) -> Varying:
        log = whole_of(self.log)
        if log.stopped == "stream":
            return words("scene.arrivals", point=VISIT, points=len(log.data), count=SHOWN)
        if not log.epochs:
            # A history may also have steps that change nothing, which are not counted here.
            key = "scene.steps" if log.total_visits == log.updates else "scene.changes"
            return words(key, step=SHOWN, steps=log.updates)
        return words(
            "scene.counter", epoch=EPOCH, epochs=log.epochs, update=SHOWN, updates=log.updates
        )

    def x_text(self, row: Varying = ROW) -> Vector:
        return Vector(Lookup(self.log.inputs, row), self.digits.x, self.features)

    def w_text(self, state: Varying) -> Vector:
        return Vector(self.weights(state), self.digits.w, self.features)

    def b_text(self, state: Varying) -> Number:
        return Number(Lookup(self.weights(state), self.features), self.digits.b)

    def weight_lines(self, state: Varying = AFTER) -> list[Varying]:
        if self.log.several and len(self.classes) <= MOST_LISTED:
            return self.lines_by_class(state)
        if not self.log.linear:
            return [
                words(f"weights.{self.log.model.kind}", count=getattr(self.log.model, "hidden", 0))
            ]
        lines = [words("weights.w", w=self.w_text(state))]
        if self.log.model.bias:
            lines.append(words("weights.b", b=self.b_text(state)))
        return [*lines[:-1], self.in_its_units(lines[-1])]

    @cached_property
    def by_class(self) -> tuple[Array, Array]:
        """Each class's first weights, and its bias. They are made once, so a page has one copy."""
        table = self.log.weights.reshape(len(self.log.weights), len(self.classes), -1)
        return table[..., :COMPONENTS], table[..., -1]

    def lines_by_class(self, state: Varying) -> list[Varying]:
        (shown, biases), lines = self.by_class, []
        for label, text in enumerate(self.labels):
            w = Vector(Lookup(Lookup(shown, state), label), self.digits.w, self.features)
            b = Number(Lookup(Lookup(biases, state), label), self.digits.b)
            parts = [words("weights.w", w=w), words("weights.b", b=b)][: 1 + self.log.model.bias]
            lines.append(words("several.weights", name=text, weights=joined("format.list", parts)))
        return [*lines[:-1], self.in_its_units(lines[-1])]

    def in_its_units(self, text: Varying) -> Varying:
        """Standardized numbers are not those on the axes, so they must say so."""
        return words("weights.standardized", numbers=text) if self.log.model.standardized else text

    def weights_text(self, state: Varying = SHOWN) -> Varying:
        if self.log.several:  # they would not fit on one line
            return words("weights.classes")
        return joined("format.list", self.weight_lines(state))

    def accuracies_text(self, state: Varying = SHOWN) -> Varying:
        """With the test accuracy too, where there is one."""
        if not self.log.test_scorer:
            return self.accuracy_text(state)
        test = Percent(self.tested(self.weights(state), "accuracy"))
        return words("test.beside", accuracy=Percent(self.accuracy(state)), test=test)

    def accuracy_text(self, state: Varying = SHOWN) -> Varying:
        return words("accuracy.now", accuracy=Percent(self.accuracy(state)))


def stories(
    logs: Sequence[TrainingLog],
    pace: str | None = None,
    show: Sequence[str] = (),
    limits: Limits | None = None,
    counted: bool = True,
) -> list[Story]:
    counts = {len(log.data.features) for log in logs}  # a lift makes them differ
    digits = {n: digits_of([log for log in logs if len(log.data.features) == n]) for n in counts}
    told = [Story(log, pace, digits[len(log.data.features)], show, limits, counted) for log in logs]
    for story in told:  # so that lines side by side can be compared by eye
        story.stretched = any(log.model.standardized for log in logs)
    return told


def with_skips(text: Varying) -> Varying:
    key = "scene.skipped" if text else "scene.only_skipped"
    return When(SKIPPED, words(key, count=SKIPPED, rest=text), text)
