"""The lecture player: the views of one run or of several, and their steps, in one page."""

from collections.abc import Sequence
from typing import Any

from ..log.run import TrainingLog
from ..story.moments import AFTER, EPOCH, ROW, SAMPLE, SHOWN
from ..story.telling import Story, stories
from ..story.values import Lookup, Varying
from ..story.wording import Number, unmarked, words
from ..views import accuracy, describe, distinct, fitting_views, header
from .packing import Packer
from .pages import render


def player_page(
    logs: Sequence[TrainingLog],
    title: str | None = None,
    views: Sequence[str] | None = None,
    names: Sequence[str] = (),
    home: str | None = None,  # the address of the report that the page belongs to
) -> str:
    told, packer = stories(logs), Packer()
    chosen = distinct(fitting_views(told) if views is None else list(views), told[0])
    chosen = [name for name in chosen if name != "arithmetic"] or distinct(["boundary"], told[0])
    for log in logs:
        packer.offer_sums(log)
    runs = [run_data(story, chosen) for story in told]
    for run, story, name in zip(runs, told, names, strict=False):
        run["header"] = header.run_header(story, name, len(names))

    # One run keeps its leading view on the stage, and the tabs change the chart beside it.
    leading = next((name for name in chosen if runs[0]["views"][name].leads), chosen[0])
    stage = leading if len(runs) == 1 else None
    tabs = [name for name in chosen if name != stage]
    content = {"runs": runs, "stage": stage, "tabs": tabs, "status": header.status(told)}
    return render(
        "player.html",
        packer.document(content),
        title=unmarked(header.title(told, title)),
        home=home,
        runs=len(runs),
        stage=stage,
        tabs=tabs,
        columns=list(runs[0]["table"]),
    )


def run_data(story: Story, names: Sequence[str]) -> dict[str, Any]:
    log = story.log
    views = {name: describe(name, story) for name in names}
    if "accuracy" in views:  # the page always shows this heading, whichever view is open
        views["accuracy"] = views["accuracy"]._replace(heading=None)
    return {
        "count": len(log.data),
        "visits": log.visits,
        "errors": log.errors,
        "totalVisits": log.total_visits,
        "visitRows": log.visit_rows,
        "epochVisits": log.epoch_visits,
        "epochEnds": log.epoch_ends,
        "records": log.records[0],
        "trials": story.trials,
        "views": views,
        "passage": describe("arithmetic", story),
        "scores": accuracy.heading(story),
        "table": table_columns(story),
        "tooltip": tooltip_lines(story),
    }


def table_columns(story: Story) -> dict[str, Varying]:
    """What the table says of each update, by the catalogue's name for each column."""
    log = story.log
    columns: dict[str, Varying] = {"update": AFTER}
    if log.epochs:
        columns["epoch"] = EPOCH
    if (log.rows >= 0).all():
        columns["sample"] = SAMPLE
        if story.features <= 2:  # a longer x leaves no room for w, and is in the arithmetic
            columns["x"] = story.x_text()
        columns["y"] = Lookup(story.labels, story.label)
        columns["z"] = Number(story.z(), story.digits.z)
    columns["w"] = story.w_text(AFTER)
    if log.model.bias:
        columns["b"] = story.b_text(AFTER)
    return columns


def tooltip_lines(story: Story) -> list[Varying]:
    return [
        words("player.tip_sample", sample=SAMPLE, actual=Lookup(story.classes, story.label)),
        words("player.tip_score", x=story.x_text(ROW), z=Number(story.z(SHOWN), story.digits.z)),
    ]
