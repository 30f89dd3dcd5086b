"""What every log must satisfy, whoever made it. Each check returns its part, read-only."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from ..data.dataset import Array, Dataset, frozen, real_numbers, whole_numbers
from ..errors import require, require_text, require_whole
from ..vocabulary import MAX_EPOCHS, MAX_MAGNITUDE, MAX_ROWS
from .classes import Classes
from .model import Model
from .route import UNKNOWN, Route
from .settings import Settings

MAX_VISITS = MAX_EPOCHS * MAX_ROWS


def weights(given: ArrayLike, model: Model, data: Dataset) -> Array:
    require(len(model.shift) == len(data.features), "`model` is for another number of features")
    require(
        len(data.classes) == 2 or isinstance(model, Classes),
        f"this needs two classes, and there are {len(data.classes)}; pick two with `classes`",
    )
    table = real_numbers("`weights`", given)
    require(
        table.shape[1:] == (model.width,) and len(table),
        f"`weights` must be one or more rows of {model.width} numbers; got the shape {table.shape}",
    )
    require(
        table.min() >= -MAX_MAGNITUDE and table.max() <= MAX_MAGNITUDE,
        "`weights` must be finite and no larger than 1e100",
    )
    model.check_fits(table, data)
    return table


def route(given: Route, count: int) -> Route:
    require(
        given.rows.min() >= UNKNOWN and given.rows.max() < count,
        "`route` names a row that the data does not have",
    )
    require(given.seed is None or len(given.rows) == count, "a reshuffled `route` needs every row")
    return given


def visits(given: ArrayLike | None, updates: int) -> Array:
    made = whole_numbers("`visits`", np.arange(updates) + 1 if given is None else given)
    require(len(made) == updates, "`visits` and `weights` do not match in length")
    require((np.diff(made, prepend=0) > 0).all(), "`visits` are out of order")
    return made


def epoch_visits(given: ArrayLike) -> Array:
    ends = whole_numbers("`epoch_visits`", given)
    require(
        len(ends) and ends[0] == 0 and (np.diff(ends) >= 0).all(),
        "`epoch_visits` must start at 0 and never fall",
    )
    return ends


def total_visits(given: int | None, made: Array, ends: Array) -> int:
    least = int(max(made.max(initial=0), ends[-1]))
    total = least if given is None else given
    require_whole("`total_visits`", total, least, MAX_VISITS)
    require(len(ends) == 1 or ends[-1] == total, "`epoch_visits` must end at the last visit")
    return int(total)


def errors(given: ArrayLike, rows: Array, data: Dataset) -> Array:
    made = whole_numbers("`errors`", given)
    require(len(made) == len(rows), "`errors` and `weights` do not match in length")
    possible = (rows != UNKNOWN) & np.isin(data.y[rows] - made, range(len(data.classes)))
    require(((made == 0) | possible).all(), "`errors` do not fit the samples' labels")
    return frozen(made, np.int8)


def columns(given: Mapping[str, ArrayLike], states: int) -> Mapping[str, Array]:
    checked = {name: real_numbers(f"{name!r} in `columns`", given[name]) for name in given}
    for name, values in checked.items():
        require_text("a name in `columns`", name)
        require(
            values.shape == (states,) and not np.isinf(values).any(),
            f"{name!r} in `columns` must have a finite number or NaN for each row of weights",
        )
    return checked


def factors(given: ArrayLike | None, updates: int, settings: Settings | None) -> Array | None:
    require(
        (given is not None) == bool(settings and settings.relative),
        "`factors` go with the `settings` of a relative of the perceptron",
    )
    made = None if given is None else real_numbers("`factors`", given)
    require(made is None or made.shape == (updates,), "`factors` and `weights` do not match")
    return made
