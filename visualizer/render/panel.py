"""One view in its box: a backdrop that is drawn once, and the marks of any moment."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Any

from ..story.geometry import Box
from ..story.values import Now, flat, is_fixed, reader
from ..views.layers import Layer, Side, View, Zone
from .chart import chart_in, shrunk_chart_in
from .headings import Heading, Passage
from .layout import Cramped
from .legend import legend
from .marks import Mark
from .naming import Namer
from .placing import Placer


class Panel:
    def __init__(
        self,
        view: View,
        box: Box,
        em: float,
        trials: Sequence[Now],
        scale: float = 1,
        least: float = 0,
    ) -> None:
        """`trials` are moments by which to size the text. The last is the end of the run.

        `scale` shrinks the shapes where the type may not shrink below the `least` size.
        """
        self.view, self.heading, self.notes = view, reader(view.heading), reader(view.notes)
        self.backdrop: list[Mark] = []
        texts = [self.texts(now) for now in trials]
        self.words = Heading(box, em, texts, least) if view.x else Passage(box, em, texts)
        if view.x is None or view.y is None:
            return
        keys, height = legend(view.legend, box, em)
        body = box.inset(top=self.words.height, bottom=height if keys else 0)
        # The axis beneath a chart takes most of 4.5 ems. On paper, words must not be most of it.
        if body.height < max(4.5 * em, self.words.height if least else 0):
            raise Cramped("the notes leave no room for a chart at this `size`; enlarge it")
        squarish = view.leads and view.y.ticks != "none"
        if view.equal and not view.widens:
            self.chart = shrunk_chart_in(body, em, view.x, view.y)
        else:
            self.chart = chart_in(body, em, view.x, view.y, view.equal, squarish)
        self.placer, self.frame = Placer(self.chart, scale), self.chart.frame(view.boxed)

        everything = flat(view.layers)
        self.namer = Namer(self.chart, flat(reader(everything)(trials[-1])))
        self.fixed = list(takewhile(is_fixed, everything))
        self.varying = reader(everything[len(self.fixed) :])
        self.backdrop = [*self.framed(self.fixed), *keys, *self.chart.axes(box)]

    def texts(self, now: Now) -> tuple[list[Any], list[Any]]:
        return flat(self.heading(now)), flat(self.notes(now))

    def marks(self, now: Now) -> list[Mark]:
        marks = self.words.marks(*self.texts(now))
        if self.view.x is None:
            return marks
        shown = flat(self.varying(now))
        shapes = self.framed(shown) if self.view.boxed else self.shapes(shown)
        return [*shapes, *self.namer.marks([*self.fixed, *shown]), *marks]

    def framed(self, layers: Sequence[Layer]) -> list[Mark]:
        """The frame lies over the tints that reach it, and under a curve that runs along it."""
        tints = max(
            (
                n + 1
                for n, layer in enumerate(layers)
                if isinstance(layer, Side | Zone) and layer.ink
            ),
            default=0,
        )
        return [*self.shapes(layers[:tints]), *self.frame, *self.shapes(layers[tints:])]

    def shapes(self, layers: Sequence[Layer]) -> list[Mark]:
        return [mark for layer in layers for mark in self.placer.marks(layer)]
