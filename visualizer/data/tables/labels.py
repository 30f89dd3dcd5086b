"""From labels of any kind to classes numbered from 0."""

import re
from collections.abc import Iterable, Sequence

import numpy as np

from ...errors import require
from ...text import Verbatim, abridged
from ...vocabulary import MAX_CLASSES
from ..dataset import Array
from .numerals import NO_LABEL, bare, tidy

MISSING, OTHER = -1, -2
NUMERAL = re.compile(r"[-+]?([0-9]++\.?[0-9]*|\.[0-9]+)(e[-+]?[0-9]+)?")
Identity = float | str


def identity(label: object) -> Identity:
    """What a label stands for: 1, +1 and 1.0 are one class, and so are Yes and yes."""
    text = tidy(str(label))
    plain = text.replace(",", ".")
    return float(plain) if NUMERAL.fullmatch(plain) else text


def classes_in(labels: Iterable[object], wanted: Sequence[str] = ()) -> dict[Identity, str]:
    """Each class and its spelling, in sort order. NA is a class only if it is wanted."""
    gaps = NO_LABEL - set(map(identity, wanted))
    found: dict[Identity, str] = {}
    for label in dict.fromkeys(labels):
        if (key := identity(label)) not in gaps:
            found.setdefault(key, f"{key + 0:.15g}" if isinstance(key, float) else bare(str(label)))
    order = sorted(found, key=lambda key: (isinstance(key, str), key != "-", key))  # − before +
    return {key: found[key] for key in order}


def encode_labels(
    labels: Sequence[object], wanted: Sequence[str] | None, column: str
) -> tuple[Array, tuple[str, ...]]:
    """Each label's class (0, 1, …, MISSING or OTHER), and the classes' names."""
    found = classes_in(labels, wanted or ())
    listing = abridged([repr(name[:30]) for name in found.values()], 5)
    if wanted:
        chosen = [identity(label) for label in wanted]
        require(
            2 <= len(set(chosen)) == len(chosen) <= MAX_CLASSES,
            f"`classes` needs from 2 to {MAX_CLASSES} different labels, as in NEG,POS",
        )
        for label, key in zip(wanted, chosen, strict=True):
            require(key in found, f"{column} has no class {label!r}; it has {listing}")
    else:
        chosen = list(found)
        require(found, f"{column} holds no labels")
        require(len(found) > 1, f"{column} has only one class, {listing}, and two are needed")
        require(
            len(found) <= MAX_CLASSES,
            f"{column} has {len(found):,} classes ({listing}); pick some with `classes`",
        )
        require(
            len(set(map(type, chosen))) == 1,
            f"{column} mixes a number and a word ({listing}); order them with `classes=NEG,POS`",
        )
        require(
            len(found) == 2 or all(isinstance(key, str) or key.is_integer() for key in found),
            f"{column} holds measurements ({listing}); if they are classes, list them in `classes`",
        )
    codes = dict.fromkeys(found, OTHER) | {key: code for code, key in enumerate(chosen)}
    names = tuple(
        f"class {found[key].replace('-', '−')}" if isinstance(key, float) else Verbatim(found[key])
        for key in chosen
    )
    return np.array([codes.get(identity(label), MISSING) for label in labels]), names


def first_of_each(labels: Sequence[object], codes: Array) -> list[object]:
    """The label with which each class first appears."""
    found, places = np.unique(codes, return_index=True)
    return [labels[place] for place in places[found >= 0].tolist()]


def cell_value(cell: object) -> object:
    """What a table's cell says: a whole number, another number, or its text."""
    if isinstance(key := identity(cell), str):
        return bare(str(cell))
    return int(key) if key.is_integer() else key


def codes_among(
    labels: Sequence[object], known: Sequence[object], column: str, skip_others: bool = False
) -> Array:
    """Each label's place among the `known` ones, or MISSING; or OTHER, if others are skipped."""
    codes = {identity(label): code for code, label in enumerate(known)}
    for key, spelling in classes_in(labels).items():
        if key not in codes:
            listing = abridged([repr(str(label)[:30]) for label in known], 10)
            require(skip_others, f"{column} has {spelling[:30]!r}, but the classes are {listing}")
            codes[key] = OTHER
    return np.array([codes.get(identity(label), MISSING) for label in labels], int)
