"""Views as JSON for a page. web/static/data.js unpacks them.

Each Value is listed once among the `nodes`, and each array once in one deflated block of bytes.
"""

import zlib
from base64 import b64encode
from dataclasses import fields, is_dataclass
from typing import Any

import numpy as np

from ..data.dataset import Array
from ..log.run import TrainingLog
from ..log.scoring import Scorer
from ..story.values import Column
from .room import check_numbers

LONG = 4096  # a shorter array is not worth a cleverer coding
PART = 1 << 16
EFFORT = 4  # of deflate: its usual 6 takes several times as long on a large table, to save little


class Packer:
    def __init__(self) -> None:
        self.nodes: list[Any] = []
        self.blocks: list[bytes] = []
        self.length = self.numbers = 0
        self.seen: dict[int, tuple[Any, int]] = {}  # keeping the thing keeps its id its own

    def document(self, content: Any) -> dict[str, Any]:
        packed = self.pack(content)
        blob = b64encode(zlib.compress(b"".join(self.blocks), EFFORT)).decode()
        return {"content": packed, "nodes": self.nodes, "blob": blob}

    def pack(self, thing: Any) -> Any:
        if isinstance(thing, np.ndarray | Column | Scorer) or is_dataclass(thing):
            if id(thing) not in self.seen:
                self.add(thing, self.node(thing))
            return {"ref": self.seen[id(thing)][1]}
        if hasattr(thing, "_asdict"):
            return {"is": type(thing).__name__, **self.pack(thing._asdict())}
        if isinstance(thing, dict):
            return {key: self.pack(value) for key, value in thing.items()}
        if isinstance(thing, list | tuple):
            return [self.pack(part) for part in thing]
        return thing.item() if isinstance(thing, np.generic) else thing

    def add(self, thing: Any, node: dict[str, Any]) -> None:
        self.seen[id(thing)] = thing, len(self.nodes)
        self.nodes.append(node)

    def node(self, thing: Any) -> dict[str, Any]:
        if isinstance(thing, Column):
            parts = [thing.part(start, start + PART) for start in range(0, thing.length, PART)]
            thing = np.concatenate([np.zeros(0, int), *parts])
        if isinstance(thing, np.ndarray):
            return self.array(thing)
        if isinstance(thing, Scorer):
            names = list(thing.packed)
        else:
            names = [field.name for field in fields(thing)]
        return {"is": type(thing).__name__} | {n: self.pack(getattr(thing, n)) for n in names}

    def array(self, array: Array) -> dict[str, Any]:
        self.make_room(array.size)
        node, values = {"is": "Array", "shape": array.shape}, array.ravel()
        if len(values) >= LONG and values.dtype.kind == "f":
            distinct = np.unique(values)
            if len(distinct) <= len(values) // 2:
                places = distinct.searchsorted(values)
                return node | {"choices": self.stored(distinct), "values": self.stored(places)}
        if len(values) >= LONG and values.dtype.kind == "i" and (np.diff(values) >= 0).all():
            return node | {"rising": True, "values": self.stored(np.diff(values, prepend=0))}
        return node | {"values": self.stored(values)}

    def make_room(self, count: int) -> None:
        self.numbers += count
        check_numbers(self.numbers)

    def stored(self, values: Array) -> dict[str, Any]:
        """In the smallest type that is exact, with like bytes together, which deflate prefers."""
        kind = np.dtype(float)
        if values.dtype.kind in "biu" and abs(values).max(initial=0) < 2**31:
            low, high = int(values.min(initial=0)), int(values.max(initial=0))
            kind = np.min_scalar_type(high if low >= 0 else min(low, -high - 1))
        planes = values.astype(kind.newbyteorder("<")).view(np.uint8).reshape(-1, kind.itemsize)
        self.blocks.append(planes.T.tobytes())
        self.length += planes.size
        return {"type": kind.name, "start": self.length - planes.size, "count": len(values)}

    def offer_sums(self, log: TrainingLog) -> None:
        """Send the weights as a running sum of η·g·x, with each number that the sum would miss."""
        if log.settings is None or not log.linear or log.weights.size < LONG:
            return
        sums, factors = log.judges, log.errors if log.factors is None else log.factors
        self.make_room(sums.size)
        steps = (log.settings.eta * factors)[:, None] * log.inputs[log.rows]
        missed = np.vstack([np.full(steps.shape[1], True), sums[:-1] + steps != sums[1:]])
        if missed.mean() < 0.1:
            terms = {"inputs": log.inputs, "rows": log.rows, "factors": factors}
            exceptions = {"places": np.flatnonzero(missed), "exact": sums[missed]}
            node = {"is": "Sums", "shape": sums.shape, "eta": log.settings.eta}
            self.add(sums, node | self.pack(terms | exceptions))
        if log.settings.averaged:
            self.make_room(sums.size)
            zeros = np.flatnonzero(log.weights == 0)  # some are so only but for rounding
            node = {"is": "Means", "shape": sums.shape}
            self.add(log.weights, node | self.pack({"of": sums, "zeros": zeros}))
