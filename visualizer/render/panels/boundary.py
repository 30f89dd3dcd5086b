"""The decision boundary over the points."""

from math import hypot

import numpy as np

from ...data.dataset import Array
from ...log.scoring import ON_THE_LINE
from ...story.geometry import Box, Plane, Point, around, between, cut, glide
from ...story.moments import Moment, end_of
from ...story.numbers import percent
from ..chart import SMALL
from ..fonts import fitting_size
from ..marks import SHAPES, Area, Cloud, Line, Mark, Markers, dotted
from .labels import ALONG, Crowding, Labeller
from .points import PlanePanel, point_inks, point_keys, verdict_ink


class Boundary(PlanePanel):
    ink, ground = "ink", "tint0"

    def prepare(self) -> None:
        self.lay_out(self.plane_box(), point_keys(self.log))
        self.backdrop.insert(0, Area(self.chart.box.corners, self.ground))
        self.crowding = Crowding(self.points, self.chart.box, self.field.size / 2)
        self.outline = self.chart.outline()
        self.scorer = self.log.scorer.reordered(self.log.order)
        self.place_of = self.log.order.argsort()
        self.look_if_wrong = (2 * self.field.classes + 1).astype(np.uint8)

    def plane_box(self) -> Box:
        return self.box

    def plane(self, weights: Array) -> Plane:
        return self.chart.plane(*self.log.in_original_units(weights).tolist())

    def weights(self, moment: Moment) -> Array:
        if moment.glide in (0, 1):
            return np.asarray(self.log.weights[moment.settled])
        before, after = self.log.weights[moment.before], self.log.weights[moment.after]
        old, new = glide(self.plane(before), self.plane(after), moment.glide, self.chart.box)
        return np.asarray(old * before + new * after)

    def marks(self, moment: Moment) -> list[Mark]:
        chart, weights = self.chart, self.weights(moment)
        plane = self.plane(weights)
        positive, ends = cut(chart.box.corners, plane)
        labels = Labeller(self.crowding, SMALL * self.em, [plane], [])
        look = self.look_if_wrong - self.scorer.right(weights).view(np.uint8)
        arrived = min(moment.visit, len(look)) if self.log.data.arriving else len(look)
        marks = [*self.sides(plane, positive, labels), *self.guides, self.outline]
        marks.append(Cloud(self.field, arrived, point_inks(self.log), look))

        old_ends: tuple[Point, ...] = ()
        if moment.before != moment.after and moment.glide > 0:
            old = self.plane(self.log.weights[moment.before])
            if old_ends := cut(chart.box.corners, old)[1]:
                marks.append(dotted(old_ends[0], old_ends[1], self.em, "muted"))
                labels.lines.append(old)
        if ends:
            marks.append(Line(ends, self.em / 5.5, self.ink))
        if moment.kind == "visit":
            marks += self.visited(moment, look, labels)
        if not ends and moment.glide in (0, 1):
            marks += labels.notice(self.words.say("off-screen" if any(plane[:2]) else "no line"))
        marks += self.names(plane, ends, labels)
        if old_ends:
            marks += labels.beside("before", "muted", old_ends, old)
        return marks

    def visited(self, moment: Moment, look: Array, labels: Labeller) -> list[Mark]:
        """The sample, brought to the front of the crowd, and a ring around it."""
        row = self.log.row_at(moment.visit)
        x, y = self.points[row].tolist()
        size, place = self.field.size + 1.35 * self.em, int(look[self.place_of[row]])
        labels.taken.append(around((x, y), size, size))
        return [
            Markers(((x, y),), SHAPES[place // 2], self.field.size, point_inks(self.log)[place]),
            Markers(((x, y),), "ring", size, verdict_ink(self.log, moment)),
        ]

    def decided(self, plane: Plane) -> Plane:
        """With w and b all zero, z is 0 everywhere and the tie rule decides."""
        ties = ON_THE_LINE[self.log.settings.tie]
        return plane if any(plane) else (0, 0, sum(ties) - 1)

    def sides(self, plane: Plane, positive: tuple[Point, ...], labels: Labeller) -> list[Mark]:
        if not any(plane):
            return [
                Area(
                    self.chart.box.corners, ("paper", "tint1", "tint0")[int(self.decided(plane)[2])]
                )
            ]
        return [Area(positive, "tint1")] if positive else []

    def names(self, plane: Plane, ends: tuple[Point, ...], labels: Labeller) -> list[Mark]:
        a, b, c = self.decided(plane)
        marks = []
        for label, side in enumerate([(-a, -b, -c), (a, b, c)]):
            text = self.words.say("predicts", guess=self.words.short_names[label])
            marks += labels.in_corner(text, f"wrong{label}", side)
        # On unequal axes, or in other units than the weights', w would not look perpendicular.
        if ends and self.equal and not self.log.settings.standardize:
            feet = (between(min(ends), max(ends), share) for share in ALONG)
            marks += labels.normal("w", self.ink, feet, plane, 2.4 * self.em)
        return marks


class Halfplanes(Boundary):
    """The online lesson: the truth in blue, the learner in purple, paler where they agree."""

    ink, ground = "learner", "paper"

    def prepare(self) -> None:
        super().prepare()
        u = self.log.data.truth
        self.truth = self.chart.plane(u[0], u[1], 0) if u else None
        self.origin = self.chart.at(0, 0)

    def sides(self, plane: Plane, positive: tuple[Point, ...], labels: Labeller) -> list[Mark]:
        areas, lines = [Area(positive, "learner_tint")], []
        if self.truth:
            inside, ends = cut(self.chart.box.corners, self.truth)
            areas += [Area(inside, "truth_tint"), Area(cut(inside, plane)[0], "both_tint")]
            lines.append(Line(ends, self.em / 7, "truth"))
            labels.lines.append(self.truth)
        return [*(area for area in areas if area.points), *lines]

    def names(self, plane: Plane, ends: tuple[Point, ...], labels: Labeller) -> list[Mark]:
        marks = []
        if self.truth:
            marks += labels.normal("u", "truth", [self.origin], self.truth, 2.8 * self.em)
            marks += labels.beside(
                "truth", "truth", cut(self.chart.box.corners, self.truth)[1], self.truth
            )
        if ends:
            through_origin = not self.log.settings.bias and not self.log.settings.standardize
            foot = self.origin if through_origin else between(ends[0], ends[1], 0.5)
            reach = min(
                5.2 * self.em, 0.36 * hypot(self.chart.box.width, self.chart.box.height) / 1.5
            )
            marks += labels.normal("w", "learner", [foot], plane, reach)
            marks += labels.beside("learner", "learner", ends, plane)
        return marks


class Captioned(Boundary):
    """A boundary that carries its own numbers, for standing beside another."""

    needs = (19, 21)
    titles = "current line", "final line"

    def plane_box(self) -> Box:
        self.size = self.heading_size(self.titles[0], "accuracy 100.00%")
        widest = ", ".join(self.words.weights(end_of(self.log).after)) + "−−−00"
        self.note_size = fitting_size([widest], self.box.width, SMALL * self.em)
        return self.box.inset(top=3 * self.em)

    def marks(self, moment: Moment) -> list[Mark]:
        return super().marks(moment) + self.caption(
            self.titles[moment.kind == "end"], moment.settled
        )

    def caption(self, title: str, k: int) -> list[Mark]:
        accuracy = self.words.say("accuracy", accuracy=percent(self.log.accuracy_at(k)))
        weights = self.note(1, ", ".join(self.words.weights(k)), size=self.note_size)
        return [*self.heading(self.size, title, accuracy, (self.ink, self.ink)), weights]


class PocketBoundary(Captioned):
    ink = "pocket"
    titles = "pocket, epoch 100", ""

    def marks(self, moment: Moment) -> list[Mark]:
        pocket = self.log.pocket_at(moment.settled)
        held = Moment("epoch", moment.visit, pocket.update, pocket.update)
        return Boundary.marks(self, held) + self.caption(
            f"pocket, epoch {pocket.epoch:,}", pocket.update
        )
