"""Where the features are pixels, w is a picture too: w, plus or minus the sample, is the new w."""

import numpy as np

from ..analysis.theory import follows_standard_rule
from ..data.dataset import Array, Dataset
from ..story.geometry import Span
from ..story.moments import (
    AFTER,
    BEFORE,
    GLIDE,
    HELD,
    MOVED,
    ROW,
    SAMPLED,
    SECRET,
    SLOW,
    Phase,
    by_kind,
    from_phase,
)
from ..story.numbers import decimals_for, general
from ..story.telling import Story
from ..story.values import Lookup, Minus, Mix, Varying, When
from ..story.wording import Number, words
from . import arithmetic
from .layers import GREYS, VOTES, Axis, Caption, Image, Label, View

# The longer side of a picture is 1.
GAP, BENEATH = 0.27, 0.44  # between the pictures, and for the words and the scale under them
PLACES = 0, 1 + GAP, 2 + 2 * GAP
WIDTH = PLACES[-1] + 1
VERBS = "subtracted", "added"  # what becomes of a mistaken sample of each class


def view(story: Story) -> View:
    strip = Strip(story)
    step = When(SLOW, strip.slow_step(), When(HELD, strip.held_step(), strip.overview(HELD)))
    layers = [by_kind(step, start=strip.overview(0), end=strip.overview(AFTER)), strip.scale()]
    heading = [strip.headline(), When(SECRET, None, Caption(story.accuracies_text(HELD)))]
    x = Axis((-0.02, WIDTH + 0.02), ticks="none")
    y = Axis((-BENEATH, strip.height + 0.02), ticks="none")
    return View(x, y, layers, heading, equal=True, leads=True, needs=(28, 16))


def proportions(data: Dataset) -> tuple[float, float]:
    """A picture's width and height. Its pixels are square unless that would make it a sliver."""
    assert data.shape
    height, width = np.maximum(np.divide(data.shape, max(data.shape)), 0.3).tolist()
    return width, height


def picture(data: Dataset, pixels: Varying, x: Span, y: Span) -> Image:
    assert data.shape
    low, high = float(data.X.min()), float(data.X.max())
    return Image(pixels, data.shape, x, y, (low, high if high > low else low + 1), GREYS)


def largest_so_far(weights: Array) -> Array:
    """After each update, the size of the largest weight yet. While all are 0, the first to come."""
    sizes = np.maximum.accumulate(np.maximum(weights.max(axis=1), -weights.min(axis=1)))
    return np.asarray(np.maximum(sizes, sizes[(sizes > 0).argmax()] or 1))


class Strip:
    """Three pictures in a row."""

    def __init__(self, story: Story) -> None:
        self.story, self.log = story, story.log
        self.width, self.height = proportions(story.log.data)
        sizes = largest_so_far(self.log.weights[:, : story.features])
        state, self.decimals = When(SLOW, AFTER, HELD), decimals_for(np.append(sizes, 0))
        self.span = Lookup(-sizes, state), Lookup(sizes, state)
        # Under other rules, or in other units, the sample is not what is added.
        self.literal = follows_standard_rule(self.log) and not self.log.model.standardized

    def box(self, place: int) -> tuple[Span, Span]:
        middle = PLACES[place] + 0.5
        return (middle - self.width / 2, middle + self.width / 2), (0, self.height)

    def caption(self, place: int, text: Varying) -> Label:
        return Label(text, (PLACES[place] + 0.5, 0), "ink", 0.5, (0, -0.95), room=1.1 / WIDTH)

    def weights(self, place: int, values: Varying, text: Varying) -> Varying:
        assert self.log.data.shape
        image = Image(values, self.log.data.shape, *self.box(place), self.span, VOTES)
        return [image, self.caption(place, self.story.in_its_units(text))]

    def pixels(self, place: int, values: Varying, text: Varying) -> Varying:
        return [picture(self.log.data, values, *self.box(place)), self.caption(place, text)]

    def sign(self, place: int, key: str) -> Label:
        at = PLACES[place] + 1 + GAP / 2, self.height / 2
        return Label(words(f"image.{key}"), at, "ink", 0.5, height=0.19)

    def sample(self, row: Varying, eta: float = 1) -> Varying:
        key = "image.sample" if eta == 1 else "image.scaled"
        text = words(key, eta=general(eta), sample=self.number_of(row))
        return self.pixels(1, Lookup(self.log.data.X, row), text)

    def number_of(self, row: Varying) -> Lookup:
        return Lookup(np.arange(1, len(self.log.data) + 1), row)

    def overview(self, state: Varying) -> Varying:
        """With no step to show: w, beside what it has to tell apart."""
        data = self.log.data
        means = [
            self.pixels(c, data.X[data.y == c].mean(axis=0), words("image.mean", name=title))
            for c, title in enumerate(self.story.classes)
            if (data.y == c).any()
        ]
        return [means, self.weights(2, self.story.weights(state), words("image.now"))]

    def update(self, before: Varying, after: Varying, row: Varying, single: Varying) -> Varying:
        """`single` says whether the weights moved for one known sample."""
        old, new = self.story.weights(before), self.story.weights(after)
        step: Varying = [
            self.sign(0, "plus"),
            self.weights(1, Minus(new, old), words("image.change")),
        ]
        if self.literal and self.log.settings:
            signs = self.sign(0, "minus"), self.sign(0, "plus")
            sign = Lookup(signs, Lookup(self.log.data.y, row))
            step = When(single, [sign, self.sample(row, self.log.settings.eta)], step)
        return [
            self.weights(0, old, words("image.before")),
            step,
            self.sign(1, "equals"),
            self.weights(2, Mix(old, new, When(SLOW, GLIDE, 1)), words("image.after")),
        ]

    def slow_step(self) -> Varying:
        old = self.story.weights(BEFORE)
        waiting = from_phase(Phase.UPDATE, words("image.unchanged"), words("image.waiting"))
        still = [
            self.weights(0, old, words("image.before")),
            from_phase(Phase.UPDATE, None, self.sign(0, "unknown")),
            When(SAMPLED, self.sample(ROW)),
            self.weights(2, old, waiting),
        ]
        return When(MOVED, self.update(BEFORE, AFTER, ROW, SAMPLED), still)

    def held_step(self) -> Varying:
        """Pictures that changed with every fast step would flash, so they show one now and then."""
        before = Lookup(np.arange(-1, self.log.updates), HELD)
        return self.update(before, HELD, Lookup(self.log.rows, before), True)

    def headline(self) -> Varying:
        story = self.story
        usual = arithmetic.view(story).heading
        if self.literal:
            fields = {
                "sample": self.number_of(ROW),
                "actual": Lookup(story.labels, story.label),
                "guess": Lookup(story.labels[::-1], story.label),
            }
            told, tied = (
                Lookup([words(f"image.{tie}{verb}", **fields) for verb in VERBS], story.label)
                for tie in ("", "tie_")
            )
            text = When(story.z(), told, tied) if self.log.model.tie == "mistake" else told
            usual = When(When(SAMPLED, MOVED), Caption(text, "alert"), usual)
        return When(SLOW, usual, Caption(words("image.update", update=HELD)))

    def scale(self) -> Varying:
        """What the colours of w mean."""
        left, right, middle = PLACES[1] + 0.1, PLACES[1] + 0.9, 0.1 - BENEATH
        shades = np.arange(len(VOTES))
        up = middle - 0.035, middle + 0.035
        bar = Image(shades, (1, len(VOTES)), (left, right), up, (0, len(VOTES) - 1), VOTES)
        negative, positive = (
            words(f"image.for_{side}", name=title, weight=Number(end, self.decimals))
            for side, title, end in zip(
                ("negative", "positive"), self.story.labels, self.span, strict=True
            )
        )
        return [
            bar,
            Label(negative, (left, middle), "wrong0", 1, (-0.5, 0), room=left / WIDTH),
            Label(positive, (right, middle), "wrong1", 0, (0.5, 0), room=left / WIDTH),
        ]
