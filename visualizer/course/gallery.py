"""Everything that `build` makes: Figures 1–6, the teaching GIFs and the results."""

import json
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from ..api.choices import listed
from ..api.logs import load, runs
from ..errors import require_whole
from ..export.atomic import check_writable, publish, staging
from ..export.background import Job, share_out
from ..export.film import Film
from ..export.gif import write_gif
from ..export.pictures import STILLS, scene_of
from ..export.stills import write_still
from ..learners.training import rerun
from ..log.run import TrainingLog
from ..log.settings import Settings
from ..render.scene import Describe, Look, Scene
from ..story import account
from ..story.geometry import Limits, Span
from ..story.moments import START, end_of, moment_at
from ..story.pacing import (
    FIRST_HOLD,
    LAST_HOLD,
    SHOWN,
    Frame,
    Pacing,
    durations,
    spread,
    timeline,
    worth_showing,
)
from ..story.telling import Story
from ..story.wording import words
from ..views import accuracy, arithmetic, boundary, updates
from ..vocabulary import MAX_ROWS
from . import figures
from .activity import Activity, run_activity, summary, summary_table

EXERCISES = "separable", "overlapping"
ARRIVAL_FRAMES, ARRIVAL_SECONDS = 50, 0.08
CURVE_SECONDS = 10.0
SMALL_SIZE = (768, 432)  # two planes, or three pictures, cost many bytes
FIGURE_TITLES = {
    1: "Exercise 1: the points",
    2: "Exercise 1: the boundary",
    3: "Exercise 1: accuracy by epoch",
    4: "Exercise 2: the points",
    5: "Exercise 2: final and pocket",
    6: "Exercise 2: accuracy by epoch",
}
FIGURES = {f"figure{number}": number for number in FIGURE_TITLES}
FIGURE_VIEWS: dict[int, list[Describe]] = {
    1: [figures.arrivals, figures.census],
    2: [boundary.view, arithmetic.view, accuracy.view],
    3: [figures.accuracy_alone, updates.view],
    4: [figures.arrivals, figures.census],
    5: [figures.final_line, figures.pocket_line],
    6: [accuracy.view],
}


class Clip(NamedTuple):
    """A GIF that `animate` could also make."""

    source: str
    about: str
    vs: dict[str, Any] | None = None
    settings: dict[str, Any] | None = None
    title: str | None = None
    view: str | None = None
    show: str | None = None
    span: Span | None = None  # of both axes
    small: bool = False  # drawn at SMALL_SIZE, as a comparison is


def clips(activity: Activity) -> dict[str, Clip]:
    other_order = "shuffle" if activity.settings.order == "given" else "given"
    return {
        "separable": Clip("separable", "Exercise 1, from start to end"),
        "overlapping": Clip("overlapping", "Exercise 2, from start to end"),
        "learning-rate": Clip("separable", "Two learning rates from one start", {"eta": 1.0}),
        "zero-start": Clip(
            "separable",
            "From zero, both rates move as one",
            {"eta": 1.0},
            {"init": "zero"},
            "Starting from w = 0",
        ),
        "order": Clip("separable", "The same points in two orders", {"order": other_order}),
        "online": Clip("halfplane", "Online learning and its mistake bound"),
        "data": Clip("halfplane", "The points alone, as they arrive", view="data"),
        "neuron": Clip("tiny", "The perceptron as a neuron", view="boundary,arithmetic,neuron"),
        "weights": Clip("tiny", "A path into the cone in weight space", view="boundary,weights"),
        "digits": Clip("digits", "Weights as a picture", settings={"classes": "3,8"}, small=True),
        "vectors": Clip("tiny", "Each update as arrows among the samples", show="vectors,numbers"),
        "margin": Clip(
            "margin",
            "The widest band, and the bounds that it gives",
            view="boundary,proof",
            settings={"points": 25},
            show="margin",
        ),
        "trail": Clip(
            "tiny",
            "Earlier lines fade, and the pocket keeps the best",
            show="trail,pocket",
            small=True,
        ),
        "best": Clip(
            "moons",
            "The pocket against the best possible line",
            settings={"points": 15, "epochs": 3},
            show="best",
            small=True,
        ),
        "cycle": Clip(
            "xor", "On XOR the weights repeat", settings={"init": "zero", "eta": 1}, span=(-1.5, 2)
        ),
        "lift": Clip(
            "xor",
            "A third input lets a plane separate XOR",
            settings={"lift": "x1*x2", "init": "zero", "eta": 1, "tie": "mistake"},
            view="boundary,space",
        ),
        "hidden": Clip(
            "xor",
            "A hidden layer solves XOR",
            settings={"hidden": 2, "epochs": 100, "seed": 1},  # two units need a lucky start
            view="boundary,neuron",
        ),
    }


def clip_command(activity: Activity, name: str) -> str:
    clip, settings = clips(activity)[name], activity.settings
    options: dict[str, Any] = {"seed": settings.seed}
    if clip.source in EXERCISES:
        options["order"] = settings.order
    options |= clip.settings or {}
    if clip.view:
        options["view"] = clip.view
    if clip.show:
        options["show"] = clip.show
    if clip.vs:
        ((key, value),) = clip.vs.items()
        options["vs"] = f"{key}={value}"
    if clip.vs or clip.small:
        options["size"] = "{}x{}".format(*SMALL_SIZE)
    if clip.span:
        options["xlim"] = options["ylim"] = "{},{}".format(*clip.span)
    if clip.title:
        options["title"] = f'"{clip.title}"'
    if "lift" in options:
        options["lift"] = f'"{options["lift"]}"'
    flags = " ".join(f"--{option} {value}" for option, value in options.items())
    return f"perceptron-viz animate {clip.source} {flags} -o {name}.gif"


def clip_log(activity: Activity, clip: Clip) -> TrainingLog:
    if clip.source not in EXERCISES:
        return load(clip.source, **{"seed": activity.settings.seed} | (clip.settings or {}))
    log: TrainingLog = getattr(activity, clip.source)
    return rerun(log, **clip.settings) if clip.settings else log


def clip_film(activity: Activity, name: str, look: Look | None = None) -> Film:
    clip = clips(activity)[name]
    look = look or Look(SMALL_SIZE if clip.vs or clip.small else Look.size)
    logs, names = runs(clip_log(activity, clip), clip.vs, None)
    logs = worth_showing(logs, Pacing())
    look = replace(look, title=clip.title, limits=Limits(clip.span, clip.span))
    scene = scene_of(logs, look, listed(clip.view), names, show=listed(clip.show) or ())
    return Film(scene, timeline(scene.logs, Pacing()))


def figure_film(activity: Activity, number: int, look: Look | None = None) -> Film:
    log = activity.separable if number <= 3 else activity.overlapping
    look = replace(look or Look(), title=f"Figure {number}. {FIGURE_TITLES[number]}")
    views = FIGURE_VIEWS[number]
    if number in (1, 4):
        return Film(Scene([Story(log)], views, look, status=words("figures.order")), arrivals(log))
    if number in (3, 6):
        return Film(Scene([Story(log, "epoch")], views, look), epochs(log))
    return Film(Scene([Story(log)], views, look), timeline([log], Pacing()))


def arrivals(log: TrainingLog) -> list[Frame]:
    counts = spread(range(len(log.data) + 1), ARRIVAL_FRAMES + 1)[1:]
    frames = [Frame((START._replace(visit=count),), ARRIVAL_SECONDS) for count in counts]
    return [*frames[:-1], frames[-1]._replace(seconds=LAST_HOLD)]


def epochs(log: TrainingLog) -> list[Frame]:
    shown = spread(range(1, log.epochs + 1), SHOWN)
    lengths = durations(len(shown), CURVE_SECONDS)
    frames = [Frame((moment_at(log, "epoch", e),), s) for e, s in zip(shown, lengths, strict=True)]
    return [Frame((START,), FIRST_HOLD), *frames, Frame((end_of(log),), LAST_HOLD)]


def file_names(activity: Activity) -> list[str]:
    drawn = [f"figure{n}{kind}" for n in FIGURE_TITLES for kind in (".gif", *STILLS)]
    return [*drawn, *(f"{name}.gif" for name in clips(activity)), "results.md", "results.json"]


def results(activity: Activity) -> dict[str, Any]:
    settings = activity.settings
    return {
        "seed": settings.seed,
        "order": settings.order,
        "summary": [
            {"quantity": quantity, "value": value} for quantity, value in summary(activity)
        ],
        "separable": account.summary(activity.separable),
        "separable_eta_1": account.summary(activity.fast),
        "overlapping": account.summary(activity.overlapping),
    }


def write_papers(activity: Activity, folder: Path) -> None:
    """All that needs matplotlib or SciPy."""
    for number in FIGURE_TITLES:
        film = figure_film(activity, number)
        for kind in STILLS:
            write_still(
                film.scene, film.frames[-1].moments, folder / f"figure{number}{kind}", zoom=2
            )
    (folder / "results.md").write_bytes(f"# Results\n\n{summary_table(activity)}\n".encode())
    (folder / "results.json").write_bytes(json.dumps(results(activity), indent=1).encode() + b"\n")


def film_names(activity: Activity) -> list[str]:
    return [*FIGURES, *clips(activity)]


def film_of(activity: Activity, name: str, look: Look | None = None) -> Film:
    if name in FIGURES:
        return figure_film(activity, FIGURES[name], look)
    return clip_film(activity, name, look)


def write_animation(activity: Activity, name: str, folder: Path) -> None:
    write_gif(film_of(activity, name), folder / f"{name}.gif")


def build_gallery(folder: Path, settings: Settings, points: int) -> Activity:
    """Nothing in the folder changes until everything has been drawn."""
    check_writable(folder, folder=True)
    require_whole("`points`", points, 1, MAX_ROWS // 2)
    activity = run_activity(settings, points)
    for name in file_names(activity):
        check_writable(folder / name)
    with staging(folder) as scratch:
        jobs: list[Job] = [partial(write_papers, activity, scratch)]
        jobs += [partial(write_animation, activity, name, scratch) for name in film_names(activity)]
        share_out(jobs, "building", scratch)
        for name in file_names(activity):
            publish(scratch / name, folder / name)
    return activity
