"""The files of the Pages site, or of the course's MkDocs folder."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from markdown import Markdown
from markupsafe import Markup
from pygments.formatters import HtmlFormatter

from ..analysis.best_line import best_accuracy
from ..analysis.cycle import cycle_of
from ..export.atomic import check_writable, staging
from ..export.background import Job, share_out
from ..log.settings import Settings
from ..story.numbers import number, percent, vector
from ..web.player import player_page
from ..web.playground import playground_page
from . import films, gallery
from .activity import Activity, run_activity
from .assets import fill, static
from .ownership import check_ours, take_over
from .report import CLIPS_SHOWN, COURSE_FOLDER, hand_in, report_markdown

Makers = dict[str, Callable[[], str]]


def build_site(root: Path, settings: Settings, layout: str, ai_use: str, force: bool) -> Path:
    folder = root / COURSE_FOLDER if layout == "mkdocs" else root
    check_writable(folder, folder=True)
    activity = run_activity(settings)
    makers = (course_files if layout == "mkdocs" else site_files)(activity, ai_use)
    makers |= {f"figures/{name}": partial(static, name) for name in ("film.css", "film.js")}
    shown = [*gallery.FIGURES, *(CLIPS_SHOWN if layout == "mkdocs" else gallery.clips(activity))]
    pictures = {*gallery.file_names(activity), *films.file_names(shown)}
    if layout == "mkdocs":
        pictures.remove("results.md")  # MkDocs would make it a page; the report ends with it anyway
    names = [*makers, *(f"figures/{name}" for name in sorted(pictures))]
    check_ours(folder, names, force)
    with staging(folder) as drafts:
        write_pictures(activity, shown, drafts / "figures")
        write_texts(makers, drafts)
        check_ours(folder, names, force)  # again: the user may have saved an edit meanwhile
        take_over(drafts, folder, names)
    return folder


def write_pictures(activity: Activity, shown: list[str], folder: Path) -> None:
    (folder / "screen").mkdir(parents=True)
    jobs: list[Job] = [partial(gallery.write_papers, activity, folder)]
    for name in gallery.film_names(activity):
        write = films.write_looks if name in shown else gallery.write_animation
        jobs.append(partial(write, activity, name, folder))
    share_out(jobs, "building", folder)


def write_texts(makers: Makers, folder: Path) -> None:
    for name, make in makers.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(make().encode(errors="replace"))


def players(activity: Activity, prefix: str, home: str) -> Makers:
    return {
        f"{prefix}exercise{n}.html": partial(
            player_page, [log], f"Exercise {n}: {log.data.name.lower()}", home=home
        )
        for n, log in ((1, activity.separable), (2, activity.overlapping))
    }


def course_files(activity: Activity, ai_use: str) -> Makers:
    code = hand_in(activity.settings)
    return {
        "index.md": partial(report_markdown, activity, "mkdocs", ai_use),
        **{f"code/{name}": partial(str, text) for name, text in code.items()},
        **players(activity, "figures/", "../index.html"),
    }


def site_files(activity: Activity, ai_use: str) -> Makers:
    return {
        "index.html": partial(report_page, activity, ai_use),
        "gallery.html": partial(gallery_page, activity),
        "past-the-line.html": partial(past_page, activity),
        "playground.html": partial(playground_page, home="index.html"),
        ".nojekyll": str,
        **players(activity, "", "index.html"),
    }


def page(template: str, **context: Any) -> str:
    formatter: Any = HtmlFormatter(style="github-dark")
    highlighting = formatter.get_style_defs(".codehilite")
    return fill(template, layout="html", highlighting=Markup(highlighting), **context)


def report_page(activity: Activity, ai_use: str) -> str:
    markdown = Markdown(
        extensions=["fenced_code", "codehilite", "tables", "toc"],
        extension_configs={"toc": {"title": "Contents", "toc_depth": "2-4"}},
    )
    text = report_markdown(activity, "html", ai_use)
    body = markdown.convert(text)
    # What can scroll sideways on a phone must be reachable by keyboard.
    for opening in "<pre", "<table":
        body = body.replace(opening, f'{opening} tabindex="0"')
    title = text.strip().splitlines()[0].removeprefix("# ")
    return page("report.html", title=title, body=Markup(body))


def gallery_page(activity: Activity) -> str:
    settings = activity.settings
    build = f"perceptron-viz build --seed {settings.seed} --order {settings.order}"
    figures = [
        (f"figure{n}", f"Figure {n}. {title}", build, ("gif", "png", "svg", "pdf"))
        for n, title in gallery.FIGURE_TITLES.items()
    ]
    clips = [
        (name, clip.about, gallery.clip_command(activity, name), ("gif",))
        for name, clip in gallery.clips(activity).items()
    ]
    return page("gallery.html", exhibits=figures + clips)


def past_page(activity: Activity) -> str:
    names, clips = ("cycle", "lift", "hidden"), gallery.clips(activity)
    line, lift, hidden = (gallery.clip_log(activity, clips[name]) for name in names)
    return page(
        "past.html",
        commands={name: gallery.clip_command(activity, name) for name in names},
        cycle=cycle_of(line),
        best=percent(best_accuracy(line) or 0),
        lift=lift,
        w=vector(lift.w, 0),
        b=number(lift.b, 0),
        hidden=hidden,
    )
