"""A log as JSON, and back. docs/log-format.md describes the format."""

import json
from array import array
from dataclasses import fields
from typing import Any

import numpy as np

from ..data.dataset import Array, Dataset, real_numbers
from ..errors import InputError, require
from ..progress import working
from ..vocabulary import MAX_FILE_BYTES
from . import checks
from .audit import audit, check_lift
from .classes import Classes
from .factors import weights_from
from .migration import from_version_1
from .model import Linear
from .network import Network
from .route import Route
from .run import STOPS, TrainingLog
from .sampled import Sampled
from .settings import Rules, Settings, spelled

FORMAT, VERSION = "perceptron-visualizer log", 2
MODELS = {model.kind: model for model in (Linear, Sampled, Classes, Network)}
# The parts of a log that JSON holds as they are.
PLAIN = ("stopped", "total_visits", "epoch_visits", "visits", "errors", "weights")
OPTIONAL_DATA = {"shape": None, "labels": (), "test_X": None, "test_y": None, "lift": ()}
RARE_SETTINGS = {"learner": Settings.learner, "lift": (), "hidden": 0}
TOO_LARGE = "this run's log would pass the 50 MB that can be opened; use fewer `epochs`"
DATA_TOO_LARGE = "this data alone would make a log pass the 50 MB that can be opened"


class NewerLogError(InputError):
    """The log is sound, but holds something that this release has never heard of."""


class SizeWatch:
    """Refuses a run as soon as its log is sure to be too large, which may be before it starts."""

    EVERY = 100_000  # numbers between one look and the next

    def __init__(self, data: Dataset) -> None:
        self.size, self.counted = 0.0, 0
        for points in data.X, data.test_X:
            self.add(np.ravel(() if points is None else points), DATA_TOO_LARGE)

    def look_at(self, numbers: "array[float]") -> None:
        """`numbers` grows with the run, and all of it will be saved."""
        if len(numbers) >= self.counted + self.EVERY:
            self.add(np.array(numbers[self.counted :]))
            self.counted = len(numbers)

    def add(self, numbers: Array, refusal: str = TOO_LARGE) -> None:
        """Their text is judged by a sample, so only a clear excess counts."""
        if len(numbers):
            sample = np.random.default_rng(0).choice(numbers, len(numbers) // 100 + 1)
            self.size += len(numbers) * (1 + np.mean([len(repr(n)) for n in sample.tolist()]))
        require(self.size <= 1.05 * MAX_FILE_BYTES, refusal)


@working("saving the log")
def dumps(log: TrainingLog) -> str:
    SizeWatch(log.data).add(log.weights.ravel() if log.factors is None else log.factors)
    document = {
        "format": FORMAT,
        "version": VERSION,
        "settings": written_settings(log.settings) if log.settings else None,
        "model": {"kind": log.model.kind, **entries_of(log.model)},
        "data": without_rare(
            {**vars(log.data), "labels": list(map(written_label, log.data.labels))}
        ),
        "route": vars(log.route),
        **{key: getattr(log, key) for key in PLAIN},
        **in_short(log),
        **({} if log.layout == "last" else {"layout": log.layout}),
        "columns": {
            name: np.where(np.isnan(values), np.array(None), values)
            for name, values in log.columns.items()
        },
    }
    compact = json.JSONEncoder(separators=(",", ":"), default=np.ndarray.tolist).encode
    text = "{\n" + ",\n".join(f'"{key}": {compact(v)}' for key, v in document.items()) + "\n}\n"
    require(len(text) <= MAX_FILE_BYTES, TOO_LARGE)
    return text


def entries_of(part: Any) -> dict[str, Any]:
    return {field.name: getattr(part, field.name) for field in fields(part)}


def in_short(log: TrainingLog) -> dict[str, Any]:
    """A relative of the perceptron is saved as its start and one factor for each update."""
    if log.factors is None:
        return {}
    whole = (log.factors == log.factors.round()).all() and abs(log.factors).max(initial=0) <= 1
    return {"weights": log.weights[:1], "factors": log.factors.astype(int if whole else float)}


def without_rare(entries: dict[str, Any]) -> dict[str, Any]:
    """The plain perceptron's log does not mention them."""
    return {
        key: value
        for key, value in entries.items()
        if key not in RARE_SETTINGS or value != RARE_SETTINGS[key]
    }


def written_label(label: object) -> object:
    """JSON holds text, finite numbers and truth values. Any other label is kept as its text."""
    held = isinstance(label, str | int) or (isinstance(label, float) and np.isfinite(label))
    return label if held else str(label)


def written_settings(settings: Settings) -> dict[str, Any]:
    rules = [
        {"since": since, "on_mistake": spelled(on_mistake), "on_correct": spelled(on_correct)}
        for on_mistake, on_correct, since in settings.rules
    ]
    return without_rare({**vars(settings), "rules": rules})


@working("reading the log")
def loads(text: str) -> TrainingLog:
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"the log is damaged: it is not whole JSON ({error})") from None
    require(
        isinstance(document, dict) and document.get("format") == FORMAT,
        "this JSON is not a saved log, and tables are not read from JSON; save the table as CSV",
    )
    version = document.get("version")
    require(type(version) is int and version >= 1, "the log is damaged: it has no version")
    require(
        version <= VERSION,
        f"the log has format version {version}, newer than this release reads ({VERSION}); upgrade",
    )
    try:
        log = assemble(from_version_1(document) if version == 1 else document)
        check_lift(log)
        if log.settings:
            audit(log, log.settings)
    except NewerLogError:
        raise
    except KeyError as error:
        raise InputError(f"the log is damaged: {error} is missing") from None
    except (ValueError, TypeError, IndexError, OverflowError) as error:
        # Without backticks, so that the command line does not take a key for one of its options.
        raise InputError(f"the log is damaged: {error}".replace("`", "")) from None
    return log


def assemble(document: dict[str, Any]) -> TrainingLog:
    kind, settings = document["model"]["kind"], document["settings"]
    for what, word, known in ("model", kind, MODELS), ("ending", document["stopped"], STOPS):
        if isinstance(word, str) and word not in known:
            raise NewerLogError(f"this release does not know the log's {what} {word!r}; upgrade")
    for key in PLAIN:
        require(document[key] is not None, f"{key} is empty")
    if settings is not None:
        rules = [Rules(*(entry[key] for key in Rules._fields)) for entry in settings["rules"]]
        settings = built(Settings, {**RARE_SETTINGS, **settings, "rules": tuple(rules)})
    data = built(Dataset, {**OPTIONAL_DATA, **document["data"]})
    model, route = built(MODELS[kind], document["model"]), built(Route, document["route"])
    parts = {key: document[key] for key in PLAIN}
    if settings and settings.relative:
        factors = parts["factors"] = real_numbers("factors", document["factors"])
        (start,) = checks.weights(parts["weights"], model, data)
        rows = route.rows_at(checks.visits(parts["visits"], len(factors)))
        parts["weights"] = weights_from(start, factors, model.inputs(data.X), rows, settings)
    columns = dict(document["columns"])
    parts["layout"] = document.get("layout", "last")
    return TrainingLog(data, model=model, route=route, settings=settings, columns=columns, **parts)


def built(kind: Any, entries: dict[str, Any]) -> Any:
    return kind(**{field.name: entries[field.name] for field in fields(kind)})
