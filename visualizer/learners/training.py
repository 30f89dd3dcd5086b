"""Run the perceptron on a problem and keep its log."""

from array import array
from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import ceil, hypot
from typing import Any

import numpy as np

from ..data.dataset import Array, Dataset
from ..data.gaussians import Problem, pose
from ..errors import InputError, require
from ..log.classes import Classes
from ..log.factors import weights_from
from ..log.lifts import lifted, terms_of
from ..log.logfile import SizeWatch
from ..log.model import Linear, Model
from ..log.route import Route, reshuffled
from ..log.run import TrainingLog
from ..log.scoring import ON_THE_LINE
from ..log.settings import Settings
from ..vocabulary import MAX_MAGNITUDE
from . import several
from .laps import Laps
from .limits import most_updates, too_many_updates
from .network_runs import checked_network, network_log
from .perceptron import Rule, Vector, learn
from .relative_runs import Course, check_length, course_of, loss_columns
from .rules import compile_rules
from .shortcuts import Hurried

SMALLEST_SCORE = 1e-290  # not far below this, a float loses its digits


def train(problem: Problem, settings: Settings, watch: SizeWatch | None = None) -> TrainingLog:
    if settings.lift:
        data = lifted(problem.data, settings.lift)
        problem = Problem(data, problem.order, np.pad(problem.start, (0, len(data.lift))))
        settings = settings.changed(init=lifted_start(settings, len(data.features), len(data.lift)))
    data = problem.data
    if settings.hidden:
        return network_log(data, settings)
    route = Route(problem.order, settings.seed if settings.order == "reshuffle" else None)
    if len(data.classes) > 2:
        return train_several(data, settings, route, watch)
    start = initial_weights(problem.start, settings)
    rule = rule_of(settings, len(start))
    model = Linear.on(data, settings.bias, settings.tie, settings.standardize)
    inputs = model.inputs(data.X)
    check_not_too_small(inputs[:, : len(data.features)], start, settings.eta)
    laps, on_the_line = Laps(inputs, data.y, route, settings.epochs), ON_THE_LINE[settings.tie]
    if settings.relative:
        course = course_of(laps.in_full(), start, inputs, settings, watch)
        return relative_log(data, model, route, settings, start, course)
    if rule:
        updates = learn(laps.in_full(), start, settings.eta, on_the_line, rule)
    else:
        updates = Hurried(laps, start, settings.eta).learn(on_the_line)
    return logged(data, model, route, settings, start, updates, watch)


def train_several(
    data: Dataset, settings: Settings, route: Route, watch: SizeWatch | None
) -> TrainingLog:
    count = len(data.classes)
    start = several.initial_weights(settings, count, len(data.features))
    model = replace(Classes.on(data, settings.bias, standardize=settings.standardize), count=count)
    inputs = model.inputs(data.X)
    check_not_too_small(inputs[:, : len(data.features)], start[0].tolist(), settings.eta)
    orders = Laps(inputs, data.y, route, settings.epochs).orders()
    updates = several.learn(((inputs[rows], data.y[rows]) for rows in orders), start, settings.eta)
    return logged(data, model, route, settings, start.ravel().tolist(), updates, watch)


def logged(
    data: Dataset,
    model: Model,
    route: Route,
    settings: Settings,
    start: Vector,
    updates: Iterator[tuple[int, int, Vector | Array]],
    watch: SizeWatch | None,
) -> TrainingLog:
    """Run a perceptron to its end, keeping each update's visit, error and new weights."""
    most = most_updates(len(start))
    visits, errors, weights = array("q"), array("b"), array("d", start)

    def first_epochs(cap: int) -> TrainingLog:
        made = bisect(visits, cap * len(data))
        count, stopped = ending(data, visits[made - 1] if made else 0, cap)
        return TrainingLog(
            data,
            np.reshape(weights, (-1, len(start)))[: made + 1],
            model,
            route=route,
            visits=visits[:made],
            errors=errors[:made],
            epoch_visits=np.arange(count + 1) * len(data),
            stopped=stopped,
            settings=settings.changed(epochs=cap),
        )

    for visit, error, w in updates:
        if isinstance(w, list):
            size = hypot(*w)
            weights.fromlist(w)
        else:
            size = float(np.vdot(w, w)) ** 0.5
            weights.frombytes(w.tobytes())
        if not size <= MAX_MAGNITUDE:
            raise InputError(
                f"the weights overflow at update {len(visits) + 1:,};"
                " use a smaller `eta`, `standardize=True` or a gentler rule"
            )
        if len(visits) == most:
            refusal = too_many_updates(most, visit, len(data))
            refusal.first_epochs = first_epochs
            raise refusal
        if watch:
            watch.look_at(weights)
        visits.append(visit)
        errors.append(error)
    return first_epochs(settings.epochs)


def relative_log(
    data: Dataset, model: Linear, route: Route, settings: Settings, start: Vector, course: Course
) -> TrainingLog:
    inputs, rows = model.inputs(data.X), route.rows_at(course.visits)
    weights = weights_from(np.array(start), course.factors, inputs, rows, settings)
    require(
        abs(weights).max() <= MAX_MAGNITUDE,
        "the weights overflow; use a smaller `eta` or `standardize=True`",
    )
    count, stopped = ending(data, course.last_change, settings.epochs)
    ends = np.arange(count + 1) * len(data)
    if course.diverged:
        ends, stopped = np.append(ends[ends < course.last_change], course.last_change), "diverged"
    made = course.visits.searchsorted(ends, side="right")
    return TrainingLog(
        data,
        weights,
        model,
        route=route,
        visits=course.visits,
        epoch_visits=ends,
        stopped=stopped,
        settings=settings,
        columns=loss_columns(settings.learner, weights, model, data, made),
        factors=course.factors,
    )


def check_trainable(settings: Settings, data: Dataset) -> None:
    added = len(terms_of(settings.lift, len(data.features)))
    features = len(data.features) + added
    settings = settings.changed(init=lifted_start(settings, features, added))
    if settings.hidden:
        checked_network(data, settings)
    elif len(data.classes) > 2:
        several.initial_weights(settings, len(data.classes), features)
    else:
        width = len(initial_weights(np.zeros(features), settings))
        rule_of(settings, width)
        if settings.relative:
            check_length(settings, len(data), width)


def lifted_start(settings: Settings, inputs: int, added: int) -> str | Sequence[float]:
    """A start that names only the features' own weights gives 0 to the lifted ones."""
    if isinstance(settings.init, str) or len(settings.init) != inputs - added:
        return settings.init
    return (*settings.init, *[0.0] * added)


def rule_of(settings: Settings, components: int) -> Rule | None:
    return compile_rules(settings, components) if settings.own_rules else None


def check_not_too_small(features: Array, start: list[float], eta: float) -> None:
    size = float(abs(features).max())
    weight = max(eta * size, *map(abs, start[: features.shape[1]]))
    require(
        size == 0 or weight * size >= SMALLEST_SCORE,
        "the features are so small that w·x would round to 0; use `standardize=True`",
    )


def ending(data: Dataset, last_update: int, cap: int) -> tuple[int, str]:
    """How many epochs `learn` ran and why it stopped, given the visit of its last update."""
    busy_epochs = ceil(last_update / len(data))
    if busy_epochs < cap:
        return busy_epochs + 1, "converged"
    return cap, "stream" if data.arriving and cap == 1 else "cap"


def initial_weights(random: Array, settings: Settings) -> list[float]:
    features = len(random)
    size = features + settings.bias
    given = {"random": random.tolist(), "zero": [0.0] * features}.get(str(settings.init))
    start = given or [float(value) for value in settings.init]
    wanted = f"{features} weights" + (" and, if you like, a bias" if settings.bias else "")
    require(len(start) in (features, size), f"`init` needs {wanted}; got {len(start)} numbers")
    require(hypot(*start) <= MAX_MAGNITUDE, "`init` must be finite numbers no larger than 1e100")
    return start + [0.0] * (size - len(start))


def rerun(log: TrainingLog, **changes: Any) -> TrainingLog:
    """The same points from the same initial weights, with other settings."""
    if log.settings is None:
        raise InputError("a run that was trained elsewhere cannot be run again")
    settings, data = log.settings.changed(**changes), log.data.given
    if "init" not in changes and not (settings.hidden or log.settings.hidden):
        settings = settings.changed(init=same_start(log, settings))
    order = log.order
    if settings.order == "given":
        order = np.arange(len(log.data))
    elif log.settings.order == "given":
        order = reshuffled(settings.seed, 1, len(log.data))
    # The drawn start is used only if the change is to a random one.
    drawn = pose(data, False, np.random.default_rng(settings.seed))
    return train(drawn._replace(order=order), settings)


def same_start(log: TrainingLog, settings: Settings) -> list[float]:
    """A log's initial weights, for a run with these settings. Other lifted inputs start at 0."""
    own = len(log.data.given.features)
    weights, bias = log.weights_at(0)
    w, b = np.atleast_2d(weights), np.atleast_2d(bias)  # with several classes, a row for each
    if (terms := terms_of(settings.lift, own)) != log.data.lift:
        w = np.pad(w[:, :own], ((0, 0), (0, len(terms))))
    return list((np.hstack([w, b.T]) if settings.bias else w).ravel().tolist())
