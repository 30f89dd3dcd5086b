"""The perceptron as a diagram: inputs, weights as wires, their sum, the step and ŷ.

Places are in heights of the diagram's type, with the middle of Σ at (0, 0).
"""

from collections.abc import Sequence

import numpy as np

from ..data.dataset import SUBSCRIPTS, Array
from ..log.network import Network
from ..story.geometry import Point
from ..story.moments import HELD, MOVED, ROW, SAMPLED, SLOW, Phase, from_phase
from ..story.numbers import decimals_for, number, sampled
from ..story.telling import Story
from ..story.values import Judged, Lookup, Varying, When
from ..story.wording import Number, name, unmarked, words
from .layers import Arrow, Axis, Caption, Curve, Label, Marker, Region, View

MOST_INPUTS, SOME_INPUTS = 4, 3  # of more features, only those with the largest weights are drawn
LETTER, MOST_LETTERS = 0.62, 14  # about how wide a letter is; and the room for a user's name
NODE, SUM, STEP = 1.15, 1.45, 1.4  # half the height of an input, of Σ and of the step's box
STEP_AT, OUTPUT_AT, FAN = 4.6, 7.6, 3.6  # FAN is how far from Σ the wires turn towards it
WIDTHS = np.linspace(0, 0.9, 31)  # of a wire, from a weight of 0 to the largest of the run
PEN = 0.11


def view(story: Story) -> View:
    if isinstance(story.log.model, Network):
        from . import network  # which builds on this module

        return network.view(story, story.log.model)
    return Diagram(story).view()


def pill(centre: Point, width: float, radius: float) -> list[Region | Curve]:
    """A circle, stretched to hold a long number."""
    turn = np.linspace(-np.pi / 2, np.pi / 2, 15)
    x, y = width / 2 - radius + radius * np.cos(turn), radius * np.sin(turn)
    x, y = centre[0] + np.r_[x, -x, x[0]], centre[1] + np.r_[y, -y, y[0]]
    return [Region(x, y, "paper"), Curve(x, y, "ink", PEN)]


def ribbons(start: Point) -> tuple[Array, Array]:
    """For each of the WIDTHS, the outline of a wire that runs level and then turns towards Σ."""
    middle = np.array([complex(*start), complex(-FAN, start[1]), 0])
    square = 1j * np.exp(1j * np.angle(-middle[1]))  # to its last stretch
    sides = np.outer(WIDTHS / 2, [1j, (1j + square) / (1 + square.imag), square])
    outline = np.hstack([middle + sides, (middle - sides)[:, ::-1]])
    return outline.real.copy(), outline.imag.copy()


def text(words: Varying, at: Point, align: float = 0.5, ink: Varying = "ink") -> Label:
    return Label(words, at, ink, align, height=1)


def subscript(column: int) -> str:
    return str(column + 1).translate(SUBSCRIPTS)


class Diagram:
    def __init__(self, story: Story) -> None:
        self.story, self.log = story, story.log
        log, features = story.log, story.features
        self.columns = list(range(features))
        if features > MOST_INPUTS:
            largest = np.argsort(-abs(log.weights[-1, :features]), kind="stable")
            self.columns = sorted(largest[:SOME_INPUTS].tolist())
        self.left_out = features - len(self.columns)
        self.columns += [features] if log.model.bias else []

        # Wires that changed with every fast step would flash, so they show one now and then.
        held_row = np.append(-1, log.rows)
        self.row = When(SLOW, ROW, Lookup(held_row.clip(0), HELD))
        self.sampled = When(SLOW, SAMPLED, Lookup(held_row >= 0, HELD))
        self.weights = story.weights(HELD)

    def view(self) -> View:
        right = OUTPUT_AT + self.output_room()
        inputs, left, top = self.inputs(right)
        layers = [inputs, self.sum(), self.step(), self.output(self.output_room() / (right - left))]
        half = max(top + NODE + 0.6, 4)
        x, y = Axis((left, right), ticks="none"), Axis((-half, half), ticks="none")
        notes = [Caption(self.story.in_its_units(words("neuron.numbers")), "muted")]
        needs = 0.8 * (right - left) + 1, 1.9 * half + 3
        notes = notes if self.log.model.standardized else []
        return View(x, y, layers, [self.headline()], notes, equal=True, needs=needs)

    def headline(self) -> Caption:
        sample = Lookup(np.arange(1, len(self.log.data) + 1), self.row)
        start, after, first, again = (
            words(f"neuron.{key}", sample=sample, update=HELD)
            for key in ("start", "after", "sample", "again")
        )
        slow = from_phase(Phase.DONE, When(MOVED, again, first), first)
        return Caption(When(self.sampled, When(SLOW, slow, again), When(HELD, after, start)))

    def numbers(self, table: Array, row: Varying, usual: Sequence[int]) -> list[Number]:
        """One for each column drawn, with the decimals that the arithmetic gives it."""
        some = table[sampled(len(table) - 1, 500)]
        return [
            Number(
                Lookup(row, j),
                usual[j] if j < len(usual) else decimals_for(np.append(some[:, j], 0)),
            )
            for j in self.columns
        ]

    def letters(self, table: Array, numbers: list[Number]) -> int:
        """The length of the longest of these numbers, at any time."""
        return max(
            len(number(end, shown.decimals))
            for j, shown in zip(self.columns, numbers, strict=True)
            for end in (table[:, j].min(), table[:, j].max())
        )

    def inputs(self, right: float) -> tuple[list[Varying], float, float]:
        """The inputs with their wires, how far left they reach, and how high the first is."""
        log, digits = self.log, self.story.digits
        xs = self.numbers(log.inputs, Lookup(log.inputs, self.row), digits.x)
        ws = self.numbers(log.weights, self.weights, digits.w)
        node = max(2 * NODE, LETTER * self.letters(log.inputs, xs) + 1)
        wire = (
            LETTER * (self.letters(log.weights, ws) + 4 + len(subscript(max(self.columns)))) + 0.6
        )
        start, names = (
            -FAN - wire,
            [name(self.story.feature_names[j]) for j in self.columns if j < self.story.features],
        )
        room = LETTER * min(max(len(unmarked(title)) for title in names), MOST_LETTERS) + 0.4
        left = start - node - room - 0.4

        rows = len(self.columns) + bool(self.left_out)
        heights = ((rows - 1) / 2 - np.arange(rows)) * (3.7 if rows <= 3 else 2.8)
        top, layers = float(heights[0]), list[Varying]()
        if self.left_out:
            rest = words("neuron.others", count=self.left_out)
            layers.append(text(rest, (start - node, heights[SOME_INPUTS] + 0.2), 0, "muted"))
            heights = np.delete(heights, SOME_INPUTS)
        largest = abs(log.weights[:, self.columns]).max() or 1
        for n, (j, y) in enumerate(zip(self.columns, heights.tolist(), strict=True)):
            centre = start - node / 2, y
            layers += [self.wire(j, centre, largest), pill(centre, node, NODE)]
            if j == self.story.features:
                layers.append(text("1", centre))
                weight = words("weights.b", b=ws[n])
            else:
                title = text(names[n], (start - node - 0.4, y), 1, "muted")
                layers += [
                    title._replace(room=room / (right - left)),
                    When(self.sampled, text(xs[n], centre)),
                ]
                weight = words("neuron.weight", index=subscript(j), w=ws[n])
            layers.append(text(weight, (start + 0.5, y + 1.15), 0))
        return layers, left, top

    def wire(self, column: int, start: Point, largest: float) -> list[Region | Curve]:
        """As wide as its weight is large, and in the colour of the class that it votes for."""
        weights = self.log.weights[:, column]
        level = Lookup(np.ceil(abs(weights) / largest * (len(WIDTHS) - 1)).astype(np.int8), HELD)
        sign = Lookup(np.sign(weights).astype(np.int8) + 1, HELD)
        negative, positive = (f"class{look}" for look in self.story.looks)
        ink = Lookup((negative, "frame", positive), sign)
        x, y = (Lookup(table, level) for table in ribbons(start))
        return [Region(x, y, ink), Curve(x, y, ink, 0.07)]  # the curve smooths its edges

    def z(self) -> Judged:
        return Judged(self.log.scorer, self.weights, "scores", self.row)

    def revealed(self, phase: Phase, then: Varying, otherwise: Varying = None) -> Varying:
        return When(self.sampled, from_phase(phase, then, otherwise), otherwise)

    def sum(self) -> list[Varying]:
        z = words("neuron.z", z=Number(self.z(), self.story.digits.z))
        return [
            pill((0, 0), 2 * SUM, SUM),
            text(words("neuron.sum"), (0, 0))._replace(height=1.5),
            Arrow((SUM, 0), (STEP_AT - STEP, 0), "ink", PEN),
            text(self.revealed(Phase.SCORE, z, words("neuron.plain_z")), (-0.3, -SUM - 1.3), 0),
        ]

    def step(self) -> list[Varying]:
        box = STEP * np.array([(-1, 1, 1, -1, -1), (-1, -1, 1, 1, -1)])
        stair = 0.65 * STEP * np.array([(-1, 0, 0, 1), (-0.9, -0.9, 0.9, 0.9)])
        return [
            Curve(STEP_AT + box[0], box[1], "ink", PEN),
            Curve(STEP_AT + stair[0], stair[1], "ink", PEN),
            text(words("neuron.step"), (STEP_AT, STEP + 0.9), ink="muted"),
            Arrow((STEP_AT + STEP, 0), (OUTPUT_AT - 0.3, 0), "ink", PEN),
        ]

    def output_room(self) -> float:
        guesses = [unmarked(title) for title in self.story.labels]
        guesses += [words("neuron.tie")] if self.log.model.tie == "mistake" else []
        return LETTER * (min(max(map(len, guesses)), MOST_LETTERS) + 5)

    def output(self, room: float) -> list[Varying]:
        """ŷ, its place on the step, and y."""
        story, label = self.story, Lookup(self.log.data.y, self.row)
        wrong = Lookup(story.wrong(self.weights), self.row)
        predicted, ink = When(wrong, Lookup((1, 0), label), label), When(wrong, "alert", "pocket")
        spots = [(STEP_AT + side * 0.4 * STEP, side * 0.585 * STEP) for side in (-1, 1)]
        guess: Varying = Lookup(story.labels, predicted)
        spot: Varying = Lookup(spots, predicted)
        if self.log.model.tie == "mistake":  # z = 0 then predicts neither class
            guess = When(self.z(), guess, words("neuron.tie"))
            spot = When(self.z(), spot, (STEP_AT, 0))
        answer = [
            Marker(spot, "circle", ink, 0.6),
            text(words("neuron.guess", guess=guess), (OUTPUT_AT, 0), 0, ink)._replace(
                bold=True, room=room
            ),
        ]
        unknown = When(
            self.sampled,
            words("neuron.guess", guess=words("neuron.unknown")),
            words("neuron.plain_guess"),
        )
        actual = words("neuron.actual", actual=Lookup(story.labels, label))
        return [
            self.revealed(Phase.PREDICTION, answer, text(unknown, (OUTPUT_AT, 0), 0)),
            When(self.sampled, text(actual, (OUTPUT_AT, -1.4), 0, "muted")._replace(room=room)),
        ]
