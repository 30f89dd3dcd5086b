"""A network as a diagram: the view `neuron` of a run with a hidden layer.

Places are in heights of the diagram's type, with the hidden units one above another at x = 0.
"""

import numpy as np

from ..data.dataset import Array
from ..log.network import Network, layers_of
from ..story.geometry import Point
from ..story.moments import HELD
from ..story.telling import Story
from ..story.values import Lookup, Varying, When
from ..story.wording import Number, Vector, name, unmarked, words
from .layers import Arrow, Axis, Caption, Curve, Key, View
from .neuron import LETTER, MOST_LETTERS, PEN, SUM, pill, subscript, text

MOST_INPUTS = 5  # of more, those with the largest weights are drawn
MOST_WRITTEN = 6, 3  # hidden units and inputs, up to which there is room for the numbers
DECIMALS, WIRE = 2, 3.5  # and the length of a wire
LEVELS, WIDEST = 12, 0.42  # of a wire's width, up to that of the run's largest weight; in ems
WIDTHS = 0.04 + WIDEST * abs(np.linspace(-1, 1, 2 * LEVELS + 1))
INKS = ("class0",) * LEVELS + ("frame",) + ("class1",) * LEVELS


def view(story: Story, model: Network) -> View:
    log, count = story.log, model.hidden
    units, output = layers_of(log.weights, count)
    sizes = abs(units[-1, :, :-1]).sum(axis=0)
    columns = sorted(np.argsort(-sizes, kind="stable")[:MOST_INPUTS].tolist())
    written = count <= MOST_WRITTEN[0] and story.features <= MOST_WRITTEN[1]
    radius = 1.55 if written else 0.7
    half = LETTER * (3.4 * max(story.features, 2) + 3.2) if written else 1.3
    heights = stacked(count, 2 * radius + (0.6 if written else 0.2))
    inputs = stacked(len(columns), max(2.4, np.ptp(heights) / len(columns)))
    start, end = (-half - WIRE, half + WIRE + 3.4) if written else (-2 * WIRE, 2 * WIRE)
    largest = max(abs(units[..., columns]).max(), abs(output[:, :-1]).max())
    now = story.weights(HELD)

    wires, nodes = list[Varying](), list[Varying]()
    for unit, y in enumerate(heights):
        for column, low in zip(columns, inputs, strict=True):
            wires.append(wire((start, low), (0.3 - half, y), units[:, unit, column] / largest))
        bend = half + 3.6 if written else half  # a level stretch to write its weight on
        wires.append(wire((bend, y), (end, 0), output[:, unit] / largest))
        title = words("network.unit", index=subscript(unit))
        nodes.append(pill((0, y), 2 * half, radius))
        if written:
            own = Lookup(units[:, unit].copy(), HELD)
            w = Vector(own, (DECIMALS,) * story.features, story.features)
            b = Number(Lookup(own, story.features), DECIMALS)
            v = Number(Lookup(now, units[0].size + unit), DECIMALS)
            wires.append(wire((0, y), (bend, y), output[:, unit] / largest))
            nodes += [
                text(words("network.numbers", unit=title, b=b), (0, y + 0.65)),
                text(words("weights.w", w=w), (0, y - 0.6)),
                text(v, (half + 0.2, y + 0.95), 0),
            ]
        else:
            nodes.append(text(title, (0, y)))

    titles = [name(story.feature_names[column]) for column in columns]
    room = LETTER * min(max(len(unmarked(title)) for title in titles), MOST_LETTERS) + 0.4
    left, right = start - 1.2 - room, end + SUM + 2.8
    for title, y in zip(titles, inputs, strict=True):
        label = text(title, (start - 1, y), 1)._replace(room=room / (right - left))
        nodes += [pill((start, y), 1.2, 0.6), label]
    c = words("network.c", c=Number(Lookup(now, model.width - 1), DECIMALS))
    nodes += [
        pill((end, 0), 2 * SUM, SUM),
        text(words("neuron.sum"), (end, 0))._replace(height=1.5),
        Arrow((end + SUM, 0), (end + SUM + 1.6, 0), "ink", PEN),
        text(words("neuron.plain_z"), (end + SUM + 1.9, 0), 0),
        text(c, (end - 0.7, -SUM - 1.1), 0),
    ]
    top = max(heights[0] + radius + 0.6, inputs[0] + 1, 3.4)
    heading = When(HELD, words("network.after", count=HELD), words("network.start"))
    notes = [Caption(words("network.formula"), "muted")]
    if left_out := story.features - len(columns):
        notes.append(Caption(words("network.left_out", count=left_out), "muted"))
    return View(
        Axis((left, right + 0.6), ticks="none"),
        Axis((-top, top), ticks="none"),
        [wires, nodes],
        [Caption(heading)],
        notes,
        [Key("line", f"class{c}", words(f"network.sign{c}")) for c in (0, 1)],
        equal=True,
        needs=(0.8 * (right - left), 1.5 * top + 5),
    )


def stacked(count: int, gap: float) -> list[float]:
    """Heights from the top down, centred on 0."""
    return [gap * ((count - 1) / 2 - place) for place in range(count)]


def wire(start: Point, end: Point, shares: Array) -> Curve:
    """As wide as its weight is large, and coloured by its sign. `shares` are of the largest."""
    levels = np.sign(shares) * np.ceil(abs(shares) * LEVELS) + LEVELS
    level = Lookup(levels.astype(np.int8), HELD)
    x, y = np.transpose([start, end])
    return Curve(x.copy(), y.copy(), Lookup(INKS, level), Lookup(WIDTHS, level))
