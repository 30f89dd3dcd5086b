"""A run as data: its log as JSON, or the table of its steps as CSV, Markdown or LaTeX."""

from os import PathLike
from pathlib import Path

from ..errors import require, require_choice
from ..log import logfile
from ..log.run import TrainingLog
from ..story.handout import table_of
from ..story.moments import step_count
from ..vocabulary import MAX_HANDOUT_ROWS, MAX_TABLE_ROWS, TABLE_PACES
from .atomic import check_writable, write_text
from .handout import latex, markdown
from .table import write_table

HANDOUTS = {".md": markdown, ".tex": latex}


def check_record_path(name: str | PathLike[str], pace: str | None = None) -> Path:
    path = Path(name)
    require(
        path.suffix.lower() in (".json", ".csv", *HANDOUTS),
        f"cannot save as {path.name!r}: a run is saved as .json (its log), .csv, .md or .tex",
    )
    if pace is not None:
        require_choice("`pace`", pace, TABLE_PACES)
        require(path.suffix.lower() != ".json", "`pace` is for tables: a log holds every visit")
    check_writable(path)
    return path


def save_record(log: TrainingLog, name: str | PathLike[str], pace: str | None = None) -> None:
    path = check_record_path(name, pace)
    kind, pace = path.suffix.lower(), pace or "update"
    if kind == ".json":
        write_text(path, logfile.dumps(log))
        return
    rows, most = step_count(log, pace), MAX_HANDOUT_ROWS if kind in HANDOUTS else MAX_TABLE_ROWS
    advice = "save a .csv, or use fewer `epochs`" if kind in HANDOUTS else "use fewer `epochs`"
    require(rows <= most, f"{rows:,} rows is past the limit of {most:,} for {kind}; {advice}")
    if kind in HANDOUTS:
        write_text(path, HANDOUTS[kind](table_of(log, pace)))
    else:
        write_table(log, path, pace)
