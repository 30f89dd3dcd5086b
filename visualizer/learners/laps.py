"""The samples in the order of their visits, epoch after epoch."""

from collections.abc import Iterator

from ..data.dataset import Array
from ..log.route import Route
from ..progress import tracked
from .perceptron import Sample, Visit


class Laps:
    def __init__(self, inputs: Array, labels: Array, route: Route, cap: int) -> None:
        self.inputs, self.labels, self.route, self.cap = inputs, labels, route, cap
        self.order: Array | None = None
        self.samples: list[Sample] = []  # as plain lists, in that order

    def orders(self) -> Iterator[Array]:
        """The rows of each epoch."""
        return map(self.route.lap, tracked(range(1, self.cap + 1), self.cap, "training"))

    def in_full(self) -> Iterator[Iterator[Visit]]:
        for done, order in enumerate(self.orders()):
            yield self.every_visit(done, order)

    def every_visit(self, epochs_done: int, order: Array) -> Iterator[Visit]:
        if order is not self.order:
            X, y = self.inputs[order].tolist(), self.labels[order].tolist()
            self.order, self.samples = order, list(zip(X, y, strict=True))
        return enumerate(self.samples, epochs_done * len(order) + 1)
