"""Weight space: each sample is a line, and the weights that get all of them right are a cone.

Two weights make the plane. With a third, the plane is the slice at its present value, so the
point is truly on or off each sample's right side. With more, the slice stands still.
"""

import numpy as np

from ..analysis.theory import is_separable, signed_inputs
from ..data.dataset import SUBSCRIPTS, Array
from ..log.scoring import directions, lengths
from ..story.cone import cone_slice, share_within
from ..story.geometry import Box, Span, padded
from ..story.moments import AFTER, BEFORE, GLIDE, HELD, MOVED, ROW, SAMPLE, SAMPLED, SHOWN, SLOW
from ..story.numbers import sampled
from ..story.telling import Story
from ..story.values import Dot, Judged, Lookup, Mix, Varying, When
from ..story.wording import Number, joined, name, words
from .layers import Arrow, Axis, Caption, Curve, Key, Label, Line, Marker, Normal, Side, View
from .plane import ORIGIN_LINES

FEW = 12  # so many samples are each drawn and numbered
FEWEST_LINES, MOST_LINES = 8, 12  # of more samples; the walls of the cone come first
MOST_ARROWS = 16  # updates that are each an arrow
MOST_TURNS, THINNED = 1000, 200  # a path through more updates goes through only so many
SLIVER, ROOMY = 0.02, 0.08  # shares of the window: a cone that needs strong ink; that holds a label
MOST_FEATURES = 100  # with more, asking whether the whole cone is empty takes too long
BEYOND = 8  # the cone is worked out this many windows wide, since a chart may widen its spans


def view(story: Story) -> View:
    space = Space(story)
    tips = story.log.weights[:, space.pair]
    old, new = (Dot(space.flatten, story.weights(state)) for state in (BEFORE, AFTER))
    here = Mix(old, new, GLIDE)
    cone, sliver = space.cone(), space.share < SLIVER
    layers = [
        None if sliver else cone,
        ORIGIN_LINES,
        path(tips) if story.log.updates > MOST_ARROWS else None,
        space.lines(),
        cone if sliver else None,
        When(SLOW, When(SAMPLED, space.visited())),
        arrows(tips) if story.log.updates <= MOST_ARROWS else None,
        Marker(tuple(tips[0].tolist()), "circle", "muted", 0.5),
        Label(words("space.start"), tuple(tips[0].tolist()), align=1, shift=(-0.4, -0.8)),
        Marker(here, "circle", "paper", 0.85),
        When(MOVED, Arrow(old, here, "alert", 0.16)),
        Marker(here, "circle", "ink", 0.6),
    ]
    x, y = map(Axis, space.spans, map(space.axis_name, space.pair))
    heading = [Caption(words("space.title"))]
    return View(
        x, y, layers, heading, space.notes(), space.keys(), True, space.equal, True, (22, 22)
    )


def path(tips: Array) -> Curve:
    """Where the weights have been."""
    updates = len(tips) - 1
    states = sampled(updates, updates if updates <= MOST_TURNS else THINNED)
    return Curve(tips[states, 0], tips[states, 1], "frame", 0.09, SHOWN, states)


def arrows(tips: Array) -> Varying:
    states, ends = np.arange(len(tips)), list(map(tuple, tips.tolist()))
    return [
        When(Lookup(states >= k, SHOWN), Arrow(ends[k - 1], ends[k], "ink", 0.13))
        for k in range(1, len(tips))
    ]


def window(places: Array) -> tuple[list[Span], bool]:
    """These places and the origin. On one scale, a step is seen to be square to its line."""
    spans = np.array([padded(np.append(column, 0), 0.25) for column in places.T])
    sizes = np.ptp(spans, axis=1)
    return [(low, high) for low, high in spans.tolist()], bool(sizes.max() <= 6 * sizes.min())


def feet(lines: Array, reach: float) -> Array:
    """Each line's nearest point to the origin, if that is within reach."""
    sizes = lengths(lines[:, :2])
    near = (sizes > 0) & (abs(lines[:, 2]) <= reach * sizes)
    return np.asarray(directions(lines[near, :2]) * (-lines[near, 2] / sizes[near])[:, None])


class Space:
    def __init__(self, story: Story) -> None:
        self.story, self.log = story, story.log
        log, width = story.log, story.log.weights.shape[1]
        self.pair = [0, 1]
        if width > 3:
            travel = np.ptp(log.weights[:, : story.features], axis=0)
            self.pair = sorted(np.argsort(-travel, kind="stable")[:2].tolist())
        self.flatten = np.eye(width)[self.pair]
        self.moves, self.exact = width == 3, width <= 3

        # A sample is right where a·x + b·y + c·depth > 0. Only a third weight changes the depth.
        self.anchor = log.updates if log.accuracy == 1 else log.pocket.update
        signed = signed_inputs(log)
        rest = np.ones(1) if self.moves else np.delete(log.weights[self.anchor], self.pair)
        self.table = np.column_stack([signed[:, self.pair], np.delete(signed, self.pair, 1) @ rest])
        self.depths = log.weights[:, 2] if self.moves else np.ones(1)
        places = log.weights[:, self.pair]
        if len(signed) <= FEW:
            at_anchor = self.table * (1, 1, self.depths[self.anchor] if self.moves else 1)
            places = np.vstack([places, feet(at_anchor, 2 * lengths(places).max())])
        self.spans, self.equal = window(places)
        self.find_walls()
        (left, right), (bottom, top) = self.spans
        walls, box = self.table[self.walls], Box(left, bottom, right, top)
        depths = np.unique(self.depths)
        self.share = max(  # the most of the window that the cone takes
            share_within(walls * (1, 1, depth), box)
            for depth in depths[sampled(len(depths) - 1, 20)]
        )
        self.drawn = self.chosen_lines()

    def find_walls(self) -> None:
        """Slices on one side of the origin differ only in scale, so one serves for like depths."""
        longest = np.full(2, np.abs(self.spans).max()) if self.equal else np.abs(self.spans).max(1)
        walls, self.met = list[int](), np.zeros(len(self.depths), bool)
        kinds = np.sign(self.depths) + 1j * (np.frexp(self.depths)[1] // 4)
        for kind in np.unique(kinds):
            lines = self.table * (1, 1, min(self.depths[kinds == kind], key=abs))
            found = cone_slice(lines, self.log.scorer.tie_is_right, tuple(BEYOND * longest))
            self.met[kinds == kind] = not found.empty
            walls = walls + found.walls if found.empty else found.walls + walls
        self.walls = list(dict.fromkeys(walls))

    def chosen_lines(self) -> list[int]:
        """All of a few samples. Of many, the cone's walls, and then those that updated most."""
        rows, visible = self.log.rows, lengths(self.table[:, :2]) > 0
        updates = np.bincount(rows[rows >= 0], minlength=len(visible))
        updates[self.walls] = len(rows) + np.arange(len(self.walls), 0, -1)
        wanted = np.argsort(-updates, kind="stable")
        most = np.clip(len(self.walls), FEWEST_LINES, MOST_LINES) if len(visible) > FEW else FEW
        return sorted(wanted[visible[wanted]][:most].tolist())

    def line(self, row: int) -> Varying:
        a, b, c = self.table[row].tolist()
        if not self.moves:
            return a, b, c
        return Dot(np.array([(a, 0), (b, 0), (0, c)]), (1, Lookup(self.story.weights(HELD), 2)))

    def meets_cone(self) -> Varying:
        return Lookup(self.met, HELD) if self.moves else bool(self.met[0])

    def cone(self) -> Varying:
        clear = self.share > ROOMY and not self.moves and self.log.updates <= MOST_ARROWS
        ink, label = (
            "pocket" if self.share < SLIVER else "cone",
            words("space.cone") if clear else "",
        )
        side = Side(list(map(self.line, self.walls)), ink, True, label, "pocket")
        return When(self.meets_cone(), side) if self.moves else side if self.met[0] else None

    def lines(self) -> Varying:
        y = self.story.sample_looks
        lines: list[Varying] = [
            Line(self.line(row), f"class{y[row]}", 0.1, avoided=False) for row in self.drawn
        ]
        if len(y) > FEW:
            return lines
        return lines + [
            Normal(self.line(row), f"wrong{y[row]}", str(row + 1), 1.2) for row in self.drawn
        ]

    def visited(self) -> Varying:
        """The line of the sample at hand. In a slice that stands still, w is not on its plane."""
        if not self.exact:
            return None
        label = words("space.sample", sample=SAMPLE)
        # z for this sample, of the weights (1, 0, 0), (0, 1, 0) and (0, 0, the third as it is).
        third = Dot(np.diag(1 - self.flatten.sum(axis=0)), self.story.weights(HELD))
        line = tuple(Judged(self.log.scorer, w, "scores", ROW) for w in (*self.flatten, third))
        return Line(line, self.story.verdict_ink, 0.16, label=label, bold=True)

    def weight_name(self, column: int) -> str:
        key = "space.w" if column < self.story.features else "space.b"
        return str(words(key, index=str(column + 1).translate(SUBSCRIPTS)))

    def axis_name(self, column: int) -> Varying:
        text, features = self.weight_name(column), self.story.feature_names
        if not self.exact:
            text = words("space.named", weight=text, name=name(features[column]))
        return self.story.in_its_units(text)

    def notes(self) -> list[Varying]:
        log, digits, count = self.log, self.story.digits, len(self.log.data)
        notes = []
        if self.moves:
            value = Number(
                Lookup(self.story.weights(HELD), 2), digits.b if log.model.bias else digits.w[2]
            )
            notes.append(words("space.slice", weight=self.weight_name(2), value=value))
        elif not self.exact:
            key = "space.fixed_slice" if self.anchor == log.updates else "space.pocket_slice"
            notes.append(words(key, count=log.weights.shape[1] - 2))
        if len(self.drawn) < count and count > FEW:
            notes.append(words("space.some", shown=len(self.drawn), count=count))
        elif count <= FEW:
            notes.append(words("space.sides"))
            if lineless := [str(row + 1) for row in range(count) if row not in self.drawn]:
                samples = joined("format.list", lineless)
                notes.append(words("space.lineless", count=len(lineless), samples=samples))
        verdict = Caption(
            words("space.missed" if log.weights.shape[1] > 2 else "space.thin"), "muted"
        )
        if not self.met.any() and self.story.features <= MOST_FEATURES and not is_separable(log):
            verdict = Caption(words("space.empty"), "alert")
        key = "space.met" if self.share and not self.moves else "space.met_somewhere"
        met = Caption(words(key, count=count), "pocket")
        return [When(self.meets_cone(), met, verdict), *(Caption(note, "muted") for note in notes)]

    def keys(self) -> list[Key]:
        keys = [
            Key("line", f"class{c}", text)
            for c, text in sorted(zip(self.story.looks, self.story.classes, strict=True))
        ]
        text, updates = words("space.path" if self.exact else "space.shadow"), self.log.updates
        if updates > MOST_TURNS:
            text = words("space.thinned", path=text, every=round(updates / THINNED))
        return [*keys, Key("line", "frame" if updates > MOST_ARROWS else "ink", text)]
