"""Makes, opens and saves logs."""

import warnings
from collections.abc import Sequence
from dataclasses import replace
from os import fspath
from pathlib import Path
from typing import Any, Literal
from weakref import WeakKeyDictionary

from ..arguments import checked, localized
from ..data.tables.options import Reading
from ..export.atomic import check_not_input, file_of, input_of
from ..export.records import save_record
from ..learners.comparison import Rivals, changed_keys, compared, listed_rivals
from ..learners.plans import NO_PLANS
from ..learners.sources import open_source, posed, shaped
from ..learners.testing import Testing
from ..log.run import TrainingLog
from ..log.settings import ON_CORRECT, ON_MISTAKE, Formula, Rules, Settings
from ..story.run_names import run_names
from .choices import (
    Learner,
    Name,
    listed,
)

# The files that each log was read from, so that no output overwrites them.
INPUTS: WeakKeyDictionary[TrainingLog, list[Path | int | None]] = WeakKeyDictionary()


@checked
def train(
    X: Any,
    y: Any,
    *,
    learner: Learner = "perceptron",
    eta: float | None = None,
    epochs: int | None = None,
    order: Literal["given", "shuffle", "reshuffle"] = "given",
    seed: int = Settings.seed,
    init: Literal["random", "zero"] | Sequence[float] = "random",
    tie: Literal["positive", "negative", "mistake"] = "positive",
    bias: bool = True,
    standardize: bool = False,
    on_mistake: Formula = ON_MISTAKE,
    on_correct: Formula = ON_CORRECT,
    lift: str | Sequence[str] = (),
    hidden: int = 0,
    test: Name | tuple[Any, Any] | None = None,
    holdout: float | None = None,
    classes: Sequence[object] | None = None,
    features: Sequence[str] | None = None,
    shape: tuple[int, int] | None = None,
    name: str = "Perceptron",
) -> TrainingLog:
    """Train on arrays, lists or a DataFrame. `classes` picks (negative, positive) from y."""
    from ..data.arrays import from_arrays

    rules = (Rules(on_mistake, on_correct),)
    epochs_given = epochs is not None
    usual = Settings().changed(hidden=hidden, lift=lift)
    eta, epochs = usual.eta if eta is None else eta, usual.epochs if epochs is None else epochs
    settings = Settings(eta, epochs, order, seed, init, tie, bias, standardize, rules, learner)
    settings = replace(settings, lift=usual.lift, hidden=hidden)
    data = from_arrays(X, y, name, listed(features), listed(classes))
    reading = Reading(classes=None if classes is None else data.classes)
    problem = posed(shaped(data, shape), settings)
    problem, account = Testing(test, holdout).applied(problem, settings, reading)
    if account and (surprises := account.surprises()):
        warnings.warn("; ".join(surprises), stacklevel=3)
    log = NO_PLANS.train(problem, settings, epochs_given)
    INPUTS[log] = [file_of(test)]
    return log


@checked
def from_weights(
    X: Any,
    y: Any,
    history: Any,
    *,
    classes: Sequence[object] | None = None,
    features: Sequence[str] | None = None,
    name: str = "Your run",
) -> TrainingLog:
    """The log of your own loop. Entries are rows with the bias last, or (w, b), from the start."""
    from ..data.arrays import from_arrays
    from ..learners.elsewhere import log_of

    return log_of(from_arrays(X, y, name, listed(features), listed(classes)), history)


@checked
def load(source: Name, **options: Any) -> TrainingLog:
    """The log of a preset, a table or a saved run. Options are those of the command line."""
    options = {name: value for name, value in options.items() if value is not None}
    source = source if isinstance(source, str) else Path(source)
    for name in options.keys() & {"features", "classes"}:
        options[name] = [str(item) for item in listed(options[name]) or ()]
    for name in options.keys() & {"no_bias", "no_header"}:
        options[name.removeprefix("no_")] = not options.pop(name)
    if "label" in options:
        options["label"] = str(options["label"])
    log, account = open_source(source, **options)
    own = input_of(source)
    INPUTS[log] = [own, file_of(options.get("test")), file_of(options.get("weights"))]
    if account and (surprises := account.surprises()):
        warnings.warn(f"{fspath(source)}: {'; '.join(surprises)}", stacklevel=3)
    return log


@checked
@localized
def save(
    log: TrainingLog,
    path: Name,
    *,
    pace: Literal["sample", "update"] | None = None,
    lang: Name | None = None,
) -> None:
    """Save the log (.json) or its table of steps (.csv, .md or .tex)."""
    check_output(log, path)
    save_record(log, path, pace)


def runs(
    log: TrainingLog, vs: Rivals | None, path: Name | None
) -> tuple[list[TrainingLog], list[str]]:
    """The finished logs to show, and a name for each if there are several."""
    rivals = listed_rivals(vs)
    for shown in log, *rivals:
        if isinstance(shown, TrainingLog):
            check_output(shown, path)
    logs = compared(log, rivals)
    return logs, run_names(logs, changed_keys(rivals))


def check_output(log: TrainingLog, path: Name | None) -> None:
    for source in INPUTS.get(log, ()):
        check_not_input(path, source)
