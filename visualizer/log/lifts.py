"""Inputs made from the others, such as x1*x2. They become the last columns of the data."""

import ast
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import reduce
from itertools import combinations_with_replacement
from math import comb
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..data.dataset import Array, Dataset
from ..errors import InputError, require
from ..vocabulary import MAX_ARRAY_CELLS, MAX_FEATURES, MAX_MAGNITUDE
from .expressions import OPERATORS, Expression, dot

DEGREES = {"poly2": 2, "poly3": 3}
# The rule language's operators and functions, for whole columns at once.
COLUMN_OPERATORS = OPERATORS | {ast.Div: np.divide, ast.Pow: np.power}
COLUMN_FUNCTIONS: dict[str, Callable[..., Any]] = {
    **{name: getattr(np, name) for name in ("abs", "sqrt", "exp", "log", "sign")},
    "min": lambda *columns: reduce(np.minimum, columns),
    "max": lambda *columns: reduce(np.maximum, columns),
    "nrm": lambda vector: np.sqrt(dot(vector, vector)),
    "dot": dot,
}


def listed_lift(lift: Any) -> tuple[str, ...]:
    """One entry for each input. Commas outside brackets part them, and "none" adds nothing."""
    given = [lift] if isinstance(lift, str) else list(lift)
    require(all(isinstance(text, str) for text in given), "`lift` must be text, such as x1*x2")
    entries = []
    for text in given:
        entries.append("")
        for part in text.split(","):
            if entries[-1].count("(") > entries[-1].count(")"):
                entries[-1] += "," + part
            else:
                entries.append(part)
    return tuple(entry for entry in map(str.strip, entries) if entry not in ("", "none"))


def terms_of(lift: Sequence[str], features: int) -> tuple[str, ...]:
    """The expression of each new input, checked."""
    too_many = f"`lift` would make more than {MAX_FEATURES:,} inputs from {features:,} features"
    terms: list[str] = []
    for entry in lift:
        if entry in DEGREES:
            require(comb(features + DEGREES[entry], features) - 1 <= MAX_FEATURES, too_many)
            terms += monomials(features, DEGREES[entry])
        else:
            require(not entry.startswith("poly"), f"`lift` knows poly2 and poly3; got {entry:.40}")
            parsed(entry, features)
            require(re.search(r"\bx", entry), f"`lift` {entry:.40} uses no feature; try x1*x2")
            terms.append("".join(entry.split()))
    distinct = tuple(dict.fromkeys(terms))
    require(features + len(distinct) <= MAX_FEATURES, too_many)
    return distinct


def monomials(features: int, degree: int) -> list[str]:
    """x1**2, x1*x2, x2**2, and so on up to the degree."""
    return [
        "*".join(f"x{j}" if power == 1 else f"x{j}**{power}" for j, power in Counter(js).items())
        for size in range(2, degree + 1)
        for js in combinations_with_replacement(range(1, features + 1), size)
    ]


def parsed(term: str, features: int) -> ast.expr:
    try:
        return Expression(term, features, [f"x{j + 1}" for j in range(features)], ["x"]).tree
    except InputError as error:
        names = "x1" if features == 1 else f"x1 to x{features}"
        hint = "a power is **" if "^" in term else f"the features are {names}"
        raise InputError(f"`lift` {term:.40}: {error} ({hint})") from None


def with_terms(X: ArrayLike, terms: Sequence[str]) -> Array:
    """The points with a further column for each term, which is NaN where it has no value."""
    from simpleeval import SimpleEval

    points = np.asarray(X, float)
    columns = list(points.T)
    names = {"x": columns, **{f"x{j + 1}": column for j, column in enumerate(columns)}}
    evaluator = SimpleEval(COLUMN_OPERATORS, COLUMN_FUNCTIONS, names)
    with np.errstate(all="ignore"):
        made = [evaluator.eval("", previously_parsed=parsed(t, len(columns))) for t in terms]
    table = np.column_stack([points, *made])
    return np.where(abs(table) <= MAX_MAGNITUDE, table, np.nan)


def lifted_points(X: ArrayLike, terms: Sequence[str], what: str = "sample") -> Array:
    table = with_terms(X, terms)
    for row, column in np.argwhere(np.isnan(table[:, -len(terms) :]))[:1].tolist():
        raise InputError(f"`lift` {terms[column]:.40} is not a finite number at {what} {row + 1:,}")
    return table


def like(data: Dataset, X: ArrayLike) -> ArrayLike:
    """Other points, lifted as this data was."""
    if not data.lift:
        return X
    features = len(data.features) - len(data.lift)
    require(
        np.shape(X)[1:] == (features,),
        f"`X` must be rows of {features} features; got the shape {np.shape(X)}",
    )
    return lifted_points(X, data.lift, "row")


def lifted(data: Dataset, lift: Sequence[str]) -> Dataset:
    """The data as it was given, and after it the inputs that `lift` asks for."""
    data = data.given
    if not (terms := terms_of(lift, len(data.features))):
        return data
    require(
        len(data) * len(terms) <= MAX_ARRAY_CELLS,
        f"`lift` would make {len(terms):,} inputs for each of {len(data):,} rows: too many",
    )
    return replace(
        data,
        X=lifted_points(data.X, terms),
        features=(*data.features, *(title(term, data.features) for term in terms)),
        truth=None if data.truth is None else (*data.truth, *[0] * len(terms)),
        shape=None,
        test_X=None if data.test_X is None else lifted_points(data.test_X, terms, "test sample"),
        lift=terms,
    )


def title(term: str, features: Sequence[str]) -> str:
    """x₁x₂ for x1*x2, or length·width if the features have names."""
    text = re.sub(r"\*\*([23])(?![\d.e]|\*\*)", lambda power: "²³"[int(power[1]) - 2], term)
    text = text.replace("**", "^").replace("*", "·").replace("+", " + ").replace("-", "−")
    text = re.sub(r"\bx([0-9]+)", lambda found: features[int(found[1]) - 1], text)
    return text.replace("·", "") if re.fullmatch("[x₀-₉²³·]+", text) else text
