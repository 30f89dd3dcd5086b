"""SOURCE is a preset, a table or a saved log. Whichever it is, this gives its log."""

from collections.abc import Callable
from dataclasses import fields, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

import numpy as np

from ..data.dataset import Dataset
from ..data.gaussians import Problem, pose
from ..data.presets import LESSON_SETTINGS, preset
from ..data.published import CHOICES, TITLES, published
from ..data.tables.options import Reading
from ..errors import InputError, require
from ..log import logfile
from ..log.classes import Classes
from ..log.model import Linear, Model
from ..log.run import TrainingLog
from ..log.settings import Settings
from ..vocabulary import MAX_FILE_BYTES, PRESETS
from .comparison import check_rivals
from .files import read_bytes, within_limit
from .plans import NO_PLANS, Plans
from .relative_runs import check_factors
from .testing import Testing
from .training import train

if TYPE_CHECKING:
    from ..data.tables.reader import Account

DRAW_OPTIONS = ("points", "margin", "truth", "noise")
TRAINING_OPTIONS: tuple[str, ...]
TRAINING_OPTIONS = ("learner", "eta", "epochs", "order", "init", "tie", "on_mistake", "on_correct")
TRAINING_OPTIONS += ("lift", "hidden", "holdout")  # rows cannot be held out after the training


def open_source(
    source: str | Path,
    stream: BinaryIO | None = None,
    plans: Plans = NO_PLANS,
    /,
    **options: Any,
) -> tuple[TrainingLog, "Account | None"]:
    """The log, and how a table was read. `options` holds only what was asked for.

    With a `stream`, the bytes come from there, and `source` only names them. A Path is always
    a file. The `plans` are only checked, so that a bad one wastes no training.
    """
    if "weights" not in options:
        trainer = partial(plans.train, epochs_given="epochs" in options)
        return open_and(trainer, source, stream, options)
    check_rivals(plans.rivals, None, None)
    file = options.pop("weights")
    data, account = open_untrained(source, stream, **options)
    return with_weights(data, file), account


def open_untrained(
    source: str | Path, stream: BinaryIO | None = None, /, **options: Any
) -> tuple[TrainingLog, "Account | None"]:
    """A log that is wanted only for its data, to go with someone else's weights."""
    unused = {name: value for name, value in options.items() if name in TRAINING_OPTIONS}
    refuse(unused, "a run that was trained elsewhere")
    return open_and(stand_still, source, stream, options)


def stand_still(problem: Problem, settings: Settings) -> TrainingLog:
    model: Model = Linear.on(problem.data, standardize=settings.standardize)
    if (count := len(problem.data.classes)) > 2:
        model = Classes(model.shift, model.scale, standardized=model.standardized, count=count)
    return TrainingLog(problem.data, np.zeros((1, model.width)), model)


def with_weights(source: TrainingLog, file: str | Path) -> TrainingLog:
    """The run in a file of weights, on the data of another log."""
    from ..data.tables.weights import read_weights
    from .elsewhere import log_of

    content, data = read_bytes(Path(file)), replace(source.data, arriving=False)
    try:
        history = read_weights(content, len(data.features), len(data.classes), data.features)
        own = history[:, : len(data.features)]
        same = own.shape == data.X.shape and (np.sort(own, axis=0) == np.sort(data.X, axis=0)).all()
        require(not same, "these are the samples, and not their weights")
        return log_of(data, history, standardize=source.model.standardized)
    except InputError as error:
        raise InputError(f"{file}: {error}") from None


def open_and(
    train: Callable[[Problem, Settings], TrainingLog],
    source: str | Path,
    stream: BinaryIO | None,
    options: dict[str, Any],
) -> tuple[TrainingLog, "Account | None"]:
    reading = {f.name: options.pop(f.name) for f in fields(Reading) if f.name in options}
    draw = {name: options.pop(name) for name in DRAW_OPTIONS if name in options}
    held = {f.name: options.pop(f.name) for f in fields(Testing) if f.name in options}
    testing = Testing(**held)
    shape = options.pop("shape", None)
    if isinstance(source, str) and source in PRESETS:
        lesson = {} if options.get("hidden") else LESSON_SETTINGS.get(source, {})
        settings = Settings().changed(**{**lesson, **options})
        if source in TITLES:
            others = {name: value for name, value in reading.items() if name not in CHOICES}
            refuse(others | draw, f"the preset {source}")
            problem = posed(published(source, Reading(**reading)), settings)
        else:
            refuse(reading, f"the preset {source}")
            problem = preset(source, settings.seed, settings.order != "given", **draw)
        problem, account = testing.applied(problem, settings, Reading(**reading))
        return train(problem._replace(data=shaped(problem.data, shape)), settings), account

    from ..data.tables.reader import read_table
    from ..data.tables.text import decode

    settings = Settings().changed(**options)
    content = (
        within_limit(stream.read(MAX_FILE_BYTES + 1), source) if stream else read_bytes(source)
    )
    path = Path(source)
    try:
        if path.suffix.lower() == ".json" or content[:64].lstrip().startswith(b"{"):
            refuse(reading | draw | held | options, "a saved log, which is shown as it was run")
            log = logfile.loads(decode(content))
            check_factors(log)
            return reshaped(log, shape), None
        refuse(draw, "a table")
        data, account = read_table(content, path.stem, Reading(**reading), settings.bias)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    problem = posed(shaped(data, shape), settings)
    problem, account = testing.applied(problem, settings, Reading(**reading), account)
    return train(problem, settings), account


def train_on(data: Dataset, settings: Settings) -> TrainingLog:
    return train(posed(data, settings), settings)


def posed(data: Dataset, settings: Settings) -> Problem:
    return pose(data, settings.order != "given", np.random.default_rng(settings.seed))


def shaped(data: Dataset, shape: tuple[int, int] | None) -> Dataset:
    return data if shape is None else replace(data, shape=shape)


def reshaped(log: TrainingLog, shape: tuple[int, int] | None) -> TrainingLog:
    """A shape changes only how the features are drawn, so a finished run may be given one."""
    if shape is None:
        return log
    parts: dict[str, Any] = {name: getattr(log, name) for name in TrainingLog.__annotations__}
    parts["data"] = shaped(log.data, shape)
    return TrainingLog(**parts)


def refuse(options: dict[str, Any], what: str) -> None:
    for name, value in options.items():
        given = f"{name}=False" if value is False else name
        raise InputError(f"`{given}` does not apply to {what}")
