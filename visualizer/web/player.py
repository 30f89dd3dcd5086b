"""The lecture player: the views of one run or of several, and their steps, in one page."""

from collections.abc import Sequence
from typing import Any

from ..log.run import TrainingLog
from ..progress import working
from ..story.geometry import Limits
from ..story.laps import laps_by_epoch
from ..story.moments import (
    AFTER,
    BEFORE,
    EPOCH,
    ROW,
    SAMPLE,
    SECRET,
    SHOWN,
    Phase,
    by_kind,
    from_phase,
)
from ..story.pacing import differ_in_learner
from ..story.telling import Story, stories
from ..story.values import Judged, Lookup, Varying, When, flat
from ..story.wording import Number, Percent, unmarked, words
from ..views import accuracy, describe, distinct, fitting_views, header, title_of, usual_views
from ..views.arithmetic import repeating
from ..views.layers import Caption, View
from ..views.overlays import check_room
from .packing import Packer
from .pages import render
from .room import check_numbers, fewest_numbers

MOST_PROOF_FEATURES = 100  # with more, finding the margin takes longer than training


@working("making the page")
def player_page(
    logs: Sequence[TrainingLog],
    title: str | None = None,
    views: Sequence[str] | None = None,
    names: Sequence[str] = (),
    home: str | None = None,  # the address of the report that the page belongs to
    show: Sequence[str] = (),
    limits: Limits | None = None,
) -> str:
    told, packer = stories(logs, show=show, limits=limits), Packer()
    told[0].upright = len(told) == 1  # the stage
    check_numbers(sum(map(fewest_numbers, logs)))
    content = player_content(told, views, names)
    for log in logs:
        packer.offer_sums(log)
    units = {"sample": True, "update": True, "epoch": any(log.epochs for log in logs)}
    return render(
        "player.html",
        packer.document(content),
        title=unmarked(header.title(told, title)),
        home=home,
        runs=len(logs),
        units=units | {"pocket": True},
        columns=list(content["runs"][0]["table"]),
        **{key: content[key] for key in ("stage", "tabs", "titles", "explained")},
    )


def player_content(
    told: Sequence[Story], views: Sequence[str] | None, names: Sequence[str]
) -> dict[str, Any]:
    """All that the page's scripts are given."""
    chosen = distinct(offered_views(told) if views is None else list(views), told[0])
    chosen = [name for name in chosen if name != "arithmetic"] or distinct(["boundary"], told[0])
    check_room(told, chosen)
    runs = [run_data(story, chosen) for story in told]
    content = {
        "runs": runs,
        "titles": {name: title_of(name) for name in chosen},
        "explained": any(story.log.settings and not story.log.settings.hidden for story in told),
        "unit": "sample" if differ_in_learner([story.log for story in told]) else "update",
        "veil": View(notes=[Caption(words("player.veil"), "muted")], needs=(21, 1.3)),
    }
    if len(runs) > 1:
        for run, story, name in zip(runs, told, names, strict=True):
            run["scores"] = run_lines(story, name)
        return content | {"stage": None, "tabs": chosen, "status": header.status(told)}

    # One run keeps its leading view on the stage, and the tabs change the chart beside it.
    shown = runs[0]["views"]
    stage = next((name for name in chosen if shown[name].leads), chosen[0])
    if "accuracy" in shown:  # the page shows this heading all the time, as its scores
        shown["accuracy"] = shown["accuracy"]._replace(heading=None)
    tabs = [*(name for name in chosen if name != stage), "table"]
    content["smooth"] = stage == "boundary" and told[0].log.linear  # quick steps move one line
    return content | {"stage": stage, "tabs": tabs, "status": runs[0]["counter"]}


def offered_views(told: Sequence[Story]) -> list[str]:
    """Every view that fits, the usual ones first, unless it would have little to say."""
    data, logs = told[0].log.data, [story.log for story in told]
    worthwhile = {
        "bound": data.arriving,
        "updates": any(log.epochs for log in logs),
        "vectors": not data.shape,  # the first two pixels are a blank corner
        "proof": told[0].features <= MOST_PROOF_FEATURES and any(log.settings for log in logs),
    }
    names = [*usual_views(told[0]), *fitting_views(list(told))]
    return [name for name in names if worthwhile.get(name, True)]


def run_data(story: Story, names: Sequence[str]) -> dict[str, Any]:
    log = story.log
    views = {name: describe(name, story) for name in names}
    return {
        "count": len(log.data),
        "visits": log.visits,
        "errors": log.errors,
        "asksOfMistakes": log.factors is not None,
        "sampled": bool((log.rows >= 0).any() or not log.updates),
        "totalVisits": log.total_visits,
        "visitRows": log.visit_rows,
        "epochVisits": log.epoch_visits,
        "epochEnds": log.epoch_ends,
        "records": log.records[0],
        "trials": story.trials,
        "views": views,
        "foretelling": [name for name, view in views.items() if foretells(view)],
        "counter": When(SECRET, quiz_counter(story), story.counter),
        "passage": passage(story),
        "scores": When(SECRET, None, accuracy.heading(story)),  # 100% would answer every question
        "table": table_columns(story),
        "tooltip": tooltip_lines(story),
    }


def passage(story: Story) -> View:
    """The player goes through every lap of a cycle, so from the second on it says so."""
    view, lapped = describe("arithmetic", story), laps_by_epoch(story.log) > 1
    if not lapped.any():
        return view
    note = When(Lookup(lapped, EPOCH), by_kind(repeating(story), end=None))
    return view._replace(notes=[view.notes, When(SECRET, None, note)])


def foretells(view: View) -> bool:
    """Whether it charts the whole run, so that its axes show how much is still to come."""
    return any(getattr(layer, "upto", None) for layer in flat(view.layers))


def quiz_counter(story: Story) -> Varying:
    """At "update 5 of 5", every answer that is left would be no."""
    if story.log.stopped == "stream":
        return story.counter
    return words("player.quiz_counter", epoch=EPOCH, count=SHOWN)


def run_lines(story: Story, name: str) -> Varying:
    """What stands above one of several runs: its name, accuracy, counter and weights."""
    title, score, counter, weights = flat(list(header.run_header(story, name, narrow=False)))
    counter = counter._replace(text=When(SECRET, quiz_counter(story), counter.text))
    both = words("format.parts", first=title.text, second=score.text)
    return [Caption(When(SECRET, title.text, both)), counter, weights]


def table_columns(story: Story) -> dict[str, Varying]:
    """What the table says of each update, by the catalogue's name for each column."""
    log = story.log
    columns: dict[str, Varying] = {"update": AFTER}
    if log.epochs:
        columns["epoch"] = EPOCH
    if log.several and (log.rows >= 0).all():
        guess = Lookup(story.labels, Lookup(log.data.y[log.rows] - log.errors, BEFORE))
        label = Lookup(story.labels, story.label)
        return columns | {"sample": SAMPLE, "y": label, "prediction": guess}
    if not log.linear:
        return columns | {"accuracy": Percent(story.accuracy(AFTER))}
    if (log.rows >= 0).all():
        columns["sample"] = SAMPLE
        if story.features <= 2:  # a longer x leaves no room for w, and is in the arithmetic
            columns["x"] = story.x_text()
        columns["y"] = Lookup(story.labels, story.label)
        z = Judged(log.scorer, Lookup(log.judges, BEFORE), "scores", ROW)
        columns["z"] = Number(z, story.digits.z)
    columns["w"] = story.w_text(AFTER)
    if log.model.bias:
        columns["b"] = story.b_text(AFTER)
    return columns


def tooltip_lines(story: Story) -> list[Varying]:
    x, z = story.x_text(ROW), Number(story.z(SHOWN), story.digits.z)
    place = words("player.tip_place", x=x)
    scored = words("player.tip_score", x=x, z=z) if story.log.linear else place
    return [
        words("player.tip_sample", sample=SAMPLE, actual=Lookup(story.classes, story.label)),
        When(SECRET, place, from_phase(Phase.SCORE, scored, place)),
    ]
