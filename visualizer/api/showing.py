"""Shows a log: as an animation, a figure, a panel, a player or a verdict."""

from os import fspath
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from ..arguments import checked, localized
from ..errors import require, require_choice
from ..export import pictures
from ..export.atomic import write_text
from ..export.film import Film
from ..learners.comparison import Rivals
from ..log.run import TrainingLog
from ..log.settings import Settings
from ..render.look import Size
from ..story.geometry import Span
from ..story.pacing import Pacing, slides, timeline, worth_showing
from ..story.telling import Story
from ..views import describe
from ..views.overlays import check_room
from ..vocabulary import THEMES
from .choices import Name, Pace, Theme, Views, chosen_overlays, chosen_views, look_of
from .inline import Inline
from .logs import check_output, runs

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from ..story.verdict import Verdict


@checked
@localized
def animate(
    log: TrainingLog,
    path: Name | None = None,
    *,
    view: Views | None = None,
    show: Views | None = None,
    vs: Rivals | None = None,
    pace: Pace | None = None,
    steps: tuple[int | None, int | None] | None = None,
    fps: float | None = None,
    tween: int | None = None,
    once: bool = False,
    duration: float | None = None,
    size: Size = (960, 540),
    theme: Theme = "light",
    title: str | None = None,
    hide: Views | None = None,
    xlim: Span | None = None,
    ylim: Span | None = None,
    lang: Name | None = None,
    font: Name | None = None,
) -> Inline | None:
    """Save an animation in the format that `path` ends in; with no path, return a GIF."""
    with TemporaryDirectory() as scratch:
        target = pictures.check_animation_path(
            Path(scratch, "inline.gif") if path is None else path, fps
        )
        pacing = Pacing(pace, steps, fps, tween, duration)
        look = look_of(size, theme, title, hide, xlim, ylim)
        views, overlays = chosen_views(view), chosen_overlays(show)
        pictures.check_medium(target, look, pacing)
        logs, names = runs(log, vs, path)
        logs = worth_showing(logs, pacing)
        frames = timeline(logs, pacing)
        skipped = max(frame.moments[0].skipped for frame in frames) if duration else None
        pages = slides(frames) if look.paper else ()
        scene = pictures.scene_of(logs, look, views, names, pace, overlays, skipped, pages)
        pictures.save_film(Film(scene, frames, not once, fps), target)
        return None if path else Inline(target.read_bytes(), "image/gif", title or log.data.name)


@checked
@localized
def figure(
    log: TrainingLog,
    path: Name | None = None,
    *,
    step: int | None = None,
    steps: tuple[int | None, int | None] | None = None,
    before: bool = False,
    view: Views | None = None,
    show: Views | None = None,
    vs: Rivals | None = None,
    pace: Pace | None = None,
    size: Size = (1920, 1080),
    theme: Theme = "light",
    title: str | None = None,
    hide: Views | None = None,
    xlim: Span | None = None,
    ylim: Span | None = None,
    lang: Name | None = None,
    font: Name | None = None,
) -> Inline | None:
    """Save the end, a `step` or a grid of `steps` as PNG, SVG or PDF, or else return a PNG."""
    with TemporaryDirectory() as scratch:
        target = pictures.check_still_path(Path(scratch, "inline.png") if path is None else path)
        look = look_of(size, theme, title, hide, xlim, ylim)
        views, overlays = chosen_views(view), chosen_overlays(show)
        require(not steps or (step is None and not vs), "`steps` does not go with `step` or `vs`")
        logs, names = runs(log, vs, path)
        if steps:
            scene, moments = pictures.grid_of(log, look, views, steps, before, pace, overlays)
        else:
            moments = pictures.moments_at(logs, step, pace, before)
            scene = pictures.scene_of(logs, look, views, names, pace, overlays, moments=[moments])
        pictures.save_still(scene, moments, target)
        return None if path else Inline(target.read_bytes(), "image/png", title or log.data.name)


@checked
@localized
def panel(
    log: TrainingLog,
    view: str = "boundary",
    *,
    ax: "Axes | None" = None,
    show: Views | None = None,
    step: int | None = None,
    before: bool = False,
    pace: Pace | None = None,
    theme: Theme = "light",
    lang: Name | None = None,
    font: Name | None = None,
) -> "Axes":
    """Draw one view on matplotlib axes, as ordinary artists in the data's coordinates."""
    from ..render.embedding import draw_on

    require_choice("`theme`", theme, THEMES)
    (moment,) = pictures.moments_at([log], step, pace, before)
    story = Story(log, pace, show=chosen_overlays(show))
    check_room([story], [view])
    return draw_on(ax, describe(view, story), story.now(moment), theme)


@checked
@localized
def player(
    log: TrainingLog,
    path: Name | None = None,
    *,
    view: Views | None = None,
    show: Views | None = None,
    vs: Rivals | None = None,
    title: str | None = None,
    xlim: Span | None = None,
    ylim: Span | None = None,
    lang: Name | None = None,
) -> Inline | None:
    """Save the lecture player as one HTML file; with no path, return it."""
    from ..web.pages import check_page_path
    from ..web.player import player_page

    if path is not None:
        check_page_path(fspath(path))
    views, overlays = chosen_views(view), chosen_overlays(show)
    limits = look_of(xlim=xlim, ylim=ylim).limits
    logs, names = runs(log, vs, path)
    page = player_page(logs, title, views, names, show=overlays, limits=limits)
    if path is None:
        return Inline(page.encode(errors="replace"), "text/html", title or log.data.name)
    write_text(Path(path), page)
    return None


@checked
@localized
def check(
    log: TrainingLog,
    path: Name | None = None,
    *,
    eta: float | None = None,
    lang: Name | None = None,
    font: Name | None = None,
) -> "Verdict":
    """Say whether the run is a perceptron's. With a `path`, show it beside the right one there."""
    from ..analysis.checking import diagnose
    from ..story.parting import parting, title_of
    from ..story.verdict import verdict_of

    check_output(log, path)
    found = diagnose(log, None if eta is None else Settings(eta).eta)
    verdict = verdict_of(log, found)
    if path is not None:
        shown, *right = parting(log, found)
        look: dict[str, Any] = {"vs": right, "title": title_of(verdict)}
        if right:
            look["view"] = ["boundary", "arithmetic"]
        ending = Path(path).suffix.lower()
        if ending in (".html", ".htm"):
            player(shown, path, **look)
        elif ending in (".png", ".svg"):
            figure(shown, path, step=shown.updates if right else None, **look)
        else:
            animate(shown, path, steps=(1, None) if right else None, **look)
    return verdict
