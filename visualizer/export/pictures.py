"""From a log and the options asked for to a file, chosen by its extension."""

from collections.abc import Sequence
from functools import partial
from importlib import import_module
from os import PathLike
from pathlib import Path

from ..errors import require, require_choice, require_whole
from ..log.run import TrainingLog
from ..render.scene import Look, Moments, Scene
from ..story.moments import end_of, moment_at, question_of, step_count
from ..story.pacing import check_step, natural_pace
from ..story.telling import stories
from ..views import describe, distinct, usual_views
from ..views.overlays import check_room
from ..vocabulary import PACES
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


def scene_of(
    logs: Sequence[TrainingLog],
    look: Look,
    views: Sequence[str] | None,
    names: Sequence[str] = (),
    pace: str | None = None,
    show: Sequence[str] = (),
) -> Scene:
    told = stories(logs, pace, show)
    usual = usual_views(told[0]) if len(logs) == 1 else usual_views(told[0])[:1]
    chosen = distinct(usual if views is None else list(views), told[0])
    check_room(told, chosen)
    return Scene(told, [partial(describe, name) for name in chosen], look, names)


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
