"""The Python API. docs/python.md shows it in use."""

import warnings
from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass, replace
from html import escape
from os import PathLike, fspath
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, Literal
from weakref import WeakKeyDictionary

from .arguments import checked, localized
from .data.tables.options import Reading
from .errors import require, require_choice
from .export import pictures
from .export.atomic import check_not_input, file_of, input_of, write_text
from .export.film import Film
from .export.records import save_record
from .learners.comparison import Rivals, changed_keys, compared, listed_rivals
from .learners.plans import NO_PLANS
from .learners.sources import open_source, posed, shaped
from .learners.testing import Testing
from .log.run import TrainingLog
from .log.settings import ON_CORRECT, ON_MISTAKE, Formula, Rules, Settings
from .render.look import Look, Size, measured
from .story.geometry import Limits, Span
from .story.pacing import Pacing, slides, timeline, worth_showing
from .story.run_names import run_names
from .story.telling import Story
from .text import printable
from .views import VIEWS, describe
from .views.overlays import OVERLAYS, check_room
from .vocabulary import THEMES

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from .story.verdict import Verdict

Name = str | PathLike[str]
Learner = Literal["perceptron", "averaged", "margin", "adaline", "logistic"]
Pace = Literal["sample", "update", "epoch"]
Theme = Literal["light", "dark", "print"]
Views = str | Sequence[str]

# The files that each log was read from, so that no output overwrites them.
INPUTS: WeakKeyDictionary[TrainingLog, list[Path | int | None]] = WeakKeyDictionary()


@dataclass(frozen=True, repr=False)
class Inline:
    """A picture or a page that shows itself in Jupyter."""

    content: bytes
    media_type: str
    description: str

    def __repr__(self) -> str:
        return f"<{self.media_type}: {printable(self.description)}>"

    def _repr_html_(self) -> str:
        about = escape(printable(self.description))
        if self.media_type == "text/html":
            page = escape(self.content.decode())
            style = "width:100%;height:680px;border:0"
            frame = f'title="{about}" allow="fullscreen" style="{style}"'
            return f'<iframe {frame} srcdoc="{page}"></iframe>'
        source = f"data:{self.media_type};base64,{b64encode(self.content).decode()}"
        return f'<img alt="{about}" src="{source}" style="max-width:min(100%,960px)">'

    def _repr_png_(self) -> bytes | None:
        return self.content if self.media_type == "image/png" else None


@checked
def train(
    X: Any,
    y: Any,
    *,
    learner: Learner = "perceptron",
    eta: float | None = None,
    epochs: int | None = None,
    order: Literal["given", "shuffle", "reshuffle"] = "given",
    seed: int = Settings.seed,
    init: Literal["random", "zero"] | Sequence[float] = "random",
    tie: Literal["positive", "negative", "mistake"] = "positive",
    bias: bool = True,
    standardize: bool = False,
    on_mistake: Formula = ON_MISTAKE,
    on_correct: Formula = ON_CORRECT,
    lift: str | Sequence[str] = (),
    hidden: int = 0,
    test: Name | tuple[Any, Any] | None = None,
    holdout: float | None = None,
    classes: Sequence[object] | None = None,
    features: Sequence[str] | None = None,
    shape: tuple[int, int] | None = None,
    name: str = "Perceptron",
) -> TrainingLog:
    """Train on arrays, lists or a DataFrame. `classes` picks (negative, positive) from y."""
    from .data.arrays import from_arrays

    rules = (Rules(on_mistake, on_correct),)
    epochs_given = epochs is not None
    usual = Settings().changed(hidden=hidden, lift=lift)
    eta, epochs = usual.eta if eta is None else eta, usual.epochs if epochs is None else epochs
    settings = Settings(eta, epochs, order, seed, init, tie, bias, standardize, rules, learner)
    settings = replace(settings, lift=usual.lift, hidden=hidden)
    data = from_arrays(X, y, name, listed(features), listed(classes))
    reading = Reading(classes=None if classes is None else data.classes)
    problem = posed(shaped(data, shape), settings)
    problem, account = Testing(test, holdout).applied(problem, settings, reading)
    if account and (surprises := account.surprises()):
        warnings.warn("; ".join(surprises), stacklevel=3)
    log = NO_PLANS.train(problem, settings, epochs_given)
    INPUTS[log] = [file_of(test)]
    return log


@checked
def from_weights(
    X: Any,
    y: Any,
    history: Any,
    *,
    classes: Sequence[object] | None = None,
    features: Sequence[str] | None = None,
    name: str = "Your run",
) -> TrainingLog:
    """The log of your own loop. Entries are rows with the bias last, or (w, b), from the start."""
    from .data.arrays import from_arrays
    from .learners.elsewhere import log_of

    return log_of(from_arrays(X, y, name, listed(features), listed(classes)), history)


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
    from .analysis.checking import diagnose
    from .story.parting import parting, title_of
    from .story.verdict import verdict_of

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


@checked
def load(source: Name, **options: Any) -> TrainingLog:
    """The log of a preset, a table or a saved run. Options are those of the command line."""
    options = {name: value for name, value in options.items() if value is not None}
    source = source if isinstance(source, str) else Path(source)
    for name in options.keys() & {"features", "classes"}:
        options[name] = [str(item) for item in listed(options[name]) or ()]
    for name in options.keys() & {"no_bias", "no_header"}:
        options[name.removeprefix("no_")] = not options.pop(name)
    if "label" in options:
        options["label"] = str(options["label"])
    log, account = open_source(source, **options)
    own = input_of(source)
    INPUTS[log] = [own, file_of(options.get("test")), file_of(options.get("weights"))]
    if account and (surprises := account.surprises()):
        warnings.warn(f"{fspath(source)}: {'; '.join(surprises)}", stacklevel=3)
    return log


@checked
@localized
def save(
    log: TrainingLog,
    path: Name,
    *,
    pace: Literal["sample", "update"] | None = None,
    lang: Name | None = None,
) -> None:
    """Save the log (.json) or its table of steps (.csv, .md or .tex)."""
    check_output(log, path)
    save_record(log, path, pace)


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
    from .render.embedding import draw_on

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
    lang: Name | None = None,
) -> Inline | None:
    """Save the lecture player as one HTML file; with no path, return it."""
    from .web.pages import check_page_path
    from .web.player import player_page

    if path is not None:
        check_page_path(fspath(path))
    views, overlays = chosen_views(view), chosen_overlays(show)
    logs, names = runs(log, vs, path)
    page = player_page(logs, title, views, names, show=overlays)
    if path is None:
        return Inline(page.encode(errors="replace"), "text/html", title or log.data.name)
    write_text(Path(path), page)
    return None


def runs(
    log: TrainingLog, vs: Rivals | None, path: Name | None
) -> tuple[list[TrainingLog], list[str]]:
    """The finished logs to show, and a name for each if there are several."""
    rivals = listed_rivals(vs)
    for shown in log, *rivals:
        if isinstance(shown, TrainingLog):
            check_output(shown, path)
    logs = compared(log, rivals)
    return logs, run_names(logs, changed_keys(rivals))


def check_output(log: TrainingLog, path: Name | None) -> None:
    for source in INPUTS.get(log, ()):
        check_not_input(path, source)


def look_of(
    size: Size = Look.size,
    theme: str = Look.theme,
    title: str | None = None,
    hide: Views | None = None,
    xlim: Span | None = None,
    ylim: Span | None = None,
) -> Look:
    pixels, paper = measured(size)
    x, y = (span and (float(span[0]), float(span[1])) for span in (xlim, ylim))
    return Look(pixels, theme, title, listed(hide) or (), Limits(x, y), paper)


def chosen_views(view: Views | None) -> list[str] | None:
    views = listed(view)
    require(views is None or views, "`view` needs at least one view")
    for name in views or ():
        require_choice("`view`", name, VIEWS)
    return views


def chosen_overlays(show: Views | None) -> list[str]:
    overlays = listed(show) or []
    for name in overlays:
        require_choice("`show`", name, OVERLAYS)
    return overlays


def listed(names: Sequence[Any] | None) -> list[Any] | None:
    """A list, which may be given as "a,b"."""
    if isinstance(names, str):
        return [name.strip() for name in names.split(",")]
    return None if names is None else list(names)
