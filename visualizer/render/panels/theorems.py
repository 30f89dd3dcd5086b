"""Charts that explain: the convergence proof, the online mistake bound, and the line's offset."""

import numpy as np

from ...analysis import theory
from ...data.dataset import Array
from ...log.scoring import lengths
from ...story.geometry import Box, padded
from ...story.moments import Moment
from ...story.numbers import counted, decimals_for, number, rough
from ...story.words import sampled
from ..chart import Axis, Key
from ..fonts import fitting_size
from ..marks import Area, Line, Mark
from .points import point_inks
from .series import Series, counting_axis, drawn


class Proof(Series):
    needs = (22, 17)

    def prepare(self) -> None:
        log = self.log
        self.xs, smooth = drawn(log.updates), np.linspace(0, 1, 60) ** 2 * max(log.updates, 1)
        self.name = "‖(w, b)‖" if log.settings.bias else "‖w‖"
        sizes, bounds = lengths(log.weights[self.xs]), []
        margin = theory.largest_margin(log) if log.settings.standard else None
        if log.settings.standard:
            upper = theory.longest(sizes[0], log.settings.eta * theory.radius(log), smooth)
            bounds.append((upper, Key("line", "alert", "at most √(‖w₀‖² + kη²R²)")))
        if margin:
            bounds.append((margin.lower(smooth), Key("line", "pocket", "at least w₀·u + kηγ")))
        box = self.box.inset(top=4.2 * self.em)
        box = self.above_legend([key for _, key in bounds], box) if bounds else box
        highest = np.concatenate([[0], sizes, *(values for values, _ in bounds)])
        y = Axis((0, padded(highest)[1]))
        self.add_chart(box, counting_axis(log.updates, "update k"), y)
        for values, key in bounds:
            points = tuple(map(tuple, self.chart.points(smooth, values).tolist()))
            self.backdrop.append(Line(points, self.em / 8, key.ink))
        verdict = self.verdict(margin)
        size = fitting_size(list(verdict), self.box.width, 0.92 * self.em)
        self.backdrop += [
            self.note(n, line, "muted" if margin else "alert", size)
            for n, line in enumerate(verdict, 1)
        ]
        self.path, self.decimals = self.curve(sizes, "ink", 0.11), decimals_for(sizes)

    def verdict(self, margin: theory.Margin | None) -> tuple[str, str]:
        if margin:
            return (
                f"γ = {rough(margin.gamma)}, R = {rough(margin.radius)}: the bounds cross,",
                f"so there are at most {counted(margin.bound, 'update')}.",
            )
        if not self.log.settings.standard:
            return "The theorem assumes the standard rule,", "and this run uses another."
        why = (
            "no margin γ > 0 was found"
            if theory.is_separable(self.log)
            else "the data is not separable"
        )
        return f"An assumption fails: {why}.", "With no γ, no lower bound forces an end."

    def marks(self, moment: Moment) -> list[Mark]:
        k = moment.settled
        size = float(lengths(self.log.weights[k]))
        title = f"{self.name} = {number(size, self.decimals)}"
        return [
            self.so_far(self.path, k),
            *self.dot(k, size, "ink"),
            *self.heading(1.05 * self.em, title),
        ]


class Bound(Series):
    needs = (22, 15)

    def prepare(self) -> None:
        log = self.log
        self.terms, self.mistakes = theory.online_bound(log), theory.mistakes_by_round(log)
        self.xs = drawn(log.total_visits)
        highest = self.terms.bound[-1] if self.terms else self.mistakes[-1]
        y = Axis((0, 1.08 * max(1, float(highest))), least_step=1)
        self.add_chart(
            self.box.inset(top=4.2 * self.em), counting_axis(log.total_visits, "round"), y
        )
        self.paths = [self.staircase(self.mistakes[self.xs], "alert", 0.15)]
        if self.terms:
            self.paths.append(self.staircase(self.terms.bound[self.xs], "truth", 0.15))
            self.note_size = fitting_size(
                [self.filled_in(log.total_visits) + "00"], self.box.width, 0.92 * self.em
            )
            self.backdrop.append(self.note(1, "M ≤ L + R‖u‖√L + R²‖u‖²", size=self.note_size))
        else:
            self.backdrop.append(self.note(1, "The mistake bound does not apply:"))
            self.backdrop.append(
                self.note(2, f"it needs another {theory.why_no_online_bound(log)}.")
            )
        self.size = self.heading_size(
            f"{self.mistakes[-1]:,} mistakes", f"bound {number(float(highest), 1)}"
        )

    def filled_in(self, visit: int) -> str:
        assert self.terms
        loss, radius, norm = (
            number(float(v), 2)
            for v in (self.terms.loss[visit], self.terms.radius[visit], self.terms.norm)
        )
        return f"= {loss} + {radius}·{norm}·√{loss} + {radius}²·{norm}²"

    def marks(self, moment: Moment) -> list[Mark]:
        visit = (
            moment.visit
            if moment.glide == 1
            else max(0, moment.visit - (1 if moment.kind == "visit" else len(self.log.data)))
        )
        made, bound = int(self.mistakes[visit]), ""
        marks: list[Mark] = [
            *(self.so_far(path, visit) for path in self.paths),
            *self.dot(visit, made, "alert"),
        ]
        if self.terms:
            value = float(self.terms.bound[visit])
            bound = f"bound {number(value, 1)}"
            marks += [
                *self.dot(visit, value, "truth"),
                self.note(2, self.filled_in(visit), size=self.note_size),
            ]
        return marks + self.heading(self.size, counted(made, "mistake"), bound, ("alert", "truth"))


class Offset(Series):
    """The line's distance from the origin, over a band that shows the data's."""

    needs = (22, 15)

    def prepare(self) -> None:
        log, self.xs = self.log, drawn(self.log.updates)
        offsets, distances = self.offsets(self.xs), lengths(log.data.X)
        band = np.sort(distances)[
            sampled(len(distances) - 1, 10)[[1, -2]] if len(distances) > 10 else [0, -1]
        ]
        # A short w sends the line far away. Such spikes must not set the scale.
        usual = np.sort(offsets[np.isfinite(offsets)])
        usual = usual[len(usual) // 20 : len(usual) - len(usual) // 20]
        span = padded(np.concatenate([[0], band, usual]), 0.12)
        inks = point_inks(log)[1::2]
        keys = [
            Key("dashes", ink, f"{name}: mean ‖x‖")
            for ink, name in zip(inks, log.data.classes, strict=True)
        ]
        box = self.above_legend(keys, self.box.inset(top=2.9 * self.em))
        self.add_chart(box, counting_axis(log.updates, "update"), Axis(span, "distance"))
        area = self.chart.box
        top, bottom = self.chart.at(0, band[1])[1], self.chart.at(0, band[0])[1]
        self.backdrop.insert(0, Area(Box(area.left, top, area.right, bottom).corners, "both_tint"))
        self.backdrop += [self.chart.level(0, "grid")]
        for label, ink in enumerate(inks):
            if (log.data.y == label).any():
                self.backdrop.append(
                    self.chart.level(distances[log.data.y == label].mean(), ink, dashed=True)
                )
        share = "the middle 80%" if len(distances) > 10 else "all"
        self.backdrop.append(self.note(1, f"Shaded: ‖x‖ for {share} of the points"))
        self.path, self.decimals = self.curve(offsets, "ink", 0.08), decimals_for(usual)
        self.size = self.heading_size("line to origin, −b/‖w‖ = −000.00")

    def offsets(self, updates: Array) -> Array:
        weights = self.log.in_original_units(self.log.weights[updates])
        size = lengths(weights[..., :-1])
        return np.asarray(-weights[..., -1] / np.where(size > 0, size, np.nan))

    def marks(self, moment: Moment) -> list[Mark]:
        k = moment.settled
        offset = float(self.offsets(np.array(k)))
        title = self.words.say("no line")
        if np.isfinite(offset):
            title = f"line to origin, −b/‖w‖ = {number(offset, self.decimals)}"
        return [
            self.so_far(self.path, k),
            *self.dot(k, offset, "alert"),
            *self.heading(self.size, title),
        ]
