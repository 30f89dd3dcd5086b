"""Values that are words: a message of the catalogue, and the numbers that fill it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import reduce
from math import degrees
from unicodedata import normalize

import numpy as np

from ..data.dataset import Array
from ..log.scoring import directions, lengths
from ..text import printable
from .catalogue import say
from .numbers import COMPONENTS, number, percent, telling
from .values import Reader, Value, Varying, is_fixed, reader

# Unicode's isolates. They mark the parts of a text that may be shortened to make it fit.
NAME_START, NAME_END = "\u2068", "\u2069"


def name(text: str) -> str:
    """A user's own word for a class, a column or a data set."""
    return NAME_START + printable(normalize("NFC", text)) + NAME_END


def unmarked(text: str) -> str:
    return text.replace(NAME_START, "").replace(NAME_END, "")


@dataclass(frozen=True, eq=False)
class Message(Value):
    key: str
    fields: dict[str, Varying] = field(default_factory=dict)

    def reader(self) -> Reader:
        fields = [(key, reader(value)) for key, value in self.fields.items()]
        return lambda now: say(self.key, **{key: field(now) for key, field in fields})


def words(key: str, /, **fields: Varying) -> Varying:
    """A message: plain text if none of its fields varies, and otherwise a Value."""
    return say(key, **fields) if is_fixed(list(fields.values())) else Message(key, fields)


def joined(key: str, parts: Sequence[Varying]) -> Varying:
    """Several parts as one, by a message with the fields `first` and `second`."""
    return reduce(lambda first, second: words(key, first=first, second=second), parts)


@dataclass(frozen=True, eq=False)
class Number(Value):
    value: Varying
    decimals: Varying
    bracketed: bool = False  # if negative, as a factor or a term must be

    def reader(self) -> Reader:
        value, decimals = reader(self.value), reader(self.decimals)
        return lambda now: self.written(value(now), decimals(now))

    def written(self, value: float, decimals: int) -> str:
        text = number(value, telling(value, decimals))
        return f"({text})" if self.bracketed and value < 0 else text


@dataclass(frozen=True, eq=False)
class Vector(Value):
    """The first `size` components. Each has its own count of decimals."""

    values: Varying
    decimals: Varying
    size: int

    def reader(self) -> Reader:
        values, decimals = reader(self.values), reader(self.decimals)
        return lambda now: self.written(values(now), decimals(now))

    def written(self, values: Array, decimals: Sequence[int]) -> str:
        pairs = zip(values[: min(self.size, COMPONENTS)].tolist(), map(int, decimals), strict=False)
        parts = [number(value, telling(value, places)) for value, places in pairs]
        if self.size > COMPONENTS:
            parts.append("…")
        return say("format.vector", parts=say("format.comma").join(parts))


@dataclass(frozen=True, eq=False)
class Percent(Value):
    share: Varying

    def reader(self) -> Reader:
        share = reader(self.share)
        return lambda now: percent(share(now))


@dataclass(frozen=True, eq=False)
class Angle(Value):
    """The angle between two vectors in degrees, or nothing if either is 0."""

    first: Varying
    second: Varying

    def reader(self) -> Reader:
        first, second = reader(self.first), reader(self.second)
        return lambda now: self.written(directions(first(now)), directions(second(now)))

    @staticmethod
    def written(a: Array, b: Array) -> str:
        if not (a.any() and b.any()):
            return ""
        angle = degrees(2 * np.arctan2(lengths(a - b), lengths(a + b)))
        return number(angle, 4 if 5e-5 < angle < 0.1 else 2)
