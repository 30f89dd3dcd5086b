"""The runs to show beside a log. Each is given finished, or as changes to that log's settings."""

from collections.abc import Mapping, Sequence
from typing import Any

from ..data.dataset import Dataset
from ..errors import InputError, require
from ..log.run import TrainingLog
from ..log.settings import Settings
from ..vocabulary import COMPARABLE, MAX_RUNS
from .training import check_trainable, rerun

Rival = Mapping[str, Any] | TrainingLog
Rivals = Rival | Sequence[Rival]


def listed_rivals(vs: Rivals | None) -> list[Rival]:
    if not vs:
        return []
    rivals = [vs] if isinstance(vs, Mapping | TrainingLog) else list(vs)
    require(
        len(rivals) < MAX_RUNS,
        f"`vs` can add at most {MAX_RUNS - 1} runs to the first; got {len(rivals)}",
    )
    for key in changed_keys(rivals):
        require(key in COMPARABLE, f"`vs` can change {', '.join(COMPARABLE)}; got {key!r}")
    return rivals


def changed_keys(rivals: Sequence[Rival]) -> list[str]:
    return list(dict.fromkeys(key for r in rivals if isinstance(r, Mapping) for key in r))


def check_rivals(rivals: Sequence[Rival], settings: Settings | None, data: Dataset | None) -> None:
    """Refuse a bad one before any run is trained, since training can be long."""
    for rival in rivals:
        if isinstance(rival, TrainingLog):
            theirs, features = len(rival.data.given.features), len(data.features) if data else 0
            require(
                theirs == features,
                f"`vs` needs runs on the same number of features; got {features} and {theirs}",
            )
        elif settings is None or data is None:
            raise InputError(
                "`vs` cannot change a run that was trained elsewhere; check shows it beside the"
                " perceptron's, and in Python `vs` takes a second log"
            )
        else:
            try:
                own = settings.changed(**{"init": "random", **rival})
                # The first run may yet be given fewer epochs, and then so will this one.
                check_trainable(own.changed(epochs=rival.get("epochs", 1)), data)
            except InputError as error:
                raise InputError(f"`vs`: {error}") from None


def compared(log: TrainingLog, rivals: Sequence[Rival]) -> list[TrainingLog]:
    """The log and its rivals, all finished."""
    check_rivals(rivals, log.settings, log.data.given)
    return [log, *(r if isinstance(r, TrainingLog) else rerun(log, **r) for r in rivals)]
