"""From labels of any kind to classes 0 and 1."""

import re
from collections.abc import Sequence

import numpy as np

from ..errors import require
from .dataset import Array
from .numerals import NO_LABEL, tidy

MISSING, OTHER = -1, -2
NUMERAL = re.compile(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)(e[-+]?[0-9]+)?")


def identity(label: str) -> float | str:
    """What a label stands for: 1, +1 and 1.0 are one class, and so are Yes and yes."""
    text = tidy(label)
    plain = text.replace(",", ".")
    return float(plain) if NUMERAL.fullmatch(plain) else text


def encode_labels(
    labels: Sequence[str], wanted: Sequence[str] | None, column: str
) -> tuple[Array, tuple[str, ...]]:
    """Each label's class (0, 1, MISSING or OTHER), and the two classes' names."""
    meaning = {label: identity(label) for label in dict.fromkeys(labels)}
    shown: dict[float | str, str] = {}
    for label, key in meaning.items():
        if key not in NO_LABEL or key in map(identity, wanted or ()):
            shown.setdefault(
                key, f"{key:.15g}" if isinstance(key, float) else " ".join(label.split())
            )
    found = sorted(shown, key=lambda key: (isinstance(key, str), key != "-", key))  # − before +
    listing = ", ".join(repr(shown[key][:30]) for key in found[:5]) + ", …" * (len(found) > 5)

    if wanted:
        pair = [identity(label) for label in wanted]
        require(len(pair) == 2 and pair[0] != pair[1], "`classes` needs two labels: NEG,POS")
        for label, key in zip(wanted, pair, strict=True):
            require(key in shown, f"{column} has no class {label!r}; it has {listing}")
    else:
        pair = found
        require(found, f"{column} holds no labels; choose another with `label`")
        require(len(found) > 1, f"{column} has only one class, {listing}; two are needed (`label`)")
        require(
            len(found) == 2,
            f"{column} has {len(found):,} classes ({listing});"
            " pick two with `classes=NEG,POS`, or another column with `label`",
        )
        require(
            type(pair[0]) is type(pair[1]),
            f"{column} mixes a number and a word ({listing}); order them with `classes=NEG,POS`",
        )
    code = {
        label: pair.index(key) if key in pair else OTHER if key in shown else MISSING
        for label, key in meaning.items()
    }
    names = tuple(
        f"class {shown[key].replace('-', '−')}" if isinstance(key, float) else shown[key]
        for key in pair
    )
    return np.array([code[label] for label in labels]), names
