"""From a log and the options asked for to a file, chosen by its extension."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from importlib import import_module
from os import PathLike
from pathlib import Path

from ..errors import require, require_choice, require_whole
from ..log.run import TrainingLog
from ..render.layout import Cramped
from ..render.scene import Describe, Look, Moments, Scene
from ..story.moments import end_of, moment_at, question_of, step_count
from ..story.pacing import Pacing, check_step, natural_pace
from ..story.telling import Story, stories
from ..views import describe, distinct, header, usual_views
from ..views.overlays import check_room
from ..views.scope import check_scope
from ..vocabulary import MAX_MOMENTS, PACES
from .atomic import check_writable, replacing
from .film import Film
from .stills import write_still

# Imported when used: a GIF should not wait for the other formats' libraries.
WRITERS = {
    ".gif": ("gif", "write_gif"),
    ".mp4": ("video", "write_mp4"),
    ".webp": ("webp", "write_webp"),
    ".apng": ("apng", "write_apng"),
    ".pdf": ("pdf", "write_slides"),
}
MAX_GIF_FPS = 50  # browsers stretch any frame shorter than 20 ms to 100 ms
STILLS = (".png", ".svg", ".pdf")
HISTORIES = ("accuracy", "loss", "bound")  # usual views whose axes give away how the run goes on


def scene_of(
    logs: Sequence[TrainingLog],
    look: Look,
    views: Sequence[str] | None,
    names: Sequence[str] = (),
    pace: str | None = None,
    show: Sequence[str] = (),
    skipped: int | None = None,
    moments: Sequence[Moments] = (),  # those that will be drawn, if the scene is for paper
) -> Scene:
    """By default it has the usual views or, on a small page, as many of them as fit."""
    told = stories(logs, pace, show, look.limits, look.counted)
    pairs, narrow = zip(told, names, strict=False), len(names) > 2 or bool(look.paper)
    headers = [header.run_header(*pair, narrow) for pair in pairs]

    def scene(chosen: Sequence[str]) -> Scene:
        made = Scene(told, described(chosen, told), look, headers, skipped=skipped)
        for shown in moments if look.paper else ():
            made.marks(shown)
        return made

    if views is not None:
        return scene(views)
    usual = usual_views(told[0])[: None if len(logs) == 1 else 1]
    if not look.counted:
        usual = [name for name in usual if name not in HISTORIES] or usual
    for count in range(len(usual), 1, -1):
        with suppress(Cramped):
            return scene(usual[:count])
    return scene(usual[:1])


def grid_of(
    log: TrainingLog,
    look: Look,
    views: Sequence[str] | None,
    steps: tuple[int | None, int | None],
    before: bool,
    pace: str | None,
    show: Sequence[str],
) -> tuple[Scene, Moments]:
    """Several moments of one run, side by side."""
    unit = pace or natural_pace(log)
    require_choice("`pace`", unit, PACES)
    count = step_count(log, unit)
    first, last = 1 if steps[0] is None else steps[0], count if steps[1] is None else steps[1]
    require(
        0 <= first <= last <= count,
        f"`steps` {first}:{last} must run forwards within this run's {count:,} {unit}s",
    )
    chosen = range(first, last + 1)
    check_grid(first, last)
    (story,) = stories([log], pace, show, look.limits, look.counted)
    headers = [header.moment_header(story, unit, step, before) for step in chosen]
    parts = described(views or usual_views(story)[:1], [story])
    moments = [moments_at([log], step, unit, before and step > 0)[0] for step in chosen]
    return Scene([story] * len(chosen), parts, look, headers, status=""), moments


def check_grid(first: int, last: int) -> None:
    count = last - first + 1
    require(
        count <= MAX_MOMENTS, f"{count:,} `steps` in one figure is past the limit of {MAX_MOMENTS}"
    )


def described(views: Sequence[str], told: Sequence[Story]) -> list[Describe]:
    chosen = distinct(list(views), told[0])
    check_scope(chosen, [story.log for story in told])
    check_room(told, chosen)
    if any(told[0].limits):
        require(
            all(story.log.data.planar or story.curved for story in told),
            "`xlim` and `ylim` need data with two features",
        )
        require(
            {"boundary", "data"} & set(chosen),
            "`xlim` and `ylim` set the plane, so `view` must include boundary or data",
        )
    return [partial(describe, name) for name in chosen]


def moments_at(
    logs: Sequence[TrainingLog], step: int | None, pace: str | None, before: bool = False
) -> Moments:
    check_step(step, before)
    if step is None:
        return [end_of(log) for log in logs]
    pace = pace or natural_pace(*logs)
    require_choice("`pace`", pace, PACES)
    require_whole("`step`", step, 0, max(step_count(log, pace) for log in logs))
    moments = [moment_at(log, pace, step) for log in logs]
    return list(map(question_of, moments)) if before else moments


def is_folder(path: Path) -> bool:
    return not path.suffix or (path.is_dir() and path.suffix.lower() not in WRITERS)


def check_animation_path(name: str | PathLike[str], fps: float | None) -> Path:
    path = Path(name)
    require(str(name) not in ("", "-"), "the output needs a name")
    require(
        is_folder(path) or path.suffix.lower() in WRITERS,
        f"cannot animate to {path.suffix}; use {', '.join(WRITERS)} or a folder",
    )
    if path.suffix.lower() == ".gif":
        require(not (fps or 0) > MAX_GIF_FPS, f"a GIF cannot play faster than `fps` {MAX_GIF_FPS}")
    check_writable(path, is_folder(path))
    return path


def check_medium(path: Path, look: Look, pacing: Pacing) -> None:
    """Only slides have a size on paper, and only what plays has a duration."""
    slides = path.suffix.lower() == ".pdf"
    require(slides or not look.paper, "an animation's `size` is in pixels, unless it is a .pdf")
    require(
        pacing.duration is None or not (slides or is_folder(path)),
        "slides and folders of frames have no `duration`; choose `steps` instead",
    )


def check_still_path(name: str | PathLike[str]) -> Path:
    path = Path(name)
    require(path.suffix.lower() in STILLS, f"a figure's name must end in {', '.join(STILLS)}")
    check_writable(path)
    return path


def save_film(film: Film, path: Path) -> None:
    if is_folder(path):
        from .frames import write_frames

        write_frames(film, path)
        return
    module, writer = WRITERS[path.suffix.lower()]
    with replacing(path) as draft:
        getattr(import_module(f".{module}", __package__), writer)(film, draft)


def save_still(scene: Scene, moments: Moments, path: Path) -> None:
    with replacing(path) as draft:
        write_still(scene, moments, draft)
