"""A run as data: its log as JSON, or its updates as CSV."""

from os import PathLike
from pathlib import Path

from ..errors import require
from ..log import logfile
from ..log.run import TrainingLog
from .atomic import check_writable, write_text
from .table import write_table


def check_record_path(name: str | PathLike[str]) -> Path:
    path = Path(name)
    require(
        path.suffix.lower() in (".json", ".csv"),
        f"cannot save as {path.name!r}: a run is saved as .json (its log) or .csv",
    )
    check_writable(path)
    return path


def save_record(log: TrainingLog, name: str | PathLike[str]) -> None:
    path = check_record_path(name)
    if path.suffix.lower() == ".csv":
        write_table(log, path)
    else:
        write_text(path, logfile.dumps(log))
