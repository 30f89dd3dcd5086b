"""SOURCE is a preset, a table or a saved log. Whichever it is, this gives its log."""

import sys
from dataclasses import fields
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import numpy as np

from ..data.dataset import Dataset
from ..data.gaussians import pose
from ..data.presets import LESSON_SETTINGS, preset
from ..errors import InputError, require
from ..log import logfile
from ..log.run import TrainingLog
from ..log.settings import Settings
from ..vocabulary import MAX_FILE_BYTES, PRESETS
from .training import train

SHAPE_OPTIONS = ("points", "margin", "truth", "noise")


def open_source(source: str, **options: Any) -> tuple[TrainingLog, list[str]]:
    """The log, and notes on how a table was read. `options` holds only what was asked for."""
    from ..data.reader import Reading

    reading = {f.name: options.pop(f.name) for f in fields(Reading) if f.name in options}
    shape = {name: options.pop(name) for name in SHAPE_OPTIONS if name in options}
    if source in PRESETS:
        refuse(reading, f"the preset {source}")
        settings = Settings().changed(**{**LESSON_SETTINGS.get(source, {}), **options})
        return train(
            preset(source, settings.seed, settings.order != "given", **shape), settings
        ), []

    from ..data.cells import decode
    from ..data.reader import read_table

    settings = Settings().changed(**options)
    content = read_bytes(source)
    path = Path("standard input" if source == "-" else source)
    try:
        if path.suffix.lower() == ".json" or content[:64].lstrip().startswith(b"{"):
            refuse({**reading, **shape, **options}, "a saved log, which is shown as it was run")
            return logfile.loads(decode(content)), []
        refuse(shape, "a table")
        data, notes = read_table(content, path.stem, Reading(**reading))
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    return train_on(data, settings), notes


def train_on(data: Dataset, settings: Settings) -> TrainingLog:
    rng = np.random.default_rng(settings.seed)
    return train(pose(data, settings.order != "given", rng), settings)


def refuse(options: dict[str, Any], what: str) -> None:
    for name, value in options.items():
        given = f"{name}=False" if value is False else name
        raise InputError(f"`{given}` does not apply to {what}")


def read_bytes(source: str) -> bytes:
    if source == "-":
        content = sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
    elif not Path(source).exists():
        close = get_close_matches(source.lower(), PRESETS, n=1)
        hint = f"did you mean {close[0]}?" if close else f"the presets are {', '.join(PRESETS)}"
        raise InputError(f"there is no file or preset {source!r}; {hint}")
    else:
        require(not Path(source).is_dir(), f"{source} is a folder, not a table")
        with Path(source).open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    require(len(content) <= MAX_FILE_BYTES, f"{source} is past the limit of 50 MB")
    return content
