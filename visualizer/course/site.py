"""The files of the Pages site, or of the course's MkDocs folder."""

from collections.abc import Callable
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import Any

from markdown import Markdown
from markupsafe import Markup
from pygments.formatters import HtmlFormatter

from ..export.atomic import check_writable, staging
from ..export.film import Film
from ..log.settings import Settings
from ..web.player import player_page
from ..web.playground import playground_page
from . import gallery
from .activity import Activity, run_activity
from .assets import fill
from .ownership import check_ours, take_over
from .report import COURSE_FOLDER, hand_in, report_markdown

Makers = dict[str, Callable[[], str | bytes]]


def build_site(root: Path, settings: Settings, layout: str, ai_use: str, force: bool) -> Path:
    folder = root / COURSE_FOLDER if layout == "mkdocs" else root
    check_writable(folder, folder=True)
    activity = run_activity(settings)
    makers = (course_files if layout == "mkdocs" else site_files)(activity, ai_use)
    names = [*makers, *(f"figures/{name}" for name in gallery.file_names(activity))]
    check_ours(folder, names, force)
    with staging(folder) as drafts:
        (drafts / "figures").mkdir()
        gallery.write_gallery(activity, drafts / "figures")
        for name, make in makers.items():
            content = make()
            (drafts / name).parent.mkdir(parents=True, exist_ok=True)
            if isinstance(content, str):
                content = content.encode(errors="replace")
            (drafts / name).write_bytes(content)
        check_ours(folder, names, force)  # again: the user may have saved an edit meanwhile
        take_over(drafts, folder, names)
    return folder


def players(activity: Activity, prefix: str) -> Makers:
    return {
        f"{prefix}exercise{n}.html": partial(
            player_page, [log], f"Exercise {n}: {log.data.name.lower()}"
        )
        for n, log in ((1, activity.separable), (2, activity.overlapping))
    }


def course_files(activity: Activity, ai_use: str) -> Makers:
    code = hand_in(activity.settings)
    return {
        "index.md": partial(report_markdown, activity, "mkdocs", ai_use),
        **{f"code/{name}": text.encode for name, text in code.items()},
        **players(activity, "figures/"),
    }


def site_files(activity: Activity, ai_use: str) -> Makers:
    return {
        "index.html": partial(report_page, activity, ai_use),
        "gallery.html": partial(gallery_page, activity),
        "playground.html": playground_page,
        ".nojekyll": str,
        **players(activity, ""),
        **{
            f"figures/{name}.png": partial(poster, activity, name)
            for name in gallery.clips(activity)
        },
    }


def poster(activity: Activity, name: str) -> bytes:
    film = gallery.clip_film(activity, name)
    still = BytesIO()
    film.image(next(Film(film.scene, film.frames[-1:]).pictures())).save(still, "PNG")
    return still.getvalue()


def page(template: str, **context: Any) -> str:
    formatter: Any = HtmlFormatter(style="github-dark")
    highlighting = formatter.get_style_defs(".codehilite")
    return fill(template, highlighting=Markup(highlighting), **context)


def report_page(activity: Activity, ai_use: str) -> str:
    markdown = Markdown(extensions=["fenced_code", "codehilite", "tables", "toc"])
    body = markdown.convert(report_markdown(activity, "html", ai_use))
    # What can scroll sideways on a phone must be reachable by keyboard.
    for opening in "<pre", "<table", '<div class="equation"':
        body = body.replace(opening, f'{opening} tabindex="0"')
    return page("report.html", body=Markup(body))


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
